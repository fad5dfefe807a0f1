"""The calculations of the lessons on method as questions, where no exercise has their form."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from recsys_core.experiments import logs, sampling
from recsys_core.experiments.noise import Rivals, TTest, t_test
from recsys_core.experiments.timeline import Judged
from recsys_core.messages import counted
from recsys_core.metrics.base.slips import NO_MEAN
from recsys_core.practice.problems.draft import texts
from recsys_core.practice.problems.method import BACKWARDS, NO_LENGTH, NO_ROOT, NO_ROOT_N, UNWEIGHTED, margin_of
from recsys_core.practice.questions import TWO_DIGITS, Question, of_draft, posed
from recsys_core.practice.typeset import SYMBOLS
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

ON_TRAINING = "You scored the training ratings instead of the held-out ones."
ON_VALIDATION = "You gave the error on the validation ratings instead of the held-out ones."
TIMES_ROOT = "You multiplied s by the root of n instead of dividing it."
EXACT = "You gave the exact value, among all of the items."
AT_MEAN_RANK = "You scored the expected rank. Take the expected value of the score."
TRUE_LIKES = "You counted everyone who would like a film. The log has only those who saw it."


def held_out_error(worked: Worked[Judged]) -> Question:
    others = [float(value) for label, value in worked.parts.figures.items() if label != worked.name]
    task = "The model guesses each film's mean training rating. Work out its MAE on the held-out ratings."
    slipped = {ON_TRAINING: others[0]}
    if len(others) > 1:
        task = "Choose the guess with the lower MAE on the validation ratings. Work out its MAE on the held-out ones."
        slipped = {ON_VALIDATION: min(others)}
    table = {heading: cells for heading, cells in worked.table.items() if heading != "Day"}
    return posed(worked.name, worked.value, task, table, [worked], slipped, rounds=True)


def mean_gap(worked: Worked[Rivals]) -> Question:
    table = {heading: worked.table[heading] for heading in ("User", "A", "B")}
    slipped = {BACKWARDS: -worked.value, NO_MEAN: worked.value * len(table["User"])}
    task = "These are two models' scores for each user. Work out the mean gap, B less A."
    return posed(worked.name, worked.value, task, table, [worked], slipped)


def summary(test: TTest) -> Table:
    return {"Users n": [f"{test.users:,}"], "Mean gap": [f"{float(test.gap):.4g}"], "Spread s": [f"{test.spread:.4g}"]}


def t_of_many(test: TTest) -> Question:
    """From a summary, since there are too many users to add up in a lecture."""
    t, root = test.t, math.sqrt(test.users)
    slipped = {NO_ROOT_N: t / root, NO_ROOT: t * root, TIMES_ROOT: t / test.users}
    task = "Two models were scored on the same users, and s is the spread of their gaps. Work out the paired t."
    question = posed("t", t, task, summary(test), [t_test(test)], slipped, within=TWO_DIGITS)
    return replace(question, symbols=SYMBOLS["t"])


def ab_margin(liked: Sequence[int], size: int) -> Question:
    task = "This is an A/B test of the shares who liked their film. Work out the margin of the gap's 95% interval."
    return replace(of_draft(margin_of(liked, size), TWO_DIGITS), words=task, symbols=SYMBOLS["margin"])


def sampled(
    name: str, worked: Worked[sampling.Shortcut], key: str, ranks: Sequence[int], items: int, negatives: int
) -> Question:
    measure, true = sampling.MEASURES[key], np.array(ranks)
    expected_ranks = 1 + negatives * (true - 1) / (items - 1)
    slipped = {
        EXACT: fmean(measure.value(true, items)),
        AT_MEAN_RANK: fmean(measure.value(expected_ranks, negatives + 1)),
    }
    task = f"Each user has one relevant item. Work out the expected mean {measure.label}, if each is ranked among only "
    task += f"{counted(negatives, 'random other')}."
    table = {"User": texts(range(1, len(ranks) + 1)), f"Rank among all {items:,} items": [f"{n:,}" for n in ranks]}
    return posed(name, worked.value, task, table, [worked], slipped, rounds=True)


def logged(name: str, worked: Worked[logs.Log], way: str) -> Question:
    """New's precision."""
    log, new = worked.parts, worked.parts.lists["New"]
    slipped = {NO_LENGTH: worked.value * len(new)}
    slipped |= {TRUE_LIKES: float(log.precisions("truth")["New"]), UNWEIGHTED: float(log.precisions("counted")["New"])}
    task = f"Of {logs.USERS} users, a like is logged only if the film was shown. Work out New's precision on the log"
    task += ", with each like weighted by 1 over its chance." if way == "weighted" else "."
    table = {heading: worked.table[heading] for heading in ("Film", "Would like it", "Chance of being shown")}
    table["New lists it"] = ["yes" if place in new else "no" for place in range(len(log.films))]
    return posed(name, worked.value, task, table, [worked], slipped, rounds=True)
