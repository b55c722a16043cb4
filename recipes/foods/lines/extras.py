"""Read a word such as "toppings", which stands for the foods listed after it or for the cook's own choice."""

from recipes.foods.catalogue.vocabulary import PLAIN, UNIT, load_wording
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.terms import AMOUNT, OPEN, Term
from recipes.foods.safety.dismissals import Rule


def read_extras(phrases: list[Phrase], terms: list[Term], text: str) -> None:
    if not phrases:
        return
    head = phrases[0]
    extra = next((term for term in head.terms if term.key in load_wording().extras), None)
    if not extra:
        return
    # "Taco toppings" go on tacos, but "taco seasoning" and "pizza topping" are sold in a packet or a jar.
    are_toppings = extra.key in GRAMMAR.left_to_the_cook and text[extra.end - 1] in "sS"
    dishes = [term for term in head.terms if are_toppings and term.key in GRAMMAR.topped_dishes]
    if any(term.role not in (PLAIN, AMOUNT, UNIT) for term in head.terms if term not in (extra, *dishes)):
        return
    if len(phrases) > 1 and _lists_foods(phrases[1]):
        head.dismiss(extra, Rule.LISTED_AFTER)
    elif are_toppings and _is_a_free_choice(terms):
        head.dismiss(extra, Rule.COOKS_CHOICE)
    else:
        return
    for dish in dishes:
        head.dismiss(dish, Rule.WHERE_IT_GOES)


def _lists_foods(note: Phrase) -> bool:
    """ "Toppings, such as salsa"."""
    is_list = note.lead == OPEN or note.lead_key in (":", "-") or note.lead_key in load_wording().examples
    return is_list and bool(note.names)


def _is_a_free_choice(terms: list[Term]) -> bool:
    is_measured = any(term.role in (AMOUNT, UNIT) for term in terms)
    return not is_measured and any(term.key in GRAMMAR.choices for term in terms)
