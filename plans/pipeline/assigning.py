"""Gives slots recipes that exist already."""

from plans.meals.leftovers import mend_leftovers, serve_leftovers
from plans.models import Dish, Slot
from plans.pipeline.habits import habit_faults
from plans.pipeline.work import State, Work
from plans.planning.seats import can_be_a_main
from recipes.generation.matching import best_match, title_key, title_vectors
from recipes.library.cards import Card


def assign_recipes(work: Work) -> None:
    """Matches titles to the library. What has no match is left to be generated."""
    items = work.having(State.APPROVED)
    for item in items:
        item.state = State.WANTED
    if work.draft.source != "new":
        table, library = work.table, work.chooser.library
        allowed = table.allowed([item.slot for item in items], library)
        used = {slot.recipe_id for slot in work.slots} | {recipe for _, recipe in work.chooser.history.nearby}
        for item, vector in zip(
            items, title_vectors([item.title for item in items], work.lease), strict=True
        ):
            limits = table.time_limits(item.slot)
            candidates = [
                card
                for card in library
                if card.id in allowed[item.slot_id]
                and card.id not in used
                and item.slot.meal_type in card.meal_types
                and can_be_a_main(card, item.slot.meal_type)
                and not limits.overruns(card)
                and not habit_faults(work, item.slot, card)
            ]
            if card := best_match(item.title, vector, candidates, table.catalogue):
                table.serve(item.slot, card, source=Dish.Source.LIBRARY)
                used.add(card.id)
                item.state = State.FILLED
    matched = [item.slot for item in items if item.state == State.FILLED]
    work.commit(f"Found {len(matched)} of {len(items)} dishes in your library", items, matched)


def fill_from_library(work: Work) -> None:
    """Every fallback ends here. A slot that nothing fits stays open, and says why."""
    items = work.having(State.REJECTED, State.LIBRARY)
    if work.having(State.EMPTY, State.TITLED, State.APPROVED, State.WANTED):
        # The optimiser chooses best when it can see the rest of the week.
        for item in items:
            item.state = State.LIBRARY
        work.commit("Leaving some meals to the library", items)
        return
    # Meals that were reserved for leftovers get them now, where there is a cooked dish to have them of.
    for slot in mend_leftovers(work.table, work.slots):
        work.table.remove(slot)
    by_id = {slot.id: slot for slot in work.slots}
    for item in items:
        if item.cooked_at_id and not item.slot.main:
            serve_leftovers(work.table, item.slot, by_id[item.cooked_at_id])
    if slots := [item.slot for item in items if not item.slot.recipe_id]:
        work.chooser.library = _without_twins(work, slots)
        work.chooser.fill(slots)
    for item in items:
        item.state = State.FILLED if item.slot.recipe_id else State.DONE
        item.title, item.fell_back = "", item.slot in slots
    work.commit("Chose from your library", items, work.chooser.slots)


def _without_twins(work: Work, slots: list[Slot]) -> list[Card]:
    """The optimiser tells recipes apart by id, and a library can have one dish twice. The newest stays."""
    library = work.chooser.library
    planned = {slot.recipe_id for slot in work.slots}
    taken = {title_key(card.title) for card in library if card.id in planned}
    fitting = frozenset().union(*work.table.allowed(slots, library).values())
    newest = {(title_key(c.title), c.role, *c.meal_types): c.id for c in library if c.id in fitting}
    named = {wish.recipe_id for wish in map(work.chooser.facts.wishes.at, slots) if wish}
    kept = planned | named | {id for (key, *_), id in newest.items() if key not in taken}
    return [card for card in library if card.id in kept or card.id not in fitting]
