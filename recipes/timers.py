"""Times named in a method, for cook mode's timers and for knowing what to start the day before."""

import re
from dataclasses import dataclass
from fractions import Fraction

_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_WORDS |= {"eight": 8, "nine": 9, "ten": 10, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30}
_GLYPHS = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4"})
_SECONDS = {"h": 3600, "m": 60, "s": 1}

_NUMBER = rf"\d{{1,2}} ?[¼½¾]|[¼½¾]|(?:\d{{1,2}} )?\d/[1-9]|\d{{1,3}}(?:[.,]\d\d?)?|{'|'.join(_WORDS)}"
_TIME = re.compile(
    rf"(?<![\w/.,-])(?:(?P<half>half an hour)|(?P<number>{_NUMBER})(?: ?(?:-|–|to|or) ?(?:{_NUMBER}))?"
    r"(?: more| further)?[ -]?(?P<unit>hours?|hrs?|minutes?|mins?|seconds?|secs?)"
    r"(?:(?P<and_half> and a half)|(?: and)? (?P<minutes>\d\d?) ?min(?:ute)?s?)?)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Timer:
    words: str
    seconds: int


def timers_in(text: str) -> list[Timer]:
    """A range gives its shorter end, which is when to look."""
    return [Timer(found[0], seconds) for found in _TIME.finditer(text) if (seconds := _seconds(found))]


def _seconds(found: re.Match[str]) -> int:
    if found["half"]:
        return 1800
    number, unit = found["number"].lower(), found["unit"][0].lower()
    if number in ("a", "an") and unit == "s":
        return 0  # "A second pan"
    digits = number.translate(_GLYPHS).replace(",", ".")
    count = _WORDS.get(number) or sum(map(Fraction, digits.split()))
    count += Fraction(1, 2) if found["and_half"] else 0
    return int(count * _SECONDS[unit]) + 60 * int(found["minutes"] or 0)
