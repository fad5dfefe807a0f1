"""Trains a small rating matrix to the end, to show what regularisation is for.

    loss = the sum, over the training ratings, of  e² / 2  +  regularisation / 2 * (|u|² + |v|²)

Here e is a rating's error, and |u| and |v| are the lengths of its user's and its film's vectors. Each epoch adds up the
gradients of all the training ratings, and takes one step. Training starts from short random vectors, and never from
the reader's, since those may have been placed with the test ratings in sight.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Flags, Floats
from recsys_core.experiments.factors import latex, prediction
from recsys_core.experiments.factors.tables import Factorisation, flagged_cells
from recsys_core.messages import InputError, Note, in_a_list
from recsys_core.worked import Step, Worked, added, equation, over

FORMULA = (
    r"L = \tfrac{1}{2} e^2 + \tfrac{1}{2} \lambda \, \bigl( \lVert \mathbf{u} \rVert^2 + "
    r"\lVert \mathbf{v}_i \rVert^2 \bigr)"
)
NAME = "Test RMSE"
EPOCHS = 1_000
EPOCHS_BETWEEN_RECORDS = 5
LEARNING_RATE = 0.03  # low enough for any matrix of this size with ratings up to 5, and a regularisation up to 2
LARGEST_START = 0.5  # every factor starts as a random number from 0 up to this


@dataclass(frozen=True)
class RegularisedRun:
    """One run of training, with the RMSE along the way."""

    regularisation: float
    model: Factorisation  # after the last epoch
    is_training: Flags
    is_held_out: Flags
    epochs: Sequence[int]  # those after which the RMSE was recorded
    training_rmses: Floats
    held_out_rmses: Floats

    @property
    def training_rmse(self) -> float:
        return self.model.rmse(self.is_training)

    @property
    def held_out_rmse(self) -> float:
        return self.model.rmse(self.is_held_out)

    @property
    def longest_vector(self) -> float:
        """The length of the longest vector, whether a user's or a film's."""
        return float(np.linalg.norm(np.vstack([self.model.U, self.model.V]), axis=1).max())


def train(
    users: Sequence[str],
    films: Sequence[str],
    ratings: Floats,
    is_marked: Flags,
    regularisations: Sequence[float],
    seed: int = 0,
) -> list[RegularisedRun]:
    """Train once for each regularisation, from the same start. The ratings in the marked cells are the test set.

    Raise InputError if the test set or the training set is empty.
    """
    is_held_out = is_marked & ~np.isnan(ratings)
    is_training = ~is_marked & ~np.isnan(ratings)
    if not is_held_out.any():
        raise InputError("The test set is empty. Choose a cell that has a rating, and move it to the test set.")
    if not is_training.any():
        raise InputError(
            "Every rating is in the test set, so the training set is empty. Type more ratings, or press Reset."
        )

    # All the runs are trained together, which is many times faster. So U[n] and V[n] are the tables of run n.
    rng = np.random.default_rng(seed)
    ratings_per_user = is_training.sum(axis=1)[:, np.newaxis]
    ratings_per_film = is_training.sum(axis=0)[:, np.newaxis]
    U = np.array([_start(ratings_per_user, rng)] * len(regularisations))
    V = np.array([_start(ratings_per_film, rng)] * len(regularisations))
    strengths = np.reshape(regularisations, (-1, 1, 1))

    recorded_errors = []
    for epoch in range(EPOCHS + 1):
        errors = U @ V.swapaxes(1, 2) - ratings
        if epoch % EPOCHS_BETWEEN_RECORDS == 0:
            recorded_errors.append(errors)
        if epoch == EPOCHS:
            break
        training_errors = np.where(is_training, errors, 0)
        user_gradients = training_errors @ V + strengths * ratings_per_user * U
        film_gradients = training_errors.swapaxes(1, 2) @ U + strengths * ratings_per_film * V
        U = U - LEARNING_RATE * user_gradients
        V = V - LEARNING_RATE * film_gradients

    squares = np.array(recorded_errors) ** 2  # by record, run, user and film
    training_rmses = np.sqrt(squares[:, :, is_training].mean(axis=2))
    held_out_rmses = np.sqrt(squares[:, :, is_held_out].mean(axis=2))
    epochs = range(0, EPOCHS + 1, EPOCHS_BETWEEN_RECORDS)
    runs = []
    for n, strength in enumerate(regularisations):
        model = Factorisation(users, films, ratings, U[n], V[n])
        runs.append(
            RegularisedRun(
                strength, model, is_training, is_held_out, epochs, training_rmses[:, n], held_out_rmses[:, n]
            )
        )
    return runs


def _start(rating_counts: Floats, rng: np.random.Generator) -> Floats:
    """Return a short random vector for each row. One with no training rating could never move, so it stays at 0."""
    vectors = rng.uniform(0, LARGEST_START, (len(rating_counts), 2))
    return np.where(rating_counts > 0, vectors, 0)


def worked_rmse(run: RegularisedRun) -> Worked[RegularisedRun]:
    """Return the test RMSE after training, step by step."""
    model = run.model
    cells = flagged_cells(run.is_held_out)
    errors = []
    for place, cell in enumerate(cells, 1):
        subtraction = f"{latex.number(model.scores[cell])} - {latex.operand(model.ratings[cell])}"
        errors.append(equation(f"e_{{{place}}}", subtraction, latex.number(model.errors[cell])))
    squares = added([f"{{({latex.number(model.errors[cell])})^2}}" for cell in cells])
    rmse = equation(r"\mathrm{RMSE}", rf"\sqrt{{{over('S', len(cells))}}}", latex.number(run.held_out_rmse))
    total = equation("S", squares, latex.number(float(np.sum(model.errors[run.is_held_out] ** 2))))
    places = np.flatnonzero(run.is_held_out).tolist()  # of the cells, counted row by row
    steps = [
        Step("After training, subtract each test rating from its score.", latex.NEW_LINE.join(errors)),
        Step("Square these errors, and add the squares. The sum is S.", total, rows=places, table="cell"),
        Step("Take the mean, and then the square root.", rmse),
    ]
    table = prediction.table_of_errors(model, run.is_held_out)
    return Worked(NAME, run.held_out_rmse, FORMULA, steps, table, run, notes=_notes(run))


def _notes(run: RegularisedRun) -> list[Note]:
    """Return a note on the users and films that have no training rating, if there are any."""
    untrained = [user for user, row in zip(run.model.users, run.is_training) if not row.any()]
    untrained += [film for film, column in zip(run.model.films, run.is_training.T) if not column.any()]
    if not untrained:
        return []
    vectors = "that vector stays" if len(untrained) == 1 else "their vectors stay"
    return [Note(f"There is no training rating for {in_a_list(untrained)}, so {vectors} at 0.")]
