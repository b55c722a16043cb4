"""Rewrite a method's amounts, temperatures and sizes. What may or may not grow is marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import takewhile

from recipes.foods.amounts.display import SPOONS, inflect, is_poured
from recipes.foods.amounts.measures import Measure
from recipes.foods.amounts.rescaling import pack_size, scale_amount, system_of, systems_for
from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.lines.line import Line, read_line
from recipes.foods.lines.scaling import Edit, scale_line
from recipes.foods.prose.mentions import Mention
from recipes.foods.steps.finding import ARTICLES, PLAIN_MARKS, Amount, Sentence, Stated
from recipes.foods.steps.kinds import Kind, kind_of
from recipes.foods.steps.lengths import length_edits
from recipes.foods.steps.listed_lines import ListedLines
from recipes.foods.steps.temperatures import temperature_edits

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!sp\.)(?<!oz\.) (?=[A-Z(])|\n")
_REPEAT = re.compile(r"\brepeat(?:ing)?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Words:
    text: str
    was: str = ""  # As written, where that differs.
    is_original: bool = False  # An amount that was not scaled, though it may need to be.


@dataclass(frozen=True)
class NamedFood:
    mention: Mention  # Its positions point into the step.
    lines: list[Line]  # The ingredient lines that it may mean, the likeliest first.
    has_amount: bool


@dataclass
class ScaledStep:
    words: list[Words] = field(default_factory=list)
    foods: list[NamedFood] = field(default_factory=list)


@dataclass(frozen=True)
class _Change:
    start: int
    end: int
    text: str
    is_original: bool = False


class Scaler:
    """One recipe's lines and steps, for `factor` times the number that it `serves`."""

    def __init__(
        self, lines: Sequence[Line], *, serves: float, factor: Fraction, system: str, catalogue: Catalogue
    ) -> None:
        self._listed = ListedLines(lines, catalogue)
        self._serves, self._factor, self._system, self._catalogue = serves, float(factor), system, catalogue
        self._scaled_phrase = cache(self._scale_phrase)

    def line(self, line: Line) -> str:
        return self._line(line, self._factor)

    def _line(self, line: Line, factor: float) -> str:
        text = scale_line(line, factor, self._system, self._catalogue)
        return "".join(words.text for words in _applied(text, self._conversions(text)))

    def step(self, text: str) -> ScaledStep:
        changes, foods, start = self._conversions(text), [], 0
        last_repeat = max((found.start() for found in _REPEAT.finditer(text)), default=-1)
        for written in _SENTENCE_END.split(text):
            sentence = Sentence(written, self._catalogue)
            found, named = self._read(sentence, is_repeated=start <= last_repeat)
            changes += [replace(each, start=each.start + start, end=each.end + start) for each in found]
            for food in named:
                moved = replace(food.mention, start=food.mention.start + start, end=food.mention.end + start)
                foods.append(NamedFood(moved, food.lines, food.has_amount))
            start += len(written) + 1
        return ScaledStep(list(_applied(text, changes)), foods)

    def _conversions(self, text: str) -> list[_Change]:
        edits = [*temperature_edits(text, self._system), *length_edits(text, self._system)]
        return [_Change(*edit) for edit in edits]

    def _read(self, sentence: Sentence, *, is_repeated: bool) -> tuple[list[_Change], list[NamedFood]]:
        changes: list[_Change] = []
        measured: dict[int, Line | None] = {}  # By where each food with an amount starts.
        for amount in sentence.amounts():
            lines = self._listed.meant_by(amount.food) if amount.food else []
            whole = self._listed.with_amount(amount.food, amount.measure) if amount.food else None
            kind = kind_of(
                amount,
                sentence,
                is_listed=bool(lines),
                is_all_of_it=bool(whole),
                is_repeated=is_repeated,
                serves=self._serves,
            )
            changes += self._changes(amount, kind, sentence, whole or next(iter(lines), None))
            if amount.food and kind in (Kind.SHARE, Kind.PER_PIECE, Kind.UNCLEAR):
                measured |= dict.fromkeys(_sharing_it(amount, sentence)) | {amount.food.start: whole}
        foods = []
        for mention in sentence.mentions:
            whole = measured.get(mention.start)
            lines = [whole] if whole else self._listed.meant_by(mention)
            foods.append(NamedFood(mention, lines, mention.start in measured))
        return changes, foods

    def _changes(self, amount: Amount, kind: Kind, sentence: Sentence, line: Line | None) -> list[_Change]:
        if kind == Kind.NO_AMOUNT:
            return []
        if kind == Kind.VESSEL:
            return [_Change(*edit) for edit in self._vessel(amount, sentence)]
        if kind == Kind.YIELD:
            return [_Change(*self._yield(amount.ways[0], sentence))] if self._factor != 1 else []
        grows = not (line and line.is_fixed)
        factor = self._factor if kind == Kind.SHARE and grows else 1
        if amount.food and (amount.is_packed or not amount.ways[0].is_measured) and _is_a_line(amount):
            edits = [self._as_a_line(amount, sentence, factor)]
        else:
            edits = list(self._measures(amount, sentence, line, factor))
        changes = [_Change(*edit) for edit in edits]
        if kind == Kind.UNCLEAR and grows and self._factor != 1:
            changes[-1] = replace(changes[-1], is_original=True)
        return changes

    def _measures(
        self, amount: Amount, sentence: Sentence, line: Line | None, factor: float
    ) -> Iterator[Edit]:
        food = self._food_measured(amount, line)
        systems = systems_for([way.measure for way in amount.ways], self._system, food)
        for way, system in zip(amount.ways, systems, strict=True):
            measure, written, times = way.measure, sentence.text[way.start : way.end], factor
            if line and food and len(amount.ways) == 1 and (twin := self._in_the_lines_words(measure, line)):
                measure, written, times = twin[0], twin[1], factor * twin[2]
            yield way.start, way.end, scale_amount(measure, written, times, system, food, measure.unit)

    def _food_measured(self, amount: Amount, line: Line | None) -> Food | None:
        """ "The flour" weighs what the listed bread flour weighs. "½ cup each of" has no one weight."""
        if not amount.food or "each" in amount.between:
            return None
        named = self._catalogue.foods[amount.food.food]
        if line and line.food and named.name in self._catalogue.kinds(line.food) and not is_poured(named):
            return self._catalogue.foods[line.food]
        return named

    def _in_the_lines_words(self, measure: Measure, line: Line) -> tuple[Measure, str, float] | None:
        """Beside "2 cups (240 g) flour", a step's cup is 120 g, whatever a cup usually weighs."""
        if system_of(measure.unit) in (None, self._system) or measure.quantity_max:
            return None
        ways = self._listed.ways_of(line.text)
        own = next((way for way in ways if system_of(way[0].unit) == self._system), None)
        same = next((way for way, _ in ways if way.unit == measure.unit), None)
        return (*own, float(measure.quantity / same.quantity)) if own and same else None

    def _as_a_line(self, amount: Amount, sentence: Sentence, factor: float) -> Edit:
        """ "2 small onions" and "1 (400 g) tin of beans" read as the ingredient list has them."""
        has_article = amount.is_packed and sentence.keys[amount.first - 1] in ARTICLES
        start, end = sentence.tokens[amount.first - has_article].start, sentence.tokens[amount.after - 1].end
        written = sentence.text[start:end]
        old, new = written.split(" "), self._scaled_phrase(written, factor).split(" ")
        if old[0].lower() in ARTICLES and new[0] == "1":
            new[0] = old[0]
        if new == old:
            return start, end, written
        # The words at the end that stay are no part of the change.
        pairs = zip(old[:0:-1], new[:0:-1], strict=False)
        same = [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
        return start, end - sum(len(word) + 1 for word in same), " ".join(new[: len(new) - len(same)])

    def _scale_phrase(self, text: str, factor: float) -> str:
        return self._line(read_line(text, self._catalogue), factor)

    def _vessel(self, amount: Amount, sentence: Sentence) -> Iterator[Edit]:
        sizes = [way for way in amount.ways if way.is_measured]
        # A "12-cup muffin tin" has twelve holes.
        if len(sizes) == 1 and sizes[0].measure.unit not in (*SPOONS, "cup"):
            written = sentence.text[sizes[0].start : sizes[0].end]
            yield (
                sizes[0].start,
                sizes[0].end,
                pack_size(sizes[0].measure, written, self._system, is_tinned=False),
            )

    def _yield(self, stated: Stated, sentence: Sentence) -> Edit:
        ends = (stated.measure.quantity, stated.measure.upper)
        counts = [max(int(float(count) * self._factor + 0.5), 1) for count in ends]
        numbers = "–".join(dict.fromkeys(map(str, counts)))
        if not stated.measure.unit:
            return stated.start, stated.end, numbers
        *_, word = sentence.text[stated.start : stated.end].split()
        return (
            stated.start,
            stated.end,
            " ".join(filter(None, [numbers, stated.measure.size, inflect(word, counts[1])])),
        )


def _is_a_line(amount: Amount) -> bool:
    """ "2 of the eggs" keeps its plural whatever the number."""
    return bool(amount.measure.unit or amount.is_packed) or "of" not in amount.between


def _sharing_it(amount: Amount, sentence: Sentence) -> list[int]:
    """Where the other foods of "1 tbsp each of fish sauce and sugar" start."""
    if "each" not in amount.between:
        return []
    return [mention.start for mention in sentence.mentions if 0 < mention.start - amount.ways[0].end < 80]


def _applied(text: str, changes: Sequence[_Change]) -> Iterator[Words]:
    done = 0
    for change in sorted(changes, key=lambda change: change.start):
        written = text[change.start : change.end]
        is_changed = change.text != written.translate(PLAIN_MARKS)
        if change.start >= done and (is_changed or change.is_original):
            yield Words(text[done : change.start])
            yield Words(
                change.text if is_changed else written, written if is_changed else "", change.is_original
            )
            done = change.end
    yield Words(text[done:])
