"""Precision, recall, F1 and accuracy from a confusion matrix, which counts the items in four groups.

                        relevant               not relevant
    recommended         true positives, TP     false positives, FP
    not recommended     false negatives, FN    true negatives, TN

>>> [round(each.value, 3) for each in worked(Confusion(tp=9, fp=3, fn=15, tn=13))]
[0.75, 0.375, 0.5, 0.55]
"""

import math
from dataclasses import dataclass
from fractions import Fraction

from recsys_core.metrics.f1 import ARITHMETIC, NO_2
from recsys_core.worked import Step, Worked, equation, fraction, num, over
from recsys_core.worked.export import Table

FORMULAS = {
    "Precision": r"\mathrm{P} = \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}}",
    "Recall": r"\mathrm{R} = \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}",
    "F1": r"\mathrm{F1} = \frac{2 \, \mathrm{TP}}{2 \, \mathrm{TP} + \mathrm{FP} + \mathrm{FN}}",
    "Accuracy": r"\mathrm{A} = \frac{\mathrm{TP} + \mathrm{TN}}{\mathrm{TP} + \mathrm{FP} + \mathrm{FN} + \mathrm{TN}}",
}
SYMBOLS = "TP, FP, FN and TN count the true positives, false positives, false negatives and true negatives."


@dataclass(frozen=True)
class Confusion:
    tp: int
    fp: int
    fn: int
    tn: int | None  # None if it is not known. Only accuracy needs it

    def table(self) -> Table:
        return {
            "Items": ["Recommended", "Not recommended"],
            "Relevant": [str(self.tp), str(self.fn)],
            "Not relevant": [str(self.fp), "not given" if self.tn is None else str(self.tn)],
        }


def worked(counts: Confusion) -> list[Worked[None]]:
    """Return the four measures, each with one step."""
    tp = counts.tp
    fp = counts.fp
    fn = counts.fn
    precision = _share("Precision", [tp], [tp, fp], "the fraction of the recommended items that are relevant")
    recall = _share("Recall", [tp], [tp, fn], "the fraction of the relevant items that were recommended")
    f1 = _share("F1", [2 * tp], [2 * tp, fp, fn], "the harmonic mean of precision and recall, 2PR / (P + R)")
    if counts.tn is None:
        step = Step("Accuracy needs the number of true negatives.", r"\mathrm{TN} \text{ is not given}")
        accuracy: Worked[None] = Worked("Accuracy", math.nan, FORMULAS["Accuracy"], [step], {}, None, key="accuracy")
    else:
        meaning = "the fraction of all items that are true positives or true negatives"
        accuracy = _share("Accuracy", [tp, counts.tn], [tp, fp, fn, counts.tn], meaning)
    return [precision, recall, f1, accuracy]


def _share(name: str, above: list[int], below: list[int], meaning: str) -> Worked[None]:
    """Return the calculation of a measure that divides one sum of counts by another."""
    symbol, _, general = FORMULAS[name].partition(" = ")
    quotient = over(" + ".join(map(str, above)), " + ".join(map(str, below)))
    if sum(below) == 0:
        step = Step(f"{name} is {meaning}. There are no such items, so it is undefined.", f"{symbol} = {quotient}")
        return Worked(name, math.nan, FORMULAS[name], [step], {}, None, key=name.lower())
    value = Fraction(sum(above), sum(below))
    step = Step(f"{name} is {meaning}.", equation(symbol, general, quotient, fraction(value), num(value)))
    return Worked(name, value, FORMULAS[name], [step], {}, None, key=name.lower())


SWAPPED = "You mixed up the false positives and the false negatives, which swaps precision and recall."
OVER_ALL = "You divided the true positives by all the items."


def mistakes(counts: Confusion, name: str) -> dict[str, float]:
    """Return what each common mistake gives for the measure of this name."""
    precision, recall, f1, _ = (each.value for each in worked(counts))
    item_count = counts.tp + counts.fp + counts.fn + (counts.tn or 0)
    over_all = counts.tp / item_count if item_count else math.nan
    by_measure = {
        "Precision": {SWAPPED: recall, OVER_ALL: over_all},
        "Recall": {SWAPPED: precision, OVER_ALL: over_all},
        "F1": {ARITHMETIC: (precision + recall) / 2, NO_2: f1 / 2},
        "Accuracy": {OVER_ALL: over_all},
    }
    return {mistake: value for mistake, value in by_measure[name].items() if math.isfinite(value)}
