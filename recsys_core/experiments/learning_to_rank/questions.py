"""What a live room can be asked at each stage of the lesson on xCLiMF."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from recsys_core.experiments.learning_to_rank import exercise, flaw, objective, pairs, ranks, smooth_step, walkthrough
from recsys_core.experiments.learning_to_rank.scored_list import ScoredFilms
from recsys_core.experiments.learning_to_rank.smooth_step import sigmoid
from recsys_core.experiments.learning_to_rank.walkthrough import UpdateRun
from recsys_core.practice.exercise import number_cells
from recsys_core.practice.offers import Offer, offer_exercise
from recsys_core.practice.questions import make_question
from recsys_core.worked import result
from recsys_core.worked.export import Table

RANK = "Rank"
HARD_STEP = "Step function"
GRADIENT = "Gradient"
LOSS = "Loss"
CHANGE_IN_LOSS = "Change in the loss"
GUESS_TOLERANCE = 0.25  # the fraction by which an estimate may miss, where the calculation is too long for a lecture

LOWEST_FIRST = "You put the lowest score first. The highest score has rank 1."
NO_RECIPROCAL = "You gave the rank. The reciprocal rank is 1 divided by the rank."
ONE_SCORE = "You put one score into the sigmoid. Use the difference between the two scores."


def _scores(films: ScoredFilms) -> Table:
    """Return the scores without the ranks, which would give an answer away."""
    return {"Film": list(films.films), "Score": number_cells(films.scores.tolist())}


def on_rank(films: ScoredFilms) -> Offer:
    name = films.films[0]
    rank = films.ranks[0]
    rank_from_below = replace(films, scores=-films.scores).ranks[0]
    solution = [ranks.worked_rank(films)]
    mistakes = {LOWEST_FIRST: 1 / rank_from_below, NO_RECIPROCAL: rank}
    table = _scores(films)
    main = make_question(ranks.NAME, 1 / rank, f"Calculate the reciprocal rank of {name}.", table, solution, mistakes)
    task = f"Calculate the rank of {name}."
    return Offer(
        main, {RANK: partial(make_question, RANK, rank, task, table, solution, {LOWEST_FIRST: rank_from_below})}
    )


def on_sigmoid(films: ScoredFilms) -> Offer:
    step = smooth_step.step_of(films)
    gap = f"the score of {films.films[0]} minus the score of {films.films[1]}"
    table = _scores(films)
    solution = [smooth_step.worked_sigmoid(films)]
    mistakes = {exercise.REVERSED: sigmoid(-step.gap), ONE_SCORE: sigmoid(films.scores[0])}
    main = make_question(smooth_step.NAME, step.smooth, f"Calculate the sigmoid of {gap}.", table, solution, mistakes)
    gradient_task = f"Calculate the gradient of the sigmoid at {gap}."
    hard_task = f"Answer 1 if {films.films[0]} is above {films.films[1]}, and 0 if not."
    others = {
        GRADIENT: partial(make_question, GRADIENT, step.gradient, gradient_task, table, solution),
        HARD_STEP: partial(make_question, HARD_STEP, step.hard, hard_task, table),
    }
    return Offer(main, dict(others))


def on_pairs(films: ScoredFilms) -> Offer:
    main = offer_exercise(exercise.bpr_exercise(films)).result
    worked = pairs.worked_loss(films)
    task = f"The user likes {films.films[0]}. Calculate the gradient of the BPR loss with respect to its score."
    gradient = partial(make_question, GRADIENT, worked.intermediates.gradient, task, _scores(films), [worked])
    return Offer(main, {GRADIENT: gradient})


def on_objective(films: ScoredFilms) -> Offer:
    offer = offer_exercise(exercise.objective_exercise(films))
    task = f"Estimate the gradient of xCLiMF's objective with respect to the score of {films.films[0]}."
    value = objective.first_gradient(films)
    gradient = partial(make_question, GRADIENT, value, task, films.table(), relative_tolerance=GUESS_TOLERANCE)
    return Offer(offer.result, offer.others | {GRADIENT: gradient})


def on_update(run: UpdateRun, number: int) -> Offer:
    """Return a question that asks for an estimate of what an update does to the loss. Update 0 is the start."""
    guess = partial(make_question, relative_tolerance=GUESS_TOLERANCE)
    if number == 0:
        start = replace(walkthrough.worked_start(run), formula="")
        task = f"Estimate xCLiMF's loss for these vectors, with a regularisation of {run.regularisation:g}."
        return Offer(guess(LOSS, start.value, task, start.table, [start]))

    before = run.losses[number - 1]
    after = run.losses[number]
    user = run.models[0].users[run.user_of(number)]
    setting = (
        f"The loss is {result(before)}. Now xCLiMF uses the ratings of {user} to move the vector of "
        f"{run.name_of_moved(number)}, with a learning rate of {run.learning_rate:g} and a regularisation of "
        f"{run.regularisation:g}."
    )
    table = walkthrough.table_of_vectors(run.models[number - 1])
    solution = [replace(walkthrough.worked_update(run, number), formula="")]
    task = f"{setting} Estimate the change in the loss. The change is negative if the loss falls."
    main = guess(CHANGE_IN_LOSS, after - before, task, table, solution)
    return Offer(main, {LOSS: partial(guess, LOSS, after, f"{setting} Estimate the new loss.", table, solution)})


def on_flaw(films: Sequence[str], first: float, second: float, mean: float) -> Offer:
    worked = flaw.worked_peak(films, first, second, mean)
    task = (
        f"The two scores have a mean of {mean:g}. "
        f"Their difference is the score of {films[0]} minus the score of {films[1]}. "
        "Estimate the difference at which xCLiMF's objective is highest."
    )
    table = {"Film": list(films), "Rating": number_cells([first, second])}
    return Offer(make_question(flaw.NAME, worked.value, task, table, [worked], relative_tolerance=GUESS_TOLERANCE))
