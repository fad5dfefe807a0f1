"""A top ten for someone the model has not met: their vector is fitted while the item vectors stay as they are."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Ratings
from recsys_core.recommenders.base import best_unrated
from recsys_core.recommenders.xclimf import plain, repaired
from recsys_core.recommenders.xclimf.settings import Settings

STEPS = 80


@dataclass(frozen=True)
class Suggestion:
    item: int
    score: float
    parts: dict[int, float]  # what each rated item adds to the score, largest first; they add up to it

    @property
    def reasons(self) -> list[int]:
        return [item for item, part in self.parts.items() if part > 0][:2]


def suggest(
    train: Ratings, V: Floats, objective: str, settings: Settings, given: Mapping[int, float]
) -> list[Suggestion]:
    """`given` maps item indices to ratings."""
    rated = np.array(sorted(given, key=given.__getitem__))
    r = train.scale.relevance(np.array([given[item] for item in rated], dtype=float))
    others = np.setdiff1d(np.arange(len(V)), rated) if objective == "repaired" else rated[:0]
    vectors = V[np.concatenate((rated, others))].astype(float)

    def value_and_slopes(f: Floats) -> tuple[float, Floats]:
        if objective == "repaired":
            g = np.empty(len(f))
            return repaired.objective(f, r, g), g
        if settings.pair_term:
            return plain.lift_term(f, r) + plain.pair_term(f, r), plain.slopes(f, r)
        return plain.lift_term(f, r), plain.lift_slopes(f, r)

    with np.errstate(all="ignore"):
        weights = _ascend(value_and_slopes, vectors, settings.regularization)
        scores = V @ (weights @ vectors)
        # The unrated items' weights cancel the rated ones', so each rated item counts by how it differs from them.
        own, rest = weights[: len(rated)], weights[len(rated) :]
        typical = rest @ vectors[len(rated) :] / rest.sum() if rest.sum() else 0
        best = best_unrated(scores, rated, 10)
        parts = V[best] @ (own[:, None] * (vectors[: len(rated)] - typical)).T
    return [
        Suggestion(int(item), float(scores[item]), {int(rated[i]): float(row[i]) for i in np.argsort(-row)})
        for item, row in zip(best, parts)
    ]


def _ascend(value_and_slopes: Callable[[Floats], tuple[float, Floats]], vectors: Floats, penalty: float) -> Floats:
    """Gradient ascent from 0. Every gradient is a mix of item vectors, so the user's vector is kept as its weights."""
    weights, rate = np.zeros(len(vectors)), 1.0
    best, slopes = value_and_slopes(weights)
    for _ in range(STEPS):
        tried = weights + rate * (slopes - penalty * weights)
        user = tried @ vectors
        value, tried_slopes = value_and_slopes(vectors @ user)
        if (value := value - penalty / 2 * float(user @ user)) > best:
            weights, best, slopes, rate = tried, value, tried_slopes, rate * 1.3
        else:
            rate /= 3
    return weights
