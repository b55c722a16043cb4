from django import template

from recipes.cooking.note_references import notes_for
from recipes.models import Recipe

register = template.Library()


@register.filter
def notes_for_step(recipe: Recipe, place: int) -> str:
    return notes_for(recipe.steps[place]["instruction"], recipe.notes)
