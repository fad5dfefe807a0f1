"""Trains xCLiMF on a matrix that is small enough to follow by hand, and keeps the vectors after every update.

An update moves one vector. Each vector has two factors, so that it can be drawn.

    run = train(model, learning_rate=1, regularisation=0.1, epochs=2)
    run.models[0]            # the start
    worked_update(run, 1)    # the first update, with its steps
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.experiments.factors import latex
from recsys_core.experiments.factors.tables import FACTORS, Factorisation
from recsys_core.experiments.learning_to_rank import objective
from recsys_core.experiments.learning_to_rank.scored_list import ScoredFilms
from recsys_core.experiments.learning_to_rank.walkthrough_steps import update_steps
from recsys_core.messages import InputError
from recsys_core.recommenders.xclimf import plain
from recsys_core.worked import Step, Worked, added, equation
from recsys_core.worked.export import Table

FORMULA = (
    r"{\mathbf{u}' = \mathbf{u} + \gamma \bigl( \textstyle\sum_i g_i \mathbf{v}_i - \lambda \mathbf{u} \bigr)}, "
    r"\quad\allowbreak {\mathbf{v}_i' = \mathbf{v}_i + \gamma \, ( g_i \mathbf{u} - \lambda \mathbf{v}_i )}"
)
DIVERGED_FACTOR = 1e3  # once a factor is beyond this, training has diverged


@dataclass(frozen=True)
class UpdateRun:
    """A whole run of training. Update n, counted from 1, leads from models[n - 1] to models[n]."""

    learning_rate: float
    regularisation: float
    models: Sequence[Factorisation]
    losses: Sequence[float]  # of each model
    updates: Sequence[plain.VectorUpdate]
    per_epoch: int  # how many updates make an epoch
    has_diverged: bool  # if so, the run stops before the update that diverged

    @property
    def last(self) -> int:
        """The number of the last update."""
        return len(self.updates)

    def user_of(self, number: int) -> int:
        """Return the index of the user whose ratings this update uses."""
        return self.updates[number - 1].user

    def film_of(self, number: int) -> int | None:
        """Return the index of the film whose vector this update moves, or None if it moves the user's."""
        update = self.updates[number - 1]
        if update.place is None:
            return None
        return list_of(self.models[0], update.user).rated[update.place]

    def name_of_moved(self, number: int) -> str:
        film = self.film_of(number)
        start = self.models[0]
        return start.users[self.user_of(number)] if film is None else start.films[film]

    def move_of(self, number: int) -> tuple[Floats, Floats]:
        """Return the vector that this update moves, before the update and after it."""
        before = self.models[number - 1]
        film = self.film_of(number)
        start = before.U[self.user_of(number)] if film is None else before.V[film]
        return start, self.updates[number - 1].moved

    def reordered_users(self, number: int) -> list[str]:
        """Return the users whose lists have another order after this update."""
        before = self.models[number - 1]
        after = self.models[number]
        return [
            name for user, name in enumerate(after.users) if list_of(before, user).order != list_of(after, user).order
        ]


def list_of(model: Factorisation, user: int) -> ScoredFilms:
    """Return all the films, with this user's scores and ratings."""
    return ScoredFilms(model.films, model.scores[user], model.ratings[user])


def train(start: Factorisation, learning_rate: float, regularisation: float, epochs: int) -> UpdateRun:
    """Train from these vectors for so many epochs, or until training diverges.

    Raise InputError if a user has no rating.
    """
    users = _rated_films(start)
    U = start.U.copy()
    V = start.V.copy()
    models = [start]
    updates = []
    has_diverged = False
    for update in _updates(users, U, V, learning_rate, regularisation, epochs):
        if np.abs(update.moved).max() > DIVERGED_FACTOR:
            has_diverged = True
            break
        updates.append(update)
        models.append(replace(start, U=U.copy(), V=V.copy()))

    losses = [float(plain.loss(users, model.U, model.V, regularisation)) for model in models]
    per_epoch = len(users) + int(start.is_rated.sum())  # one for each user, and one for each rating
    return UpdateRun(learning_rate, regularisation, models, losses, updates, per_epoch, has_diverged)


def _updates(
    users: list[plain.UserRatings], U: Floats, V: Floats, learning_rate: float, regularisation: float, epochs: int
) -> Iterator[plain.VectorUpdate]:
    """Yield the updates of one epoch after another. U and V are changed in place."""
    for _ in range(epochs):
        yield from plain.epoch(users, U, V, learning_rate, regularisation)


def _rated_films(model: Factorisation) -> list[plain.UserRatings]:
    """Return each user's rated films and their relevances, or raise InputError if a user has none."""
    users = []
    for user, name in enumerate(model.users):
        films = list_of(model, user)
        if not films.rated:
            raise InputError(f"{name} has no rating. Give each user at least one, or press Reset.")
        users.append((np.array(films.rated), films.relevances))
    return users


def worked_start(run: UpdateRun) -> Worked[None]:
    """Return the loss before the first update, step by step."""
    start = run.models[0]
    objectives = [objective.objective_of(list_of(start, user)) for user in range(len(start.users))]
    F = sum(each.total for each in objectives)
    squares = np.sum(start.U**2) + start.is_rated.sum(axis=0) @ np.sum(start.V**2, axis=1)
    sum_of_users = equation("F", added([latex.operand(each.total) for each in objectives]), latex.number(F))
    penalty = rf"\tfrac{{1}}{{2}} \cdot {latex.number(run.regularisation)} \cdot {latex.number(squares)}"
    loss = equation("L", r"-F + \tfrac{1}{2} \lambda S", f"{latex.number(-F)} + {penalty}", latex.number(run.losses[0]))
    steps = [
        Step("Calculate each user's objective from their scores, and add the results.", sum_of_users),
        Step(
            "S is the sum of the squared lengths of the vectors. If two users rated a film, add that film twice.",
            equation("S", latex.number(squares)),
        ),
        Step("To get the loss L, change the sign of the objective. Then add the penalty for long vectors.", loss),
    ]
    return Worked("Loss at the start", run.losses[0], FORMULA, steps, table_of_vectors(start), None)


def worked_update(run: UpdateRun, number: int) -> Worked[None]:
    """Return one update, step by step. Its result is the loss after it, and its table is its user's list before it."""
    before = run.models[number - 1]
    update = run.updates[number - 1]
    films = list_of(before, update.user)
    steps = update_steps(update, before, films, run.learning_rate, run.regularisation)
    headings = {"Rank": f"Rank before update {number}", "Film": f"{before.users[update.user]}’s list"}
    table = {headings.get(heading, heading): cells for heading, cells in films.table().items()}
    for heading, factors in zip(FACTORS, before.V[films.order].T):
        table[heading] = latex.column(factors)
    return Worked(f"Loss after update {number}", run.losses[number], FORMULA, steps, table, None)


def table_of_vectors(model: Factorisation) -> Table:
    """Return a table with a row for each user's vector and ratings, and then a row for each film's vector."""
    table = {"Vector": [*model.users, *model.films]}
    for heading, factors in zip(FACTORS, np.vstack([model.U, model.V]).T):
        table[heading] = latex.column(factors)
    table["Ratings"] = []
    for user in range(len(model.users)):
        films = list_of(model, user)
        table["Ratings"].append(", ".join(f"{films.films[film]}: {films.ratings[film]:g}" for film in films.rated))
    table["Ratings"] += ["" for _ in model.films]
    return table
