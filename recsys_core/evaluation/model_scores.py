"""The entries of a comparison under one protocol. Training is done by now: every protocol is read off stored lists."""

from dataclasses import replace

import numpy as np

from recsys_core.evaluation.entries.recommender import RATINGS, Entry
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.intervals import resample_metrics
from recsys_core.evaluation.whole_ranking import WholeRanking
from recsys_core.messages import Level, Note, counted
from recsys_core.metrics import METRICS, OF_USERS
from recsys_core.metrics.base import Conventions, Metric, Needs

USER_KEYS = [metric.key for metric in OF_USERS]


class ModelScores:
    """One model under every metric. It does not depend on which others are compared."""

    def __init__(self, held: HeldOut, entry: Entry, conventions: Conventions, candidates: str) -> None:
        self.entry, matched = entry, held.match(entry.output, candidates, conventions.k)
        self.scores, left_out = matched.report(
            [each for each in METRICS.values() if each.cut], replace(conventions, ties="input")
        )
        whole_scores, self._not_whole = WholeRanking(held.truth, entry.output.places[candidates], conventions).report()
        self.scores |= whole_scores
        self.grading_notes = matched.grading_notes(conventions) + left_out
        choices = held.candidates(candidates)
        if np.median(choices) < 2:
            why = "Most users have only one candidate, so there is nothing to rank. Choose other candidates."
            self.grading_notes.append(Note(why, Level.WARNING))
        elif choices.max() == 2 and conventions.discount == "jarvelin":
            why = "No user has more than two candidates, and this discount counts ranks 1 and 2 alike"
            self.grading_notes.append(Note(f"{why}, so every order has the same NDCG.", Level.WARNING))
        defined = {key: each for key, each in self.scores.items() if key in USER_KEYS and not np.isnan(each.mean)}
        self.means = resample_metrics(defined, len(held.truth.users))

        self._unfair_lists, self._unfair_errors = [*entry.unfair.get(candidates, [])], entry.unfair.get(RATINGS, [])
        is_short = matched.lengths < np.minimum(choices, conventions.last_rank)
        if short := int(is_short.sum()) - entry.absent:
            self._unfair_lists.append(_why_short(counted(short, "user"), conventions.k, candidates))

    def unfair(self, metric: Metric) -> list[str]:
        """Why it cannot be ranked beside the others, if it cannot."""
        return self._unfair_errors if metric.needs is Needs.RATINGS else self._unfair_lists

    @property
    def notes(self) -> list[Note]:
        reasons = dict.fromkeys(self._unfair_lists + self._unfair_errors)
        return [Note(reason, Level.WARNING) for reason in reasons] + self.entry.notes + self._not_whole


def _why_short(users: str, k: int | None, candidates: str) -> str:
    if candidates != "unseen":
        return f"It leaves candidates unscored for {users}. These candidates need a score each, not a top list."
    return f"The lists of {users} are shorter than {k}. Give longer lists, or lower k."
