"""One score of a trained model, with its calculation in LaTeX."""

from recsys_core.arrays import Floats
from recsys_core.worked import added, equation, num, operand


def score_latex(user: Floats, item: Floats) -> str:
    """Return the dot product of a user's and an item's vectors, factor by factor."""
    products = [rf"{operand(a)} \cdot {operand(b)}" for a, b in zip(user.tolist(), item.tolist())]
    return equation(r"\text{score}", added(products), num(_score(user, item)))


def rating_latex(user: Floats, item: Floats, mean: float) -> str:
    """Return the rating that squared error predicts: the mean rating plus the score."""
    score = _score(user, item)
    return equation(r"\text{mean} + \text{score}", added([num(mean), operand(score)]), num(mean + score))


def _score(user: Floats, item: Floats) -> float:
    return float(user.astype(float) @ item.astype(float))
