"""Checks that a table of predictions can fairly be compared with other models.

Nobody saw the predictions being made, so they are searched for signs that they took an easier test. For example, a
table that scores only the held-out items never had to find them among thousands of others.

A fault may spoil only some kinds of candidates, which are the items that each list is chosen from: all "unseen" items,
the held-out items with a "sampled" few others, or the "held-out" items only. `KINDS` has these three. `RATING_ERRORS`
is a fourth name beside them, which stands for MAE and RMSE.

Each check returns an `Unfairness` if it finds its fault, and otherwise None. A hit is a prediction of a held-out item.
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

# Each pair is (list share, hit share). Lists are suspiciously good if they are short and still have many hits: for
# example, they hold under 1/30 of the unseen items, but 65% of the hits that they have room for. The honest lists of
# the model EASE, on the sample ratings, meet neither pair.
TOO_GOOD = [(1 / 30, 0.65), (1 / 4, 0.95)]
# Someone may honestly add the held-out items to a top list, to get an MAE and an RMSE. Many of them then score below
# the whole top list. If less than this share of them does, the list was not made in that way.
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
    """Return why the predictions are unfair, for each kind of candidates and for RATING_ERRORS.

    An empty list of reasons means that they are fair.
    """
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

    `are_ratings` is whether the scores are known to be ratings, or None if nobody has said. They get an MAE and an
    RMSE if they are ratings, or look like ratings, and every held-out rating has a score. There is no note if the
    table was clearly not meant to predict ratings.
    """
    scores = predictions.held_out_scores
    rating_count = len(predictions.held.truth)
    if are_ratings is False or len(scores) < ENOUGH_PREDICTED * rating_count:
        return False, []
    if not are_ratings and not look_like_ratings(scores, predictions.held.train):
        return False, [Note("The scores do not look like ratings, so this model has no MAE or RMSE.")]
    if len(scores) < rating_count:
        unscored = counted(rating_count - len(scores), "test rating")
        return False, [Note(f"This model has no MAE or RMSE, because there is no score for {unscored}.")]
    return True, [Note("The scores look like ratings, so this model has an MAE and an RMSE.")]


def _copies_the_ratings(predictions: UnseenPredictions) -> Unfairness | None:
    """Check whether the scores are simply the held-out ratings."""
    ratings = predictions.held_out_ratings
    if len(set(ratings)) > GUESSABLE_VALUES and np.array_equal(predictions.held_out_scores, ratings):
        reason = "Every score equals the test rating. Give the model's predictions, and not the test ratings."
        return Unfairness(reason, spoils=(*KINDS, RATING_ERRORS))
    return None


def _misses_users(predictions: UnseenPredictions) -> Unfairness | None:
    """Check whether some of the users who are scored have no predictions."""
    if predictions.missing_users == 0:
        return None
    who = f"{predictions.missing_users:,} of the {counted(len(predictions.held.truth.users), 'user')}"
    reason = f"There are no predictions for {who}. Such a user gets 0. Give every user a list."
    return Unfairness(reason, spoils=tuple(KINDS))


def _recommends_training_items(predictions: UnseenPredictions) -> Unfairness | None:
    """Check whether top lists waste places on items that the user rated in training.

    That is no fault in a table that scores most of the catalogue (the share WHOLE_CATALOGUE): enough items are left.
    """
    if predictions.training_item_count == 0:
        return None
    unseen_count = predictions.held.candidate_counts("unseen").sum()
    if len(predictions.score) >= WHOLE_CATALOGUE * unseen_count:
        return None
    reason = (
        f"The lists contain {counted(predictions.training_item_count, 'training item')}. Either the model does not "
        "leave out the items that each user rated in training, or the lists were made for another split or seed."
    )
    return Unfairness(reason, spoils=tuple(KINDS))


def _picks_the_held_out_items(predictions: UnseenPredictions) -> Unfairness | None:
    """Check whether the held-out ratings were used to choose which items to score. There are three such faults.

    1. Nearly all predictions are hits, so only the held-out items were scored.
    2. The lists are suspiciously good, and few hits are at the bottom. So the held-out items and a sample were scored.
    3. The lists are suspiciously good, but many hits are at the bottom. So the held-out items were added to honest top
       lists. That spoils only the "sampled" candidates, most of which have no score.
    """
    held = predictions.held
    list_lengths = np.bincount(predictions.user, minlength=len(held.truth.users))
    has_list = list_lengths > 0
    # These are totals over the users who have a list.
    listed_count = len(predictions.score)
    hit_count = np.sum(predictions.is_held_out)
    most_possible_hits = np.minimum(list_lengths, held.truth.user_counts).sum()
    held_out_count = held.truth.user_counts[has_list].sum()
    unseen_count = held.candidate_counts("unseen")[has_list].sum()

    advice = (
        "so it did not have to find the test items in the whole catalogue. "
        f'Rank every unseen item, or set the candidates to "{KINDS["held-out"]}".'
    )
    lists_only_hits = hit_count >= NEARLY_ALL * listed_count and listed_count < unseen_count
    # Where nearly every unseen item is held out, as in a survey, an honest top list may be all hits.
    # It is still suspicious if it holds every one of the held-out items.
    could_be_honest = held_out_count >= MOSTLY_HELD_OUT * unseen_count and hit_count != held_out_count
    if lists_only_hits and not could_be_honest:
        return Unfairness(f"This model scores only the test items, {advice}", spoils=("unseen", "sampled"))

    is_too_good = any(
        listed_count < list_share * unseen_count and hit_count >= hit_share * most_possible_hits
        for list_share, hit_share in TOO_GOOD
    )
    if not is_too_good:
        return None
    if _share_at_the_bottom(predictions) < AT_THE_BOTTOM:
        reason = f"This model seems to score only the test items and a sample of other items, {advice}"
        return Unfairness(reason, spoils=("unseen", "sampled"))
    reason = "This model scores the test items, but only a few of the sampled items. Choose other candidates."
    return Unfairness(reason, spoils=("sampled",))


def _share_at_the_bottom(predictions: UnseenPredictions) -> float:
    """Return the share of the hits that score below all the other items in their list, which are those not held out.

    A list that has no such other item is not counted.
    """
    is_other = ~predictions.is_held_out
    lowest_other_by_user = np.full(len(predictions.held.truth.users), np.inf)
    # For each of these rows in turn: lowest[user] = min(lowest[user], score).
    np.minimum.at(lowest_other_by_user, predictions.user[is_other], predictions.score[is_other])
    lowest_other = lowest_other_by_user[predictions.user]  # inf in a list that has no other item

    is_beside_others = predictions.is_held_out & (lowest_other < np.inf)
    is_at_the_bottom = is_beside_others & (predictions.score < lowest_other)
    return float(is_at_the_bottom.sum() / max(is_beside_others.sum(), 1))
