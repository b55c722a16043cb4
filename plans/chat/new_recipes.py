"""A recipe written for a swap that the library could not meet."""

from dataclasses import asdict
from functools import partial

from mealplanner.jobs.lease import Lease
from mealplanner.llm.attempts import keep_trying
from mealplanner.llm.failures import ModelFailure
from mealplanner.vocabulary import label
from plans.editing.criteria import read_criteria
from plans.meals.week import Week
from plans.models import Slot
from plans.planning.briefing import constraints, preferences, without_names
from recipes.generation.matching import title_key
from recipes.generation.writing import Order, attempt_recipe, foods_to_offer
from recipes.library.cards import Card, library_cards
from recipes.models import Recipe


def write_for_swap(lease: Lease, week: Week, slot: Slot, criteria: str) -> Recipe | None:
    """Not yet saved. None when every attempt failed."""
    table = week.table
    current = next((Card.of(m.recipe) for m in week.meals if m.slot.id == slot.id and m.recipe), None)
    wanted = read_criteria(criteria, current, table.catalogue)
    eaters = [*table.eaters(slot), wanted.eater]
    taken = {title_key(recipe.title) for recipe in week.recipes}

    def objections(card: Card) -> list[str]:
        faults = table.objections(slot, card) + [r.message for r in wanted.verdict(card).reasons]
        faults += [
            f"It should be {criteria}, but it {want.lack(card)}."
            for want in wanted.wants
            if not want.holds(card)
        ]
        if title_key(card.title) in taken:
            faults.append("The plan has this dish already.")
        return [without_names(table, fault) for fault in faults]

    instead = f" in place of {current.title}" if current else ""
    order = Order(
        household=table.household,
        title=wanted.subject.capitalize() or f"A {label(slot.meal_type)}{instead}: {criteria or 'any'}",
        meal_type=slot.meal_type,
        servings=table.servings(slot),
        constraints=constraints(table, slot.plan, eaters) | asdict(table.time_limits(slot)),
        preferences=preferences(table, slot.plan) | {"wish": criteria},
        foods=foods_to_offer(library_cards(table.household), eaters, table.catalogue),
        catalogue=table.catalogue,
        objections=objections,
    )
    lease.progress("Writing a new recipe")
    try:
        return keep_trying(lease, partial(attempt_recipe, lease, order, subject=str(slot.id)))
    except ModelFailure:
        return None
