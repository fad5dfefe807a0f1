"""The rule for when the test data are too few to tell models apart on a metric, and the sentences that say why.

They are never too few if some model is significantly behind the best, so a real lead is not hidden. Otherwise they are
too few in two cases:

- At most 3 test users can show a difference. A user cannot if the metric has no value for them, or if every order of
  their candidates has the same score. Then no difference can be significant, whatever the models do.
- There are fewer than 8 test users in all. Then only a very large difference can be significant.
"""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Flags, totals
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.standing import ENOUGH_USERS, SELDOM_SIGNIFICANT, Standing
from recsys_core.evaluation.too_few.orders import does_order_matter
from recsys_core.messages import counted
from recsys_core.metrics.base import Conventions, Metric, Needs

# If only so many users have a gap, its interval always contains 0: the t interval does when other users have no gap,
# and the interval with missed users does when there are no others.
HOPELESS_USERS = 3
NEVER_SIGNIFICANT = (
    f"With {HOPELESS_USERS} users or fewer, no difference between two models can be statistically significant."
)
MORE_RATINGS = "Use more ratings, from more users and of more items, such as the MovieLens sample."


@dataclass(frozen=True)
class Shortage:
    """Why the test data cannot tell the models apart on one metric."""

    metric_name: str  # such as "NDCG@10"
    useful_users: int  # how many test users could show a difference between two models
    cause: str  # in numbers
    advice: str

    @property
    def finding(self) -> str:
        """The sentence that stands in place of a verdict."""
        return f"The test set is too small to show which model is better on {self.metric_name}."

    def __str__(self) -> str:
        return f"{self.finding} {self.cause} {self.advice}"


def find_shortage(
    standing: Standing, metric: Metric, held: HeldOut, conventions: Conventions, candidates: str
) -> Shortage | None:
    """Return why the data are too few for this standing, or None if they are enough."""
    if not standing.ranked or standing.has_significant_gap:
        return None
    has_value = standing.has_value
    is_fixed = np.zeros_like(has_value)  # flags the users whose score is the same under every model
    if _could_orders_be_the_cause(standing, metric, held, conventions):
        is_fixed = has_value & ~does_order_matter(held, metric, conventions, candidates)
    useful_users = int(np.sum(has_value & ~is_fixed))
    user_count = len(has_value)

    name = metric.at(conventions.k)
    if useful_users <= HOPELESS_USERS and is_fixed.any():
        return _shortage_of_candidates(is_fixed, useful_users, metric, held, conventions, candidates)
    if useful_users <= HOPELESS_USERS and not has_value.all():
        cause = f"{name} has a value for only {useful_users} of the {user_count:,} test users. {NEVER_SIGNIFICANT}"
        return Shortage(name, useful_users, cause, MORE_RATINGS)
    if user_count < ENOUGH_USERS:
        why = NEVER_SIGNIFICANT if user_count <= HOPELESS_USERS else SELDOM_SIGNIFICANT
        cause = f"The test set has only {counted(user_count, 'user')} on whom the models can be tested. {why}"
        return Shortage(name, useful_users, cause, MORE_RATINGS)
    return None


def _could_orders_be_the_cause(standing: Standing, metric: Metric, held: HeldOut, conventions: Conventions) -> bool:
    """Return whether to look for users whose score no order changes.

    MAE and RMSE do not depend on an order. AUC and Kendall's tau have no value for such a user. A threshold that no
    rating reaches is a wrong setting and not a shortage, and has a warning of its own.
    """
    has_rivals = len(standing.ranked) > 1
    is_threshold_too_high = "threshold" in metric.uses and conventions.threshold > held.truth.values.max()
    return has_rivals and metric.needs is Needs.RANKS and not is_threshold_too_high


def _shortage_of_candidates(
    is_fixed: Flags, useful_users: int, metric: Metric, held: HeldOut, conventions: Conventions, candidates: str
) -> Shortage:
    """Return the shortage in which the users flagged in `is_fixed` have one score, whatever their candidates' order."""
    name = metric.at(conventions.k)
    user_count = len(is_fixed)
    who = f"{int(is_fixed.sum()):,} of the {user_count:,} test users"
    if is_fixed.all():
        who = "the only test user" if user_count == 1 else f"each of the {user_count:,} test users"
    cause = [f"For {who}, every order of the candidates (the items to rank) has the same {name}."]
    advice = []

    # Each such user has one of three reasons: nothing relevant, a short list, or candidates that are all equally good.
    truth = held.truth
    candidate_counts = held.candidate_counts(candidates)
    relevant_counts = totals(truth.user_index, truth.values >= conventions.threshold, user_count)
    has_nothing_relevant = is_fixed & (relevant_counts == 0) & (candidate_counts > 1) & ("threshold" in metric.uses)
    has_short_list = is_fixed & ~has_nothing_relevant & (candidate_counts <= conventions.last_rank)
    has_equal_candidates = is_fixed & ~has_nothing_relevant & ~has_short_list

    def have(has_reason: Flags) -> str:
        count = int(has_reason.sum())
        if count == is_fixed.sum():
            return "That user has" if count == 1 else "Each of those users has"
        return f"Of those users, {count:,} {'has' if count == 1 else 'have'}"

    if has_short_list.any():
        longest = int(candidate_counts[has_short_list].max())
        how_many = "only 1 candidate" if longest == 1 else f"at most {longest} candidates"
        cause.append(f"{have(has_short_list)} {how_many}.")
        if longest > 1 and "discount" in metric.uses and conventions.discount == "jarvelin":
            cause.append("The chosen discount gives ranks 1 and 2 the same weight.")
        if longest > 1 and metric.stops_at_k and user_count >= ENOUGH_USERS:
            advice.append("A smaller cut-off k may help.")
    if has_equal_candidates.any():
        cause.append(f"{have(has_equal_candidates)} only candidates that count as equally good.")
    if has_nothing_relevant.any():
        cause.append(f"{have(has_nothing_relevant)} no test rating of {conventions.threshold:g} or more.")
        advice.append("A lower relevance threshold makes more items relevant.")
    if useful_users:
        cause.append(f"So only {counted(useful_users, 'user')} can show a difference. {NEVER_SIGNIFICANT}")

    has_left_out_items = candidates == "held-out" and held.negatives[is_fixed].any()
    advice.append("Choose all unseen items as the candidates." if has_left_out_items else MORE_RATINGS)
    return Shortage(name, useful_users, " ".join(cause), " ".join(advice))
