"""The routines and notes that say whether there is a meal, and who is at it."""

from collections.abc import Sequence

from plans.language import Wishes
from plans.meals.table import Table
from plans.models import Routine, Slot
from plans.routines.keeping import routines_of
from plans.routines.wishes import asks_for_a_dish, deciding_routines

EVERYONE_IS_AWAY = "everyone is away"


def apply_routines(table: Table, slots: Sequence[Slot]) -> None:
    """To a new plan's slots, in memory. A note that asks for a dish beats any skip."""
    routines = list(routines_of(table.household))
    deciding = deciding_routines(routines)
    everyone = {member.id for member in table.members}
    for slot in slots:
        here = [each for each in routines if slot.day in each.days and slot.meal_type == each.meal_type]
        away = {*slot.away, *(member_id for each in here for member_id in each.away)}
        routine = deciding.get((slot.day, slot.meal_type))
        # With nobody left at it, a meal that is switched on again is everyone's.
        slot.away = [] if away >= everyone else sorted(away)
        noted, may_skip = _noted_skip(slot), not asks_for_a_dish(table, slot)
        if noted and may_skip:
            slot.enabled, slot.note, slot.reasoning = False, noted, "as you asked"
        elif routine and routine.skip and may_skip:
            slot.enabled, slot.note = False, routine.note
            slot.reasoning = f"your {slot.day.capitalize()} routine"
        elif away and away >= everyone:
            slot.enabled, slot.reasoning = False, EVERYONE_IS_AWAY


def drop_skip_note(slot: Slot) -> None:
    """For a meal that is planned after all, where "Takeaway" would now mislead."""
    skips = Routine.objects.filter(household_id=slot.household_id, skip=True, meal_type=slot.meal_type)
    of_routines = skips.filter(days__contains=[slot.day], note=slot.note)
    if slot.note and (slot.note == _noted_skip(slot) or of_routines.exists()):
        slot.note = ""


def _noted_skip(slot: Slot) -> str:
    return Wishes.from_json(slot.plan.wishes).skips.get(slot.day, {}).get(slot.meal_type, "")
