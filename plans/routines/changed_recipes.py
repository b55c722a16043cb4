"""Routines follow when their recipe is merged, copied or deleted."""

from mealplanner.households.models import Household
from plans.models import Routine
from recipes.curation.merging import Followed
from recipes.models import Recipe


def follow(*, keep: Recipe, drop: Recipe) -> Followed:
    """All of them can follow, since the gate is asked whenever a routine is planned."""
    routines = list(Routine.objects.filter(recipe=drop))
    copies = Recipe.objects.filter(copied_from=keep, archived=False).exclude(id=drop.id)
    own_copy = dict(copies.values_list("household", "id"))
    for routine in routines:
        routine.recipe_id = own_copy.get(routine.household_id, keep.id)
    Routine.objects.bulk_update(routines, ["recipe"])
    return Followed("Routines", len(routines))


def follow_copy(*, household: Household, shared: Recipe, copy: Recipe) -> None:
    Routine.objects.filter(household=household, recipe=shared).update(recipe=copy)


def follow_removal(recipe: Recipe) -> None:
    """Deleting a copy brings its starter back to the library, and so to the routine."""
    routines, starter = Routine.objects.filter(recipe=recipe), recipe.copied_from
    if starter and starter.merged_into:
        starter = starter.merged_into
    if starter and not starter.archived:
        routines.update(recipe=starter)
    else:
        routines.delete()
