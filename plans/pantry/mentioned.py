"""Food that someone says they have. Unlike a line typed on the Pantry page, saying it twice adds it once."""

from collections.abc import Sequence
from dataclasses import dataclass

from mealplanner.households.models import Household
from plans.editing.outcome import Withdrawal
from plans.models import PantryItem
from plans.pantry.keeping import pantry_of, read_items, still_good, stock_up
from plans.pantry.storage import IN_THE_FREEZER


@dataclass(frozen=True)
class Noted:
    item: PantryItem
    withdrawal: Withdrawal | None  # None when the pantry had it already.


def note_in_pantry(*, household: Household, lines: Sequence[str], frozen: bool) -> list[Noted]:
    """Call it under the household's lock."""
    return [_note(household, item, frozen) for item in read_items(household, lines, field="items")]


def put_back(household: Household, saved: Withdrawal) -> bool:
    """False if the lot has changed since it was noted. One that is gone stays gone."""
    item = pantry_of(household).filter(id=saved.row_id or 0).first()
    if item is None:
        return not saved.was
    if item.text != saved.value:
        return False
    if saved.was:
        household.pantry.filter(id=item.id).update(**saved.was)
    else:
        item.delete()
    return True


def name_of(item: PantryItem) -> str:
    return item.product or item.food or item.text.casefold()


def as_it_is(lot: PantryItem) -> dict[str, str | float | None]:
    return {"text": lot.text, "grams": lot.grams, "use_by": str(lot.use_by) if lot.use_by else None}


def _note(household: Household, said: PantryItem, frozen: bool) -> Noted:
    lots = still_good(pantry_of(household), household.today)
    before = {lot.id: as_it_is(lot) for lot in lots}
    item = next((lot for lot in lots if _is_meant(lot, said, frozen)), None)
    if item is None:
        said.frozen = frozen
        said.use_by = said.use_by or (household.today + IN_THE_FREEZER if frozen else None)
        (item,) = stock_up(household=household, items=[said])
    elif said.use_by in (None, item.use_by):
        return Noted(item, None)
    else:
        item.use_by = said.use_by
        item.save(update_fields=["use_by"])
    return Noted(item, Withdrawal("pantry", item.text, row_id=item.id, was=before.get(item.id, {})))


def _is_meant(lot: PantryItem, said: PantryItem, frozen: bool) -> bool:
    """The same food, with no other amount, and no other date than one that the lot lacks."""
    is_same_food = name_of(lot) == name_of(said) and lot.frozen == frozen
    is_same_amount = said.grams in (None, lot.grams) or said.text in lot.text.split(" + ")
    is_same_date = None in (said.use_by, lot.use_by) or said.use_by == lot.use_by
    return is_same_food and is_same_amount and is_same_date
