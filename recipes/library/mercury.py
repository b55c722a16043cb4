"""The caution that a high-mercury fish carries when a child would eat it."""

from collections.abc import Iterable

from mealplanner.households.models import Member
from mealplanner.sentences import listed
from recipes.foods import PlanningFacts


def mercury_caution(facts: PlanningFacts, diners: Iterable[Member]) -> str:
    children = children_among(diners) if facts.high_mercury else ""
    if not children:
        return ""
    return f"This fish can be high in mercury, which children should avoid. Give {children} something else."


def children_among(diners: Iterable[Member]) -> str:
    return listed([diner.name for diner in diners if diner.child])
