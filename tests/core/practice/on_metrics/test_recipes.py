"""What the metrics' recipes give for each mistake, and for a student who rounds on the way."""

import math
import re
from itertools import product

import pytest

from recsys_core.exercise_bank import exercise
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, mistakes
from recsys_core.metrics.err import NO_REACH
from recsys_core.metrics.f1 import ARITHMETIC
from recsys_core.metrics.hit_rate import COUNTING_RECIPE, EVERY_HIT
from recsys_core.metrics.kendall_tau import NOT_LESS
from recsys_core.metrics.ndcg import IDEAL_UNSORTED, LN, OTHER_DISCOUNT
from recsys_core.metrics.rmse import NO_ROOT, ROOT_FIRST
from recsys_core.practice.marking import ROUNDED
from recsys_core.worked import Row

RECIPES = {key: metric.recipe for key, metric in METRICS.items() if metric.recipe}


def test_the_hit_rate_of_four_users_by_hand():
    ratings = (5, 4, 1), (1, 2, 5), (2, 4, 4), (3, 3, 3)
    lists = [[Row("", -rank, rating) for rank, rating in enumerate(each)] for each in ratings]
    for mistake, count in (("", 2), (EVERY_HIT, 3), (mistakes.NO_CUT, 3), (mistakes.STRICT, 1)):
        answers = COUNTING_RECIPE.solve(*(mistakes.Attempt(rows, Conventions(k=2), mistake) for rows in lists))
        assert answers == {"Users with a hit": count, "Hit rate": count / 4}


TABLE = [Row("a", 1, 4), Row("b", 3, 2), Row("c", 2, 5)]  # by prediction: 2, 5, 4


L3 = math.log2(3)


@pytest.mark.parametrize(
    ("metric", "mistake", "question", "value"),
    [
        ("mae", mistakes.SIGNED, "MAE", -5 / 3),
        ("rmse", NO_ROOT, "RMSE", 19 / 3),
        ("rmse", ROOT_FIRST, "RMSE", 19**0.5 / 3),
        ("mrr", mistakes.BY_RATING, "RR", 1),
        ("mrr", mistakes.FROM_0, "Rank of the first relevant item", 1),
        ("ndcg", "", "DCG", 2 + 5 + 4 / L3),
        ("ndcg", LN, "DCG", 2 + 5 + 4 / math.log(3)),
        ("ndcg", OTHER_DISCOUNT, "DCG", 2 + 5 / L3 + 4 / 2),
        ("ndcg", IDEAL_UNSORTED, "Ideal DCG", 4 + 2 + 5 / L3),
        ("ndcg", mistakes.FROM_0, "DCG", 11),
        ("precision", mistakes.STRICT, "Precision", 1 / 3),
        ("map", mistakes.OVER_K, "AP", (1 / 2 + 2 / 3) / 3),
        ("err", NO_REACH, "ERR", 3 / 32 + 31 / 64 + 15 / 96),
        ("f1", ARITHMETIC, "F1", (2 / 3 + 1) / 2),
        ("hit_rate", EVERY_HIT, "Hit rate", 2),
        ("r_precision", mistakes.OVER_LENGTH, "R-precision", 1 / 3),
        ("auc", mistakes.ASCENDING, "AUC", 1),
        ("kendall_tau", NOT_LESS, "Kendall's tau", 1 / 3),
        ("kendall_tau", "", "Kendall's tau", -1 / 3),
    ],
)
def test_what_each_mistake_gives_by_hand(metric, mistake, question, value):
    assert RECIPES[metric].solve(mistakes.Attempt(TABLE, Conventions(), mistake))[question] == pytest.approx(value)


def test_a_mistake_that_cancels_in_the_result_is_caught_on_the_way():
    task = next(t for seed in range(99) if "rank + 1" in (t := exercise("ndcg", 2, seed)).task)
    assert task.wrong(task.mistakes[LN]) == ["DCG", "Ideal DCG"]
    assert task.diagnose(task.mistakes[LN]) == [LN]
    assert task.diagnose({"DCG": 999}) == []


def conventions_of(task):
    """Return the conventions that a student reads in the task."""

    def number_after(words, default):
        match = re.search(words + r" (\d+)", task.task)
        return int(match[1]) if match else default

    return Conventions(
        k=number_after("k =", None),
        threshold=number_after("actual rating is", 4),
        gain="exponential" if "2^rating" in task.task else "linear",
        discount="trec" if "rank + 1" in task.task else "jarvelin",
        max_rating=number_after("from 0 to", 5),
    )


def lists_of(task):
    """Return each user's rows, as a student reads them in the table."""
    table = task.table
    users = table.get("User", ["A"] * len(table["Item"]))
    lists = {}
    for user, predicted, actual in zip(users, table["Predicted"], table["Actual"]):
        lists.setdefault(user, []).append(Row("", float(predicted), float(actual)))
    return list(lists.values())


def on_two_places(key, task):
    """A student who rounds every number that they write down. None of the project's arithmetic is used."""

    def two(value):
        return math.floor(value * 100 + 0.5) / 100

    conventions = conventions_of(task)
    users = []
    for rows in lists_of(task):
        top = [row.actual for row in sorted(rows, key=lambda row: -row.predicted)][: conventions.k]
        hits, relevant = (
            [r >= conventions.threshold for r in top],
            sum(row.actual >= conventions.threshold for row in rows),
        )
        if key == "err":
            chances = [two((2**r - 1) / 2**conventions.max_rating) for r in top]
            stops = [two(two(math.prod(1 - c for c in chances[:i])) * chance) for i, chance in enumerate(chances)]
            users.append(sum(two(stop / rank) for rank, stop in enumerate(stops, 1)))
        elif key == "ndcg":
            logs = [
                two(math.log2(i + 1 if conventions.discount == "trec" else max(i, 2))) for i in range(1, len(top) + 1)
            ]
            got, best = (
                sum(two((r if conventions.gain == "linear" else 2**r - 1) / log) for r, log in zip(ratings, logs))
                for ratings in (top, sorted((row.actual for row in rows), reverse=True))
            )
            users.append(two(got / best))
        elif key == "map":
            users.append(two(sum(two(sum(hits[:i]) / i) for i, hit in enumerate(hits, 1) if hit) / relevant))
        elif key == "f1":
            p, r = two(sum(hits) / len(top)), two(sum(hits) / relevant)
            users.append(two(two(2 * p * r) / (p + r)))
        elif key == "mrr":
            users.append(two(1 / (hits.index(True) + 1)) if any(hits) else 0)
        else:
            users.append(two(math.sqrt(two(sum((row.predicted - row.actual) ** 2 for row in rows) / len(rows)))))
    return {task.asked: two(sum(users) / len(users))}


@pytest.mark.parametrize("metric", ["err", "ndcg", "map", "f1", "mrr", "rmse"])
@pytest.mark.parametrize("seeds", [15, pytest.param(150, marks=pytest.mark.exhaustive)])
def test_working_on_two_decimal_places_is_right_or_has_its_rounding_named(metric, seeds):
    tasks = [exercise(metric, level, seed) for seed, level in product(range(seeds), (1, 2, 3))]
    refused = [task for task in tasks if task.wrong(on_two_places(metric, task))]
    assert [task for task in refused if ROUNDED not in task.diagnose(on_two_places(metric, task))] == []
    assert refused or metric != "err"


def test_rounding_is_not_blamed_for_a_count_or_for_a_large_error():
    task = exercise("precision", 1, 0)
    assert task.diagnose({"Precision": task.answers["Precision"] + 0.02}) == []
    task = exercise("err", 3, 0)
    assert ROUNDED not in task.diagnose({"ERR": task.answers["ERR"] + 0.03})
