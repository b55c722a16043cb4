"""Which meal or person a tool call means. Where that is not certain, it asks."""

import datetime as dt
from collections.abc import Sequence

from mealplanner.errors import Refusal
from mealplanner.households.models import Member
from mealplanner.sentences import listed
from mealplanner.vocabulary import DAYS, MEAL_TYPES, label
from plans.editing.editor import Editor
from plans.models import Slot, day_of

EVERYONE = ("everyone", "everybody", "all", "we", "us")
MOST_NAMES_OFFERED = 8


class UnclearReference(Refusal):
    """Its message is the question to ask, and `choices` are messages that would answer it."""

    def __init__(self, question: str, choices: Sequence[str] = ()) -> None:
        super().__init__(question)
        self.choices = tuple(choices)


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
    return only_one([slot for slot in slots if slot.meal_type == likely] or slots)


def only_one(slots: Sequence[Slot]) -> Slot:
    """Of one day's meals. Skipped ones count only if all are."""
    slots = [slot for slot in slots if slot.enabled] or slots
    if len(slots) > 1:
        meals = [label(slot.meal_type) for slot in slots]
        choices = [*map(str.capitalize, meals), "Both" if len(meals) == 2 else "All"]
        raise UnclearReference(f"Which meal on {slots[0].day.capitalize()}: {listed(meals, 'or')}?", choices)
    return slots[0]


def last_date(editor: Editor, day: str) -> dt.date:
    """The weekday in the past tense: the one in view if that has come, or else the latest that has."""
    today = editor.household.today
    in_view = [date for date in editor.scope.dates if day_of(date) == day and date <= today]
    return in_view[-1] if in_view else today - dt.timedelta(days=(today.weekday() - DAYS.index(day)) % 7)


def accepted_on(editor: Editor, date: dt.date, meal_type: str | None) -> list[Slot]:
    """The calendar's slots on any date, in view or not."""
    held = [editor.holder(date, each) for each in MEAL_TYPES if meal_type in (None, each)]
    return [slot for slot in held if slot]


def member(editor: Editor, name: str | None) -> Member:
    members, wanted = editor.table.members, (name or "").strip().casefold()
    if wanted in ("", "i", "me") and len(members) == 1:
        return members[0]
    named = [m for m in members if m.name.casefold() == wanted]
    named = named or [m for m in members if wanted in m.name.casefold().split()]
    if len(named) != 1:
        names = [m.name for m in members]
        raise UnclearReference(
            f"Who do you mean: {listed(names, 'or')}? Add anyone new on the Household page.",
            [*names[:MOST_NAMES_OFFERED], *(["Everyone"] if len(names) > 1 else [])],
        )
    return named[0]


def members(editor: Editor, names: Sequence[str | None]) -> list[Member]:
    everyone = editor.table.members
    words_for_all = set(EVERYONE) - {each.name.casefold() for each in everyone}
    if any((name or "").casefold() in words_for_all for name in names):
        return everyone
    return list(dict.fromkeys(member(editor, name) for name in names))


def member_ids(editor: Editor, names: Sequence[str] | None) -> list[int]:
    return [each.id for each in members(editor, names or ())]
