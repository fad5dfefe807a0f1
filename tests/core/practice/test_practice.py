import json
import math
import re
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages.kit import cells
from pages.topics import TOPICS
from pages.topics.practice.goal import Goal
from pages.topics.practice.judgement import questions
from recsys_core import InputError
from recsys_core.exercise_bank import KINDS, LABELS, exercise
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, mistakes
from recsys_core.metrics.err import NO_REACH
from recsys_core.metrics.f1 import ARITHMETIC
from recsys_core.metrics.hit_rate import COUNTING_RECIPE, EVERY_HIT
from recsys_core.metrics.kendall_tau import NOT_LESS
from recsys_core.metrics.ndcg import IDEAL_UNSORTED, LN, OTHER_DISCOUNT
from recsys_core.metrics.rmse import NO_ROOT, ROOT_FIRST
from recsys_core.practice.answers import parse
from recsys_core.practice.dice import Dice
from recsys_core.practice.editions import FIRST_EDITION
from recsys_core.practice.generation import DrawOptions
from recsys_core.practice.marking import ROUNDED, leeway
from recsys_core.worked import Row
from tests.driving import press, said, visit
from tests.support import CASES

RECIPES = {key: metric.recipe for key, metric in METRICS.items() if metric.recipe}
PROBLEMS = [key for key in KINDS if key not in RECIPES]
QUESTIONS = questions(TOPICS["practice"].read("questions.toml"))


def typed(values):
    """As a student would enter them: two decimal places, with a comma."""
    return {name: parse(f"{value:.2f}".replace(".", ",")).value for name, value in values.items()}


@pytest.mark.parametrize("seeds", [100, pytest.param(1_000, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("metric", RECIPES)
def test_every_exercise_accepts_its_answer_and_names_each_mistake_that_it_offers(metric, seeds):
    offered = set()
    for seed in range(seeds):
        for level in (1, 2, 3):
            task = exercise(metric, level, seed)
            assert task.wrong(typed(task.answers)) == []
            assert task.diagnose(typed(task.answers)) == []
            for mistake, values in task.mistakes.items():
                assert mistake in task.diagnose(typed(values)), (level, seed)
            offered |= set(task.mistakes)
            if seed < 60:
                assert list(task.answers.values())[-1] == pytest.approx(task.solution()[-1].value)
    assert offered == set(RECIPES[metric].mistakes)


def share_of_the_best_guess(values):
    """The largest share of these right answers for which one guess would be accepted."""
    return max(sum(low <= value <= low + 2 * leeway(low) for value in values) for low in set(values)) / len(values)


# With fewer exercises, the commonest answer gets further above its true share by chance.
@pytest.mark.parametrize(("count", "most"), [(100, 0.27), pytest.param(1_000, 0.2, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("kind", LABELS)
def test_no_exercise_can_be_guessed(kind, count, most):
    for level in (1, 2, 3):
        tasks = [exercise(kind, level, seed) for seed in range(count)]
        *steps, result = (share_of_the_best_guess([task.answers[name] for task in tasks]) for name in tasks[0].answers)
        assert result <= most, level
        assert max(steps, default=0) <= most + 0.3, level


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
def test_what_each_slip_gives_by_hand(metric, mistake, question, value):
    assert RECIPES[metric].solve(mistakes.Attempt(TABLE, Conventions(), mistake))[question] == pytest.approx(value)


@pytest.mark.parametrize("key", PROBLEMS)
def test_every_problem_on_method_agrees_with_its_lesson_and_names_each_mistake(key):
    offered, known = set(), set()
    for seed, level in product(range(40), (1, 2, 3)):
        task = exercise(key, level, seed)
        assert list(task.answers.values())[-1] == pytest.approx(task.solution()[-1].value)
        assert task.wrong(typed(task.answers)) == task.diagnose(typed(task.answers)) == []
        for mistake, values in task.mistakes.items():
            assert mistake in task.diagnose(typed(values)), (level, seed)
        offered |= set(task.mistakes)
        if drawn := KINDS[key].draw(Dice(str(seed)), DrawOptions(level)):
            known |= set(drawn.mistakes)
    assert offered == known


def test_a_t_that_goes_on_from_two_decimal_places_is_right():
    for seed, level in product(range(50), (1, 2, 3)):
        task = exercise("t", level, seed)
        given = typed(task.answers)
        assert task.wrong(typed({"t": given["Mean gap"] / given["s"] * len(task.table["A"]) ** 0.5})) == []


def test_a_link_to_a_problem_on_method_keeps_its_table():
    for name, stored in json.loads((CASES / "problems.json").read_text()).items():
        key, level, seed = name.split()
        assert exercise(key, int(level), int(seed), edition=FIRST_EDITION).table == stored


@pytest.mark.parametrize("place", range(1, len(QUESTIONS) + 1))
def test_each_choice_of_a_question_is_answered_with_its_reason_and_a_case(place):
    app, options = visit("practice", judgement={"question": place}), QUESTIONS[place - 1]["choice"]
    assert [option.get("right", False) for option in options].count(True) == 1
    for option in options:
        answer = said(getattr(press(app, option["says"]), "success" if option.get("right") else "error"))
        page, case = re.search(r"\]\(\./(\w+)\?case=([\w-]+)\)", answer).groups()
        assert option["why"] in answer
        assert case in TOPICS[page].cases(TOPICS[page].read("cases.toml"))


def test_a_slip_that_cancels_in_the_result_is_caught_on_the_way():
    task = next(t for seed in range(99) if "rank + 1" in (t := exercise("ndcg", 2, seed)).task)
    assert task.wrong(task.mistakes[LN]) == ["DCG", "Ideal DCG"]
    assert task.diagnose(task.mistakes[LN]) == [LN]
    assert task.diagnose({"DCG": 999}) == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.75", 0.75),
        (" 0,75 ", 0.75),
        ("3 / 4", 0.75),
        (".5", 0.5),
        ("−1", -1),
        ("75%", 0.75),
        ("½", 0.5),
        ("1,5/3", 0.5),
    ],
)
def test_ways_to_write_a_number(text, value):
    assert parse(text).value == value


@pytest.mark.parametrize(
    "text", ["", "1/0", "2**9**9", "__import__('os')", "nan", "1e999", "1.2.3", "9" * 400, "1½", "2²"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(InputError):
        parse(text)


@given(st.text())
def test_any_text_gives_a_finite_number_or_an_input_error(text):
    with suppress(InputError):
        assert math.isfinite(parse(text).value)


@pytest.mark.parametrize(
    ("goal", "predicted", "actual"),
    [
        ("twice", [5, 3, 3, 3], [3, 3, 3, 3]),
        ("equal", [4, 2, 4, 2], [3, 3, 3, 3]),
        ("blind", [9, 8, 7, 6], [5, 4, 3, 2]),
        ("split", [5, 4, 3, 2, 1, 0], [5, 1, 1, 1, 1, 4]),
    ],
)
def test_each_goal_starts_unmet_and_can_be_met(goal, predicted, actual):
    assert not Goal(goal=goal).attempt()[1]
    assert Goal(goal=goal, table=cells.numbered("Item", predicted, actual)).attempt()[1]


def conventions_of(task):
    """Return the conventions that a student reads in the task."""

    def number_after(words, default):
        match = re.search(words + r" (\d+)", task.task)
        return int(match[1]) if match else default

    return Conventions(
        k=number_after("k =", None),
        threshold=number_after("rated", 4),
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
def test_working_on_two_decimal_places_is_right_or_has_its_rounding_named(metric):
    tasks = [exercise(metric, level, seed) for seed, level in product(range(150), (1, 2, 3))]
    refused = [task for task in tasks if task.wrong(on_two_places(metric, task))]
    assert [task for task in refused if ROUNDED not in task.diagnose(on_two_places(metric, task))] == []
    assert refused or metric != "err"


def test_rounding_is_not_blamed_for_a_count_or_for_a_large_error():
    task = exercise("precision", 1, 0)
    assert task.diagnose({"Precision": task.answers["Precision"] + 0.02}) == []
    task = exercise("err", 3, 0)
    assert ROUNDED not in task.diagnose({"ERR": task.answers["ERR"] + 0.03})
    app = visit("practice", practice={"metric": "err", "level": 3, "seed": 0})
    app.text_input[1].set_value(f"{task.answers['ERR'] - 0.01:.4f}")
    assert "rounding on the way" in said([*press(app, "Check").warning, *app.error])
