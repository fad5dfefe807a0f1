"""The normalised MAE, or NMAE: the MAE divided by the range of the rating scale. The normalised RMSE is alike."""

from typing import Any

from recsys_core.worked import Step, Worked, equation, exact, num, operand, over


def worked(error: Worked[Any], lowest: float, highest: float) -> Worked[None]:
    """Return the calculation for an MAE or an RMSE, on the scale from `lowest` to `highest`."""
    value = error.exact / (exact(highest) - exact(lowest))
    symbol = rf"\mathrm{{N{error.name}}}"
    general = over(rf"\mathrm{{{error.name}}}", r"r_{\max} - r_{\min}")
    quotient = over(num(error.exact), f"{num(exact(highest))} - {operand(exact(lowest))}")
    caption = f"To normalise the {error.name}, divide it by the highest rating minus the lowest rating."
    step = Step(caption, equation(symbol, general, quotient, num(value)))
    return Worked(f"Normalised {error.name}", value, f"{symbol} = {general}", [step], {}, None, key="normalised")
