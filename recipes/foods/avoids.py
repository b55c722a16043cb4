"""What a word on a person's avoid list covers."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from recipes.foods.catalogue import Catalogue
from recipes.foods.mentions import foods_named
from recipes.foods.tokens import phrase_key
from recipes.foods.wording import load_wording, read_data


@dataclass(frozen=True)
class Avoided:
    foods: frozenset[str]
    traits: frozenset[str]
    word: str  # looked for in the lines' text; "" when the foods and traits say it all


@cache
def _groups() -> dict[str, dict[str, Any]]:
    groups = read_data("prose")["groups"]
    return {phrase_key(word): groups.get(group.get("same_as"), group) for word, group in groups.items()}


@lru_cache(maxsize=256)
def avoided(word: str, catalogue: Catalogue) -> Avoided:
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
