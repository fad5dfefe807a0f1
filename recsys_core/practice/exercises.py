"""An exercise for each metric, level and seed. A seed is part of a link, so what it generates must not change."""

import hashlib
import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from recsys_core.metrics.conventions import Conventions
from recsys_core.practice.mistakes import SOLVERS, Values
from recsys_core.worked import ERROR_METRICS, LIST_METRICS, means
from recsys_core.worked.listing import Listing
from recsys_core.worked.steps import Row, Worked

TOLERANCE = 0.006  # two decimal places are enough, even after rounding on the way


@dataclass(frozen=True)
class Exercise:
    metric: str
    lists: list[list[Row]]  # one for each user
    rules: Conventions
    answers: Values
    mistakes: dict[str, Values]  # only those that lead to some other answer

    @property
    def table(self) -> dict[str, list[str]]:
        rows = [(user, row) for user, rows in zip("ABC", self.lists) for row in rows]
        table = {"User": [user for user, _ in rows]} if len(self.lists) > 1 else {}
        table["Item"] = [row.label for _, row in rows]
        return table | {
            "Predicted": [f"{r.predicted:g}" for _, r in rows],
            "Actual": [f"{r.actual:g}" for _, r in rows],
        }

    @property
    def task(self) -> str:
        rules, name = self.rules, list(self.answers)[-1]
        parts = [f"Work out {name}" + (f" at k = {rules.k}." if rules.k else " for this table.")]
        if self.metric in ("mrr", "precision", "recall", "map"):
            parts.append(f"An item is relevant if it is rated {rules.threshold:g} or more.")
        if self.metric == "ndcg":
            gain = "the rating" if rules.gain == "linear" else "2^rating - 1"
            discount = "1 / log2(rank + 1)" if rules.discount == "trec" else "1 / max(1, log2 rank)"
            parts.append(f"The gain is {gain}, and the discount is {discount}.")
        if self.metric == "err":
            parts.append(f"Ratings run from 0 to {rules.max_rating:g}.")
        return " ".join(parts)

    def solution(self) -> list[Worked]:
        """The result is the last."""
        if self.metric in ERROR_METRICS:
            return [ERROR_METRICS[self.metric](self.lists[0], 0, 5)]
        users = {user: LIST_METRICS[self.metric](Listing(rows, self.rules)) for user, rows in zip("ABC", self.lists)}
        if len(users) == 1:
            return [users["A"]]
        return [*users.values(), means.mean_over_users("RR" if self.metric == "mrr" else "AP", users)]

    def wrong(self, given: Mapping[str, float]) -> list[str]:
        return _differing(given, self.answers)

    def diagnose(self, given: Mapping[str, float]) -> list[str]:
        """Every mistake that gives all of these answers or, failing that, all of the wrong ones."""
        wrong = {name: given[name] for name in self.wrong(given)}
        # A slip can also be made in one place only, with the result then worked out rightly from it.
        for evidence in (given, wrong, dict(list(wrong.items())[:1])) if wrong else ():
            if fits := [slip for slip, values in self.mistakes.items() if not _differing(evidence, values)]:
                return fits
        return []


class _Dice:
    """Draws from a hash, which unlike a library's generator is the same in every version."""

    def __init__(self, seed: str) -> None:
        self._draws = (int.from_bytes(hashlib.sha256(f"{seed}/{n}".encode()).digest()[:8]) for n in count())

    def pick(self, *options: float) -> float:
        return options[next(self._draws) % len(options)]

    def shuffled(self, values: list[float]) -> list[float]:
        return sorted(values, key=lambda _: next(self._draws))


def exercise(metric: str, level: int, seed: int | str) -> Exercise:
    dice, (solve, slips) = _Dice(f"{metric}/{level}/{seed}"), SOLVERS[metric]
    while True:
        lists, rules = _errors(dice, level) if metric in ERROR_METRICS else _rankings(dice, metric, level)
        try:
            answers = solve(lists, rules, "")
        except ZeroDivisionError:
            continue
        result = list(answers.values())[-1]
        if (
            not all(map(math.isfinite, answers.values()))
            or result < 0.05
            or (result > 0.99 and metric not in ERROR_METRICS)
        ):
            continue  # a perfect list, or a hopeless one, teaches nothing
        mistakes = {}
        for slip in slips:
            with suppress(ZeroDivisionError):  # that student would have noticed
                values = solve(lists, rules, slip)
                if all(map(math.isfinite, values.values())) and _differing(values, answers, 2 * TOLERANCE):
                    mistakes[slip] = values
        if len(mistakes) >= 3:
            return Exercise(metric, lists, rules, answers, mistakes)


def _differing(given: Mapping[str, float], right: Values, tolerance: float = TOLERANCE) -> list[str]:
    """The tolerance grows with the value, since a sum of rounded terms strays further."""
    return [
        name for name, value in given.items() if abs(value - right[name]) > tolerance * max(1, abs(right[name]) / 2)
    ]


def _errors(dice: _Dice, level: int) -> tuple[list[list[Row]], Conventions]:
    stars = [half / 2 for half in range(2, 11, 2 if level == 1 else 1)]
    size = (4, 5, 8)[level - 1]
    return [[Row(f"Item {i + 1}", dice.pick(*stars), dice.pick(1, 2, 3, 4, 5)) for i in range(size)]], Conventions()


def _rankings(dice: _Dice, metric: str, level: int) -> tuple[list[list[Row]], Conventions]:
    """Level 1 comes sorted. Level 2 must be sorted. Level 3 adds a cut, other conventions or more users."""
    users = {"mrr": level, "map": 2 if level == 3 else 1}.get(metric, 1)
    size = {"ndcg": 2, "err": 2, "mrr": 3}.get(metric, 4) + (level if users == 1 else 1)
    top = 2 + (level > 1) if metric == "err" else 5
    k = int(dice.pick(*range(3, size))) if metric in ("precision", "recall") or (level == 3 and users < 3) else None
    discount = "trec" if level > 1 and dice.pick(0, 1) else "jarvelin"
    gain = "exponential" if level == 3 and dice.pick(0, 1) else "linear"
    rules = Conventions(k, 4 if level < 3 else dice.pick(3, 4), gain, discount, max_rating=top)
    ratings = range(4) if metric == "ndcg" and gain == "exponential" else range(metric != "err", top + 1)
    lists = []
    for _ in range(users):
        predicted = dice.shuffled([half / 2 for half in range(2, 11)])[:size]
        ordered = sorted(predicted, reverse=True) if level == 1 else predicted
        lists.append([Row(f"Item {i + 1}", p, dice.pick(*ratings)) for i, p in enumerate(ordered)])
    return lists, rules
