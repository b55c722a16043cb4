"""What a word on a person's avoid list covers."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import load_wording
from recipes.foods.prose.mentions import foods_named

_LIST_MARKS = re.compile(r"[,;/&]|\b(?:and|or|nor)\b", re.IGNORECASE)
_FILLERS = re.compile(
    r"^(?:(?:i|no|not|non|never|without|avoids?|any|anything|all|with|too|much|very|hates?|dislikes?|likes?|eats?"
    r"|do|does|do(?:es)?n['’]?t|can['’]?t|won['’]?t|allergic|to)[\s-]+)+|[\s-]+(?:free|please)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Avoided:
    foods: frozenset[str]
    traits: frozenset[str]
    word: str  # looked for in the lines' text; "" when the foods and traits say it all


@cache
def _groups() -> dict[str, dict[str, Any]]:
    groups = read_data("rules")["groups"]
    return {phrase_key(word): groups.get(group.get("same_as"), group) for word, group in groups.items()}


@lru_cache(maxsize=256)
def avoided(word: str, catalogue: Catalogue) -> Avoided:
    """Reads a phrase as a person types it. Covering too much is safer than covering nothing."""
    found = _covered(word, catalogue)
    if found.traits or catalogue.find(word) or phrase_key(word) in _groups():
        return found
    parts = [_FILLERS.sub("", part.strip()) for part in _LIST_MARKS.split(word)]
    others = [_covered(_respelt(part, catalogue), catalogue) for part in parts if part]
    return Avoided(
        found.foods.union(*(other.foods for other in others)),
        found.traits.union(*(other.traits for other in others)),
        others[0].word if len(others) == 1 and not (others[0].foods or others[0].traits) else found.word,
    )


def _respelt(word: str, catalogue: Catalogue) -> str:
    """ "Mushroom" for "mushroms"; the word itself when it is known or nothing is near."""
    key, wording = phrase_key(word), load_wording()
    if len(key) < 5 or key in catalogue.name_words or key in wording.roles or key in catalogue.taught_keys:
        return word
    names = [name for name in (*catalogue.keys, *_groups(), *wording.traits) if name[0] == key[0]]
    if key in names:
        return word
    return next(iter(get_close_matches(key, names, n=1, cutoff=0.84)), word)


def _covered(word: str, catalogue: Catalogue) -> Avoided:
    key = phrase_key(word)
    group = _groups().get(key, {})
    traits = frozenset(group.get("traits", ())) | load_wording().traits.get(key, frozenset())
    if key == "wheat":
        traits -= {"gluten"}
    food = catalogue.by_key(key)
    if key in load_wording().when_counted and word.strip().lower().endswith("s"):
        food, key = None, ""
    roots = [found.name for name in group.get("foods", ()) if (found := catalogue.find(name))]

    if traits:
        # The labels know better than the family tree: vegan butter is no dairy, and oat milk no milk.
        named = frozenset(name for root in roots for name in catalogue.relatives(root))
        return Avoided(named, traits, "")
    roots += [food.name] if food else catalogue.taught_keys.get(key, ())
    if not roots:
        # "Raw onion" and "mushrooms and olives" are no names, but they hold some.
        roots = list(foods_named(word, catalogue))
    foods = {name for root in roots for name in catalogue.relatives(root)}
    if food:
        foods |= _named_after(key, food.name, catalogue)
    return Avoided(
        frozenset(foods), traits, "" if food and phrase_key(food.name) == key else f" {key} " if key else ""
    )


def _named_after(key: str, name: str, catalogue: Catalogue) -> set[str]:
    """Other forms that are no kind of the food itself: "coriander" is fresh, and its seeds count too."""
    forms = ("fresh", "dried", "ground", "tinned", "frozen", "smoked", "cooked", "pickled")
    keys = [f"{form} {key}" for form in forms] + [
        f"{key} {part}" for part in ("seed", "powder", "leaf", "juice")
    ]
    roots = {found.name for form in keys if (found := catalogue.by_key(form))} - {name}
    return {relative for root in roots for relative in catalogue.relatives(root)}
