"""The things about a recipe that a household can have a taste for, each named as a person would say it."""

import re
from weakref import WeakKeyDictionary

from plans.optimiser import Dish
from plans.optimiser.variety import character_of
from recipes.foods import Catalogue, Food, load_catalogue
from recipes.library.cards import Card

SEAFOOD, KINDS_OF_SEAFOOD = "seafood", frozenset({"fish", "shellfish"})
HOT = "spicy food"
# In a serving. A food that the title names is prominent in any amount.
PROMINENT_GRAMS = 60

_NO_CUISINE = {"", "any", "other", "international", "world"}
_TOO_BROAD = {"fruit", "vegetables"}

_known: WeakKeyDictionary[Card, frozenset[str]] = WeakKeyDictionary()


def subjects_of(card: Card) -> frozenset[str]:
    if card not in _known:
        _known[card] = frozenset(_protein(card) | _cuisine(card) | _kind_of_dish(card) | _foods(card))
    return _known[card]


def overlapping(subject: str) -> frozenset[str]:
    """The subject, and those that say much the same of the same dishes."""
    if subject == SEAFOOD:
        return KINDS_OF_SEAFOOD | {SEAFOOD}
    return frozenset({subject, SEAFOOD} if subject in KINDS_OF_SEAFOOD else {subject})


def _protein(card: Card) -> set[str]:
    return set(overlapping(card.main_protein)) if card.main_protein else set()


def _cuisine(card: Card) -> set[str]:
    cuisine = card.cuisine.strip().lower()
    return set() if cuisine in _NO_CUISINE else {f"{cuisine.title()} food"}


def _kind_of_dish(card: Card) -> set[str]:
    styles = character_of(Dish(id=card.id, title=card.title, tags=frozenset(card.tags))).styles
    return {*styles, HOT} if card.planning.hot else set(styles)


def _foods(card: Card) -> set[str]:
    """Each under its broadest name that is still one food: chestnut mushrooms are mushrooms."""
    catalogue, title = load_catalogue(), _words(card.title)
    found = set()
    for name, grams in card.needs.items():
        food = catalogue.foods.get(name)
        if food is None or _is_background(food, catalogue):
            continue
        kind = next((each for each in reversed(catalogue.kinds(name)) if each not in _TOO_BROAD), name)
        is_named = _words(name) <= title or _words(kind) <= title
        is_plentiful = not food.staple and (grams or 0) >= PROMINENT_GRAMS * (card.servings or 1)
        if is_named or is_plentiful:
            found.add(kind)
    return found


def _is_background(food: Food, catalogue: Catalogue) -> bool:
    """Meat and fish count as the dish's protein, and nobody rates a dish for its stock or water."""
    kinds = catalogue.kinds(food.name)
    is_flesh = catalogue.foods[kinds[-1]].aisle in ("meat", "fish") or food.aisle in ("meat", "fish")
    return is_flesh or food.aisle == "none" or "stock" in kinds


def _words(text: str) -> set[str]:
    return {re.sub(r"e?s?$", "", word) for word in re.findall(r"\w+", text.casefold())}
