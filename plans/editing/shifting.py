"""Moves a run of meals to later or earlier days, around those that are tied to their day."""

import datetime as dt
from collections.abc import Iterator

from django.template.defaultfilters import pluralize

from mealplanner.errors import Conflict
from mealplanner.vocabulary import MEAL_TYPES
from plans.editing.editor import Editor
from plans.editing.meals import move_meal, refuse_if_locked
from plans.meals.table import Refused
from plans.models import Slot

A_DAY = dt.timedelta(days=1)


def shift_meals(editor: Editor, first_day: dt.date | None, meal_type: str | None, days: int) -> None:
    """The meals from `first_day` to the scope's end. Later ones move only as far as they must to make room.

    Only the meal types of the first day move: a missed dinner does not put Sunday's lunch on Monday.
    """
    if not days:
        return
    firsts = _first_meals(editor, first_day, meal_type)
    if days < 0 and firsts[0].is_over(editor.household.today):
        raise Conflict(f"{editor.name_of(firsts[0])} is past, so it cannot come any earlier.")
    moves = [move for first in firsts for move in _moves(editor, first, dt.timedelta(days=days))]
    if not moves:
        raise Conflict(f"No day before {editor.name_of(firsts[0])} is free. Move or remove that meal first.")
    # Each goes into a place that is empty by then.
    for slot, date in sorted(moves, key=lambda move: move[0].when, reverse=days > 0):
        _move(editor, slot, date)
    editor.say(f"{len(moves)} meal{pluralize(len(moves))} moved {'later' if days > 0 else 'earlier'}.")
    for first in firsts:
        if first.on_calendar and first.date <= editor.household.today and days > 0:
            first.cooked = False


def _first_meals(editor: Editor, first_day: dt.date | None, meal_type: str | None) -> list[Slot]:
    """Without a day, those of the next day that has any to move."""
    start = (
        editor.scope.start_date if editor.is_draft else max(editor.household.today, editor.scope.start_date)
    )
    for date in [first_day] if first_day else [date for date in editor.scope.dates if date >= start]:
        held = [editor.meal_at(date, each) for each in MEAL_TYPES if meal_type in (None, each)]
        slots = [slot for slot in held if slot and slot.is_planned]
        if free := [slot for slot in slots if not _why_it_stays(slot)]:
            return free
        if first_day and slots:
            refuse_if_locked(editor, slots[0])
            raise Conflict(f"{editor.name_of(slots[0])} cannot move: it is {_why_it_stays(slots[0])}.")
    when = f"on {first_day:%A} {first_day.day} {first_day:%B}" if first_day else "here"
    raise Conflict(f"There is no meal to move {when}.")


def _moves(editor: Editor, first: Slot, span: dt.timedelta) -> Iterator[tuple[Slot, dt.date]]:
    """For the meals of `first`'s type, in their order."""
    today = editor.household.today
    # No meal goes before this, so that they keep their order and none lands in the past.
    floor = editor.scope.start_date if editor.is_draft else today
    date = first.date
    while date <= editor.scope.end_date or date < floor:
        slot, is_in_view = editor.meal_at(date, first.meal_type), date <= editor.scope.end_date
        if slot and slot.is_planned and (slot is first or _follows(editor, slot)):
            target = _next_place(editor, first, max(floor, date + span if is_in_view else date))
            floor = target + A_DAY
            if target != date:
                yield slot, target
        date += A_DAY


def _follows(editor: Editor, slot: Slot) -> bool:
    """A past meal counts as eaten, unless someone has said that it was not."""
    if slot.is_over(editor.household.today):
        return slot.cooked is False and not _why_it_stays(slot)
    if why := _why_it_stays(slot):
        editor.say(f"{editor.name_of(slot)} stays where it is: it is {why}.")
    return not why


def _next_place(editor: Editor, first: Slot, date: dt.date) -> dt.date:
    while slot := editor.meal_at(date, first.meal_type):
        is_before_the_run = slot.is_planned and date < first.date
        if not (is_before_the_run or _why_it_stays(slot)):
            break
        date += A_DAY
    return date


def _why_it_stays(slot: Slot) -> str:
    reasons = {
        "locked": slot.locked,
        "cooked": slot.cooked,
        "skipped": not slot.enabled,
        f"“{slot.words}”": slot.words,
    }
    return next((why for why, holds in reasons.items() if holds), "")


def _move(editor: Editor, slot: Slot, date: dt.date) -> None:
    target = editor.place_at(date, slot.meal_type)
    try:
        move_meal(editor, slot, target)
    except Refused as refusal:
        raise Conflict(f"{editor.name_of(slot)} cannot move to {editor.name_of(target)}. {refusal}") from None
