"""Predicts one rating. The score is the dot product of the user's vector and the film's vector."""

import numpy as np

from recsys_core.arrays import Flags, Floats
from recsys_core.experiments.factors import latex
from recsys_core.experiments.factors.tables import Cell, Factorisation, flagged_cells
from recsys_core.worked import Step, Worked, added, equation, over, side_by_side
from recsys_core.worked.export import Table

FORMULA = r"f_i = \mathbf{u} \cdot \mathbf{v}_i"
SYMBOLS = r"$\mathbf{u}$ is the user's vector, $\mathbf{v}_i$ is the vector of film $i$, and $f_i$ is the score."


def worked_score(model: Factorisation, cell: Cell) -> Worked[None]:
    """Return one cell's score step by step. The steps go on to its error, and to the RMSE of all ratings."""
    user, film = cell
    score = model.scores[cell]
    steps = dot_product_steps(model.U[user], model.V[film])
    if model.is_rated[cell]:
        steps.append(error_step(score, model.ratings[cell]))
    caption = "Square the error of every rating. The RMSE is the square root of the mean of those squares."
    steps.append(Step(caption, rmse_equation(model, model.is_rated, r"\mathrm{RMSE}")))
    return Worked("Score", latex.exact_if_short(score), FORMULA, steps, table_of_errors(model, model.is_rated), None)


def dot_product_steps(u: Floats, v: Floats) -> list[Step]:
    """Return the steps that write down two vectors and calculate their dot product."""
    vectors = side_by_side(equation(r"\mathbf{u}", latex.vector(u)), equation(r"\mathbf{v}_i", latex.vector(v)))
    products = added([latex.operand(product) for product in u * v])
    score = equation("f_i", latex.dot_product(u, v), products, latex.number(float(u @ v)))
    return [
        Step("Take the user's vector and the film's vector.", vectors),
        Step("Multiply the factors in pairs, and add the products.", score, rows=range(len(u)), table="factor"),
    ]


def error_step(score: float, rating: float) -> Step:
    error = equation("e", f"{latex.number(score)} - {latex.operand(rating)}", latex.number(score - rating))
    return Step("The error e is the score minus the rating.", error)


def rmse_equation(model: Factorisation, among: Flags, symbol: str) -> str:
    """Return the equation for the RMSE of the flagged ratings, from the sum of their squared errors."""
    squares = model.errors[among] ** 2
    mean_square = over(latex.number(squares.sum()), len(squares))
    return equation(symbol, rf"\sqrt{{{mean_square}}}", latex.number(model.rmse(among)))


def table_of_errors(model: Factorisation, among: Flags) -> Table:
    """Return a table with a row for each flagged rating."""
    cells = flagged_cells(among)
    return {
        "User": [model.users[user] for user, _ in cells],
        "Film": [model.films[film] for _, film in cells],
        "Rating": latex.column(model.ratings[among]),
        "Score": latex.column(model.scores[among]),
        "Error": latex.column(model.errors[among]),
    }


def squared_errors_by_film(model: Factorisation) -> Floats:
    """Return the sum of the squared errors in each film's column."""
    sums: Floats = np.nansum(model.errors**2, axis=0)
    return sums
