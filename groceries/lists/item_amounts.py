"""Works out what an item shows, from what the meals need and what people have done to it."""

import datetime as dt
from dataclasses import replace
from zoneinfo import ZoneInfo

from django.utils import timezone

from groceries.lists.aisles import aisle_of
from groceries.lists.freshness import advice
from groceries.lists.to_get import extra, lacking_of, to_get, total_of, weight
from groceries.merging.brands import promised_for
from groceries.merging.display import word
from groceries.merging.typed_aisles import aisle_for
from groceries.merging.typed_display import in_own_words
from groceries.models import Item
from groceries.models.lists import EarlierTotal, MealTime, Need
from plans.ingredients.purchases import AmountNeeded
from plans.ingredients.totals import Total, add_up
from recipes.foods import Catalogue, Food, format_amount

EARLIER_TOTALS_KEPT = 10


def work_out(item: Item, catalogue: Catalogue, system: str) -> None:
    food = catalogue.foods.get(item.food)
    coming = item.open_needs + item.typed
    # It is shown all the same, in case it has been used since.
    only_elsewhere = bool(item.elsewhere) and not (coming or item.spent)
    needs = item.elsewhere if only_elsewhere else coming + item.spent
    total = total_of(needs, food)
    _remember(item, total.amounts)
    item.listed = bool(needs) or item.checked
    item.aisle = aisle_of(food.aisle if food else _likely_aisle(item, catalogue))
    item.free_of = promised_for(item.food, {need.text for need in item.meals + item.typed}, catalogue)
    item.sources = list(dict.fromkeys(need.label for need in item.meals))
    is_at_home = only_elsewhere or _is_at_home(item, coming or item.spent, food)
    item.on_hand = is_at_home if item.have is None else item.have
    item.extra = _extra(item, food, system) if item.checked and not item.on_hand else ""
    # A ticked item that no meal needs any more still shows what was bought.
    total = total if needs else Total(item.bought)
    # Once it is put away, what the pantry has is this very shopping.
    is_shown_whole = not needs or item.on_hand or (item.checked and item.put_away)
    rest = total if is_shown_whole else lacking_of(total, item, needs, food)
    _put_in_words(item, total, rest, catalogue, system)


def total_at(item: Item, moment: dt.datetime) -> tuple[AmountNeeded, ...]:
    """What the item asked for then. A tick that comes late covers only what its maker saw."""
    return next((each.amounts for each in item.earlier if moment < each.until), item.total)


def count_as_bought(item: Item, part: AmountNeeded, moment: dt.datetime, catalogue: Catalogue) -> None:
    """Ticks one amount that was added at `moment`. A tick made since, and still on its way, covers it too."""
    food = catalogue.foods.get(item.food)
    item.earlier = [
        replace(each, amounts=add_up([*each.amounts, part], food).amounts) if moment < each.until else each
        for each in item.earlier
    ]
    if not item.checked:
        item.over_at_tick = over_at(item, moment)
    item.bought = add_up([*item.bought, part], food).amounts
    item.checked, item.checked_at, item.stocked = True, max(moment, item.checked_at or moment), False


def over_at(item: Item, moment: dt.datetime) -> list[MealTime]:
    """The meals that the unticked item had stopped asking for by then."""
    household = item.grocery_list.household
    day = timezone.localdate(moment, ZoneInfo(household.time_zone))
    if item.grocery_list.is_over and day == household.today:
        return []
    over = item.past if day == household.today else [n for n in item.past if n.date and n.date < day]
    return list(dict.fromkeys((need.date, need.meal_type) for need in over))


def _likely_aisle(item: Item, catalogue: Catalogue) -> str:
    return aisle_for(item.name, catalogue) if item.typed else ""


def _remember(item: Item, amounts: tuple[AmountNeeded, ...]) -> None:
    if item.id and amounts != item.total:
        item.earlier = [*item.earlier, EarlierTotal(timezone.now(), item.total)][-EARLIER_TOTALS_KEPT:]
    item.total = amounts


def _is_at_home(item: Item, needs: list[Need], food: Food | None) -> bool:
    """What a person typed is wanted, whatever the pantry says."""
    if item.typed or not any(need.covered for need in needs):
        return False
    return to_get(item, needs, food) == Total()


def _extra(item: Item, food: Food | None, system: str) -> str:
    more = extra(item, food)
    if not more.amounts:
        return ""
    return f"{word(more, name=item.name, food=food, system=system).amount or '1 ×'} more"


def _put_in_words(item: Item, total: Total, rest: Total, catalogue: Catalogue, system: str) -> None:
    """`quantity` is all that is needed. The words are for the shopper, and say what to pick up."""
    food, at_home = catalogue.foods.get(item.food), weight(total) - weight(rest)
    needed = word(total, name=item.name, food=food, system=system)
    shown = needed if rest == total else word(rest, name=item.name, food=food, system=system)
    item.quantity, item.unit = needed.quantity, needed.unit or ""
    if item.typed and not item.open_needs:
        shown = needed = in_own_words(needed, [each.text for each in item.typed], kept=item.is_kept_as_typed)
    item.amount, item.label, item.hint = shown.amount, shown.name, shown.hint
    item.display = replace(shown, name=item.label_to_buy).display
    notes = ["Plus extra, with no amount given."] if shown.and_extra else []
    if shown.amount and shown.amount != needed.amount:
        item.display += f", to make up {needed.amount}"
        notes.append(f"{needed.amount} in all: the rest is in the pantry.")
    elif at_home >= 1 and not item.checked:
        notes.append(f"You have {format_amount(round(at_home), 'g', system)}.")
    if item.extra:
        item.display += f", {item.extra}"
    if item.elsewhere:
        notes.append(f"{'More was' if item.open_needs else 'It was'} on {item.elsewhere[0].elsewhere}.")
    elif not (item.open_needs or item.typed or item.past):
        notes.append("No longer needed.")
    if food and not item.on_hand:
        notes.append(advice(item, food, system))
    item.note = " ".join(filter(None, notes))
