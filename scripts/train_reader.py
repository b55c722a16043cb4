"""Learns the weights of the chat's reader from its examples: `python -m scripts.train_reader`."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plans.language import features
from plans.language.classifiers import UNIT, WEIGHTS_FILE, Classifier, Classifiers
from plans.language.guesses import places_to_cut, seen_at_a_cut
from plans.language.marks import Clause
from plans.language.parts import WHAT, Part
from plans.language.vocabulary import DATA
from scripts.reader_examples import example_calendar, example_lines, parts_of

Lesson = tuple[list[str], str]  # Features, and the right label.


class Pace(NamedTuple):
    rounds: int
    step: float
    features: int  # So many are kept.


JOINS = (" and ", " and ", ", ", ". ", ". ", ", also ", " oh and ", " ")
MADE_PAIRS, SHORT, COMMONEST_AGAIN = 4000, 6, 4
HIDDEN, SEEDS = 0.4, 4
INTENTS, ROLES, CUTS = Pace(16, 0.45, 30_000), Pace(5, 0.22, 40_000), Pace(9, 0.22, 15_000)


def sources_digest() -> str:
    """Of all that the weights are learnt from."""
    files = sorted([*DATA.rglob("*.toml"), *DATA.rglob("*.txt"), Path(features.__file__)])
    files.remove(DATA / "doubts.toml")
    return hashlib.sha256("".join(file.read_text(encoding="utf-8") for file in files).encode()).hexdigest()


def learn(lessons: Sequence[Lesson], pace: Pace) -> Classifier:
    """Twice: with all features, and then with those that turned out to matter most."""
    counts = Counter(feature for seen, _ in lessons for feature in set(seen))
    names = sorted(feature for feature, count in counts.items() if count > 1)
    labels = sorted({label for _, label in lessons})
    weight = abs(_fitted(lessons, names, labels, pace._replace(rounds=pace.rounds // 4))).max(axis=1)
    names = sorted(names[row] for row in np.argsort(-weight, kind="stable")[: pace.features])
    # The mean of several, or else any new example would tip unrelated messages one way or the other.
    mean = np.mean([_fitted(lessons, names, labels, pace, seed) for seed in range(SEEDS)], axis=0)
    whole = (mean / UNIT).round().clip(-127, 127).astype(np.int8)
    return Classifier(labels, {name: row for row, name in enumerate(names)}, whole)


def _fitted(
    lessons: Sequence[Lesson], names: list[str], labels: list[str], pace: Pace, seed: int = 0
) -> NDArray[np.float32]:
    """By AdaGrad. Each step hides some features, so that no one word is relied on."""
    rows = {name: row for row, name in enumerate(names)}
    coded = [np.array(sorted({rows[each] for each in seen if each in rows}), int) for seen, _ in lessons]
    weights, squares = np.zeros((len(rows), len(labels)), np.float32), np.full(len(rows), 0.1, np.float32)
    chance, rights, by_round = np.random.default_rng(seed), [labels.index(label) for _, label in lessons], []
    for _ in range(pace.rounds):
        for number in chance.permutation(len(lessons)):
            seen = coded[number][chance.random(len(coded[number])) > HIDDEN]
            scores = weights[seen].sum(axis=0)
            error = np.exp(scores - scores.max())
            error /= error.sum()
            error[rights[number]] -= 1
            if error[rights[number]] < -0.002:
                squares[seen] += error @ error
                weights[seen] -= np.outer(pace.step / np.sqrt(squares[seen]), error)
        by_round.append(weights * np.float32(1 - HIDDEN))
    # The mean of the later rounds has less of the last steps' noise.
    return np.mean(by_round[pace.rounds // 2 :], axis=0)


def _with_short_ones_twice(messages: Sequence[list[Part]]) -> list[list[Part]]:
    """The plainest wordings are the commonest, though each is listed once."""
    return [*messages, *(parts for parts in messages if len(parts[0].clause.marks) <= SHORT)]


def _as_dishes(parts: list[Part]) -> list[Part]:
    """What is said of a food is said of a dish too, though the examples mostly like dishes and ban foods."""
    part = parts[0]
    if parts[1:] or part.intent.tool != "add_preference":
        return []
    marks = [replace(each, kind="dish", text="") if each.role == WHAT else each for each in part.clause.marks]
    return [Part(part.intent, Clause(marks))]


def intent_lessons(messages: Sequence[list[Part]]) -> list[Lesson]:
    return [
        (features.of_part(part.clause.marks, earlier), part.intent.name)
        for parts in (*_with_short_ones_twice(messages), *map(_as_dishes, messages))
        for earlier, part in zip([None, *(each.intent for each in parts)], parts, strict=False)
    ]


def role_lessons(part: Part) -> Iterator[Lesson]:
    marks, roles = part.clause.marks, [mark.role for mark in part.clause.marks]
    for at, seen in enumerate(features.of_marks(marks) if part.intent.family else ()):
        so_far = features.of_roles_so_far(marks, roles[:at])
        yield features.for_intent(part.intent, seen[0] + so_far, seen[1]), roles[at]


def cut_lessons(parts: list[Part], intents: Classifier) -> Iterator[Lesson]:
    marks = [mark for part in parts for mark in part.clause.marks]
    starts = [0, *accumulate(len(part.clause.marks) for part in parts)]
    for at in places_to_cut(marks):
        start = max(each for each in starts if each < at)
        yield seen_at_a_cut(marks, start, at, intents), "cut" if at in starts else ""


def _made_pairs(lines: Sequence[str]) -> Iterator[str]:
    """Any two short requests may be sent as one message."""
    chance = random.Random(0)
    short = [line for line in lines if " | " not in line and len(line) < 60]
    asks = [line for line in short if line.split(":")[0] not in ("reply", "remark", "never_mind", "content")]
    for _ in range(MADE_PAIRS // 2):
        first, (name, text) = chance.choice(asks), chance.choice(asks).split(": ", 1)
        sign, _, words = chance.choice(JOINS).partition(" ")
        yield f"{first.rstrip('.')}{sign} | {name}: {words}{text}"


def train(lines: Sequence[str]) -> Classifiers:
    calendar = example_calendar()
    messages = [parts_of(line, calendar) for line in lines]
    cuts: list[Lesson] = []
    # A cut is judged by the intents on either side. Those must be guessed as they are for a new message,
    # so each half of the examples is seen through the intents that the other half teaches.
    for half in (0, 1):
        intents = learn(intent_lessons(messages[1 - half :: 2]), INTENTS)
        pairs = [parts_of(line, calendar) for line in _made_pairs(lines[half::2])]
        several = [parts for parts in messages[half::2] if parts[1:]]
        cuts += [
            lesson
            for parts in (*messages[half::2], *several, *pairs)
            for lesson in cut_lessons(parts, intents)
        ]
    roles = [
        lesson
        for parts in _with_short_ones_twice(messages)
        for part in parts
        for lesson in role_lessons(part)
    ]
    return Classifiers(learn(intent_lessons(messages), INTENTS), learn(roles, ROLES), learn(cuts, CUTS))


def save(classifiers: Classifiers, *, learnt_from: str) -> None:
    arrays = {"learnt_from": np.array(learnt_from)}
    for name, each in zip(Classifiers._fields, classifiers, strict=True):
        features = np.array("\n".join(each.rows).encode())
        arrays |= {name: each.weights, f"{name}_labels": np.array(each.labels), f"{name}_features": features}
    np.savez_compressed(WEIGHTS_FILE, allow_pickle=False, **arrays)


if __name__ == "__main__":
    save(train(example_lines() + COMMONEST_AGAIN * example_lines("commonest")), learnt_from=sources_digest())
