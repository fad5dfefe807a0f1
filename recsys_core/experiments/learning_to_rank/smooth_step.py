"""The sigmoid as a smooth step. It answers "is film i above film j?" with a number between 0 and 1.

Film i is the first film of the list, and film j is the second.
"""

from dataclasses import dataclass

import numpy as np

from recsys_core.experiments.factors import latex
from recsys_core.experiments.learning_to_rank.scored_list import ScoredFilms
from recsys_core.recommenders.xclimf import plain
from recsys_core.worked import Step, Worked, equation, over

NAME = "Sigmoid"
FORMULA = r"{x = f_i - f_j}, \quad\allowbreak {\sigma(x) = \frac{1}{1 + e^{-x}}}"


def sigmoid(x: float) -> float:
    return float(plain.sigmoid(np.array(x)))


@dataclass(frozen=True)
class SmoothStep:
    gap: float  # the score of film i minus the score of film j

    @property
    def hard(self) -> int:
        """The answer that a ranking gives: 1 if film i is above film j, and 0 if not."""
        return 1 if self.gap > 0 else 0

    @property
    def smooth(self) -> float:
        return sigmoid(self.gap)

    @property
    def gradient(self) -> float:
        return self.smooth * (1 - self.smooth)


def step_of(films: ScoredFilms) -> SmoothStep:
    return SmoothStep(float(films.scores[0] - films.scores[1]))


def worked_sigmoid(films: ScoredFilms) -> Worked[SmoothStep]:
    """Return the sigmoid of the difference between the first two films' scores, and its gradient, in steps."""
    step = step_of(films)
    i, j, *_ = films.letters
    subtraction = f"{latex.number(films.scores[0])} - {latex.operand(films.scores[1])}"
    fraction = over(1, f"1 + e^{{{latex.number(-step.gap)}}}")
    product = rf"{latex.number(step.smooth)} \cdot {latex.number(1 - step.smooth)}"
    gradient = equation(r"\sigma(x) \, (1 - \sigma(x))", product, latex.number(step.gradient))
    steps = [
        Step(
            f"Subtract the score of {films.films[1]} from the score of {films.films[0]}.",
            equation("x", f"f_{i} - f_{j}", subtraction, latex.number(step.gap)),
        ),
        Step("Put this difference into the sigmoid.", equation(r"\sigma(x)", fraction, latex.number(step.smooth))),
        Step("The gradient of the sigmoid is σ multiplied by (1 − σ).", gradient),
    ]
    return Worked(NAME, step.smooth, FORMULA, steps, films.table(), step)
