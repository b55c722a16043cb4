"""A household's recipe is private until it offers it. Then curators see it, and only what it offered."""

from django.db import transaction

from mealplanner.errors import Conflict
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from recipes.inputs import EXTRAS, NewOffer
from recipes.library.computed import compute
from recipes.library.knowledge import catalogue_for
from recipes.models import Recipe

_FIELD_OF = {
    "description": "description",
    "notes": "notes",
    "tags": "tags",
    "source": "source_url",
    "photo": "photo_digest",
}


def objection(recipe: Recipe) -> str:
    """Why it cannot be offered or published. Empty if it can."""
    if recipe.household_id is None:
        return f"{recipe.title} is shared already."
    if recipe.archived:
        return f"{recipe.title} is no longer in the library."
    if recipe.unconfirmed:
        return f"{recipe.title} was read from a photo or PDF, and its household has not confirmed it."
    if recipe.copied_from and not recipe.copied_from.archived:
        return f"Every household has this already, as {recipe.copied_from.title}."
    return ""


def check_publishable(recipe: Recipe) -> None:
    if reason := objection(recipe):
        raise Conflict(reason)


@transaction.atomic
def offer(*, household: Household, recipe_id: int, asked: NewOffer) -> Recipe:
    recipe = one(Recipe.objects.readable_by(household).select_for_update(no_key=True), id=recipe_id)
    check_publishable(recipe)
    extras = [name for name in EXTRAS if name in asked.extras]
    if not recipe.offered or extras != recipe.offered_extras:
        recipe.offered, recipe.offered_extras, recipe.reviewed = True, extras, False
        recipe.save(update_fields=["offered", "offered_extras", "reviewed"])
    return recipe


def withdraw_offer(*, household: Household, recipe_id: int) -> None:
    """A copy that was published meanwhile stays shared."""
    one(Recipe.objects.readable_by(household).only("id"), id=recipe_id)
    household.recipes.filter(id=recipe_id).update(offered=False, offered_extras=[])


def extras_in(recipe: Recipe) -> list[str]:
    return [name for name in EXTRAS if getattr(recipe, _FIELD_OF[name])]


def as_offered(recipe: Recipe) -> Recipe:
    """Blanks what a curator may not see, in this object only. Do not save it afterwards."""
    if recipe.household_id is None or not recipe.offered:
        return recipe
    withheld = set(extras_in(recipe)) - set(recipe.offered_extras)
    for name in withheld:
        setattr(recipe, _FIELD_OF[name], [] if name == "tags" else "")
    if "notes" in withheld:
        # Its allergens and unknown phrases were read from the notes too.
        compute(recipe, catalogue_for(None))
    return recipe
