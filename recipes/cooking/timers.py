"""Times named in a method, for cook mode's timers and for knowing what to start the day before."""

import re
from dataclasses import dataclass
from fractions import Fraction

_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_WORDS = {word: number for number, word in enumerate((*_ONES, "ten", "eleven", "twelve"), 1)}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_WORDS |= {"a": 1, "an": 1, "fifteen": 15} | _TENS
_QUARTERS = {"half": 2, "quarter": 1, "three": 3}
_GLYPHS = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4"})
_SECONDS = {"h": 3600, "m": 60, "s": 1}

_NUMBER = (
    r"\d{1,2} ?[¼½¾]|[¼½¾]|(?:\d{1,2} )?\d/[1-9]|\d{1,3}(?:[.,]\d\d?)?"
    rf"|(?:{'|'.join(_TENS)})[ -](?:{'|'.join(_ONES)})|{'|'.join(_WORDS)}"
)
_TIME = re.compile(
    r"(?<![\w/.,-])(?:(?P<part>half|quarter|three[ -]quarters)(?: of)? an hour"
    rf"|(?P<number>{_NUMBER})(?P<half_first> and a half)?(?: ?(?:-|–|to|or) ?(?:{_NUMBER}))?"
    r"(?: more| further)?[ -]?(?P<unit>hours?|hrs?|minutes?|mins?|seconds?|secs?)"
    r"(?:(?P<half_last> and a half)|(?: and)? (?P<minutes>\d\d?) ?min(?:ute)?s?)?)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Timer:
    words: str
    seconds: int
    start: int


def timers_in(text: str) -> list[Timer]:
    """A range gives its shorter end, which is when to look."""
    timers = (Timer(found[0], _seconds(found), found.start()) for found in _TIME.finditer(text))
    return [timer for timer in timers if timer.seconds]


def _seconds(found: re.Match[str]) -> int:
    if found["part"]:
        return 900 * _QUARTERS[re.split("[ -]", found["part"].lower())[0]]
    number, unit = found["number"].lower(), found["unit"][0].lower()
    if number in ("a", "an") and unit == "s":
        return 0  # "A second pan"
    parts = number.translate(_GLYPHS).replace(",", ".").replace("-", " ").split()
    count = sum((Fraction(_WORDS.get(part, part)) for part in parts), Fraction())
    count += Fraction(1, 2) if found["half_first"] or found["half_last"] else 0
    return int(count * _SECONDS[unit]) + 60 * int(found["minutes"] or 0)
