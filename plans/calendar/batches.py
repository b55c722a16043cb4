"""What has to be cooked for some meals. The stock and the shopping lists read meals only through this."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import F, QuerySet

from mealplanner.households.models import Member
from plans.meals.table import servings_of
from plans.models import Slot


@dataclass(frozen=True)
class Batch:
    """One recipe, cooked once. A meal may have several, each of a different recipe."""

    slot_id: int
    date: dt.date
    meal_type: str
    recipe_id: int
    recipe_changed: dt.datetime
    servings: float  # With those that later meals eat as leftovers.
    cooked: bool | None


def batches_of(household_id: int, slots: QuerySet[Slot]) -> list[Batch]:
    """In the order of cooking. A skipped meal has none, and neither has one of leftovers."""
    members = list(Member.objects.filter(household_id=household_id))
    later: dict[int | None, float] = defaultdict(float)
    for slot in Slot.objects.filter(leftovers_of__in=slots, enabled=True, recipe__isnull=False):
        later[slot.leftovers_of_id] += servings_of(slot, members)
    cooking = slots.filter(enabled=True, recipe__isnull=False, leftovers_of=None)
    return [
        Batch(
            slot.id,
            slot.date,
            slot.meal_type,
            slot.recipe_id or 0,
            slot.changed,
            servings_of(slot, members) + later[slot.id],
            slot.cooked,
        )
        for slot in cooking.annotate(changed=F("recipe__updated_at"))
    ]
