"""The model proposes a title for each slot."""

import random
from collections import defaultdict
from dataclasses import asdict, replace
from typing import Annotated, Any

from pydantic import Field

from mealplanner.llm.calls import Question
from mealplanner.llm.failures import Rejected
from mealplanner.llm.prompts import prompt
from mealplanner.llm.shapes import Answer
from plans.models import DraftItem, Slot
from plans.optimiser import optimise
from plans.pipeline.habits import habit_facts, keep_habits
from plans.pipeline.work import State, Work
from plans.planning import briefing
from recipes.models import Recipe

# Slots a call: a week of six meals. More would not be answered within the timeout.
BATCH = 42
LIBRARY_TITLES = 60


class Item(Answer):
    date: str = Field(max_length=10, description="YYYY-MM-DD")
    meal_type: str = Field(max_length=10)
    title: str = Field(max_length=120)
    servings: float = 0
    tags: list[Annotated[str, Field(max_length=40)]] = Field([], max_length=8)


class DraftAnswer(Answer):
    items: list[Item] = Field(max_length=BATCH + 8)


QUESTION = Question("plan_draft", prompt("draft", beside=__file__), DraftAnswer)


def generate_draft(work: Work) -> None:
    if all(item.state in (State.EMPTY, State.DONE) and not item.rounds for item in work.items):
        keep_habits(work)
    items = work.having(State.EMPTY) or [
        item for item in work.having(State.REJECTED) if work.can_redraft(item)
    ]
    work.commit("Choosing dishes")
    for start in range(0, len(items), BATCH):
        batch = items[start : start + BATCH]
        titles = None if work.draft.model_off else _ask(work, batch)
        for item in batch:
            if titles is None:
                item.state = State.LIBRARY
                continue
            proposed = titles[item.slot.date.isoformat(), item.slot.meal_type]
            item.title, item.proposals = proposed[0] if proposed else "", len(proposed)
            item.state, item.rounds, item.fault = State.TITLED, item.rounds + 1, ""
        work.commit("Turning to the library" if titles is None else "Dishes chosen", batch)


def slot_facts(work: Work, slot: Slot) -> dict[str, Any]:
    limits = {
        name: limit for name, limit in asdict(work.table.time_limits(slot)).items() if limit is not None
    }
    return {
        "date": slot.date.isoformat(),
        "meal_type": slot.meal_type,
        "day": slot.day,
        **limits,
    } | habit_facts(work, slot)


def _ask(work: Work, batch: list[DraftItem]) -> dict[tuple[str, str], list[str]] | None:
    slots = [item.slot for item in batch]
    facts = {
        "slots": [
            slot_facts(work, item.slot) | ({"rejected": f"{item.title}: {item.fault}"} if item.fault else {})
            for item in batch
        ],
        "servings": work.table.servings(slots[0]),
        "constraints": briefing.constraints(
            work.table, work.plan, [eater for slot in slots for eater in work.table.eaters(slot)]
        ),
        "pantry": briefing.pantry(work.plan),
        "preferences": briefing.preferences(work.table, work.plan) | briefing.memory(work.chooser),
        "taken": [item.title for item in work.items if item.title and item not in batch]
        + nearby_titles(work),
        "library": [] if work.draft.source == "new" else _best_of_library(work, slots),
    }

    def by_slot(answer: DraftAnswer) -> dict[tuple[str, str], list[str]]:
        titles = defaultdict(list)
        for item in answer.items:
            titles[item.date, item.meal_type.lower()].append(item.title)
        if not any((slot.date.isoformat(), slot.meal_type) in titles for slot in slots):
            raise Rejected("No item has the date and meal_type of one of the slots.")
        return titles

    question = replace(QUESTION, grammar=_one_title_each(slots))
    return work.ask(question, facts, by_slot, subject=f"{batch[0].id}/{batch[0].rounds}")


def _one_title_each(slots: list[Slot]) -> dict[str, Any]:
    """Leaves a small model nothing to choose but the titles, so it cannot lose count of the slots."""

    def exactly(**fields: dict[str, Any]) -> dict[str, Any]:
        return {"type": "object", "properties": fields, "required": [*fields], "additionalProperties": False}

    title = {"type": "string", "minLength": 3, "maxLength": 80}
    items = [
        exactly(date={"const": slot.date.isoformat()}, meal_type={"const": slot.meal_type}, title=title)
        for slot in slots
    ]
    return exactly(items={"type": "array", "prefixItems": items})


def nearby_titles(work: Work) -> list[str]:
    """With those that the plan has already, which no model proposed."""
    kept = [item.slot.recipe_id for item in work.items if not item.title]
    nearby = Recipe.objects.filter(id__in=[*kept, *(recipe for _, recipe in work.chooser.history.nearby)])
    return list(nearby.values_list("title", flat=True))


def _best_of_library(work: Work, slots: list[Slot]) -> list[dict[str, Any]]:
    """The optimiser's own week first, then other recipes that fit."""
    chooser = work.chooser
    best = {choice.dish_id for choice in optimise(chooser.problem(slots, chooser.library))}
    allowed = work.table.allowed(slots, chooser.library)
    nearby = {recipe for _, recipe in chooser.history.nearby}
    fitting = [
        card
        for card in chooser.library
        if card.id not in nearby
        and card.role != Recipe.Role.SIDE
        and any(card.id in allowed[slot.id] and slot.meal_type in card.meal_types for slot in slots)
    ]
    random.Random(work.plan.id).shuffle(fitting)
    fitting.sort(key=lambda card: card.id not in best)
    return [
        {"title": card.title, "meal_types": card.meal_types, "minutes": card.total_time_minutes}
        for card in fitting[:LIBRARY_TITLES]
    ]
