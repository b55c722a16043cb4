"""What the model adds to a search, and what is done without it. It never supplies an address."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from groceries.destinations.interface import one_line
from groceries.discovery.search import is_on
from groceries.models import Discovery
from groceries.models.discovery import Hit
from mealplanner.jobs.lease import Lease
from mealplanner.llm import has_model
from mealplanner.llm.calls import Question, ask
from mealplanner.llm.failures import ModelFailure, Rejected
from mealplanner.llm.prompts import prompt
from mealplanner.llm.shapes import Answer
from recipes.inputs import RecipeSearch
from recipes.library import search as library

MOST_DISHES = 5


class Picks(Answer):
    numbers: list[int] = Field(max_length=12)


class Dishes(Answer):
    dishes: list[Annotated[str, Field(max_length=80)]] = Field(max_length=MOST_DISHES)


PICKS = Question("search_picks", prompt("picks", beside=__file__), Picks, urgent=True)
DISHES = Question("dish_names", prompt("dishes", beside=__file__), Dishes, urgent=True)


def pick(lease: Lease, discovery: Discovery, hits: list[Hit]) -> list[Hit]:
    """The model's picks, then the rest in reserve. With no usable answer, the hits as they are."""
    if not (hits and has_model()):
        return hits
    numbered = dict(enumerate(hits, 1))

    def put_first(answer: Picks) -> list[Hit]:
        numbers = [number for number in dict.fromkeys(answer.numbers) if number in numbered]
        if not numbers:
            raise Rejected("None of these is a result's number.")
        picks = [replace(numbered[number], picked=True) for number in numbers]
        picks.sort(key=lambda hit: not is_on(hit.url, discovery.sites))
        return picks + [hit for number, hit in numbered.items() if number not in numbers]

    results = [
        {"number": n, "title": h.title, "url": h.url, "snippet": h.snippet} for n, h in numbered.items()
    ]
    with suppress(ModelFailure):
        facts = {"craving": discovery.craving, "results": results}
        return ask(lease, PICKS, facts, verify=put_first, subject=str(discovery.rounds))
    return hits


def name_dishes(lease: Lease, discovery: Discovery) -> list[str]:
    """Dishes that have not been found or searched for: the model's, or else the library's."""
    already = [
        *discovery.dishes,
        *discovery.options.filter(found__isnull=False).values_list("name", flat=True),
    ]

    def fresh(answer: Dishes) -> list[str]:
        if names := _new([name for name in answer.dishes if not re.search(r"://|site:", name)], already):
            return names
        raise Rejected("None of these is a new dish.")

    if has_model():
        with suppress(ModelFailure):
            facts = {"craving": discovery.craving, "already": already}
            return ask(lease, DISHES, facts, verify=fresh, subject=str(discovery.rounds))
    ids = library.search(household=discovery.household, wanted=RecipeSearch(q=discovery.craving, fits=True))
    return _new([recipe.title for recipe in library.in_order(ids[: 4 * MOST_DISHES])], already)


def _new(names: Sequence[str], already: Sequence[str]) -> list[str]:
    known = {name.casefold() for name in already}
    distinct = {name.casefold(): name for name in map(one_line, names) if name}
    return [name for key, name in distinct.items() if key not in known][:MOST_DISHES]
