"""Two readings of one page's list or method. Either may have lost a part, so the fuller is taken."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import lru_cache
from itertools import pairwise

from recipes.foods import foods_named, load_catalogue
from recipes.importing.formats.text_parts import is_an_order, is_step
from recipes.importing.found import Found, FoundStep, unlisted
from recipes.importing.recipe_words import ends_with, words_of

MOST_LINES = 200
# Lines or steps that repeat this share of the others are the recipe again, in other units or another size.
_REPEATED = 0.8


def together(first: Found | None, second: Found | None) -> Found:
    """The first, with its gaps filled from the second. What else the second says is set aside."""
    if not first or not second:
        return first or second or Found("")
    if _has_more_parts(second, first):
        return filled_in(first, second, second.ingredients, second.steps or first.steps)
    steps = second.steps if is_same_method(first, second) else fuller_method(first.steps, second.steps)
    return filled_in(first, second, fuller_list(first.ingredients, second.ingredients), steps)


def filled_in(first: Found, second: Found, lines: tuple[str, ...], steps: tuple[FoundStep, ...]) -> Found:
    """As `together`, where the list and the method are already chosen."""
    gaps = {f.name: getattr(second, f.name) for f in fields(Found) if not getattr(first, f.name)}
    kept = replace(replace(first, **gaps), ingredients=lines, steps=steps)
    taken = set(map(squashed, [*lines, *kept.notes, *(step.instruction for step in steps)]))
    said = [text for each in (first, second) for text in _said(each) if squashed(text) not in taken]
    return replace(kept, set_aside=tuple(dict.fromkeys(said)))


def _said(found: Found) -> list[str]:
    return [*found.ingredients, *(step.instruction for step in found.steps), *found.notes, *found.set_aside]


def _has_more_parts(fuller: Found, found: Found) -> bool:
    """A scraper reads a recipe without the recipes inside it."""
    more = fuller.ingredients[len(found.ingredients) :]
    return fuller.ingredients[: len(found.ingredients)] == found.ingredients and any(
        line.endswith(":") for line in more[:1]
    )


def is_same_method(flat: Found, structured: Found) -> bool:
    """A scraper flattens the method, so that sections and the names of steps become steps."""
    words = squashed("".join(step.section + step.instruction for step in structured.steps))
    sentences = [step.instruction for step in flat.steps if len(step.instruction) >= 40]
    same_size = len(structured.steps) <= len(flat.steps) <= 3 * len(structured.steps)
    return same_size and all(squashed(sentence)[-30:] in words for sentence in sentences)


def fuller_list(kept: Sequence[str], other: Sequence[str]) -> tuple[str, ...]:
    """`kept`, with the lines, words and headings that only the other has.

    If each has a line that the other lacks, `kept` gains no line. The caller sets the other's aside.
    """
    if not kept or max(len(kept), len(other)) > MOST_LINES or kept == other:
        return tuple(kept or other)
    kept = [part for line in kept for part in _unglued(line, other)]
    other = [part for line in other for part in _unglued(line, kept)]
    twins = _twins(kept, other)
    mended = [_fuller_line(line, other[twins[at]]) if at in twins else line for at, line in enumerate(kept)]
    if any(at not in twins for at, line in enumerate(kept) if not _is_heading(line)):
        return tuple(mended)
    ours = {twin: at for at, twin in twins.items()}
    more = {at for at, line in enumerate(other) if at not in ours and not _is_heading(line)}
    if _is_a_repeat(other, sorted(more), kept):
        known = _all_foods(kept)
        doubts = [unlisted(other[at]) for at in sorted(more) if not _foods(other[at]) <= known]
        return (*mended, *doubts)
    has_headings = any(map(_is_heading, kept))
    if not more and (has_headings or sorted(ours) != [twins[at] for at in sorted(twins)]):
        return tuple(mended)
    keeps_own_headings = has_headings and not any(map(_is_heading, other))
    lines: list[str] = []
    for at, line in enumerate(other):
        if at not in ours and at not in more:
            continue
        above = kept[: ours.get(at, 0)][-1:] if keeps_own_headings else list(other[:at][-1:])
        if above and _is_heading(above[0]) and above != lines[-1:] and not _is_heading(line):
            lines += above
        lines.append(mended[ours[at]] if at in ours else line)
    return tuple(lines)


def fuller_method(kept: Sequence[FoundStep], other: Sequence[FoundStep]) -> tuple[FoundStep, ...]:
    """The other, if it has all of `kept`, in more steps."""
    if not kept or not len(kept) < len(other) <= MOST_LINES:
        return tuple(kept or other)
    said = _all_said(kept)
    known = [at for at, step in enumerate(other) if squashed(step.instruction) in said]
    # Beyond the known steps, a sentence may be the author's farewell.
    added = [
        step
        for at, step in enumerate(other)
        if at not in known
        and is_step(step.instruction)
        and (min(known, default=0) < at < max(known, default=0) or is_an_order(step.instruction))
    ]
    if 2 * len(added) >= len(kept) > 2 and _share_known(added, kept) >= _REPEATED:
        return tuple(kept)
    steps = [step for at, step in enumerate(other) if at in known or step in added]
    also_said = _all_said(steps)
    is_whole = all(squashed(step.instruction) in also_said for step in kept)
    return tuple(steps if is_whole and len(steps) > len(kept) else kept)


def _all_said(steps: Sequence[FoundStep]) -> str:
    return squashed("".join(step.instruction for step in steps))


def _share_known(steps: Sequence[FoundStep], others: Sequence[FoundStep]) -> float:
    known = {word for step in others for word in words_of(step.instruction)}
    words = [word for step in steps for word in words_of(step.instruction)]
    return sum(word in known for word in words) / max(len(words), 1)


def squashed(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def is_within(line: Sequence[str], other: Sequence[str]) -> bool:
    """Whether the other has these words, and at most a remark or a second measure besides."""
    if not line or line[0] not in other:
        return False
    return other[: len(line)] == line or (len(other) <= len(line) + 4 and set(line) <= set(other))


def _is_heading(line: str) -> bool:
    return line.endswith(":")


def _unglued(line: str, other: Sequence[str]) -> Sequence[str]:
    key = squashed(line)
    pairs = (pair for pair in pairwise(other) if len(pair[0]) < len(line) and not _is_heading(pair[0]))
    return next((pair for pair in pairs if squashed("".join(pair)) == key), [line])


def _twins(kept: Sequence[str], other: Sequence[str]) -> dict[int, int]:
    """For each line's place, that of the same line in the other list. The closest wordings pair first."""
    ours = {at: words_of(line) for at, line in enumerate(kept) if not _is_heading(line)}
    theirs = {at: words_of(line) for at, line in enumerate(other)}
    listed = [at for at in theirs if not _is_heading(other[at])]
    twins: dict[int, int] = {}
    for places, is_same in (
        (listed, lambda a, b: "".join(ours[a]) == "".join(theirs[b])),
        (theirs, lambda a, b: ours[a] == theirs[b]),
        (listed, lambda a, b: is_within(ours[a], theirs[b]) or is_within(theirs[b], ours[a])),
        (listed, lambda a, b: bool(_foods(kept[a]) & _foods(other[b]))),
    ):
        for at in [at for at in ours if at not in twins]:
            free = (place for place in places if place not in twins.values())
            twin = next((place for place in free if is_same(at, place)), None)
            if twin is not None:
                twins[at] = twin
    return twins


def _fuller_line(line: str, other: str) -> str:
    """The other, if this is a piece of it: "5 cups" of "1.5 cups", or "4 tart" of "4 tart apples"."""
    if _is_heading(other):
        return other
    if line.replace(" ", "") == other.replace(" ", ""):
        return max(line, other, key=lambda text: len(re.findall(r"\w+", text)))
    before, found, after = other.partition(line)
    # "2 eggs" is no piece of "12 eggs", which a reader who has scaled the page may be shown.
    lost_an_amount = re.fullmatch(r"[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞ .,/–-]*(?<!\d)(?:[a-z]+\.? )?", before)
    lost_a_food = after and not before and _foods(other) - _foods(line)
    return other if found and (lost_an_amount or lost_a_food) else line


def _is_a_repeat(other: Sequence[str], more: list[int], kept: Sequence[str]) -> bool:
    """Not under the name of a part: a chocolate batter may differ from the plain one by a single line."""
    if len(more) < max(2, _REPEATED * len(kept)):
        return False
    name = other[more[0] - 1] if more[0] else ""
    if _is_heading(name) and (_foods(name) or ends_with("parts", name)):
        return False
    known = _all_foods(kept)
    return sum(_foods(other[at]) <= known for at in more) >= _REPEATED * len(more)


def _all_foods(lines: Sequence[str]) -> set[str]:
    return {food for line in lines for food in _foods(line)}


@lru_cache(maxsize=2 * MOST_LINES)
def _foods(line: str) -> frozenset[str]:
    return frozenset(foods_named(line, load_catalogue()))
