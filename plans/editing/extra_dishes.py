"""Adding a side or a second main that is described in words, such as "a salad"."""

from collections.abc import Sequence

from mealplanner.errors import Conflict
from mealplanner.inputs import parse
from plans.editing import dishes
from plans.editing.criteria import Criteria, read_criteria
from plans.editing.editor import Editor
from plans.editing.picks import supposing
from plans.editing.side_suggestions import sides_to_suggest
from plans.editing.swaps import options_for
from plans.inputs import NewDish, Role
from plans.models import Dish, Slot
from plans.routines.titles import has_phrase
from recipes.foods import phrase_key
from recipes.library.cards import Card


def add_described_dish(editor: Editor, slot: Slot, words: str, role: Role, eater_ids: Sequence[int]) -> None:
    """With no words, whatever goes best. If the meal has such a dish, it gains only the named eaters."""
    name, table = editor.name_of(slot), editor.table
    if not (slot.enabled and slot.dishes) and (role == Dish.Role.SIDE or slot.is_planned):
        raise Conflict(f"{name} has no dish for another to go with. Plan its main first.")
    wanted = read_criteria(words, None, table.catalogue)
    card = _already_there(editor, slot, wanted, role, eater_ids)
    if card:
        editor.say(f"{name} has {card.title} already.")
    card = card or _chosen(editor, slot, wanted, Dish(role=role), eater_ids)
    fields = {"recipe_id": card.id, "role": role, "eaters": eater_ids or None, "use_swaps": True}
    dishes.add_dish(editor, slot, parse(NewDish, fields))


def _already_there(
    editor: Editor, slot: Slot, wanted: Criteria, role: Role, eater_ids: Sequence[int]
) -> Card | None:
    for dish in slot.dishes if slot.enabled else ():
        card = editor.table.card(dish)
        # Whoever asks for a main of someone's own does not mean the common one.
        is_theirs = dish.only_for == frozenset(eater_ids)
        is_meant = is_theirs if eater_ids and dish.is_main else bool(wanted.text)
        if dish.role == role and is_meant and wanted.is_met_by(card):
            return card
    return None


def _chosen(editor: Editor, slot: Slot, wanted: Criteria, dish: Dish, eater_ids: Sequence[int]) -> Card:
    library = editor.chooser(slot.plan).facts.library
    if named := [card for card in library if card.title.casefold() == wanted.text.casefold()]:
        return named[0]
    meal, dish = supposing(slot, dish, eater_ids) if eater_ids else (slot, dish)
    if dish.is_main:
        matching = [each.card for each in options_for(editor, meal, wanted, 1, dish) if not each.lacks]
    else:
        by_id = {card.id: card for card in library}
        sides = [by_id[id] for id in sides_to_suggest(editor, meal, dish)]
        # Anything may go on the side, if it is asked for by name: "hummus".
        others = wanted.best_named([card for card in library if wanted.subject and wanted.is_met_by(card)])
        matching = wanted.best_named([card for card in sides if wanted.is_met_by(card)]) or others
        # Coleslaw is a salad, but not the first that is meant.
        matching.sort(key=lambda card: not has_phrase(phrase_key(card.title), phrase_key(wanted.subject)))
    for card in matching:
        if not editor.table.objections(meal, card, dish):
            return card
    like = f" like “{wanted.text}”" if wanted.text else ""
    why = [
        f"{card.title} is ruled out: {editor.table.objections(meal, card, dish)[0]}" for card in matching[:1]
    ]
    raise Conflict(" ".join([f"No {dish.role}{like} in your library fits {editor.name_of(slot)}.", *why]))
