"""Proposes the swaps that answer the gate's reasons. The caller has the swapped recipe checked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import clean
from recipes.foods.lines.line import Line, take_apart
from recipes.foods.lines.terms import FOOD
from recipes.foods.prose.mentions import Mention
from recipes.foods.safety.gate import Eater, Reason, Verdict, check
from recipes.foods.safety.profile import Entry, Profile
from recipes.foods.safety.teachings import read_once
from recipes.foods.swaps.conditions import Conditions, may_be_extra
from recipes.foods.swaps.rewriting import RecipeText, Swap, rewrite
from recipes.foods.swaps.rules import SwapRule, has_word, rules_for, swap_data, with_kinds
from recipes.foods.swaps.sentences import finishes_the_dish, without

_OTHER_CHOICE = re.compile(r"^,? \(or [^()]*\)|^,? or [^,()]*")


def may_be_mended(profile: Profile, verdict: Verdict) -> bool:
    """A quick first look, which needs none of the recipe's text."""
    if verdict.status != "blocked" or any(reason.kind == "unknown" for reason in verdict.reasons):
        return False
    blamed = {reason.line: reason.food for reason in verdict.reasons}
    if "" in blamed or len(blamed) > swap_data()["most_in_a_recipe"]:
        return False
    words = swap_data()["leaving_off"]
    has_extras = has_word(profile.prose.get("list", ""), words["garnish"])
    in_passing = {entry.text for entry in profile.entries if entry.is_in_passing}
    return all(
        text in in_passing
        or rules_for(food)
        or may_be_extra(text)
        or (has_extras and food not in with_kinds(*words["never"]))
        for text, food in blamed.items()
    )


def propose_swaps(
    text: RecipeText, profile: Profile, eaters: Sequence[Eater], catalogue: Catalogue
) -> tuple[Swap, ...]:
    """Empty unless every reason has an answer."""
    search = _Search(text, profile, eaters, catalogue)
    # One at a time, since a diet that keeps foods apart blames only one line at once.
    while reasons := check(search.profile, eaters, catalogue).reasons:
        if not search.answer(reasons[0]) or len(search.swaps) > swap_data()["most_in_a_recipe"]:
            return ()
    swaps = tuple(Swap(line, use) for line, use in search.swaps.items())
    return swaps if rewrite(text, swaps, catalogue).is_complete else ()


class _Search:
    def __init__(
        self, text: RecipeText, profile: Profile, eaters: Sequence[Eater], catalogue: Catalogue
    ) -> None:
        self.profile, self.eaters, self.catalogue = profile, eaters, catalogue
        self.conditions = Conditions(text, catalogue)
        self.swaps: dict[str, str] = {}

    def answer(self, reason: Reason) -> bool:
        entry = next((entry for entry in self.profile.entries if entry.text == reason.line), None)
        if entry is None or not entry.known or entry.text in self.swaps.values():
            return False
        if entry.is_in_passing:
            return self._drop_suggestion(entry)
        if entry.place != "line":
            return False
        line = read_once(entry.text, self.catalogue.built_in)
        use = next((use for use in self._candidates(line) if self._will_do(line, use)), "")
        if not (use or self.conditions.may_leave_off(line)):
            return False
        self.swaps[line.text] = use
        self.profile = self._with(line.text, use)
        return True

    def _candidates(self, line: Line) -> Iterator[str]:
        for rule in rules_for(line.food or ""):
            if self.conditions.allow(rule, line):
                yield from self._labelled(line, rule)
                yield from (_with_food(line, name, self.catalogue.built_in) for name in rule.use)

    def _labelled(self, line: Line, rule: SwapRule) -> Iterator[str]:
        """One label can call for another: gluten-free bread may have egg."""
        labels: list[str] = []
        use = line.text
        while len(labels) < swap_data()["most_labels"]:
            names = [name for reason in self._against(line, use) for name in (reason.rule, reason.trait)]
            wanted = (swap_data()["labels"].get(name) for name in names)
            label = next((label for label in wanted if label in rule.labels and label not in labels), None)
            if label is None:
                return
            labels.append(label)
            use = _with_labels(line, labels, self.catalogue.built_in)
            yield use

    def _will_do(self, line: Line, use: str) -> bool:
        if not use:
            return False
        new = read_once(use, self.catalogue.built_in)
        same_amount = (new.quantity, new.quantity_max) == (line.quantity, line.quantity_max)
        return new.recognized and same_amount and new.unit == line.unit and not self._against(line, use)

    def _against(self, line: Line, use: str) -> list[Reason]:
        reasons = check(self._with(line.text, use), self.eaters, self.catalogue).reasons
        return [reason for reason in reasons if reason.line == use]

    def _with(self, text: str, use: str) -> Profile:
        new = read_once(use, self.catalogue.built_in)
        entries = (
            Entry(use, new.uses, new.recognized) if entry.text == text else entry
            for entry in self.profile.entries
        )
        return replace(self.profile, entries=tuple(entry for entry in entries if entry.text))

    def _drop_suggestion(self, entry: Entry) -> bool:
        """For a food that only the method or a note names: "Serve with naan", "Brush with beaten egg"."""
        foods = {use.food for use in entry.uses}
        if any(map(self.conditions.title_names, foods)):
            return False

        def is_left_off(mention: Mention) -> bool:
            return mention.food in foods

        for sentence, mentions in self.conditions.suggesting.items():
            if not any(map(is_left_off, mentions)):
                continue
            so_far = self.swaps.get(sentence, sentence)
            shorter = without(so_far, is_left_off, self.catalogue.built_in)
            first = next(mention for mention in mentions if is_left_off(mention))
            if shorter == so_far or not _is_suggested(sentence[: first.start]):
                return False
            self.swaps[sentence] = shorter
        self.profile = replace(self.profile, entries=tuple(e for e in self.profile.entries if e != entry))
        return True


def _is_suggested(before: str) -> bool:
    """ "Top with the pastry" names an ingredient that the list has lost, and the dish needs it."""
    return finishes_the_dish(before) and not re.search(r"\bthe (?:\w+ed )?$", before)


def _with_labels(line: Line, labels: Sequence[str], catalogue: Catalogue) -> str:
    parts = take_apart(line.text, catalogue)
    foods = [term.start for term in parts.terms if term.role == FOOD]
    if not foods:
        return ""
    return f"{parts.text[: foods[0]]}{' '.join(labels)} {parts.text[foods[0] :]}"


def _with_food(line: Line, name: str, catalogue: Catalogue) -> str:
    """Empty for a line that holds a second food, which would be lost with the first."""
    before, item, after = clean(line.text).partition(line.item or line.text)
    has_two = len(read_once(item, catalogue).foods) > 1 and not has_word(item, "or")
    if not item or has_two:
        return ""
    kept = [word for word in item.split() if word.lower() in swap_data()["kept_words"].split()]
    return before + " ".join([*kept, name]) + _OTHER_CHOICE.sub("", after)
