"""Measure the chat's reader on model-labelled messages.

    python -m benchmarks.messages tests/plans/language/messages/*.jsonl [--misses] [--design NAME]

Each file has one JSON case a line: scene, message, the right calls, and sometimes a list of pending messages.
The designs differ only in how they choose among the intents that fit a clause. MiniLM must be downloaded.
"""

import argparse
import math
import os
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from statistics import median
from unittest.mock import patch

import django

from plans.language.intents import Intent, Ranking, by_examples, examples, masked
from plans.language.marks import Clause
from plans.language.vocabulary import kinds
from tests.plans.language.message_cases import Case, read_cases

# How sharply a nearer example wins.
SHARPNESS = 40


def by_cue_words(clause: Clause, intents: Sequence[Intent]) -> Ranking:
    """The intent whose needs the most marks meet, and of those the one that needs the rarest kinds."""

    def fit(intent: Intent) -> float:
        return sum(1 / len(kinds(need)) for need in intent.needs if clause.of(*kinds(need)))

    return [
        (intent, float(place == 0)) for place, intent in enumerate(sorted(intents, key=fit, reverse=True))
    ]


@cache
def _vector(text: str) -> list[float]:
    from recipes.embeddings import minilm

    vectors = minilm.embed([text])
    if vectors is None:
        raise SystemExit("MiniLM is not downloaded.")
    return vectors[0]


@cache
def _example_vectors() -> dict[Intent, list[list[float]]]:
    vectors: dict[Intent, list[list[float]]] = {}
    for clause, intent in examples():
        vectors.setdefault(intent, []).append(_vector(" ".join(masked(clause))))
    return vectors


@cache
def _nearness(text: str, intent: Intent) -> float:
    import numpy as np

    return float((np.array(_example_vectors()[intent]) @ _vector(text)).max())


def by_minilm(clause: Clause, intents: Sequence[Intent]) -> Ranking:
    """Each intent by its nearest example, with the days, foods and people masked."""
    odds = {intent: math.exp(SHARPNESS * _nearness(" ".join(masked(clause)), intent)) for intent in intents}
    return sorted(
        ((intent, odd / sum(odds.values())) for intent, odd in odds.items()), key=lambda each: -each[1]
    )


def by_both(clause: Clause, intents: Sequence[Intent]) -> Ranking:
    nearest = dict(by_minilm(clause, intents))
    means = [(intent, (chance + nearest[intent]) / 2) for intent, chance in by_examples(clause, intents)]
    return sorted(means, key=lambda each: -each[1])


DESIGNS: dict[str, Callable[[Clause, Sequence[Intent]], Ranking]] = {
    "words": by_examples,
    "cues": by_cue_words,
    "minilm": by_minilm,
    "both": by_both,
}


def _seconds(case: Case) -> float:
    start = time.process_time()
    case.read()
    return time.process_time() - start


def _report(path: Path, *, show_misses: bool) -> None:
    cases = read_cases(path)
    misses = [(case, reading) for case in cases if not case.met_by(reading := case.read())]
    wrong = sum(bool(case.wrong_changes(reading)) for case, reading in misses)
    asked = sum(not reading.calls for _, reading in misses)
    print(
        f"  {path.name}: {len(cases) - len(misses)} of {len(cases)} right; {wrong} with a wrong change; "
        f"{asked} needless questions; median {1000 * median(_seconds(case) for case in cases[:50]):.1f} ms"
    )
    for case, reading in misses if show_misses else ():
        print(f"    {case.message!r}: {reading.calls or reading.question}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the chat's reader.")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each message that was misread")
    parser.add_argument("--design", action="append", choices=DESIGNS, help="the product's is words")
    options = parser.parse_args()
    # The embedding model's module reads the settings.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mealplanner.settings")
    django.setup()
    for design in options.design or ["words"]:
        with patch("plans.language.steps.by_examples", DESIGNS[design]):
            print(f"{design}: the first message takes {_seconds(Case('dinners', 'lock it', ())):.1f} s")
            for path in options.files:
                _report(path, show_misses=options.misses)
    wishes = (
        "swap monday and ",
        "no peas, ",
        "thrusdy qwertyu ",
        "the pasta one ",
        "sam hates kiwi. ",
        "maybe skip it. ",
    )
    slowest = max(_seconds(Case("dinners", (wish * 2000)[:2000], ())) for wish in wishes)
    print(f"2,000 characters: at most {1000 * slowest:.0f} ms")


if __name__ == "__main__":
    main()
