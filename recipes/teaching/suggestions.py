"""Guesses at what an unknown phrase is. They are only shown: a person has to confirm one."""

from functools import lru_cache
from typing import Annotated

from pydantic import Field

from mealplanner.errors import Conflict
from mealplanner.households.models import Household
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import enqueue
from mealplanner.llm import has_model
from mealplanner.llm.allowance import count_request
from mealplanner.llm.calls import Question, ask
from mealplanner.llm.failures import ModelFailure, Rejected
from mealplanner.llm.prompts import prompt
from mealplanner.llm.shapes import Answer
from recipes.foods import Food, load_catalogue, near_spellings, phrase_key


class Parts(Answer):
    foods: list[Annotated[str, Field(max_length=60)]] = Field(max_length=15)


QUESTION = Question("food_parts", prompt("food_parts", beside=__file__), Parts, urgent=True)


@lru_cache(maxsize=2000)
def likely_foods(phrase: str) -> tuple[Food, ...]:
    """The food that ends the phrase, then near spellings.

    A food earlier in the phrase is never offered: almond is not what an "almond dream bar" is.
    """
    catalogue, words = load_catalogue(), phrase_key(phrase[:80]).split()
    endings = [" ".join(words[start:]) for start in range(1, len(words))]
    spellings = near_spellings(" ".join(words), catalogue.keys, least=84)[:2]
    foods = (catalogue.by_key(name) for name in (*spellings, *endings))
    return tuple(dict.fromkeys(food for food in foods if food))[:3]


def ask_model(*, household: Household, phrase: str) -> Job:
    if not has_model():
        raise Conflict("No language model is set up.")
    count_request(household)
    return enqueue("suggest_foods", household=household, payload={"phrase": phrase})


def suggest_foods(lease: Lease) -> None:
    """The job. Its result is `{foods, unknown}`: the parts that the catalogue has, and those it lacks."""

    def sort_out(answer: Parts) -> dict[str, list[str]]:
        found = {name: load_catalogue().find(name) for name in answer.foods}
        if not any(found.values()):
            raise Rejected("None of these is a known food.")
        foods = list(dict.fromkeys(food.name for food in found.values() if food))
        return {"foods": foods, "unknown": [name for name, food in found.items() if not food]}

    try:
        lease.finish("Suggested", ask(lease, QUESTION, lease.job.payload, verify=sort_out))
    except ModelFailure as failure:
        lease.fail(str(failure))
