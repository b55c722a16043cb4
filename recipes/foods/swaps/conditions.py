"""Whether a cook would accept a change to one line of this recipe."""

import re
from collections.abc import Iterable
from functools import cached_property

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import clean, phrase_key
from recipes.foods.lines.line import Line
from recipes.foods.prose.cooks_notes import clauses_of
from recipes.foods.prose.mentions import Mention
from recipes.foods.prose.title_names import names_in
from recipes.foods.safety.teachings import read_once
from recipes.foods.swaps.rewriting import RecipeText, names_line
from recipes.foods.swaps.rules import SwapRule, has_word, swap_data, with_kinds
from recipes.foods.swaps.sentences import finishes_the_dish, mentions_in, sentences_of

# Of the whole line, unlike "chicken, skinned if desired".
_OPTIONAL = re.compile(r"^optional\b|[(,;-]\s*(?:optional|if (?:desired|using|liked|you like))\W*$", re.I)


class Conditions:
    def __init__(self, text: RecipeText, catalogue: Catalogue) -> None:
        self.text, self.catalogue = text, catalogue.built_in
        self.lines = [read_once(each.text, self.catalogue) for each in text.listed]

    @cached_property
    def sentences(self) -> dict[str, list[Mention]]:
        return self._read(self.text.steps)

    @cached_property
    def suggesting(self) -> dict[str, list[Mention]]:
        """The sentences that can suggest what to serve: the method's, and those of notes that count."""
        return self.sentences | {
            sentence: mentions
            for sentence, mentions in self._read(self.text.notes.splitlines()).items()
            if not all(clause.passed_over_as for clause in clauses_of(sentence))
        }

    def _read(self, texts: Iterable[str]) -> dict[str, list[Mention]]:
        every = (sentence for text in texts for sentence in sentences_of(clean(text)))
        return {sentence: mentions_in(sentence, self.catalogue) for sentence in every}

    def allow(self, rule: SwapRule, line: Line) -> bool:
        if not rule.alike and self._is_in_the_title(line):
            return False
        if not rule.in_baking and self._is_baking:
            return False
        if rule.most_grams is not None and self._grams_of(rule.foods) > rule.most_grams:
            return False
        if not (rule.only or rule.unless):
            return True
        # Every line of the food, so that the method's one name for them gets one swap.
        alike = [each for each in self.lines if each.food in rule.foods]
        said = " ".join(text for each in alike for text in (each.text, *self._sentences_about(each)))
        return (not rule.only or has_word(said, rule.only)) and not has_word(said, rule.unless)

    def may_leave_off(self, line: Line) -> bool:
        words = swap_data()["leaving_off"]
        if self._is_in_the_title(line) or has_word(line.text, words["also_cooked"]) or "+" in line.text:
            return False
        if _OPTIONAL.search(line.text):
            return True
        # The same words may stand in two sections, and a swap is for both.
        places = [f"{each.section}: {each.text}" for each in self.text.listed if each.text == line.text]
        is_egg = line.food in with_kinds("egg")
        signs = f"{words['garnish']} {words['egg_wash']}" if is_egg else words["garnish"]
        if not all(has_word(place, signs) for place in places):
            return False
        if not with_kinds(*words["never"]).isdisjoint(line.foods):
            return False
        return all(
            finishes_the_dish(sentence) or has_word(sentence, words["readying"])
            for sentence in self._sentences_about(line)
        )

    def title_names(self, food: str) -> bool:
        """The food, a kind of it, or what it is a kind of: "cheese" names the cheddar."""
        kinds = self.catalogue.kinds
        return any(named in kinds(food) or food in kinds(named) for named in self._title_foods)

    def _is_in_the_title(self, line: Line) -> bool:
        last_words = " ".join(phrase_key(name).rpartition(" ")[2] for name in (line.item, *line.foods))
        return any(map(self.title_names, line.foods)) or has_word(self.text.title, last_words)

    @cached_property
    def _title_foods(self) -> set[str]:
        names = (part for name in names_in(self.text.title, self.catalogue) for part in (name, *name.inner))
        return {food for name in names for food in name.foods}

    @cached_property
    def _is_baking(self) -> bool:
        signs = swap_data()["baking"]
        return (
            any(line.food in with_kinds(*signs["foods"]) for line in self.lines)
            or has_word(self.text.title, signs["title"])
            or has_word(" ".join(self.text.steps), signs["method"])
            or self._grams_of(with_kinds("sugar")) > signs["most_sugar_grams"]
        )

    def _grams_of(self, foods: frozenset[str]) -> float:
        return sum(line.grams or 0 for line in self.lines if line.food in foods)

    def _sentences_about(self, line: Line) -> list[str]:
        return [
            sentence
            for sentence, mentions in self.sentences.items()
            if any(names_line(mention, line, self.catalogue) for mention in mentions)
        ]


def may_be_extra(text: str) -> bool:
    """A quick first look at a line's own words."""
    words = swap_data()["leaving_off"]
    return bool(_OPTIONAL.search(text)) or has_word(text, f"{words['garnish']} {words['egg_wash']}")
