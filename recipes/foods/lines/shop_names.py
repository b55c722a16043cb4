"""Notice a line that names a shop's product across its phrases: "Danish ring, raspberry", "beans and rice".

Every word of such a line may be known, and the product still has more in it than they say.
"""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.vocabulary import AND, OR, ORIGIN, PART, PLAIN, UNIT, WITH, load_wording
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.kinds import is_among, is_flesh
from recipes.foods.lines.names import can_have
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.products import stays_itself
from recipes.foods.lines.shop_words import SHOP_WORDS
from recipes.foods.lines.terms import AMOUNT, FOOD, PAUSE, Term
from recipes.foods.safety.dismissals import Rule

Span = tuple[int, int]


def product_named(phrases: list[Phrase], terms: list[Term], text: str, catalogue: Catalogue) -> str:
    """The product's name as the line has it, whole so that it can be taught; nothing when there is none."""
    first = next((phrase for phrase in phrases if phrase.head and phrase.names), None)
    if not first or any(phrase.doubt for phrase in phrases):
        return ""
    spans = [
        *_flavour_in_a_package(first, terms, text),
        *_product_before_its_flavour(first, terms, text, catalogue),
    ]
    if _is_one_measured_thing(terms):
        later = phrases[phrases.index(first) + 1 :]
        spans += _dish_of_two_foods(first, later, catalogue)
        spans += _flavour_after_a_comma(first, later, catalogue)
    return text[min(start for start, _ in spans) : max(end for _, end in spans)] if spans else ""


def how_it_is_sold(phrase: Phrase, later: list[Phrase]) -> list[str]:
    """The words that its measure and its notes put to a food: "1 bottle lemon juice" is bottled."""
    words = ["bottled"] if any(term.unit == "bottle" for term in phrase.terms) else []
    if phrase.having(AMOUNT) and any(_flavour_notes(later)):
        words.append("flavoured")
    for note in takewhile(lambda note: not note.names, later):
        said = {term.key for term in note.terms}
        if said.isdisjoint(GRAMMAR.denials):
            words += sorted(said & load_wording().counts_in_a_note)
    return words


def _is_one_measured_thing(terms: list[Term]) -> bool:
    """With no amount, or with a choice, two foods are a list, and both count."""
    is_list = any(term.role == OR or term.key in SHOP_WORDS.lists for term in terms)
    return terms[0].role == AMOUNT and not is_list


def _flavour_in_a_package(phrase: Phrase, terms: list[Term], text: str) -> Iterator[Span]:
    """ "1 can chili", "1 packet onion" and "1 box lemon" are stew, soup and jelly."""
    name = phrase.names[-1]
    # A tin has made "tinned chilli" of the name by now.
    key = name.key.removeprefix("tinned ")
    is_plural = text[name.end - 1] in "sS"
    if is_plural or any(term.key in SHOP_WORDS.shows_raw for term in terms):
        return
    if any(term.role in (PART, UNIT) and term.start > name.start for term in phrase.terms):
        return
    for term in terms:
        if term.start < name.start and key in SHOP_WORDS.never_measured.get(term.unit or "", ()):
            # From the unit on, since the food's own name cannot be taught.
            yield _start_of_word(term, text), name.end


def _product_before_its_flavour(
    phrase: Phrase, terms: list[Term], text: str, catalogue: Catalogue
) -> Iterator[Span]:
    """ "Ring, raspberry" is a raspberry ring, and "shells and cheese" are no part of a cheese."""
    name = phrase.names[0]
    food = catalogue.foods[name.foods[0]]
    for word, joint in pairwise(terms):
        ends_a_name = joint.role in (PAUSE, AND, WITH) and joint.key != "."
        if ends_a_name and joint.start < name.start and _is_a_product_of(food, word, catalogue):
            yield _start_of_word(word, text), name.end


def _is_a_product_of(food: Food, word: Term, catalogue: Catalogue) -> bool:
    shapes = load_wording().shapes
    key = word.unit if word.role == AMOUNT and word.unit else word.key
    if key in food.each or (key in shapes and is_among(food, shapes[key], catalogue)):
        return False
    if key in SHOP_WORDS.product_nouns or (key in shapes and word.role != AMOUNT):
        return True
    return word.role in (PART, UNIT) and not can_have(food, word.key, catalogue)


def _start_of_word(term: Term, text: str) -> int:
    """Of an amount, only the unit belongs to a product's name."""
    return text.rfind(" ", 0, term.end) + 1 if term.role == AMOUNT else term.start


def _dish_of_two_foods(first: Phrase, later: list[Phrase], catalogue: Catalogue) -> Iterator[Span]:
    """ "Chicken and broccoli" comes in a sauce. "Peas and carrots" and "tuna in oil" are what they say."""
    # "Raisins soaked in rum" are the cook's own work.
    if first.terms[-1].role == PLAIN:
        return
    for other in later:
        is_joined = other.head and other.lead in (AND, WITH) and other.lead_key != "plus"
        is_unmeasured = other.names and not other.having(AMOUNT)
        if (
            is_joined
            and is_unmeasured
            and _make_a_dish(_food_of(first, catalogue), _food_of(other, catalogue), catalogue)
        ):
            yield first.names[0].start, other.names[-1].end


def _make_a_dish(food: Food, other: Food, catalogue: Catalogue) -> bool:
    if _go_together(food, other, catalogue):
        return False
    if is_among(food, SHOP_WORDS.dish_bases, catalogue) or is_among(other, SHOP_WORDS.dish_bases, catalogue):
        return True
    is_only_seasoned = other.aisle == "spices" or food.aisle in ("spices", "tins")
    return not (
        is_only_seasoned or stays_itself(food, other, catalogue) or stays_itself(other, food, catalogue)
    )


def _flavour_after_a_comma(first: Phrase, later: list[Phrase], catalogue: Catalogue) -> Iterator[Span]:
    """ "Oatmeal, apple cinnamon" is read as "apple cinnamon oatmeal" would be."""
    food = _food_of(first, catalogue)
    for note in _flavour_notes(later):
        flavour = _food_of(note, catalogue)
        if not (_go_together(food, flavour, catalogue) or stays_itself(flavour, food, catalogue)):
            yield first.names[0].start, note.names[-1].end


def _flavour_notes(later: list[Phrase]) -> Iterator[Phrase]:
    """The notes straight after a food that are nothing but another food's name."""
    for note in later:
        if note.lead_key != ",":
            return
        is_a_name = note.terms[-1].role == FOOD and note.terms[-1].rule is not Rule.LONE_PART
        if is_a_name and all(term.role in (FOOD, PLAIN, ORIGIN) for term in note.terms):
            yield note


def _food_of(phrase: Phrase, catalogue: Catalogue) -> Food:
    return catalogue.foods[phrase.names[-1].foods[0]]


def _go_together(food: Food, other: Food, catalogue: Catalogue) -> bool:
    """Kinds of one food, two things from one shelf, or a food and what it is packed in."""
    is_kin = not {*catalogue.kinds(food.name)}.isdisjoint(catalogue.kinds(other.name))
    is_one_shelf = food.aisle == other.aisle or (is_flesh(food, catalogue) and is_flesh(other, catalogue))
    return is_kin or is_one_shelf or is_among(other, SHOP_WORDS.packed_in, catalogue)
