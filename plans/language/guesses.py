"""The likeliest ways to read a message: where its parts start, what each asks for, and with which words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from plans.language import features
from plans.language.classifiers import Classifier, trained
from plans.language.intents import INTENTS, Intent
from plans.language.marks import Mark
from plans.language.parts import Part

MOST_CUTTINGS, MOST_INTENTS, MOST_MARKINGS, MOST_GUESSES = 3, 4, 6, 24
NEGLIGIBLE = 0.003  # Of the likeliest's chance.
SEEN_AROUND_A_CUT = 16
LONG = 80  # Of a message with so many marks, only the likeliest reading is followed up.

Seen = tuple[list[str], list[str]]
Guessed = TypeVar("Guessed")
Guesses = list[tuple[Guessed, float]]  # Each with its chance, likeliest first.


def guesses(marks: list[Mark]) -> Guesses[tuple[Part, ...]]:
    found: Guesses[tuple[Part, ...]] = []
    most = MOST_GUESSES if len(marks) < LONG else 1
    for cuts, cut_chance in _cuttings(marks, min(most, MOST_CUTTINGS)):
        so_far: Guesses[tuple[Part, ...]] = [((), cut_chance)]
        for start, end in pairwise([*cuts, len(marks)]):
            earlier = so_far[0][0][-1].intent if start else None
            parts = _parts(marks[start:end], earlier, most)
            longer = (((*before, part), one * other) for before, one in so_far for part, other in parts)
            so_far = sorted(longer, key=lambda guess: -guess[1])[:most]
        found += so_far
    return sorted(found, key=lambda guess: -guess[1])[:MOST_GUESSES]


def _likeliest(all_of_them: Iterable[tuple[Guessed, float]], most: int) -> Guesses[Guessed]:
    ranked = sorted(all_of_them, key=lambda guess: -guess[1])[:most]
    return [guess for guess in ranked if guess[1] >= NEGLIGIBLE * ranked[0][1]]


def _intents(marks: Sequence[Mark], earlier: Intent | None, classifier: Classifier) -> Guesses[Intent]:
    ranked = classifier.ranked(classifier.scores(features.of_part(marks, earlier)))
    return [(INTENTS[name], chance) for name, chance in ranked[:MOST_INTENTS]]


def _parts(marks: list[Mark], earlier: Intent | None, most: int) -> Guesses[Part]:
    seen = list(features.of_marks(marks))
    return [
        (Part.of(intent, marks, roles), one * other)
        for intent, one in _intents(marks, earlier, trained().intents)[:most]
        for roles, other in (_markings(marks, seen, intent) if intent.family else [([""] * len(marks), 1.0)])
    ]


def _markings(marks: list[Mark], seen: list[Seen], intent: Intent) -> Guesses[list[str]]:
    """Roles for all the marks, by a beam search from the left."""
    classifier = trained().roles
    so_far: Guesses[list[str]] = [([], 1.0)]
    for each in seen:
        own, longer = classifier.scores(features.for_intent(intent, *each)), []
        for roles, chance in so_far:
            given = classifier.scores(features.for_intent(intent, features.of_roles_so_far(marks, roles)))
            longer += [([*roles, role], chance * its) for role, its in classifier.ranked(own + given)[:3]]
        so_far = _likeliest(longer, MOST_MARKINGS)
    return so_far


def places_to_cut(marks: Sequence[Mark]) -> Iterator[int]:
    """After a comma, conjunction or sentence, and wherever one request may end and another open."""
    for at, (last, mark) in enumerate(pairwise(marks), start=1):
        opens = mark.is_a("OPENING") or mark.text in ("something", "also", "oh", "make")
        if not mark.is_a("BREAK") and (last.is_a("BREAK") or (last.is_a("ENDING") and opens)):
            yield at


def seen_at_a_cut(marks: Sequence[Mark], start: int, at: int, intents: Classifier) -> list[str]:
    left, right = marks[start:at][-SEEN_AROUND_A_CUT:], marks[at : at + SEEN_AROUND_A_CUT]
    likeliest = [_intents(side, None, intents)[0] for side in (left, right, [*left, *right])]
    return features.of_cut(left, right, likeliest)


def _cuttings(marks: list[Mark], most: int) -> Guesses[list[int]]:
    """The places where the parts start."""
    classifier = trained().cuts
    so_far: Guesses[list[int]] = [([0], 1.0)]
    for at in places_to_cut(marks):
        longer = []
        for cuts, chance in so_far:
            ranked = classifier.ranked(
                classifier.scores(seen_at_a_cut(marks, cuts[-1], at, trained().intents))
            )
            longer += [([*cuts, at] if label == "cut" else cuts, chance * its) for label, its in ranked]
        so_far = _likeliest(longer, most)
    return so_far
