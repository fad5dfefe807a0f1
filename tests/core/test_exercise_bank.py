"""What holds of every kind of exercise."""

import json
from itertools import product

import pytest

from recsys_core.exercise_bank import KINDS, exercise
from recsys_core.metrics import METRICS
from recsys_core.practice.answers import parse
from recsys_core.practice.dice import Dice
from recsys_core.practice.editions import FIRST_EDITION
from recsys_core.practice.generation import DrawOptions
from recsys_core.practice.marking import ROUNDED, allowed_error
from recsys_core.practice.on_metrics.mix_ups import MIXED_UP_WITH
from tests.support import CASES


def typed(values):
    """As a student would enter them: two decimal places, with a comma."""
    return {name: parse(f"{value:.2f}".replace(".", ",")).value for name, value in values.items()}


def share_of_the_best_guess(values):
    """The largest share of these right answers for which one guess would be accepted."""
    return max(sum(low <= value <= low + 2 * allowed_error(low) for value in values) for low in set(values)) / len(
        values
    )


LEVELS = (1, 2, 3)


def check_marking(task):
    assert task.wrong(typed(task.answers)) == []
    assert task.diagnose(typed(task.answers)) == []
    for mistake, values in task.mistakes.items():
        assert mistake in task.diagnose(typed(values)), task


def known_mistakes(kind):
    """Return every mistake that this kind tries, whether or not its tables can tell it from the right answer."""
    if kind in METRICS and METRICS[kind].recipe:
        return set(METRICS[kind].recipe.mistakes)
    drawn = (KINDS[kind].draw(Dice(str(seed)), DrawOptions(level=3)) for seed in range(100))
    return set(next(task for task in drawn if task).mistakes)


@pytest.mark.parametrize("kind", KINDS)
def test_an_exercise_agrees_with_its_solution_accepts_its_answer_and_names_each_mistake(kind):
    for level, seed in product(LEVELS, range(6)):
        task = exercise(kind, level, seed)
        assert task.value == pytest.approx(task.solution()[-1].value)
        check_marking(task)


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", KINDS)
def test_many_exercises_are_marked_rightly_offer_every_mistake_and_cannot_be_guessed(kind):
    offered = set()
    for level in LEVELS:
        tasks = [exercise(kind, level, seed) for seed in range(500)]
        for task in tasks:
            check_marking(task)
            offered.update(task.mistakes)
        for task in tasks[:60]:
            assert task.value == pytest.approx(task.solution()[-1].value)

        *steps, result = (share_of_the_best_guess([task.answers[name] for task in tasks]) for name in tasks[0].answers)
        assert result <= 0.22, level  # one in six, and a margin for chance
        assert max(steps, default=0) <= 0.52, level
    known = known_mistakes(kind)
    assert offered >= known
    assert (offered > known) == (kind in (*MIXED_UP_WITH, "ndcg"))  # these also recognise another metric's result


@pytest.mark.parametrize("kind", KINDS)
def test_every_mistake_reads_after_a_number(kind):
    """The room says "3 left out the square root", by putting a count in place of "You"."""
    for mistake in (ROUNDED, *known_mistakes(kind)):
        subject, verb, *_ = mistake.split()
        assert subject == "You"
        assert verb not in ("were", "are", "have")


def test_a_t_that_goes_on_from_two_decimal_places_is_right():
    for seed, level in product(range(50), (1, 2, 3)):
        task = exercise("t", level, seed)
        given = typed(task.answers)
        t = given["Mean difference"] / given["Standard deviation s"] * len(task.table["A"]) ** 0.5
        assert task.wrong(typed({"t": t})) == []


def without_wording(table):
    """Return a table's columns without their headings, and with True for a training rating."""
    return [[cell == "training" for cell in cells] if name == "Used as" else cells for name, cells in table.items()]


def test_a_link_to_a_problem_on_method_keeps_its_table():
    for name, stored in json.loads((CASES / "problems.json").read_text()).items():
        key, level, seed = name.split()
        table = exercise(key, int(level), int(seed), edition=FIRST_EDITION).table
        assert without_wording(table) == without_wording(stored)
