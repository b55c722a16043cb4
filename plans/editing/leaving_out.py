"""Taking something off a meal's plate while its main stays: a side, or whatever has some food."""

from mealplanner.errors import Conflict
from plans.editing.criteria import read_criteria
from plans.editing.dishes import remove_dish
from plans.editing.editor import Editor
from plans.language.marks import Clause, Marker
from plans.language.vocabulary import CHAT_WORDS
from plans.models import Slot


def remove_sides(editor: Editor, slot: Slot, words: str) -> None:
    """With no words, all of them."""
    wanted, table = read_criteria(words, None, editor.table.catalogue), editor.table
    sides = [dish for dish in slot.dishes if not dish.is_main and wanted.is_met_by(table.card(dish))]
    if not sides:
        raise Conflict(f"{editor.name_of(slot)} has no side{f' like “{words}”' if words else ''}.")
    for side in sides:
        remove_dish(editor, slot, side)


def do_without(editor: Editor, slot: Slot, criteria: str, *, said: str) -> bool:
    """Whether that was enough. "No nuts on Friday" asks for another dish only if the main has nuts."""
    table = editor.table
    message = Clause(Marker(CHAT_WORDS, table.catalogue).marks(said))
    asks_for_another = message.of("VERB", "else", "instead") or message.says("something", "anything")
    wanted = read_criteria(criteria, None, table.catalogue)
    only_rules_out = all(wish.startswith("no ") for wish in criteria.split(", ")) and not wanted.subject
    if asks_for_another or not (only_rules_out and message.of("AGAINST") and slot.is_on and slot.dishes):
        return False
    having_it = [dish for dish in slot.dishes if not wanted.is_met_by(table.card(dish))]
    if any(dish.is_main for dish in having_it):
        return False
    for side in having_it:
        remove_dish(editor, slot, side)
    if not having_it:
        editor.say(f"{editor.name_of(slot)} has {criteria} as it is, so it stays.")
    return True
