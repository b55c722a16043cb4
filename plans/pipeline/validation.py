"""The checks before and after recipes are assigned. Dull variety is no failure here."""

from plans.models import Dish, DraftItem, Slot
from plans.pipeline.drafting import nearby_titles
from plans.pipeline.habits import habit_faults
from plans.pipeline.work import State, Work
from plans.planning.briefing import without_names
from plans.planning.seats import drop_chosen_mains, drop_chosen_sides
from recipes.generation.matching import title_key


def validate_draft(work: Work) -> None:
    items = work.having(State.TITLED)
    settled = [item.title for item in work.items if item.state not in (State.TITLED, State.REJECTED)]
    taken = {title_key(title) for title in settled + nearby_titles(work) if title}
    for item in items:
        item.fault = _title_fault(work, item, taken)
        item.state = State.REJECTED if item.fault else State.APPROVED
        if not item.fault:
            taken.add(title_key(item.title))
    work.commit(_summary("titles", items), items)


def validate_plan(work: Work) -> None:
    """Asks the gate again, since a member or a recipe may have changed while the model was writing."""
    work.table.read_cards(dish for slot in work.slots for dish in slot.dishes)
    found = {slot.main.recipe_id: work.table.original(slot.main) for slot in work.slots if slot.main}
    passed = {item: found[item.slot.recipe_id] for item in work.having(State.DONE) if item.slot.recipe_id}
    taken = {title_key(card.title) for card in passed.values()}
    # What passed an earlier validation may be unsafe by now. A person's own choice is only flagged.
    items = work.having(State.FILLED) + [
        item
        for item, card in passed.items()
        if not _is_chosen(item.slot)
        and (work.table.objections(item.slot, card) or _chosen_misfits(work, item.slot))
    ]
    for item in items:
        card = found.get(item.slot.recipe_id or 0)
        faults = work.table.objections(item.slot, card) if card else ["The slot has no recipe."]
        if card and item.title:
            faults += habit_faults(work, item.slot, card)
        faults += [
            f"{work.table.card(dish).title} no longer fits." for dish in _chosen_misfits(work, item.slot)
        ]
        # The optimiser keeps the rule on repeats itself, and repeats only where it must.
        if card and item.title and title_key(card.title) in taken:
            faults.append("The plan has this dish already.")
        if card and not faults:
            item.state = State.DONE
            taken.add(title_key(card.title))
        else:
            item.state, item.fault = State.REJECTED, without_names(work.table, " ".join(faults[:3]))
            drop_chosen_sides(work.table, item.slot)
            drop_chosen_mains(work.table, item.slot)
            work.table.remove(item.slot)
    rejected = [item.slot for item in items if item.state == State.REJECTED]
    work.commit(_summary("meals", items), items, rejected)


def _title_fault(work: Work, item: DraftItem, taken: set[frozenset[str]]) -> str:
    if item.proposals > 1:
        return "The draft had this slot more than once."
    if not any(letter.isalpha() for letter in item.title):
        return "The draft had no dish for this slot."
    if title_key(item.title) in taken:
        return "This dish is already planned."
    # Only to spare the model a recipe that is sure to be refused. The recipe itself meets the gate later.
    reasons = work.table.ruled_out(item.slot, item.title)
    return without_names(work.table, " ".join(reason.message for reason in reasons[:2]))


def _chosen_misfits(work: Work, slot: Slot) -> list[Dish]:
    """Of the dishes that the planner put beside the first main."""
    return [d for d in work.table.misfits(slot) if d is not slot.main and d.source != Dish.Source.MANUAL]


def _is_chosen(slot: Slot) -> bool:
    return slot.locked or not slot.enabled or slot.source == Dish.Source.MANUAL


def _summary(what: str, items: list[DraftItem]) -> str:
    rejected = sum(item.state == State.REJECTED for item in items)
    return f"Checked the {what}" + (f": {rejected} did not pass" if rejected else "")
