"""A card's picture when there is no photo."""

import zlib
from functools import lru_cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from recipes.drawing.looks import helpings_of
from recipes.drawing.plating import PlacedShape, plate_up
from recipes.foods import load_catalogue
from recipes.models import Recipe

register = template.Library()

TINTS = 6


@register.filter
def tint(recipe: Recipe) -> str:
    return f"tint-{zlib.crc32(recipe.title.encode()) % TINTS}"


@register.filter
def drawing(recipe: Recipe) -> str:
    return _svg(recipe.title, tuple(recipe.needs.items()))


@lru_cache(maxsize=300)
def _svg(title: str, needs: tuple[tuple[str, float | None], ...]) -> str:
    sprite = static("dishes.svg")
    marks = plate_up(title, helpings_of(dict(needs), load_catalogue()))
    # Safe as it is: the title only seeds the layout, and all else is a number or comes from looks.toml.
    uses = mark_safe("".join(_use(sprite, mark) for mark in marks))
    return format_html('<svg class="dish" viewBox="-50 -50 100 100" aria-hidden="true">{}</svg>', uses)


def _use(sprite: str, mark: PlacedShape) -> str:
    colour = f' color="{mark.colour}"' if mark.colour else ""
    place = f"translate({mark.x:.0f} {mark.y:.0f})rotate({mark.turn})scale({mark.size:.2g})"
    return f'<use href="{sprite}#{mark.shape}"{colour} transform="{place}"/>'
