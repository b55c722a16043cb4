"""New recipes, in child jobs of up to seven that all run side by side."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial

from django.conf import settings

from mealplanner.database import release_connection
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.models import Job
from mealplanner.llm.attempts import Attempt, pause_after
from mealplanner.llm.failures import ModelFailure
from plans.meals.table import Table
from plans.models import Dish, Draft, DraftItem
from plans.pipeline.habits import habit_facts, habit_faults
from plans.pipeline.work import State, Work
from plans.planning.briefing import constraints, preferences, without_names
from recipes.generation.matching import title_key
from recipes.generation.writing import Order, attempt_recipe, foods_to_offer
from recipes.library.cards import Card
from recipes.library.editing import store
from recipes.models import Recipe

RECIPES_PER_CHUNK = 7


def generate_missing_recipes(work: Work) -> None:
    """Queues every chunk at once. The job then parks, and the last chunk to end wakes it."""
    stuck = work.lease.job.children.filter(status=Job.Status.FAILED)
    hopeless = {item_id for chunk in stuck for item_id in chunk.payload["items"]}
    items = work.having(State.WANTED)
    for item in items:
        if work.draft.model_off or item.id in hopeless:
            item.state = State.LIBRARY
    wanted = [item.id for item in work.having(State.WANTED)]
    with work.lease.fenced():
        work.commit(f"Writing new recipes: {len(wanted)} to go", items)
        for start in range(0, len(wanted), RECIPES_PER_CHUNK):
            work.lease.spawn("chunk", {"items": wanted[start : start + RECIPES_PER_CHUNK]})
        work.lease.park()


def run_chunk(lease: Lease) -> None:
    work = Work(lease)
    items = [item for item in work.having(State.WANTED) if item.id in lease.job.payload["items"]]
    orders = _orders(work, items)
    budget_ends = time.monotonic() + 2 * settings.MODEL_TIMEOUT
    release_connection()
    with ThreadPoolExecutor(RECIPES_PER_CHUNK) as threads:
        list(threads.map(partial(_write, work, budget_ends), items, orders))
    lease.finish(f"Wrote {sum(item.state == State.FILLED for item in items)} of {len(items)} recipes")


def _write(work: Work, budget_ends: float, item: DraftItem, order: Order) -> None:
    """Attempts left when the budget ends roll forward: the parent puts the item into a new chunk."""
    try:
        while item.state == State.WANTED:
            attempt = Attempt(item.attempts + 1, item.fault)
            try:
                recipe = attempt_recipe(work.lease, order, attempt, subject=str(item.id))
            except ModelFailure as failure:
                _note_failure(work, item, attempt, failure)
                if (
                    time.monotonic() > budget_ends
                    or Draft.objects.filter(plan=work.plan, model_off=True).exists()
                ):
                    return
            else:
                _keep(work, item, recipe)
    finally:
        release_connection()


def _keep(work: Work, item: DraftItem, recipe: Recipe) -> None:
    # The gate does not read descriptions, and one may end in "serve with peanuts".
    if work.table.ruled_out(item.slot, recipe.description):
        recipe.description = ""
    with work.lease.fenced():
        store(recipe, catalogue=work.table.catalogue, embed=False)
        work.table.serve(item.slot, Card.of(recipe), source=Dish.Source.GENERATED)
        item.state, item.title, item.fault = State.FILLED, recipe.title, ""
        item.attempts += 1
        work.commit(f"Wrote {recipe.title}", [item], [item.slot])


def _note_failure(work: Work, item: DraftItem, attempt: Attempt, failure: ModelFailure) -> None:
    item.attempts += 1
    item.fault = failure.feedback or item.fault
    with work.lease.fenced():
        if attempt.after(failure) is None:
            # When the model cannot even answer, there is nothing to consult it about.
            item.state = State.REJECTED if failure.answered else State.LIBRARY
            work.note_trouble(failure, give_up=failure.lasting)
        work.commit(f"{item.title}: the model {failure.fault}", [item])
    if item.state == State.WANTED:
        pause_after(failure, work.lease)


def _orders(work: Work, items: list[DraftItem]) -> list[Order]:
    table = work.table
    companies = {tuple(item.slot.away): item.slot for item in items}
    foods = {
        away: foods_to_offer(work.chooser.library, table.eaters(slot), table.catalogue)
        for away, slot in companies.items()
    }
    return [
        Order(
            household=table.household,
            title=item.title,
            meal_type=item.slot.meal_type,
            servings=table.servings(item.slot),
            constraints=constraints(table, work.plan, table.eaters(item.slot))
            | asdict(table.time_limits(item.slot))
            | habit_facts(work, item.slot),
            preferences=preferences(table, work.plan),
            foods=foods[tuple(item.slot.away)],
            catalogue=table.catalogue,
            objections=partial(_objections, work, item),
        )
        for item in items
    ]


def _objections(work: Work, item: DraftItem, card: Card) -> list[str]:
    # Read afresh: someone may have added an allergy while the model was writing.
    table = Table(work.plan.household)
    faults = [without_names(table, fault) for fault in table.objections(item.slot, card)]
    if any(title_key(card.title) == title_key(other.title) for other in work.items if other is not item):
        faults.append(f"The plan already has {card.title}. Write {item.title}.")
    return faults + habit_faults(work, item.slot, card) + table.time_limits(item.slot).overruns(card)
