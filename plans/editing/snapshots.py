"""A slot's state as JSON, to compare with and to go back to."""

import datetime as dt
from collections.abc import Iterable
from copy import copy
from typing import Any

from plans.models import Slot

Snapshot = dict[str, Any]

# What travels with a meal when it moves. The rest belongs to the day.
DISH = ("recipe_id", "source", "leftovers_of_id", "assigned_at", "reasoning", "caveat", "confirmation_id")
SHAPES_THE_WEEK = ("recipe_id", "enabled", "away", "leftovers_of_id")
_DAY = (
    "enabled",
    "cooked",
    "locked",
    "away",
    "portions",
    "fixed_servings",
    "note",
    "swap_count",
    "passed_over",
)


def snapshot(slot: Slot) -> Snapshot:
    state = {name: copy(getattr(slot, name)) for name in (*DISH, *_DAY)}
    return state | {"assigned_at": slot.assigned_at and slot.assigned_at.isoformat()}


def differs(slot: Slot, earlier: Snapshot, names: Iterable[str] | None) -> bool:
    now = snapshot(slot)
    return any(now[name] != earlier[name] for name in names or now)


def restore(slot: Slot, earlier: Snapshot, names: Iterable[str] | None = None) -> None:
    """The caller has asked the gate."""
    for name in names or earlier:
        value = earlier[name]
        setattr(
            slot, name, dt.datetime.fromisoformat(value) if name == "assigned_at" and value else copy(value)
        )
