"""Finding a recipe for an empty day, and emptying the day again."""

import datetime as dt

from django.db import transaction

from mealplanner.households.models import Household
from plans.editing.editor import Editor
from plans.editing.meals import refuse_if_locked
from plans.editing.picks import Pick, search_for_slot
from plans.meals.scope import Scope
from plans.models import Slot
from recipes.inputs import RecipeSearch


@transaction.atomic
def search_for_day(household: Household, date: dt.date, meal_type: str, wanted: RecipeSearch) -> list[Pick]:
    """The gate and the optimiser judge a slot, so an empty day gets one that is rolled back."""
    household.lock()
    editor = Editor(Scope(household, date, date))
    slot = editor.slot_at(date, meal_type)
    editor.table.clear(slot)
    slot.enabled = True
    picks = search_for_slot(editor, slot, wanted)
    transaction.set_rollback(True)
    return picks


def remove_meal(editor: Editor, slot: Slot) -> None:
    """A plan's slot stays open. One made by hand keeps nothing for the next meal that is added there."""
    refuse_if_locked(editor, slot)
    editor.table.clear(slot)
    if slot.plan.by_hand and slot.on_calendar:
        slot.enabled, slot.note, slot.away, slot.fixed_servings = True, "", [], None
