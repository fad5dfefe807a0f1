"""R-precision, AUC and Kendall's tau of a model, for all users at once.

These metrics judge the ranking of all of a user's candidates. That ranking is not kept: they are computed from
`Places`, which says where each held-out item stands in it.
"""

import numpy as np

from recsys_core.arrays import Flags, Floats, ratio, totals
from recsys_core.data import Ratings
from recsys_core.evaluation.engine import MatchedLists
from recsys_core.evaluation.whole_ranking.places import Places
from recsys_core.messages import Note, in_a_list
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, Scores

# A model ranks all candidates if it scores this share of them. It may have no score for a few, which then tie at
# the bottom.
NEARLY_ALL = 0.9


class WholeRanking:
    """One model's ranking of all candidates, judged against the held-out ratings (`truth`)."""

    def __init__(self, truth: Ratings, places: Places, conventions: Conventions) -> None:
        self.truth = truth
        self.places = places
        self.conventions = conventions
        # These two have a flag for each held-out rating.
        self.is_scored = places.score > -np.inf
        self.is_relevant = truth.values >= conventions.threshold
        self._relevant_count = self._sum_per_user(self.is_relevant)

        # Each user's ranking of their held-out items alone.
        scored = np.flatnonzero(self.is_scored)
        user = truth.user_index[scored]
        item = truth.item_index[scored]
        self.held_out_lists = MatchedLists(
            truth, user, item, score=places.score[scored], rating_index=scored, item_ids=truth.items, pairs=None
        )

    def report(self) -> tuple[dict[str, Scores], list[Note]]:
        """Return the scores of each metric that can be computed, by its key, and a note on any that cannot.

        A model that ranks all candidates gets all three metrics. Any other model gets no AUC. It gets R-precision if
        its lists are long enough, and Kendall's tau if it scored every held-out item.
        """
        scored_count = self.places.scored_count
        candidate_count = self.places.unrated_count.sum() + len(self.truth)
        ranks_all = scored_count.sum() >= NEARLY_ALL * candidate_count
        # R-precision reads as many ranks as the user has relevant items, so a top list of that length is enough.
        has_list = scored_count > 0
        lists_are_long_enough = (scored_count >= self._relevant_count)[has_list].all()

        scores = {}
        if ranks_all or lists_are_long_enough:
            scores["r_precision"] = self._r_precision()
        if ranks_all:
            scores["auc"] = self._auc()
        if ranks_all or self.is_scored.all():  # Kendall's tau compares only held-out items with each other
            scores["kendall_tau"] = self.held_out_lists.raw(METRICS["kendall_tau"], self.conventions)

        left_out = [metric.label for metric in METRICS.values() if not metric.stops_at_k and metric.key not in scores]
        if not left_out:
            return scores, []
        advice = "To get every metric, give a score for every candidate, and not only a top list."
        return scores, [Note(f"This model has no {in_a_list(left_out, 'or')}. {advice}")]

    @property
    def is_hit(self) -> Flags:
        """Whether each held-out item is relevant and in the top m, where m is its user's number of relevant items."""
        is_in_top = self.places.rank <= self._relevant_count[self.truth.user_index]
        return self.is_relevant & self.is_scored & is_in_top

    def _r_precision(self) -> Scores:
        """Return each user's hits, divided by their number of relevant items."""
        return Scores(ratio(self._sum_per_user(self.is_hit), self._relevant_count))

    def _auc(self) -> Scores:
        """Return each user's share of (relevant item, other item) pairs that are in the right order.

        The other item is either held out and disliked, or unrated. A tie counts half.
        """
        places = self.places
        disliked_count = self.truth.user_counts - self._relevant_count

        # The pairs of two held-out items. The AUC of those items alone is the share of these pairs that is right.
        # Where it is NaN, there are no such pairs, or the model did not score them and they count as ties.
        share_right = self.held_out_lists.raw(METRICS["auc"], self.conventions).total
        right_against_disliked = np.nan_to_num(share_right, nan=0.5) * self._relevant_count * disliked_count

        # The pairs with an unrated item. Count the unrated items beneath each held-out item, with a tie as half.
        unrated_beneath = places.unrated_count[self.truth.user_index] - places.unrated_above - places.unrated_tied / 2
        right_against_unrated = self._sum_per_user(np.where(self.is_relevant, unrated_beneath, 0))

        pair_count = self._relevant_count * (disliked_count + places.unrated_count)
        return Scores(ratio(right_against_disliked + right_against_unrated, pair_count))

    def _sum_per_user(self, values: Floats | Flags) -> Floats:
        """Return each user's sum of `values`, which has one value for each held-out rating."""
        return totals(self.truth.user_index, values, len(self.truth.users))
