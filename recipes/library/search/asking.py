"""What a cook's search asks for. "Quick vegan soup without leeks" has one word to look for."""

import re
from dataclasses import dataclass, replace

from mealplanner.vocabulary import QUICK_MINUTES, SOFT_DIETS
from recipes.foods import Catalogue, Eater, avoided, diet_names, load_wording, things_given_up

_QUICK = frozenset(["quick", "fast", "speedy"])
_DIET_PHRASES = {
    "low_carb": r"(low(er)? ?(in )?|no )carb(ohydrate)?s?",
    "high_protein": r"high(er)? ?(in )?protein|protein (rich|packed)",
    "vegetarian": r"meat ?(free|less)",
}
_MEALS = {meal: meal for meal in ("breakfast", "lunch", "dinner", "snack", "dessert")} | {"supper": "dinner"}
_WITHOUT = frozenset(["no", "without"])
FILLERS = frozenset(
    "a an and or the with for of i can what make using something easy simple "  # noqa: SIM905
    "recipe recipes idea ideas meal meals dish dishes".split()
)
_LONGEST_DIET = 3
_DIETS = ("vegetarian", "veggie", "vegan", "pescatarian", "halal", "kosher")
KEYWORDS = frozenset(
    [*_QUICK, *_DIETS, *_MEALS, *_WITHOUT, "gluten", "dairy", "free", "high", "protein", "low", "carb"]
)


@dataclass(frozen=True)
class Asked:
    words: tuple[str, ...]
    eater: Eater  # Whom a recipe must suit.
    soft_diets: frozenset[str]
    meal_type: str | None
    max_minutes: int | None

    @property
    def narrows(self) -> bool:
        return bool(self.eater.restricted or self.soft_diets or self.meal_type or self.max_minutes)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def read_search(typed: list[str], catalogue: Catalogue) -> Asked:
    rest, diets = _without_diet_phrases(typed)
    rest, named = _without_diet_names(rest, catalogue)
    diets.update(diet for name in named for diet in diet_names()[name].diets)
    allergens = frozenset(allergen for name in named for allergen in diet_names()[name].allergens)
    rest, avoid = _without_exclusions(rest, catalogue)
    words, meal_type = [], None
    for word in rest:
        if meal := _MEALS.get(re.sub("e?s$", "", word)):
            meal_type = meal
        elif word not in _QUICK | FILLERS:
            words.append(word)
    asked = Asked(
        tuple(words),
        Eater(
            "Your search", allergens, frozenset(diets).difference(SOFT_DIETS), tuple(avoid), is_person=False
        ),
        frozenset(diets).intersection(SOFT_DIETS),
        meal_type,
        QUICK_MINUTES if _QUICK.intersection(rest) else None,
    )
    # A filler that stands alone may be the start of a word: "can" of "cannellini".
    return asked if words or asked.narrows else replace(asked, words=tuple(rest))


def _without_diet_phrases(typed: list[str]) -> tuple[list[str], set[str]]:
    text, diets = " ".join(typed), set()
    for diet, phrase in _DIET_PHRASES.items():
        text, times = re.subn(rf"\b({phrase})\b", "", text)
        if times:
            diets.add(diet)
    return text.split(), diets


def _without_diet_names(typed: list[str], catalogue: Catalogue) -> tuple[list[str], list[str]]:
    rest: list[str] = []
    named: list[str] = []
    at = 0
    while at < len(typed):
        spans = (" ".join(typed[at : at + size]) for size in range(_LONGEST_DIET, 0, -1))
        name = next((span for span in spans if span in diet_names()), "")
        if name and not _opens_a_food(typed[at:], catalogue):
            named.append(name)
            at += len(name.split())
        else:
            rest.append(typed[at])
            at += 1
    return rest, named


def _opens_a_food(words: list[str], catalogue: Catalogue) -> bool:
    """Kosher salt is salt for anyone, but a search for vegan cheese is a vegan's."""
    return words[0] not in load_wording().qualifiers and len(_food_at_start(words, catalogue)) > 1


def _without_exclusions(typed: list[str], catalogue: Catalogue) -> tuple[list[str], list[str]]:
    """The other words, and the foods in "egg free" or "no nuts or sour cream". "No bake" names no food."""
    rest: list[str] = []
    avoid: list[str] = []
    at, after_a_food = 0, False
    while at < len(typed):
        word, following = typed[at], typed[at + 1 : at + 4]
        excludes = word in _WITHOUT or (after_a_food and word in ("and", "or"))
        food = _food_at_start(following, catalogue) if excludes else []
        after_a_food = bool(food)
        if food:
            avoid.append(" ".join(food))
            at += 1 + len(food)
        elif following[:1] == ["free"] and _food_at_start([word], catalogue):
            avoid.append(word)
            at += 2
        else:
            rest.append(word)
            at += 1
    return rest, avoid


def _food_at_start(words: list[str], catalogue: Catalogue) -> list[str]:
    for name in (words[:3], words[:2]):
        if len(name) > 1 and (catalogue.find(" ".join(name)) or " ".join(name) in things_given_up()):
            return name
    covered = avoided(words[0], catalogue) if words else None
    return words[:1] if covered and (covered.foods or covered.traits or covered.diets - {*SOFT_DIETS}) else []
