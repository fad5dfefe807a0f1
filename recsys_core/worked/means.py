"""From one list to many users: MRR and MAP."""

import math
from collections.abc import Mapping

from recsys_core.errors import counted
from recsys_core.worked.printing import added, equation, fraction, num, over, plain, total
from recsys_core.worked.steps import Step, Worked


def formula(metric: str) -> str:
    return rf"\mathrm{{M{metric}}} = \frac{{1}}{{\lvert U \rvert}} \sum_{{u \in U}} \mathrm{{{metric}}}_u"


def mean_over_users(metric: str, users: Mapping[str, Worked]) -> Worked:
    """`metric` is "RR" or "AP". A user for whom it is undefined is left out."""
    sample = next(iter(users.values()))
    name = f"M{sample.name}"
    scored = {user: worked for user, worked in users.items() if not math.isnan(worked.value)}
    size = total(worked.exact for worked in scored.values())
    value = size / len(scored) if scored else math.nan
    terms = added([fraction(worked.exact) for worked in scored.values()])
    steps = [Step(f"Work out each user's {metric}, and add them.", equation("S", terms, fraction(size)))]
    if scored:
        sides = over("S", r"\lvert U \rvert"), over(fraction(size), len(scored)), fraction(value), num(value)
        steps.append(Step("Divide by the number of users.", equation(rf"\mathrm{{{name}}}", *sides)))

    notes = list(dict.fromkeys(note for each in users.values() if each.parts["relevant"] for note in each.notes))
    if without := sum(not worked.parts["relevant"] for worked in users.values()):
        fate = "counted as 0" if len(scored) == len(users) else "left out of the mean"
        notes.append(f"{counted(without, 'user')} with no relevant item: {fate}.")
    table = {
        "User": list(users),
        "Relevant, in rank order": [" ".join(worked.table["Relevant"]) for worked in users.values()],
        metric: [plain(worked.exact) if user in scored else "undefined" for user, worked in users.items()],
    }
    series = {metric: [worked.value for worked in scored.values()]}
    return Worked(name, value, formula(metric), steps, table, sample.convention, notes, {}, list(scored), series)
