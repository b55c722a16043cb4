"""Traits are what a person may have to keep away from: allergens, animal products and alcohol."""

from collections.abc import Set

from mealplanner.vocabulary import ALLERGENS, STRICT_DIETS, label

MEATS = frozenset({"beef", "pork", "lamb", "poultry", "game", "meat"})
SEAFOOD = frozenset({"fish", "crustaceans", "molluscs"})
# These say more of a meat or a fish, and so stand beside one of those.
FINER = frozenset({"mammal", "reptile", "blood", "scaleless", "unkosher_meat"})
TRAITS = frozenset(ALLERGENS) | MEATS | FINER | {"rennet", "honey", "insect", "alcohol"}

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
    # Gelatine and fat of unknown origin "may contain" pork, which rules them out of these three.
    "halal": frozenset({"pork", "alcohol", "blood", "reptile", "insect"}),
    "kosher": frozenset(
        {"pork", "crustaceans", "molluscs", "scaleless", "unkosher_meat", "blood", "reptile", "insect"}
    ),
    "no_mammal": frozenset({"beef", "pork", "lamb", "mammal"}),
}

# Two kinds of food that a diet allows, but never together.
KEPT_APART = {"kosher": (MEATS, frozenset({"milk"}))}

_LABELS = {
    "rennet": "animal rennet",
    "insect": "an insect product",
    "mammal": "meat or gelatine from a mammal",
    "reptile": "frog or reptile",
    "scaleless": "a fish without fins and scales",
    "unkosher_meat": "a meat or fat that is never kosher",
}


def is_of_another_mammal(traits: Set[str]) -> bool:
    """Goat, venison, gelatine: any game or unnamed meat, unless it is labelled as a bird or a reptile."""
    return not traits.isdisjoint({"game", "meat"}) and traits.isdisjoint({"poultry", "reptile"})


def mixes(diet: str, traits: Set[str]) -> bool:
    """Whether these traits hold both of the things that a diet keeps apart."""
    return diet in KEPT_APART and all(not side.isdisjoint(traits) for side in KEPT_APART[diet])


def diets_suited(traits: Set[str]) -> tuple[str, ...]:
    return tuple(
        diet for diet in STRICT_DIETS if DIET_BANS[diet].isdisjoint(traits) and not mixes(diet, traits)
    )


def allergens_among(traits: Set[str]) -> tuple[str, ...]:
    return tuple(sorted(trait for trait in traits if trait in ALLERGENS))


def trait_label(trait: str) -> str:
    return _LABELS.get(trait) or label(trait)


def free_of_label(trait: str) -> str:
    """As a packet says it: "egg-free", "tree-nut-free"."""
    return f"{label(trait).removesuffix('s').replace(' ', '-')}-free"
