"""Why a rank has no gradient. As one film's score rises, its reciprocal rank stays flat, and then jumps."""

from fractions import Fraction
from itertools import pairwise

from recsys_core.experiments.factors import latex
from recsys_core.experiments.learning_to_rank.scored_list import LARGEST_SCORE, ScoredFilms
from recsys_core.worked import Step, Worked, added, equation, num, over

NAME = "Reciprocal rank"
FORMULA = (
    r"{\mathrm{rank}_i = 1 + \sum_{j \ne i} [\, f_j > f_i \,]}, \quad\allowbreak "
    r"{\mathrm{RR} = \frac{1}{\mathrm{rank}_i}}"
)


def worked_rank(films: ScoredFilms) -> Worked[None]:
    """Return the first film's reciprocal rank, step by step."""
    own_score, *other_scores = films.scores
    rank = films.ranks[0]
    comparisons = [rf"{{[\, {latex.number(score)} > {latex.number(own_score)} \,]}}" for score in other_scores]
    counts = ["1" if score > own_score else "0" for score in other_scores]
    symbol = rf"\mathrm{{rank}}_{films.letters[0]}"
    counting = equation(symbol, added(["1", *comparisons]), added(["1", *counts]), str(rank))
    value = Fraction(1, rank)
    caption = f"Start with 1 for {films.films[0]} itself, and add 1 for each film that has a higher score."
    steps = [
        Step(caption, counting, rows=range(len(films.films))),
        Step("Divide 1 by the rank.", equation(r"\mathrm{RR}", over(1, rank), num(value))),
    ]
    return Worked(NAME, value, FORMULA, steps, films.table(), None)


def flatness(films: ScoredFilms) -> str:
    """Return a sentence on the gradient of the reciprocal rank, at the first film's score."""
    own_score, *other_scores = films.scores
    name = films.films[0]
    if own_score in other_scores:
        return f"{name} has the same score as another film. The curve jumps at this point, so it has no gradient here."
    higher_scores = [score for score in other_scores if score > own_score]
    if not higher_scores:
        return f"{name} is first. The curve is flat here, so the gradient is 0."
    distance = latex.text(min(higher_scores) - own_score)
    return f"The gradient is 0. The score must rise by {distance} before the reciprocal rank changes at all."


def stairs(films: ScoredFilms) -> list[tuple[float, float, ScoredFilms]]:
    """Return each stretch of the first film's score in which the order stays the same.

    A stretch is its lowest score, its highest score, and the list with the first film's score in the middle of it.
    """
    edges = sorted({-LARGEST_SCORE, *films.scores[1:].tolist(), LARGEST_SCORE})
    return [(low, high, films.with_first_score((low + high) / 2)) for low, high in pairwise(edges)]


def staircase(films: ScoredFilms) -> list[tuple[float, float]]:
    """Return the corners of the curve of the first film's reciprocal rank against its score."""
    corners = []
    for low, high, between in stairs(films):
        height = 1 / between.ranks[0]
        corners += [(low, height), (high, height)]
    return corners
