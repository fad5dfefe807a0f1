"""The gradient as sympy derives it from the objective, for the page to show."""

from functools import cache
from typing import Any

import sympy

f_i, f_j, R_i, R_j = sympy.symbols("f_i f_j R_i R_j", real=True)


class sigma(sympy.Function):  # type: ignore[misc]
    """The sigmoid, kept as a symbol so that the derivative stays readable."""

    def fdiff(self, argindex: int = 1) -> Any:
        return sigma(self.args[0]) * sigma(-self.args[0])


def lift_slope() -> Any:
    return sympy.diff(R_i * sympy.log(sigma(f_i)), f_i)


def pair_slope() -> Any:
    """f_i stands in two terms of the double sum for each other item j: (i, j) and (j, i)."""
    both = R_i * sympy.log(1 - R_j * sigma(f_j - f_i)) + R_j * sympy.log(1 - R_i * sigma(f_i - f_j))
    return sympy.diff(both, f_i)


@cache
def gradient_lines() -> list[str]:
    gain, loss = sorted(pair_slope().args, key=lambda term: term.could_extract_minus_sign())
    shown = [sympy.latex(term).replace("- f_{i} + f_{j}", "f_{j} - f_{i}") for term in (lift_slope(), gain, -loss)]
    for a, b in (("j", "i"), ("i", "j")):  # sympy prints 1 - x as -x + 1
        printed = rf"- R_{{{a}}} \sigma{{\left(f_{{{a}}} - f_{{{b}}} \right)}} + 1"
        shown = [term.replace(printed, rf"1 - R_{{{a}}} \sigma(f_{a} - f_{b})") for term in shown]
    return [
        rf"g_i = \frac{{\partial F}}{{\partial f_i}} = {shown[0]} + \sum_{{j \ne i}} c_{{ij}}",
        f"c_{{ij}} = {shown[1]} - {shown[2]}",
    ]
