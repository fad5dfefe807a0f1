"""The micro average of several lists: add up their counts first, and divide once.

The ordinary mean of the lists' own values is the macro average. It gives every list the same weight. The micro average
gives every item the same weight, so a long list, or one with many relevant items, counts for more.
"""

import math
from collections.abc import Sequence
from typing import Any

from recsys_core.metrics.base import Hits
from recsys_core.worked import Step, Value, Worked, added, equation, fraction, num, over, total

# For each metric that has a micro average: its name, its symbol, its formula, and what its hits are divided by.
_KINDS = {
    "precision": ("precision", "P", r"\frac{\sum h_k}{\sum k}", "ranks that are counted"),
    "recall": ("recall", "R", r"\frac{\sum h_k}{\sum m}", "relevant items"),
    "f1": ("F1", "F1", r"\frac{2 \sum h_k}{\sum (k + m)}", "counted ranks plus relevant items"),
}
KEYS = tuple(_KINDS)


def worked(lists: Sequence[Worked[Any]]) -> Worked[None]:
    """Return the micro average of these calculations, which are all of one of the metrics in KEYS."""
    first = lists[0]
    noun, letter, general, divisor_in_words = _KINDS[first.key]
    all_hits: list[Hits] = [each.intermediates for each in lists]
    counts = [2 * hits.count if first.key == "f1" else hits.count for hits in all_hits]
    divisors = [_divisor(first.key, hits) for hits in all_hits]

    symbol = rf"\mathrm{{{letter}}}_{{\text{{micro}}}}"
    quotient = over(added([fraction(count) for count in counts]), added([str(each) for each in divisors]))
    value: Value = math.nan
    step = Step("No list has a relevant item, and we cannot divide by 0.", r"\textstyle\sum m = 0")
    if sum(divisors) > 0:
        value = total(counts) / sum(divisors)
        twice = "twice " if first.key == "f1" else ""
        caption = f"Take {twice}the number of hits in all the lists, and divide by the number of {divisor_in_words}."
        step = Step(caption, equation(symbol, quotient, fraction(value), num(value)))
    name = f"Micro {noun}@{first.k}" if first.k else f"Micro {noun}"
    return Worked(name, value, f"{symbol} = {general}", [step], {}, None, first.convention, key=f"micro_{first.key}")


def _divisor(key: str, hits: Hits) -> int:
    places = hits.ranked_list.precision_denominator
    return {"precision": places, "recall": hits.relevant, "f1": places + hits.relevant}[key]
