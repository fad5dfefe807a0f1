"""Writes one update of xCLiMF as the steps of a calculation, in LaTeX and with the numbers put in.

An update moves one vector: a user's, or that of an item which the user rated. The steps are

1. the score f and the relevance R of each item that the user rated;
2. the pair part c_ij, which is what item j adds to the slope of item i;
3. the slope g, which is the derivative of the objective by a score;
4. the gradient of the vector that moves;
5. the vector after its move.

`plain.py` does the arithmetic, and explains it. These helpers write the LaTeX: `num` for a number, `added` for a sum,
`over` for a fraction, and `equation`, which joins its parts with = or ≈.
"""

from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.recommenders.xclimf import plain
from recsys_core.worked import Step, Value, added, equation, exact, num, over
from recsys_core.worked.printing import operand

ITEMS = "ABCD"  # the name of each item
PAIR_PART = r"c_{ij} = R_i R_j \, s (1 - s) \bigl(\tfrac{1}{1 - R_j s} - \tfrac{1}{1 - R_i (1 - s)}\bigr)"
NEW_LINE = r" \\ "
SHORT_DECIMALS = 6
ROUNDING_ERROR = 1e-14


@dataclass(frozen=True)
class RatedItems:
    """The items that one user rated, before the update. Each field has an entry for each of those items."""

    names: list[str]
    vectors: Floats
    R: Floats
    f: Floats
    g: Floats
    c: Floats  # a table: c[i, j] is the pair part


def update_steps(
    update: plain.VectorUpdate, ratings: plain.UserRatings, U: Floats, V: Floats, rate: float, penalty: float
) -> list[Step]:
    """Return the steps of one update. `ratings` are those of its user, and U and V are the vectors before it."""
    items, R = ratings
    user_vector = U[update.user]
    f = V[items] @ user_vector
    names = [ITEMS[item] for item in items]
    rated = RatedItems(names, V[items], R, f, g=plain.slopes(f, R), c=plain.pair_slopes(f, R))

    # `places` are the items whose slopes this update needs, as positions among the user's rated items.
    if update.place is None:  # the user's vector moves
        places = list(range(len(items)))
        symbol = rf"\mathbf{{u}}_{update.user + 1}"
        old_vector = user_vector
        caption = "Mix the rated items' vectors by their slopes."
        gradient = added([_scaled(rated.g[i], rated.vectors[i]) for i in places])
    else:  # one item's vector moves
        places = [update.place]
        symbol = rf"\mathbf{{v}}_{names[update.place]}"
        old_vector = rated.vectors[update.place]
        caption = "Scale the user's vector by the slope."
        gradient = _scaled(rated.g[update.place], user_vector)

    steps = [_scores_step(update.user, user_vector, rated)]
    if len(items) > 1:
        steps.append(_pairs_step(rated, places))
    steps.append(_slopes_step(rated, places))
    steps.append(Step(caption, equation(rf"\nabla_{{{symbol}}} F", gradient, _vector(update.gradient))))
    steps.append(_move_step(symbol, old_vector, update, rate, penalty))
    return steps


def _scores_step(user: int, user_vector: Floats, rated: RatedItems) -> Step:
    """Return the step that works out each rated item's score, and gives its relevance."""
    equations = []
    for name, item_vector, score in zip(rated.names, rated.vectors, rated.f):
        products = [rf"{_operand(a)} \cdot {_operand(b)}" for a, b in zip(user_vector, item_vector)]
        equations.append(equation(f"f_{name}", added(products), _number(score)))
    for name, relevance in zip(rated.names, rated.R):
        equations.append(equation(f"R_{name}", _number(relevance)))

    # Braces keep each equation in one piece, so that a line breaks only between two of them.
    latex = r", \quad\allowbreak ".join("{" + text + "}" for text in equations)
    return Step(f"Score the items that user {user + 1} rated. R is each one's chance to satisfy, as in ERR.", latex)


def _pairs_step(rated: RatedItems, places: list[int]) -> Step:
    """Return the step that works out the part of each pair that holds one of these items."""
    lines = [PAIR_PART]
    for i in places:
        for j in range(len(rated.names)):
            is_already_shown = j in places and j < i  # c_ij is -c_ji, so each pair is shown once
            if j != i and not is_already_shown:
                lines += _pair_lines(rated, i, j)
    caption = "In each pair one score is pushed down, often the better one: see The flaw. σ squeezes into 0 to 1."
    return Step(caption, NEW_LINE.join(lines))


def _pair_lines(rated: RatedItems, i: int, j: int) -> list[str]:
    """Return two lines for one pair: the sigmoid s of the gap between its scores, and then its part c_ij."""
    name_i = rated.names[i]
    name_j = rated.names[j]
    gap = rated.f[j] - rated.f[i]
    ahead = float(plain.sigmoid(np.array(gap)))
    s = _number(ahead)
    sigmoid_line = equation("s", rf"\sigma(f_{name_j} - f_{name_i})", rf"\sigma({_number(gap)})", s)

    R_i = _number(rated.R[i])
    R_j = _number(rated.R[j])
    one_minus_s = _number(1 - ahead)
    first_fraction = over(1, rf"1 - {R_j} \cdot {s}")
    second_fraction = over(1, rf"1 - {R_i} \cdot {one_minus_s}")
    difference = rf"{{\Bigl({first_fraction} - {second_fraction}\Bigr)}}"
    product = r" \cdot ".join([R_i, R_j, s, one_minus_s, difference])
    part_line = equation(f"c_{{{name_i}{name_j}}} = -c_{{{name_j}{name_i}}}", product, _number(rated.c[i, j]))
    return [sigmoid_line, part_line]


def _slopes_step(rated: RatedItems, places: list[int]) -> Step:
    """Return the step that adds up the slope of each of these items."""
    lines = []
    for i in places:
        lift = rf"{_number(rated.R[i])}\,\sigma({_number(-rated.f[i])})"
        pair_parts = [_operand(part) for j, part in enumerate(rated.c[i]) if j != i]
        lines.append(equation(f"g_{rated.names[i]}", " + ".join([lift, *pair_parts]), _number(rated.g[i])))
    return Step("Find the slope of each score: its own lift, plus its pair parts.", NEW_LINE.join(lines))


def _move_step(symbol: str, old_vector: Floats, update: plain.VectorUpdate, rate: float, penalty: float) -> Step:
    """Return the step that works out old + rate * [gradient - penalty * old]."""
    old = _vector(old_vector)
    moved = rf"{old} + {_number(rate)} \Bigl[ {_vector(update.gradient)} - {_number(penalty)} {old} \Bigr]"
    return Step("Step uphill, less the shrinkage.", equation(f"{symbol}'", moved, _vector(update.moved)))


def exact_if_short(number: float) -> Value:
    """Return a short decimal, such as 0.25, as an exact fraction, so that it prints with = and not with ≈.

    Any other number, such as 0.3333333, stays a float.
    """
    short = round(number, SHORT_DECIMALS)
    if abs(number - short) < ROUNDING_ERROR:
        return exact(short)
    return float(number)


def _number(number: float) -> str:
    """Return a number in LaTeX."""
    return num(exact_if_short(number))


def _operand(number: float) -> str:
    """Return a number as it is written after + or ·, which is in brackets if it is negative."""
    return operand(exact_if_short(number))


def _vector(vector: Floats) -> str:
    """Return a vector of two numbers, written as a column."""
    x, y = vector
    return rf"\binom{{{_number(x)}}}{{{_number(y)}}}"


def _scaled(slope: float, vector: Floats) -> str:
    """Return a slope times a vector."""
    return f"{_operand(slope)} {_vector(vector)}"
