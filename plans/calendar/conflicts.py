"""Accepted meals that no longer fit the people eating them, in every week from today on."""

import datetime as dt

from django.db.models import Max
from django.template.defaultfilters import pluralize

from mealplanner.households.models import Household
from plans.calendar.accepted import calendar_of
from plans.editing import replanning
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.meals.scope import Scope
from plans.meals.seating import without_a_main
from plans.meals.table import Table
from plans.meals.week import Meal, Week
from plans.models import Message, Slot

MOST_IN_A_REPLY = 7


def conflicts_of(household: Household) -> list[Meal]:
    """Not those that have been cooked, which are past replacing. Today still warns on the meal itself."""
    week = Week(Scope(household, household.today, dt.date.max))
    to_come = [slot for slot in week.slots if slot.is_on and not slot.cooked]
    unfit = [slot for slot in to_come if _is_unfit(week.table, slot)]
    return [week.meal_at(slot) for slot in unfit]


def conflicts_in_words(household: Household) -> list[str]:
    """The lines for a reply in the chat, which has replaced what it could among its own meals."""
    meals = conflicts_of(household)
    if not meals:
        return []
    count, rest = len(meals), len(meals) - MOST_IN_A_REPLY
    return [
        f"{count} accepted {pluralize(count, 'meal no longer fits,meals no longer fit')}:",
        *map(_in_a_line, meals[:MOST_IN_A_REPLY]),
        *([f"And {rest} more."] if rest > 0 else []),
    ]


def replace_all_conflicts(*, household: Household) -> Message:
    """One change, which undo can take back as far as the gate allows."""
    today = household.today
    last = calendar_of(household.id).filter(date__gte=today).aggregate(last=Max("date"))["last"]
    return act(Scope(household, today, last or today), replace_unfit)


def replace_unfit(editor: Editor) -> bool:
    """A draft's own meals, or else the accepted ones of every week. False if all fit."""
    if editor.is_draft:
        slots = [slot for slot in editor.upcoming() if _is_unfit(editor.table, slot)]
    else:
        slots = editor.reach([meal.slot.id for meal in conflicts_of(editor.household)])
    free = [slot for slot in slots if not slot.plan.job.under_way]
    replanning.replace_misfits(editor, free)
    replanning.give_everyone_a_main(editor, free)
    for slot in slots:
        if slot not in free:
            editor.say(f"{editor.name_of(slot)} was left, since its plan is still being made.")
    return bool(slots)


def _is_unfit(table: Table, slot: Slot) -> bool:
    return bool(table.misfits(slot) or without_a_main(slot, table.members))


def _in_a_line(meal: Meal) -> str:
    date = meal.slot.date
    return f"{meal.slot} ({date.day} {date:%b}), {meal.title}. {meal.why_unfit}"
