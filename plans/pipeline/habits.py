"""A household's habits, where a model plans: meals that it is not asked about, and what the others need."""

from typing import Any

from mealplanner.households.models import Household
from mealplanner.vocabulary import KCAL_PER_GRAM
from plans.models import Dish, Slot
from plans.pipeline.work import State, Work
from plans.planning.seats import MAIN_MEALS
from recipes.library.cards import Card

# Sides, top-ups and the day's other meals can make up the rest of a protein target.
ENOUGH_OF_THE_PROTEIN = 0.85


def keep_habits(work: Work) -> None:
    """The optimiser plans the week first. The model is then asked about the meals that no habit settled."""
    items = work.having(State.EMPTY)
    if not _has_habits(work):
        return
    work.chooser.fill([item.slot for item in items])
    settled = {
        item.slot_id for item in items if not item.slot.leftovers_of_id and _is_settled(work, item.slot)
    }
    drafted = {item.slot_id for item in items} - settled
    pots = {item.slot_id: item.slot.leftovers_of_id for item in items}
    for item in items:
        pot = pots[item.slot_id]
        if item.slot_id in settled or (pot and pot not in drafted):
            item.state = State.FILLED if item.slot.main else State.DONE
            continue
        work.table.clear(item.slot)
        if pot:
            item.state, item.cooked_at_id = State.LIBRARY, pot
    work.commit("Keeping to your habits", items, [item.slot for item in items])


def habit_facts(work: Work, slot: Slot) -> dict[str, Any]:
    wish = work.chooser.facts.wishes.at(slot)
    facts = {
        "theme": wish.words if wish and not wish.recipe_id else None,
        "keeps_days": _days_to_keep(work, slot),
        "protein_share": round(_protein_share(work, slot), 2),
        "for_children": any(diner.child for diner in work.table.diners(slot)),
    }
    return {name: fact for name, fact in facts.items() if fact}


def habit_faults(work: Work, slot: Slot, card: Card) -> list[str]:
    """Why a dish that the model proposed is not what `habit_facts` asked for."""
    faults, facts = [], habit_facts(work, slot)
    wish = work.chooser.facts.wishes.at(slot)
    if "theme" in facts and wish and not wish.matches(card):
        faults.append(f"This meal is to be {wish.words}.")
    if (
        work.plan.cook_days
        and facts.get("keeps_days", 0) > card.planning.keeps_days
        and not card.planning.freezes
    ):
        faults.append(f"It must freeze, or keep for {facts['keeps_days']} days.")
    least = ENOUGH_OF_THE_PROTEIN * facts.get("protein_share", 0) * (card.nutrition.get("calories") or 0)
    if KCAL_PER_GRAM * (card.nutrition.get("protein_g") or 0) < least:
        faults.append(f"Protein must give {facts['protein_share']:.0%} of its calories.")
    return faults


def _has_habits(work: Work) -> bool:
    plan, household, facts = work.plan, work.table.household, work.chooser.facts
    return bool(
        plan.leftovers
        or plan.cook_days
        or household.two_mains
        or household.own_recipes == Household.OwnRecipes.ONLY
        or (facts.own and _puts_own_first(work))
        or any(map(facts.wishes.at, work.slots))
        or household.frozen_portions.exists()
    )


def _puts_own_first(work: Work) -> bool:
    return work.draft.source != "new" and work.table.household.own_recipes != Household.OwnRecipes.ANY


def _is_settled(work: Work, slot: Slot) -> bool:
    """With `source` "new", only a routine's named recipe is, and what one written dish cannot replace."""
    wish, mains = work.chooser.facts.wishes.at(slot), [dish for dish in slot.dishes if dish.is_main]
    if _puts_own_first(work) and work.table.household.own_recipes == Household.OwnRecipes.ONLY:
        return True
    if wish and mains and wish.matches(work.table.card(mains[0])):
        return bool(wish.recipe_id) or work.draft.source != "new"
    if len(mains) > 1 or slot.source == Dish.Source.FREEZER:
        return True
    return not wish and _puts_own_first(work) and slot.recipe_id in work.chooser.facts.own


def _days_to_keep(work: Work, slot: Slot) -> int:
    return max(
        ((item.slot.date - slot.date).days for item in work.items if item.cooked_at_id == slot.id), default=0
    )


def _protein_share(work: Work, slot: Slot) -> float:
    """Of the calories, for the diner who needs the most."""
    diners = work.table.diners(slot) if slot.meal_type in (*MAIN_MEALS, "breakfast") else []
    targets = [(diner.protein_target, diner.calorie_target) for diner in diners]
    return max((KCAL_PER_GRAM * grams / kcal for grams, kcal in targets if grams and kcal), default=0.0)
