"""A method as publishing tools mangle it: steps run together, stray commas, and headings as steps."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from recipes.importing.formats.fields import label_in
from recipes.importing.found import FoundStep
from recipes.importing.values import STEP_NUMBER, unnumbered

_NEXT_NUMBER = re.compile(
    r"(?:(?<=[.!?)])\s+|(?<=[^\W\d][.!]))(?:(?i:step) ?(\d\d?)[.):]?|(\d\d?)[.)])\s*(?=[A-Z])"
)
# A list that a script printed: "Chop.,Fry.".
_COMMA = re.compile(r"(?<=[.!?]),+(?=[A-Z])")
# Paragraphs that lost their tags: "Chop.Fry.".
_NO_SPACE = re.compile(r"\n|(?<=[a-z]{2}[.!])(?=[A-Z][a-z])")
_NUMBERED_NAME = re.compile(r"\d\d? ([A-Z][^.!?\d]{1,60})")


def separated(steps: Iterable[FoundStep]) -> tuple[FoundStep, ...]:
    given = [step for step in steps if _has_words(step.instruction)]
    pieces = [
        FoundStep(piece, step.section)
        for step in given
        for text in _pieces(step.instruction, is_whole_method=len(given) == 1)
        if _has_words(piece := unnumbered(text.lstrip(", ")).strip())
    ]
    return tuple(_under_their_headings(pieces))


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def _pieces(text: str, *, is_whole_method: bool) -> list[str]:
    pieces = [piece for part in _COMMA.split(text) for piece in _by_number(part)]
    return _NO_SPACE.split(text) if is_whole_method and len(pieces) == 1 else pieces


def _by_number(text: str) -> Iterator[str]:
    """Only numbers that count up by one part steps."""
    first = STEP_NUMBER.match(text)
    expected = int(re.sub(r"\D", "", first[0])) + 1 if first else 2
    start = 0
    for number in _NEXT_NUMBER.finditer(text):
        if int(number[1] or number[2]) == expected:
            yield text[start : number.start()]
            start, expected = number.end(), expected + 1
    yield text[start:]


def _under_their_headings(steps: list[FoundStep]) -> Iterator[FoundStep]:
    heading = ""
    for step, below in pairwise([*steps, FoundStep("")]):
        name = "" if step.section else _heading_in(step.instruction)
        if name and below.instruction and not below.section and not _heading_in(below.instruction):
            heading = name
        else:
            heading = "" if step.section else heading
            yield FoundStep(step.instruction, step.section or heading)


def _heading_in(text: str) -> str:
    """ "## Sauce", "For the sauce:", or a title such as "2 Make the sauce"."""
    numbered = _NUMBERED_NAME.fullmatch(text)
    return numbered[1] if numbered else label_in(text)
