"""Read a name that is written back to front: "oil, vegetable" and "stock (chicken or beef)"."""

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.vocabulary import AND, OR, PLAIN, QUALIFIER, UNIT, load_wording
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.terms import AMOUNT, FOOD, OPEN, Term
from recipes.foods.safety.dismissals import Rule


def read_inversions(phrases: list[Phrase], text: str, catalogue: Catalogue) -> None:
    """Put such names in order, before the phrases are identified."""
    head, notes = phrases[0], phrases[1:]
    # "Salt, garlic and oil" and "1 tsp each salt, garlic" are lists.
    if any(term.key == "each" for term in head.terms) or head.terms[-1].role == AMOUNT:
        return
    if not _turn_round(head, notes, text, catalogue):
        _complete_kinds(head.terms[-1], notes, text, catalogue)


def _whole_name(note: Phrase, name: Term, text: str, catalogue: Catalogue) -> str:
    """The key of the food that the note's words name when they are put first."""
    last = note.terms[-1]
    # "Flour, almonds" is two foods, and "tomatoes, crushed" are crushed by the cook.
    if text[last.end - 1] in "sS" or (last.role == PLAIN and last.key.endswith("ed")):
        return ""
    if any(term.role in (AMOUNT, QUALIFIER) for term in note.terms):
        return ""
    key = " ".join([*(term.key for term in note.terms), name.key])
    return key if key in catalogue.keys else ""


def _turn_round(head: Phrase, notes: list[Phrase], text: str, catalogue: Catalogue) -> bool:
    """One amount, one name and one kind are one food: "1 cup milk, coconut" has no milk."""
    name, note = head.terms[-1], notes[0]
    if note.lead_key != "," or not (key := _whole_name(note, name, text, catalogue)):
        return False
    if any(
        later.lead in (OR, AND) or any(term.role not in (PLAIN, AMOUNT, UNIT) for term in later.terms)
        for later in notes[1:]
    ):
        return False
    # Closing words that make no phrase, such as "if you like" and "optional", leave the kind a wish.
    is_wish = any(char.isalpha() for char in text[notes[-1].terms[-1].end :])
    is_sure = not is_wish and any(term.role == AMOUNT for term in head.terms)
    food = catalogue.foods[catalogue.keys[key]]
    bare = (catalogue.foods[bare] for term in (name, *note.terms) for bare in term.foods)
    if not is_sure and not all(other.contains <= food.contains | food.may_contain for other in bare):
        return False
    head.name(name, (food.name,), Rule.BACK_TO_FRONT, key=key)
    for term in note.terms:
        note.dismiss(term, Rule.BACK_TO_FRONT)
    return True


def _complete_kinds(name: Term, notes: list[Phrase], text: str, catalogue: Catalogue) -> None:
    """In "oil (vegetable or olive)" each kind is an oil. The name before them still counts."""
    wording, first = load_wording(), notes[0]
    is_choice = (
        first.lead == OPEN or first.lead_key in wording.examples or any(n.lead == OR for n in notes[1:])
    )
    if name.role != FOOD or not is_choice or first.lead_key == "or":
        return
    ending = Term(FOOD, name.key.rpartition(" ")[2], name.start, name.end)
    for note in notes:
        if note.lead not in (OR, OPEN) and note.lead_key != ",":
            return
        term = note.terms[0]
        if len(note.terms) == 1 and term.role == FOOD and (key := _whole_name(note, ending, text, catalogue)):
            food = catalogue.foods[catalogue.keys[key]]
            has = wording.traits.get(term.key) or {
                t for bare in term.foods for t in catalogue.foods[bare].contains
            }
            # Vinegar is the one product that is named for a drink and has none of its alcohol.
            if has - ({"alcohol"} if name.key == "vinegar" else set()) <= food.contains | food.may_contain:
                note.name(term, (food.name,), Rule.SHARED_ENDING, key=key)
