"""Average precision: every hit counts, and early ones most. Its mean over users is MAP."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import Ints, ratio
from recsys_core.metrics.base import Conventions, Hits, Metric, RankedBatch, RankedList, Scores, mistakes, one_list
from recsys_core.worked import Step, Worked, added, equation, fraction, over, total


def definition(top: list[float], rated: list[float], conventions: Conventions) -> float:
    hits, precisions = 0, []
    for rank, rating in enumerate(top, 1):
        if rating >= conventions.threshold:
            hits += 1
            precisions.append(hits / rank)
    relevant = sum(rating >= conventions.threshold for rating in rated)
    return sum(precisions) / relevant if relevant else math.nan


def batched(lists: RankedBatch) -> Scores:
    relevant, size = lists.relevant, lists.tie_size
    in_tie = lists.tie_total(relevant)
    earlier: Ints = np.cumsum(relevant) - relevant
    before_tie = earlier[lists.tie_start] - earlier[np.arange(len(earlier)) - (lists.rank - 1)]
    # Given a hit at this place, the tie's other hits are spread evenly over its other places.
    hits = before_tie + 1 + lists.tie_place * (in_tie - 1) / np.maximum(size - 1, 1)
    precisions = lists.sum_to_k(in_tie / size * hits / lists.rank)
    cap = lists.length if lists.conventions.capped else math.inf
    return Scores(ratio(precisions, np.minimum(lists.relevant_count, cap)))


def average_precision(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    k: int | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """The precisions at the relevant ranks of the top k, added up, over all relevant items. NaN if there is none."""
    return batched(one_list(actual, predicted, missed, threshold=threshold, k=k, ties=ties)).mean


def worked(ranked_list: RankedList) -> Worked[Hits]:
    formula = r"\mathrm{AP} = \frac{1}{m} \sum_{i=1}^{k} \mathrm{rel}_i \, \frac{h_i}{i}"
    counts, before = [], 0  # rel_i h_i, averaged over the orders of a tie
    for tie in ranked_list.ties:
        size, relevant = len(tie.rows), sum(map(ranked_list.is_relevant, tie.rows))
        for place in range(len(tie.ranks)):
            counts.append(Fraction(relevant, size) * (before + 1 + Fraction(place * (relevant - 1), max(size - 1, 1))))
        before += relevant
    hits = Hits(ranked_list, [count / rank for count, rank in zip(counts, ranked_list.ranks)])
    precisions = added([over(fraction(count), rank) for count, rank in zip(counts, ranked_list.ranks) if count])
    caption = "At each relevant rank, divide the hits so far by the rank. Add these precisions."
    adding = Step(caption, equation("S", precisions, fraction(total(hits.terms))))
    value, last = hits.per_relevant("AP", "S", total(hits.terms))
    return hits.worked(
        "map", "AP", formula, value, [adding, last], hits.curves | {"Adds to the sum": hits.terms}, mean="MAP"
    )


OVER_HITS = "You divided by the hits that were found, instead of by all relevant items."


def student_answers(*users: mistakes.Attempt) -> mistakes.Answers:
    sums, scores = [], []
    for attempt in users:
        marks, relevant = attempt.marks(attempt.top), sum(attempt.marks(attempt.rated))
        sums.append(
            sum(sum(marks[:i]) / (i - (attempt.mistake == mistakes.FROM_0)) for i, hit in enumerate(marks, 1) if hit)
        )
        scores.append(sums[-1] / {mistakes.OVER_K: len(marks), OVER_HITS: sum(marks)}.get(attempt.mistake, relevant))
    if len(users) == 1:
        return {"Sum of precisions at the hits": sums[0], "AP": scores[0]}
    return {f"AP of user {user}": score for user, score in zip("ABC", scores)} | {"MAP": users[0].mean(scores)}


RECIPE = mistakes.ExerciseRecipe(
    student_answers,
    (*mistakes.ORDER, mistakes.FROM_0, mistakes.STRICT, mistakes.OVER_K, OVER_HITS, mistakes.NO_MEAN),
    users=(1, 1, 2),
    rounds=True,
)
USES = ("threshold", "capped", "listed_only")
METRIC = Metric("map", "MAP", definition, batched, worked, RECIPE, USES, undefined_with="nothing relevant")
