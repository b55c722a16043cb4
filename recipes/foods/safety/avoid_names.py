"""What one name on an avoid list covers: a food, a label, a group or a diet."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import Any

from mealplanner.vocabulary import ALLERGENS, label
from recipes.foods.catalogue.diet_names import NamedDiet, diet_names, things_given_up
from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.namesakes import namesakes
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import load_wording
from recipes.foods.safety.profile import Profile


@dataclass(frozen=True)
class Avoided:
    """Words are keys with a space at each end, as a profile holds them."""

    foods: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    diets: frozenset[str] = frozenset()
    flavoured: frozenset[tuple[str, str]] = frozenset()  # Foods that count when their line has this word.
    words: frozenset[str] = frozenset()  # Looked for in the lines.
    sought: frozenset[str] = frozenset()  # Those words that are looked for in all the rest too.

    @classmethod
    def of_all(cls, covers: Iterable["Avoided"]) -> "Avoided":
        each = list(covers)
        return cls(*(frozenset().union(*(getattr(one, f.name) for one in each)) for f in fields(cls)))

    @cached_property
    def _suspects(self) -> frozenset[str]:
        return self.foods.union(food for food, _ in self.flavoured)

    def may_touch(self, profile: Profile) -> bool:
        """A quick first look, since most recipes have none of it."""
        has_more = not (self._suspects.isdisjoint(profile.foods) and self.traits.isdisjoint(profile.traits))
        return has_more or any(word in profile.all_words for word in self.words)

    def has_food(self, food: str, words: str) -> bool:
        return food in self.foods or any(food == one and word in words for one, word in self.flavoured)


@cache
def rule_words() -> dict[str, Any]:
    return read_data("rules")


@cache
def _groups() -> dict[str, dict[str, Any]]:
    groups = rule_words()["groups"]
    return {phrase_key(word): groups.get(group.get("same_as"), group) for word, group in groups.items()}


@cache
def _diets() -> dict[str, NamedDiet]:
    return {phrase_key(name): diet for name, diet in (things_given_up() | diet_names()).items()}


def names_a_diet(name: str) -> bool:
    # The plural is vegetables, though it has the same key.
    return phrase_key(name) in _diets() and name.casefold() != "veggies"


def names_a_food(name: str, catalogue: Catalogue) -> bool:
    key = phrase_key(name)
    is_listed = key in _groups() or key in load_wording().traits
    return bool(key and (is_listed or catalogue.by_key(key) or catalogue.taught_keys.get(key)))


def known_keys(catalogue: Catalogue) -> list[str]:
    return [*catalogue.keys, *_groups(), *load_wording().traits, *_diets()]


def shown_name(key: str, catalogue: Catalogue) -> str:
    """A key as it is written: keys have lost their plurals and accents."""
    food = catalogue.by_key(key)
    written = [*map(label, ALLERGENS), *rule_words()["groups"], *diet_names(), *things_given_up()]
    written += (food.name, food.us, food.plural, *food.aliases) if food else ()
    return next((name for name in written if phrase_key(name) == key), key)


def cover_of_word(word: str) -> Avoided:
    key = phrase_key(word)
    looked_for = frozenset({f" {key} "} if key else ())
    return Avoided(words=looked_for, sought=looked_for)


def cover_of_diet(name: str) -> Avoided:
    diet = _diets()[phrase_key(name)]
    return Avoided(diets=frozenset(diet.diets), traits=frozenset(diet.allergens))


def cover_of_food(name: str, catalogue: Catalogue) -> Avoided:
    key, wording = phrase_key(name), load_wording()
    group = _groups().get(key, {})
    traits = frozenset(group.get("traits", ())) | wording.traits.get(key, frozenset())
    if key == "wheat":
        traits -= {"gluten"}
    roots = {found.name for member in group.get("foods", ()) if (found := catalogue.find(member))}
    # The labels know better than the family tree: vegan butter is no dairy, and oat milk no milk.
    # And "peppers" are the group's, not the spice.
    if traits or (key in wording.when_counted and name.strip().lower().endswith("s")):
        return Avoided.of_all([Avoided(traits=traits), _made_from(roots, catalogue)])
    food = catalogue.by_key(key)
    roots |= {food.name, *_other_forms(key, catalogue)} if food else {*catalogue.taught_keys.get(key, ())}
    is_its_own_name = food and phrase_key(food.name) == key
    words = frozenset(() if is_its_own_name else {f" {key} "})
    return Avoided.of_all([Avoided(words=words), _made_from(roots, catalogue)])


def _made_from(roots: set[str], catalogue: Catalogue) -> Avoided:
    named_for_one = [one for one in namesakes() if not roots.isdisjoint(catalogue.kinds(one.source))]
    return Avoided(
        foods=frozenset().union(*map(catalogue.relatives, roots)),
        flavoured=frozenset((one.product, f" {one.word} ") for one in named_for_one),
    )


def _other_forms(key: str, catalogue: Catalogue) -> set[str]:
    """Those that are no kind of the food itself: "coriander" is fresh, and the ground spice counts too."""
    forms = rule_words()["forms"]
    found = (catalogue.by_key(form.format(key)) for form in forms)
    return {food.name for food in found if food}
