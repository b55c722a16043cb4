"""Read a recipe's notes. A food in them counts as one in the method does, unless it is only a swap."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import clean
from recipes.foods.lines.line import Line
from recipes.foods.prose.mentions import find_mentions, foods_named
from recipes.foods.prose.method import read_method
from recipes.foods.prose.passage import Passage
from recipes.foods.safety.dismissals import Rule, Word
from recipes.foods.safety.profile import Entry

_MARKER = re.compile(r"^(?:\d{1,2}[.)] |[\W_])+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_MEASURED_LIST = re.compile(r"(?:[^:]{1,30}: ?)?[\d¼-¾⅐-⅞].*, ")
_REFUSED = re.compile(r"(?:\b(?:no|not|cannot|never)|n['’]t) (?:(?:be|a|any|good|real|really) ){0,2}$", re.I)
_ANOTHER_WAY = re.compile(r"instead of \w+ing(?: (?:it|them)\b|[,.!]|$)", re.I)
_REPLACED = re.compile(
    r"(?:^|\b(?:swap|swap out|replace|substitute|sub|for|instead of|in place of) )"
    r"(the .+?)(?= (?:for|with|by|can|could|may|use)\b|[,.;:!?()]|$)",
    re.I,
)
_BRACKETS = re.compile(r"\(([^()]*)\)")


@dataclass(frozen=True)
class Clause:
    text: str

    @property
    def is_an_order(self) -> bool:
        return bool(_any_of("adding").match(self.text))

    @property
    def adds_food(self) -> bool:
        return bool(_any_of("adding", "eaten_with").search(self.text))

    @property
    def passed_over_as(self) -> Rule | None:
        if self.adds_food:
            return None
        if self._is_a_swap:
            return Rule.OFFERED_INSTEAD
        # "Nut allergy?" leads up to advice.
        is_asked = self.text.endswith("?") and not _any_of("offering").match(self.text)
        return Rule.QUESTION if is_asked else None

    @property
    def replaced(self) -> list["Clause"]:
        """ "Swap the peanuts for seeds" says that the dish has peanuts, even if no line does."""
        is_a_swap = self.passed_over_as == Rule.OFFERED_INSTEAD
        return [Clause(words) for words in _REPLACED.findall(self.text)] if is_a_swap else []

    @property
    def _is_a_swap(self) -> bool:
        """Not "fry in peanut oil instead of baking", nor "there is no substitute for sesame oil"."""
        swap = _any_of("swapped").search(self.text)
        if not swap:
            return False
        before, rest = self.text[: swap.start()], self.text[swap.start() :]
        return not (
            _any_of("using").match(before)
            or _MEASURED_LIST.match(before)
            or _REFUSED.search(before)
            or _ANOTHER_WAY.match(rest)
        )


def clauses_of(text: str) -> Iterator[Clause]:
    """Parted where a swap may end and an addition begin: "swap the rice for quinoa, and add peanuts"."""
    verb = _any_of("adding", "swapping").pattern
    more = r"(?:\bplus|, and) (?=[\d¼-¾⅐-⅞]|a |some )"
    joint = re.compile(rf";|{more}|(?:[,:–—]|\b(?:and|or|but|then)\b)\s+(?=(?:you can )?{verb})", re.I)
    for row in text.splitlines():
        for sentence in _SENTENCE_END.split(_MARKER.sub("", clean(row))):
            parts = (part.strip() for piece in _swaps_apart(sentence) for part in joint.split(piece))
            yield from map(Clause, filter(None, parts))


def _swaps_apart(sentence: str) -> Iterator[str]:
    """A swap in brackets excuses nothing outside them: "50 g peanuts (sub cashews)"."""
    start = 0
    for aside in _BRACKETS.finditer(sentence):
        if _any_of("swapped").search(aside[1]):
            yield from (sentence[start : aside.start()], aside[1])
            start = aside.end()
    yield sentence[start:].lstrip(" .,")


def read_notes(
    notes: str,
    steps: Sequence[str],
    lines: Sequence[Line],
    title: str,
    headings: Sequence[str],
    catalogue: Catalogue,
    absent: Collection[str],
) -> list[Passage]:
    clauses = list(dict.fromkeys(each for clause in clauses_of(notes) for each in (clause, *clause.replaced)))
    if not clauses:
        return []
    counted = [clause for clause in clauses if not clause.passed_over_as]
    # As last steps would be: "the flour" is the listed gluten-free flour, and "the sauce" is made.
    as_steps = read_method([*steps, *(clause.text for clause in counted)], lines, title, headings, catalogue)
    read = dict(zip(counted, as_steps[len(steps) :], strict=True))
    # A title that was answered for no longer vouches for its foods.
    dish = () if absent else foods_named(title, catalogue)
    return [
        _counted(read[clause], clause, dish) if clause in read else _passed_over(clause, catalogue)
        for clause in clauses
    ]


def _counted(step: Passage, clause: Clause, dish: Collection[str]) -> Passage:
    rules = {entry.text: _rule_for(entry, clause, dish) for entry in step.entries}
    words = (Word(word.text, rule=rules[word.text]) if rules.get(word.text) else word for word in step.words)
    entries = (replace(entry, place="note") for entry in step.entries if not rules[entry.text])
    return Passage(step.text, "note", tuple(words), tuple(entries))


def _rule_for(entry: Entry, clause: Clause, dish: Collection[str]) -> Rule | None:
    if not entry.known:
        # Notes chat about shops, books and aunts, which a method does not.
        is_measured = clause.text[0].isnumeric()
        return None if clause.is_an_order or is_measured else Rule.REMARK
    # "Let the ice cream soften" speaks of the dish. The gate reads the title for itself.
    is_the_dish = all(use.food in dish for use in entry.uses)
    return Rule.OWN_NAME if is_the_dish and not clause.adds_food else None


def _passed_over(clause: Clause, catalogue: Catalogue) -> Passage:
    named = (clause.text[each.start : each.end] for each in find_mentions(clause.text, catalogue))
    return Passage(clause.text, "note", tuple(Word(name, rule=clause.passed_over_as) for name in named), ())


@cache
def _any_of(*names: str) -> re.Pattern[str]:
    listed = sorted(word.replace("-", " ") for name in names for word in read_data("notes")[name].split())
    return re.compile(rf"\b(?:{'|'.join(listed)})\b", re.I)
