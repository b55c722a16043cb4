"""Logistic regressions, and the file in which their weights are kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plans.language.vocabulary import DATA

WEIGHTS_FILE = DATA / "weights.npz"
UNIT = 1 / 16  # A weight is kept as a whole number of these.


@dataclass(frozen=True)
class Classifier:
    labels: list[str]
    rows: dict[str, int]  # By feature.
    weights: NDArray[np.int8]

    def scores(self, features: Iterable[str]) -> NDArray[np.float64]:
        known = [self.rows[feature] for feature in set(features) if feature in self.rows]
        return self.weights[known].sum(axis=0) * UNIT

    def ranked(self, scores: NDArray[np.float64]) -> list[tuple[str, float]]:
        """Each label with its chance, likeliest first."""
        odds = np.exp(scores - scores.max())
        return sorted(zip(self.labels, (odds / odds.sum()).tolist(), strict=True), key=lambda each: -each[1])


class Classifiers(NamedTuple):
    intents: Classifier
    roles: Classifier
    cuts: Classifier


@cache
def trained() -> Classifiers:
    with np.load(WEIGHTS_FILE) as arrays:

        def read(name: str) -> Classifier:
            features = arrays[f"{name}_features"].item().decode().split("\n")
            rows = {feature: row for row, feature in enumerate(features)}
            return Classifier(arrays[f"{name}_labels"].tolist(), rows, arrays[name])

        return Classifiers(*map(read, Classifiers._fields))
