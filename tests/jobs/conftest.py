import pytest

from tests.jobs import handlers


@pytest.fixture(autouse=True)
def _handlers(database, settings):
    kinds = ("count", "fall_over", "share_out")
    settings.JOB_HANDLERS = settings.JOB_HANDLERS | {kind: f"{handlers.__name__}.{kind}" for kind in kinds}
