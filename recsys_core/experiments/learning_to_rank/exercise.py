"""The exercises on learning to rank: the loss of BPR, and the objective of xCLiMF."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from recsys_core.experiments.learning_to_rank import objective, pairs
from recsys_core.experiments.learning_to_rank.objective import UserObjective
from recsys_core.experiments.learning_to_rank.pairs import LikedPairs
from recsys_core.experiments.learning_to_rank.scored_list import ScoredFilms
from recsys_core.experiments.learning_to_rank.smooth_step import sigmoid
from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.dice import Dice
from recsys_core.practice.exercise import Exercise, number_cells
from recsys_core.practice.generation import DrawOptions, ExerciseKind
from recsys_core.practice.solving import answers_by_mistake, try_solving
from recsys_core.worked import Worked

FILMS = ("Alien", "Brave", "Coco", "Dune")
SCORES = (-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2)

REVERSED = "You subtracted the two scores in the wrong order."
BASE_10 = "You took the logarithm to base 10. Use the natural logarithm, which a calculator calls ln."


def _log(value: float, mistake: str) -> float:
    return math.log10(value) if mistake == BASE_10 else math.log(value)


# The loss of BPR.

NO_MINUS = "You left out the minus sign before the logarithm. The BPR loss is never negative."
NO_LOG = "You left out the logarithm."
MEAN = "You took the mean of the pairs' losses. Add them."
BPR_MISTAKES = (REVERSED, BASE_10, NO_MINUS, NO_LOG, MEAN)


def bpr_exercise(films: ScoredFilms) -> Exercise:
    """Return the exercise on the loss of this list, in which the user likes only the first film."""
    solve = partial(_student_loss, films)
    liked = films.films[0]
    task = f"The user likes {liked}. Calculate the BPR loss: add the loss of each pair of {liked} and another film."
    return Exercise(
        task=task,
        table={"Film": list(films.films), "Score": number_cells(films.scores.tolist())},
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, BPR_MISTAKES),
        work_out=partial(_loss_solution, films),
        symbols=pairs.SYMBOLS,
        has_rounded_steps=True,
    )


def _student_loss(films: ScoredFilms, mistake: str) -> Answers:
    """Return the answer of a student who makes this mistake, or none."""
    liked_score, *other_scores = films.scores
    losses = []
    for score in other_scores:
        probability = sigmoid(score - liked_score if mistake == REVERSED else liked_score - score)
        losses.append(-probability if mistake == NO_LOG else -_log(probability, mistake))
    mistaken = {NO_MINUS: -sum(losses), MEAN: sum(losses) / len(losses)}
    return {pairs.NAME: mistaken.get(mistake, sum(losses))}


def _loss_solution(films: ScoredFilms) -> list[Worked[LikedPairs]]:
    """Return the lesson's calculation without its last step, which is the gradient."""
    worked = pairs.worked_loss(films)
    return [replace(worked, steps=worked.steps[:-1])]


def draw_bpr(dice: Dice, options: DrawOptions) -> Exercise:
    """Return the exercise on random scores. The level is also the number of pairs."""
    count = 1 + options.level
    scores = np.array(dice.shuffled(SCORES)[:count])
    return bpr_exercise(ScoredFilms(FILMS[:count], scores, ratings=np.full(count, np.nan)))


# The objective of xCLiMF.

LINEAR = "You divided the rating by 5. The relevance is (2^rating - 1) / 32."
NO_MINUS_1 = "You left out the minus 1 in 2^rating - 1."
NO_WEIGHT = "You did not multiply each film's part by its relevance."
NO_SELF = "You left out the pair of each film with itself. The inner sum includes j = i."
OBJECTIVE_MISTAKES = (LINEAR, NO_MINUS_1, NO_WEIGHT, NO_SELF, REVERSED, BASE_10)

EVERY_TERM = (objective.LIFT_TERM, objective.PAIR_TERM, objective.NAME)
STEPS_TO_LIFT_TERM = 2


def objective_exercise(films: ScoredFilms, asked: tuple[str, ...] = EVERY_TERM) -> Exercise:
    """Return the exercise on the objective of this list, which asks for the named figures."""
    solve = partial(_student_objective, films, asked)
    if objective.NAME in asked:
        task = "Calculate xCLiMF's objective F for this user. In the pair term, each film is also paired with itself."
    else:
        task = "Calculate the lift term of xCLiMF's objective for this user."
    table = {
        "Film": [films.films[film] for film in films.rated],
        "Rating": number_cells(films.ratings[films.rated].tolist()),
        "Score": number_cells(films.scores[films.rated].tolist()),
    }
    return Exercise(
        task=task,
        table=table,
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, OBJECTIVE_MISTAKES),
        work_out=partial(_objective_solution, films, asked),
        symbols=objective.SYMBOLS,
        has_rounded_steps=True,
    )


def _student_objective(films: ScoredFilms, asked: tuple[str, ...], mistake: str) -> Answers:
    """Return the answers of a student who makes this mistake, or none."""
    f = films.scores[films.rated].tolist()
    ratings = films.ratings[films.rated]
    R = {LINEAR: ratings / 5, NO_MINUS_1: 2**ratings / 32}.get(mistake, (2**ratings - 1) / 32).tolist()

    lift_term = 0.0
    pair_term = 0.0
    for i in range(len(f)):
        weight = 1 if mistake == NO_WEIGHT else R[i]
        lift_term += weight * _log(sigmoid(f[i]), mistake)
        for j in range(len(f)):
            if j == i and mistake == NO_SELF:
                continue
            gap = f[i] - f[j] if mistake == REVERSED else f[j] - f[i]
            pair_term += weight * _log(1 - R[j] * sigmoid(gap), mistake)
    figures = {objective.LIFT_TERM: lift_term, objective.PAIR_TERM: pair_term, objective.NAME: lift_term + pair_term}
    return {name: figures[name] for name in asked}


def _objective_solution(films: ScoredFilms, asked: tuple[str, ...]) -> list[Worked[UserObjective]]:
    worked = objective.worked_objective(films)
    if objective.NAME in asked:
        return [worked]
    lift_term = worked.intermediates.lift_term
    return [replace(worked, name=objective.LIFT_TERM, exact=lift_term, steps=worked.steps[:STEPS_TO_LIFT_TERM])]


def draw_objective(dice: Dice, options: DrawOptions) -> Exercise:
    """Return the exercise on a random list. Level 1 asks only for the lift term, and level 3 has a third film."""
    count = max(2, options.level)
    scores = np.array(dice.shuffled(SCORES)[:count])
    ratings = np.array(dice.shuffled([2.0, 3.0, 4.0, 5.0])[:count])
    asked = (objective.LIFT_TERM,) if options.level == 1 else EVERY_TERM
    return objective_exercise(ScoredFilms(FILMS[:count], scores, ratings), asked)


KINDS = [ExerciseKind("bpr", "BPR loss", draw_bpr), ExerciseKind("xclimf", "xCLiMF's objective", draw_objective)]
