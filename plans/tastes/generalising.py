"""From opinions of single dishes to tastes for what they have in common.

Subjects are taken one at a time, the least likely to be chance first. What a subject explains is then taken
off its dishes, so the lemon in five disliked fish dinners has nothing left to be blamed for.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from plans.tastes.evidence import Opinion, in_words
from plans.tastes.subjects import KINDS_OF_SEAFOOD, SEAFOOD

FEWEST_DISHES, MANY_DISHES = 3, 5
# In standard deviations from what as many dishes drawn by chance would show.
LEAST_SURPRISE, LEAST_SURPRISE_OF_MANY = 3.0, 2.5
LEAST_AGREEMENT = 0.75  # The share of a subject's opinions, by weight, that must point one way.
LEAST_LEANING, STRONG_LEANING = 0.2, 0.6
MOST_TASTES = 12
# A leaning, and a household's usual rating, are shrunk as if by this many opinions of three stars.
DOUBT, DOUBT_OF_THE_USUAL = 2, 10
# The library's share of a subject counts for this many of the dishes that were served.
LIBRARY_WEIGHT = 30
RAREST, COMMONEST = 0.03, 0.9


@dataclass(frozen=True)
class Taste:
    subject: str
    leaning: float  # From -1 (avoid) to 1 (favour).
    evidence: str

    @property
    def effect(self) -> str:
        direction = "more often" if self.leaning > 0 else "less often"
        return f"much {direction}" if abs(self.leaning) >= STRONG_LEANING else direction


Subjects = frozenset[str]


def shares_of(
    library: Sequence[Subjects], dinners: Sequence[Subjects], served: Sequence[Subjects]
) -> dict[str, float]:
    """How often each subject would turn up among the household's opinions by chance."""
    in_library, in_dinners, in_served = (
        Counter(subject for dish in dishes for subject in dish) for dishes in (library, dinners, served)
    )
    shares = {}
    for subject, count in in_library.items():
        usual = max(count / len(library), in_dinners[subject] / max(len(dinners), 1))
        here = (in_served[subject] + usual * LIBRARY_WEIGHT) / (len(served) + LIBRARY_WEIGHT)
        shares[subject] = max(usual, here)
    return shares


def generalise(opinions: Sequence[Opinion], shares: Mapping[str, float]) -> list[Taste]:
    dishes_with: dict[str, list[int]] = defaultdict(list)
    for index, opinion in enumerate(opinions):
        for subject in opinion.subjects:
            dishes_with[subject].append(index)
    candidates = {name: found for name, found in sorted(dishes_with.items()) if len(found) >= FEWEST_DISHES}
    unexplained = [opinion.liking for opinion in opinions]
    tastes: list[Taste] = []
    while candidates and len(tastes) < MOST_TASTES:
        surprises = _surprises(opinions, unexplained, candidates, shares)
        if not surprises:
            break
        subject = _best(surprises, candidates)
        found = candidates.pop(subject)
        weight = sum(opinions[index].weight for index in found)
        total = sum(opinions[index].weight * unexplained[index] for index in found)
        agreeing = [opinions[index] for index in found if opinions[index].liking * total > 0]
        leaning = max(-1.0, min(1.0, total / (weight + DOUBT)))
        tastes.append(Taste(subject, round(leaning, 2), in_words(agreeing)))
        for index in found:
            unexplained[index] -= total / weight
    return tastes


def _surprises(
    opinions: Sequence[Opinion],
    unexplained: Sequence[float],
    candidates: Mapping[str, list[int]],
    shares: Mapping[str, float],
) -> dict[str, float]:
    """For the subjects that have enough evidence. To like everything is to like nothing in particular."""
    weighted = [opinion.weight * liking for opinion, liking in zip(opinions, unexplained, strict=True)]
    usual = sum(weighted) / (sum(opinion.weight for opinion in opinions) + DOUBT_OF_THE_USUAL)
    unusual = [value - opinion.weight * usual for opinion, value in zip(opinions, weighted, strict=True)]
    overall, spread = sum(unusual), sqrt(sum(value**2 for value in unusual))
    surprises = {}
    for subject, found in candidates.items():
        weight, total = sum(opinions[i].weight for i in found), sum(weighted[i] for i in found)
        agreeing = [opinions[i].weight for i in found if opinions[i].liking * total > 0]
        if len(agreeing) < FEWEST_DISHES or sum(agreeing) < LEAST_AGREEMENT * weight:
            continue
        if abs(total) < LEAST_LEANING * (weight + DOUBT):
            continue
        share = max(RAREST, min(COMMONEST, shares.get(subject, 0)))
        beyond_chance = sum(unusual[i] for i in found) - share * overall
        surprise = beyond_chance / (spread * sqrt(share * (1 - share))) * (1 if total > 0 else -1)
        if surprise >= (LEAST_SURPRISE_OF_MANY if len(agreeing) >= MANY_DISHES else LEAST_SURPRISE):
            surprises[subject] = surprise
    return surprises


def _best(surprises: Mapping[str, float], candidates: Mapping[str, list[int]]) -> str:
    """Many fish dinners speak for all seafood, unless the shellfish were thought of differently."""
    best = max(surprises, key=lambda subject: surprises[subject])
    if best in KINDS_OF_SEAFOOD and SEAFOOD in surprises and len(candidates[SEAFOOD]) >= MANY_DISHES:
        return SEAFOOD
    return best
