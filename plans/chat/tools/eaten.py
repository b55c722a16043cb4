"""Tools about meals that have been eaten, or were not. Their day may lie before the first in view."""

from mealplanner.errors import Conflict, Invalid
from mealplanner.llm.shapes import Tool
from plans.chat import named_dishes, references
from plans.chat.tools.arguments import AnyTime, Cooked, Rating
from plans.chat.tools.kitchen import Handlers, Kitchen
from plans.editing import habits, meals, replanning
from plans.editing.editor import Editor
from plans.models import Slot, day_of
from recipes.foods import phrase_key
from recipes.library.cards import Card


def _mark_cooked(kitchen: Kitchen, asked: Cooked) -> None:
    is_in_view = _dish_behind_the_day(kitchen, asked)
    slot = kitchen.meal(asked) if is_in_view else _past_meal(kitchen.editor, asked)
    meals.set_cooked(kitchen.editor, slot, cooked=asked.cooked)


def _rate(kitchen: Kitchen, asked: Rating) -> None:
    editor = kitchen.editor
    if not (asked.stars or asked.never_again):
        raise Invalid(stars="Say how good it was, from 1 to 5.")
    card = _dish_to_rate(kitchen, asked)
    if asked.stars:
        habits.give_stars(editor, card, asked.stars)
    if asked.never_again:
        replanning.never_plan(editor, card)


def _dish_to_rate(kitchen: Kitchen, asked: Rating) -> Card:
    editor = kitchen.editor
    if dish := asked.dish or _dish_behind_the_day(kitchen, asked):
        return named_dishes.last_eaten(editor, dish)
    slot = _past_meal(editor, asked)
    if slot.main is None:
        raise Conflict(f"{editor.name_of(slot)} has no recipe to rate.")
    return editor.table.original(slot.main)


def _dish_behind_the_day(kitchen: Kitchen, asked: AnyTime) -> str:
    """A dish in view is read as its weekday. Taken for last Friday, that would be another dish."""
    words = phrase_key(kitchen.said).split()
    if not asked.day or any(len(word) > 2 and asked.day.startswith(word) for word in words):
        return ""
    editor = kitchen.editor
    slots = [slot for slot in editor.slots if slot.day == asked.day and asked.date in (None, slot.date)]
    cards = [editor.table.card(dish) for slot in slots for dish in slot.dishes]
    return max((named_dishes.words_for(card, words) for card in cards), key=len, default="")


def _past_meal(editor: Editor, asked: AnyTime) -> Slot:
    """Today's, if no day is said. Where the meals in view are all still to come, it may be one of those."""
    today = editor.household.today
    date = asked.date or (references.last_date(editor, asked.day) if asked.day else today)
    slots = [slot for slot in references.accepted_on(editor, date, asked.meal_type) if slot.is_planned]
    if slots:
        return references.only_one(slots)
    if asked.day and (editor.is_draft or editor.scope.start_date > today):
        return references.one_meal(editor, asked.day, asked.meal_type, asked.date)
    raise Conflict(f"No meal was planned on {day_of(date).capitalize()} {date.day} {date:%B}.")


HANDLERS: Handlers = {
    Tool("mark_cooked", "Says that a meal was cooked, or was not.", Cooked): _mark_cooked,
    Tool("rate_meal", "Saves how good a dish was, or that it is never to be planned again.", Rating): _rate,
}
