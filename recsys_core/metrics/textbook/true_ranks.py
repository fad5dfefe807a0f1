"""Kendall's tau of two rankings, in which rank 1 is the best.

The metric in kendall_tau.py takes scores and ratings, where higher is better. So each rank goes in with a minus sign,
and the steps get words that speak of ranks.

>>> round(worked_tau(["A", "B", "C", "D"], predicted=[1, 2, 3, 4], true=[1, 4, 2, 3]).value, 4)
0.3333
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from recsys_core.messages import Note
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, RankedList
from recsys_core.worked import Row, Worked, exact, plain

CAPTIONS = (
    "For each item in the predicted order, count the later items with a worse true rank. These pairs are concordant.",
    "Count the later items with a better true rank. These pairs are discordant.",
    "Count the pairs whose predicted ranks differ, and those whose true ranks differ.",
    "Put these counts into the formula.",
)
REVERSED = "You took a higher number as better in one ranking. In both of them, 1 is the best."
SYMBOLS = (
    "$C$ pairs of items are concordant, which means in the right order, and $D$ are discordant. "
    "$N_p$ pairs differ in their predicted ranks, and $N_r$ in their true ranks."
)


def worked_tau(labels: Sequence[str], predicted: Sequence[float], true: Sequence[float]) -> Worked[Any]:
    rows = [Row(label, -one, -other) for label, one, other in zip(labels, predicted, true)]
    ranked_list = RankedList(rows, Conventions())
    worked = METRICS["kendall_tau"].work(ranked_list)
    steps = [replace(step, caption=caption) for step, caption in zip(worked.steps, CAPTIONS)]
    table = {
        "Item": [row.label for row in ranked_list.top],
        "Predicted rank": [plain(exact(-row.predicted)) for row in ranked_list.top],
        "True rank": [plain(exact(-row.actual)) for row in ranked_list.top],
        "Concordant": [str(tally.right) for tally in worked.intermediates],
        "Discordant": [str(tally.wrong) for tally in worked.intermediates],
    }
    notes = [Note("Tau needs two different ranks in each ranking.")] if worked.notes else []
    return replace(worked, steps=steps, table=table, notes=notes, convention="tau-b, and rank 1 is the best")
