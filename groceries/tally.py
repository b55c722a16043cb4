"""Works out what an item shows, from what the meals need and what people have done to it."""

import datetime as dt
from collections.abc import Iterable
from fractions import Fraction

from django.utils import timezone

from groceries.aisles import aisle_of
from groceries.merging.purchases import AS_WRITTEN, Part, exact
from groceries.merging.totals import Total, add_up, shortfall
from groceries.merging.wording import whole, word
from groceries.models import Item
from mealplanner.vocabulary import label
from recipes.foods.catalogue import Catalogue
from recipes.foods.display import format_amount
from recipes.foods.food import Food

EARLIER_TOTALS_KEPT = 10


def work_out(item: Item, catalogue: Catalogue, system: str) -> None:
    food = catalogue.foods.get(item.food)
    entries = [need for need in item.needs if need["id"] not in item.dismissed] + item.typed
    total = add_up((Part.from_json(entry["part"]) for entry in entries), food)
    _remember(item, [amount.to_json() for amount in total.amounts])
    item.listed = bool(entries) or item.checked
    # A ticked item that no meal needs any more still shows what was bought.
    shown = total if entries else _total(item.bought)
    wording = word(shown, name=item.name, food=food, system=system)
    item.quantity, item.unit, item.hint = wording.quantity, wording.unit or "", wording.hint
    item.amount, item.label, item.display = wording.amount, wording.name, wording.display
    if food is None and len(item.typed) == len(entries) == 1:
        item.amount, item.label, item.display = "", item.typed[0]["text"], item.typed[0]["text"]
    item.extra = _extra(item, total, food, system) if item.checked else ""
    if item.extra:
        item.display += f", {item.extra}"
    item.aisle = aisle_of(food)
    item.on_hand = _is_in_stock(item, total) if item.have is None else item.have
    notes = ["Plus a little, unmeasured."] * wording.and_a_little
    item.note = " ".join([*notes, *_notes(item, bool(entries), catalogue, system)])


def total_at(item: Item, moment: dt.datetime) -> list[list[str | None]]:
    """What the item asked for then. A tick that comes late covers only what its maker saw."""
    return next((amounts for until, amounts in item.earlier if moment.timestamp() < until), item.total)


def _remember(item: Item, amounts: list[list[str | None]]) -> None:
    if item.id and amounts != item.total:
        item.earlier = [*item.earlier, [timezone.now().timestamp(), item.total]][-EARLIER_TOTALS_KEPT:]
    item.total = amounts


def _total(amounts: Iterable[list[str | None]]) -> Total:
    return Total(tuple(map(Part.from_json, amounts)))


def _extra(item: Item, total: Total, food: Food | None, system: str) -> str:
    # Half an onion was bought as a whole one, so growing to a whole one needs no second trip.
    bought = Total(tuple(as_bought(amount) for amount in _total(item.bought).amounts))
    more = shortfall(total, bought)
    if not more.amounts:
        return ""
    return f"{word(more, name=item.name, food=food, system=system).amount or '1 ×'} more"


def as_bought(amount: Part) -> Part:
    if amount.unit in ("g", "ml", AS_WRITTEN) or not amount.quantity:
        return amount
    return amount * (Fraction(whole(amount.quantity)) / amount.quantity) if amount.quantity % 1 else amount


def _is_in_stock(item: Item, total: Total) -> bool:
    """What a person typed is wanted, whatever the pantry says."""
    if item.stock is None or item.typed:
        return False
    return item.stock["grams"] is None or total.grams is None or exact(item.stock["grams"]) >= total.grams


def _notes(item: Item, needed: bool, catalogue: Catalogue, system: str) -> Iterable[str]:
    if not needed:
        yield "No longer needed."
    if item.stock and item.stock["grams"] and not item.on_hand and not item.checked:
        yield f"You have {format_amount(round(item.stock['grams']), 'g', system)}."
    if free_of := catalogue.teachings.free_of.get(item.food):
        yield f"Your brand, with no {', '.join(map(label, sorted(free_of)))}."
