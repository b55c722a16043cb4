from django import template

from recipes.foods import Food
from recipes.teaching import suggestions

register = template.Library()


@register.filter
def likely_foods(phrase: str) -> tuple[Food, ...]:
    return suggestions.likely_foods(phrase)
