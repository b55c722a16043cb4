"""The rule on repeats: no recipe twice in seven days, leftovers aside."""

import datetime as dt
from collections.abc import Iterable

REPEAT_DAYS = 7
LEFTOVER_DAYS = 3

# These come round again sooner than leave a meal open.
MAY_REPEAT = frozenset({"breakfast", "snack", "late_snack"})


def repeat_clash(dish_id: int, date: dt.date, planned: Iterable[tuple[dt.date, int]]) -> dt.date | None:
    """The nearest date in `planned` that forbids cooking this dish on `date`, if there is one.

    `planned` holds the other meals as (date, dish id), without leftovers. The same weekday of the
    next week is no clash.
    """
    clashes = (day for day, other in planned if other == dish_id and abs((day - date).days) < REPEAT_DAYS)
    return min(clashes, key=lambda day: (abs(day - date), day), default=None)
