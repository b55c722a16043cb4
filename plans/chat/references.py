"""Which meal or person a tool call means. Where that is not certain, it asks."""

import datetime as dt

from mealplanner.errors import Refusal
from mealplanner.households.models import Member
from mealplanner.sentences import listed
from mealplanner.vocabulary import label
from plans.editing.editor import Editor
from plans.models import Slot


class UnclearReference(Refusal):
    """Its message is the question to ask."""


def meals_of(editor: Editor, day: str, meal_type: str | None, date: dt.date | None) -> list[Slot]:
    dates = sorted({slot.date for slot in editor.slots if slot.day == day})
    if not dates:
        raise UnclearReference(f"This plan has no {day.capitalize()}. Which day do you mean?")
    if date and not editor.plan.start_date <= date <= editor.plan.end_date:
        raise UnclearReference(f"This plan does not reach {date.day} {date:%B}. Which day do you mean?")
    if date not in dates:
        today = editor.plan.household.today
        date = next((each for each in dates if each >= today), dates[-1])
    slots = [slot for slot in editor.slots if slot.date == date and meal_type in (None, slot.meal_type)]
    if not slots:
        raise UnclearReference(f"This plan has no {label(meal_type or '')}. Which meal do you mean?")
    return slots


def one_meal(
    editor: Editor, day: str, meal_type: str | None, date: dt.date | None, *, likely: str | None = None
) -> Slot:
    slots = meals_of(editor, day, meal_type, date)
    slots = [slot for slot in slots if slot.meal_type == likely] or [s for s in slots if s.enabled] or slots
    if len(slots) > 1:
        meals = listed([label(slot.meal_type) for slot in slots], "or")
        raise UnclearReference(f"Which meal on {day.capitalize()}: {meals}?")
    return slots[0]


def member(editor: Editor, name: str | None) -> Member:
    members, wanted = editor.table.members, (name or "").strip().casefold()
    if wanted in ("", "i", "me") and len(members) == 1:
        return members[0]
    named = [m for m in members if m.name.casefold() == wanted]
    named = named or [m for m in members if wanted in m.name.casefold().split()]
    if len(named) != 1:
        names = listed([m.name for m in members], "or")
        raise UnclearReference(f"Who do you mean: {names}? Add anyone new on the Household page.")
    return named[0]
