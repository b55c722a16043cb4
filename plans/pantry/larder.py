"""What some meals ask of the shops and of the pantry, and what they leave to spoil."""

import datetime as dt
from dataclasses import dataclass

from plans.meals.scope import Scope
from plans.models import MealPlan, PantryItem
from plans.pantry.lot_text import text_for
from plans.pantry.reserving import Reservations
from plans.pantry.taking import take_eaten_food

# The last spoonful of a pack is no news.
WORTH_SAVING = 0.15


@dataclass(frozen=True)
class Larder:
    """Only meals that are still to be cooked count."""

    to_buy: list[str]
    pantry_used: list[str]
    pantry_size: int
    spoiling: list[PantryItem]  # Copies, cut to what no meal uses.


def larder_of(scope: Scope) -> Larder:
    """For a plan, or for the calendar's dates. A draft is walked as if it were accepted."""
    take_eaten_food(scope.household)
    stock = Reservations(scope.household, plan=scope.plan)
    first, is_draft = scope.start_date, scope.plan and scope.plan.status == MealPlan.Status.DRAFT
    ours = set(scope.slots.prefetch_related(None).values_list("id", flat=True))
    wants = [want for batch in stock.wants.values() for want in batch if want.slot_id in ours]
    drawn = {lot for want in wants for lot in stock.walk.draws.get(want, ())}
    lasting = {lot.id for lot in stock.lots if lot.lasting}
    used = {stock.items[lot].food for lot in drawn - lasting}
    free = {item.food for item in stock.free() if item.id not in lasting and not _is_due_before(item, first)}
    lacking = (want for want in wants if not (stock.walk.draws.get(want) and stock.walk.is_met(want)))
    # A draft also answers for food that goes off before it starts: it could start sooner.
    spoiling = left_to_spoil(stock, by=scope.end_date)
    return Larder(
        to_buy=sorted({want.name for want in lacking}),
        pantry_used=sorted(used),
        pantry_size=len(used | free),
        spoiling=[item for item in spoiling if is_draft or not _is_due_before(item, first)],
    )


def left_to_spoil(stock: Reservations, *, by: dt.date) -> list[PantryItem]:
    """Soonest first. A lot that is partly used is worded as what is left of it."""
    left = []
    for item in stock.spoiling(by=by):
        reserved = stock.reserved_grams(item)
        if reserved and item.grams:
            if item.grams < WORTH_SAVING * (item.grams + reserved):
                continue
            item.text = text_for(item, stock.catalogue)
        left.append(item)
    return left


def _is_due_before(item: PantryItem, day: dt.date) -> bool:
    return item.use_by is not None and item.use_by < day
