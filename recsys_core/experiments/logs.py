"""A log that the old recommender made, for a hundred users: what it says of two lists, and how to correct it.

The numbers are those of an average log, so there is no luck in them. `world` has the luck.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from recsys_core.messages import InputError
from recsys_core.worked import (
    Step,
    Value,
    Worked,
    added,
    equation,
    exact,
    listed,
    num,
    over,
    plain,
    results_apart,
    significant,
    total,
)

USERS = 100
_PRECISION = r"c_r = \frac{1}{r^{s}}, \qquad \text{Precision} = \frac{1}{100 \, k} \sum_{r \in \text{list}}"
FORMULAS = {"counted": f"{_PRECISION} h_r", "weighted": rf"{_PRECISION} \frac{{h_r}}{{c_r}}"}


@dataclass(frozen=True)
class Film:
    title: str
    likes: float  # how many of the users would like it, if they saw it
    is_new: bool  # whether the new recommender lists it


@dataclass(frozen=True)
class Log:
    """The films stand in the old recommender's order. Its list is the top, as long as the new one's."""

    films: Sequence[Film]
    skew: float
    reach: int | None = None  # the last rank that is ever shown

    @property
    def lists(self) -> dict[str, list[int]]:
        new = [place for place, film in enumerate(self.films) if film.is_new]
        if not new:
            raise InputError("New recommends nothing. Tick a film for it.")
        return {"Old": list(range(len(new))), "New": new}

    def chance(self, place: int) -> Value:
        if self.reach and place >= self.reach:
            return Fraction(0)
        is_exact = float(self.skew).is_integer() or not place
        return Fraction(1, (place + 1) ** int(self.skew)) if is_exact else float((place + 1) ** -self.skew)

    def truth(self, place: int) -> Value:
        return exact(self.films[place].likes)

    def counted(self, place: int) -> Value:
        return self.truth(place) * self.chance(place)

    def weighted(self, place: int) -> Value:
        """A film that is never shown leaves nothing to weigh."""
        return self.counted(place) / self.chance(place) if self.chance(place) else Fraction(0)

    def precisions(self, way: str) -> dict[str, Value]:
        """`way` is "truth", "counted" or "weighted"."""
        hits = getattr(self, way)
        return {name: total(map(hits, top)) / (USERS * len(top)) for name, top in self.lists.items()}


def worked(log: Log, way: str) -> Worked[Log]:
    new, places = log.lists["New"], range(len(log.films))
    hits = [
        equation(
            f"h_{{{place + 1}}}",
            rf"{num(log.truth(place))} \cdot {significant(log.chance(place))}",
            num(log.counted(place)),
        )
        for place in new
    ]
    caption = "A like is logged only if the film was shown. For New's films, likes times chance:"
    steps = [Step(caption, listed([f"{{{each}}}" for each in hits]))]

    def term(place: int) -> str:
        is_divided = way == "weighted" and log.chance(place)
        if is_divided:
            return f"{significant(log.counted(place))} / {significant(log.chance(place))}"
        return num(log.counted(place))

    how = "Divide each film's logged likes by its chance, and add" if way == "weighted" else "Add the logged likes"
    for name, caption in (("New", f"{how}."), ("Old", "Do the same for Old's films.")):
        top = log.lists[name]
        mean = over(added(list(map(term, top))), rf"{USERS} \cdot {len(top)}")
        steps.append(Step(caption, equation(rf"\text{{{name}}}", mean, num(log.precisions(way)[name]))))
    columns = {"Would like it": log.truth, "Chance of being shown": log.chance, "Logged likes": log.counted}
    table = {"Film": [film.title for film in log.films]} | {
        heading: [plain(value(place)) for place in places]
        for heading, value in (columns | {"Weighted": log.weighted}).items()
    }
    return Worked(f"New's precision, {way}", log.precisions(way)["New"], FORMULAS[way], steps, table, log)


def verdict(log: Log, way: str) -> str:
    """Say whether the log, read in this way, has the same winner as the truth."""
    truly, seemingly = _leader(log.precisions("truth")), _leader(log.precisions(way))
    judge = "The weighted log" if way == "weighted" else "The log"
    finding = f"{judge} prefers {seemingly}" if seemingly else f"{judge} gives a tie"
    if truly == seemingly:
        return f"{finding}, and so would users."
    return f"{finding}, but users would {f'prefer {truly}' if truly else 'like both lists equally'}."


def _leader(precisions: dict[str, Value]) -> str | None:
    """Return the list whose precision is higher as it is printed, or None for a tie."""
    shown = {name: float(text) for name, text in results_apart(precisions).items()}
    return None if shown["New"] == shown["Old"] else max(shown, key=shown.__getitem__)
