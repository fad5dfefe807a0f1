"""From each user's worked value to their mean."""

import math
from collections.abc import Mapping
from typing import Any

from recsys_core.messages import Note, counted
from recsys_core.metrics.base.hits import Hits
from recsys_core.worked import Step, Worked, added, equation, fraction, num, over, plain, total


def mean_over_users(users: Mapping[str, Worked[Any]]) -> Worked[None]:
    sample = next(iter(users.values()))
    metric, at, k = sample.name.partition("@")
    noun = metric.lower() if metric.isalpha() and metric.istitle() else metric
    title = sample.mean or f"Mean {noun}"
    scored = {user: worked.exact for user, worked in users.items() if not math.isnan(worked.value)}
    size = total(scored.values())
    value = size / len(scored) if scored else math.nan
    terms = added([rf"({fraction(each)})" if each < 0 else fraction(each) for each in scored.values()])
    steps = [Step(f"Work out each user's {noun}, and add them.", equation("S", terms, fraction(size)))]
    if scored:
        sides = over("S", r"\lvert U \rvert"), over(fraction(size), len(scored)), fraction(value), num(value)
        steps.append(Step("Divide by the number of users.", equation(_symbol(title + at + k), *sides)))

    table = {"User": list(users)}
    lack, lacking = f"no {noun}", users.keys() - scored.keys()
    if isinstance(sample.intermediates, Hits):
        table["Relevant, in rank order"] = [" ".join(map(plain, each.intermediates.marks)) for each in users.values()]
        lack, lacking = "no relevant item", {user for user, each in users.items() if not each.intermediates.relevant}
    table[metric] = [plain(scored[user]) if user in scored else "undefined" for user in users]
    notes = []
    if lacking:
        fate = "counted as 0" if len(scored) == len(users) else "left out of the mean"
        notes.append(Note(f"{counted(len(lacking), 'user')} with {lack}: {fate}."))
    formula = rf"{_symbol(title)} = \frac{{1}}{{\lvert U \rvert}} \sum_{{u \in U}} {_symbol(metric)}_u"
    return Worked(
        title + at + k, value, formula, steps, table, None, sample.convention, notes, key=f"mean_{sample.key}"
    )


def _symbol(name: str) -> str:
    return rf"\mathrm{{{name}}}" if name.partition("@")[0].isalnum() else rf"\text{{{name}}}"
