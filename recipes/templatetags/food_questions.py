"""What the pages ask a household about its food, and how they word the answers."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template

from mealplanner.households.scope import household_of
from mealplanner.sentences import listed
from recipes import teaching
from recipes.foods import Food
from recipes.teaching import suggestions
from recipes.teaching.brands import traits_in_words
from recipes.teaching.questions import questions_for

register = template.Library()


@register.filter
def likely_foods(phrase: str) -> tuple[Food, ...]:
    return suggestions.likely_foods(phrase)


@register.filter
def counted_as(phrase: str, foods: str | Sequence[str]) -> str:
    return teaching.counted_as(phrase, [foods] if isinstance(foods, str) else foods)


@register.filter
def traits(names: str | Iterable[str], conjunction: str = "and") -> str:
    return listed(traits_in_words([names] if isinstance(names, str) else names), conjunction)


@register.inclusion_tag("recipes/_questions_offer.html", takes_context=True)
def questions_offer(context: template.Context) -> dict[str, Any]:
    questions = questions_for(household_of(context["request"]))
    waiting = {card.id for question in questions for card in question.recipes}
    return {"questions": len(questions), "recipes": len(waiting)}
