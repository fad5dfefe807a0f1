"""Novelty and diversity of a small shop, worked out. Each is a mean within every list, and then over the lists.

Novelty averages how little known each film is. Diversity averages the distance between each pair of films in a list.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from recsys_core import limits
from recsys_core.experiments.beyond.shop import USERS, Film, Shop
from recsys_core.messages import Note
from recsys_core.worked import Step, Value, Worked, added, equation, num, over, plain, total

NOVELTY_FORMULA = r"\text{Novelty} = \text{mean of } b, \quad b = -\log_2 s"
NOVELTY_SYMBOLS = "$s$ is the share of users who rated a film."
DIVERSITY_FORMULA = r"\text{Diversity} = \text{mean of } d, \quad d = 1 - \frac{g}{\sqrt{g_1 \cdot g_2}}"
DIVERSITY_SYMBOLS = "Two films in one list have $g_1$ and $g_2$ genres, and share $g$."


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
    """Work out how little known the recommended films are, in bits."""
    films = shop.recommended
    share = over(max(films[0].raters, 1), USERS)  # a film that nobody rated counts as rated once
    example = Step(
        "Turn each film's share of raters into bits. For the first that is listed:",
        equation("b", rf"-\log_2 {share}", num(films[0].bits)),
    )
    bits_by_list = [[film.bits for film in one_list] for one_list in shop.lists.values()]
    novelty, mean_steps = _mean_of_means("Novelty", "bits", bits_by_list)

    table = {
        "Film": [film.title for film in films],
        "Share of users who rated it": [plain(Fraction(film.raters, USERS)) for film in films],
        "Bits": [plain(film.bits) for film in films],
    }
    notes = []
    if any(film.raters == 0 for film in films):
        notes.append(Note("A film that nobody rated counts as rated once."))
    return Worked("Novelty", novelty, NOVELTY_FORMULA, [example, *mean_steps], table, intermediates=shop, notes=notes)


def worked_diversity(shop: Shop) -> Worked[Shop]:
    """Work out how unlike each other the films in a list are. It is undefined if no list has a pair to compare."""
    all_pairs = []
    distances_by_list = []
    users_without_pairs = []
    for user, films in shop.lists.items():
        with_genres = [film for film in films if film.genres]
        pairs = [FilmPair(user, first, second) for first, second in combinations(with_genres, 2)]
        if pairs:
            all_pairs += pairs
            distances_by_list.append([pair.distance for pair in pairs])
        else:
            users_without_pairs.append(user)

    table = _pairs_table(all_pairs[: limits.LESSON_ROWS])
    notes = _diversity_notes(shop, users_without_pairs, len(all_pairs))
    if not all_pairs:
        return Worked("Diversity", math.nan, DIVERSITY_FORMULA, steps=[], table=table, intermediates=shop, notes=notes)
    diversity, mean_steps = _mean_of_means("Diversity", "distance", distances_by_list)
    steps = [_distance_step(all_pairs[0]), *mean_steps]
    return Worked("Diversity", diversity, DIVERSITY_FORMULA, steps, table, intermediates=shop, notes=notes)


def _distance_step(pair: FilmPair) -> Step:
    cosine = over(pair.shared_genres, rf"\sqrt{{{len(pair.first.genres)} \cdot {len(pair.second.genres)}}}")
    return Step(
        "Find the distance of each pair in a list. For the first pair:",
        equation("d", f"1 - {cosine}", num(pair.distance)),
    )


def _pairs_table(pairs: Sequence[FilmPair]) -> dict[str, list[str]]:
    return {
        "List": [pair.user for pair in pairs],
        "Pair": [f"{pair.first.title}, {pair.second.title}" for pair in pairs],
        "Shared genres": [str(pair.shared_genres) for pair in pairs],
        "Distance": [plain(pair.distance) for pair in pairs],
    }


def _diversity_notes(shop: Shop, users_without_pairs: Sequence[str], pair_count: int) -> list[Note]:
    """Return a note on each thing that diversity, or its table, leaves out."""
    notes = []
    without_genres = [film.title for film in shop.recommended if not film.genres]
    if without_genres:
        notes.append(Note(f"Diversity passes over the films without genres: {', '.join(without_genres)}."))
    if users_without_pairs:
        users = ", ".join(users_without_pairs)
        notes.append(Note(f"Diversity leaves out the lists without two films that have genres: {users}."))
    if pair_count > limits.LESSON_ROWS:
        notes.append(Note(f"The table of pairs shows the first {limits.LESSON_ROWS} of {pair_count:,}."))
    return notes


def _mean_of_means(name: str, noun: str, values_by_list: Sequence[Sequence[Value]]) -> tuple[Value, list[Step]]:
    """Return the mean of each list's mean, with the two steps that work it out. `noun` says what the values are."""
    means = []
    lines = []
    for number, values in enumerate(values_by_list, 1):
        mean = total(values) / len(values)
        means.append(mean)
        lines.append(equation(f"L_{number}", f"({_written_sum(values)}) / {len(values)}", num(mean)))

    overall = total(means) / len(means)
    steps = [
        Step(f"Take the mean {noun} in each list.", r" \\ ".join(lines)),
        Step("Average the lists.", equation(rf"\text{{{name}}}", over(_written_sum(means), len(means)), num(overall))),
    ]
    return overall, steps


def _written_sum(values: Sequence[Value]) -> str:
    """Return the values written as a sum in LaTeX, such as "1 + 0.5"."""
    return added([num(value) for value in values])
