"""What counts when one user has rated one item more than once."""

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags, Floats
from recsys_core.messages import counted, quoted
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.ratings import scales

FEW, FEW_SHARE = 2, 0.1  # so many repeats are corrections. More suggest a log of events, or a wrong column
MEANINGS = {
    "last": "The last one in the table",
    "first": "The first one in the table",
    "mean": "Their mean",
    "sum": "Their sum, as for counts",
}


def settle(reading: Reading, found: Entries, times: Floats | None) -> tuple[Flags, Floats]:
    """Return which entries to keep, one for each pair, and every entry's value."""
    is_repeat = found.repeats()
    if not is_repeat.any():
        return ~is_repeat, found.value
    first = int(is_repeat.argmax())
    example = f"user {quoted(found.user[first])}, item {quoted(found.item[first])}"
    evidence = f"The user and the item of an earlier row come again in {counted(int(is_repeat.sum()), 'row')}"
    evidence += f" (first: {example})."
    rule = reading.options.repeats or _usual_rule(reading, found, times)
    if rule is None:
        choices = (choice(meaning, repeats=name) for name, meaning in MEANINGS.items())
        raise ask(evidence, "Which of a pair's values counts?", *choices)
    reading.note_loss(f"{evidence} What counts: {MEANINGS.get(rule, 'the latest, by its time').lower()}.")

    order = np.arange(len(found.value))
    if rule == "latest" and times is not None:
        order = np.argsort(np.nan_to_num(times, nan=-np.inf), kind="stable")
    keep = np.empty(len(order), dtype=bool)
    keep[order] = ~pd.Index(found.pairs[order]).duplicated("first" if rule == "first" else "last")
    if rule in ("mean", "sum"):
        return keep, pd.Series(found.value).groupby(found.pairs).transform(rule).to_numpy()
    return keep, found.value


def _usual_rule(reading: Reading, found: Entries, times: Floats | None) -> str | None:
    """Return "latest" or "last" where a repeat corrects a rating or changes nothing. Otherwise None."""
    if scales.is_headed_as_counts(reading):
        return None
    if times is not None:
        return "latest"
    changes = len(pd.MultiIndex.from_arrays([found.pairs, found.value]).unique()) - len(np.unique(found.pairs))
    has_unread_times = "time" in reading.roles
    are_few = changes <= max(FEW, FEW_SHARE * len(found.value)) and not has_unread_times
    return "last" if are_few or not changes else None
