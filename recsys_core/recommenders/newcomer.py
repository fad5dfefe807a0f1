"""A list for someone whom EASE has not met. It needs no retraining: a score is a sum over the items that they rated."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.data import Ratings, Scale
from recsys_core.recommenders.base import best_unrated
from recsys_core.recommenders.ease import EASE

NEUTRAL = 3  # stars


@dataclass(frozen=True)
class Suggestion:
    item: int
    reasons: list[int]  # the one or two rated items that moved it most


def leanings(given: Mapping[int, float], scale: Scale) -> Floats:
    """Above 0 for a like, and below for a dislike."""
    return np.round(scale.stars(np.array(list(given.values()), dtype=float)) - NEUTRAL, 9)


def suggest(model: EASE, ratings: Ratings, given: Mapping[int, float]) -> tuple[list[Suggestion], list[Suggestion]]:
    """The ten items that the likes lift most, all things counted, and the five that the dislikes push down most."""
    rated, leaning = np.array(list(given)), leanings(given, ratings.scale)
    # Blockbusters go with everything. Holding them back leaves what is particular to this taste.
    parts = leaning[:, None] * model.weights(rated) / np.sqrt(ratings.item_counts + 5)
    parts[leaning < 0] = parts[leaning < 0].clip(max=0)  # a dislike is no reason to recommend its opposite
    lifted, pushed = _most(parts, rated, leaning > 0), _most(-parts, rated, leaning < 0)
    return lifted, pushed[:5]


def _most(parts: Floats, rated: Ints, may_be_reason: Flags) -> list[Suggestion]:
    scores, found = parts.sum(axis=0), []
    for item in best_unrated(scores, rated, 10).tolist():
        pull = np.where(may_be_reason, parts[:, item], 0)
        reasons = [int(rated[i]) for i in np.argsort(-pull)[:2] if pull[i] > max(1e-12, pull.max() / 4)]
        if scores[item] > 0 and reasons:
            found.append(Suggestion(item, reasons))
    return found
