"""The questions that the lesson on sampling can put to a live room, where students answer on their phones.

Each user has one relevant item, and `models` has the rank that each model gives to it. The exact metric ranks it among
all the items, whose number is `items`. The sampled metric ranks it among a few random others, the `negatives`.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np

from recsys_core.experiments.sampling import working
from recsys_core.experiments.sampling.comparison import ModelRanks
from recsys_core.experiments.sampling.expected import RANK_METRICS
from recsys_core.messages import counted
from recsys_core.practice.exercise import Exercise, number_cells
from recsys_core.practice.offers import QuestionMakers
from recsys_core.practice.questions import make_question
from recsys_core.worked.export import Table

# What a student is told when their answer is the one that a common mistake gives.
EXACT_VALUE_MISTAKE = "You gave the exact value, which uses the ranks among all the items."
AT_MEAN_RANK_MISTAKE = "You calculated the metric of the expected rank. Calculate the expected value of the metric."


def sampled_question(metric_key: str, models: ModelRanks, model: str, items: int, negatives: int) -> Exercise:
    """Return the question about one model's expected value among so many negatives."""
    metric = RANK_METRICS[metric_key]
    worked = working.worked(metric_key, models, model, items, negatives)
    true_ranks = np.array(models[model])
    # The sampled rank is 1 + the negatives above the item. Each has the probability (rank - 1) / (items - 1).
    expected_ranks = 1 + negatives * (true_ranks - 1) / (items - 1)
    sampled_list_length = negatives + 1  # with the relevant item
    mistakes = {
        EXACT_VALUE_MISTAKE: worked.intermediates.exact[model],
        AT_MEAN_RANK_MISTAKE: fmean(metric.value(expected_ranks, sampled_list_length)),
    }
    task = (
        f"Each user has one relevant item, which is ranked among only {counted(negatives, 'random negative')}. "
        f"Calculate the expected value of the sampled {metric.label}, as a mean over the users."
        f"{_discount_sentence(metric_key)}"
    )
    name = _figure_name("Sampled", metric_key, model)
    return make_question(
        name=name,
        value=worked.value,
        task=task,
        table=_table(models[model], items),
        solution=[worked],
        mistakes=mistakes,
        has_rounded_steps=True,
    )


def exact_question(metric_key: str, models: ModelRanks, model: str, items: int, negatives: int) -> Exercise:
    """Return the question about one model's exact value, among all of the items."""
    worked = working.worked(metric_key, models, model, items, negatives)
    # Only the first step is about the exact value. The other steps and the formula are about the sampled value.
    exact_working = replace(worked, formula="", steps=worked.steps[:1])
    label = RANK_METRICS[metric_key].label
    task = f"Each user has one relevant item. Calculate the exact {label}, as a mean over the users."
    task += _discount_sentence(metric_key)
    name = _figure_name("Exact", metric_key, model)
    value = worked.intermediates.exact[model]
    return make_question(
        name=name,
        value=value,
        task=task,
        table=_table(models[model], items),
        solution=[exact_working],
        has_rounded_steps=True,
    )


def model_question_makers(metric_key: str, models: ModelRanks, items: int, negatives: int) -> QuestionMakers:
    """Return, for each model's sampled value and its exact value, a function that makes the question about it."""
    makers: QuestionMakers = {}
    for model in models:
        for way, ask in (("Sampled", sampled_question), ("Exact", exact_question)):
            makers[_figure_name(way, metric_key, model)] = partial(ask, metric_key, models, model, items, negatives)
    return makers


def _discount_sentence(metric_key: str) -> str:
    """Return the sentence that ends a task on NDCG. This lesson has only one discount, which a course may not use."""
    return " The discount is 1 / log2(rank + 1)." if metric_key == "ndcg" else ""


def _figure_name(way: str, metric_key: str, model: str) -> str:
    """Return a name such as "Sampled AP of A"."""
    return f"{way} {RANK_METRICS[metric_key].label} of {model}"


def _table(ranks: Sequence[int], items: int) -> Table:
    return {
        "User": number_cells(range(1, len(ranks) + 1)),
        f"Rank among all {items:,} items": [f"{rank:,}" for rank in ranks],
    }
