"""The worked steps of a sampled metric: its exact value, one user's expected value in full, and the mean of all users.

Each user has one relevant item. A sampled metric ranks it among only a few random other items, called negatives.
In the formulas, M is the metric, m the number of negatives, and P(j) the probability that j are above that item.
"""

from collections.abc import Sequence
from fractions import Fraction
from statistics import fmean

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.experiments.sampling.comparison import ExactAndSampled, ModelRanks, compare_models
from recsys_core.experiments.sampling.expected import RANK_METRICS, RankMetric, expected_values, rank_chances
from recsys_core.worked import Step, Worked, added, equation, num, over

SYMBOLS = (
    r"$P(j) = \binom{m}{j} p^j (1 - p)^{m - j}$ is the probability that $j$ of the $m$ negatives are ranked above "
    "the relevant item. $M(r)$ is the AP at rank $r$, and $E$ is its expected value."
)
LONGEST_FULL_SUM = 4  # a sum with more terms shows only its largest
LARGEST_TERMS = 2


def formula(metric_key: str) -> str:
    """Return the formulas of the metric and of its expected sampled value E."""
    metric = RANK_METRICS[metric_key]
    if metric.uses_n:
        return rf"M(r, n) = {metric.latex}, \quad E = \sum_{{j=0}}^{{m}} P(j) \, {{M(j + 1, m + 1)}}"
    return rf"M(r) = {metric.latex}, \qquad E = \sum_{{j=0}}^{{m}} P(j) \, M(j + 1)"


def worked(metric_key: str, models: ModelRanks, model: str, items: int, negatives: int) -> Worked[ExactAndSampled]:
    """Calculate the sampled metric of one of the models, with its first user in full."""
    metric = RANK_METRICS[metric_key]
    ranks = np.array(models[model])
    expected = expected_values(metric, ranks, items, negatives)

    exact_caption = "For the exact value, take the mean of M over the users' ranks."
    sum_caption = "Multiply M at each sampled rank by its probability, and add."
    if metric.uses_n:
        exact_caption += f" Here n = {items:,}."
        sum_caption += f" The sample has the negatives and the relevant item, so n = m + 1 = {negatives + 1:,}."

    first_rank = int(ranks[0])
    p = Fraction(first_rank - 1, items - 1)
    p_line = equation("p", over(f"{first_rank} - 1", f"{items} - 1"), num(p))
    binomial = rf"P(j) = \binom{{{negatives}}}{{j}} p^j (1 - p)^{{{negatives} - j}}"
    p_caption = (
        "For User 1, p is the probability that a random negative is above the item. The binomial formula gives P(j)."
    )
    steps = [
        Step(exact_caption, _mean_line(r"\bar{M}", metric.value(ranks, items).tolist())),
        Step(
            p_caption,
            rf"{p_line}, \quad {binomial}",
        ),
        Step(sum_caption, _expected_value_line(metric, float(p), negatives, expected[0])),
        Step("For the sampled value, take the mean of E over the users.", _mean_line(r"\bar{E}", expected.tolist())),
    ]

    comparison = compare_models(metric_key, models, items, negatives)
    table = _table(models, items, negatives)
    return Worked(
        f"Sampled {metric.label}",
        comparison.sampled[model],
        formula(metric_key),
        steps,
        table,
        intermediates=comparison,
    )


def _mean_line(symbol: str, values: Sequence[float]) -> str:
    """Return the LaTeX that averages the values. Whole numbers are printed as exact, without decimals."""
    terms = [num(Fraction(value) if value.is_integer() else value) for value in values]
    return equation(symbol, f"({added(terms)}) / {len(terms)}", num(fmean(values)))


def _expected_value_line(metric: RankMetric, p: float, negatives: int, expected: float) -> str:
    """Return the LaTeX of one user's sum, in symbols and then in numbers. Dots stand for the terms left out."""
    chances = rank_chances(np.array([p]), negatives)[0]  # P(j), for j from 0 to m
    sampled_ranks = np.arange(1, negatives + 2)  # j + 1
    values = metric.value(sampled_ranks, negatives + 1)
    shown = _terms_to_show(chances * values)

    symbols = []
    numbers = []
    for j in shown:
        arguments = f"{j + 1}, {negatives + 1}" if metric.uses_n else f"{j + 1}"
        symbols.append(rf"{{P({j}) \, M({arguments})}}")
        numbers.append(rf"{{{chances[j]:.4f} \cdot {values[j]:.4g}}}")
    for terms in (symbols, numbers):
        if shown[0] > 0:
            terms.insert(0, r"\cdots")
        if shown[-1] < negatives:
            terms.append(r"\cdots")
    return rf"E = {' + '.join(symbols)} \\ \qquad \approx {' + '.join(numbers)} \approx {expected:.4f}"


def _terms_to_show(terms: Floats) -> list[int]:
    """Return the positions of all the terms of a short sum, or of the largest terms of a long one."""
    if len(terms) <= LONGEST_FULL_SUM:
        return list(range(len(terms)))
    largest_first = np.argsort(-terms, kind="stable")
    return sorted(largest_first[:LARGEST_TERMS].tolist())


def _table(models: ModelRanks, items: int, negatives: int) -> dict[str, list[str]]:
    """Return a table with an exact and a sampled row for each model, and a column for each metric."""
    table: dict[str, list[str]] = {"Model": []}
    for model in models:
        table["Model"] += [f"{model}, exact", f"{model}, sampled"]
    for key, metric in RANK_METRICS.items():
        exact, sampled = compare_models(key, models, items, negatives).printed()
        table[metric.label] = []
        for model in models:
            table[metric.label] += [exact[model], sampled[model]]
    return table
