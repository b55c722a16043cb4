"""What the first and last words of a printed line say about it."""

import re
from functools import lru_cache

from recipes.foods import foods_named, load_catalogue
from recipes.importing.formats.text_parts import facts_in, part_named
from recipes.importing.recipe_words import any_of, words
from recipes.importing.values import AMOUNT, STEP_NUMBER

FIGURE = r"[\d¼-¾⅐-⅞]"
BULLET = re.compile(r"[•·∙●○◦▪■□▢☐◆♦►>*]\s*|[-–—.](?:\s+|$)")
UNIT = f"(?:{'|'.join(sorted(words('printed_units')))})"
_AMOUNT_ALONE = re.compile(rf"{FIGURE}(?:{FIGURE}|[ .,/()x×–-]|(?:{UNIT})(?![a-z]))*+", re.I)
# Books often set a step's number in bold, with no full stop.
_BARE_NUMBER = re.compile(rf"(\d{{1,2}}) (?!(?i:{UNIT})\b)(?=[A-Z][a-z]*[ ,-])")
_UNFINISHED = re.compile(rf"(?: (?:{'|'.join(words('unfinished'))})|[-/&+])$")


def is_amount_alone(text: str) -> bool:
    return bool(_AMOUNT_ALONE.fullmatch(text))


def is_mark(text: str) -> bool:
    """A bullet or a step's number, with nothing after it."""
    return bool(BULLET.fullmatch(text) or re.fullmatch(r"\d{1,2}[.)]", text))


def has_amount(text: str) -> bool:
    return bool(AMOUNT.match(text)) and not STEP_NUMBER.match(text)


def is_measured_food(text: str) -> bool:
    return has_amount(text) and bool(foods_in(text))


def is_label(text: str) -> bool:
    """Such as "Method" or "Serves 4"."""
    part = part_named(text)
    return bool((part and not part["rest"]) or facts_in(text))


def with_dotted_number(text: str) -> str:
    """As it would be if the number that it starts with were a step's."""
    number = _BARE_NUMBER.match(text)
    return f"{number[1]}. {text[number.end() :]}" if number else text


def is_an_order(text: str) -> bool:
    return text[:1].isupper() and bool(any_of("cooking", "adding").match(text)) and len(text.split()) > 2


def ends_a_sentence(text: str) -> bool:
    return text.rstrip(")”’\"'").endswith((".", "!", "?"))


def is_unfinished(text: str) -> bool:
    return bool(_UNFINISHED.search(text))


@lru_cache(maxsize=256)
def foods_in(text: str) -> tuple[str, ...]:
    return foods_named(text, load_catalogue())
