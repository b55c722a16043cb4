"""The method as a cook follows it: with its amounts scaled, its timers, and what each step calls for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recipes.cooking.timer_names import NamedTimer, named_timers
from recipes.foods import Catalogue, Line, NamedFood, Scaler, Words


@dataclass(frozen=True)
class CookingStep:
    section: str
    words: list[Words]
    timers: list[NamedTimer]
    calls_for: list[str]  # The ingredient lines that no earlier step has named.


def follow(
    steps: Sequence[dict[str, str]], lines: Sequence[Line], scaler: Scaler, catalogue: Catalogue
) -> list[CookingStep]:
    waiting = {id(line) for line in lines if line.quantity}
    followed = []
    for step in steps:
        text = step["instruction"]
        scaled = scaler.step(text)
        calls_for = [scaler.line(line) for line in _first_named(scaled.foods, waiting)]
        timers = named_timers(text, [food.mention for food in scaled.foods], catalogue)
        followed.append(CookingStep(step.get("section", ""), scaled.words, timers, calls_for))
    return followed


def _first_named(foods: Sequence[NamedFood], waiting: set[int]) -> Iterator[Line]:
    """Takes the lines out of `waiting`. Beside "2 tbsp of the oil", the whole of the oil would mislead."""
    measured = {id(line) for food in foods if food.has_amount for line in food.lines}
    named = set()
    for food in foods:
        line = next((line for line in food.lines if id(line) in waiting), None)
        # A second "butter" in one step is the same butter, and not the frosting's.
        if line and (food.mention.key not in named or food.has_amount):
            waiting.remove(id(line))
            if id(line) not in measured:
                yield line
        named.add(food.mention.key)
