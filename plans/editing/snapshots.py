"""A slot's state as JSON, to compare with and to go back to."""

import datetime as dt
from collections.abc import Iterable
from copy import copy
from typing import Any

from plans.models import Dish, Slot

Snapshot = dict[str, Any]

# What travels with a meal when it moves. The rest belongs to the day.
TRAVELS = ("dishes", "words", "assigned_at", "reasoning", "caveat")
SHAPES_THE_WEEK = ("dishes", "words", "enabled", "away", "cooked")
SET_BY_PEOPLE = (*SHAPES_THE_WEEK, "locked", "fixed_servings", "note")
_PLAIN = {*TRAVELS, *SET_BY_PEOPLE, "portions", "swap_count", "passed_over"} - {"dishes", "assigned_at"}
_OF_A_DISH = ("id", "recipe_id", "role", "source", "cooked_at_id", "confirmation_id")
# Left out when they are empty, so that a snapshot from before a dish had them still compares equal.
_OF_SOME_DISHES = ("swaps", "spare", "frozen_id")


def snapshot(slot: Slot) -> Snapshot:
    return {name: copy(getattr(slot, name)) for name in sorted(_PLAIN)} | {
        "assigned_at": slot.assigned_at and slot.assigned_at.isoformat(),
        "dishes": [_dish_snapshot(dish) for dish in slot.dishes],
    }


def differs(now: Snapshot, earlier: Snapshot, names: Iterable[str] | None = None) -> bool:
    return any(now[name] != earlier[name] for name in names or now)


def restore(slot: Slot, earlier: Snapshot, names: Iterable[str] | None = None) -> None:
    """The caller asks the gate."""
    for name in names or earlier:
        value = earlier[name]
        if name == "dishes":
            slot.dishes = [dish_from(each) for each in value]
        elif name == "assigned_at":
            slot.assigned_at = value and dt.datetime.fromisoformat(value)
        else:
            setattr(slot, name, copy(value))


def dish_from(earlier: Snapshot) -> Dish:
    dish = Dish(**{name: copy(earlier[name]) for name in (*_OF_A_DISH, *_OF_SOME_DISHES) if name in earlier})
    dish.only_for = None if earlier["only_for"] is None else frozenset(earlier["only_for"])
    return dish


def _dish_snapshot(dish: Dish) -> Snapshot:
    only_for = None if dish.only_for is None else sorted(dish.only_for)
    names = [*_OF_A_DISH, *(name for name in _OF_SOME_DISHES if getattr(dish, name))]
    return {name: copy(getattr(dish, name)) for name in names} | {"only_for": only_for}
