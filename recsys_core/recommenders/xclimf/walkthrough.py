"""Training on a matrix small enough to follow, one update at a time, with the numbers substituted."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Any

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Scale
from recsys_core.messages import InputError
from recsys_core.recommenders.xclimf import plain
from recsys_core.worked import Step, Value, Worked, added, equation, exact, num, over
from recsys_core.worked.printing import operand
from recsys_core.worked.printing import plain as printed

Cells = Sequence[Sequence[Any]]  # in each row a name, then numbers or None

ITEMS = "ABCD"
OBJECTIVE = r"F = \sum_i R_i \Bigl[ \log \sigma(f_i) + \sum_j \log\bigl(1 - R_j\,\sigma(f_j - f_i)\bigr) \Bigr]"
PAIR_PART = r"c_{ij} = R_i R_j \, s (1 - s) \bigl(\tfrac{1}{1 - R_j s} - \tfrac{1}{1 - R_i (1 - s)}\bigr)"
LARGEST = 1e3


@dataclass(frozen=True)
class TrainingPath:
    path: list[tuple[Floats, Floats]]  # U and V at the start, then after each update so far
    moved: Floats  # the vector that the last update moved
    per_epoch: int
    name: str  # of the vector that it moves
    loss_before: float


def walk(
    ratings: Cells, user_factors: Cells, item_factors: Cells, rate: float, penalty: float, updates: int
) -> Worked[TrainingPath]:
    """The last of so many updates. Its table has the vectors as they were before it."""
    users, U, V = _users(ratings), _factors(user_factors, "user"), _factors(item_factors, "item")
    endless = chain.from_iterable(plain.epoch(users, U, V, rate, penalty) for _ in count())
    path = [(U.copy(), V.copy())]
    for last in islice(endless, updates):
        if not np.abs(last.moved).max() <= LARGEST:
            raise InputError(f"Training diverged at update {len(path)}. Lower the learning rate, or go back.")
        path.append((U.copy(), V.copy()))
    name = f"user {last.user + 1}" if last.place is None else f"item {ITEMS[users[last.user][0][last.place]]}"
    before, after = plain.loss(users, *path[-2], penalty), plain.loss(users, U, V, penalty)
    per_epoch = sum(len(items) + 1 for items, _ in users)
    steps = _steps(last, users[last.user], *path[-2], rate, penalty)
    x, y = ([printed(_value(each)) for each in column] for column in np.vstack(path[-2]).T)
    table = {"Vector": [f"User {u + 1}" for u in range(len(U))] + [f"Item {item}" for item in ITEMS], "x": x, "y": y}
    parts = TrainingPath(path, last.moved, per_epoch, name, before)
    return Worked(f"Loss after update {updates}", after, OBJECTIVE, steps, table, parts)


def _users(cells: Cells) -> list[plain.UserRatings]:
    users = []
    for name, *row in cells:
        rated = {item: value for item, value in enumerate(row) if value is not None}
        if not rated:
            raise InputError(f"User {name} has no rating. Give each user at least one, or press Reset.")
        for item, value in rated.items():
            Scale().check(f"User {name}, item {ITEMS[item]},", value)
        users.append((np.array(list(rated)), Scale().relevance(np.array(list(rated.values()), dtype=float))))
    return users


def _factors(cells: Cells, noun: str) -> Floats:
    for name, *row in cells:
        if any(not isinstance(value, int | float) or abs(value) > 10 for value in row):
            raise InputError(f"The starting vector of {noun} {name} needs two numbers from -10 to 10. Fill them in.")
    return np.array([row[1:] for row in cells], dtype=float)


def _steps(
    update: plain.VectorUpdate, ratings: plain.UserRatings, U: Floats, V: Floats, rate: float, penalty: float
) -> list[Step]:
    (items, R), user = ratings, U[update.user]
    names, vectors = [ITEMS[item] for item in items], V[items]
    f = vectors @ user
    g, pair = plain.slopes(f, R), plain.pair_slopes(f, R)
    needed = range(len(items)) if update.place is None else [update.place]
    me = rf"\mathbf{{u}}_{update.user + 1}"

    scores = [
        "{" + equation(f"f_{name}", added([rf"{_o(a)} \cdot {_o(b)}" for a, b in zip(user, vector)]), _n(score)) + "}"
        for name, vector, score in zip(names, vectors, f)
    ]
    chances = ["{" + equation(f"R_{name}", _n(chance)) + "}" for name, chance in zip(names, R)]
    others = [(i, j) for i in needed for j in range(len(items)) if j > i or j not in needed]
    pairs = [_pair_part(names[i], names[j], R[i], R[j], f[j] - f[i], pair[i, j]) for i, j in others]
    slopes = []
    for i in needed:
        terms = [rf"{_n(R[i])}\,\sigma({_n(-f[i])})", *(_o(c) for j, c in enumerate(pair[i]) if j != i)]
        slopes.append(equation(f"g_{names[i]}", " + ".join(terms), _n(g[i])))
    if update.place is None:
        moving, old, how = me, user, "Mix the rated items' vectors by their slopes."
        mixed = added([f"{_o(g[i])} {_vector(vectors[i])}" for i in needed])
    else:
        moving, old = rf"\mathbf{{v}}_{names[update.place]}", vectors[update.place]
        mixed, how = f"{_o(g[update.place])} {_vector(user)}", "Scale the user's vector by the slope."
    stepped = rf"{_vector(old)} + {_n(rate)} \Bigl[ {_vector(update.gradient)} - {_n(penalty)} {_vector(old)} \Bigr]"
    scoring = f"Score the items that user {update.user + 1} rated. R is each one's chance to satisfy, as in ERR."
    pairing = "In each pair one score is pushed down, often the better one: see The flaw. σ squeezes into 0 to 1."
    return [
        Step(scoring, r", \quad\allowbreak ".join(scores + chances)),
        *[Step(pairing, r" \\ ".join([PAIR_PART, *pairs]))] * bool(pairs),
        Step("Find the slope of each score: its own lift, plus its pair parts.", r" \\ ".join(slopes)),
        Step(how, equation(rf"\nabla_{{{moving}}} F", mixed, _vector(update.gradient))),
        Step("Step uphill, less the shrinkage.", equation(f"{moving}'", stepped, _vector(update.moved))),
    ]


def _pair_part(i: str, j: str, R_i: float, R_j: float, lead: float, part: float) -> str:
    """`plain.pair_slopes`, for one pair: what item j adds to the slope of item i, which takes as much from j's."""
    ahead = float(plain.sigmoid(np.array(lead)))
    s, rest = _n(ahead), _n(1 - ahead)
    hidden = over(1, rf"1 - {_n(R_j)} \cdot {s}"), over(1, rf"1 - {_n(R_i)} \cdot {rest}")
    product = rf"{_n(R_i)} \cdot {_n(R_j)} \cdot {s} \cdot {rest} \cdot {{\Bigl({hidden[0]} - {hidden[1]}\Bigr)}}"
    soft = equation("s", rf"\sigma(f_{j} - f_{i})", rf"\sigma({_n(lead)})", s)
    return soft + r" \\ " + equation(f"c_{{{i}{j}}} = -c_{{{j}{i}}}", product, _n(part))


def _value(number: float) -> Value:
    """Training runs in floats. One that is a short decimal, to rounding error, is printed as exact."""
    return exact(round(number, 6)) if abs(number - round(number, 6)) < 1e-14 else float(number)


def _n(number: float) -> str:
    return num(_value(number))


def _o(number: float) -> str:
    return operand(_value(number))


def _vector(vector: Floats) -> str:
    return rf"\binom{{{_n(vector[0])}}}{{{_n(vector[1])}}}"
