"""The sizes of tins, and other lengths, in inches or centimetres."""

import re
from collections.abc import Iterator
from fractions import Fraction
from unicodedata import numeric

from recipes.foods.amounts.display import format_number
from recipes.foods.catalogue.tokens import word_key
from recipes.foods.lines.scaling import Edit
from recipes.foods.steps.step_words import WORDS

_NUMBER = r"(?:(?:\d{1,2}[ -]?)?[¼½¾⅛⅜⅓⅔]|(?:\d{1,2}[ -])?\d[/⁄][1-9]\d?|\d{1,3}(?:[.,]\d\d?)?)"
_UNIT = (
    r"""(?:[ -]?(?:inch(?:es)?|[cm]m|centimet(?:re|er)s?|millimet(?:re|er)s?)(?![a-wyz])|-?in\b|["”″]|'')"""
)
_BY = r"(?:[ -]?(?:x|×|by)[ -]?)"
_TO = r"(?:-? to | or | ?[-–] ?)"
_LENGTH = re.compile(
    rf"(?<![\w/.,⁄])(?:(?:{_NUMBER}(?:{_UNIT}?{_BY}|{_TO})){{0,2}}{_NUMBER}{_UNIT}"
    rf"|(?P<bare>\d\d? ?[x×] ?\d\d?)(?= (?:\w+ )?(?:pan|dish|tin|casserole)\b))",
    re.IGNORECASE,
)
_PARTS = re.compile(rf"(?P<number>{_NUMBER})|(?P<by>x|×|by)", re.IGNORECASE)
_SAID_AGAIN = re.compile(r"(?: [a-z]+){0,3} ?(?:[(/]|or )(?:about |approx\.? )?")
_ARTICLE = re.compile(r"\b([Aa])(n?) $")
# With no unit, "9x13" is inches and "20x30" is centimetres.
_LARGEST_PAN_INCHES = 18


def length_edits(text: str, system: str) -> Iterator[Edit]:
    lengths = [found for found in _LENGTH.finditer(text) if not _closes_a_quotation(found)]
    for index, found in enumerate(lengths):
        unit = _unit_of(found)
        if (unit == "inch") == (system == "us"):
            continue
        if any(_is_its_twin(found, other) for other in lengths[max(index - 1, 0) : index + 2]):
            continue
        # "8 20 cm tortillas" would read as one number.
        times = "x " if re.fullmatch(r"\d ", text[max(found.start() - 2, 0) : found.start()]) else ""
        yield _with_its_article(found, times + _written(found, unit))


def _with_its_article(found: re.Match[str], new: str) -> Edit:
    """ "A 20 cm tin" is "an 8-inch tin"."""
    article = _ARTICLE.search(found.string, max(found.start() - 3, 0), found.start())
    needs_n = bool(re.match(r"8|1[18]\b", new))
    if not article or needs_n == bool(article[2]):
        return found.start(), found.end(), new
    return article.start(), found.end(), f"{article[1]}{'n' * needs_n} {new}"


def _closes_a_quotation(found: re.Match[str]) -> bool:
    before = found.string[max(found.start() - 30, 0) : found.start()]
    return found[0][-1] in '"”' and bool(re.search(r'(?:^|\s)["“][^"”]*$', before))


def _unit_of(found: re.Match[str]) -> str:
    if found["bare"]:
        return "inch" if max(map(int, re.findall(r"\d+", found[0]))) <= _LARGEST_PAN_INCHES else "cm"
    words = found[0].lower()
    return (
        "mm" if "mm" in words or "milli" in words else "cm" if "cm" in words or "centi" in words else "inch"
    )


def _is_its_twin(found: re.Match[str], other: re.Match[str]) -> bool:
    """True for the two of "9-inch (23 cm)"."""
    first, second = sorted((found, other), key=re.Match.start)
    differs = (_unit_of(found) == "inch") != (_unit_of(other) == "inch")
    return differs and bool(_SAID_AGAIN.fullmatch(found.string, first.end(), second.start()))


def _written(found: re.Match[str], unit: str) -> str:
    parts = list(_PARTS.finditer(found[0]))
    sizes = [_value(part["number"]) for part in parts if part["number"]]
    joiner = " x " if any(part["by"] for part in parts) else "–"
    if unit == "inch":
        if max(sizes) < 0.3:
            return joiner.join(str(5 if size == 0.25 else round(size * 25.4)) for size in sizes) + " mm"
        return joiner.join(f"{_centimetres(size):g}" for size in sizes) + " cm"
    inches = [_inches(size / (25.4 if unit == "mm" else 2.54)) for size in sizes]
    numbers = joiner.join(format_number(size, "inch") for size in inches)
    following = re.match(r"[ -]([a-z]+)", found.string[found.end() : found.end() + 20])
    if following and word_key(following[1]) not in WORDS.after_a_length:
        return f"{numbers}-inch"
    return f"{numbers} inches" if inches[-1] > 1 else f"{numbers} inch"


def _value(number: str) -> float:
    parts = re.findall(r"[\d./]+|[^\s-]", number.replace(",", ".").replace("⁄", "/"))
    return sum(float(Fraction(part)) if part.isascii() else numeric(part) for part in parts)


def _centimetres(inches: float) -> float:
    exact = inches * 2.54
    return round(exact * 2) / 2 if 2 < exact < 7 else round(exact) if exact > 0.9 else 0.5


def _inches(exact: float) -> float:
    """Tins come in whole inches."""
    parts = 1 if exact > 5 else 2 if exact > 2 else 4
    return max(round(exact * parts) / parts, 0.125)
