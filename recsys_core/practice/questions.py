"""Any calculation as a question with one answer, which is marked and diagnosed as an exercise is."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, groupby, permutations, product
from statistics import fmean
from typing import Any

from recsys_core import limits
from recsys_core.messages import InputError
from recsys_core.metrics.base import Metric, Needs, RankedList, mistakes
from recsys_core.metrics.base.ranked_list import TIE_RULES, sort_key
from recsys_core.practice.exercises import conditions, needs_rounding
from recsys_core.practice.marking import Marked, leeway, telling
from recsys_core.practice.problems.draft import Draft
from recsys_core.practice.typeset import SYMBOLS
from recsys_core.worked import Row, Worked
from recsys_core.worked.export import Table

SMALL = 0.05  # below which two decimals cannot tell a result from a slip
TWO_DIGITS = 0.05  # the share of a value that rounding it to two significant digits can cost
MOST_ORDERS = 120  # of tied items, that each slip is averaged over
MOST_ROWS = 1_500  # in all of those orders together
AS_LISTED = "You ranked tied items in the order of the table. Here every order of them counts."


@dataclass(frozen=True)
class Question(Marked):
    words: str
    given: Table
    workings: Sequence[Worked[None]]
    symbols: str = ""  # what those of its formula mean, in Markdown
    conventions: str = ""  # the sentences of its task that hold for any question about its table

    @property
    def task(self) -> str:
        return self.words

    @property
    def table(self) -> Table:
        return self.given

    @property
    def value(self) -> float:
        return self.answers[self.asked]

    @property
    def accepted(self) -> tuple[float, float]:
        """The lowest and the highest answer that is right."""
        allowed = self.within * abs(self.value) if self.within else leeway(self.value)
        return self.value - allowed, self.value + allowed

    def solution(self) -> list[Worked[Any]]:
        return list(self.workings)

    def nearness(self, name: str) -> float:
        """Rounding on the way is blamed only where the way is known."""
        return super().nearness(name) if self.workings else 0


def posed(
    name: str,
    value: float,
    task: str,
    table: Table,
    workings: Sequence[Worked[Any]],
    slipped: Mapping[str, float],
    rounds: bool = False,
    within: float = 0,
) -> Question:
    """`slipped` has what each slip gives."""
    if not math.isfinite(value):
        raise InputError(f"{name} is undefined here, so there is nothing to ask. Change the table first.")
    if max(map(len, table.values())) > limits.LESSON_ROWS:
        raise InputError(f"This table is past the limit of {limits.LESSON_ROWS} rows for a room. Choose a shorter one.")
    if not within and 0 < round(abs(value), 4) < SMALL:
        within = TWO_DIGITS
    others = telling({mistake: {name: each} for mistake, each in slipped.items()}, {name: value}, within)
    light = [replace(worked, intermediates=None) for worked in workings]  # a room outlives the visit that asked
    return Question(task, table, light, answers={name: value}, mistakes=others, rounds=rounds, within=within)


def of_exercise(kind: str, exercise: Marked, name: str = "") -> Question:
    """Ask for the result of an exercise, or for the figure of this name on the way to it."""
    name, task = name or exercise.asked, exercise.task
    if name != exercise.asked:
        task += f" Send only this figure from your working: {name}."
    slipped = {mistake: values[name] for mistake, values in exercise.mistakes.items()}
    given = task, exercise.table, exercise.solution()
    question = posed(name, exercise.answers[name], *given, slipped, exercise.rounds)
    return replace(question, symbols=SYMBOLS.get(kind, ""))


def of_draft(draft: Draft, within: float = 0) -> Question:
    worked = draft.work()
    slipped = _slipped(lambda mistake: list(draft.solve(mistake).values())[-1], draft.mistakes, worked.value)
    return posed(worked.name, worked.value, draft.task, draft.table, [worked], slipped, draft.rounds, within)


def of_lists(
    metric: Metric, lists: Mapping[str, RankedList], workings: Sequence[Worked[Any]], name: str = ""
) -> Question:
    """The last working has the result: that of one list, or the mean of several."""
    name, value = name or workings[-1].name, workings[-1].value
    lists = {
        user: replace(each, conventions=metric.adapt_conventions(each.conventions)) for user, each in lists.items()
    }
    slipped, recipe = {}, metric.recipe
    if recipe:
        scored = [each for each in lists.values() if not math.isnan(metric.work(each).value)]
        known = (*recipe.mistakes, mistakes.NO_MEAN, mistakes.NO_MISSED, AS_LISTED)
        asked, own = (each.name.partition("@")[0] for each in (workings[0], metric.work(next(iter(lists.values())))))
        stage = "" if asked == own else asked
        slipped = _slipped(lambda mistake: _on_paper(metric, recipe, scored, stage, mistake), known, value)
    task = [f"Work out {workings[-1].name}."]  # without the name of a list, which is a user's text
    task += _conventions(metric, lists, is_discounted=not workings[0].name.startswith("CG"))
    rounds = needs_rounding(metric, len(lists))
    question = posed(name, value, " ".join(task), table_of(metric, lists), workings, slipped, rounds)
    own_remark = recipe.remark if recipe else ""  # which tells how to work out this metric, and no other figure
    general = [sentence for sentence in _conventions(metric, lists) if sentence != own_remark]
    return replace(question, symbols=SYMBOLS.get(metric.key, ""), conventions=" ".join(general))


def _conventions(metric: Metric, lists: Mapping[str, RankedList], is_discounted: bool = True) -> list[str]:
    if metric.needs is Needs.RATINGS:
        return []
    conventions = next(iter(lists.values())).conventions
    found = ["Items are ranked by prediction.", *conditions(metric, conventions, is_discounted)]
    if any(each.has_ties for each in lists.values()):
        found.append(f"Ties are {TIE_RULES[conventions.ties]}.")
    return found


def _slipped(solve: Callable[[str], float], known: Iterable[str], right: float) -> dict[str, float]:
    """Nothing if the working on paper misses the right answer, as it can on a table that no exercise would set."""
    found = {}
    for mistake in dict.fromkeys(("", *known)):
        with suppress(ArithmeticError, LookupError, ValueError):  # the working broke down
            found[mistake] = solve(mistake)
    if not math.isclose(found.pop("", math.nan), right, abs_tol=1e-9):
        return {}
    return {mistake: value for mistake, value in found.items() if math.isfinite(value)}


def _on_paper(
    metric: Metric, recipe: mistakes.ExerciseRecipe, lists: Sequence[RankedList], stage: str, mistake: str
) -> float:
    """Return what a slip gives for the metric, or for a `stage` of it. Raise KeyError for one that the drill lacks."""

    def result(*attempts: mistakes.Attempt) -> float:
        answers = recipe.solve(*attempts)
        return answers[stage] if stage else list(answers.values())[-1]

    ties = [[[each.rows]] if metric.needs is Needs.RATINGS else _orders(each, mistake) for each in lists]
    if math.prod(map(len, chain(*ties))) > min(MOST_ORDERS, MOST_ROWS / sum(len(each.rows) or 1 for each in lists)):
        return math.nan
    values = []
    for orders in product(*(product(*each) for each in ties)):
        attempts = [_paper(each, chain(*order), mistake) for each, order in zip(lists, orders)]
        is_together = len(attempts) == 1 or max(recipe.users) > 1
        values.append(result(*attempts) if is_together else attempts[0].mean(list(map(result, attempts))))
    return fmean(values)


def _orders(ranked_list: RankedList, mistake: str) -> list[list[Sequence[Row]]]:
    """For each tie, down the list, the orders that it may stand in. Past a few items, it is left as it is."""
    rule = ranked_list.conventions.ties
    ranked = sorted(ranked_list.rows, key=lambda row: sort_key(row, rule))
    ties = [list(equal) for _, equal in groupby(ranked, lambda row: row.predicted)]
    may_move = rule == "average" and mistake != AS_LISTED
    return [list(permutations(tie)) if may_move and math.factorial(len(tie)) <= MOST_ORDERS else [tie] for tie in ties]


def _paper(ranked_list: RankedList, rows: Iterable[Row], mistake: str) -> mistakes.Attempt:
    """An item with no rating is worth 0."""
    rated = [replace(row, actual=0) if math.isnan(row.actual) else row for row in rows]
    return mistakes.Attempt(rated, ranked_list.conventions, mistake, [row.actual for row in ranked_list.missed])


def table_of(metric: Metric, lists: Mapping[str, RankedList]) -> Table:
    rows = [(name, row) for name, each in lists.items() for row in (*each.rows, *each.missed)]
    return ({"List": [name for name, _ in rows]} if len(lists) > 1 else {}) | {
        "Row" if metric.needs is Needs.RATINGS else "Item": [row.label for _, row in rows],
        "Predicted": ["not recommended" if math.isnan(row.predicted) else f"{row.predicted:.6g}" for _, row in rows],
        "Actual": ["not rated" if math.isnan(row.actual) else f"{row.actual:.6g}" for _, row in rows],
    }
