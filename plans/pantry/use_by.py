"""Reads a use-by date off the end of a pantry line."""

import calendar
import datetime as dt
import re

from mealplanner.vocabulary import DAYS

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NAMES = {*MONTHS, *(name.lower() for name in calendar.month_name)}
# Canadian packs print these, as in "2027 MR 15".
_MONTH_CODES = ("ja", "fe", "mr", "al", "ma", "jn", "jl", "au", "se", "oc", "no", "de")
# A pack that keeps for longer than this prints a year.
_FRESH_DAYS = 90

_CUE = re.compile(
    r"\b(?:(?:use|sell|best(?: if used)?|eat|consume)[- ](?:by|before)(?: end(?: of)?)?|use or freeze by"
    r"|(?:display|good|keeps) (?:until|till)|b\.?b(?:\.?e|/ma)?|ub|exp(?:ire[sd]|iry|iration)?"
    r"|goes off|until|due|by|use(?= (?:in|within|today|tomorrow)))(?![a-z])"
    r"(?: date)?\.?:? ?(?:on )?([^()]{1,30})\)?\.?$",
    re.IGNORECASE,
)
_MONTH_CUE = re.compile(r"\b(?:b\.?b\.?e|end)(?![a-z])", re.IGNORECASE)
_SHELF_CUE = re.compile(r"best.before|b\.?b|exp", re.IGNORECASE)
_BARE = re.compile(r"(?<![\w./-])(\d{4}[-/.]\d\d[-/.]\d\d|(?:\d\d?[-/.]){1,2}20\d\d)\)?$")


def split_use_by(line: str, today: dt.date) -> tuple[str, dt.date | None]:
    """The line without its date, and the date. ValueError for a date that cannot be read for certain."""
    found = _CUE.search(line) or _BARE.search(line)
    if found is None:
        return line, None
    words = _spelt_out(found[1].strip(" .").lower())
    to_the_month = _period_end(words, today) if _MONTH_CUE.search(found[0]) else None
    date = to_the_month or _relative(words, today) or _calendar(words, today)
    if (
        not to_the_month
        and _SHELF_CUE.match(found[0])
        and re.fullmatch(r"(\d\d[-/. ]|[a-z]{3} ?)\d\d", words)
    ):
        date = _day_or_month(date, _period_end(words, today), today)
    if date is None:
        # "by" is also an ordinary word: "pesto by Nonna".
        if found[0].lower().startswith("by") and not re.search(r"\d", words):
            return line, None
        raise ValueError(
            f"“{found[1].strip()}” is not a date that can be read for certain. "
            "Write it as 5 March or 2027-03-05."
        )
    return line[: found.start()].rstrip(" ,;(-–—"), date


def _spelt_out(words: str) -> str:
    """For the codes "20270315" and "2027 MR 15"."""
    coded = re.fullmatch(r"(\d{4}|\d\d) ?([a-z]{2}) ?(\d\d)", words)
    if coded and coded[2] in _MONTH_CODES:
        return f"20{coded[1][-2:]} {MONTHS[_MONTH_CODES.index(coded[2])]} {coded[3]}"
    return re.sub(r"^(20\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", words)


def _day_or_month(day: dt.date | None, month_end: dt.date | None, today: dt.date) -> dt.date | None:
    """ "Exp 03/28" is 28 March on milk, and March 2028 on a tin. None where it could be either."""
    if not day or not month_end:
        return day or month_end
    if (day - today).days > _FRESH_DAYS:
        return month_end
    return day if month_end.year == day.year or month_end.year > today.year + 3 else None


def _relative(words: str, today: dt.date) -> dt.date | None:
    days = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}.get(words)
    if span := re.fullmatch(r"(?:in |within )?(\d{1,3}|a) (day|week)s?", words):
        days = (1 if span[1] == "a" else int(span[1])) * (7 if span[2] == "week" else 1)
    name = words.removeprefix("this ").removeprefix("next ")
    for number, day in enumerate(DAYS):
        if len(name) >= 3 and day.startswith(name):
            days = (number - today.weekday()) % 7 or (7 if words.startswith("next") else 0)
    return None if days is None else today + dt.timedelta(days=days)


def _period_end(words: str, today: dt.date) -> dt.date | None:
    """After "best before end", 03/27 is a month and not a day."""
    numbers, names = _numbers(words), _months(words)
    if len(numbers) == 1 and not names:
        return _month_end(numbers[0], 12)
    if len(names + numbers) != 2:
        return None
    month, year = names + numbers
    end = _month_end(2000 + year, month)
    # People also write "bbe 5 March", and that is not March 2005.
    return end if end and not re.match(r"\d+\W*[a-z]", words) and 0 <= end.year - today.year <= 5 else None


def _numbers(words: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,4}", words, re.ASCII)]


def _months(words: str) -> list[int]:
    return [MONTHS.index(name[:3]) + 1 for name in re.findall(r"[a-z]{3,}", words) if name[:3] in MONTHS]


def _calendar(words: str, today: dt.date) -> dt.date | None:
    numbers, names = _numbers(words), _months(words)
    # A month alone must be the whole of it: "pesto by Marco" has no date.
    if len(names) == 1 and (numbers or words in _MONTH_NAMES):
        return _in_named_month(names[0], numbers, today)
    if not re.fullmatch(r"\d{1,4}([-/. ]\d{1,4}){1,2}", words, re.ASCII):
        return None
    first, second, *year = numbers
    if first > 99:
        return _date(*numbers) if year else _month_end(first, second)
    if second > 99:
        return None if year else _month_end(second, first)
    readings = {_nearest(first, second, year, today), _nearest(second, first, year, today)} - {None}
    year_first = _date(2000 + first, second, year[0]) if year and year[0] < today.year - 2001 else None
    if year_first and 0 <= year_first.year - today.year <= 5:
        # "27/01/05" is not from 2005.
        return year_first
    # 3/4 is two different days in Boston and Bristol.
    return readings.pop() if len(readings) == 1 else None


def _in_named_month(month: int, numbers: list[int], today: dt.date) -> dt.date | None:
    """As in "5 March", "5 March 27", "2027 Mar 05", "March 2027" or just "March"."""
    if not numbers:
        return _month_end(today.year + (month < today.month), month)
    if len(numbers) > 2:
        return None
    first, *rest = numbers
    if first <= 99:
        return _nearest(month, first, rest, today)
    return _date(first, month, rest[0]) if rest else _month_end(first, month)


def _month_end(year: int, month: int) -> dt.date | None:
    first = _date(year, month, 1)
    return first and first.replace(day=calendar.monthrange(year, month)[1])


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
