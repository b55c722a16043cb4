"""A plan from given recipes: the model assigns them to days, and the optimiser does if that fails."""

from typing import Any

from pydantic import Field

from mealplanner.llm.calls import Question
from mealplanner.llm.failures import Rejected
from mealplanner.llm.prompts import prompt
from mealplanner.llm.shapes import Answer
from plans.models import Dish, Slot
from plans.pipeline.drafting import slot_facts
from plans.pipeline.work import State, Work
from plans.planning import briefing
from recipes.library.cards import Card, cards
from recipes.models import Recipe


class Assignment(Answer):
    date: str = Field(max_length=10, description="YYYY-MM-DD")
    meal_type: str = Field(max_length=10)
    recipe_id: int
    reasoning: str = Field(max_length=400)


class Assignments(Answer):
    assignments: list[Assignment] = Field(max_length=200)


QUESTION = Question(
    "plan_assignments", prompt("assignments", beside=__file__), Assignments, max_output_tokens=8192
)


def given_recipes(work: Work) -> list[Card]:
    return cards(Recipe.objects.readable_by(work.plan.household).filter(id__in=work.draft.recipe_ids))


def assign_given_recipes(work: Work) -> None:
    items = work.having(State.POOL)
    slots = [item.slot for item in items]
    used = {slot.recipe_id for slot in work.slots}
    pool = [card for card in given_recipes(work) if card.id not in used]
    # A side is a meal of its own only where no main wants one.
    has_a_main = any(card.role == Recipe.Role.MAIN for card in pool)
    sides = [card for card in pool if has_a_main and card.role == Recipe.Role.SIDE]
    pool = [card for card in pool if card not in sides]
    allowed = work.table.allowed(slots, pool)
    fitting = {card.id: card for card in pool if any(card.id in ids for ids in allowed.values())}
    assigned = None
    if fitting and not work.draft.model_off:
        work.commit("Arranging your recipes")
        facts = {
            "slots": [slot_facts(work, slot) for slot in slots],
            "recipes": [_recipe_facts(card) for card in fitting.values()],
            "preferences": briefing.preferences(work.table, work.plan),
            "pantry": briefing.pantry(work.plan),
        }
        assigned = work.ask(
            QUESTION, facts, lambda answer: _checked(answer, slots, fitting, allowed), subject=""
        )
        # Someone may have added an allergy while the model was thinking.
        work.reread_household()
        if assigned and any(work.table.objections(s, fitting[a.recipe_id]) for s, a in assigned.items()):
            assigned = None
    if assigned is None:
        work.chooser.fill_from_pool(slots, pool, sides)
    else:
        for slot in slots:
            work.table.remove(slot, why="There were no more of the chosen recipes for this meal.")
        for slot, assignment in assigned.items():
            work.table.serve(slot, fitting[assignment.recipe_id], source=Dish.Source.LIBRARY)
        work.chooser.complete(slots, sides)
        for slot, assignment in assigned.items():
            slot.reasoning = assignment.reasoning or slot.reasoning
    for item in items:
        item.state, item.fell_back = State.DONE, assigned is None
    work.commit("Arranged your recipes", items, work.chooser.slots)


def _recipe_facts(card: Card) -> dict[str, Any]:
    return {
        "id": card.id,
        "title": card.title,
        "meal_types": card.meal_types,
        "minutes": card.total_time_minutes,
        "foods": sorted(card.needs),
    }


def _checked(
    answer: Assignments, slots: list[Slot], fitting: dict[int, Card], allowed: dict[int, frozenset[int]]
) -> dict[Slot, Assignment]:
    free = {(slot.date.isoformat(), slot.meal_type): slot for slot in slots}
    unused = set(fitting)
    assigned = {}
    for assignment in answer.assignments:
        slot = free.pop((assignment.date, assignment.meal_type), None)
        if slot is None:
            raise Rejected(f"{assignment.date} {assignment.meal_type} is not a slot, or is used twice.")
        if assignment.recipe_id not in unused & allowed[slot.id]:
            raise Rejected(f"Recipe {assignment.recipe_id} is not on offer for that slot, or is used twice.")
        unused.remove(assignment.recipe_id)
        assigned[slot] = assignment
    if any(unused & allowed[slot.id] for slot in free.values()):
        raise Rejected("Slots were left empty though there are recipes for them.")
    return assigned
