"""What a clause asks for. The intents whose slots fit it compete, by weights learnt from their examples."""

import datetime as dt
import math
import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

from plans.language.clauses import clauses_of
from plans.language.days import Calendar
from plans.language.marks import DAY_KINDS, Clause
from plans.language.scene import PlannedMeal, Scene
from plans.language.vocabulary import read_data
from recipes.foods import load_catalogue

ROUNDS, STEP = 6, 0.25

_DATA = read_data("intents")
_MASKS = {kind: mask for mask, kinds in _DATA["masks"].items() for kind in kinds.split()}


def _kinds(names: str) -> frozenset[str]:
    return frozenset(kind for name in names.split() for kind in _DATA["groups"].get(name, name).split())


@dataclass(frozen=True, eq=False)
class Intent:
    """A row of `intents.toml`, which explains the fields."""

    name: str
    needs: Sequence[frozenset[str]]
    takes: frozenset[str]
    tool: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    slots: Sequence[str] = ()
    weak: bool = False
    tense: str = ""
    offer: str = ""

    @property
    def changes(self) -> bool:
        return self.tool not in ("", "answer", "get_alternatives")

    def is_cued_by(self, kinds: set[str]) -> bool:
        return not any(map(kinds.isdisjoint, self.needs))


def _intent(name: str, row: dict[str, Any]) -> Intent:
    needs = [_kinds(names) for names in row.get("needs", ())]
    takes = _kinds(f"{row.get('takes', '')} harmless").union(*needs)
    return Intent(name, **{**row, "needs": needs, "takes": takes})


INTENTS = {name: _intent(name, row) for name, row in _DATA["intents"].items()}

Ranking = list[tuple[Intent, float]]
Ranker = Callable[[Clause, Sequence[Intent]], Ranking]


def kinds_in(clause: Clause) -> set[str]:
    """Its marks' kinds, and "pair" if it may name two meals."""
    meals = max(len(clause.of(*DAY_KINDS, "named")), len(clause.of("meal")))
    meals -= any(
        first.kind in DAY_KINDS and second.kind == "named" for first, second in pairwise(clause.marks)
    )
    count = {"pair"} if meals > 1 and len(clause.of(*DAY_KINDS)) < 3 else set()
    return {mark.kind for mark in clause.marks} | count


def fitting(clause: Clause) -> list[Intent]:
    """The intents that have what they need in the clause, and that account for all of its marks."""
    kinds = kinds_in(clause)
    takers = [each for each in INTENTS.values() if "anything" in each.takes or kinds <= each.takes]
    return [intent for intent in takers if intent.is_cued_by(kinds)]


def masked(clause: Clause) -> list[str]:
    """The clause's words, with one word for any day, one for any food, and so on."""
    return [_MASKS.get(mark.kind, mark.text) for mark in clause.marks]


def _features(clause: Clause) -> list[str]:
    words = ["^", *masked(clause), "?" if clause.marks[-1].sentence.endswith("?") else "$"]
    kinds = ["^", *(mark.kind.upper() for mark in clause.marks if mark.kind not in ("filler", "the")), "$"]
    pairs = [f"{first} {second}" for first, second in (*pairwise(words), *pairwise(kinds))]
    return list(dict.fromkeys([*words, *kinds, *pairs]))


def examples() -> list[tuple[Clause, Intent]]:
    data, today = read_data("examples"), dt.date.min
    meals = tuple(PlannedMeal(today, "dinner", title) for title in data["planned"])
    calendar = Calendar(Scene(today, meals, tuple(data["members"])), load_catalogue())
    return [
        (Clause.joining(clauses_of(line, calendar)), INTENTS[name])
        for name, lines in data["examples"].items()
        for line in lines.strip().splitlines()
    ]


class ExampleRanker:
    """Logistic regression, in which an example is weighed only against the intents that fit it."""

    def __init__(self, taught: Sequence[tuple[Clause, Intent]]) -> None:
        self._weights: dict[Intent, dict[str, float]] = {
            each: defaultdict(float) for each in INTENTS.values()
        }
        lessons = [(_features(clause), fitting(clause), intent) for clause, intent in taught]
        shuffle = random.Random(0).shuffle
        for _ in range(ROUNDS):
            shuffle(lessons)
            for features, rivals, right in lessons:
                for intent, chance in self._chances(features, rivals):
                    self._learn(intent, features, error=(intent is right) - chance)

    def _learn(self, intent: Intent, features: list[str], *, error: float) -> None:
        if abs(error) > 0.01:
            weights = self._weights[intent]
            for feature in features:
                weights[feature] += STEP * error

    def _chances(self, features: list[str], intents: Sequence[Intent]) -> Ranking:
        scores = [sum(filter(None, map(self._weights[intent].get, features))) for intent in intents]
        odds = [math.exp(score - max(scores)) for score in scores]
        return [(intent, odd / sum(odds)) for intent, odd in zip(intents, odds, strict=True)]

    def __call__(self, clause: Clause, intents: Sequence[Intent]) -> Ranking:
        return sorted(self._chances(_features(clause), intents), key=lambda ranked: -ranked[1])


@cache
def _ranker() -> ExampleRanker:
    return ExampleRanker(examples())


def by_examples(clause: Clause, intents: Sequence[Intent]) -> Ranking:
    """Likeliest first. The first call in a process learns the weights."""
    return _ranker()(clause, intents)
