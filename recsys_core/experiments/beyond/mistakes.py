"""The common mistakes in coverage, Gini, novelty and diversity, and the answers that they lead to.

Each function calculates a measure as a student would on paper. It takes one of the sentences below, and makes that
mistake. Given an empty text, it makes none.
"""

import math
from itertools import combinations
from statistics import fmean

from recsys_core.experiments.beyond.shop import USERS, Film, Shop
from recsys_core.experiments.beyond.spread import gini_weights
from recsys_core.metrics.base.mistakes import Answers

REPEATS = "You counted a film once for every list that contains it. Count each film only once."
OVER_PLACES = "You divided by the number of recommendations. Divide by the number of films in the catalogue."
IN_ALL = "You counted only the films that are in every list. Count each film that is in at least one list."
IN_COVERAGE = (REPEATS, OVER_PLACES, IN_ALL)

UNSORTED = "You kept the order of the table. Sort the counts first."
DESCENDING = "You sorted the counts from largest to smallest. Put the smallest count first."
NO_ZEROS = "You left out the films that are in no list. Include each of them, with the count 0."
N_LESS_1 = "You divided by n - 1, as some books do. Here we divide by n."
IN_GINI = (UNSORTED, DESCENDING, NO_ZEROS, N_LESS_1)

NATURAL = "You used the natural logarithm. For bits, use the logarithm to base 2."
BASE_10 = "You used the logarithm to base 10. For bits, use the logarithm to base 2."
NO_MINUS = "You left out the minus sign before the logarithm."
NOT_AVERAGED = "You added the values in each list, but did not divide by the number of values."
IN_NOVELTY = (NATURAL, BASE_10, NO_MINUS, NOT_AVERAGED)

LIKENESS = "You took the mean of the cosine similarities. A distance is 1 minus the cosine similarity."
JACCARD = "You used the Jaccard similarity, which divides by all the genres of the pair. Use the cosine similarity."
NO_ROOT = "You left out the square root in the denominator."
IN_DIVERSITY = (LIKENESS, JACCARD, NO_ROOT, NOT_AVERAGED)


def coverage_answers(shop: Shop, mistake: str) -> Answers:
    """Return the number of films that are in any list, and their fraction of the catalogue."""
    counts = shop.counts  # for each film, the number of lists that hold it
    if mistake == REPEATS:
        shown = sum(counts)
    elif mistake == IN_ALL:
        shown = counts.count(len(shop.lists))  # the films that every list holds
    else:
        shown = len(counts) - counts.count(0)
    divisor = sum(counts) if mistake == OVER_PLACES else len(counts)
    return {"Films recommended": shown, "Coverage": shown / divisor}


def gini_answers(shop: Shop, mistake: str) -> Answers:
    """Return the weighted sum of the films' sorted counts, and Gini. The i-th of n counts has the weight 2i - n - 1."""
    if mistake == UNSORTED:
        counts = shop.counts
    elif mistake == DESCENDING:
        counts = sorted(shop.counts, reverse=True)
    else:
        counts = sorted(shop.counts)
    if mistake == NO_ZEROS:
        counts = [count for count in counts if count > 0]

    weighted_sum = sum(weight * count for weight, count in zip(gini_weights(len(counts)), counts))
    n = len(counts) - 1 if mistake == N_LESS_1 else len(counts)
    return {"Weighted sum": weighted_sum, "Gini index": weighted_sum / (n * sum(counts))}


def novelty_answers(shop: Shop, mistake: str) -> Answers:
    """Return the novelty: the mean bits of the films in each list, and then the mean of the lists."""
    per_list = []
    for films in shop.lists.values():
        bits = [_bits(film, mistake) for film in films]
        per_list.append(_mean(bits, mistake))
    return {"Novelty": fmean(per_list)}


def diversity_answers(shop: Shop, mistake: str) -> Answers:
    """Return the diversity: the mean distance of the pairs of films in each list, and then the mean of the lists."""
    per_list = []
    for films in shop.lists.values():
        distances = [_distance(first.genres, second.genres, mistake) for first, second in combinations(films, 2)]
        per_list.append(_mean(distances, mistake))
    return {"Diversity": fmean(per_list)}


def _bits(film: Film, mistake: str) -> float:
    """Return how little known a film is. With no mistake, that is -log2 of the fraction of users who rated it."""
    if mistake == NATURAL:
        base = math.e
    elif mistake == BASE_10:
        base = 10
    else:
        base = 2
    logarithm = math.log(film.raters / USERS, base)
    return logarithm if mistake == NO_MINUS else -logarithm


def _distance(genres: frozenset[str], other_genres: frozenset[str], mistake: str) -> float:
    """Return how unlike two films are. With no mistake, that is 1 minus the cosine of their genres."""
    divisor: float
    if mistake == JACCARD:
        divisor = len(genres | other_genres)
    elif mistake == NO_ROOT:
        divisor = len(genres) * len(other_genres)
    else:
        divisor = math.sqrt(len(genres) * len(other_genres))
    likeness = len(genres & other_genres) / divisor
    return likeness if mistake == LIKENESS else 1 - likeness


def _mean(values: list[float], mistake: str) -> float:
    return sum(values) if mistake == NOT_AVERAGED else fmean(values)
