"""A recipe's text as it is cooked with some swaps. The same text and swaps always give the same result."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import clean, phrase_key
from recipes.foods.lines.line import Line
from recipes.foods.lines.sections import Listed
from recipes.foods.prose.mentions import Mention
from recipes.foods.prose.prose_words import prose_table
from recipes.foods.safety.teachings import read_once
from recipes.foods.swaps.rules import swap_data
from recipes.foods.swaps.sentences import mentions_in, sentences_of, without


@dataclass(frozen=True)
class Swap:
    line: str  # An ingredient line, or a sentence of the method or notes that suggests what to serve.
    use: str  # All that stands in its place. Empty, if it is left off.

    @classmethod
    def all_from(cls, stored: Iterable[Mapping[str, str]]) -> tuple["Swap", ...]:
        return tuple(cls(each["line"], each["use"]) for each in stored)

    def to_json(self) -> dict[str, str]:
        return {"line": self.line, "use": self.use}

    def __str__(self) -> str:
        return f"“{self.use}” in place of “{self.line}”" if self.use else f"“{self.line}” left off"


@dataclass(frozen=True)
class RecipeText:
    title: str
    listed: tuple[Listed, ...]
    steps: tuple[str, ...]
    notes: str = ""


@dataclass(frozen=True)
class Rewritten:
    listed: tuple[Listed, ...]
    steps: tuple[str, ...]  # One for each that there was. It is empty if all of it was left off.
    notes: str
    lost: tuple[Swap, ...]  # Those whose line the recipe no longer has.
    is_complete: bool  # The method names no swapped food by its old name.


def rewrite(text: RecipeText, swaps: Sequence[Swap], catalogue: Catalogue) -> Rewritten:
    catalogue = catalogue.built_in
    uses = {swap.line: swap.use for swap in swaps}
    listed = [Listed(uses.get(each.text, each.text), each.section) for each in text.listed]
    method = _Method([read_once(each.text, catalogue) for each in text.listed], uses, catalogue)
    steps = tuple(map(method.rewritten, text.steps))
    # A note may go on naming the old food, as a swap does. The gate reads it again.
    is_complete = method.is_complete
    notes = "\n".join(map(method.rewritten, text.notes.splitlines())).strip()
    present = {each.text for each in text.listed}
    prose = (*text.steps, *text.notes.splitlines())
    present |= {sentence for row in prose for sentence in sentences_of(clean(row))}
    lost = tuple(swap for swap in swaps if swap.line not in present)
    return Rewritten(tuple(each for each in listed if each.text), steps, notes, lost, is_complete)


def swapped_lines(lines: Iterable[str], swaps: Sequence[Swap]) -> list[str]:
    """What there is to buy, for those who need no method."""
    uses = {swap.line: swap.use for swap in swaps}
    return [uses.get(text, text) for text in lines if uses.get(text, text)]


def names_line(mention: Mention, line: Line, catalogue: Catalogue) -> bool:
    """By its own name or a wider one. Stricter than the gate: "the chicken" is never the chicken stock."""
    is_last_word = f" {phrase_key(line.item)}".endswith(f" {mention.key}")
    return is_last_word or any(mention.food in catalogue.kinds(food) for food in line.foods)


class _Method:
    def __init__(self, lines: Sequence[Line], uses: Mapping[str, str], catalogue: Catalogue) -> None:
        self.lines, self.uses, self.catalogue = lines, uses, catalogue
        self.is_complete = True

    def rewritten(self, step: str) -> str:
        old = sentences_of(clean(step))
        new = [self._sentence(self.uses.get(sentence, sentence)) for sentence in old]
        return step if new == old else " ".join(filter(None, new))

    def _sentence(self, sentence: str) -> str:
        sentence = without(sentence, self._is_left_off, self.catalogue)
        # From the end, so that the earlier positions stay true. One name may stand for several foods.
        done = len(sentence)
        for mention in reversed(mentions_in(sentence, self.catalogue)):
            line = self._swapped_line(mention)
            if line is None or mention.end > done:
                continue
            if self.uses[line.text] and not _is_a_verb(mention, sentence):
                sentence, done = self._renamed(sentence, mention, line), mention.start
            else:
                self.is_complete = False
        return sentence

    def _is_left_off(self, mention: Mention) -> bool:
        line = self._swapped_line(mention)
        return line is not None and not self.uses[line.text]

    def _swapped_line(self, mention: Mention) -> Line | None:
        """None if the mention may as well mean a line that stays, as "the oil" does beside olive oil."""
        meant = [line for line in self.lines if names_line(mention, line, self.catalogue)]
        meant = [line for line in meant if mention.food in line.foods] or meant
        if not meant or any(line.text not in self.uses for line in meant):
            return None
        # Where some is cooked and more is left off, the method means what is cooked.
        return next((line for line in meant if self.uses[line.text]), meant[0])

    def _renamed(self, sentence: str, mention: Mention, line: Line) -> str:
        before, old, after = (
            sentence[: mention.start],
            sentence[mention.start : mention.end],
            sentence[mention.end :],
        )
        new_item = read_once(self.uses[line.text], self.catalogue).item
        labels = _labels_added(line.item, new_item)
        if labels and labels in f"{before[-len(labels) - 1 :]}{old}".lower():
            return sentence
        name = f"{labels} {old if before else old.lower()}" if labels else _bare_name(new_item)
        if not before:
            return name[:1].upper() + name[1:] + after
        article = "n " if name[:1] in "aeiou" else " "
        return re.sub(r"\b([Aa])n? $", rf"\1{article}", before) + name + after


def _is_a_verb(mention: Mention, sentence: str) -> bool:
    """ "Butter the dish" and "a floured board" cannot take another food's name."""
    has_an_object = re.match(r" (?:a|an|the|each|your|both|it|them)\b", sentence[mention.end :])
    is_an_order = re.search(r"(?:^|\b(?:and|then|lightly|generously) |, )$", sentence[: mention.start], re.I)
    is_a_participle = phrase_key(sentence[mention.start : mention.end]) in prose_table("participles")
    return is_a_participle or bool(has_an_object and is_an_order)


def _labels_added(old_item: str, new_item: str) -> str:
    """The "gluten-free" of "gluten-free spaghetti", if that is all that has changed."""
    old, new = old_item.split(), new_item.split()
    added = [word for word in new if word not in old]
    is_labelled = set(old) <= set(new) and set(added) <= set(swap_data()["labels"].values())
    return " ".join(added) if is_labelled else ""


def _bare_name(item: str) -> str:
    return " ".join(word for word in item.split() if word.lower() not in swap_data()["kept_words"].split())
