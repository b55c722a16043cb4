"""What a household thinks of a recipe."""

from django.db import transaction
from django.utils import timezone

from mealplanner.households.models import Household
from mealplanner.households.scope import one
from recipes.inputs import RatingChange
from recipes.models import Rating, Recipe


@transaction.atomic
def rate(*, household: Household, recipe_id: int, change: RatingChange) -> Rating:
    """A shared recipe's rating also goes to the household's copy, which is the one that gets planned."""
    recipe = one(Recipe.objects.readable_by(household).only("id"), id=recipe_id)
    for copy in Recipe.objects.copies_of(recipe, household).only("id"):
        _store(household, copy, change)
    return _store(household, recipe, change)


def _store(household: Household, recipe: Recipe, change: RatingChange) -> Rating:
    """Saying the same again is no new opinion, so it cannot bring back a taste that was forgotten."""
    said, before = change.given(), rating_of(household, recipe)
    if any(getattr(before, name) != value for name, value in said.items()):
        said["rated_at"] = timezone.now()
    return Rating.objects.update_or_create(household=household, recipe=recipe, defaults=said)[0]


def rating_of(household: Household, recipe: Recipe) -> Rating:
    return household.ratings.filter(recipe=recipe).first() or Rating(household=household, recipe=recipe)


def never_again(household_id: int) -> frozenset[int]:
    unwanted = Rating.objects.filter(household_id=household_id, never_again=True)
    return frozenset(unwanted.values_list("recipe", flat=True))


def stars_given(household_id: int) -> dict[int, int]:
    """A favourite that has no stars counts as five."""
    rated = Rating.objects.filter(household_id=household_id).values_list("recipe", "stars", "favourite")
    return {recipe: stars or 5 for recipe, stars, favourite in rated if stars or favourite}
