"""Reads a use-by date off the end of a pantry line."""

import datetime as dt
import re

from mealplanner.vocabulary import DAYS

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_CUE = re.compile(
    r"\b(?:use[- ]by|best[- ]before|bbe?|exp(?:ires|iry)?|until|due|by"
    r"|use(?= (?:in|within|today|tomorrow)))\b"
    r"[.:]? ?(?:on |date )?([^()]{1,30})\)?\.?$",
    re.IGNORECASE,
)
_BARE = re.compile(r"\b(\d{4}-\d\d-\d\d)\)?$")


def split_use_by(line: str, today: dt.date) -> tuple[str, dt.date | None]:
    """The line without its date, and the date. ValueError for a date that cannot be read for certain."""
    found = _CUE.search(line) or _BARE.search(line)
    if found is None:
        return line, None
    words = found[1].strip(" .").lower()
    date = _relative(words, today) or _calendar(words, today)
    if date is None:
        # "by" is also an ordinary word: "pesto by Nonna".
        if found[0].lower().startswith("by") and not re.search(r"\d", words):
            return line, None
        raise ValueError(
            f"“{found[1].strip()}” is not a date that can be read. Write it as 5 March or 2027-03-05."
        )
    return line[: found.start()].rstrip(" ,;(-–—"), date


def _relative(words: str, today: dt.date) -> dt.date | None:
    days = {"today": 0, "tonight": 0, "tomorrow": 1}.get(words)
    if span := re.fullmatch(r"(?:in |within )?(\d{1,3}|a) (day|week)s?", words):
        days = (1 if span[1] == "a" else int(span[1])) * (7 if span[2] == "week" else 1)
    name = words.removeprefix("this ").removeprefix("next ")
    for number, day in enumerate(DAYS):
        if len(name) >= 3 and day.startswith(name):
            days = (number - today.weekday()) % 7 or (7 if words.startswith("next") else 0)
    return None if days is None else today + dt.timedelta(days=days)


def _calendar(words: str, today: dt.date) -> dt.date | None:
    numbers = [int(number) for number in re.findall(r"\d{1,4}", words, re.ASCII)]
    names = [MONTHS.index(name[:3]) + 1 for name in re.findall(r"[a-z]{3,}", words) if name[:3] in MONTHS]
    if re.fullmatch(r"\d{4}-\d\d?-\d\d?", words, re.ASCII):
        return _date(*numbers)
    if len(names) == 1 and len(numbers) in (1, 2):
        return _nearest(names[0], numbers[0], numbers[1:], today)
    if re.fullmatch(r"\d\d?[/.]\d\d?([/.]\d{2,4})?", words, re.ASCII):
        first, second, *year = numbers
        readings = {_nearest(first, second, year, today), _nearest(second, first, year, today)} - {None}
        # 3/4 is two different days in Boston and Bristol.
        return readings.pop() if len(readings) == 1 else None
    return None


def _nearest(month: int, day: int, year: list[int], today: dt.date) -> dt.date | None:
    if year:
        return _date(year[0] if year[0] > 99 else 2000 + year[0], month, day)
    dates = filter(None, (_date(today.year + shift, month, day) for shift in (-1, 0, 1)))
    # A date that has just passed is meant as it is; an older one is next year's.
    return next((date for date in dates if (today - date).days <= 60), None)


def _date(year: int, month: int, day: int) -> dt.date | None:
    try:
        return dt.date(year, month, day) if 2000 <= year < 2100 else None
    except ValueError:
        return None
