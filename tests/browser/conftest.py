import pytest

from tests.launcher.installation import Installation


@pytest.fixture(scope="package")
def product(tmp_path_factory):
    """One running product, in which each test has a household of its own."""
    with Installation(tmp_path_factory.mktemp("browser")) as installation:
        installation.start()
        yield installation
