"""A log that the old recommender made for a hundred users, and what it says of two lists, Old and New.

A like is logged only if the film was shown, and Old shows its own top films most. So counting the logged likes favours
Old. A film's propensity is the probability that it is shown. Dividing its logged likes by its propensity corrects the
bias (inverse propensity scoring).

If 60 users would like a film that is shown to 1 in 4, the log has 15 likes, and weighting gives 15 / (1/4) = 60.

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
    column,
    equation,
    exact,
    format_results_distinctly,
    listed,
    num,
    over,
    padded,
    significant,
    total,
)

USERS = 100
_PRECISION = r"c_r = \frac{1}{r^{s}}, \qquad \text{Precision} = \frac{1}{100 \, k} \sum_{r \in \text{list}}"
PRECISION_NAMES = {"counted": "Logged precision", "weighted": "Weighted precision", "truth": "True precision"}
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
    skew: float  # the film at rank r is shown with the probability 1 / r^skew
    reach: int | None = None  # the last rank that is ever shown

    @property
    def lists(self) -> dict[str, list[int]]:
        """The places of the films in each list. Old's list is its top films, and is as long as New's."""
        new = [place for place, film in enumerate(self.films) if film.is_new]
        if not new:
            raise InputError("New's list is empty. Tick a film in the column New.")
        return {"Old": list(range(len(new))), "New": new}

    def chance(self, place: int) -> Value:
        """Return the film's propensity: the probability that it is shown. It is an exact fraction where possible."""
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
        """Return the logged likes divided by the propensity. It is 0 for a film that is never shown."""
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
    """Calculate the precision of New and of Old on the log. `way` is "counted" or "weighted"."""
    if way == "weighted":
        caption = f"Divide each h by its propensity, and add. Then divide by ({USERS} users × k)."
        if any(log.chance(place) == 0 for places in log.lists.values() for place in places):
            caption += " A film with the propensity 0 adds 0."
    else:
        caption = f"Add the logged likes of New's films, and divide by ({USERS} users × k)."
    steps = [
        _logged_likes_step(log),
        Step(caption, _precision_line(log, way, "New"), rows=log.lists["New"]),
        Step("Do the same for Old's films.", _precision_line(log, way, "Old"), rows=log.lists["Old"]),
    ]
    places = range(len(log.films))
    table = {
        "Film": [film.title for film in log.films],
        "Users who would like it": column([log.truth(place) for place in places]),
        "Propensity": column([log.chance(place) for place in places]),
        "Logged likes": column([log.counted(place) for place in places]),
        "Weighted likes": column([log.weighted(place) for place in places]),
    }
    precision = log.precisions(way)["New"]
    return Worked(f"{PRECISION_NAMES[way]} of New", precision, FORMULAS[way], steps, table, intermediates=log)


def _logged_likes_step(log: Log) -> Step:
    equations = []
    for place in log.lists["New"]:
        product = rf"{num(log.truth(place))} \cdot {significant(log.chance(place))}"
        line = equation(f"h_{{{place + 1}}}", product, num(log.counted(place)))
        equations.append("{" + line + "}")  # the braces keep it on one line
    caption = "For each of New's films, multiply the likes by the propensity to get the logged likes."
    return Step(caption, listed(equations), rows=log.lists["New"])


def _precision_line(log: Log, way: str, name: str) -> str:
    """Return the LaTeX that calculates the precision of the list with this name."""
    terms = []
    for place in log.lists[name]:
        if way == "weighted" and log.chance(place) > 0:
            terms.append(f"{significant(log.counted(place))} / {significant(log.chance(place))}")
        else:
            terms.append(num(log.counted(place)))
    quotient = over(added(terms), rf"{USERS} \cdot {len(terms)}")
    return equation(rf"\text{{{name}}}", quotient, padded(log.precisions(way)[name]))


def verdict(log: Log, way: str) -> str:
    """Return a sentence on whether the log, read in this way, has the same winner as the truth."""
    true_winner = _winner(log.precisions("truth"))
    log_winner = _winner(log.precisions(way))
    name = PRECISION_NAMES[way].lower()
    finding = f"{log_winner} has the higher {name}" if log_winner else f"The two lists have the same {name}"
    truth = f"the users prefer {true_winner}" if true_winner else "the users like both lists equally"
    link = "and" if true_winner == log_winner else "but"
    return f"{finding}, {link} {truth}."


def _winner(precisions: dict[str, Value]) -> str | None:
    """Return the list whose precision is higher as it is printed, or None for a tie."""
    printed = format_results_distinctly(precisions)
    old = float(printed["Old"])
    new = float(printed["New"])
    if old == new:
        return None
    return "New" if new > old else "Old"
