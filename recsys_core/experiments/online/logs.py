"""A log that the old recommender made for a hundred users, and what it says of two lists, Old and New.

A like is logged only if the film was shown, and Old shows its own top films most. So counting the logged likes favours
Old. Dividing each film's logged likes by its chance of being shown corrects that (inverse propensity weighting). If 60
users would like a film that is shown to 1 in 4, the log holds 15 likes, and weighting gives back 15 / (1/4) = 60.

These are expected counts, so nothing here is random. The module `world` simulates logs that are.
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
    format_results_distinctly,
    listed,
    num,
    over,
    plain,
    significant,
    total,
)

USERS = 100
_PRECISION = r"c_r = \frac{1}{r^{s}}, \qquad \text{Precision} = \frac{1}{100 \, k} \sum_{r \in \text{list}}"
FORMULAS = {"counted": f"{_PRECISION} h_r", "weighted": rf"{_PRECISION} \frac{{h_r}}{{c_r}}"}


@dataclass(frozen=True)
class LoggedFilm:
    title: str
    likes: float  # how many of the users would like it, if they saw it
    is_new: bool  # whether the new recommender lists it


@dataclass(frozen=True)
class Log:
    """A film is named by its `place` in the old recommender's order, from 0. Its rank is that place plus 1."""

    films: Sequence[LoggedFilm]
    skew: float  # the film at rank r is shown with the chance 1 / r^skew
    reach: int | None = None  # the last rank that is ever shown

    @property
    def lists(self) -> dict[str, list[int]]:
        """The places of the films in each list. Old's list is its top films, and is as long as New's."""
        new = [place for place, film in enumerate(self.films) if film.is_new]
        if not new:
            raise InputError("New recommends nothing. Tick a film for it.")
        return {"Old": list(range(len(new))), "New": new}

    def chance(self, place: int) -> Value:
        """Return the chance that a user is shown this film, as an exact fraction where there is one."""
        rank = place + 1
        if self.reach and rank > self.reach:  # a reach of None means that every film can be shown
            return Fraction(0)
        if rank == 1 or float(self.skew).is_integer():  # then 1 / rank^skew is an exact fraction
            return Fraction(1, rank ** int(self.skew))
        return float(rank**-self.skew)

    def truth(self, place: int) -> Value:
        """Return how many users would like this film, if all of them saw it."""
        return exact(self.films[place].likes)

    def counted(self, place: int) -> Value:
        """Return how many likes of this film the log holds."""
        return self.truth(place) * self.chance(place)

    def weighted(self, place: int) -> Value:
        """Return the logged likes divided by the chance. It is 0 for a film that is never shown."""
        if self.chance(place) == 0:
            return Fraction(0)
        return self.counted(place) / self.chance(place)

    def likes(self, place: int, way: str) -> Value:
        """Return this film's likes in one of the three ways above: "truth", "counted" or "weighted"."""
        ways = {"truth": self.truth, "counted": self.counted, "weighted": self.weighted}
        return ways[way](place)

    def precisions(self, way: str) -> dict[str, Value]:
        """Return the precision of Old and of New, with the likes found in this way."""
        precisions = {}
        for name, places in self.lists.items():
            likes = total(self.likes(place, way) for place in places)
            precisions[name] = likes / (USERS * len(places))
        return precisions


def worked(log: Log, way: str) -> Worked[Log]:
    """Work out the precision of New and of Old on the log. `way` is "counted" or "weighted"."""
    if way == "weighted":
        caption = "Divide each film's logged likes by its chance, and add."
    else:
        caption = "Add the logged likes."
    steps = [
        _logged_likes_step(log),
        Step(caption, _precision_line(log, way, "New")),
        Step("Do the same for Old's films.", _precision_line(log, way, "Old")),
    ]
    places = range(len(log.films))
    table = {
        "Film": [film.title for film in log.films],
        "Would like it": [plain(log.truth(place)) for place in places],
        "Chance of being shown": [plain(log.chance(place)) for place in places],
        "Logged likes": [plain(log.counted(place)) for place in places],
        "Weighted": [plain(log.weighted(place)) for place in places],
    }
    precision = log.precisions(way)["New"]
    return Worked(f"New's precision, {way}", precision, FORMULAS[way], steps, table, intermediates=log)


def _logged_likes_step(log: Log) -> Step:
    equations = []
    for place in log.lists["New"]:
        product = rf"{num(log.truth(place))} \cdot {significant(log.chance(place))}"
        line = equation(f"h_{{{place + 1}}}", product, num(log.counted(place)))
        equations.append("{" + line + "}")  # the braces keep it on one line
    return Step("A like is logged only if the film was shown. For New's films, likes times chance:", listed(equations))


def _precision_line(log: Log, way: str, name: str) -> str:
    """Return the LaTeX that works out the precision of the list with this name."""
    terms = []
    for place in log.lists[name]:
        if way == "weighted" and log.chance(place) > 0:
            terms.append(f"{significant(log.counted(place))} / {significant(log.chance(place))}")
        else:
            terms.append(num(log.counted(place)))
    quotient = over(added(terms), rf"{USERS} \cdot {len(terms)}")
    return equation(rf"\text{{{name}}}", quotient, num(log.precisions(way)[name]))


def verdict(log: Log, way: str) -> str:
    """Return a sentence on whether the log, read in this way, has the same winner as the truth."""
    true_winner = _winner(log.precisions("truth"))
    log_winner = _winner(log.precisions(way))
    subject = "The weighted log" if way == "weighted" else "The log"
    finding = f"{subject} prefers {log_winner}" if log_winner else f"{subject} gives a tie"
    if true_winner == log_winner:
        return f"{finding}, and so would users."
    if true_winner:
        return f"{finding}, but users would prefer {true_winner}."
    return f"{finding}, but users would like both lists equally."


def _winner(precisions: dict[str, Value]) -> str | None:
    """Return the list whose precision is higher as it is printed, or None for a tie."""
    printed = format_results_distinctly(precisions)
    old = float(printed["Old"])
    new = float(printed["New"])
    if old == new:
        return None
    return "New" if new > old else "Old"
