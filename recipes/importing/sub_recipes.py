"""A sauce or a topping that is written as a recipe of its own, and the dish that it belongs to."""

import re
from collections.abc import Sequence
from dataclasses import replace

from recipes.importing.formats import fields
from recipes.importing.found import Found, FoundStep
from recipes.importing.recipe_words import ends_with, words_of

_POURED_OVER = re.compile(r"\b(?:pour|drizzle|spoon|scatter|sprinkle)(?: it)? (?:over|on top)(?:\.|$)")


def with_part(dish: Found, part: Found) -> Found:
    """The dish with the part's lines and steps under its name."""
    lines = part.ingredients or (fields.missing_link(part.title),)
    return replace(
        dish,
        ingredients=(*dish.ingredients, *still_to_list(part.title, lines, dish.ingredients)),
        steps=(
            *dish.steps,
            *(FoundStep(step.instruction, step.section or part.title) for step in part.steps),
        ),
        notes=(*dish.notes, *part.notes),
        set_aside=(*dish.set_aside, *part.set_aside),
    )


def still_to_list(name: str, lines: Sequence[str], listed: Sequence[str]) -> list[str]:
    """Nothing if the dish's own list has all these lines, or they would be bought twice."""
    if all(line in listed or line.endswith(":") for line in lines):
        return []
    heading = fields.heading(name)
    if not heading and any(line.endswith(":") for line in listed):
        heading = ["Other ingredients:"]
    return [*heading, *lines]


def is_only_a_part(title: str) -> bool:
    """ "Dressing" and "For the sauce" name no dish."""
    name = [word for word in words_of(title) if word not in ("for", "the")]
    return len(name) == 1 and ends_with("parts", title)


def belongs_to(dish: Found, other: Found) -> bool:
    """Whether the dish calls for the other recipe, or that says that it goes on the dish."""
    return is_only_a_part(other.title) or calls_for(dish, other.title) or _goes_on(dish, other)


def calls_for(dish: Found, title: str) -> bool:
    """By its whole name, or as "the dressing"."""
    name = words_of(title)
    if name == words_of(dish.title):
        return False
    said = _text(dish.title, *dish.ingredients, *(step.instruction for step in dish.steps), *dish.notes)
    if len(name) > 1 and _text(title) in said:
        return True
    # "The rice" is the rice in the dish's list, even if a recipe called Rice follows.
    is_short_name = ends_with("parts", title) or (
        len(name) == 1 and _text(title) not in _text(*dish.ingredients)
    )
    return is_short_name and any(f" {word} {name[-1]} " in said for word in ("the", "with"))


def _goes_on(dish: Found, other: Found) -> bool:
    method = " ".join(step.instruction for step in other.steps).casefold()
    named = re.findall(r"\b(?:over|onto|on|on top of|with|alongside|into|through) the (\w+)", method)
    only_the_dish = set(words_of(dish.title)) - set(words_of(_text(other.title, *other.ingredients)))
    return not only_the_dish.isdisjoint(named) or bool(_POURED_OVER.search(method))


def _text(*texts: str) -> str:
    return f" {' '.join(words_of(' '.join(texts)))} "
