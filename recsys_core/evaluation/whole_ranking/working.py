"""One user's R-precision or AUC, calculated step by step for a page to show.

The user's ranking has thousands of items, so the table beside the steps lists only the relevant ones, with their ranks.

A held-out item is either relevant or, if its rating is too low, disliked. The steps are written in LaTeX, with helpers:
`num` writes a number, `added` a sum, `over` a fraction, and `equation` joins its parts with = or ≈.
"""

import math
from fractions import Fraction

import numpy as np

from recsys_core.arrays import Ints
from recsys_core.evaluation.whole_ranking.scores import WholeRanking
from recsys_core.metrics.base import Metric, RankedList
from recsys_core.worked import Step, Value, Worked, added, equation, fraction, num, over

AUC_FORMULA = r"\mathrm{AUC} = \frac{C}{m \, q}"
R_PRECISION_FORMULA = r"\mathrm{RP} = \frac{h_m}{m}"


def working_for_user(ranking: WholeRanking, metric: Metric, user: int) -> RankedList | Worked[None]:
    """Return one user's calculation. For Kendall's tau, return the short list that it is worked out on."""
    if metric.key == "kendall_tau":
        return ranking.held_out_lists.ranked_list(metric, user, ranking.conventions)

    # These are indices of the user's held-out ratings, in the model's order.
    held_out = np.flatnonzero(ranking.truth.user_index == user)
    held_out = held_out[np.argsort(ranking.places.rank[held_out])]
    relevant = held_out[ranking.is_relevant[held_out]]
    disliked = held_out[~ranking.is_relevant[held_out]]
    if metric.key == "auc":
        return _worked_auc(ranking, user, relevant, disliked)
    return _worked_r_precision(ranking, relevant)


def _worked_auc(ranking: WholeRanking, user: int, relevant: Ints, disliked: Ints) -> Worked[None]:
    """Calculate AUC = C / (m q), for m relevant items, q other candidates, and C pairs in the right order."""
    places = ranking.places
    m = len(relevant)
    q = int(places.unrated_count[user]) + len(disliked)

    # For each relevant item, count the other candidates that tie with it, stand above it, and stand beneath it.
    # np.newaxis makes a column. Comparing a column with a row gives a table, here of relevant by disliked items.
    relevant_scores = places.score[relevant, np.newaxis]
    disliked_scores = places.score[disliked]
    tied = places.unrated_tied[relevant] + np.sum(relevant_scores == disliked_scores, axis=1)
    above = places.unrated_above[relevant] + np.sum(relevant_scores < disliked_scores, axis=1)
    beneath = q - tied - above

    counts = rf"{{m = {m}}}, \quad\allowbreak {{q = {q}}}"
    steps = [Step("Count the relevant items, m, and all the other candidates, q.", counts)]
    auc: Value = math.nan
    if m > 0 and q > 0:
        wins = []
        for beneath_count, tied_count in zip(beneath, tied):
            wins.append(int(beneath_count) + Fraction(int(tied_count), 2))
        right_pairs = sum(wins, Fraction(0))
        auc = right_pairs / (m * q)
        addition = equation("C", added([num(count) for count in wins]), num(right_pairs))
        division = equation(r"\mathrm{AUC}", over(num(right_pairs), rf"{m} \cdot {q}"), num(auc))
        caption = "For each relevant item, count the other candidates below it. A tie counts as 0.5. Add these counts."
        steps.append(Step(caption, addition))
        steps.append(Step("Divide by the number of pairs of a relevant item and another candidate.", division))

    table = _table_of_relevant_items(ranking, relevant)
    table["Other candidates below"] = [str(count) for count in beneath]
    table["Other candidates tied"] = [str(count) for count in tied]
    return Worked(
        name="AUC",
        exact=auc,
        formula=AUC_FORMULA,
        steps=steps,
        table=table,
        intermediates=None,
        convention=_convention(ranking),
        notes=[],
        key="auc",
    )


def _worked_r_precision(ranking: WholeRanking, relevant: Ints) -> Worked[None]:
    """Calculate R-precision: the fraction of the m relevant items that are in the top m."""
    m = len(relevant)
    is_hit = ranking.is_hit[relevant]
    hits = int(is_hit.sum())

    steps = [Step("Count the relevant items.", f"m = {m}")]
    value: Value = math.nan
    if m > 0:
        value = Fraction(hits, m)
        division = equation(r"\mathrm{RP}", over(hits, m), fraction(value), num(value))
        steps.append(Step(f"Count the relevant items that are in the top {m}.", f"h_m = {hits}"))
        steps.append(Step("Divide by the number of relevant items.", division))

    table = _table_of_relevant_items(ranking, relevant)
    table["In the top m"] = ["yes" if hit else "no" for hit in is_hit]
    return Worked(
        name="R-precision",
        exact=value,
        formula=R_PRECISION_FORMULA,
        steps=steps,
        table=table,
        intermediates=None,
        convention=_convention(ranking),
        notes=[],
        key="r_precision",
    )


def _table_of_relevant_items(ranking: WholeRanking, relevant: Ints) -> dict[str, list[str]]:
    """Return the columns that both calculations show: each relevant item's rank, title and rating."""
    truth = ranking.truth
    table: dict[str, list[str]] = {"Rank": [], "Relevant item": [], "Actual": []}
    for index in relevant:
        rank = f"{ranking.places.rank[index]:,}" if ranking.is_scored[index] else "no score"
        table["Rank"].append(rank)
        table["Relevant item"].append(truth.title(truth.item_index[index]))
        table["Actual"].append(f"{truth.values[index]:g}")
    return table


def _convention(ranking: WholeRanking) -> str:
    """Return the words that say which items count as relevant, and which items are ranked."""
    return f"relevance threshold {ranking.conventions.threshold:g}, all candidates"
