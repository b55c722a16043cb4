"""More safeguards, for the tools that say who eats what. Use them inside `keeping_rules`.

They cannot hold for every tool, since the gate and the planner give a dish to only some for the others' sake.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from mealplanner.assistants.safeguards import WHAT_TO_DO, MealTime, left_out
from mealplanner.errors import Forbidden
from mealplanner.households.models import Member
from plans.meals.scope import Scope
from plans.meals.seating import diners_at, diners_of, without_a_main
from plans.meals.storage import load_slots
from plans.models import Dish, Slot
from plans.routines.attendance import EVERYONE_IS_AWAY
from recipes.library.ratings import never_again


class Lacks(IntEnum):
    """What someone does not get at a meal, from the least to the most."""

    NOTHING = 0
    A_DISH = 1
    A_MAIN = 2
    A_SEAT = 3


@contextmanager
def seating_people(scope: Scope, *, tolerated: Lacks = Lacks.A_DISH) -> Iterator[None]:
    """Refuses a change after which someone with rules lacks more than before, and more than is tolerated."""
    before = _lacking(scope)
    yield
    for (member, time), lacks in _lacking(scope).items():
        if lacks > max(tolerated, before.get((member, time), Lacks.NOTHING)):
            raise left_out(member, str(time) if lacks == Lacks.A_SEAT else f"a dish at {time}")


@contextmanager
def picking_a_dish(scope: Scope) -> Iterator[None]:
    """A person's pick may be for only some, or be marked "never again". An assistant's may be neither."""
    before = _unwanted_dishes(scope)
    with seating_people(scope, tolerated=Lacks.NOTHING):
        yield
    for title in _unwanted_dishes(scope) - before:
        raise Forbidden(f"{title} is marked “never again”, so an assistant cannot plan it. {WHAT_TO_DO}")


def _unwanted_dishes(scope: Scope) -> Counter[str]:
    dishes = Dish.objects.filter(slot__in=scope.slots, recipe__in=never_again(scope.household.id))
    return Counter(dishes.values_list("recipe__title", flat=True))


def _lacking(scope: Scope) -> dict[tuple[Member, MealTime], Lacks]:
    members = list(scope.household.members.all())
    return {
        (member, MealTime(slot.date, slot.meal_type)): _lacks(member, slot, members)
        for slot in load_slots(scope.slots)
        for member in members
        if member.has_rules
    }


def _lacks(member: Member, slot: Slot, members: list[Member]) -> Lacks:
    all_are_away = not slot.enabled and slot.reasoning == EVERYONE_IS_AWAY
    if all_are_away or member not in diners_at(slot, members):
        return Lacks.A_SEAT
    if all(member in diners_of(dish, slot, members) for dish in slot.dishes):
        return Lacks.NOTHING
    return Lacks.A_MAIN if member in without_a_main(slot, members) else Lacks.A_DISH
