"""What a curator does, through the admin's pages."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from recipes.inputs import EXTRAS
from recipes.models import Recipe
from tests.recipes.samples import add_recipe
from tests.web.reading import submit, words_of

RECIPES = "/admin/recipes/recipe/"


def own(api, origin="imported", **fields):
    """The id of a new recipe of that household, which has offered all of it."""
    id = add_recipe(api, **fields)["id"]
    Recipe.objects.filter(id=id).update(origin=origin, offered=True, offered_extras=list(EXTRAS))
    return id


def shared(api, **fields):
    """The id of a new recipe that every household has, and that awaits review."""
    id = add_recipe(api, **fields)["id"]
    Recipe.objects.filter(id=id).update(origin="imported", household=None)
    return id


def act(curator, action, *ids):
    return curator.post(RECIPES, {"action": action, "_selected_action": ids}, follow=True)


def edit(curator, id, **typed):
    answer = submit(curator, f"{RECIPES}{id}/change/", **typed)
    assert answer.status_code == 302, words_of(answer)


def publish(curator, id, **typed):
    answer = submit(curator, f"{RECIPES}{id}/publish/", **typed)
    assert answer.status_code == 302, words_of(answer)
    return Recipe.objects.get(id=id).copied_from_id


def merge(curator, *, keep, drop):
    """What the curator is told."""
    return words_of(curator.post(f"{RECIPES}{keep}/merge/{drop}/", {"keep": keep}, follow=True))


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return len(captured)
