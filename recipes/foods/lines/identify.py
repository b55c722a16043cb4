"""Say which food one phrase names, or that it names something we do not know."""

from itertools import product

from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import (
    ASIDE,
    OR,
    ORIGIN,
    PART,
    PLAIN,
    PROSE,
    QUALIFIER,
    TRAIT,
    UNIT,
    UNKNOWN,
    is_never_a_noun,
    load_wording,
)
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.terms import AMOUNT, FOOD, Term
from recipes.foods.safety.labels import label_use, word_use

_PLANT_AISLES = ("produce", "spices")
_FLESH_AISLES = ("meat", "fish")
# Words that may pick another entry of the catalogue though they do not touch the name.
_FORMS = frozenset(
    {"dried", "dry", "tinned", "frozen", "ground", "cooked", "smoked", "fresh", "minced", "pickled"}
)
_DRIED = ("flake", "powder")
# Only plants and animals have these. Before anything else they name another product: "head cheese".
_GROWN = ("head", "ear", "bulb")
_NO_LIFT: frozenset[str] = frozenset()


def identify(
    phrase: Phrase, catalogue: Catalogue, *, lifts: frozenset[str] = _NO_LIFT, hedged: bool = False
) -> None:
    """Fill in the phrase's foods. `lifts` come from a note; when `hedged`, qualifiers are only a wish."""
    wording = load_wording()
    phrase.uses, phrase.unknown = [], False
    named = [term for term in phrase.terms if term.role == FOOD]
    if named and len(phrase.terms) > len(named):
        _complete_name(phrase, named[0], catalogue)
    for term in phrase.terms:
        if term.role == UNKNOWN:
            phrase.unknown = phrase.unknown or _could_be_food(term, phrase)
        elif term.role == PROSE:
            phrase.unknown = phrase.unknown or phrase.head
        elif (term.role == TRAIT or term.key in wording.treatments) and (use := word_use(term.key)):
            phrase.uses.append(use)
            phrase.unknown = phrase.unknown or (phrase.head and term.role == TRAIT and term.key != "dairy")
    if not named:
        return
    if len(phrase.terms) > 1:
        named = _settle_parts(phrase, _rejoin(phrase, named, catalogue), catalogue)
    foods = [(catalogue.foods[name], term) for term in named for name in term.foods]
    if len(named) > 1:
        foods = _side_by_side(phrase, foods, catalogue)
    main, phrase.food_term = foods[-1] if len(named) > 1 else foods[0]
    phrase.food = main.name
    if phrase.naming and phrase.terms[-1] is not named[-1] and _makes_a_product(phrase, named[-1], catalogue):
        phrase.unknown = True
    if main.aisle not in (*_PLANT_AISLES, *_FLESH_AISLES) and any(
        _unit_of(term, wording.units) in _GROWN and term.start < named[0].start for term in phrase.terms
    ):
        phrase.unknown = True
    words = [term.key for term in phrase.terms]
    if phrase.naming and any(t.role == ORIGIN for t in phrase.terms):
        phrase.unknown = phrase.unknown or phrase.food_term.key in wording.vague_foods
    for term in phrase.terms if phrase.head else ():
        if term.key in wording.product_makers and _is_among(main, wording.flavours, catalogue):
            term.role, phrase.unknown = UNKNOWN, True
    for food, term in foods:
        lifted = lifts if hedged else lifts | _lifts_on(term, phrase, named)
        described = [*words, "flavoured"] if food is main and term is not foods[0][1] else words
        phrase.uses.append(label_use(food, catalogue, lifts=lifted, words=described))
        if hedged and (usual := unqualified(term.key, catalogue)):
            phrase.uses.append(label_use(usual, catalogue))


def _lifts_on(name: Term, phrase: Phrase, named: list[Term]) -> frozenset[str]:
    """A qualifier reaches back only from the end of a name: "chicken veggie dumplings" have chicken."""
    lifts = _NO_LIFT
    for term in phrase.terms:
        if term.role != QUALIFIER:
            continue
        # In a remark such as "butter is never quite vegan", a qualifier after the food is only talk.
        reaches = term.start < name.start or term.start > named[-1].start
        if term.start < named[0].start or (phrase.head and reaches):
            lifts |= term.lifts
    return lifts


def _makes_a_product(phrase: Phrase, name: Term, catalogue: Catalogue) -> bool:
    """True for "lemon tart" and "rum balls", and not for "tart lemon" or "melon balls"."""
    wording = load_wording()
    after = next((term for term in phrase.terms if term.start >= name.end), None)
    if not after or after.role == AMOUNT:
        return False
    if after.key in wording.products:
        return True
    food = catalogue.foods[name.foods[0]]
    if after.key not in wording.shapes or after.key in food.each:
        return False
    return not _is_among(food, wording.shapes[after.key], catalogue)


def _is_among(food: Food, kinds: frozenset[str], catalogue: Catalogue) -> bool:
    """`kinds` are keys of foods, and aisles written as "produce aisle"."""
    return f"{phrase_key(food.aisle)} aisle" in kinds or any(
        phrase_key(kind) in kinds for kind in catalogue.kinds(food.name)
    )


def has_varieties(food: Food, catalogue: Catalogue) -> bool:
    """Whether every variety and brand of a food has the same labels: potatoes, but not chocolate."""
    if food.aisle in _PLANT_AISLES:
        return not food.may_contain and not food.made_from
    return _is_among(food, load_wording().has_varieties, catalogue)


def without_qualifier(key: str) -> str:
    """ "Pasta", for "gluten free pasta"; nothing when the name has no qualifier."""
    words = key.split()
    for start, count in product(range(len(words)), (1, 2, 3)):
        if " ".join(words[start : start + count]) in load_wording().qualifiers:
            return " ".join(words[:start] + words[start + count :])
    return ""


def unqualified(key: str, catalogue: Catalogue) -> Food | None:
    """The usual food behind a special one."""
    words = without_qualifier(key).split()
    return next(
        filter(None, (catalogue.by_key(" ".join(words[start:])) for start in range(len(words)))), None
    )


def _could_be_food(term: Term, phrase: Phrase) -> bool:
    """Whether an unknown word might name something to eat, and is not just part of a remark."""
    key, wording = term.key, load_wording()
    if phrase.head or not key.isascii() or not key.replace(" ", "").isalpha():
        return True
    if not phrase.naming or phrase.terms[-1].key in wording.removals:
        return False
    if is_never_a_noun(key):
        # "Spatchcocked" says what to do with the food; "or devilled eggs" names another.
        return phrase.terms[-1].role == FOOD
    if phrase.lead == OR:
        return True
    if phrase.lead == ASIDE and phrase.lead_key.endswith("ing") and key in wording.dishes:
        # "For brushing the dough" says where the food goes.
        return False
    return not any(other.key in wording.sentence for other in phrase.terms if other.start < term.start)


def _complete_name(phrase: Phrase, term: Term, catalogue: Catalogue) -> None:
    """Unknown words may belong to a name that others interrupt: "evaporated skimmed milk"."""
    strays = [other for other in phrase.terms if other.role in (UNKNOWN, PROSE)]
    if before := [other for other in strays if other.start < term.start]:
        opening, words = " ".join(other.key for other in before), term.key.split()
        for start in range(len(words)):
            if food := catalogue.by_key(" ".join([opening, *words[start:]])):
                term.foods = (food.name, *term.foods) if start else (food.name,)
                for other in before:
                    other.role = PLAIN
                break
    for other in strays:
        if catalogue.describes(term.foods[0], other.key, after=other.start > term.start):
            other.role = PLAIN


def _rejoin(phrase: Phrase, named: list[Term], catalogue: Catalogue) -> list[Term]:
    """Find names that other words have split: "dried chopped basil", "chicken boneless thighs"."""
    units = load_wording().units
    for term in named:
        if term.role != FOOD or term.key in catalogue.taught_keys:
            continue
        for other in phrase.terms:
            word = "tinned" if _unit_of(other, units) == "can" else other.key
            if other.start < term.start and (word in _FORMS or other.role == QUALIFIER):
                key = f"{word} {term.key}"
            elif other.start > term.start and word in _DRIED and (dried := _dried(term, word, catalogue)):
                key = dried
            elif other.start > term.start and other.role in (PART, UNIT, FOOD):
                # "Fresh pumpkin" has taken the first word of "pumpkin seeds".
                first, _, rest = term.key.partition(" ")
                key = f"{rest if rest and first in _FORMS and other.role != FOOD else term.key} {word}"
            else:
                continue
            if not (name := catalogue.keys.get(key)):
                continue
            if other.role == FOOD and not _only_plain_between(phrase, term, other):
                continue
            if other.start > term.start:
                other.role, other.foods, term.end = PLAIN, (), other.end
            term.key, term.foods = key, (name,)
    return [term for term in named if term.role == FOOD]


def _dried(name: Term, form: str, catalogue: Catalogue) -> str:
    """The key of a plant's dried form, under any of its kinds: red chilli pepper flakes are chilli flakes."""
    food = catalogue.foods[name.foods[0]]
    if food.aisle not in _PLANT_AISLES or food.contains or food.may_contain:
        return ""
    keys = (f"{kind} {form}" for kind in (name.key, *map(phrase_key, catalogue.kinds(food.name))))
    return next((key for key in keys if key in catalogue.keys), "")


def _unit_of(term: Term, units: dict[str, str]) -> str | None:
    return term.measure.unit if term.measure else units.get(term.key) if term.role == UNIT else None


def _only_plain_between(phrase: Phrase, first: Term, second: Term) -> bool:
    return all(term.role == PLAIN for term in phrase.terms if first.start < term.start < second.start)


def _settle_parts(phrase: Phrase, named: list[Term], catalogue: Catalogue) -> list[Term]:
    """A part belongs to a food that can have it (lamb steak). Any other is a food, or unknown (fish ball)."""
    wording = load_wording()
    food = catalogue.foods[named[0].foods[0]]
    for term in phrase.terms:
        if term.role not in (PART, UNIT):
            continue
        if term.start > named[-1].start:
            food = catalogue.foods[named[-1].foods[0]]
        unit = wording.units.get(term.key)
        if unit and (term.start < named[0].start or unit in wording.after_food or unit in food.each):
            continue
        if term.key in wording.plant_parts and _is_plant(food, catalogue):
            continue
        if term.key in wording.cuts and (food.aisle in _FLESH_AISLES or "fish" in catalogue.kinds(food.name)):
            continue
        if term.key in wording.shapes and _is_among(food, wording.shapes[term.key], catalogue):
            continue
        if term.foods:
            term.role = FOOD
        elif term.start > named[0].start and phrase.head:
            phrase.unknown = True
    return [term for term in phrase.terms if term.role == FOOD]


def _is_plant(food: Food, catalogue: Catalogue) -> bool:
    if food.aisle in _PLANT_AISLES:
        return True
    return (
        not food.animal
        and (not food.made_from or food.aisle in ("tins", "frozen"))
        and food.aisle not in ("bakery", "alcohol")
    )


def _side_by_side(
    phrase: Phrase, foods: list[tuple[Food, Term]], catalogue: Catalogue
) -> list[tuple[Food, Term]]:
    """Two foods with nothing between are one food twice over, a flavour and its product, or unknown."""
    kept = [foods[0]]
    for food, term in foods[1:]:
        before, before_term = kept[-1]
        if term is before_term:
            kept.append((food, term))
        elif food.name in catalogue.kinds(before.name):
            continue
        elif before.name in catalogue.kinds(food.name):
            kept[-1] = (food, term)
        elif overlap := catalogue.by_key(f"{before_term.key.rpartition(' ')[2]} {term.key}"):
            # "Brown rice" and "noodles" share a word with "rice noodles".
            kept.append((overlap, term))
        elif flavoured := _flavoured_kind(before_term.key, food, catalogue):
            kept += [(flavoured, term), (food, term)]
        else:
            kept.append((food, term))
            # Both flavours of "tomato basil pasta sauce" belong to the last food.
            products = [food, foods[-1][0]] if before.aisle in _PLANT_AISLES else [food]
            is_known = any(_stays_itself(before, product, catalogue) for product in products)
            if phrase.naming and not is_known and not _apart(phrase, before_term, term):
                phrase.unknown = True
    return kept


def _flavoured_kind(flavour: str, food: Food, catalogue: Catalogue) -> Food | None:
    """A garlic baguette is garlic bread, with its butter."""
    products = (catalogue.by_key(f"{flavour} {phrase_key(kind)}") for kind in catalogue.kinds(food.name))
    return next(filter(None, products), None)


def _apart(phrase: Phrase, first: Term, second: Term) -> bool:
    """In a note, prose or an amount between two foods shows that they are two."""
    between = (term for term in phrase.terms if first.start < term.start < second.start)
    return any(term.role == AMOUNT or (term.role == PROSE and not phrase.head) for term in between)


def _stays_itself(flavour: Food, food: Food, catalogue: Catalogue) -> bool:
    if food.name == "ice":
        return False
    if flavour.aisle in _PLANT_AISLES and food.aisle in _PLANT_AISLES and not food.may_contain:
        return "salad" not in food.name
    if food.aisle == "bakery" and flavour.aisle == "grains":
        return True
    if "bread" in catalogue.kinds(food.name) and _is_among(flavour, load_wording().bread_flavours, catalogue):
        return True
    if flavour.name in food.made_from or (flavour.parent and flavour.parent == food.parent):
        return True
    if food.name in flavour.made_from and food.contains <= flavour.contains:
        return True
    return _is_among(food, load_wording().takes_a_flavour, catalogue)
