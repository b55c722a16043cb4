"""Parts a typed line into how much and what. A number that may belong to the name stays in the name."""

import re
from dataclasses import dataclass
from fractions import Fraction

from groceries.merging.typed_words import NAMED_BY_A_NUMBER
from recipes.foods import CONTAINERS, STANDARD, load_catalogue, load_wording, phrase_key, read_line, word_key

_FRACTION = r"(?:(?:[1-9]\d? ?)?[1-7]/[2-8]|(?:[1-9]\d? ?)?[¼½¾⅓⅔⅛])"
_THOUSANDS = r"[1-9]\d?(?:['’]\d| 0)\d\d"
_DIGITS = rf"(?:{_FRACTION}|{_THOUSANDS}|0[.,]\d{{1,3}}|[1-9]\d{{0,4}}(?:[.,]\d{{1,3}})?)"
_WORDS = "|".join(["(?:half )?a dozen", "a couple of", "half an?", "an?", *load_wording().numbers])
_NUMBER = rf"(?:{_DIGITS}(?: ?(?:-|–|to) ?{_DIGITS})?(?: dozen)?|(?:{_WORDS})(?: dozen)?(?= ))"
_UNIT = r"(?P<unit>fl\.? ?oz|[a-z]+)"
# The first that fits is taken.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<number>{_DIGITS}) ?(?P<times>x(?![a-z])|×) ?(?P<words>.+)",
        rf"(?P<times>[x×]) ?(?P<number>{_DIGITS}) (?P<words>.+)",
        rf"(?P<words>.*[^\d ]) \(?(?P<times>[x×]) ?(?P<number>{_DIGITS})\)?",
        rf"(?P<number>{_NUMBER}) ?{_UNIT}\.? (?:of )?(?P<words>.+)",
        rf"(?P<number>{_NUMBER}) (?P<words>[^\d%+/-].*)",
        rf"(?P<number>{_DIGITS}) (?P<words>\(?\d+ ?[a-z]+\)? .+)",
        rf"(?P<words>\D+?),? \(?(?P<number>{_DIGITS}) ?{_UNIT}\)?",
        rf"(?P<words>\D+?) \((?P<number>{_DIGITS})\)",
        rf"{_UNIT} of (?P<words>.+)",
    )
]


@dataclass(frozen=True)
class TypedAmount:
    words: str
    quantity: Fraction | None = None
    unit: str | None = None
    said: str = ""  # The amount as a recipe would have it, in front of the words.


def split_amount(text: str) -> TypedAmount:
    text = " ".join(text.split())
    for form in _FORMS:
        found = form.fullmatch(text)
        amount = _amount(found) if found else None
        if amount:
            return amount
    return TypedAmount(text)


def _amount(found: re.Match[str]) -> TypedAmount | None:
    parts = found.groupdict()
    words, number, unit_word = parts["words"], parts.get("number", "1"), parts.get("unit", "")
    unit = load_wording().units.get(phrase_key(unit_word))
    if unit_word and not (unit and _is_a_unit_here(unit, found)):
        return None
    if "times" not in parts and _is_named_by_its_number(number, unit_word, words):
        return None
    # What the comma of "1,500" means depends on the unit.
    line = read_line(f"{number} {unit_word if unit in STANDARD else ''} lemons", load_catalogue())
    quantity = line.quantity_max or line.quantity
    said = f"{number} {unit_word or ('x' if words[0].isdigit() else '')}".strip()
    return TypedAmount(words, quantity, unit, said) if quantity else None


def _is_a_unit_here(unit: str, found: re.Match[str]) -> bool:
    """Not the first word of "2 pot noodles" or "1 bottle gourd", nor the last of "lamp 2 bulbs"."""
    word, rest = found["unit"], found.string[found.start("unit") :]
    food = load_catalogue().find(rest)
    if food and phrase_key(rest) == phrase_key(food.name):
        return False
    if unit in STANDARD:
        # Milligrams are a dose.
        return (len(word) > 1 and unit != "mg") or word.lower() in "gl"
    if found.start("unit") > found.start("words"):
        return unit in CONTAINERS
    has_of = found.string[found.end("unit") :].lower().startswith(" of ")
    return has_of or word.lower().endswith("s") or found.groupdict().get("number", "").lower() in ("1", "a")


def _is_named_by_its_number(number: str, unit_word: str, words: str) -> bool:
    if unit_word:
        # "6 pack" is one pack, and "6 packs" are six.
        return unit_word.lower() in NAMED_BY_A_NUMBER and number.isdigit() and number != "1"
    if number.istitle() and words.istitle() and " " in words:
        return True  # "Four Cheese Pizza"
    keys = phrase_key(words).split()
    first = word_key(words.split()[0]) if not words.split()[0].lower().endswith("s") else ""
    return first in NAMED_BY_A_NUMBER or " ".join(keys[:2]) in NAMED_BY_A_NUMBER - {first}
