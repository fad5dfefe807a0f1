"""One model's scores on every metric, for a comparison, with the reasons why they might be unfair.

The model is not needed any more. Its top lists were stored in an `Entry`, and every metric is read off those.
"""

from dataclasses import replace

import numpy as np

from recsys_core.arrays import Ints
from recsys_core.evaluation.entries.recommender import RATING_ERRORS, Entry
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.intervals import resample_metrics
from recsys_core.evaluation.whole_ranking.scores import WholeRanking
from recsys_core.messages import Level, Note, counted
from recsys_core.metrics import METRICS, OF_USERS
from recsys_core.metrics.base import Conventions, Metric, Needs

USER_KEYS = [metric.key for metric in OF_USERS]  # the metrics that have a value for each user
FEWEST_TO_RANK = 2  # candidates
UNDISCOUNTED_RANKS = 2  # the discount "jarvelin" gives ranks 1 and 2 the same weight


class ModelScores:
    """One model under every metric. It does not depend on which other models are compared.

    `candidates` is the kind of items that each user's list was chosen from: "unseen", "sampled" or "held-out".
    """

    def __init__(self, held: HeldOut, entry: Entry, conventions: Conventions, candidates: str) -> None:
        self.entry = entry
        candidate_counts = held.candidate_counts(candidates)

        # The metrics that stop at rank k, such as NDCG, have `cut` set. They need only the top lists.
        top_lists = held.match(entry.output, candidates, conventions.k)
        metrics_of_top_lists = [metric for metric in METRICS.values() if metric.stops_at_k]
        as_stored = replace(conventions, ties="input")  # the stored lists have their ties settled already
        top_list_scores, top_list_notes = top_lists.report(metrics_of_top_lists, as_stored)

        # The other metrics, such as AUC, judge the ranking of all the candidates.
        whole_ranking = WholeRanking(held.truth, entry.output.places[candidates], conventions)
        whole_ranking_scores, self._whole_ranking_notes = whole_ranking.report()

        self.scores = top_list_scores | whole_ranking_scores  # by the metric's key
        # Notes on the way of scoring, which do not name the model.
        self.grading_notes = top_lists.grading_notes(conventions) + top_list_notes
        self.candidate_warnings = _warnings_on_few_candidates(candidate_counts, conventions, candidates)
        self.grading_notes += self.candidate_warnings

        # A metric that is a mean over users gets a confidence interval, which needs resamples of the users.
        user_scores = {key: scores for key, scores in self.scores.items() if key in USER_KEYS}
        defined_scores = {key: scores for key, scores in user_scores.items() if not np.isnan(scores.mean)}
        self.resampled = resample_metrics(defined_scores, len(held.truth.users))

        self._why_errors_are_unfair = entry.unfair_reasons.get(RATING_ERRORS, [])
        self._why_lists_are_unfair = list(entry.unfair_reasons.get(candidates, []))
        # One more reason can be known only now: a list is shorter than k, though the user has more candidates.
        is_short = top_lists.lengths < np.minimum(candidate_counts, conventions.last_rank)
        short_list_count = int(is_short.sum()) - entry.missing_users  # users with no list have a reason of their own
        if short_list_count:
            self._why_lists_are_unfair.append(_why_short(short_list_count, conventions.k, candidates))

    def is_comparable(self, metric: Metric) -> bool:
        """Return whether this model can fairly be ranked beside the others on the metric."""
        if metric.needs is Needs.RATINGS:
            return not self._why_errors_are_unfair
        return not self._why_lists_are_unfair

    @property
    def notes(self) -> list[Note]:
        """What a reader should know about this model, with the reasons for unfairness first."""
        reasons = dict.fromkeys(self._why_lists_are_unfair + self._why_errors_are_unfair)  # each once, in order
        warnings = [Note(reason, Level.WARNING) for reason in reasons]
        return warnings + self.entry.notes + self._whole_ranking_notes


def _warnings_on_few_candidates(candidate_counts: Ints, conventions: Conventions, candidates: str) -> list[Note]:
    """Return a warning if users have so few candidates that their order cannot matter."""
    if np.median(candidate_counts) < FEWEST_TO_RANK:
        advice = "Choose other candidates." if candidates == "held-out" else "Use ratings of more items."
        warning = f"Most users have only one candidate, so there is nothing to rank. {advice}"
        return [Note(warning, Level.WARNING)]
    if candidate_counts.max() == UNDISCOUNTED_RANKS and conventions.discount == "jarvelin":
        warning = (
            "No user has more than two candidates, and the chosen discount gives ranks 1 and 2 the same weight. "
            "So every order has the same NDCG."
        )
        return [Note(warning, Level.WARNING)]
    return []


def _why_short(user_count: int, k: int | None, candidates: str) -> str:
    """Return the reason to give when some users' lists are shorter than they could be."""
    users = counted(user_count, "user")
    if candidates == "unseen":
        return f"For {users}, the list is shorter than {k} items. Give longer lists, or lower the cut-off k."
    return (
        f"For {users}, some candidates have no score. "
        "With this choice of candidates, a top list is not enough: give a score for every candidate."
    )
