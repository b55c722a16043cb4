from django import template

from recipes import suggestions
from recipes.foods.food import Food

register = template.Library()


@register.filter
def likely_foods(phrase: str) -> tuple[Food, ...]:
    return suggestions.likely_foods(phrase)
