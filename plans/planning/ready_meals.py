"""Meals that need no cooking: from a pot that is planned already, or from the freezer."""

from collections.abc import Sequence

from plans.meals.freezer import serve_frozen
from plans.meals.leftovers import serve_leftovers
from plans.meals.table import Table
from plans.models import MealPlan, Slot
from plans.optimiser import LEFTOVER_DAYS

MEALS_PER_FROZEN = 3


def serve_ready_meals(
    table: Table, plan: MealPlan, slots: Sequence[Slot], planned: Sequence[Slot]
) -> list[Slot]:
    """Returns those served. `slots` are lunches and dinners to fill, and `planned` the meals that stay."""
    days_off = [slot for slot in slots if slot.day not in plan.cook_days]
    served = [slot for slot in days_off if plan.cook_days and _from_a_pot(table, plan, slot, slots, planned)]
    busiest_first = sorted(
        (slot for slot in days_off if slot not in served),
        key=lambda slot: (table.time_limits(slot).max_minutes or 1440, slot.when),
    )
    return served + serve_frozen(table, busiest_first, most=len(slots) // MEALS_PER_FROZEN)


def _from_a_pot(
    table: Table, plan: MealPlan, slot: Slot, to_fill: Sequence[Slot], planned: Sequence[Slot]
) -> bool:
    """Of the latest cooking day, which may be in the week before. One that is over cannot make more."""
    earlier = [each for each in (*to_fill, *planned) if each.day in plan.cook_days and each.date < slot.date]
    latest = max((each.date for each in earlier), default=None)
    if latest is None or latest < table.household.today:
        return False
    pots = [each for each in planned if each.date == latest and each.main and each.cooked is None]
    if any(each.date == latest for each in to_fill) or (slot.date - latest).days > 2 * LEFTOVER_DAYS:
        return False
    pots = [pot for pot in pots if pot.meal_type in ("lunch", "dinner") and not pot.leftovers_of_id]
    pots.sort(key=lambda pot: pot.meal_type != slot.meal_type)
    return any(serve_leftovers(table, slot, pot) for pot in pots)
