"""What a clause asks for. The intents whose slots fit it compete, by weights learnt from their examples."""

import datetime as dt
import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

from plans.language.clauses import clauses_of
from plans.language.days import Calendar
from plans.language.marks import Clause
from plans.language.scene import PlannedMeal, Scene
from plans.language.vocabulary import kinds, read_data
from recipes.foods import load_catalogue

ROUNDS, STEP = 8, 0.25

_ONE_MEAL = {("day", "date"), ("day", "named"), ("near_day", "named")}
_DATA = read_data("intents")
_MASKS = {kind: mask for mask, kinds in _DATA["masks"].items() for kind in kinds.split()}


@dataclass(frozen=True, eq=False)
class Intent:
    """A row of `intents.toml`, which explains the fields."""

    name: str
    needs: Sequence[str] = ()
    takes: str = ""
    tool: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)
    slots: Sequence[str] = ()
    weak: bool = False
    tense: str = ""
    offer: str = ""


INTENTS = {name: Intent(name, **row) for name, row in _DATA["intents"].items()}
Ranking = list[tuple[Intent, float]]
Weights = dict[Intent, dict[str, float]]


def cued(clause: Clause) -> list[Intent]:
    """The intents that have what they need in the clause. See the head of intents.toml."""
    meals = max(len(clause.of("DAY", "named")), len(clause.of("meal")))
    meals -= not _ONE_MEAL.isdisjoint(pairwise(mark.kind for mark in clause.marks if mark.kind != "the"))
    has = {mark.kind for mark in clause.marks} | {mark.text for mark in clause.of("place", "filler")}
    has |= {"pair"} if meals > 1 and len(clause.of("DAY")) < 3 else set()
    return [each for each in INTENTS.values() if not any(has.isdisjoint(kinds(one)) for one in each.needs)]


def fitting(clause: Clause) -> list[Intent]:
    """Of those, the ones that account for all of its marks."""
    has = {mark.kind for mark in clause.marks} - kinds("HARMLESS")
    return [each for each in cued(clause) if not each.tool or has <= kinds(each.takes, *each.needs)]


def has_a_cue(clause: Clause, intent: Intent) -> bool:
    """Whether more speaks for the intent than a small word such as "on" or "have"."""
    return any(mark.kind in kinds(*intent.needs[:1]) - kinds("HARMLESS") for mark in clause.marks)


def masked(clause: Clause) -> list[str]:
    """The clause's words, with one word for any day, one for any food, and so on."""
    return [_MASKS.get(mark.kind, mark.text) for mark in clause.marks]


def _features(clause: Clause) -> list[str]:
    words = ["^", *masked(clause), "?" if clause.marks[-1].sentence.endswith("?") else "$"]
    shape = ["^", *(mark.kind.upper() for mark in clause.marks if mark.kind not in ("filler", "the")), "$"]
    pairs = [f"{first} {second}" for first, second in (*pairwise(words), *pairwise(shape))]
    return list(dict.fromkeys([*words, *shape, *pairs, "UNKNOWN" if clause.of("unknown") else "KNOWN"]))


def examples() -> list[tuple[Clause, Intent]]:
    data, today = read_data("examples"), dt.date.min
    meals = tuple(PlannedMeal(today, "dinner", title) for title in data["planned"])
    calendar = Calendar(Scene(today, meals, tuple(data["members"])), load_catalogue())
    lines = [(line, name) for name, text in data["examples"].items() for line in text.strip().splitlines()]
    return [(Clause.joining(clauses_of(line, calendar)), INTENTS[name]) for line, name in lines]


def _chances(weights: Weights, features: list[str], intents: Sequence[Intent]) -> Ranking:
    scores = [sum(filter(None, map(weights[intent].get, features))) for intent in intents]
    odds = [math.exp(score - max(scores)) for score in scores]
    return [(intent, odd / sum(odds)) for intent, odd in zip(intents, odds, strict=True)]


@cache
def _learnt_weights() -> Weights:
    """Logistic regression, in which an example is weighed only against the intents that fit it."""
    weights: Weights = {intent: defaultdict(float) for intent in INTENTS.values()}
    lessons = [(_features(clause), fitting(clause), intent) for clause, intent in examples()] * ROUNDS
    random.Random(0).shuffle(lessons)
    for features, rivals, right in lessons:
        for intent, chance in _chances(weights, features, rivals):
            for feature in features:
                weights[intent][feature] += STEP * ((intent is right) - chance)
    return weights


def by_examples(clause: Clause, intents: Sequence[Intent]) -> Ranking:
    """Likeliest first. The first call in a process learns the weights."""
    return sorted(_chances(_learnt_weights(), _features(clause), intents), key=lambda ranked: -ranked[1])
