"""Checks that a table of predictions can fairly be compared with other models.

Nobody saw the predictions being made, so they are searched for signs that they took an easier test. For example, a
table that scores only the held-out items never had to find them among thousands of others.

A fault may spoil only some kinds of candidates, which are the items that each list is chosen from: all "unseen" items,
the held-out items with a "sampled" few others, or the "held-out" items only.
"""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.data.predictions import look_like_ratings
from recsys_core.evaluation.candidates import KINDS, WHOLE_CATALOGUE
from recsys_core.evaluation.engine import NOT_FOUND
from recsys_core.evaluation.entries.recommender import RATING_ERRORS
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import Note, counted

# Lists are too good to be true if they hold less than the first share of the unseen items, yet get the second share
# of the hits that they have room for. EASE's honest lists on the sample stay below both pairs.
TOO_GOOD = [(1 / 30, 0.65), (1 / 4, 0.95)]
# Held-out items that were added to an honest top list, for MAE and RMSE, mostly score below all of it. If less than
# this share of them does, they were not merely added.
AT_THE_BOTTOM = 0.15
NEARLY_ALL = 0.99  # of the predictions
MOSTLY_HELD_OUT = 0.5  # if this share of the unseen items is held out, an honest top list may be all hits
ENOUGH_PREDICTED = 0.5  # of the held-out ratings. A table with fewer was not meant to predict ratings
GUESSABLE_VALUES = 2  # ratings with so few different values, such as likes and dislikes, may honestly all be right


@dataclass(frozen=True)
class UnseenPredictions:
    """The predictions of items that the user did not rate in training, a row each, sorted by user."""

    held: HeldOut
    user: Ints
    item: Ints
    score: Floats
    rating_index: Ints  # the row's index among the held-out ratings, or NOT_FOUND
    missing_users: int  # how many of the scored users have no prediction at all
    training_item_count: int  # how many predictions were left out for being of training items

    @property
    def is_held_out(self) -> Flags:
        """Whether each row has a held-out rating."""
        return np.not_equal(self.rating_index, NOT_FOUND)

    @property
    def held_out_scores(self) -> Floats:
        return self.score[self.is_held_out]

    @property
    def held_out_ratings(self) -> Floats:
        """The ratings that go with `held_out_scores`."""
        return self.held.truth.values[self.rating_index[self.is_held_out]]


@dataclass(frozen=True)
class Unfairness:
    """One reason why predictions cannot be ranked beside other models."""

    reason: str
    spoils: tuple[str, ...]  # kinds of candidates, and RATING_ERRORS if it spoils MAE and RMSE too


def unfair_reasons(predictions: UnseenPredictions) -> dict[str, list[str]]:
    """Return why the predictions are unfair, for each kind of candidates and for RATING_ERRORS. Fair is no reasons."""
    if copied := _copies_the_ratings(predictions):
        findings: list[Unfairness | None] = [copied]  # nothing else is worth saying then
    else:
        findings = [
            _picks_the_held_out_items(predictions),
            _misses_users(predictions),
            _recommends_training_items(predictions),
        ]

    reasons: dict[str, list[str]] = {kind: [] for kind in (*KINDS, RATING_ERRORS)}
    for finding in findings:
        if finding is not None:
            for kind in finding.spoils:
                reasons[kind].append(finding.reason)
    return reasons


def check_for_ratings(predictions: UnseenPredictions, are_ratings: bool | None) -> tuple[bool, list[Note]]:
    """Return whether the predictions get an MAE and an RMSE, and a note on why.

    `are_ratings` is whether the scores are known to be ratings, or None if nobody has said.
    """
    scores = predictions.held_out_scores
    rating_count = len(predictions.held.truth)
    if are_ratings is False or len(scores) < ENOUGH_PREDICTED * rating_count:
        return False, []
    if not are_ratings and not look_like_ratings(scores, predictions.held.train):
        return False, [Note("Its scores do not look like ratings, so it gets no MAE or RMSE.")]
    if len(scores) < rating_count:
        unscored = counted(rating_count - len(scores), "held-out rating")
        return False, [Note(f"It gets no MAE or RMSE: there is no score for {unscored}.")]
    return True, [Note("Its scores look like ratings, so it gets an MAE and an RMSE.")]


def _copies_the_ratings(predictions: UnseenPredictions) -> Unfairness | None:
    """Check whether the scores are simply the held-out ratings."""
    ratings = predictions.held_out_ratings
    if len(set(ratings)) > GUESSABLE_VALUES and np.array_equal(predictions.held_out_scores, ratings):
        reason = "Every score equals the held-out rating. Give predictions, not the answers."
        return Unfairness(reason, spoils=(*KINDS, RATING_ERRORS))
    return None


def _misses_users(predictions: UnseenPredictions) -> Unfairness | None:
    """Check whether some of the users who are scored have no predictions."""
    if predictions.missing_users == 0:
        return None
    who = f"{predictions.missing_users:,} of the {counted(len(predictions.held.truth.users), 'user')}"
    reason = f"Users are missing: it has nothing for {who}, who score 0. Give every user a list."
    return Unfairness(reason, spoils=tuple(KINDS))


def _recommends_training_items(predictions: UnseenPredictions) -> Unfairness | None:
    """Check whether top lists spend places on training items. A table that scores every item loses nothing by them."""
    if predictions.training_item_count == 0:
        return None
    unseen_count = predictions.held.candidate_counts("unseen").sum()
    if len(predictions.score) >= WHOLE_CATALOGUE * unseen_count:
        return None
    reason = (
        f"It recommends {counted(predictions.training_item_count, 'training item')}. "
        "Either it does not leave out what each user rated in training, or it was made for another split or seed."
    )
    return Unfairness(reason, spoils=tuple(KINDS))


def _picks_the_held_out_items(predictions: UnseenPredictions) -> Unfairness | None:
    """Check whether the held-out ratings were used to choose which items to score."""
    held = predictions.held
    list_lengths = np.bincount(predictions.user, minlength=len(held.truth.users))
    has_list = list_lengths > 0
    # These are totals over the users who have a list. A hit is a prediction of a held-out item.
    listed = len(predictions.score)
    hits = np.sum(predictions.is_held_out)
    room_for_hits = np.minimum(list_lengths, held.truth.user_counts).sum()
    held_out = held.truth.user_counts[has_list].sum()
    unseen = held.candidate_counts("unseen")[has_list].sum()

    advice = (
        "so it never had to find them in the catalogue. "
        f'Rank every unseen item, or set the candidates to "{KINDS["held-out"]}".'
    )
    lists_only_hits = hits >= NEARLY_ALL * listed and listed < unseen
    # Where nearly every unseen item is held out, as in a survey, an honest top list may be all hits.
    could_be_honest = held_out >= MOSTLY_HELD_OUT * unseen and hits != held_out
    if lists_only_hits and not could_be_honest:
        return Unfairness(f"It scores held-out items alone, {advice}", spoils=("unseen", "sampled"))

    is_too_good = any(
        listed < list_share * unseen and hits >= hit_share * room_for_hits for list_share, hit_share in TOO_GOOD
    )
    if not is_too_good:
        return None
    if _share_at_the_bottom(predictions) < AT_THE_BOTTOM:
        reason = f"It seems to score the held-out items and a sample of others, {advice}"
        return Unfairness(reason, spoils=("unseen", "sampled"))
    reason = "It scores the held-out items, but few of the sampled ones. Choose other candidates."
    return Unfairness(reason, spoils=("sampled",))


def _share_at_the_bottom(predictions: UnseenPredictions) -> float:
    """Return the share of the held-out items that score below every item in their list that is not held out."""
    is_other = ~predictions.is_held_out
    lowest_other_by_user = np.full(len(predictions.held.truth.users), np.inf)
    np.minimum.at(lowest_other_by_user, predictions.user[is_other], predictions.score[is_other])
    lowest_other = lowest_other_by_user[predictions.user]  # inf in a list that has no other item

    is_beside_others = predictions.is_held_out & (lowest_other < np.inf)
    is_at_the_bottom = is_beside_others & (predictions.score < lowest_other)
    return float(is_at_the_bottom.sum() / max(is_beside_others.sum(), 1))
