"""Food that someone says is gone. It leaves the pantry in a way that undo can take back."""

from collections.abc import Sequence

from mealplanner.households.models import Household
from plans.editing.outcome import Withdrawal
from plans.models import PantryItem, TakenFood
from plans.pantry.keeping import still_good
from plans.pantry.lot_text import text_for
from plans.pantry.mentioned import as_it_is
from plans.pantry.reserving import is_worth_keeping
from plans.pantry.taking import take_eaten_food
from recipes.foods import Catalogue

_KEPT_FOR_UNDO = ("text", "food", "product", "grams", "staple", "frozen", "used_grams")
_DATES_KEPT_FOR_UNDO = ("use_by", "first_used", "gone_on")


def likeliest_gone(lots: Sequence[PantryItem], household: Household) -> list[PantryItem]:
    """Of one food's lots: those that are out of date, or else the one that goes off first."""
    good = still_good(lots, household.today)
    return [lot for lot in lots if lot not in good] or [min(lots, key=lambda lot: lot.frozen)]


def remove_lot(lot: PantryItem) -> Withdrawal:
    """Call it under the household's lock."""
    fields = {name: getattr(lot, name) for name in _KEPT_FOR_UNDO}
    fields |= {name: str(date) for name in _DATES_KEPT_FOR_UNDO if (date := getattr(lot, name))}
    was = {"fields": fields, "taken": list(lot.taken.values_list("id", flat=True))}
    withdrawal = Withdrawal("removed_lot", lot.text, row_id=lot.id, was=was)
    lot.delete()
    return withdrawal


def take_from(lot: PantryItem, grams: float, catalogue: Catalogue) -> Withdrawal:
    """Of a lot whose weight is known. If too little is left, it is removed."""
    left = (lot.grams or 0) - grams
    if left <= 0 or not is_worth_keeping(left, catalogue.foods.get(lot.food)):
        return remove_lot(lot)
    was, lot.grams = as_it_is(lot), left
    lot.text = text_for(lot, catalogue)
    lot.save(update_fields=["text", "grams"])
    return Withdrawal("pantry", lot.text, row_id=lot.id, was=was)


def bring_back(household: Household, saved: Withdrawal) -> None:
    """With its old id, which earlier changes name, and its link to the meals that took from it."""
    take_eaten_food(household)  # Meals that were eaten without it must not take from it now.
    lot = PantryItem.objects.create(id=saved.row_id, household=household, **saved.was["fields"])
    TakenFood.objects.filter(id__in=saved.was["taken"], meal__household=household).update(lot=lot)
