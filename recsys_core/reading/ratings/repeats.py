"""Deciding which value counts when a user has rated the same item more than once.

The switch `repeats` can name a rule. Without it, the latest rating counts if there are times, and the last in the table
counts if the repeats are few. Otherwise the program asks the person. It always asks about counts, such as plays.

A "pair" here is a user and an item. `entries.pairs` gives each entry's pair as one number.
"""

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags, Floats
from recsys_core.messages import counted, quoted
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.ratings import kinds

# Up to this number of changed ratings, or this share of all the rows, are taken as corrections. More suggest that the
# table is a log of events, or that the wrong column was read.
MAX_CORRECTIONS = 2
MAX_SHARE_OF_CORRECTIONS = 0.1

# The rules that the person can choose. The program has one more of its own, "latest".
RULE_MEANINGS = {
    "last": "The last value in the table",
    "first": "The first value in the table",
    "mean": "The mean of the values",
    "sum": "The sum of the values, as for counts of plays",
}


def resolve(reading: Reading, entries: Entries, times: Floats | None) -> tuple[Flags, Floats]:
    """Return which entries to keep, one for each pair, and the value that each entry then has."""
    is_repeat = entries.repeats()
    if not is_repeat.any():
        return ~is_repeat, entries.value

    evidence = _describe(entries, is_repeat)
    rule = reading.options.repeats or _default_rule(reading, entries, times)
    if rule is None:
        choices = [choice(meaning, repeats=name) for name, meaning in RULE_MEANINGS.items()]
        raise ask(evidence, "When a user has several values for one item, which value should be used?", *choices)
    meaning = "the value with the latest time" if rule == "latest" else RULE_MEANINGS[rule].lower()
    reading.note_loss(f"{evidence} In each such case, the rating that is used is {meaning}.")

    keep = _one_entry_per_pair(entries, rule, times)
    if rule in ("mean", "sum"):
        values_by_pair = pd.Series(entries.value).groupby(entries.pairs)
        return keep, values_by_pair.transform(rule).to_numpy()  # each entry gets the mean or the sum of its pair
    return keep, entries.value


def _describe(entries: Entries, is_repeat: Flags) -> str:
    """Return a sentence that counts the repeats and names the first."""
    first = int(is_repeat.argmax())
    example = f"user {quoted(entries.user[first])} and item {quoted(entries.item[first])}"
    rows = counted(int(is_repeat.sum()), "row")
    return f"The user and the item of an earlier row appear again in {rows}. The first example is {example}."


def _default_rule(reading: Reading, entries: Entries, times: Floats | None) -> str | None:
    """Return "latest" or "last" if the repeats correct a rating or change nothing. Return None if it is unclear."""
    if kinds.is_headed_as_counts(reading):  # which perhaps should be added up
        return None
    if times is not None:
        return "latest"

    # A rating is a pair with a value. A repeat with the same value adds no distinct rating, and a changed one does.
    rating_count = len(pd.MultiIndex.from_arrays([entries.pairs, entries.value]).unique())
    pair_count = len(np.unique(entries.pairs))
    change_count = rating_count - pair_count
    if change_count == 0:
        return "last"
    has_unreadable_times = "time" in reading.roles  # so the last in the table may not be the latest
    are_few = change_count <= max(MAX_CORRECTIONS, MAX_SHARE_OF_CORRECTIONS * len(entries.value))
    return "last" if are_few and not has_unreadable_times else None


def _one_entry_per_pair(entries: Entries, rule: str, times: Floats | None) -> Flags:
    """Return which entries to keep: one of each pair.

    The rule "first" keeps the first in the table, and "latest" keeps the newest. Any other rule keeps the last.
    """
    if rule == "latest" and times is not None:
        sortable_times = np.nan_to_num(times, nan=-np.inf)  # an entry with no time counts as the oldest
        order = np.argsort(sortable_times, kind="stable")
    else:
        order = np.arange(len(entries.value))
    is_dropped = pd.Index(entries.pairs[order]).duplicated(keep="first" if rule == "first" else "last")
    keep = np.empty(len(order), dtype=bool)
    keep[order] = ~is_dropped  # puts the flags back in the order of the table
    return keep
