"""Writes one update of xCLiMF as the steps of a calculation, in LaTeX and with the numbers put in.

An update moves one vector: a user's, or that of a film which the user rated. The steps are

1. the score f and the relevance R of each film that the user rated;
2. c_ij, which is what the pair term adds to the gradient of film i because of film j;
3. g, which is the gradient of the objective with respect to a score;
4. the gradient with respect to the vector that moves;
5. the vector after its move.

recommenders/xclimf/plain.py does the arithmetic, and explains it.
"""

from dataclasses import dataclass

from recsys_core.arrays import Floats
from recsys_core.experiments.factors import latex
from recsys_core.experiments.factors.tables import Factorisation
from recsys_core.experiments.learning_to_rank.scored_list import ScoredFilms
from recsys_core.experiments.learning_to_rank.smooth_step import sigmoid
from recsys_core.recommenders.xclimf import plain
from recsys_core.worked import Step, added, equation, over, side_by_side

PAIR_PART = r"c_{ij} = R_i R_j \, s (1 - s) \bigl(\tfrac{1}{1 - R_j s} - \tfrac{1}{1 - R_i (1 - s)}\bigr)"


@dataclass(frozen=True)
class RatedFilms:
    """The films that one user rated, before the update. Each field has an entry for each of those films."""

    letters: list[str]
    vectors: Floats
    R: Floats
    f: Floats
    g: Floats
    c: Floats  # a table: c[i, j] is the part of g[i] that comes from film j


def update_steps(
    update: plain.VectorUpdate, before: Factorisation, films: ScoredFilms, learning_rate: float, regularisation: float
) -> list[Step]:
    """Return the steps of one update. `before` is the model that it starts from, and `films` its user's list."""
    u = before.U[update.user]
    f = films.scores[films.rated]
    R = films.relevances
    letters = [films.letters[film] for film in films.rated]
    rated = RatedFilms(letters, before.V[films.rated], R, f, g=plain.slopes(f, R), c=plain.pair_slopes(f, R))

    # `places` are the films whose g this update needs, as positions among the user's rated films.
    if update.place is None:  # the user's vector moves
        places = list(range(len(letters)))
        symbol = r"\mathbf{u}"
        old_vector = u
        caption = "The gradient for the user's vector adds each film's vector times its g."
        name = r"\textstyle\sum_i g_i \mathbf{v}_i"
        gradient = added([latex.scaled(rated.g[i], rated.vectors[i]) for i in places])
    else:  # one film's vector moves
        places = [update.place]
        symbol = rf"\mathbf{{v}}_{letters[update.place]}"
        old_vector = rated.vectors[update.place]
        caption = "The gradient for the film's vector is the user's vector times g."
        name = rf"g_{letters[update.place]} \mathbf{{u}}"
        gradient = latex.scaled(rated.g[update.place], u)

    steps = [_scores_step(before.users[update.user], u, rated)]
    if len(letters) > 1:
        steps.append(_pairs_step(rated, places))
    steps.append(_gradients_step(rated, places))
    steps.append(Step(caption, equation(name, gradient, latex.vector(update.gradient))))
    steps.append(_move_step(symbol, old_vector, update, learning_rate, regularisation))
    return steps


def _scores_step(user: str, u: Floats, rated: RatedFilms) -> Step:
    """Return the step that calculates each rated film's score, and gives its relevance."""
    equations = []
    for letter, v, score in zip(rated.letters, rated.vectors, rated.f):
        equations.append(equation(f"f_{letter}", latex.dot_product(u, v), latex.number(score)))
    for letter, relevance in zip(rated.letters, rated.R):
        equations.append(equation(f"R_{letter}", latex.number(relevance)))
    return Step(f"Find the score f and the relevance R of each film that {user} has rated.", side_by_side(*equations))


def _pairs_step(rated: RatedFilms, places: list[int]) -> Step:
    """Return the step that calculates c for each pair that holds one of these films."""
    lines = [PAIR_PART]
    for i in places:
        for j in range(len(rated.letters)):
            is_already_shown = j in places and j < i  # c_ij is -c_ji, so each pair is shown once
            if j != i and not is_already_shown:
                lines += _pair_lines(rated, i, j)
    caption = "For each pair, calculate the sigmoid s, and the pair term's gradient c."
    return Step(caption, latex.NEW_LINE.join(lines))


def _pair_lines(rated: RatedFilms, i: int, j: int) -> list[str]:
    """Return two lines for one pair: the sigmoid s of the gap between its scores, and then its c_ij."""
    letter_i = rated.letters[i]
    letter_j = rated.letters[j]
    gap = rated.f[j] - rated.f[i]
    s = latex.number(sigmoid(gap))
    sigmoid_line = equation("s", rf"\sigma(f_{letter_j} - f_{letter_i})", rf"\sigma({latex.number(gap)})", s)

    R_i = latex.number(rated.R[i])
    R_j = latex.number(rated.R[j])
    one_minus_s = latex.number(1 - sigmoid(gap))
    first_fraction = over(1, rf"1 - {R_j} \cdot {s}")
    second_fraction = over(1, rf"1 - {R_i} \cdot {one_minus_s}")
    difference = rf"{{\Bigl({first_fraction} - {second_fraction}\Bigr)}}"
    product = r" \cdot ".join([R_i, R_j, s, one_minus_s, difference])
    name = f"c_{{{letter_i}{letter_j}}} = -c_{{{letter_j}{letter_i}}}"
    return [sigmoid_line, equation(name, product, latex.number(rated.c[i, j]))]


def _gradients_step(rated: RatedFilms, places: list[int]) -> Step:
    """Return the step that adds up g for each of these films."""
    lines = []
    for i in places:
        of_lift = rf"{latex.number(rated.R[i])}\,\sigma({latex.number(-rated.f[i])})"
        of_pairs = [latex.operand(part) for j, part in enumerate(rated.c[i]) if j != i]
        lines.append(equation(f"g_{rated.letters[i]}", added([of_lift, *of_pairs]), latex.number(rated.g[i])))
    caption = "Calculate each film's gradient g. The lift term gives R σ(−f), and each pair adds its c."
    return Step(caption, latex.NEW_LINE.join(lines))


def _move_step(
    symbol: str, old_vector: Floats, update: plain.VectorUpdate, learning_rate: float, regularisation: float
) -> Step:
    """Return the step that calculates old + learning_rate * [gradient - regularisation * old]."""
    direction = f"{latex.vector(update.gradient)} - {latex.scaled(regularisation, old_vector)}"
    moved = rf"{latex.vector(old_vector)} + {latex.number(learning_rate)} \, [ {direction} ]"
    caption = "Take the gradient minus the regularisation term. Add γ times this to the vector."
    return Step(caption, equation(f"{symbol}'", moved, latex.vector(update.moved)))
