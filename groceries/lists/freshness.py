"""What to do about meals that are further off than their food keeps."""

import datetime as dt

from groceries.lists.to_get import to_get
from groceries.merging.display import word
from groceries.models import Item
from groceries.models.lists import Need
from plans.pantry.storage import keeping_time, lasts_until
from recipes.foods import Food


def beyond(item: Item, use_by: dt.date) -> list[Need]:
    """The needs that the stock does not meet, of meals after that day."""
    lacking = (need for need in item.open_needs if need.covered < 1 or item.have is False)
    return [need for need in lacking if need.date and need.date > use_by]


def advice(item: Item, food: Food, system: str) -> str:
    """To freeze it, or when to buy it. Empty if it keeps."""
    today, keeps = item.grocery_list.household.today, keeping_time(food)
    late = beyond(item, today + keeps) if keeps else []
    if not (keeps and late):
        return ""
    lacking = to_get(item, late, food)
    if not (lacking.amounts or lacking.unmeasured):
        return ""
    days = sorted(need.date for need in late if need.date)
    is_all_of_it = lacking == to_get(item, item.open_needs + item.typed, food)
    amount = "" if is_all_of_it else word(lacking, name=item.name, food=food, system=system).amount
    if days[0] > (lasts_until(food, today) or today):
        # One trip does for every meal that it will keep for.
        last = max(day for day in days if day <= days[0] + keeps)
        part = f"{amount} of it" if amount else "it"
        return f"For {_day(days[0])}, buy {part} on {_day(last - keeps)} or later."
    return f"Freeze it for {_day(days[0])}{f' ({amount})' if amount else ''}."


def _day(date: dt.date) -> str:
    return f"{date:%a} {date.day} {date:%b}"
