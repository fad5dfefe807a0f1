"""Novelty and diversity of a small shop. Each is a mean within every list, and then over the lists.

Novelty averages how little known each film is. Diversity averages the distance between each pair of films in a list.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from recsys_core import limits
from recsys_core.experiments.beyond.shop import USERS, Film, Shop
from recsys_core.messages import Note
from recsys_core.worked import Step, Value, Worked, added, column, equation, num, over, total

NOVELTY_FORMULA = r"\text{Novelty} = \text{mean of } b, \quad b = -\log_2 s"
NOVELTY_SYMBOLS = "$s$ is the fraction of the users who rated a film, and $b$ is the novelty of that film."
DIVERSITY_FORMULA = r"\text{Diversity} = \text{mean of } d, \quad d = 1 - \frac{g}{\sqrt{g_1 \cdot g_2}}"
DIVERSITY_SYMBOLS = "$d$ is the distance between two films with $g_1$ and $g_2$ genres, and $g$ genres in common."


class FilmPair(NamedTuple):
    """Two films in one user's list."""

    user: str
    first: Film
    second: Film

    @property
    def shared_genres(self) -> int:
        return len(self.first.genres & self.second.genres)

    @property
    def distance(self) -> Value:
        return self.first.distance(self.second)


def worked_novelty(shop: Shop) -> Worked[Shop]:
    """Calculate how little known the recommended films are, in bits."""
    films = shop.recommended
    fraction = over(max(films[0].raters, 1), USERS)  # a film that nobody rated counts as rated once
    example = Step(
        "Calculate b for each film. For example, the first recommended film has:",
        equation("b", rf"-\log_2 {fraction}", num(films[0].bits)),
        rows=[shop.films.index(films[0])],
    )
    bits_by_user = {}
    rows_by_user = {}
    for user, one_list in shop.lists.items():
        bits_by_user[user] = [film.bits for film in one_list]
        rows_by_user[user] = [shop.films.index(film) for film in one_list]
    novelty, mean_steps = _mean_of_means("Novelty", "b over the films", bits_by_user, rows_by_user)

    table = {
        "Film": [film.title for film in films],
        "Fraction of users who rated it": column([Fraction(film.raters, USERS) for film in films]),
        "Novelty, in bits": column([film.bits for film in films]),
    }
    notes = []
    if any(film.raters == 0 for film in films):
        notes.append(Note("A film with 0 raters is counted as having 1 rater, because 0 has no logarithm."))
    return Worked("Novelty", novelty, NOVELTY_FORMULA, [example, *mean_steps], table, intermediates=shop, notes=notes)


def worked_diversity(shop: Shop) -> Worked[Shop]:
    """Calculate how different the films in a list are. It is undefined if no list has a pair to compare."""
    all_pairs = []
    distances_by_user = {}
    users_without_pairs = []
    for user, films in shop.lists.items():
        with_genres = [film for film in films if film.genres]
        pairs = [FilmPair(user, first, second) for first, second in combinations(with_genres, 2)]
        if pairs:
            all_pairs += pairs
            distances_by_user[user] = [pair.distance for pair in pairs]
        else:
            users_without_pairs.append(user)

    table = _pairs_table(all_pairs[: limits.LESSON_ROWS])
    notes = _diversity_notes(shop, users_without_pairs, len(all_pairs))
    if not all_pairs:
        return Worked("Diversity", math.nan, DIVERSITY_FORMULA, steps=[], table=table, intermediates=shop, notes=notes)
    diversity, mean_steps = _mean_of_means("Diversity", "d over the pairs", distances_by_user, rows_by_user={})
    steps = [_distance_step(all_pairs[0]), *mean_steps]
    return Worked("Diversity", diversity, DIVERSITY_FORMULA, steps, table, intermediates=shop, notes=notes)


def _distance_step(pair: FilmPair) -> Step:
    cosine = over(pair.shared_genres, rf"\sqrt{{{len(pair.first.genres)} \cdot {len(pair.second.genres)}}}")
    return Step(
        f"In each list, calculate d for each pair of films that have genres. {pair.user}'s first pair gives:",
        equation("d", f"1 - {cosine}", num(pair.distance)),
    )


def _pairs_table(pairs: Sequence[FilmPair]) -> dict[str, list[str]]:
    return {
        "List": [pair.user for pair in pairs],
        "Pair": [f"{pair.first.title}, {pair.second.title}" for pair in pairs],
        "Genres in common": [str(pair.shared_genres) for pair in pairs],
        "Distance": column([pair.distance for pair in pairs]),
    }


def _diversity_notes(shop: Shop, users_without_pairs: Sequence[str], pair_count: int) -> list[Note]:
    """Return a note on each thing that diversity, or its table, leaves out."""
    notes = []
    without_genres = [film.title for film in shop.recommended if not film.genres]
    if without_genres:
        notes.append(Note(f"The diversity leaves out the films without genres: {', '.join(without_genres)}."))
    if users_without_pairs:
        users = ", ".join(users_without_pairs)
        notes.append(Note(f"The diversity leaves out each list that has fewer than two films with genres: {users}."))
    if pair_count > limits.LESSON_ROWS:
        notes.append(Note(f"The table of pairs shows only the first {limits.LESSON_ROWS} of the {pair_count:,} pairs."))
    return notes


def _mean_of_means(
    name: str, what: str, values_by_user: Mapping[str, Sequence[Value]], rows_by_user: Mapping[str, Sequence[int]]
) -> tuple[Value, list[Step]]:
    """Return the mean of the lists' means, with a step for each list and one for the result.

    `what` says what the values are. If each value belongs to one film, `rows_by_user` has the rows of those films.
    """
    means = []
    steps = []
    for number, (user, values) in enumerate(values_by_user.items(), 1):
        mean = total(values) / len(values)
        means.append(mean)
        line = equation(f"L_{number}", f"({_written_sum(values)}) / {len(values)}", num(mean))
        steps.append(Step(f"Take the mean of {what} in {user}'s list.", line, rows_by_user.get(user, ())))

    overall = total(means) / len(means)
    line = equation(rf"\text{{{name}}}", over(_written_sum(means), len(means)), num(overall))
    return overall, [*steps, Step("Take the mean over the lists.", line)]


def _written_sum(values: Sequence[Value]) -> str:
    """Return the values written as a sum in LaTeX, such as "1 + 0.5"."""
    return added([num(value) for value in values])
