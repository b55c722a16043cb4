"""The method as a cook follows it: with its amounts scaled, its timers, and what each step calls for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from recipes.cooking.timers import Timer, timers_in
from recipes.foods import Catalogue, Line, Mention, find_mentions, phrase_key, read_line, scale_line

_NUMBER = r"(?:\d{1,4} ?[¼-¾⅐-⅞]|(?:\d{1,3} )?\d/\d|\d{1,4}(?:\.\d{1,2})?|[¼-¾⅐-⅞])"
_UNIT = r"(?:k?g|ml|litres?|liters?|tsp|tbsp|teaspoons?|tablespoons?|cups?|oz|ounces?|lbs?|pounds?)"
# An amount that runs up to a food's name. "200 g/7 oz" and "200 g (7 oz)" do not match, and stay whole.
_SHARE = re.compile(
    rf"(?<![\w/(.,–-])(?<!/ )(?<!\dx )(?<! x )(?P<amount>{_NUMBER}(?:(?: to | ?[-–] ?){_NUMBER})? ?{_UNIT}) "
    r"(?:(?:of|the|more|remaining|reserved|boiling|hot|warm|cold|melted|chopped|grated) ){0,4}$",
    re.IGNORECASE,
)
_LONGEST_SHARE = 70
_MOST_SCALED = 30  # In one step.
# "1 tsp of the oil for each pancake" is the same however many there are.
_PER_PIECE = re.compile(r"\b(each|per|every|at a time|apiece)\b", re.IGNORECASE)
# These share out other foods, or the time.
_NOT_PER_PIECE = re.compile(r"\b(half|third|quarter) each\b|\bminutes? (on )?(each|per) side", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])|\n")


@dataclass(frozen=True)
class Words:
    text: str
    was: str = ""  # The amount as written, where this is a scaled one.


@dataclass(frozen=True)
class CookingStep:
    section: str
    words: list[Words]
    timers: list[Timer]
    calls_for: list[str]  # The ingredient lines that no earlier step has named.


@dataclass(frozen=True)
class Scale:
    factor: Fraction
    units: str
    catalogue: Catalogue

    def line(self, line: Line) -> str:
        return scale_line(line, self.factor, self.units, self.catalogue)


@dataclass(frozen=True)
class _Named:
    """A food in a step, with the amount that stands before it, if any."""

    mention: Mention
    name: str
    amount: str = ""
    amount_at: int = 0
    per_piece: bool = False


class _Listed:
    """Which ingredient lines a word in the method means."""

    def __init__(self, lines: Sequence[Line], catalogue: Catalogue) -> None:
        self.lines, self.catalogue = [line for line in lines if line.foods], catalogue
        self._meant = cache(self._find)

    def meant_by(self, mention: Mention) -> list[Line]:
        return self._meant(mention.food, mention.key)

    def _find(self, named: str, key: str) -> list[Line]:
        """That very food, or failing that, "the oil" for olive oil and "lime juice" for limes."""
        kinds = self.catalogue.kinds
        return [line for line in self.lines if named in line.foods] or [
            line
            for line in self.lines
            if any(named in kinds(food) or food in kinds(named) for food in line.foods)
            or f" {key} " in f" {phrase_key(line.item)} "
        ]


def follow(steps: Sequence[dict[str, str]], lines: Sequence[Line], scale: Scale) -> list[CookingStep]:
    listed, followed = _Listed(lines, scale.catalogue), []
    waiting = {id(line) for line in listed.lines if line.quantity}
    for step in steps:
        text, calls_for = step["instruction"], []
        named = list(_foods_in(text, scale.catalogue))
        for food in named:
            if line := next((line for line in listed.meant_by(food.mention) if id(line) in waiting), None):
                waiting.remove(id(line))
                # Beside "2 tbsp of the oil", the whole of the oil would mislead.
                if not food.amount:
                    calls_for.append(scale.line(line))
        # Only an amount of a listed food, or of water, grows. A tin's size and a spoon of batter do not.
        growing = [food for food in named if food.mention.food == "water" or listed.meant_by(food.mention)]
        words = list(_scaled(text, growing, scale))
        followed.append(CookingStep(step.get("section", ""), words, timers_in(text), calls_for))
    return followed


def _foods_in(text: str, catalogue: Catalogue) -> Iterator[_Named]:
    start = 0
    for sentence in _SENTENCE_END.split(text):
        per_piece = bool(_PER_PIECE.search(_NOT_PER_PIECE.sub("", sentence)))
        for mention in find_mentions(sentence, catalogue, in_method=True):
            share = _SHARE.search(sentence, max(0, mention.start - _LONGEST_SHARE), mention.start)
            name = sentence[mention.start : mention.end]
            if share:
                yield _Named(mention, name, share["amount"], start + share.start(), per_piece)
            else:
                yield _Named(mention, name)
        start += len(sentence) + 1


def _scaled(text: str, foods: Sequence[_Named], scale: Scale) -> Iterator[Words]:
    done = 0
    for food in [food for food in foods if food.amount and not food.per_piece][:_MOST_SCALED]:
        written = f"{food.amount} {food.name}"
        scaled = scale.line(read_line(written, scale.catalogue))
        if scaled != written and scaled.endswith(f" {food.name}"):
            yield Words(text[done : food.amount_at])
            yield Words(scaled.removesuffix(f" {food.name}"), was=food.amount)
            done = food.amount_at + len(food.amount)
    yield Words(text[done:])
