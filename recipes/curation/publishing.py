"""Gives every household a recipe that one household has.

The shared recipe is a new one, and the household's becomes its copy of it. So the household still
has one entry, with its own notes, photo and teachings, and nothing in its plans changes.
"""

from collections.abc import Collection
from urllib.parse import urlsplit

from django.db import transaction

from mealplanner.households.scope import one
from recipes.curation.offers import as_offered, check_publishable
from recipes.inputs import NewRecipe
from recipes.library.editing import store, written
from recipes.library.photos import keep_prints, prints_of
from recipes.models import Recipe

_IMPERSONAL = (
    *("servings", "meal_types", "stated_role", "cuisine", "stated_nutrition"),
    *("prep_time_minutes", "cook_time_minutes", "total_time_minutes"),
)


def public_address(recipe: Recipe) -> str:
    """Without a password, query or fragment, any of which can be a key to someone's account."""
    parts = urlsplit(recipe.source_url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl()


@transaction.atomic
def publish(*, recipe_id: int, wording: NewRecipe, extras: Collection[str]) -> Recipe:
    """`wording` is the title, lines and method as all will read them.

    The description, notes, tags, source and photo go along only if they were offered and `extras` names them.
    """
    own = as_offered(one(Recipe.objects.open_to_curators().select_for_update(no_key=True), id=recipe_id))
    check_publishable(own)
    shared = written(wording, household=None, origin=Recipe.Origin(own.origin))
    for name in _IMPERSONAL:
        setattr(shared, name, getattr(own, name))
    shared.description = own.description if "description" in extras else ""
    shared.notes = own.notes if "notes" in extras else ""
    shared.tags = own.tags if "tags" in extras else []
    shared.source_url = public_address(own) if "source" in extras else ""
    shared.reviewed = True
    store(shared)
    if "photo" in extras:
        keep_prints(shared, prints_of(own))
    # The offer has been taken up, so what the household writes from now on is private again.
    Recipe.objects.filter(id=own.id).update(
        copied_from=shared, reviewed=True, offered=False, offered_extras=[]
    )
    return shared
