"""A food's labels as one line has them: what a qualifier lifts, and what a way of preparing it adds."""

from collections.abc import Iterable

from recipes.foods.catalogue.food import Food, Use
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.vocabulary import Rule, load_wording

_NUTS = frozenset({"peanuts", "tree_nuts"})
# There is vegan butter and gluten-free bread, but no peanut-free peanut or soy-free tofu.
_IS_ITS_TRAIT = frozenset({"peanuts", "tree_nuts", "sesame", "celery", "mustard", "lupin"})
_GRAINS = frozenset({"wheat", "spelt", "rye", "barley", "semolina", "durum", "farro", "seitan", "bulgur"})


def label_use(
    food: Food, catalogue: Catalogue, *, lifts: frozenset[str] = frozenset(), words: Iterable[str] = ()
) -> Use:
    """`words` are those of the food's phrase, its own name included."""
    wording = load_wording()
    contains, may_contain = food.contains, food.may_contain
    words = list(words)
    for word in words:
        for rule in wording.treatments.get(word, ()):
            if rule.of and _covers(rule, food, catalogue):
                contains, may_contain = contains | rule.contains, may_contain | rule.may_contain
    if lifts:
        kept = _kept(food, catalogue, lifts, {part for word in words for part in word.split()})
        for rule in wording.stand_ins:
            if rule.lifted & contains & (lifts - kept) and _covers(rule, food, catalogue):
                may_contain |= rule.may_contain
        contains, may_contain = contains - (lifts - kept), may_contain - lifts
    return Use(food.name, contains, may_contain - contains if may_contain else may_contain)


def labels_of(uses: Iterable[Use], catalogue: Catalogue) -> tuple[set[str], set[str]]:
    """What these foods contain between them, and what else they may, once the household's brands count."""
    contains: set[str] = set()
    may_contain: set[str] = set()
    for use in uses:
        contains |= use.contains
        may_contain |= catalogue.teachings.doubts(use)
    return contains, may_contain - contains


def _kept(food: Food, catalogue: Catalogue, lifts: frozenset[str], words: set[str]) -> frozenset[str]:
    """What a qualifier cannot take from a food that is named for it."""
    kept = {trait for trait in _IS_ITS_TRAIT if trait != "tree_nuts" or "nuts" in catalogue.kinds(food.name)}
    if food.name in ("nuts", "nut butter"):
        kept |= _NUTS
    if words & {"almond", "walnut", "hazelnut", "cashew", "pecan", "pistachio"}:
        kept.add("tree_nuts")
    if words & _GRAINS:
        kept |= {"wheat", "gluten"}
    # Creamers and toppings sold as "non-dairy" are made with milk protein.
    if food.name in ("coffee creamer", "whipped topping") and words & {"non", "nondairy"}:
        kept.add("milk")
    if "tofu" in catalogue.kinds(food.name) or words & {"edamame", "tempeh"}:
        kept.add("soy")
    return frozenset(kept & lifts)


def _covers(rule: Rule, food: Food, catalogue: Catalogue) -> bool:
    kinds = catalogue.kinds(food.name)
    return not rule.of or any((kind := catalogue.find(name)) and kind.name in kinds for name in rule.of)


def word_use(key: str) -> Use | None:
    """What a word brings by itself, wherever it stands: "buttered", "dairy"."""
    wording = load_wording()
    if traits := wording.traits.get(key):
        return Use("", traits, frozenset())
    return next(
        (Use("", r.contains, r.may_contain) for r in wording.treatments.get(key, ()) if not r.of), None
    )
