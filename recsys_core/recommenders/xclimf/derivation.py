"""The gradient as sympy derives it from the objective, for the page to show."""

from functools import cache
from typing import Any

import sympy

f_i, f_k, r_i, r_k = sympy.symbols("f_i f_k r_i r_k", real=True)


class sigma(sympy.Function):  # type: ignore[misc]
    """The sigmoid, kept as a symbol so that the derivative stays readable."""

    def fdiff(self, argindex: int = 1) -> Any:
        return sigma(self.args[0]) * sigma(-self.args[0])


def lift_slope() -> Any:
    return sympy.diff(r_i * sympy.log(sigma(f_i)), f_i)


def pair_slope() -> Any:
    """f_i stands in two terms of the double sum for each other item k: (i, k) and (k, i)."""
    both = r_i * sympy.log(1 - r_k * sigma(f_k - f_i)) + r_k * sympy.log(1 - r_i * sigma(f_i - f_k))
    return sympy.diff(both, f_i)


@cache
def gradient_lines() -> list[str]:
    gain, loss = sorted(pair_slope().args, key=lambda term: term.could_extract_minus_sign())
    shown = [sympy.latex(term).replace("- f_{i} + f_{k}", "f_{k} - f_{i}") for term in (lift_slope(), gain, -loss)]
    for a, b in (("k", "i"), ("i", "k")):  # sympy prints 1 - x as -x + 1
        printed = rf"- r_{{{a}}} \sigma{{\left(f_{{{a}}} - f_{{{b}}} \right)}} + 1"
        shown = [term.replace(printed, rf"1 - r_{{{a}}} \sigma(f_{a} - f_{b})") for term in shown]
    return [
        rf"g_i = \frac{{\partial F}}{{\partial f_i}} = {shown[0]} + \sum_{{k \ne i}} c_{{ik}}",
        f"c_{{ik}} = {shown[1]} - {shown[2]}",
    ]
