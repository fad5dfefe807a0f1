"""xCLiMF's objective for one user, and the lower bound that it puts on a smooth version of ERR.

The sums run over the films that the user has rated, with j = i included. R holds their relevances, and f their scores.

    smooth ERR = sum_i R_i sigmoid(f_i) product_j (1 - R_j sigmoid(f_j - f_i))
    F          = sum_i R_i log sigmoid(f_i)  +  sum_i R_i sum_j log(1 - R_j sigmoid(f_j - f_i))
                 lift term                      pair term

With S = sum_i R_i, Jensen's inequality gives  smooth ERR >= S e^(F / S).
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.experiments.factors import latex
from recsys_core.experiments.learning_to_rank.scored_list import ScoredFilms
from recsys_core.messages import InputError
from recsys_core.recommenders.xclimf import plain
from recsys_core.worked import Step, Worked, added, equation, over, side_by_side

NAME = "Objective F"
LIFT_TERM = "Lift term"
PAIR_TERM = "Pair term"
FORMULA = (
    r"F = \underbrace{\sum_i R_i \log \sigma(f_i)}_{\text{lift term}} + "
    r"\underbrace{\sum_i R_i \sum_j \log\bigl(1 - R_j \, \sigma(f_j - f_i)\bigr)}_{\text{pair term}}"
)
SYMBOLS = (
    r"$f_i$ is the score of film $i$, and $R_i = (2^{\text{rating}} - 1) / 32$ is its relevance. The sigmoid is "
    r"$\sigma(x) = 1 / (1 + e^{-x})$, and $\log$ is the natural logarithm. The sums run over the rated films."
)


@dataclass(frozen=True)
class UserObjective:
    f: Floats  # the scores of the rated films
    R: Floats  # their relevances

    @property
    def lift_term(self) -> float:
        return plain.lift_term(self.f, self.R)

    @property
    def pair_term(self) -> float:
        return plain.pair_term(self.f, self.R)

    @property
    def total(self) -> float:
        return self.lift_term + self.pair_term

    @property
    def smooth_err(self) -> float:
        is_reached = np.prod(1 - self.R * plain.ahead_table(self.f), axis=1)
        return float(np.sum(self.R * plain.sigmoid(self.f) * is_reached))

    @property
    def bound(self) -> float:
        """The lower bound that F puts on the smooth ERR."""
        total_relevance = float(self.R.sum())
        if total_relevance == 0:  # every rating is 0
            return 0
        return total_relevance * math.exp(self.total / total_relevance)


def objective_of(films: ScoredFilms) -> UserObjective:
    """Return the objective of the list, or raise InputError if it has no rating."""
    if not films.rated:
        raise InputError("The objective needs a rated film. Type a rating from 0 to 5, or press Reset.")
    return UserObjective(films.scores[films.rated], films.relevances)


def first_gradient(films: ScoredFilms) -> float:
    """Return the gradient of F with respect to the first film's score. It is 0 if that film has no rating."""
    if 0 not in films.rated:
        return 0
    objective = objective_of(films)
    return float(plain.slopes(objective.f, objective.R)[0])


def worked_objective(films: ScoredFilms) -> Worked[UserObjective]:
    """Return F step by step."""
    objective = objective_of(films)
    letters = [films.letters[film] for film in films.rated]
    terms = added([latex.operand(objective.lift_term), latex.operand(objective.pair_term)])
    rows = films.rated if len(films.rated) > 1 else []  # a single term is no sum, so a page could not find it
    steps = [
        relevance_step(letters, films.ratings[films.rated], objective.R),
        replace(_lift_step(objective), rows=rows),
        replace(_pair_step(letters, objective), rows=rows),
        Step("Add the two terms.", equation("F", terms, latex.number(objective.total))),
    ]
    return Worked(NAME, objective.total, FORMULA, steps, films.table(), objective)


def relevance_step(letters: list[str], ratings: Floats, R: Floats) -> Step:
    equations = []
    for letter, rating, relevance in zip(letters, ratings, R):
        equations.append(
            equation(f"R_{letter}", over(f"2^{{{latex.number(rating)}}} - 1", 32), latex.number(relevance))
        )
    return Step("Turn each rating into a relevance, as ERR does.", side_by_side(*equations))


def _lift_step(objective: UserObjective) -> Step:
    terms = [rf"{{{latex.number(R_i)} \log \sigma({latex.number(f_i)})}}" for f_i, R_i in zip(objective.f, objective.R)]
    lift = equation(r"\text{lift}", added(terms), latex.number(objective.lift_term))
    return Step("The lift term has one part for each rated film.", lift)


def _pair_step(letters: list[str], objective: UserObjective) -> Step:
    """Return the step that calculates the inner sum P_i for each film i, and then the pair term."""
    inner_sums = np.log(1 - objective.R * plain.ahead_table(objective.f)).sum(axis=1)
    lines = []
    for letter, f_i, inner_sum in zip(letters, objective.f, inner_sums):
        logarithms = []
        for f_j, R_j in zip(objective.f, objective.R):
            logarithms.append(rf"{{\log(1 - {latex.number(R_j)} \, \sigma({latex.number(f_j - f_i)}))}}")
        lines.append(equation(f"P_{letter}", added(logarithms), latex.number(inner_sum)))
    weighted = [rf"{{{latex.number(R_i)} \cdot {latex.operand(P_i)}}}" for R_i, P_i in zip(objective.R, inner_sums)]
    lines.append(equation(r"\text{pair}", added(weighted), latex.number(objective.pair_term)))
    caption = "For the pair term, first calculate a sum P for each film."
    caption += " It has one part for each rated film. The part that compares a film with itself never changes."
    return Step(caption, latex.NEW_LINE.join(lines))
