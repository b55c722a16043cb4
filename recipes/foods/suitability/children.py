"""Mercury, hot spice, and the dishes that children tend to like."""

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.suitability.serving import Part, Serving, listed_key, says

_DATA = read_data("children")
_MERCURY, _HEAT, _FAMILY = _DATA["mercury"], _DATA["heat"], _DATA["family"]


def is_high_in_mercury(serving: Serving) -> bool:
    """Any amount counts, and so does a fish that a line offers as a choice or that only the title names."""
    if any(part.nearest_in(_MERCURY["foods"]) for part in serving.parts):
        return True
    if any(food in _MERCURY["foods"] for line in serving.lines for food in line.foods):
        return True
    texts = [serving.title, *(line.text for line in serving.lines)]
    return any(says(phrase_key(text), _MERCURY["words"]) for text in texts)


def is_hot(serving: Serving) -> bool:
    if any(_affirms(text, _HEAT["words"]) for text in (serving.title, *serving.tags)):
        return True
    return sum(_heat(part) for part in serving.needed) >= 1


def is_taste_for_heat(like: str) -> bool:
    return _affirms(like, _HEAT["likes"])


def _affirms(text: str, words: list[str]) -> bool:
    """True of "spicy food", and not of "not too spicy"."""
    key = f" {phrase_key(text)} "
    for word in words:
        before, found, _ = key.partition(f" {listed_key(word)} ")
        if found and not any(before.endswith(f" {denial}") for denial in _HEAT["denials"]):
            return True
    return False


def is_family_dish(serving: Serving) -> bool:
    """Whatever its heat and its fish, which the caller weighs."""
    if serving.is_tagged(_FAMILY["tags"]):
        return True
    if any(part.nearest_in(_FAMILY["acquired_tastes"]) for part in serving.needed):
        return False
    return says(phrase_key(serving.title), _FAMILY["dishes"])


def _heat(part: Part) -> float:
    kind = part.nearest_in(_HEAT["grams"])
    if not kind or not _HEAT["grams"][kind] or _is_added_at_the_table(part):
        return 0
    heat: float = part.grams / _HEAT["grams"][kind]
    for word, strength in _HEAT["strength"].items():
        # "Hot" in "hot sauce" is counted already.
        if says(part.line_key, [word]) and word not in kind.split():
            heat *= strength
    return heat


def _is_added_at_the_table(part: Part) -> bool:
    return says(part.line_key, _HEAT["at_the_table"]) and not says(part.line_key, _HEAT["as_well"])
