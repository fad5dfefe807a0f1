"""A run on a matrix that is small enough to draw whole. It takes milliseconds, so every epoch's vectors are kept.

All epochs are measured together, as one array of scores with the axes epoch, user and item. That is many times quicker
than measuring each epoch by itself, and it needs no compiled code.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from recsys_core.arrays import Floats, Ints, ratio
from recsys_core.data import Ratings
from recsys_core.evaluation.heldout import PAPERS
from recsys_core.metrics import METRICS
from recsys_core.metrics.base.batch import Judgements, rank
from recsys_core.recommenders.bpr import is_like
from recsys_core.recommenders.descent.model import Trainer
from recsys_core.splits import Split
from recsys_core.training.run import Epoch, Factors, Run, Setup


def train(setup: Setup, trainer: type[Trainer] | None = None) -> Run[Factors]:
    """Return the whole run. `trainer` replaces the objective's usual one."""
    split = setup.split
    frames: list[Factors] = []
    for model in setup.epochs(trainer):
        has_new_loss = len(model.losses) > len(frames)  # an epoch that overflowed left nothing to keep
        if has_new_loss:
            frames.append(Factors(model.user_factors, model.item_factors))

    scores = scores_of(frames)
    # Two more tables of scores are measured with those of the epochs: one for popularity, and one for random lists.
    # Tied items count as standing in every order, so equal scores give exactly what random lists give on average.
    equal_scores = np.zeros_like(scores[0])
    baselines = [equal_scores + split.train.item_counts, equal_scores]
    *of_epochs, popularity, chance = _quality(np.concatenate((scores, baselines)), split)

    pairs = _pairs_in_order(scores, as_table(split.train))
    epochs = []
    for loss, quality, share in zip(model.losses, of_epochs, pairs):
        epochs.append(Epoch(loss, quality["ndcg"], quality["mrr"], share))
    return Run(
        k=split.usual_k,
        popularity=popularity,
        chance=chance,
        notes=split.notes,
        epochs=tuple(epochs),
        frames=tuple(frames),
        status=model.status,
        factors=frames[-1],
    )


def scores_of(frames: Sequence[Factors]) -> Floats:
    """Return every score, by epoch, user and item."""
    U = np.array([frame.users for frame in frames], dtype=float)
    V = np.array([frame.items for frame in frames], dtype=float)
    with np.errstate(over="ignore", invalid="ignore"):  # the scores of a run that is diverging can overflow
        return np.asarray(np.nan_to_num(U @ V.transpose(0, 2, 1)))  # U @ V.T, for each epoch


def as_table(ratings: Ratings) -> Floats:
    """Return the ratings with a row for each user and a column for each item, and NaN where there is none."""
    table = np.full((len(ratings.users), len(ratings.items)), np.nan)
    table[ratings.user_index, ratings.item_index] = ratings.values
    return table


def ranked_lists(scores: Floats, train: Ratings, user: int) -> Ints:
    """Return a row for each epoch, with the items that the user did not rate in training, the highest score first."""
    candidates = np.flatnonzero(np.isnan(as_table(train)[user]))
    order = np.argsort(-scores[:, user, candidates], axis=1, kind="stable")
    return candidates[order]


def users_with_a_hit_first(scores: Floats, split: Split) -> tuple[Ints, int]:
    """Return how many users' lists start with a relevant held-out item at each epoch, and how many users have one."""
    is_relevant = as_table(split.test) >= split.test.scale.threshold
    of_candidates = np.where(np.isnan(as_table(split.train)), scores, -np.inf)
    first_items = of_candidates.argmax(axis=2)  # by epoch and user
    is_hit = is_relevant[np.arange(len(is_relevant)), first_items]
    return is_hit.sum(axis=1), int(is_relevant.any(axis=1).sum())


def kinds_of_cells(split: Split) -> NDArray[np.str_]:
    """Return a table that says whether each cell is "liked" or "disliked" in training, "held-out" or "unrated"."""
    training = as_table(split.train)
    kinds = np.where(is_like(training, split.train.scale), "liked", "disliked")
    kinds[np.isnan(training)] = "unrated"
    kinds[~np.isnan(as_table(split.test))] = "held-out"
    return kinds


def mean_scores(scores: Floats, split: Split) -> dict[str, Floats]:
    """Return the mean score of the liked, the disliked and the unrated cells at each epoch, if there are such cells."""
    kinds = kinds_of_cells(split)
    with np.errstate(over="ignore", invalid="ignore"):  # the scores of a run that is diverging can overflow
        return {
            kind: scores[:, kinds == kind].mean(axis=1) for kind in ("liked", "disliked", "unrated") if kind in kinds
        }


def _quality(scores: Floats, split: Split) -> list[dict[str, float]]:
    """Return the mean NDCG and MRR of each table of scores, as `HeldOut.quality` would, but with ties averaged."""
    is_scored = (split.train.user_counts > 0) & (split.test.user_counts > 0)
    is_candidate = np.isnan(as_table(split.train))[is_scored]
    held_out = as_table(split.test.in_stars())[is_scored]

    # Put the tables beneath each other, so that each row is one user's list under one table.
    table_count = len(scores)
    all_scores = np.concatenate(scores[:, is_scored])
    all_held_out = np.tile(held_out, (table_count, 1))
    row, item = np.nonzero(np.tile(is_candidate, (table_count, 1)))
    ratings = all_held_out[row, item]
    is_known = ~np.isnan(ratings)
    judged = Judgements(len(all_scores), row[is_known], ratings[is_known])

    threshold = split.test.in_stars().scale.threshold
    conventions = replace(PAPERS, k=split.usual_k, threshold=threshold, ties="average")
    lists = rank(row, item, all_scores[row, item], ratings, judged, conventions)
    means = {}
    for metric in ("ndcg", "mrr"):
        values = METRICS[metric].batched(lists).per_user.reshape(table_count, -1)  # by table and user
        user_counts = (~np.isnan(values)).sum(axis=1)  # a user for whom the metric is undefined is left out
        means[metric] = ratio(np.nansum(values, axis=1), user_counts).tolist()
    return [{"ndcg": ndcg, "mrr": mrr} for ndcg, mrr in zip(means["ndcg"], means["mrr"])]


def _pairs_in_order(scores: Floats, ratings: Floats) -> list[float]:
    """Return, for each epoch, the share of a user's pairs of unequal ratings that are in order, as a mean over users.

    It is NaN if no user has two different ratings.
    """
    shares = []
    for user, row in enumerate(ratings):
        better, worse = np.nonzero(row[:, np.newaxis] > row)  # every pair of items. A comparison with NaN is false
        if len(better) > 0:
            is_in_order = scores[:, user, better] > scores[:, user, worse]
            shares.append(is_in_order.mean(axis=1))
    if not shares:
        return [np.nan for _ in scores]
    return list(np.mean(shares, axis=0).tolist())
