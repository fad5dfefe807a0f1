"""Derives xCLiMF's gradient with sympy, a library for algebra, and writes it in LaTeX.

The lesson's prose has these lines, and a test checks them against this module.

For one user, with scores f and relevances R, the objective is

    F = sum_i R_i [ log sigmoid(f_i) + sum_j log(1 - R_j sigmoid(f_j - f_i)) ]
                    lift term          pair term

Its derivative by f_i is the slope of the lift term, plus the slope of the pair term for each other item j.
"""

from functools import cache

import sympy

f_i, f_j, R_i, R_j = sympy.symbols("f_i f_j R_i R_j", real=True)


class sigma(sympy.Function):  # type: ignore[misc]
    """The sigmoid, kept as a symbol so that the derivative stays readable. sympy prints it as the Greek letter."""

    def fdiff(self, argindex: int = 1) -> sympy.Expr:
        """Return the derivative, sigmoid(x) sigmoid(-x). sympy calls this when it differentiates."""
        x = self.args[0]
        return sigma(x) * sigma(-x)


def lift_slope() -> sympy.Expr:
    """Return the derivative of the lift term by f_i."""
    return sympy.diff(R_i * sympy.log(sigma(f_i)), f_i)


def pair_slope() -> sympy.Expr:
    """Return what one other item j adds to the derivative of the pair term by f_i."""
    # f_i stands in two terms of the double sum: the one for (i, j), and the one for (j, i).
    term_i_j = R_i * sympy.log(1 - R_j * sigma(f_j - f_i))
    term_j_i = R_j * sympy.log(1 - R_i * sigma(f_i - f_j))
    return sympy.diff(term_i_j + term_j_i, f_i)


@cache
def gradient_lines() -> list[str]:
    """Return two lines of LaTeX: the derivative g_i, and the part c_ij that it gets from each other item.

    The lesson's prose prints these lines, and a test checks that it does.
    """
    # The pair's slope is a sum of two terms. The one without a minus sign is shown first.
    positive, negative = sorted(pair_slope().args, key=lambda term: term.could_extract_minus_sign())
    return [
        rf"g_i = \frac{{\partial F}}{{\partial f_i}} = {_latex(lift_slope())} + \sum_{{j \ne i}} c_{{ij}}",
        f"c_{{ij}} = {_latex(positive)} - {_latex(-negative)}",
    ]


def _latex(term: sympy.Expr) -> str:
    """Return a term in LaTeX, with each difference in the usual order. sympy itself prints a - b as -b + a."""
    latex: str = sympy.latex(term)
    latex = latex.replace("- f_{i} + f_{j}", "f_{j} - f_{i}")
    latex = latex.replace(r"- R_{j} \sigma{\left(f_{j} - f_{i} \right)} + 1", r"1 - R_{j} \sigma(f_j - f_i)")
    return latex.replace(r"- R_{i} \sigma{\left(f_{i} - f_{j} \right)} + 1", r"1 - R_{i} \sigma(f_i - f_j)")
