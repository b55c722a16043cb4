"""Notice when known words together name a product that has more in it than they say."""

from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import ORIGIN, PLAIN, PROSE, load_wording
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.kinds import FLESH_AISLES, PLANT_AISLES, is_among, is_flesh
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.shop_words import SHOP_WORDS
from recipes.foods.lines.terms import AMOUNT, Term
from recipes.foods.safety.dismissals import Doubt, Rule


def doubt_products(phrase: Phrase, food: Food, catalogue: Catalogue) -> None:
    """`food` is what the phrase would be, were it no such product."""
    if (
        _ends_in_a_product(phrase, catalogue)
        or _has_a_part_that_it_cannot_grow(phrase, food)
        or _is_a_regional_dish(phrase)
    ):
        phrase.doubt = Doubt.ANOTHER_PRODUCT
    for term in phrase.having(PLAIN, ORIGIN) if phrase.head else ():
        # "Knorr vegetable", "Tuscan-style mushrooms".
        kinds = SHOP_WORDS.product_words.get(term.key)
        if kinds and is_among(food, kinds, catalogue):
            phrase.mistrust(term, Doubt.ANOTHER_PRODUCT)
            phrase.doubt = Doubt.ANOTHER_PRODUCT


def _ends_in_a_product(phrase: Phrase, catalogue: Catalogue) -> bool:
    """True for "lemon tart" and "rum balls", and not for "tart lemon" or "melon balls"."""
    wording, name = load_wording(), phrase.names[-1]
    # A size does not part the two: "cinnamon mini squares".
    following = (term for term in phrase.terms if term.start >= name.end and term.key not in wording.sizes)
    after = next(following, None)
    if not phrase.naming or not after or after.role == AMOUNT:
        return False
    if after.key in wording.products:
        return True
    food = catalogue.foods[name.foods[0]]
    if after.key not in wording.shapes or after.key in food.each:
        return False
    return not is_among(food, wording.shapes[after.key], catalogue)


def _has_a_part_that_it_cannot_grow(phrase: Phrase, food: Food) -> bool:
    """ "Head cheese"."""
    if food.aisle in (*PLANT_AISLES, *FLESH_AISLES):
        return False
    start = phrase.names[0].start
    return any(term.unit in GRAMMAR.grown_units for term in phrase.terms if term.start < start)


def _is_a_regional_dish(phrase: Phrase) -> bool:
    """An origin before a vague food names a dish: "Italian beef"."""
    is_vague = phrase.food_term is not None and phrase.food_term.key in load_wording().vague_foods
    return phrase.naming and is_vague and bool(phrase.having(ORIGIN))


def side_by_side(
    phrase: Phrase, foods: list[tuple[Food, Term]], catalogue: Catalogue
) -> list[tuple[Food, Term]]:
    """Two foods with nothing between are one food twice over, a flavour and its product, or unknown."""
    kept = [foods[0]]
    for food, term in foods[1:]:
        before, before_term = kept[-1]
        if term is before_term:
            kept.append((food, term))
        elif food.name in catalogue.kinds(before.name):
            phrase.excused[term.start] = Rule.SHORT_NAME
        elif before.name in catalogue.kinds(food.name):
            phrase.excused[before_term.start] = Rule.SHORT_NAME
            kept[-1] = (food, term)
        elif overlap := catalogue.by_key(f"{before_term.key.rpartition(' ')[2]} {term.key}"):
            # "Brown rice" and "noodles" share a word with "rice noodles".
            phrase.excused[term.start] = Rule.LONGER_NAME
            kept.append((overlap, term))
        elif flavoured := _flavoured_kind(before_term.key, food, catalogue):
            kept += [(flavoured, term), (food, term)]
        else:
            kept.append((food, term))
            # Both flavours of "tomato basil pasta sauce" belong to the last food.
            products = [food, foods[-1][0]] if before.aisle in PLANT_AISLES else [food]
            is_known = any(stays_itself(before, product, catalogue) for product in products)
            if phrase.naming and not is_known and not _apart(phrase, before_term, term):
                phrase.doubt = Doubt.ANOTHER_PRODUCT
    return kept


def _flavoured_kind(flavour: str, food: Food, catalogue: Catalogue) -> Food | None:
    """A garlic baguette is garlic bread, with its butter."""
    products = (catalogue.by_key(f"{flavour} {phrase_key(kind)}") for kind in catalogue.kinds(food.name))
    return next(filter(None, products), None)


def _apart(phrase: Phrase, first: Term, second: Term) -> bool:
    """In a note, prose or an amount between two foods shows that they are two."""
    roles = {term.role for term in phrase.between(first, second)}
    return AMOUNT in roles or (PROSE in roles and not phrase.head)


def stays_itself(flavour: Food, food: Food, catalogue: Catalogue) -> bool:
    """Whether the two foods' labels cover the product that one makes by flavouring the other."""
    if food.name == "ice" or is_among(food, SHOP_WORDS.takes_no_flavour, catalogue):
        return False
    if flavour.aisle in PLANT_AISLES and food.aisle in PLANT_AISLES and not food.may_contain:
        return "salad" not in food.name
    adds_meat = is_flesh(flavour, catalogue) and flavour.name not in food.made_from
    if adds_meat and not is_among(food, SHOP_WORDS.takes_meat, catalogue):
        return False
    if food.aisle == "bakery" and flavour.aisle == "grains":
        return True
    if "bread" in catalogue.kinds(food.name) and is_among(flavour, load_wording().bread_flavours, catalogue):
        return True
    if flavour.name in food.made_from or (flavour.parent and flavour.parent == food.parent):
        return True
    if food.name in flavour.made_from and food.contains <= flavour.contains:
        return True
    return is_among(food, load_wording().takes_a_flavour, catalogue)
