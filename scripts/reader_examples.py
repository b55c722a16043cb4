"""Reads the marked sentences in `data/examples`, whose README explains them."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from plans.language.days import Calendar
from plans.language.intents import INTENTS
from plans.language.marks import Clause, Mark
from plans.language.parts import MORE, NOT, SECOND, WHAT, WHEN, WHO, Part, marks_of
from plans.language.scene import PlannedMeal, Scene
from plans.language.vocabulary import DATA, read_data
from recipes.foods import clean, load_catalogue

_ROLES = {"<<": SECOND, "<": WHEN, "{": WHO, "[-": NOT, "[": WHAT}
_BRACKETED = re.compile(r"(<<|<|\{|\[-|\[)(.*?)(?:>>|>|\}|\])")


def example_lines(name: str = "*") -> list[str]:
    files = sorted((DATA / "examples").glob(f"{name}.txt"))
    return [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]


def example_calendar() -> Calendar:
    household, today = read_data("examples/household"), dt.date.min
    meals = tuple(PlannedMeal(today, "dinner", title) for title in household["planned"])
    return Calendar(Scene(today, meals, tuple(household["members"])), load_catalogue())


def parts_of(line: str, calendar: Calendar) -> list[Part]:
    names, texts = zip(*(piece.split(": ", 1) for piece in line.split(" | ")), strict=True)
    marked = " ".join(texts)
    spans = [
        (_ROLES[found[1]], _letters(marked[: found.start()]), _letters(marked[: found.end()]))
        for found in _BRACKETED.finditer(marked)
    ]
    placed = list(_placed(marks_of(_BRACKETED.sub(r"\2", marked), calendar)))
    marks = [replace(mark, role=_role(mark, start, end, spans)) for mark, start, end in placed]
    ends = [_letters(" ".join(texts[:count])) for count in range(1, len(texts))]
    cuts = [_first_word_from(placed, end) for end in ends]
    clauses = [Clause(marks[start:end]) for start, end in pairwise([0, *cuts, len(marks)])]
    return [Part(INTENTS[name], clause) for name, clause in zip(names, clauses, strict=True) if clause.marks]


def _letters(text: str) -> int:
    """Places are counted in letters and digits, which brackets and the tidying of spaces do not move."""
    return sum(map(str.isalnum, clean(text)))


def _placed(marks: list[Mark]) -> Iterator[tuple[Mark, int, int]]:
    before = 0
    for mark in marks:
        yield (
            mark,
            before + _letters(mark.sentence[: mark.start]),
            before + _letters(mark.sentence[: mark.end]),
        )
        before += _letters(mark.sentence) if mark.is_a("stop") else 0


def _first_word_from(placed: list[tuple[Mark, int, int]], place: int) -> int:
    words = (at for at, (mark, _, end) in enumerate(placed) if end > place and not mark.is_a("BREAK"))
    return next(words, len(placed))


def _role(mark: Mark, start: int, end: int, spans: list[tuple[str, int, int]]) -> str:
    for role, first, last in spans:
        if start < last and end > first and role in (WHAT, NOT):
            return MORE if start > first else role
        if start < last and end > first and not mark.is_a("BETWEEN_NAMES"):
            return role
    return ""
