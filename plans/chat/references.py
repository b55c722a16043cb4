"""Which meal or person a tool call means. Where that is not certain, it asks."""

import datetime as dt

from mealplanner.errors import Refusal
from mealplanner.households.models import Member
from mealplanner.sentences import listed
from mealplanner.vocabulary import label
from plans.editing.editor import Editor
from plans.models import Slot, day_of


class UnclearReference(Refusal):
    """Its message is the question to ask."""


def meals_of(editor: Editor, day: str, meal_type: str | None, date: dt.date | None) -> list[Slot]:
    """On the calendar, an empty time gets a slot, which shows only once it has a meal."""
    scope = editor.scope
    whose = "This plan" if scope.plan else "This week"
    shown = {slot.date for slot in editor.slots} if scope.plan else scope.dates
    dates = sorted(each for each in shown if day_of(each) == day)
    if not dates:
        raise UnclearReference(f"{whose} has no {day.capitalize()}. Which day do you mean?")
    if date and not scope.start_date <= date <= scope.end_date:
        raise UnclearReference(f"{whose} does not reach {date.day} {date:%B}. Which day do you mean?")
    if date is None or date not in dates:
        date = next((each for each in dates if each >= editor.household.today), dates[-1])
    slots = [slot for slot in editor.slots if slot.date == date and meal_type in (None, slot.meal_type)]
    slots = [slot for slot in slots if scope.plan or not slot.is_unused]
    if not slots and scope.plan:
        raise UnclearReference(f"This plan has no {label(meal_type or '')}. Which meal do you mean?")
    return slots or [editor.slot_at(date, meal_type or "dinner")]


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
