"""Tell when a word for a part is a food: seeds are in "nuts or seeds", but not in "chilli, seeds removed"."""

from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.vocabulary import AND, OR, PART, PLAIN, UNIT, WITH, load_wording
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.terms import OPEN, PAUSE, Term
from recipes.foods.safety.dismissals import Doubt, Rule


def promote_lone_parts(phrases: list[Phrase], catalogue: Catalogue) -> None:
    named = [catalogue.foods[name] for phrase in phrases for term in phrase.names for name in term.foods]
    after_part = False
    for index, phrase in enumerate(phrases):
        if not phrase.naming or phrase.names:
            after_part = False
            continue
        parts = [term for term in phrase.terms if term.role in (PART, UNIT) or term.foods]
        if not parts:
            continue
        part = next((term for term in reversed(parts) if term.foods), parts[-1])
        last = part is phrase.terms[-1] and not after_part and len(parts) == 1
        offered = phrase.lead_key in ("or", "plus", "and") or (phrase.lead == PAUSE and part.role != PLAIN)
        stands_alone = phrase.head or (last and (offered or part.role != PLAIN))
        if part.foods and stands_alone:
            if not (_is_own_part(part, phrase, named) or _is_taken_out(phrases, index)):
                phrase.name(part, part.foods, Rule.LONE_PART)
        elif offered and last and _is_meaty(part.key) and not any(food.animal for food in named):
            # "Potatoes or chops" has meat that it does not name.
            phrase.mistrust(part, Doubt.UNNAMED_CHOICE)
        after_part = not phrase.names and phrase.terms[-1].key not in load_wording().removals


def _is_meaty(key: str) -> bool:
    wording = load_wording()
    return key in wording.cuts and key not in wording.plant_parts and key not in GRAMMAR.also_shapes


def _is_own_part(part: Term, phrase: Phrase, named: list[Food]) -> bool:
    """True for the seeds of "chilli with seeds" and the meat of "crab, white meat"."""
    if not named or phrase.lead == OR or phrase.lead_key == "plus":
        return False
    if part.key in GRAMMAR.own_parts:
        is_of_a_vegetable = phrase.lead in (WITH, OPEN) and named[0].aisle == "produce"
        return is_of_a_vegetable or named[0].name in GRAMMAR.unit_owners
    return part.key == "meat" and bool(named[0].animal) and phrase.lead != AND


def _is_taken_out(phrases: list[Phrase], index: int) -> bool:
    """True for the seeds of "remove the seeds", "no seeds" and "seeds and ribs removed"."""
    phrase, removals = phrases[index], load_wording().removals
    if phrase.head or phrase.lead == OR:
        return False
    if any(term.key in removals or term.key in GRAMMAR.omissions for term in phrase.terms):
        return True
    for later in phrases[index + 1 : index + 4]:
        if later.lead_key not in ("and", ",") or later.names:
            break
        if later.lead_key == "and":
            return any(term.key in removals for term in later.terms)
    return False
