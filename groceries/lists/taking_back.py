"""What people have done to an item, kept so that undo can take back what a message did to it."""

import datetime as dt
from dataclasses import dataclass, fields
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from pydantic import TypeAdapter

from groceries.lists.computing import lock_and_keep_up, mark_changed
from groceries.models import GroceryList, Item
from groceries.models.lists import MealTime, Need
from plans.ingredients.purchases import AmountNeeded

Amounts = tuple[AmountNeeded, ...]


@dataclass(frozen=True)
class Doings:
    """Fields of `Item`."""

    typed: list[Need]
    have: bool | None
    checked: bool
    checked_at: dt.datetime | None
    bought: Amounts
    over_at_tick: list[MealTime]
    from_home: Amounts
    stocked: bool
    put_away: Amounts
    typed_away: Amounts


_DOINGS = TypeAdapter(Doings)


def state_of(item: Item) -> dict[str, Any]:
    """As JSON."""
    doings = Doings(**{field.name: getattr(item, field.name) for field in fields(Doings)})
    last_dismissal = item.dismissals.aggregate(last=Max("id", default=0))["last"] if item.id else 0
    return {"doings": _DOINGS.dump_python(doings, mode="json"), "last_dismissal": last_dismissal}


@transaction.atomic
def restore_item(
    *, shopping: GroceryList, item_id: int, before: dict[str, Any], after: dict[str, Any]
) -> bool:
    """False, with no change, if it is no longer as it was left."""
    lock_and_keep_up(shopping)
    item = shopping.items.filter(id=item_id).first()
    if item is None or _untimed(state_of(item)) != _untimed(after):
        return False
    for name, value in vars(_DOINGS.validate_python(before["doings"])).items():
        setattr(item, name, value)
    if not item.checked:
        item.checked_at = timezone.now()  # Or a copy of the tick that comes late would tick it again.
    item.save()
    item.dismissals.filter(id__gt=before["last_dismissal"]).delete()
    mark_changed(shopping, computed_from="")
    lock_and_keep_up(shopping)
    return True


def _untimed(state: dict[str, Any]) -> dict[str, Any]:
    """A tick that was taken back leaves only its time behind."""
    return state | {"doings": state["doings"] | {"checked_at": None}}
