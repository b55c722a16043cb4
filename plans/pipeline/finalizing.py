"""Portions, reasons, and a plain word on where the week came from."""

import re

from mealplanner.jobs.queue import enqueue_unless_queued
from plans.models import Dish, Slot
from plans.pipeline.pool import given_recipes
from plans.pipeline.work import Work
from recipes.library.reanalysis import is_partly_on_offer

_NAMES_A_DAY = re.compile(
    r"[a-z]days?\b|weekend|\b(mon|tues?|wed|thu|thurs?|fri|sat|\d+(st|nd|rd|th))\b", re.I
)


def finalize_plan(work: Work) -> None:
    needs_completing = not all(item.fell_back for item in work.items) and not work.draft.recipe_ids
    if needs_completing:
        # What a habit, a copied week or a person settled is on its day, and has its sides.
        drafted = [item.slot for item in work.items if item.rounds or item.fell_back or item.cooked_at_id]
        drafted = [slot for slot in drafted if slot.is_on and slot.main and slot.source != Dish.Source.MANUAL]
        _arrange(work, drafted)
        work.chooser.complete(drafted)
    slots = [slot for slot in work.slots if slot.is_on]
    counts = {
        "plan_id": work.plan.id,
        "library": sum(slot.source == Dish.Source.LIBRARY for slot in slots),
        "matched": sum(i.rounds > 0 and not i.attempts and not i.fell_back for i in work.items),
        "generated": sum(slot.source == Dish.Source.GENERATED for slot in slots),
        "open": sum(not slot.is_planned for slot in slots),
    }
    notices = [work.plan.notice, _origin(work), *_left_out(work), _chosen_from_fewer(work)]
    work.plan.notice = " ".join(filter(None, notices))
    ready = (
        f"Your plan is ready, with {_meals(counts['open'])} open."
        if counts["open"]
        else "Your plan is ready."
    )
    with work.lease.fenced():
        work.plan.save(update_fields=["notice"])
        work.commit("Finishing", slots=slots if needs_completing else ())
        if any(item.attempts for item in work.items):
            enqueue_unless_queued("embed", household=work.plan.household)
        work.lease.finish(f"{ready} {work.plan.notice}".strip(), counts)


def _arrange(work: Work, drafted: list[Slot]) -> None:
    """The optimiser puts the model's dishes on their best days, unless days were chosen for a reason."""
    paired = {id for slot in work.slots if slot.leftovers_of_id for id in (slot.id, slot.leftovers_of_id)}
    wishes = work.chooser.facts.wishes
    slots = [
        slot
        for slot in drafted
        if not (slot.locked or slot.id in paired or slot.source == Dish.Source.FREEZER or wishes.at(slot))
        and sum(dish.is_main for dish in slot.dishes) == 1
    ]
    if slots and any(item.rounds for item in work.items) and not _NAMES_A_DAY.search(work.plan.notes):
        work.chooser.rearrange(slots)


def _origin(work: Work) -> str:
    draft = work.draft
    fell_back = sum(item.fell_back for item in work.items)
    if draft.source == "library" or not fell_back:
        return ""
    if draft.recipe_ids:
        return draft.trouble and f"{draft.trouble} Your recipes were arranged without it."
    if draft.model_off and not draft.trouble:
        return "No language model is set up, so this plan comes from your recipe library."
    trouble = draft.trouble or "Some of the model's suggestions failed our checks."
    fell_back = sum(item.fell_back and item.slot.recipe_id is not None for item in work.items)
    if not fell_back:
        return trouble
    share = "This plan comes" if fell_back == len(work.items) else f"{_meals(fell_back).capitalize()} came"
    return f"{trouble} {share} from your recipe library instead."


def _chosen_from_fewer(work: Work) -> str:
    if not is_partly_on_offer(work.plan.household):
        return ""
    return "Some of your recipes were still being checked after an update, and were not considered."


def _left_out(work: Work) -> list[str]:
    if not work.draft.recipe_ids:
        return []
    used = {slot.recipe_id for slot in work.slots}
    unused = [card for card in given_recipes(work) if card.id not in used]
    refused = [(card, work.table.objections(work.items[0].slot, card)) for card in unused]
    return [f"{card.title} was left out: {faults[0]}" for card, faults in refused if faults][:5]


def _meals(count: int) -> str:
    return "one meal" if count == 1 else f"{count} meals"
