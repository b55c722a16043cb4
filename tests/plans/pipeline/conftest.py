import pytest

from tests.plans.pipeline.family import Family


@pytest.fixture
def family(api, worker, model):
    return Family(api)
