import pytest

from tests.browser.accounts import new_accounts
from tests.launcher.installation import Installation
from tests.prepared import copy_database


@pytest.fixture(scope="package")
def product(tmp_path_factory, prepared_home):
    """One running product, in which each test has a household of its own."""
    with Installation(tmp_path_factory.mktemp("browser")) as installation:
        copy_database(prepared_home, installation.home)
        installation.start()
        yield installation


@pytest.fixture(scope="package")
def accounts(product):
    return new_accounts(product)


@pytest.fixture
def account(accounts):
    return next(accounts)
