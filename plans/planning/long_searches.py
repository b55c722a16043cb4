"""Keeps the optimiser's long searches outside the household's lock.

A change that needs one is rolled back, which frees the lock. The search is made, and the change starts over
on fresh rows. It uses the answer if it asks the same question, and each dish passes the gate as it is served.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from typing import TypeVar

from mealplanner.database import release_connection
from plans.optimiser import MealChoice, Problem, Tastes, optimise

T = TypeVar("T")
Answers = list[tuple[Problem, tuple[MealChoice, ...]]]

# So few open meals take less time than starting over would.
FEW_MEALS = 21
# After so many the change keeps the lock, so that it ends however often others get in between.
MOST_SEARCHES = 4

_answers: ContextVar[Answers | None] = ContextVar("answers", default=None)


class _SearchNeeded(BaseException):
    """No `Exception`, so that a handler of failures on the way does not take it for one."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def with_searches_unlocked(change: Callable[[], T]) -> T:
    """Runs `change`, perhaps several times. It must be one transaction, and take the lock inside that."""
    answers: Answers = []
    token = _answers.set(answers)
    try:
        while True:
            try:
                return change()
            except _SearchNeeded as needed:
                release_connection()
                answers.append((_essentials(needed.problem), optimise(needed.problem)))
    finally:
        _answers.reset(token)


def search(problem: Problem) -> tuple[MealChoice, ...]:
    answers = _answers.get()
    if answers is None or sum(meal.fixed is None for meal in problem.meals) <= FEW_MEALS:
        return optimise(problem)
    asked = _essentials(problem)
    for question, choices in answers:
        if question == asked:
            return choices
    if len(answers) < MOST_SEARCHES:
        raise _SearchNeeded(problem)
    return optimise(problem)


def _essentials(problem: Problem) -> Problem:
    """Stock and tastes only make one allowed dish better than another, so a change to them spoils nothing."""
    return replace(problem, stock=(), tastes=Tastes(nearby=problem.tastes.nearby))
