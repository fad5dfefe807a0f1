"""Each metric as a student would work it on paper, with the slips that students make as switches."""

import math
from collections.abc import Callable, Sequence

from recsys_core.metrics.conventions import Conventions
from recsys_core.worked.steps import Row

Lists = Sequence[Sequence[Row]]  # one for each user
Values = dict[str, float]  # what the exercise asks for, the result last

MISTAKES = {
    "signed": "You kept the signs of the errors, so they cancelled.",
    "signed-back": "You took actual minus predicted and kept the signs, so the errors cancelled.",
    "squared": "You squared the errors. MAE takes their absolute values.",
    "not-squared": "You did not square the errors.",
    "no-mean": "You did not divide by how many there are.",
    "n-1": "You divided by n - 1 instead of n.",
    "no-root": "You left out the square root.",
    "root-first": "You took the root before dividing by n.",
    "by-rating": "You sorted by the actual rating instead of the prediction.",
    "unsorted": "You kept the order of the table instead of sorting by prediction.",
    "ascending": "You put the lowest prediction first.",
    "from-0": "You counted ranks from 0. The top of the list is rank 1.",
    "strict": "You required a rating above the threshold. One that equals it is relevant too.",
    "no-cut": "You used the whole list instead of the top k.",
    "no-reciprocal": "You used the rank itself instead of 1 over the rank.",
    "mean-rank": "You averaged the ranks and then took the reciprocal. Take each reciprocal first.",
    "ln": "You used the natural logarithm instead of base 2.",
    "log10": "You used the logarithm to base 10 instead of base 2.",
    "other-discount": "You used the other discount. Check which one the exercise names.",
    "other-gain": "You used the other gain. Check which one the exercise names.",
    "ideal-unsorted": "You did not sort the ideal list by rating.",
    "ideal-of-top": "You built the ideal list from the top k only, instead of from all the items.",
    "over-relevant": "You divided by the number of relevant items, which gives recall.",
    "over-k": "You divided by k instead of by the number of relevant items.",
    "over-length": "You divided by the number of items in the table.",
    "over-hits": "You divided by the hits that were found, instead of by all relevant items.",
    "no-minus-1": "You left out the minus 1 in 2^rating - 1.",
    "no-reach": "You forgot that a reader gets to a rank only if no earlier item satisfied.",
    "no-rank": "You did not divide each chance of stopping by its rank.",
}


def _order(rows: Sequence[Row], rules: Conventions, slip: str) -> list[float]:
    """The actual ratings of the top k."""
    if slip != "unsorted":
        rows = sorted(rows, key=lambda r: r.actual if slip == "by-rating" else r.predicted, reverse=slip != "ascending")
    return [row.actual for row in rows][: None if slip == "no-cut" else rules.k]


def _relevant(ratings: Sequence[float], rules: Conventions, slip: str) -> list[bool]:
    return [rating > rules.threshold if slip == "strict" else rating >= rules.threshold for rating in ratings]


def _mean(size: float, count: int, slip: str) -> float:
    return size if slip == "no-mean" else size / (count - (slip == "n-1"))


def _mae(lists: Lists, rules: Conventions, slip: str) -> Values:
    errors = [row.predicted - row.actual for row in lists[0]]
    size = sum({"signed": e, "signed-back": -e, "squared": e * e}.get(slip, abs(e)) for e in errors)
    return {"Sum of absolute errors": size, "MAE": _mean(size, len(errors), slip)}


def _rmse(lists: Lists, rules: Conventions, slip: str) -> Values:
    errors = [row.predicted - row.actual for row in lists[0]]
    size = sum(
        abs(e) if slip == "not-squared" else math.copysign(e * e, e) if slip == "signed" else e * e for e in errors
    )
    mean = _mean(size, len(errors), slip)
    value = (
        mean
        if slip == "no-root"
        else math.sqrt(abs(size)) / len(errors)
        if slip == "root-first"
        else math.sqrt(abs(mean))
    )
    return {"Sum of squared errors": size, "RMSE": value}


def _mrr(lists: Lists, rules: Conventions, slip: str) -> Values:
    marks = [_relevant(_order(rows, rules, slip), rules, slip) for rows in lists]
    ranks = [each.index(True) + (slip != "from-0") if any(each) else math.inf for each in marks]
    scores = [rank if slip == "no-reciprocal" else 1 / rank for rank in ranks]
    if len(lists) == 1:
        return {"Rank of the first relevant item": ranks[0], "RR": scores[0]}
    value = len(ranks) / sum(ranks) if slip == "mean-rank" else _mean(sum(scores), len(scores), slip)
    return {f"RR of user {user}": score for user, score in zip("ABC", scores)} | {"MRR": value}


def _ndcg(lists: Lists, rules: Conventions, slip: str) -> Values:
    log = {"ln": math.log, "log10": math.log10}.get(slip, math.log2)
    is_trec = (rules.discount == "trec") != (slip == "other-discount")
    is_linear = (rules.gain == "linear") != (slip == "other-gain")

    def dcg(ratings: Sequence[float]) -> float:
        ranked = enumerate(ratings, slip != "from-0")
        return sum(
            (r if is_linear else 2**r - 1) / (log(i + 1) if is_trec else max(1, log(max(i, 1)))) for i, r in ranked
        )

    listed = _order(lists[0], rules, slip)
    pool = listed if slip == "ideal-of-top" else [row.actual for row in lists[0]]
    ideal = (pool if slip == "ideal-unsorted" else sorted(pool, reverse=True))[: len(listed)]
    return {"DCG": dcg(listed), "Ideal DCG": dcg(ideal), "NDCG": dcg(listed) / dcg(ideal)}


def _counts(rows: Sequence[Row], rules: Conventions, slip: str) -> tuple[list[bool], int, Values]:
    """The top k's marks, the number of relevant items, and what each slip would divide by."""
    marks = _relevant(_order(rows, rules, slip), rules, slip)
    relevant = sum(_relevant([row.actual for row in rows], rules, slip))
    return (
        marks,
        relevant,
        {"over-relevant": relevant, "over-k": len(marks), "over-length": len(rows), "over-hits": sum(marks)},
    )


def _precision(lists: Lists, rules: Conventions, slip: str) -> Values:
    marks, _, wrong = _counts(lists[0], rules, slip)
    return {"Hits": sum(marks), "Precision": sum(marks) / wrong.get(slip, len(marks))}


def _recall(lists: Lists, rules: Conventions, slip: str) -> Values:
    marks, relevant, wrong = _counts(lists[0], rules, slip)
    return {"Hits": sum(marks), "Relevant items": relevant, "Recall": sum(marks) / wrong.get(slip, relevant)}


def _map(lists: Lists, rules: Conventions, slip: str) -> Values:
    sums, scores = [], []
    for rows in lists:
        marks, relevant, wrong = _counts(rows, rules, slip)
        sums.append(sum(sum(marks[:i]) / (i - (slip == "from-0")) for i, hit in enumerate(marks, 1) if hit))
        scores.append(sums[-1] / wrong.get(slip, relevant))
    if len(lists) == 1:
        return {"Sum of precisions at the hits": sums[0], "AP": scores[0]}
    return {f"AP of user {user}": score for user, score in zip("ABC", scores)} | {
        "MAP": _mean(sum(scores), len(scores), slip)
    }


def _err(lists: Lists, rules: Conventions, slip: str) -> Values:
    reach, stops = 1.0, []
    for rating in _order(lists[0], rules, slip):
        chance = (2**rating - (slip != "no-minus-1")) / 2**rules.max_rating
        stops.append(chance * (1 if slip == "no-reach" else reach))
        reach *= 1 - chance
    value = sum(stop / (1 if slip == "no-rank" else rank) for rank, stop in enumerate(stops, 1))
    return {"Chance of stopping at rank 2": stops[1], "ERR": value}


_ORDER = ("by-rating", "unsorted", "ascending", "no-cut")
SOLVERS: dict[str, tuple[Callable[[Lists, Conventions, str], Values], tuple[str, ...]]] = {
    "mae": (_mae, ("signed", "signed-back", "squared", "no-mean", "n-1")),
    "rmse": (_rmse, ("signed", "not-squared", "no-mean", "n-1", "no-root", "root-first")),
    "mrr": (_mrr, (*_ORDER[:3], "from-0", "strict", "no-reciprocal", "mean-rank", "no-mean")),
    "ndcg": (
        _ndcg,
        (*_ORDER, "from-0", "ln", "log10", "other-discount", "other-gain", "ideal-unsorted", "ideal-of-top"),
    ),
    "precision": (_precision, (*_ORDER, "strict", "over-relevant", "over-length")),
    "recall": (_recall, (*_ORDER, "strict", "over-k", "over-length")),
    "map": (_map, (*_ORDER, "from-0", "strict", "over-k", "over-hits", "no-mean")),
    "err": (_err, (*_ORDER, "no-minus-1", "no-reach", "no-rank")),
}
