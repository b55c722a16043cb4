"""Which ingredient lines a word in the method means."""

from collections.abc import Sequence
from functools import cache

from recipes.foods.amounts.measures import Measure
from recipes.foods.amounts.units import convert
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.lines.line import Line
from recipes.foods.prose.mentions import Mention
from recipes.foods.steps.finding import Sentence


class ListedLines:
    def __init__(self, lines: Sequence[Line], catalogue: Catalogue) -> None:
        self._lines, self._catalogue = [line for line in lines if line.foods], catalogue
        self._meant = cache(self._find)
        self.ways_of = cache(self._ways_of)

    def meant_by(self, mention: Mention) -> list[Line]:
        return self._meant(mention.food, mention.key)

    def with_amount(self, mention: Mention, measure: Measure) -> Line | None:
        """The line that lists just this much of the food."""
        for line in self.meant_by(mention):
            stated = [way for way, _ in self.ways_of(line.text)]
            stated += [Measure(line.quantity, None, line.unit)] if line.quantity else []
            if any(convert(measure.quantity, measure.unit, way.unit) == way.quantity for way in stated):
                return line
        return None

    def _find(self, named: str, key: str) -> list[Line]:
        """That very food, or failing that, "the oil" for olive oil and "lime juice" for limes."""
        kinds = self._catalogue.kinds
        return [line for line in self._lines if named in line.foods] or [
            line
            for line in self._lines
            if any(named in kinds(food) or food in kinds(named) for food in line.foods)
            or f" {key} " in f" {phrase_key(line.item)} "
        ]

    def _ways_of(self, text: str) -> list[tuple[Measure, str]]:
        """A line's amount in each way that it says it, with the words: "2 cups" and "240 g"."""
        amount = next(Sentence(text, self._catalogue).amounts(), None)
        ways = amount.ways if amount and not amount.is_packed else []
        return [(way.measure, text[way.start : way.end]) for way in ways]
