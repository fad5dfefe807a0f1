"""Nobody saw uploaded predictions being made, so they are searched for signs that they answer another question."""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data.predictions import look_like_ratings
from recsys_core.evaluation.candidates import KINDS, WHOLE_CATALOGUE
from recsys_core.evaluation.entries.recommender import RATINGS
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import Note, counted

# Too good to be true: (lists that hold at most this share of the unseen items, yet this share of the hits that they
# have room for). EASE's honest lists on the sample stay below both.
TOO_GOOD = (1 / 30, 0.65), (1 / 4, 0.95)
# Held-out items that were added to an honest top list, for MAE and RMSE, mostly score below all of it.
AT_THE_BOTTOM = 0.15


@dataclass(frozen=True)
class Listed:
    """A row for each prediction of an unseen item for a user who is scored, by user."""

    held: HeldOut
    user: Ints
    item: Ints
    score: Floats
    found: Ints  # the row's place among the held-out ratings, or -1
    absent: int  # users with no prediction at all
    passed_over: int  # predictions of training items

    @property
    def pairs(self) -> tuple[Floats, Floats]:
        """The scores of held-out items, and their ratings."""
        return self.score[self.found >= 0], self.held.truth.values[self.found[self.found >= 0]]


def unfair(listed: Listed) -> dict[str, list[str]]:
    """For each kind of candidates, and for the errors of ratings, why it cannot be ranked beside the others."""
    reasons = _picked_items(listed)
    if listed.absent:
        who = f"{listed.absent:,} of the {counted(len(listed.held.truth.users), 'user')}"
        reasons[f"Users are missing: it has nothing for {who}, who score 0. Give every user a list."] = tuple(KINDS)
    if listed.passed_over and len(listed.score) < WHOLE_CATALOGUE * listed.held.candidates("unseen").sum():
        why = "Either it does not leave out what each user rated in training, or it was made for another split or seed."
        reasons[f"It recommends {counted(listed.passed_over, 'training item')}. {why}"] = tuple(KINDS)
    predicted, actual = listed.pairs
    if len(set(actual)) > 2 and np.array_equal(predicted, actual):
        reasons = {"Every score equals the held-out rating. Give predictions, not the answers.": (*KINDS, RATINGS)}
    return {kind: [reason for reason, kinds in reasons.items() if kind in kinds] for kind in (*KINDS, RATINGS)}


def are_ratings(listed: Listed, known: bool | None) -> tuple[bool, list[Note]]:
    """Return whether it gets an MAE and an RMSE, and why. `known` is whether its scores are ratings, or None."""
    (predicted, _), train, wanted = listed.pairs, listed.held.train, len(listed.held.truth)
    if known is False or len(predicted) < wanted / 2:
        return False, []
    if not (known or look_like_ratings(predicted, train)):
        return False, [Note("Its scores do not look like ratings, so it gets no MAE or RMSE.")]
    if lacking := wanted - len(predicted):
        return False, [Note(f"It gets no MAE or RMSE: there is no score for {counted(lacking, 'held-out rating')}.")]
    return True, [Note("Its scores look like ratings, so it gets an MAE and an RMSE.")]


def _picked_items(listed: Listed) -> dict[str, tuple[str, ...]]:
    """Whether the answers were used to choose which items to score."""
    held, scored, hits = listed.held, len(listed.score), np.sum(listed.found >= 0)
    lengths = np.bincount(listed.user, minlength=len(held.truth.users))
    room = np.minimum(lengths, held.truth.user_counts).sum()
    wanted, unseen = (counts[lengths > 0].sum() for counts in (held.truth.user_counts, held.candidates("unseen")))
    why = "so it never had to find them in the catalogue. "
    why += f'Rank every unseen item, or set the candidates to "{KINDS["held-out"]}".'
    # Where nearly every unseen item is held out, as in a survey, an honest top list may be all hits.
    if hits >= 0.99 * scored and scored < unseen and (hits == wanted or wanted < unseen / 2):
        return {f"It scores held-out items alone, {why}": ("unseen", "sampled")}
    if not any(scored < short * unseen and hits >= good * room for short, good in TOO_GOOD):
        return {}
    if _share_at_the_bottom(listed) < AT_THE_BOTTOM:
        return {f"It seems to score the held-out items and a sample of others, {why}": ("unseen", "sampled")}
    return {"It scores the held-out items, but few of the sampled ones. Choose other candidates.": ("sampled",)}


def _share_at_the_bottom(listed: Listed) -> float:
    is_held_out, lowest = listed.found >= 0, np.full(len(listed.held.truth.users), np.inf)
    np.minimum.at(lowest, listed.user[~is_held_out], listed.score[~is_held_out])
    beside_others = is_held_out & (lowest[listed.user] < np.inf)
    return float(np.sum(beside_others & (listed.score < lowest[listed.user])) / max(beside_others.sum(), 1))
