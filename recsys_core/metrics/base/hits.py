"""The working shared by the metrics that only ask whether an item is relevant, for one list and as a mean."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from recsys_core.messages import Note, counted
from recsys_core.metrics.base.listing import Listing
from recsys_core.worked import Step, Value, Worked, added, equation, fraction, num, over, plain, total
from recsys_core.worked.printing import ROUNDED


class Hits:
    """A list marked relevant or not. The ranks of a tie share their marks."""

    def __init__(self, listing: Listing, terms: Sequence[Value] = ()) -> None:
        self.listing = listing
        self.terms = terms  # what each rank adds, for a metric that is a sum
        self.marks = listing.at_each_rank(lambda row: Fraction(listing.is_relevant(row)))
        self.relevant = sum(map(listing.is_relevant, listing.judged))
        self.count = total(self.marks)
        self.precisions = [hits / rank for rank, hits in enumerate(accumulate(self.marks), 1)]
        self.recalls = [hits / max(self.relevant, 1) for hits in accumulate(self.marks)]

    @property
    def curves(self) -> dict[str, Sequence[Value]]:
        return {"Precision so far": self.precisions, "Recall so far": self.recalls}

    def counting(self) -> Step:
        return Step("Count the hits.", equation("h_k", added(list(map(fraction, self.marks))), fraction(self.count)))

    def per_relevant(self, symbol: str, part: str, size: Value) -> tuple[Value, Step]:
        if not self.relevant:
            return math.nan, Step("The user has no relevant item, so there is nothing to divide by.", "m = 0")
        value = size / self.relevant
        sides = over(part, "m"), over(fraction(size), self.relevant), fraction(value), num(value)
        caption = "Divide by the number of relevant items, found or not."
        return value, Step(caption, equation(self.listing.symbol(symbol), *sides))

    def worked(
        self, name: str, formula: str, value: Value, steps: list[Step], columns: Mapping[str, Sequence[Value]]
    ) -> Worked["Hits"]:
        listing, threshold = self.listing, f"{self.listing.rules.threshold:g}"
        shown = [fraction(mark).replace(ROUNDED, "") for mark in self.marks[:20]] + [r"\ldots"] * (len(self.marks) > 20)
        marking = Step(
            f"Sort by prediction. Mark each rank 1 if its rating is {threshold} or more."
            + " Tied items share their marks." * any(0 < mark < 1 for mark in self.marks),
            r"\mathrm{rel} = (" + r",\allowbreak\ ".join(shown) + ")",
        )
        notes, remedy = listing.notes(), "Lower the threshold or raise a rating."
        if not self.relevant:
            notes.append(Note(f"Nothing is relevant: no rating reaches {threshold}. {remedy}"))
        table = listing.table({"Relevant": self.marks, **columns})
        convention = listing.convention(f"relevant from {threshold}")
        return Worked(listing.name(name), value, formula, [marking, *steps], table, self, convention, notes)


@dataclass(frozen=True)
class Mean:
    metric: str
    users: dict[str, float]  # those whose value is defined


def mean_over_users(users: Mapping[str, Worked[Hits]]) -> Worked[Mean]:
    sample = next(iter(users.values()))
    name, metric = f"M{sample.name}", sample.name.partition("@")[0]
    scored = {user: worked.exact for user, worked in users.items() if not math.isnan(worked.value)}
    size = total(scored.values())
    value = size / len(scored) if scored else math.nan
    terms = added(list(map(fraction, scored.values())))
    steps = [Step(f"Work out each user's {metric}, and add them.", equation("S", terms, fraction(size)))]
    if scored:
        sides = over("S", r"\lvert U \rvert"), over(fraction(size), len(scored)), fraction(value), num(value)
        steps.append(Step("Divide by the number of users.", equation(rf"\mathrm{{{name}}}", *sides)))

    notes = list(dict.fromkeys(note for each in users.values() if each.parts.relevant for note in each.notes))
    if without := sum(not worked.parts.relevant for worked in users.values()):
        fate = "counted as 0" if len(scored) == len(users) else "left out of the mean"
        notes.append(Note(f"{counted(without, 'user')} with no relevant item: {fate}."))
    table = {
        "User": list(users),
        "Relevant, in rank order": [" ".join(map(plain, worked.parts.marks)) for worked in users.values()],
        metric: [plain(scored[user]) if user in scored else "undefined" for user in users],
    }
    formula = rf"\mathrm{{M{metric}}} = \frac{{1}}{{\lvert U \rvert}} \sum_{{u \in U}} \mathrm{{{metric}}}_u"
    parts = Mean(metric, {user: float(each) for user, each in scored.items()})
    return Worked(name, value, formula, steps, table, parts, sample.convention, notes)
