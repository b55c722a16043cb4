"""Traits are what a person may have to keep away from: allergens, animal products and alcohol."""

from collections.abc import Set

from mealplanner.vocabulary import ALLERGENS, STRICT_DIETS, label

MEATS = frozenset({"beef", "pork", "lamb", "poultry", "game", "meat"})
SEAFOOD = frozenset({"fish", "crustaceans", "molluscs"})
TRAITS = frozenset(ALLERGENS) | MEATS | {"rennet", "honey", "insect", "alcohol"}

DIET_BANS = {
    "vegetarian": MEATS | SEAFOOD | {"rennet", "insect"},
    "vegan": MEATS | SEAFOOD | {"rennet", "insect", "milk", "eggs", "honey"},
    "pescatarian": MEATS,
    # Wheat is always labelled as gluten too, unless the gluten has been washed out of it.
    "gluten_free": frozenset({"gluten"}),
    "dairy_free": frozenset({"milk"}),
    "no_pork": frozenset({"pork"}),
    "no_beef": frozenset({"beef"}),
    "no_alcohol": frozenset({"alcohol"}),
}

_LABELS = {"rennet": "animal rennet", "insect": "an insect product"}


def diets_suited(traits: Set[str]) -> tuple[str, ...]:
    return tuple(diet for diet in STRICT_DIETS if DIET_BANS[diet].isdisjoint(traits))


def allergens_among(traits: Set[str]) -> tuple[str, ...]:
    return tuple(sorted(trait for trait in traits if trait in ALLERGENS))


def trait_label(trait: str) -> str:
    return _LABELS.get(trait) or label(trait)
