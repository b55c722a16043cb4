"""The one check on text that a reader put outside the list, method and notes, which the gate would miss."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from recipes.foods import (
    Analysis,
    Clause,
    Food,
    Use,
    analyse,
    clauses_of,
    find_mentions,
    in_sections,
    load_catalogue,
    read_line,
)
from recipes.importing.formats.fields import unbulleted
from recipes.importing.found import Found, unlisted
from recipes.importing.recipe_words import words_of
from recipes.importing.stray_lists import is_measured, with_stray_lists_placed
from recipes.importing.values import unnumbered
from recipes.inputs import LONGEST_NOTES
from recipes.library.cuisines import cuisine_in, labels_in

_SENTENCE_END = r"(?<=[.!?])\s+(?=[A-Z])"
_LONGEST_QUOTE = 250
# No recipe comes near these; a book pasted after one does. Each suspect costs a reading of the whole recipe.
_MOST_TEXT = 100_000
_MOST_SUSPECTS = 150
_TOO_MUCH = unlisted("more text than could be checked")


def accounted_for(found: Found) -> Found:
    """The recipe with nothing left aside. A second call changes nothing.

    A stray list joins the ingredients. A sentence of the description that adds a food joins the notes,
    which the gate reads. Other text that names something new becomes an unlisted line.
    """
    if found.is_settled:
        return found
    if len("\n".join(found.notes)) > LONGEST_NOTES:
        found = replace(found, ingredients=(*found.ingredients, unlisted("notes too long to keep whole")))
    if sum(map(len, (*found.notes, *found.set_aside))) > _MOST_TEXT:
        return _settled(replace(found, ingredients=(*found.ingredients, _TOO_MUCH)))
    recipe = _Account(with_stray_lists_placed(found))
    for sentence in _sentences(found.description[:_MOST_TEXT] if found.reads_description else ""):
        recipe.add_to_notes(sentence)
    found = recipe.found
    placed = set(_sentences(*(step.instruction for step in found.steps), *found.notes))
    placed |= {line.section for line in in_sections(found.ingredients)}
    placed |= {step.section for step in found.steps}
    for sentence in _sentences(*found.set_aside):
        if sentence.rstrip(":") not in placed:
            recipe.doubt(sentence)
    return _settled(recipe.found)


def _settled(found: Found) -> Found:
    notes = tuple(filter(None, map(str.strip, found.notes)))
    return replace(_with_only_cuisines(found), notes=notes, set_aside=(), is_settled=True)


def _with_only_cuisines(found: Found) -> Found:
    """Other words in that field become tags."""
    labels = labels_in(found.cuisine)
    tagged = {tag.casefold() for tag in found.tags}
    others = [label for label in labels if not cuisine_in(label) and label.casefold() not in tagged]
    return replace(found, cuisine=", ".join(filter(cuisine_in, labels)), tags=(*found.tags, *others))


class _Account:
    """A recipe, and what the gate would know of it so far."""

    def __init__(self, found: Found) -> None:
        self.found = found
        self._catalogue = load_catalogue()
        self._known: Analysis | None = None
        self._suspects = 0

    def add_to_notes(self, sentence: str) -> None:
        if not any(self._news_in(clause) for clause in _clauses(sentence) if clause.adds_food):
            return
        if len("\n".join([*self.found.notes, sentence])) > LONGEST_NOTES:
            self.doubt(sentence)
        else:
            self._change(notes=(*self.found.notes, sentence))

    def doubt(self, sentence: str) -> None:
        if is_measured(sentence):
            news = self._news_in_line(sentence)
        else:
            news = [name for clause in _clauses(sentence) for name in self._news_in(clause)]
        if news:
            quote = sentence if len(sentence) <= _LONGEST_QUOTE else ", ".join(news)[:_LONGEST_QUOTE]
            self._list(unlisted(quote))

    def _list(self, line: str) -> None:
        if line not in self.found.ingredients:
            self._change(ingredients=(*self.found.ingredients, line))

    def _change(self, **fields: Any) -> None:
        self.found, self._known = replace(self.found, **fields), None

    @property
    def known(self) -> Analysis:
        if self._known is None:
            self._known = self._analysis("\n".join(self.found.notes))
        return self._known

    def _analysis(self, notes: str) -> Analysis:
        listed, steps = in_sections(self.found.ingredients), self.found.steps
        return analyse(
            lines=[line.text for line in listed],
            steps=[step.instruction for step in steps],
            servings=1,
            catalogue=self._catalogue,
            title=self.found.title,
            headings=[*(line.section for line in listed), *(step.section for step in steps)],
            notes=notes,
        )

    def _news_in(self, clause: Clause) -> list[str]:
        """Foods with a label that the recipe lacks; and whatever else is new, if it is to be added."""
        named = [self._catalogue.foods[each.food] for each in find_mentions(clause.text, self._catalogue)]
        if not clause.is_an_order and not any(map(self._has_a_new_label, named)):
            return []
        self._suspects += 1
        if self._suspects > _MOST_SUSPECTS:
            self._list(_TOO_MUCH)
            return []
        entries = [entry for entry in self._analysis(clause.text).profile.entries if entry.place == "note"]
        if clause.is_an_order:
            return [entry.text for entry in entries if entry not in self.known.profile.entries]
        return [entry.text for entry in entries if any(map(self._has_a_new_label, entry.uses))]

    def _news_in_line(self, text: str) -> list[str]:
        line = read_line(text, self._catalogue)
        if any(map(self._has_a_new_label, line.uses)):
            return [text]
        # Two readers of one page word the same line differently, so a shared word is enough.
        listed = set(words_of(" ".join(self.found.ingredients)))
        is_listed = set(line.foods) & self.known.profile.foods or set(words_of(line.item)) & listed
        return [] if is_listed else [text]

    def _has_a_new_label(self, food: Food | Use) -> bool:
        """A label that the recipe only may have counts as new, since a brand can lift it."""
        profile = self.known.profile
        surely = {trait for entry in profile.entries for use in entry.uses for trait in use.contains}
        return not (food.contains <= surely and food.may_contain <= profile.traits)


def _sentences(*texts: str) -> Iterator[str]:
    rows = dict.fromkeys(row for text in texts for row in text.split("\n"))
    for row in rows:
        yield from filter(None, re.split(_SENTENCE_END, unbulleted(unnumbered(row.strip()))))


def _clauses(sentence: str) -> list[Clause]:
    return [clause for clause in clauses_of(sentence) if not clause.passed_over_as]
