"""What every refusal must look like."""

from django.apps import apps


def assert_refused(answer, *, field=None, status=400):
    """Returns the error's message."""
    assert answer.status_code == status, answer.content
    error = answer.json()["error"]
    assert set(error) == {"code", "message", "fields"}
    assert error["message"]
    if field:
        assert field in error["fields"], error
    return error["message"]


def row_counts():
    ours = ("households", "jobs", "recipes", "plans")
    models = [model for label in ours for model in apps.get_app_config(label).get_models()]
    return {model.__name__: model._base_manager.count() for model in models}
