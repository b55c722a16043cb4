"""Put together a food's name from the words of one phrase, which need not stand side by side."""

from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import PART, PLAIN, PROSE, QUALIFIER, UNIT, UNKNOWN, load_wording
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.kinds import PLANT_AISLES, is_among, is_flesh, is_plant
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.terms import FOOD, Term
from recipes.foods.safety.dismissals import Doubt, Rule


def complete_name(phrase: Phrase, catalogue: Catalogue) -> None:
    """Unknown words may belong to a name that others interrupt: "evaporated skimmed milk"."""
    if not phrase.names:
        return
    name = phrase.names[0]
    before = [term for term in phrase.having(UNKNOWN, PROSE) if term.start < name.start]
    opening, words = " ".join(term.key for term in before), name.key.split()
    for start in range(len(words) if before else 0):
        food = catalogue.by_key(" ".join([opening, *words[start:]]))
        if food:
            name = phrase.name(name, (food.name, *name.foods) if start else (food.name,), Rule.LONGER_NAME)
            for term in before:
                phrase.dismiss(term, Rule.LONGER_NAME)
            break
    for term in phrase.having(UNKNOWN, PROSE):
        if catalogue.describes(name.foods[0], term.key, after=term.start > name.start):
            phrase.dismiss(term, Rule.LONGER_NAME)


def rejoin_names(phrase: Phrase, catalogue: Catalogue) -> None:
    """Find names that other words have split: "dried chopped basil", "chicken boneless thighs"."""
    # The loops see each term as it stands by then: one name may have taken in the next.
    for name in phrase.terms:
        if name.role != FOOD or name.key in catalogue.taught_keys:
            continue
        for other in phrase.terms:
            key = _joined_key(name, other, catalogue)
            if key not in catalogue.keys:
                continue
            if other.role == FOOD and any(term.role != PLAIN for term in phrase.between(name, other)):
                continue
            follows = other.start > name.start
            if follows:
                phrase.dismiss(other, Rule.LONGER_NAME)
            end = other.end if follows else name.end
            name = phrase.name(name, (catalogue.keys[key],), Rule.LONGER_NAME, key=key, end=end)


def _joined_key(name: Term, other: Term, catalogue: Catalogue) -> str:
    """What the two would be looked up by, were they one name."""
    word = "tinned" if other.unit == "can" else other.key
    if other.start < name.start and (word in GRAMMAR.forms or other.role == QUALIFIER):
        return f"{word} {name.key}"
    if other.start <= name.start:
        return ""
    dried = _dried(name, word, catalogue) if word in GRAMMAR.dried_forms else ""
    if dried or other.role not in (PART, UNIT, FOOD):
        return dried
    # "Fresh pumpkin" has taken the first word of "pumpkin seeds".
    first, _, rest = name.key.partition(" ")
    return f"{rest if rest and first in GRAMMAR.forms and other.role != FOOD else name.key} {word}"


def _dried(name: Term, form: str, catalogue: Catalogue) -> str:
    """The key of a plant's dried form, under any of its kinds: red chilli pepper flakes are chilli flakes."""
    food = catalogue.foods[name.foods[0]]
    if food.aisle not in PLANT_AISLES or food.contains or food.may_contain:
        return ""
    keys = (f"{kind} {form}" for kind in (name.key, *map(phrase_key, catalogue.kinds(food.name))))
    return next((key for key in keys if key in catalogue.keys), "")


def settle_parts(phrase: Phrase, catalogue: Catalogue) -> None:
    """A part belongs to a food that can have it (lamb steak). Any other is a food, or unknown (fish ball)."""
    first, last = phrase.names[0], phrase.names[-1]
    for term in phrase.having(PART, UNIT):
        food = catalogue.foods[(last if term.start > last.start else first).foods[0]]
        is_a_measure = term.key in load_wording().units and term.start < first.start
        if is_a_measure or can_have(food, term.key, catalogue):
            continue
        if term.foods:
            phrase.name(term, term.foods, Rule.LONE_PART)
        elif term.start > first.start and phrase.head:
            phrase.doubt = Doubt.ANOTHER_PRODUCT


def can_have(food: Food, part: str, catalogue: Catalogue) -> bool:
    wording = load_wording()
    unit = wording.units.get(part)
    return (
        unit in wording.after_food
        or unit in food.each
        or (part in wording.plant_parts and is_plant(food))
        or (part in wording.cuts and is_flesh(food, catalogue))
        or (part in wording.shapes and is_among(food, wording.shapes[part], catalogue))
    )
