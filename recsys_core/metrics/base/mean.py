"""The mean of a metric over several users, as a worked calculation: add their values, and divide by their number.

For example, two users with reciprocal ranks of 1 and 1/2 have an MRR of (1 + 1/2) / 2 = 0.75.
A user for whom the metric is undefined is left out, and a note says so.
"""

import math
from collections.abc import Mapping
from typing import Any

from recsys_core.messages import Note, counted
from recsys_core.metrics.base.hits import Hits
from recsys_core.worked import Step, Value, Worked, added, equation, fraction, num, over, plain, result, total


def mean_over_users(users: Mapping[str, Worked[Any]], owner: str = "user") -> Worked[None]:
    """Return the calculation of the mean. `users` has each user's name and calculation, all of the same metric.

    `owner` is the word for one of them, where they are not users.
    """
    first = next(iter(users.values()))  # the first user's calculation, for the names that all of them share
    metric_name = first.name_without_k or first.name
    noun = _inside_a_sentence(metric_name)
    mean_name = first.mean_name or f"Mean {noun}"
    at_k = f"@{first.k}" if first.k else ""

    values = [worked.exact for worked in users.values() if not math.isnan(worked.value)]
    sum_of_values = total(values)
    adding = equation("S", added([_term(value) for value in values]), fraction(sum_of_values))
    steps = [Step(f"Calculate the {noun} of each {owner}, and add the results.", adding)]
    mean: Value = math.nan
    if values:
        mean = sum_of_values / len(values)
        dividing = equation(
            _symbol(mean_name, at_k),
            over("S", r"\lvert U \rvert"),
            over(fraction(sum_of_values), len(values)),
            fraction(mean),
            num(mean),
        )
        steps.append(Step(f"Divide by the number of {owner}s.", dividing))

    return Worked(
        key=f"mean_{first.key}",
        name=mean_name + at_k,
        name_without_k=mean_name,
        k=first.k,
        exact=mean,
        formula=_symbol(mean_name) + r" = \frac{1}{\lvert U \rvert} \sum_{u \in U} " + _symbol(metric_name) + "_u",
        steps=steps,
        table=_table(users, metric_name, owner),
        intermediates=None,
        convention=first.convention,
        notes=_notes(users, noun, owner),
    )


def _table(users: Mapping[str, Worked[Any]], metric_name: str, owner: str) -> dict[str, list[str]]:
    """Return a row for each user, with their value. A metric that counts hits also shows where those are."""
    table = {owner.title(): list(users)}
    if _counts_hits(users):
        table["Relevant, in rank order"] = [_marks(worked.intermediates) for worked in users.values()]
    table[metric_name] = [result(worked.value) for worked in users.values()]
    return table


def _notes(users: Mapping[str, Worked[Any]], noun: str, owner: str) -> list[Note]:
    """Return a note on the users who have no relevant item, or no value, if there are any.

    With no relevant item, recall is undefined, so the user is left out. Precision is 0, so the user is counted.
    """
    undefined = [user for user, worked in users.items() if math.isnan(worked.value)]
    if _counts_hits(users):
        affected = [user for user, worked in users.items() if worked.intermediates.relevant == 0]
        reason = "no relevant item"
    else:
        affected = undefined
        reason = "no result"
    if not affected:
        return []
    treatment = "is undefined, so it is left out of the mean" if undefined else "is 0, and is included in the mean"
    return [Note(f"There is {reason} for {counted(len(affected), owner)}. The {noun} of such a {owner} {treatment}.")]


def _counts_hits(users: Mapping[str, Worked[Any]]) -> bool:
    """Return whether the metric only asks which items are relevant, as precision does."""
    return all(isinstance(worked.intermediates, Hits) for worked in users.values())


def _marks(hits: Hits) -> str:
    """Return 1 for each relevant rank and 0 for each other: "1 0 1"."""
    return " ".join(plain(mark) for mark in hits.marks)


def _inside_a_sentence(name: str) -> str:
    """Return an ordinary word, such as "Recall", in small letters, and any other name, such as "NDCG", as it is."""
    is_ordinary_word = name.isalpha() and name.istitle()
    return name.lower() if is_ordinary_word else name


def _term(value: Value) -> str:
    """Return a value as a term of a sum in LaTeX. A negative one is in brackets."""
    return f"({fraction(value)})" if value < 0 else fraction(value)


def _symbol(name: str, at_k: str = "") -> str:
    """Return a name in LaTeX. One with a space or a hyphen is set as text, which keeps those as they are."""
    command = r"\mathrm" if name.isalnum() else r"\text"
    return command + "{" + name + at_k + "}"
