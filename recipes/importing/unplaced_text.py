"""The one check on text that a reader put in neither the list nor the method, and the gate would miss."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from recipes.foods import (
    Analysis,
    Food,
    Use,
    analyse,
    clean,
    find_mentions,
    foods_named,
    in_sections,
    load_catalogue,
    read_line,
)
from recipes.importing.formats.fields import unbulleted
from recipes.importing.found import Found, FoundStep, unlisted
from recipes.importing.recipe_words import any_of, words_of
from recipes.importing.stray_lists import is_measured, with_stray_lists_placed
from recipes.importing.values import unnumbered

FROM_THE_NOTES = "From the notes"
_SENTENCE_END = r"(?<=[.!?])\s+(?=[A-Z])"
_LONGEST_QUOTE = 250
# No recipe comes near these; a book pasted after one does. Each suspect costs a reading of the whole recipe.
_MOST_TEXT = 100_000
_MOST_SUSPECTS = 150
_TOO_MUCH = unlisted("more text than could be checked")


def accounted_for(found: Found) -> Found:
    """The recipe with nothing left aside. A second call changes nothing.

    A stray list joins the ingredients. A note that adds a food joins the method, where it bars only those
    who cannot eat that food. Other text that names something new becomes an unlisted line.
    """
    if found.is_settled:
        return found
    if sum(map(len, (*found.notes, *found.set_aside))) > _MOST_TEXT:
        return _settled(replace(found, ingredients=(*found.ingredients, _TOO_MUCH)))
    found = with_stray_lists_placed(found)
    recipe = _Account(found)
    introduction = found.description[:_MOST_TEXT] if found.reads_description else ""
    for sentence in _sentences(introduction, *found.notes):
        recipe.add_to_method(sentence)
    placed = set(_sentences(*(step.instruction for step in recipe.found.steps)))
    placed |= {line.section for line in in_sections(found.ingredients)} | {
        step.section for step in found.steps
    }
    for sentence in _sentences(*found.notes, *found.set_aside):
        if sentence.rstrip(":") not in placed and not _is_only_a_question(sentence):
            recipe.doubt(sentence)
    return _settled(recipe.found)


def _settled(found: Found) -> Found:
    return replace(
        found,
        description="\n\n".join(filter(None, [found.description, *map(str.strip, found.notes)])),
        notes=(),
        set_aside=(),
        is_settled=True,
    )


class _Account:
    """A recipe, and what the gate would know of it so far."""

    def __init__(self, found: Found) -> None:
        self.found = found
        self._catalogue = load_catalogue()
        self._known: Analysis | None = None
        self._suspects = 0

    def add_to_method(self, sentence: str) -> None:
        adding = [clause for clause in _clauses(sentence) if any_of("adding", "eaten_with").search(clause)]
        if any(self._news_in(clause) for clause in adding):
            self._change(steps=(*self.found.steps, FoundStep(sentence, FROM_THE_NOTES)))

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
            self._known = self._analysis()
        return self._known

    def _analysis(self, *more_steps: str) -> Analysis:
        listed, steps = in_sections(self.found.ingredients), self.found.steps
        return analyse(
            lines=[line.text for line in listed],
            steps=[*(step.instruction for step in steps), *more_steps],
            servings=1,
            catalogue=self._catalogue,
            title=self.found.title,
            headings=[*(line.section for line in listed), *(step.section for step in steps)],
        )

    def _news_in(self, clause: str) -> list[str]:
        """Foods with a label that the recipe lacks; and whatever else is new, if it is to be added."""
        is_added = _is_an_order(clause)
        named = [self._catalogue.foods[each.food] for each in find_mentions(clean(clause), self._catalogue)]
        if not is_added and not any(map(self._has_a_new_label, named)):
            return []
        self._suspects += 1
        if self._suspects > _MOST_SUSPECTS:
            self._list(_TOO_MUCH)
            return []
        # Read as a last step would be: "the flour" is the listed gluten-free flour, and "the sauce" is made.
        entries = [entry for entry in self._analysis(clause).passages[-1].entries if entry.place == "method"]
        if is_added:
            return [entry.text for entry in entries if entry not in self.known.profile.entries]
        # "Let the ice cream soften" speaks of the dish. The gate reads the title for itself.
        dish = foods_named(self.found.title, self._catalogue)
        return [
            e.text for e in entries for use in e.uses if use.food not in dish and self._has_a_new_label(use)
        ]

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


def _clauses(sentence: str) -> list[str]:
    """Without those that offer one food in place of another."""
    verb = any_of("adding", "swapping").pattern
    clauses = re.split(
        rf";|(?:[,:–—]|\b(?:and|or|but|then)\b)\s+(?=(?:you can )?{verb})", sentence, flags=re.I
    )
    return [clause.strip() for clause in clauses if not _is_a_swap(clause.strip())]


def _is_a_swap(clause: str) -> bool:
    return bool(any_of("swapped").search(clause)) and not any_of("adding", "eaten_with").search(clause)


def _is_only_a_question(sentence: str) -> bool:
    """ "Nut allergy?" leads up to advice."""
    return sentence.endswith("?") and not any_of("adding", "eaten_with").search(sentence)


def _is_an_order(clause: str) -> bool:
    return bool(any_of("adding").match(clause))
