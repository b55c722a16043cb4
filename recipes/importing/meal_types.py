"""Which meals a recipe suits, where its source does not say. Sauces, drinks and sides suit none."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

from mealplanner.vocabulary import MEAL_TYPES
from recipes.importing.found import Found

MEALS = {
    "main": {"lunch", "dinner"},
    "light": {"lunch"},
    "lunch": {"lunch"},
    "breakfast": {"breakfast"},
    "teatime": {"breakfast", "snack"},
    "dessert": {"dessert"},
    "snack": {"snack"},
}
# What follows these describes the dish: "steak with pepper sauce" is no sauce.
_TRIMMINGS = re.compile(r"\s(?:with|w/|in|over|for|from|al|alla|au|con|on(?! the cob))\s|\s[-–—|]\s|[(\[{]")
_NEVER_SERVED = re.compile(r"\b(?:marinade|rub|brine|seasoning|stock)s?\b")
_NOT_PULSES = re.compile(r"(vanilla|coffee|cocoa|jelly) beans", re.I)


def infer_meal_types(found: Found) -> list[str]:
    meals = _meals(found)
    return [meal for meal in MEAL_TYPES if meal in meals]


def _meals(found: Found) -> set[str]:
    name = _TRIMMINGS.split(_plain(found.title[:300]))[0]
    dish = _dish(name)
    said = _kinds("categories", " , ".join(found.categories))
    # Tags are often search bait, so they count only where nothing else speaks.
    if not said and not dish:
        said = _kinds("categories", " , ".join(tag for tag in found.tags if len(tag.split()) <= 2))
    meals = {meal for kind in said for meal in MEALS.get(kind, ())}
    foods = _kinds("foods", _NOT_PULSES.sub(r"\1", " , ".join(found.ingredients)))
    sweet = "sweet" in foods and not foods & {"savoury", "hearty"}
    hearty_name = "hearty" in _kinds("foods", name)
    # "Sausage and mash" is a meal, whatever comes second.
    first, *others = re.split(r" and | & ", name)
    paired = bool(others) and "hearty" in _kinds("foods", first)

    if dish == "no_meal":
        served = (paired or (hearty_name and "main" in said)) and not _NEVER_SERVED.search(name)
        return MEALS["main"] if served and "no_meal" not in said else set()
    if dish == "dessert" and (sweet or not {"savoury", "hearty"} <= foods):
        return {"dessert"} | (meals & {"breakfast", "snack"})
    if dish == "side" and not paired and not (hearty_name and "main" in said):
        # "Biscuits" and "bread" may be sweet.
        return (meals & {"breakfast", "snack", "dessert"}) or ({"snack"} if sweet and not said else set())
    if sweet and dish not in ("main", "light"):
        meals -= MEALS["main"]
    if meals or said & {"side", "no_meal"}:
        return meals
    if paired:
        return MEALS["main"]
    if dish in MEALS and dish != "dessert":
        return MEALS["main" if dish == "light" and hearty_name else dish]
    if sweet:
        return {"dessert"}
    return MEALS["main"] if hearty_name or foods & {"hearty", "filling"} else set()


def _dish(name: str) -> str:
    """A food named last is the dish: "coffee-rubbed steak" is no drink."""
    patterns = _patterns("dishes") | {"": _patterns("foods")["hearty"]}
    named = [(m.end(), -m.start(), kind) for kind, words in patterns.items() for m in words.finditer(name)]
    return max(named)[2] if named else ""


def _kinds(table: str, text: str) -> set[str]:
    text = _plain(text)
    return {kind for kind, words in _patterns(table).items() if words.search(text)}


def _plain(text: str) -> str:
    bare = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.sub(r"(?<=\w)[-_](?=\w)", " ", bare)


@cache
def _patterns(table: str) -> dict[str, re.Pattern[str]]:
    kinds = tomllib.loads(Path(__file__).with_name("meal_words.toml").read_text("utf-8"))[table]
    longest_first = {kind: sorted(words.split(", "), key=len, reverse=True) for kind, words in kinds.items()}
    return {kind: re.compile(rf"\b(?:{'|'.join(words)})(?:e?s)?\b") for kind, words in longest_first.items()}
