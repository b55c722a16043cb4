"""Making all the meals in view cheaper, quicker or the like, or the same as an earlier week's."""

import datetime as dt
from statistics import mean

from mealplanner.errors import Conflict
from mealplanner.sentences import listed
from plans.calendar.accepted import active_meals
from plans.editing.criteria import Criteria
from plans.editing.editor import Editor
from plans.editing.replanning import free_to_replan
from plans.editing.snapshots import restore, snapshot
from plans.editing.swaps import criteria_for, options_for, serve_instead
from plans.meals.storage import load_slots
from plans.models import Slot
from plans.routines.copying import copy_pairs

OPTIONS_TRIED = 4


def replan_for(editor: Editor, criteria: str) -> None:
    """Swaps each meal that falls short of the criteria, where the library has one that does not."""
    free = free_to_replan(editor)
    reheated = [slot for slot in free if _is_reheated(slot)]
    short = _falling_short(editor, [slot for slot in free if slot not in reheated], criteria)
    if any(wanted.is_about_cost for wanted in short.values()):
        _lower_the_cost(editor, short)
        return
    if not short:
        editor.say(f"Every meal that can change is “{criteria}” already.")
    left = [slot for slot, wanted in short.items() if not _swap(editor, slot, wanted)]
    # Leftovers follow their pot, unless the new dish would not keep. Then the planner has chosen another.
    editor.follow_through(short)
    stranded = _falling_short(editor, [slot for slot in reheated if not _is_reheated(slot)], criteria)
    left += [slot for slot, wanted in stranded.items() if not _swap(editor, slot, wanted)]
    if left:
        names = listed([editor.name_of(slot) for slot in left])
        editor.say(f"Nothing else that fits is “{criteria}” for {names}.")


def copy_week(editor: Editor, weeks_ago: int) -> None:
    """Each day gets what the calendar had that many weeks before. Who is eating stays with the day."""
    pairs = _pairs_to_copy(editor, dt.timedelta(weeks=weeks_ago))
    before = {slot: (slot.menu_mark, snapshot(slot)) for slot, _ in pairs}
    for slot in before:
        editor.table.clear(slot)
    faults = copy_pairs(editor.table, pairs, otherwise="stays as it is")
    for slot, (menu_mark, as_it_was) in before.items():
        if slot.menu_mark in ("", menu_mark):
            restore(slot, as_it_was)
    for fault in faults:
        editor.say(fault)


def _is_reheated(slot: Slot) -> bool:
    return slot.main is not None and slot.main.is_cooked_already


def _falling_short(editor: Editor, slots: list[Slot], criteria: str) -> dict[Slot, Criteria]:
    """With the criteria as each reads them: "quicker" is quicker than its own dish."""
    short = {}
    for slot in slots:
        wanted, card = criteria_for(editor, slot, criteria), editor.card(slot)
        if card is None or not wanted.is_met_by(card):
            short[slot] = wanted
    return short


def _lower_the_cost(editor: Editor, wanted: dict[Slot, Criteria]) -> None:
    """Meals that are cheap already are left alone while there are dearer ones."""
    cards = {slot: editor.table.card(slot.main) for slot in wanted if slot.main}
    meals = [slot for slot in editor.upcoming() if slot.main]
    before = _mean_price(editor, meals)
    dear = [slot for slot, card in cards.items() if card.cost > 1]
    swapped = [slot for slot in dear or cards if _swap(editor, slot, wanted[slot])]
    editor.follow_through(swapped)
    after = _mean_price(editor, meals)
    if after >= before:
        raise Conflict("I could not make these meals cheaper: nothing else that fits costs less.")
    editor.say(
        f"The mains now average {after:.2f} a serving, down from {before:.2f}, "
        "on a scale from 1 (cheap) to 3 (dear)."
    )


def _mean_price(editor: Editor, slots: list[Slot]) -> float:
    prices = [
        editor.table.card(dish).planning.price for slot in slots for dish in slot.dishes if dish.is_main
    ]
    return round(mean(prices or [0.0]), 2)


def _swap(editor: Editor, slot: Slot, wanted: Criteria) -> bool:
    """Not for a dish that is planned nearby, nor away from what a note or a routine wants that day."""
    wish, current = editor.chooser(slot.plan).facts.wishes.at(slot), editor.card(slot)
    binding = wish if wish and current and wish.matches(current) else None
    planned = {each.recipe_id for each in editor.slots if each.is_on}
    for option in options_for(editor, slot, wanted, OPTIONS_TRIED):
        keeps_the_wish = binding is None or binding.matches(option.card)
        if keeps_the_wish and not option.lacks and option.card.id not in planned:
            serve_instead(editor, slot, option.card, wanted)
            return True
    return False


def _pairs_to_copy(editor: Editor, span: dt.timedelta) -> list[tuple[Slot, Slot]]:
    """Each meal that may change, with the earlier one. A long plan goes through the earlier days again."""
    scope, today = editor.scope, editor.household.today
    originals = {date: scope.start_date - span + (date - scope.start_date) % span for date in scope.dates}
    earlier = load_slots(active_meals(editor.household.id).filter(date__in=originals.values()))
    if not earlier:
        first = scope.start_date - span
        raise Conflict(f"The week from {first.day} {first:%B} has no accepted meals to copy.")
    pairs = []
    for date in (date for date in scope.dates if editor.is_draft or date >= today):
        for original in (each for each in earlier if each.date == originals[date]):
            kind = original.meal_type
            slot = editor.meal_at(date, kind) if editor.is_draft else editor.slot_at(date, kind)
            if slot and slot.locked:
                editor.say(f"{editor.name_of(slot)} is locked, so it stays.")
            elif slot and slot.is_on and not (slot.words or slot.cooked):
                pairs.append((slot, original))
    return pairs
