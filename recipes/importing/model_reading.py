"""The model points out a recipe in plain text. Only what is really in the text is kept."""

import re
import unicodedata
from bisect import bisect
from dataclasses import replace
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from mealplanner.jobs.lease import Lease
from mealplanner.llm.calls import Question, keep_asking
from mealplanner.llm.failures import ModelFailure, Rejected
from mealplanner.llm.prompts import prompt
from mealplanner.llm.shapes import Answer
from recipes.importing.found import Found, FoundStep, Unreadable
from recipes.importing.recipe_words import ends_the_recipe
from recipes.importing.values import minutes, one_line, servings
from recipes.importing.web.page import ManyRecipes

MOST_TEXT = 24_000
_MEASURED = re.compile(r"[\W_]{0,3}[\d¼-¾⅐-⅞](?!\d*[.)] )")
_NO_FOOD = re.compile(r":$|^for |^\W*\d+ ?(?:serv|portion|people|min|hour|kcal|cal|x\b)|^advert", re.I)
Brief = Annotated[str, Field(max_length=60)]


class Copied(Answer):
    recipes: int
    title: str = Field(max_length=200)
    ingredients: list[Annotated[str, Field(max_length=400)]] = Field(max_length=100)
    steps: list[Annotated[str, Field(max_length=2000)]] = Field(max_length=60)
    servings: Brief
    prep_time: Brief
    cook_time: Brief
    total_time: Brief


QUESTION = Question("recipe_in_text", prompt("recipe_in_text", beside=__file__), Copied, urgent=True)


def read_with_model(
    lease: Lease, text: str, *, title: str = "", subject: str = "", is_page: bool = False
) -> Found:
    """`title` serves if the model's own is not in the text. Raises Unreadable."""
    whole, text = text, _likeliest_part(text)

    def verify(answer: Copied) -> Found | int:
        return verified(answer, text, title) if answer.recipes == 1 else answer.recipes

    try:
        read = keep_asking(lease, QUESTION, {"text": text}, verify=verify, subject=subject)
    except ModelFailure as failure:
        raise Unreadable(f"No recipe could be read. {failure} Paste just the recipe.") from None
    if isinstance(read, Found):
        return replace(read, set_aside=_not_copied(read, whole.split("\n"), is_page=is_page))
    if read > 1:
        raise ManyRecipes
    raise Unreadable("No recipe was found there. A recipe needs a list of ingredients.")


def verified(answer: Copied, text: str, title: str = "") -> Found:
    """Raises Rejected if an ingredient was invented, changed or left out of its list."""
    rows = text.split("\n")
    words = [_words(row) for row in rows]
    whole = _words(text)
    lines = [line for line in map(one_line, answer.ingredients) if _words(line).strip()]
    if absent := [line for line in lines if _words(line) not in whole]:
        raise Rejected(*(f"“{line}” is not in the text. Copy lines exactly." for line in absent[:5]))
    if all(line.endswith(":") for line in lines):
        raise Rejected("List the ingredients.")
    steps = [step for step in map(one_line, answer.steps) if step]
    if changed := [step for step in steps if _words(step) not in whole]:
        raise Rejected(f"The step “{changed[0][:80]}” is not in the text. Copy steps exactly.")
    if missed := _left_out(rows, words, lines, others=[answer.title, *steps]):
        raise Rejected(*(f"“{row}” is among the ingredients. Copy all of it." for row in missed[:5]))

    def stated(value: str) -> str:
        return value if _words(value) in whole else ""

    return Found(
        title=one_line(stated(answer.title)) or title or rows[0][:100],
        ingredients=tuple(lines),
        steps=tuple(map(FoundStep, steps)),
        servings=servings(stated(answer.servings)),
        prep_minutes=minutes(stated(answer.prep_time)),
        cook_minutes=minutes(stated(answer.cook_time)),
        total_minutes=minutes(stated(answer.total_time)),
    )


def _not_copied(found: Found, rows: list[str], *, is_page: bool) -> tuple[str, ...]:
    """Of a page, only from the list to where the recipe ends: headnote and comments are not the recipe."""
    copied = {_words(text) for text in (*found.ingredients, *(step.instruction for step in found.steps))}
    words = [_words(row) for row in rows]
    start, end = 0, len(rows)
    if is_page:
        # Each is sought after the one before, since a comment may quote the recipe.
        places = [0]
        for text in (*found.ingredients, *(step.instruction for step in found.steps)):
            wanted = _words(text)
            after = range(places[-1], len(rows))
            whole_rows = [at for at in after if words[at] == wanted]
            places += (whole_rows or [at for at in after if wanted in words[at]])[:1]
        start = min(places[1:], default=0)
        end = next((at for at in range(places[-1] + 1, end) if ends_the_recipe(rows[at])), end)
    copied.add(_words(found.title))
    return tuple(rows[at] for at in range(start, end) if words[at] not in copied)


def _left_out(rows: list[str], words: list[str], lines: list[str], *, others: list[str]) -> list[str]:
    """Rows of the list that the answer skips or cuts short. Any of them could hold an allergen."""
    copied = [_words(line) for line in lines]
    places = [at for at, row in enumerate(words) if row in copied]
    suspects = {
        at for at, row in enumerate(words) if any(line in row for line in copied if line not in words)
    }
    suspects = {at for at in suspects if _MEASURED.match(rows[at]) and "." not in rows[at][-1:]}
    for before, after in pairwise(places):
        if after - before <= 4:
            suspects.update(range(before + 1, after))
    beside = {at + step for at in places for step in (-1, 1)} & set(range(len(rows)))
    suspects.update(at for at in beside if _MEASURED.match(rows[at]))
    missed = []
    for at in sorted(suspects):
        rest = words[at]
        for part in sorted([*copied, *map(_words, others)], key=len, reverse=True):
            rest = "" if rest in part else rest.replace(part, " ")
        if set(rest.split()) - {"and"} and not _NO_FOOD.search(rows[at]):
            missed.append(rows[at])
    return missed


def _words(text: str) -> str:
    """Padded, so that "2 eggs" is not found in "12 eggs", nor "2 cup" in "1/2 cup"."""
    text = unicodedata.normalize("NFKC", re.sub(r"([¼-¾⅐-⅞])", r" \1", text)).replace("⁄", "/").casefold()
    return " " + " ".join(re.findall(r"\d+(?:[.,/]\d+| \d+/\d+)*|[^\W\d_]+", text)) + " "


def _likeliest_part(text: str) -> str:
    """Of a long page, the stretch around its densest run of lines that start with an amount."""
    if len(text) <= MOST_TEXT:
        return text
    starts = [row.start() for row in re.finditer(r"(?m)^.+", text) if _MEASURED.match(row[0])]
    densest = max(range(len(starts)), key=lambda at: bisect(starts, starts[at] + 1000) - at, default=None)
    first = 0 if densest is None else max(0, starts[densest] - MOST_TEXT // 3)
    return text[first : first + MOST_TEXT]
