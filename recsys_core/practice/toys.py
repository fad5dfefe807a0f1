"""The calculations of the lessons on method as questions, where no exercise has their form."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np

from recsys_core.experiments import logs, sampling
from recsys_core.experiments.noise import Rivals, TTest, t_test
from recsys_core.experiments.timeline import MODELS, Judged
from recsys_core.messages import counted
from recsys_core.metrics.base.mistakes import NO_MEAN
from recsys_core.practice.offers import Figures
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
    others = [float(value) for label, value in worked.intermediates.figures.items() if label != worked.name]
    task = "The model guesses each film's mean training rating. Work out its MAE on the held-out ratings."
    slipped = {ON_TRAINING: others[0]}
    if len(others) > 1:
        task = "Choose the guess with the lower MAE on the validation ratings. Work out its MAE on the held-out ones."
        slipped = {ON_VALIDATION: min(others)}
    table = {heading: cells for heading, cells in worked.table.items() if heading != "Day"}
    return posed(worked.name, worked.value, task, table, [worked], slipped, rounds=True)


def other_splits(worked: Worked[Judged], table: Table) -> Figures:
    """Return the figures beside the result of a split. The working shows each of them."""
    tasks = {
        "Leak across users": "Work out the share of training ratings that come after anyone's first held-out rating.",
        "MAE, training": "The model guesses each film's mean training rating. Work out its MAE on those same ratings.",
    }
    for model in MODELS.values():
        tasks[f"Validation, {model}"] = f"Guess the {model}. Work out the MAE on the validation ratings."
    working = [replace(worked, formula="")]
    return {
        name: partial(posed, name, float(value), tasks[name], table, working, {}, rounds=True)
        for name, value in worked.intermediates.figures.items()
        if name != worked.name
    }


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


def of_t_test(test: TTest) -> Figures:
    """Return t and p, where they are defined."""
    if math.isnan(test.t):
        return {}
    name = "The t-test's p"
    task = "Two models were scored on the same users, and s is the spread of their gaps. "
    task += "Work out the two-sided p of the paired t-test."
    return {"t": partial(t_of_many, test), name: partial(posed, name, test.p, task, summary(test), [t_test(test)], {})}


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
    return posed(name, worked.value, task, _ranks_table(ranks, items), [worked], slipped, rounds=True)


def of_models(key: str, models: Mapping[str, tuple[int, ...]], items: int, negatives: int) -> Figures:
    """Return the sampled and the exact value of each model."""
    label = sampling.MEASURES[key].label

    def of_sample(name: str, model: str) -> Question:
        worked = sampling.worked(key, models, model, items, negatives)
        return sampled(name, worked, key, models[model], items, negatives)

    def of_all(name: str, model: str) -> Question:
        worked = sampling.worked(key, models, model, items, negatives)
        task = f"Each user has one relevant item. Work out the exact mean {label}, among all of the items."
        working = replace(worked, formula="", steps=worked.steps[:1])
        table = _ranks_table(models[model], items)
        return posed(name, worked.intermediates.exact[model], task, table, [working], {}, rounds=True)

    found: Figures = {}
    for model in models:
        for way, ask in (("Sampled", of_sample), ("Exact", of_all)):
            name = f"{way} {label} of {model}"
            found[name] = partial(ask, name, model)
    return found


def _ranks_table(ranks: Sequence[int], items: int) -> Table:
    return {"User": texts(range(1, len(ranks) + 1)), f"Rank among all {items:,} items": [f"{n:,}" for n in ranks]}


def logged(name: str, worked: Worked[logs.Log], way: str, system: str = "New") -> Question:
    """Ask for the precision of New or Old on the log."""
    log = worked.intermediates
    value = float(log.precisions(way)[system])
    slipped = {NO_LENGTH: value * len(log.lists[system]), TRUE_LIKES: float(log.precisions("truth")[system])}
    slipped[UNWEIGHTED] = float(log.precisions("counted")[system])
    task = f"Of {logs.USERS} users, a like is logged only if the film was shown. "
    task += f"Work out {system}'s precision on the log"
    task += ", with each like weighted by 1 over its chance." if way == "weighted" else "."
    return posed(name, value, task, log_table(worked, [system]), [worked], slipped, rounds=True)


def truly_liked(name: str, worked: Worked[logs.Log], system: str) -> Question:
    """Ask for the precision that New or Old would have if every user saw its films."""
    value = float(worked.intermediates.precisions("truth")[system])
    task = f"Suppose that all {logs.USERS} users see every film. Work out {system}'s true precision."
    slipped = {NO_LENGTH: value * len(worked.intermediates.lists[system])}
    return posed(name, value, task, log_table(worked, [system]), [], slipped)


def log_table(worked: Worked[logs.Log], systems: Sequence[str]) -> Table:
    log = worked.intermediates
    table = {heading: worked.table[heading] for heading in ("Film", "Would like it", "Chance of being shown")}
    for system in systems:
        table[f"{system} lists it"] = ["yes" if place in log.lists[system] else "no" for place in range(len(log.films))]
    return table
