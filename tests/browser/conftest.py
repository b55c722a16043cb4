import pytest

from tests.browser.accounts import new_accounts
from tests.launcher.installation import Installation
from tests.prepared import copy_database
from tests.stand_ins.oidc_provider import running_provider


@pytest.fixture(scope="package")
def product(tmp_path_factory, prepared_home):
    """One running product, in which each test has a household of its own."""
    with running_provider() as provider, Installation(tmp_path_factory.mktemp("browser")) as installation:
        client_id, secret = provider.register(f"http://127.0.0.1:{installation.port}/oidc/callback")
        installation.environment |= {
            "MEALPLANNER_OIDC_ISSUER": provider.url,
            "MEALPLANNER_OIDC_CLIENT_ID": client_id,
            "MEALPLANNER_OIDC_CLIENT_SECRET": secret,
        }
        copy_database(prepared_home, installation.home)
        installation.start()
        yield installation


@pytest.fixture(scope="package")
def accounts(product):
    return new_accounts(product)


@pytest.fixture
def account(accounts):
    return next(accounts)
