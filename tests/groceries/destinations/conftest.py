import pytest

from tests.groceries.destinations.steps import connect
from tests.stand_ins.radicale_server import running_radicale


@pytest.fixture(scope="session")
def radicale(tmp_path_factory):
    with running_radicale(tmp_path_factory.mktemp("radicale")) as accounts:
        yield accounts


@pytest.fixture
def phone(radicale, settings):
    settings.ALLOW_PRIVATE_HOSTS = ["127.0.0.1"]
    return next(radicale)


@pytest.fixture
def destination(api, phone):
    connected = connect(api, **phone.login)
    assert connected["job"]["status"] == "done", connected["job"]
    return connected
