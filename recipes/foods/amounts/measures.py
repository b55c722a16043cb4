"""Read one measure: a number or a range, and its unit."""

import math
import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from recipes.foods.amounts.units import CONTAINERS, METRIC, STANDARD, convert
from recipes.foods.catalogue.tokens import GLYPHS, NUMBER, WORD, Token
from recipes.foods.catalogue.vocabulary import Wording

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_THREE_PLACES = re.compile(r"[1-9][0-9]?,[0-9]{3}|[1-9]\.[0-9]{2}0")
_SMALL_UNITS = ("g", "ml", "mg")
# Units that are written one after the other, with no "plus" between them.
_RUN_ON = {("lb", "oz"), ("cup", "tbsp"), ("cup", "tsp"), ("tbsp", "tsp"), ("kg", "g"), ("l", "ml")}
_COOKS_PARTS = (2, 3, 4, 8)
_HALF, _ONE = Fraction(1, 2), Fraction(1)
_END = Token("end", "", 0, 0)
# Looking this far past the last token must be safe.
PADDING = [_END] * 8


@dataclass(frozen=True, slots=True)
class Measure:
    quantity: Fraction
    quantity_max: Fraction | None
    unit: str | None
    size: str = ""  # the word between number and unit, as in "2 large cloves"

    @property
    def upper(self) -> Fraction:
        return self.quantity_max or self.quantity


@lru_cache(maxsize=2000)
def _value(digits: str) -> Fraction | None:
    digits = digits.replace(" ", "").replace("'", "")
    if len(digits) > 20 or len(digits.partition(".")[0]) > 12:
        return None
    if digits in GLYPHS:
        return Fraction(unicodedata.numeric(digits)).limit_denominator(10)
    return Fraction(digits.replace(",", "" if _THOUSANDS.fullmatch(digits) else "."))


def is_a_cooks_fraction(above: int, below: int) -> bool:
    return 0 < above < below and below in (*_COOKS_PARTS, 5, 6, 10, 16, 32) and math.gcd(above, below) == 1


def lost_its_space(above: int, below: int) -> bool:
    """True for the "11/2" that was 1 1/2, but not for "11/16"."""
    return above > 10 and below in _COOKS_PARTS and is_a_cooks_fraction(above % 10, below)


def is_a_grade(tokens: list[Token], at: int, wording: Wording) -> bool:
    """True for the lean and fat of "80/20 beef", and for the count to a pound of "16/20 prawns"."""
    first, mark = tokens[at].key, tokens[at + 1].key
    if mark not in ("/", ":", "-"):
        return False
    second, following = tokens[at + 2].key, tokens[at + 3].key
    if not (first + second).isdecimal() or len(first) > 2 or len(second) not in (1, 2):
        return False
    if following in wording.units or following in ("-", '"', "in"):
        return False
    is_a_ratio = int(first) >= 50 and int(first) + int(second) == 100
    return is_a_ratio or (mark == "/" and 6 <= int(first) < int(second) and int(second) >= 10)


def _simple(tokens: list[Token], at: int, wording: Wording) -> tuple[Fraction | None, int]:
    """A number in digits, with its denominator if it has one."""
    digits = tokens[at].key
    value = _value(digits) if tokens[at].kind == NUMBER else None
    if value is None or is_a_grade(tokens, at, wording):
        return None, at + 1
    if tokens[at + 1].key == "/" and tokens[at + 2].key.isdecimal():
        below = _value(tokens[at + 2].key) if tokens[at + 2].kind == NUMBER else None
        return (_fraction(digits, value, int(below)) if below else None), at + 3
    unit = _unit_ahead(tokens, at, wording) if _THREE_PLACES.fullmatch(digits) else None
    if unit in STANDARD:
        # Whichever mark it has, 1,500 g and 1.500 kg are the same amount.
        whole = Fraction(re.sub("[.,]", "", digits))
        return (whole if unit in _SMALL_UNITS else whole / 1000), at + 1
    return value, at + 1


def _fraction(digits: str, value: Fraction, below: int) -> Fraction:
    """Some write 1 1/2 as "1.1/2", and some pages lose its space."""
    mixed = re.fullmatch(r"([0-9]+)[.,]?([0-9])", digits)
    if mixed and lost_its_space(int(mixed[1] + mixed[2]), below):
        return int(mixed[1]) + Fraction(int(mixed[2]), below)
    return value / below


def _unit_ahead(tokens: list[Token], at: int, wording: Wording) -> str | None:
    """The unit of this number, or of the range that it opens."""
    opens_a_range = tokens[at + 1].key in ("-", "to") and tokens[at + 2].kind == NUMBER
    return wording.units.get(tokens[at + (3 if opens_a_range else 1)].key)


def _in_words(tokens: list[Token], at: int, wording: Wording) -> tuple[Fraction | None, int]:
    key, following = tokens[at].key, tokens[at + 1].key
    if key in ("a", "an") and (following in wording.parts_of_one or following in ("couple", "dozen")):
        return _in_words(tokens, at + 1, wording)
    if key in wording.parts_of_one:
        return Fraction(1, wording.parts_of_one[key]), at + 1
    if key in wording.numbers:
        if following in wording.parts_of_one and wording.numbers[key] < wording.parts_of_one[following]:
            return Fraction(wording.numbers[key], wording.parts_of_one[following]), at + 2
        return Fraction(wording.numbers[key]), at + 1 + (key == "couple" and following == "of")
    return (_ONE, at + 1) if key in ("a", "an") else (None, at)


def _number(tokens: list[Token], at: int, wording: Wording) -> tuple[Fraction | None, int]:
    in_digits = tokens[at].kind == NUMBER
    value, end = _simple(tokens, at, wording) if in_digits else _in_words(tokens, at, wording)
    if value is None:
        return None, at
    key = tokens[end].key
    if value.denominator == 1:
        start = end + (key in ("-", "and"))
        if tokens[start].kind == NUMBER:
            part, after = _simple(tokens, start, wording)
            if part is not None and part < 1 and (after > start + 1 or tokens[start].key in GLYPHS):
                value, end = value + part, after
        elif key == "and" and tokens[start].key in ("a", "one") and tokens[start + 1].key == "half":
            value, end = value + _HALF, start + 2
    elif key in ("a", "an"):
        end += 1
    elif key == "of" and tokens[end + 1].key in ("a", "an"):
        end += 2
    if tokens[end].key == "dozen":
        value, end = value * 12, end + 1
    return value, end


def read_unit(tokens: list[Token], at: int, text: str, wording: Wording) -> tuple[str | None, int]:
    """The unit that follows a number, and where it ends."""
    at += tokens[at].key == "-" and tokens[at + 1].kind == WORD
    token = tokens[at]
    key, end = token.key, at + 1
    if key in ("fl", "fluid", "wt", "table", "tea", "dessert"):
        end += tokens[end].key == "."
        key, end = f"{key} {tokens[end].key}", end + 1
    if key == '"' or (key == "in" and (text[token.start - 1] != " " or tokens[end].key in ("piece", "."))):
        unit: str | None = "inch"
    elif key == "t" and text[token.start] == "T":
        unit = "tbsp"
    else:
        unit = wording.units.get(key)
    if unit and tokens[end].key == "." and len(tokens[end - 1].key) <= 4:
        end += 1
    if unit and tokens[end].key == "(" and tokens[end + 1].key == "s" and tokens[end + 2].key == ")":
        end += 3
    return unit, end


def run_on(first: Measure, second: Measure) -> Fraction:
    """The 4 oz of "1 lb 4 oz", in pounds. Nothing for "¼ cup 4 tbsp", which says one amount twice."""
    more = convert(second.quantity, second.unit, first.unit) if (first.unit, second.unit) in _RUN_ON else None
    return more if more and more < min(first.quantity, Fraction(1)) else Fraction(0)


def read_measure(
    tokens: list[Token], at: int, text: str, wording: Wording
) -> tuple[Measure, int, int] | None:
    """The measure that starts here, where its number ends and where its unit ends. `tokens` is padded."""
    low, end = _number(tokens, at, wording)
    if low is None:
        return None
    if (at == 0 or low < 1) and tokens[end].key in ("plus", "and") and tokens[end + 1].kind == NUMBER:
        # The two numbers of "1/4 + 1/8 teaspoon" share their unit.
        more, after = _number(tokens, end + 1, wording)
        if more is not None and read_unit(tokens, after, text, wording)[0] in STANDARD:
            low, end = low + more, after
    high, end = _top_of_a_range(low, tokens, end, text, wording)
    size, start = _size(tokens, end + (tokens[end].key == "of" and tokens[at].kind == WORD), end + 3, wording)
    unit, after = read_unit(tokens, start, text, wording)
    if not unit:
        return Measure(low, high, None), end, end
    if high is None and tokens[after].key in ("-", "to", "~") and tokens[after + 1].kind == NUMBER:
        other, other_end = _number(tokens, after + 1, wording)
        other_unit, other_end = read_unit(tokens, other_end, text, wording)
        top = _in_unit_of_range(other, other_unit, unit)
        if top is not None and top > low:
            high, after = top, other_end
    return Measure(low, high, unit, size), end, after


def _in_unit_of_range(top: Fraction | None, unit: str | None, first_unit: str) -> Fraction | None:
    """The 1000 g of "750 g-1 kg". But "1 lb - 500 g" says one amount in two systems."""
    if top is None or (unit in METRIC) != (first_unit in METRIC):
        return None
    return convert(top, unit, first_unit)


def _top_of_a_range(
    low: Fraction, tokens: list[Token], at: int, text: str, wording: Wording
) -> tuple[Fraction | None, int]:
    """The 3 of "2 to 3", and where it ends."""
    if tokens[at].key not in ("-", "to", "or", "~"):
        return None, at
    start = at + 1 + (tokens[at + 1].key == "to")
    start += tokens[start].key == "-"
    if tokens[start].key in ("a", "an"):
        return None, at
    high, end = _number(tokens, start, wording)
    if high is None or high <= low or _is_pack_size(low, high, tokens, end, text, wording):
        return None, at
    return high, end


def _size(tokens: list[Token], at: int, limit: int, wording: Wording) -> tuple[str, int]:
    """Reads past words such as "large" and "heaped", which stand between a number and its unit."""
    size = ""
    while at < limit and tokens[at].key != "fluid":
        key = tokens[at].key
        if key not in wording.fullness and key not in wording.sizes:
            break
        size, at = wording.sizes.get(key, size), at + 1
    return size, at


def _is_pack_size(
    low: Fraction, high: Fraction, tokens: list[Token], at: int, text: str, wording: Wording
) -> bool:
    """True for "2-15 oz cans", which is two cans and not a range."""
    if high < low * 3:
        return False
    unit, after = read_unit(tokens, at, text, wording)
    return unit in STANDARD and wording.units.get(tokens[after].key) in CONTAINERS
