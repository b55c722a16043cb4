"""Whether a recipe answers to a theme such as "tacos", "Thai", "fish", "meat-free" or "quick curry"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from mealplanner.vocabulary import HIGH_PROTEIN, KCAL_PER_GRAM, LOW_CARB, QUICK_MINUTES
from plans.language import read_wishes
from plans.routines.theme_words import (
    CUISINES,
    DISHES,
    FILLERS,
    MANNER_NAMES,
    MANNERS,
    MOODS,
    PROTEINS,
    DishKind,
)
from plans.routines.titles import has_phrase, is_titled, names_a_dish_or_part, names_in
from recipes.foods import Eater, check, diet_names, load_catalogue, phrase_key
from recipes.library.cards import Card

LONGEST_NAME = 4
# Grams in a serving. Less is a seasoning or a garnish.
HELPING_OF_FLESH, HELPING = 25, 40

_FLESH = frozenset({"meat", "seafood"})
_DIETS = frozenset(map(phrase_key, diet_names()))
_EXCLUDES = re.compile(r"\b(?:no|without|free)\b")
_MEASURED: dict[str, Callable[[Card], bool]] = {
    "quick": lambda card: 0 < (card.total_time_minutes or 0) <= QUICK_MINUTES,
    "cheap": lambda card: card.cost == 1,
    "spicy": lambda card: card.planning.hot,
    "kid friendly": lambda card: card.planning.family_dish,
}


@dataclass(frozen=True)
class Term:
    """One thing that a theme asks for."""

    holds: Callable[[Card], bool]
    is_known: bool = True  # Otherwise it is only a word to look for.
    food: str = ""
    diet: Eater | None = None


@dataclass(frozen=True)
class Theme:
    """Of "fish pie or soup", the choices are (fish, pie) and (soup). All terms of one choice must hold."""

    choices: tuple[tuple[Term, ...], ...]

    def matches(self, card: Card) -> bool:
        return any(all(term.holds(card) for term in terms) for terms in self.choices)

    def suits_side(self, card: Card) -> bool:
        """A diet is about the whole plate, and all else about the main."""
        diets = [[term.diet for term in terms if term.diet] for terms in self.choices]
        return not diets or any(check(card.profile, each, load_catalogue()).fits for each in diets)

    @property
    def terms(self) -> list[Term]:
        return [term for terms in self.choices for term in terms]

    @property
    def is_known(self) -> bool:
        return bool(self.terms) and all(term.is_known for term in self.terms)

    @property
    def is_a_diet(self) -> bool:
        return bool(self.terms) and all(term.diet for term in self.terms)


@lru_cache(maxsize=1000)
def read_theme(words: str) -> Theme:
    parts = [words] if _EXCLUDES.search(words.lower()) else re.split(r"(?i)\bor\b|/", words)
    choices = (_terms(phrase_key(part).split()) for part in parts)
    return Theme(tuple(filter(None, choices)))


def is_about(card: Card, subject: str) -> bool:
    """Whether a recipe answers to a like or a swap's subject, such as "pasta", "Thai", "fish" or "mince".

    It is the one matcher for those too. It is wider than a theme in one way: any amount of a food counts,
    since whoever likes garlic does not want a helping of it. `read_theme(subject).matches` is the strict one.
    """
    return any(
        all(term.holds(card) or bool(term.food and _amounts_of(term.food, card)) for term in terms)
        for terms in read_theme(subject).choices
    )


def _terms(words: list[str]) -> tuple[Term, ...]:
    terms = []
    while words:
        term, length = _first_term(words)
        if term:
            terms.append(term)
        words = words[length:]
    return tuple(terms)


def _first_term(words: list[str]) -> tuple[Term | None, int]:
    """The term that these words open with, and how many of them it takes."""
    if words[1:2] == ["free"] and (diet := _diet(f"{words[0]}-free")):
        return diet, 2
    if words[0] in ("no", "without") and " ".join(words[:2]) not in MANNERS:
        rest = " ".join(words[1:])
        if diet := _diet("meat-free" if rest == "meat" else f"no {rest}"):
            return diet, len(words)
    for length in range(min(len(words), LONGEST_NAME), 0, -1):
        if length == 1 and words[0] in FILLERS:
            return None, 1
        if term := _known_term(" ".join(words[:length])):
            return term, length
    return Term(partial(_is_labelled, frozenset(words[:1])), is_known=False), 1


def _known_term(name: str) -> Term | None:
    if name in DISHES:
        return Term(partial(_is_dish, DISHES[name]))
    if name in CUISINES:
        return Term(partial(_is_of_cuisine, CUISINES[name]))
    if name in MANNERS:
        return Term(partial(_is_in_manner, MANNERS[name]))
    if name in MOODS:
        return Term(lambda card: any(read_theme(kind).matches(card) for kind in MOODS[name]))
    if name in _DIETS:
        return _diet(name)
    food = load_catalogue().find(name)
    # The catalogue has "chicken soup" and "fish pie" as things to buy. Here they are a food and a dish.
    if food is None or (" " in name and name.rpartition(" ")[2] in DISHES):
        return None
    return Term(partial(_is_built_on, name), food=name)


def _diet(words: str) -> Term | None:
    rules = read_wishes(words, load_catalogue())
    if not (rules.allergens or rules.diets or rules.avoid):
        return None
    eater = Eater("This theme", rules.allergens, rules.diets, rules.avoid, is_person=False)
    return Term(partial(_keeps_diet, eater), diet=eater)


def _keeps_diet(eater: Eater, card: Card) -> bool:
    if "low_carb" in eater.diets and not 0 < _energy_share(card, "carbs_g") <= LOW_CARB:
        return False
    if "high_protein" in eater.diets and _energy_share(card, "protein_g") < HIGH_PROTEIN:
        return False
    return check(card.profile, [eater], load_catalogue()).fits


def _energy_share(card: Card, nutrient: str) -> float:
    calories = card.nutrition.get("calories")
    return (card.nutrition.get(nutrient) or 0) * KCAL_PER_GRAM / calories if calories else 0


def _is_dish(kind: DishKind, card: Card) -> bool:
    if is_titled(card.title, kind):
        return True
    if kind.built_on and _is_built_on(kind.built_on, card, by_title=False):
        return not any(_is_dish(DISHES[other], card) for other in kind.unless)
    tagged = kind.by_tag and kind.name in map(phrase_key, card.tags)
    return tagged and not names_a_dish_or_part(card.title)


def _is_of_cuisine(names: frozenset[str], card: Card) -> bool:
    """Titles such as "Greek yoghurt pancakes" mislead, so one counts only where no cuisine is given."""
    stated = phrase_key(card.cuisine)
    if any(has_phrase(stated, name) for name in names) or not names.isdisjoint(map(phrase_key, card.tags)):
        return True
    return not stated and any(phrase_key(card.title).startswith(f"{name} ") for name in names)


def _is_in_manner(manner: str, card: Card) -> bool:
    if manner in _MEASURED and _MEASURED[manner](card):
        return True
    # Publishers call all sorts of things quick.
    has_figure = manner == "quick" and card.total_time_minutes
    return not has_figure and _is_labelled(MANNER_NAMES[manner], card)


def _is_labelled(names: frozenset[str], card: Card) -> bool:
    labels = [phrase_key(text) for text in (card.title, card.cuisine, *card.tags)]
    return any(has_phrase(label, name) for label in labels for name in names)


def _is_built_on(word: str, card: Card, *, by_title: bool = True) -> bool:
    """Meat or fish must be the dish's chief one. Of another food, a helping or the title's word will do."""
    amounts = _amounts_of(word, card)
    if not amounts:
        return False
    if by_title and any(has_phrase(name, word) for name in names_in(card.title)):
        return True
    grams, servings = sum(amounts.values()), max(card.servings, 1)
    other_flesh = [each or 0 for name, each in card.needs.items() if _is_flesh(name) and name not in amounts]
    if any(map(_is_flesh, amounts)):
        return grams >= max([HELPING_OF_FLESH * servings, *other_flesh])
    if word in PROTEINS and sum(other_flesh) >= HELPING_OF_FLESH * servings:
        return False
    return grams >= HELPING * servings


def _amounts_of(word: str, card: Card) -> dict[str, float]:
    return {name: grams or 0 for name, grams in card.needs.items() if _is_kind_of(name, word)}


@lru_cache(maxsize=20_000)
def _is_kind_of(name: str, word: str) -> bool:
    """Beef mince is mince and a tuna steak is tuna, though the catalogue files them elsewhere."""
    catalogue = load_catalogue()
    food = catalogue.find(word)
    if food is None:
        return False
    if food.name in catalogue.kinds(name):
        return True
    if not (_is_flesh(name) and _is_flesh(food.name)):
        return False
    # But a tuna steak is not steak.
    both_meat_or_both_fish = catalogue.kinds(name)[-1] == catalogue.kinds(food.name)[-1]
    return both_meat_or_both_fish and has_phrase(phrase_key(name), word)


def _is_flesh(name: str) -> bool:
    return not _FLESH.isdisjoint(load_catalogue().kinds(name))
