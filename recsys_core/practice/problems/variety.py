"""Problems on a few users' lists of films."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from statistics import fmean

from recsys_core.experiments import variety
from recsys_core.experiments.variety import USERS, Film, Shop
from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.marking import Dice
from recsys_core.practice.problems.draft import Draft, texts

GENRES = ["Action", "Comedy", "Drama", "Horror", "Romance"]
NOT_AVERAGED = "You added up within each list, and did not divide by how many there are."


def _shop(dice: Dice, level: int, users: int, more_films: int = 0, more_listed: int = 0) -> Shop:
    """At level 1, the shares of raters are powers of a half, and every film has two genres."""
    films = [
        Film(
            f"Film {n}",
            frozenset(dice.shuffled(GENRES)[: 2 if level == 1 else dice.pick(1, 2, 3)]),
            dice.pick(100, 50, 25) if level == 1 else dice.pick(80, 50, 40, 25, 20, 10, 5),
        )
        for n in range(1, level + 5 + more_films)
    ]
    length = (4 if level == 3 else 3) + more_listed
    tops = [dice.shuffled(films)[:length] for _ in range(users)]
    return Shop(films, {name: [film for film in films if film in top] for name, top in zip("ABC", tops)})


def _table(shop: Shop, **columns: Sequence[str]) -> dict[str, Sequence[str]]:
    holders = [", ".join(name for name, top in shop.lists.items() if film in top) or "nobody" for film in shop.films]
    return {"Film": [film.title for film in shop.films], **columns, "Recommended to": holders}


REPEATS = "You counted a film again for each list that holds it."
OVER_PLACES = "You divided by the number of recommendations instead of the films in the catalogue."
IN_ALL = "You counted only the films that are in every list."


def coverage(dice: Dice, level: int) -> Draft | None:
    shop = _shop(dice, level, 3 if level > 1 else 2, dice.pick(*range(6)))
    return None if all(shop.counts) else coverage_of(shop)


def revised_coverage(dice: Dice, level: int) -> Draft | None:
    """Make some lists a film longer, so that the number of films shown varies too."""
    shop = _shop(dice, level, 2, dice.pick(*range(6)), more_listed=dice.pick(0, 1))
    return None if all(shop.counts) else coverage_of(shop)


def coverage_of(shop: Shop) -> Draft:
    def solve(mistake: str) -> Answers:
        counts = shop.counts
        shown = {REPEATS: sum(counts), IN_ALL: counts.count(len(shop.lists))}.get(
            mistake, len(counts) - counts.count(0)
        )
        return {"Films shown": shown, "Coverage": shown / (sum(counts) if mistake == OVER_PLACES else len(counts))}

    task = "The table is the whole catalogue. Work out the coverage of these lists."
    return Draft(task, _table(shop), solve, (REPEATS, OVER_PLACES, IN_ALL), partial(variety.coverage, shop))


UNSORTED = "You kept the order of the table. Sort the counts first."
DESCENDING = "You put the most recommended film first."
NO_ZEROS = "You left out the films that nobody gets. They count, as 0."
N_LESS_1 = "You divided by n - 1, as some books do. Here it is n."


def gini(dice: Dice, level: int) -> Draft:
    return gini_of(_shop(dice, level, 3, dice.pick(0, 1, 2)))


def gini_of(shop: Shop) -> Draft:
    def solve(mistake: str) -> Answers:
        counts = shop.counts if mistake == UNSORTED else sorted(shop.counts, reverse=mistake == DESCENDING)
        counts = [count for count in counts if count or mistake != NO_ZEROS]
        n = len(counts)
        weighted = sum((2 * i - n - 1) * count for i, count in enumerate(counts, 1))
        return {"Weighted sum": weighted, "Gini": weighted / ((n - 1 if mistake == N_LESS_1 else n) * sum(counts))}

    task = "These n films are the whole catalogue. Work out Gini: from the least recommended up, "
    task += "the counts have the weights 2i - n - 1, over n times the total."
    return Draft(task, _table(shop), solve, (UNSORTED, DESCENDING, NO_ZEROS, N_LESS_1), partial(variety.gini, shop))


NATURAL = "You took the natural logarithm. Bits are to the base 2."
BASE_10 = "You took the logarithm to the base 10. Bits are to the base 2."
NO_MINUS = "You left out the minus sign before the logarithm."


def novelty(dice: Dice, level: int) -> Draft:
    return novelty_of(_shop(dice, level, 2 if level > 1 else 1))


def novelty_of(shop: Shop) -> Draft:
    def solve(mistake: str) -> Answers:
        base, sign = {NATURAL: math.e, BASE_10: 10}.get(mistake, 2), 1 if mistake == NO_MINUS else -1
        lists = [[sign * math.log(film.raters / USERS, base) for film in top] for top in shop.lists.values()]
        return {"Novelty": fmean(sum(bits) if mistake == NOT_AVERAGED else fmean(bits) for bits in lists)}

    table = _table(shop, Raters=texts([film.raters for film in shop.films]))
    task = f"Raters are out of {USERS} users. Work out the novelty of what is recommended, in bits."
    return Draft(
        task, table, solve, (NATURAL, BASE_10, NO_MINUS, NOT_AVERAGED), partial(variety.novelty, shop), rounds=True
    )


LIKENESS = "You averaged the cosines. A distance is 1 less the cosine."
JACCARD = "You divided the shared genres by all genres of the pair, which is Jaccard's measure. This one is the cosine."
NO_ROOT = "You left out the root beneath the line."


def diversity(dice: Dice, level: int) -> Draft:
    return diversity_of(_shop(dice, level, 2 if level == 2 else 1))


def revised_diversity(dice: Dice, level: int) -> Draft:
    """Make some lists a film longer. Three films of two genres each can have only four diversities."""
    return diversity_of(_shop(dice, level, 1, more_listed=dice.pick(0, 1)))


def diversity_of(shop: Shop) -> Draft:
    def solve(mistake: str) -> Answers:
        def distance(a: frozenset[str], b: frozenset[str]) -> float:
            below = {JACCARD: len(a | b), NO_ROOT: len(a) * len(b)}.get(mistake, math.sqrt(len(a) * len(b)))
            return len(a & b) / below if mistake == LIKENESS else 1 - len(a & b) / below

        lists = [[distance(a.genres, b.genres) for a, b in combinations(top, 2)] for top in shop.lists.values()]
        return {"Diversity": fmean(sum(each) if mistake == NOT_AVERAGED else fmean(each) for each in lists)}

    table = _table(shop, Genres=[", ".join(sorted(film.genres)) for film in shop.films])
    task = "Work out the diversity of what is recommended. A pair's distance is 1 less the cosine of its genres."
    return Draft(
        task, table, solve, (LIKENESS, JACCARD, NO_ROOT, NOT_AVERAGED), partial(variety.diversity, shop), rounds=True
    )


OF_A_SHOP = {"coverage": coverage_of, "gini": gini_of, "novelty": novelty_of, "diversity": diversity_of}
