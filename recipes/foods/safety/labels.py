"""A food's labels as one line has them: what a qualifier lifts, and what a way of preparing it adds."""

from collections.abc import Iterable
from dataclasses import replace

from recipes.foods.catalogue.food import Food, Use
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.traits import free_of_label
from recipes.foods.catalogue.vocabulary import LabelChange, load_wording

_WHEAT = frozenset({"wheat"})
_DIETS_ON_LABELS = ("vegan", "vegetarian", "gluten-free", "dairy-free")


def label_use(
    food: Food, catalogue: Catalogue, *, lifts: frozenset[str] = frozenset(), words: Iterable[str] = ()
) -> Use:
    """`words` are those that describe the food, its own name included."""
    wording = load_wording()
    contains, may_contain = food.contains, food.may_contain
    words, form = list(words), []
    for word in words:
        for rule in wording.treatments.get(word, ()):
            if rule.of and _covers(rule, food, catalogue):
                contains, may_contain = contains | rule.contains, may_contain | rule.may_contain
                form += [word] if rule.may_contain else []
    if lifts:
        taken = lifts - _kept(food, catalogue, words)
        for rule in wording.stand_ins:
            if rule.lifted & contains & taken and _covers(rule, food, catalogue):
                may_contain |= rule.may_contain
        form += _qualifier_names(lifts) if contains & taken else []
        contains, may_contain = contains - taken, may_contain - lifts
        if "gluten" in lifts and "wheat free" not in words and _made_with_wheat_starch(food, catalogue):
            may_contain |= _WHEAT
    return Use(food.name, contains, may_contain - contains, " ".join(dict.fromkeys(form)))


def _qualifier_names(lifts: frozenset[str]) -> list[str]:
    """One wording for them, so that "non-dairy cream" and "cream (dairy-free)" are one product."""
    names = []
    for diet in _DIETS_ON_LABELS:
        if (lifted := load_wording().qualifiers[phrase_key(diet)]) <= lifts:
            names.append(diet)
            lifts -= lifted
    return [*names, *map(free_of_label, sorted(lifts))]


def as_sold(use: Use, catalogue: Catalogue) -> list[Use]:
    """Give the doubt about wheat in "naan (gluten-free)" to gluten-free bread.

    One answer about the household's brand then lifts it, however a line says gluten-free.
    """
    food = catalogue.foods.get(use.food)
    if not food or "wheat" not in use.may_contain & food.contains:
        return [use]
    product = _made_with_wheat_starch(food, catalogue)
    if not product:
        return [use]
    return [replace(use, may_contain=use.may_contain - _WHEAT), Use(product, frozenset(), _WHEAT)]


def labels_of(uses: Iterable[Use], catalogue: Catalogue) -> tuple[set[str], set[str]]:
    """What these foods contain between them, and what else they may, once the household's brands count."""
    contains: set[str] = set()
    may_contain: set[str] = set()
    for use in uses:
        contains |= use.contains
        may_contain |= catalogue.teachings.doubts(use)
    return contains, may_contain - contains


def _kept(food: Food, catalogue: Catalogue, words: list[str]) -> frozenset[str]:
    """What a qualifier cannot take from a food that is named for it."""
    # The wheat of "wheat-free" names no grain.
    text = f" {' '.join(word for word in words if not word.endswith(' free'))} "
    kept: frozenset[str] = frozenset()
    for rule in load_wording().kept:
        is_said = not rule.words or any(f" {word} " in text for word in rule.words)
        if is_said and _covers(rule, food, catalogue):
            kept |= rule.contains
    return kept


def _made_with_wheat_starch(food: Food, catalogue: Catalogue) -> str:
    """The product that this food's gluten-free form is sold as, if that may have wheat starch."""
    kinds = {*catalogue.kinds(food.name)}
    products = load_wording().wheat_starch
    return next((product for product, foods in products.items() if kinds & {product, *foods}), "")


def _covers(rule: LabelChange, food: Food, catalogue: Catalogue) -> bool:
    kinds = catalogue.kinds(food.name)
    return not rule.of or any((kind := catalogue.find(name)) and kind.name in kinds for name in rule.of)


def word_use(key: str) -> Use | None:
    """What a word brings by itself, wherever it stands: "buttered", "dairy"."""
    wording = load_wording()
    if traits := wording.traits.get(key):
        return Use("", traits, frozenset())
    rules = (rule for rule in wording.treatments.get(key, ()) if not rule.of)
    return next((Use("", r.contains, r.may_contain, key if r.may_contain else "") for r in rules), None)
