"""Writes pages out as the text that a person would type, and finds the recipes in that."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from recipes.importing.formats.text import read_text
from recipes.importing.formats.text_parts import part_named
from recipes.importing.found import Found, FoundStep, Unreadable
from recipes.importing.paper.boxes import Page
from recipes.importing.paper.paragraphs import Paragraph, paragraphs_of
from recipes.importing.paper.rows import rows_of
from recipes.importing.paper.signs import foods_in, has_amount, is_an_order, is_measured_food
from recipes.importing.recipe_words import any_of, words_of
from recipes.importing.values import STEP_NUMBER

_ADVICE = "Photograph one page at a time, flat, close and in good light, or type the recipe in."
_LONGEST_DRAFT = 150


def recipes_on(pages: Sequence[Page]) -> list[Found]:
    """Each is unconfirmed, and has the pictures of its pages."""
    paragraphs = list(paragraphs_of(rows_of(pages)))
    recipes = read_text("\n".join(_typed(paragraphs))) or [_draft(paragraphs)]
    starts = _starts(recipes, paragraphs)
    ends = [max(start, end - 1) for start, end in zip(starts, [*starts[1:], len(paragraphs)], strict=True)]
    spans = [
        (paragraphs[a].first.page, paragraphs[b].last.page + 1) for a, b in zip(starts, ends, strict=True)
    ]
    if len(recipes) == 1:
        spans = [(0, len(pages))]  # With any page on which nothing could be read.
    return [
        replace(
            recipe, unconfirmed=True, has_own_scans=True, scans=tuple(page.jpeg for page in pages[start:end])
        )
        for recipe, (start, end) in zip(recipes, spans, strict=True)
    ]


def _typed(paragraphs: list[Paragraph]) -> Iterator[str]:
    """With the headings that a book leaves to its layout."""
    part = ""
    has_begun = not any(paragraph.kind == "title" for paragraph in paragraphs)
    for at, paragraph in enumerate(paragraphs):
        if paragraph.kind == "title" or paragraph.first.stands_apart or paragraph.first.starts_column:
            yield ""
        named = part_named(paragraph.text)
        if paragraph.kind == "title":
            part, has_begun = "", True
        elif named:
            part = "Ingredients" if named["ingredients"] else "Method"
        elif part != "Ingredients" and _starts_a_list(paragraphs[at : at + 4], is_first=not at):
            part, has_begun = "Ingredients", True
            yield part
        elif has_begun and part != "Method" and _starts_the_method(paragraph, is_after_list=bool(part)):
            part = "Method"
            yield part
        yield f"# {paragraph.text}" if paragraph.kind == "title" else paragraph.text


def _starts_a_list(paragraphs: list[Paragraph], *, is_first: bool) -> bool:
    first, *rest = paragraphs
    items = list(takewhile(lambda each: each.kind == "item", paragraphs))
    if sum(is_measured_food(item.text) for item in items) < 2:
        return False
    if has_amount(first.text):
        # The "6" under "Servings" is set apart from the list.
        return is_measured_food(first.text) or not (rest[0].first.stands_apart or rest[0].first.starts_column)
    # Anything else may be a title in plain type.
    is_heading = first.text.endswith(":") or bool(any_of("served").match(first.text))
    return is_heading and has_amount(rest[0].text) and not is_first


def _starts_the_method(paragraph: Paragraph, *, is_after_list: bool) -> bool:
    if paragraph.kind != "prose" or ("to taste" in paragraph.text[:40] and not is_an_order(paragraph.text)):
        return False
    return is_after_list or bool(STEP_NUMBER.match(paragraph.text))


def _draft(paragraphs: list[Paragraph]) -> Found:
    """The words as they were read, for the person to sort out, if they are about food at all."""
    texts = [paragraph.text for paragraph in paragraphs]
    if not texts:
        raise Unreadable(f"No text could be made out. {_ADVICE}")
    if len(texts) > _LONGEST_DRAFT or len({food for text in texts for food in foods_in(text)}) < 2:
        raise Unreadable(f"No recipe was found in the text, which starts “{' '.join(texts)[:80]}”. {_ADVICE}")
    title = texts.pop(0) if len(texts[0]) <= 100 else "Untitled recipe"
    return Found(title, steps=tuple(map(FoundStep, texts)), meal_types=("dinner",))


def _starts(recipes: list[Found], paragraphs: list[Paragraph]) -> list[int]:
    """Where each title is. A table of contents has it too, so one in large type is preferred."""
    starts = [0]
    for recipe in recipes:
        later = range(starts[-1] + (len(starts) > 1), len(paragraphs))
        same = [at for at in later if words_of(paragraphs[at].text) == words_of(recipe.title)]
        starts.append(min(same, key=lambda at: paragraphs[at].kind != "title", default=starts[-1]))
    return starts[1:]
