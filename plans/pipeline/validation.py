"""The checks before and after recipes are assigned. Dull variety is no failure here."""

import re

from plans.models import DraftItem, Slot
from plans.pipeline.drafting import nearby_titles
from plans.pipeline.work import State, Work
from recipes.cards import cards
from recipes.foods.analysis import analyse
from recipes.matching import title_key
from recipes.models import Recipe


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
    items = work.having(State.FILLED)
    recipes = Recipe.objects.filter(id__in=[slot.recipe_id for slot in work.slots if slot.recipe_id])
    found = {card.id: card for card in cards(recipes)}
    taken = {title_key(found[i.slot.recipe_id].title) for i in work.having(State.DONE) if i.slot.recipe_id}
    for item in items:
        card = found.get(item.slot.recipe_id or 0)
        faults = work.table.objections(item.slot, card) if card else ["The slot has no recipe."]
        # The optimiser keeps the rule on repeats itself, and repeats only where it must.
        if card and item.title and title_key(card.title) in taken:
            faults.append("The plan has this dish already.")
        if card and not faults:
            item.state = State.DONE
            taken.add(title_key(card.title))
        else:
            item.state, item.fault = State.REJECTED, without_names(work, " ".join(faults[:3]))
            work.table.clear(item.slot)
    rejected = [item.slot for item in items if item.state == State.REJECTED]
    work.commit(_summary("meals", items), items, rejected)


def title_conflicts(work: Work, slot: Slot, title: str) -> list[str]:
    """Foods in a title that the gate refuses for certain. What they only may contain is left to the recipe."""
    profile = analyse(lines=[], steps=[title], servings=1, catalogue=work.table.catalogue).profile
    reasons = work.table.verdict(slot, profile).reasons
    return [reason.message for reason in reasons if reason.kind in ("contains", "avoid")]


def without_names(work: Work, fault: str) -> str:
    """Faults go back to the model, which has no need to know who has which allergy."""
    for member in sorted(work.table.members, key=lambda member: -len(member.name)):
        fault = re.sub(rf"(?<!\w){re.escape(member.name)}(?!\w)", "someone", fault)
    return fault


def _title_fault(work: Work, item: DraftItem, taken: set[frozenset[str]]) -> str:
    if item.proposals > 1:
        return "The draft had this slot more than once."
    if not any(letter.isalpha() for letter in item.title):
        return "The draft had no dish for this slot."
    if title_key(item.title) in taken:
        return "This dish is already planned."
    return without_names(work, " ".join(title_conflicts(work, item.slot, item.title)[:2]))


def _summary(what: str, items: list[DraftItem]) -> str:
    rejected = sum(item.state == State.REJECTED for item in items)
    return f"Checked the {what}" + (f": {rejected} did not pass" if rejected else "")
