"""What a metric is expected to be when the relevant item is ranked among a few sampled negatives, and not among all.

After Krichene and Rendle (2020). Each user has one relevant item, and the negatives are drawn with replacement. So
the number of them that beat it is binomial, and no simulation is needed.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from statistics import fmean
from typing import Any

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.messages import counted
from recsys_core.worked import Step, Worked, added, equation, num, over, told_apart

DECIMALS, MOST_DECIMALS = 4, 6  # values that agree to the most decimals are a tie


@dataclass(frozen=True)
class Measure:
    label: str
    latex: str  # of rank r among n
    value: Callable[[Any, Any], Any]
    last: int | None = None  # the last rank that earns anything
    uses_n: bool = False  # whether it depends on the number of items that are ranked


MEASURES = {
    "map": Measure("AP", "1 / r", lambda rank, n: 1 / rank),
    "ndcg": Measure("NDCG", r"1 / \log_2 (r + 1)", lambda rank, n: 1 / np.log2(rank + 1)),
    "recall": Measure("Recall@10", r"[r \le 10]", lambda rank, n: np.where(rank <= 10, 1.0, 0.0), 10),
    "auc": Measure("AUC", r"\frac{n - r}{n - 1}", lambda rank, n: (n - rank) / (n - 1), uses_n=True),
}


@dataclass(frozen=True)
class Shortcut:
    """Of each model, the mean over its users."""

    exact: dict[str, float]
    sampled: dict[str, float]

    def verdict(self, metric: str, negatives: int) -> str:
        truly, seemingly = places(self.exact), places(self.sampled)
        best, first = ([name for name in each if each[name] == 1] for each in (truly, seemingly))
        among = f"Among {counted(negatives, 'negative')}, {metric}"
        if truly == seemingly and len(first) == len(seemingly):
            return f"{among} gives all the models the same score. Their exact scores are a tie too."
        if truly == seemingly:
            return f"{among} keeps the models in their true order."
        if len(first) == len(seemingly):
            return f"{among} no longer tells the models apart."
        if best == first:
            return f"{among} still puts {' and '.join(best)} first, but changes the places of the rest."
        winner = f"{among} puts {' and '.join(first)} first."
        if len(best) > 1:
            return f"{winner} In truth, {' and '.join(best)} tie for first place."
        if best[0] in first:
            return f"{winner} In truth, {best[0]} alone is best."
        fate = "comes last" if seemingly[best[0]] == max(seemingly.values()) else "falls behind"
        return f"{winner} {best[0]}, which is truly best, {fate}."


def printed(values: Mapping[str, float]) -> dict[str, str]:
    """Print the models' values, so that two of them look alike only if they share a place."""
    # The first rounding keeps the computer's own error from tipping one of two equal values.
    return told_apart({name: round(value, 9) for name, value in values.items()}, DECIMALS, MOST_DECIMALS)


def places(values: Mapping[str, float]) -> dict[str, int]:
    """Return each model's place, from 1 and highest first, by the values as they are printed."""
    shown = {name: float(text) for name, text in printed(values).items()}
    return {name: 1 + sum(other > own for other in shown.values()) for name, own in shown.items()}


def chances(beats: Floats, negatives: int, last: int | None = None) -> Floats:
    """Of each sampled rank from 1 to `last`, a row for each chance that one negative `beats` the relevant item."""
    log_factorial = np.append(0, np.log(np.arange(1, negatives + 1)).cumsum())
    above = np.arange(negatives + 1)[:last]
    ways = log_factorial[negatives] - log_factorial[above] - log_factorial[negatives - above]
    p = beats.clip(1e-300, 1 - 1e-16)[:, None]  # in logarithms, which have no value for 0
    return np.asarray(np.exp(ways + above * np.log(p) + (negatives - above) * np.log1p(-p)))


def expected(measure: Measure, ranks: Ints, items: Ints | int, negatives: int) -> Floats:
    """For each user, whose relevant item has that rank among so many `items`."""
    chance = chances((ranks - 1) / np.maximum(items - 1, 1), negatives, measure.last)
    return np.asarray(chance @ measure.value(np.arange(1, chance.shape[1] + 1), negatives + 1))


@lru_cache(maxsize=20_000)
def _mean(key: str, ranks: tuple[int, ...], items: int, negatives: int) -> float:
    return float(expected(MEASURES[key], np.array(ranks), items, negatives).mean())


def shortcut(key: str, models: Mapping[str, tuple[int, ...]], items: int, negatives: int) -> Shortcut:
    exact = {name: fmean(MEASURES[key].value(np.array(ranks), items)) for name, ranks in models.items()}
    return Shortcut(exact, {name: _mean(key, ranks, items, negatives) for name, ranks in models.items()})


def formula(key: str) -> str:
    if MEASURES[key].uses_n:
        return rf"M(r, n) = {MEASURES[key].latex}, \quad E = \sum_{{j=0}}^{{m}} P(j) \, {{M(j + 1, m + 1)}}"
    return rf"M(r) = {MEASURES[key].latex}, \qquad E = \sum_{{j=0}}^{{m}} P(j) \, M(j + 1)"


def worked(key: str, models: Mapping[str, tuple[int, ...]], name: str, items: int, negatives: int) -> Worked[Shortcut]:
    """The model of that name, with its first user in full."""
    measure, ranks, found = MEASURES[key], np.array(models[name]), shortcut(key, models, items, negatives)
    each, p = expected(measure, ranks, items, negatives), Fraction(int(ranks[0]) - 1, items - 1)

    def mean(symbol: str, values: Sequence[float]) -> str:
        terms = [num(Fraction(int(value)) if float(value).is_integer() else value) for value in values]
        return equation(symbol, f"({added(terms)}) / {len(terms)}", num(fmean(values)))

    beats = equation("p", over(f"{ranks[0]} - 1", f"{items} - 1"), num(p))
    binomial = rf"P(j) = \binom{{{negatives}}}{{j}} p^j (1 - p)^{{{negatives} - j}}"
    in_truth, in_sample = "", ""
    if measure.uses_n:
        in_truth = f" All items are ranked, so n = {items:,}."
        in_sample = f" Only the relevant item and the negatives are ranked, so now n = m + 1 = {negatives + 1:,}."
    steps = [
        Step(
            f"Exact: take M of each user's true rank, and average.{in_truth}",
            mean(r"\bar{M}", measure.value(ranks, items)),
        ),
        Step("User 1: each negative beats the relevant item with the chance p.", rf"{beats}, \quad {binomial}"),
        Step(
            f"Weigh M of each sampled rank by its chance.{in_sample}", _weighed(measure, float(p), negatives, each[0])
        ),
        Step("Sampled: do so for each user, and average.", mean(r"\bar{E}", each.tolist())),
    ]
    table = {"Model": [f"{model}, {way}" for model in models for way in ("exact", "sampled")]}
    for other, about in MEASURES.items():
        both = shortcut(other, models, items, negatives)
        ways = printed(both.exact), printed(both.sampled)
        table[about.label] = [values[model] for model in models for values in ways]
    return Worked(f"Sampled {measure.label}", found.sampled[name], formula(key), steps, table, found)


def _weighed(measure: Measure, p: float, negatives: int, value: float) -> str:
    """Of a long sum, the two largest terms, and dots for the rest."""
    chance = chances(np.array([p]), negatives)[0]
    worth = measure.value(np.arange(1, negatives + 2), negatives + 1)
    shown = sorted(np.argsort(-chance * worth, kind="stable")[: 2 if negatives > 3 else None])
    before, after = [r"\cdots"] if shown[0] else [], [r"\cdots"] if shown[-1] < negatives else []
    among = f", {negatives + 1}" if measure.uses_n else ""
    symbols = " + ".join(before + [rf"{{P({j}) \, M({j + 1}{among})}}" for j in shown] + after)
    numbers = " + ".join(before + [rf"{{{chance[j]:.4f} \cdot {worth[j]:.4g}}}" for j in shown] + after)
    return rf"E = {symbols} \\ \qquad \approx {numbers} \approx {value:.4f}"
