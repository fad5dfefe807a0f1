"""The loss of Bayesian personalised ranking (BPR; Rendle and others, 2009), for one liked film.

The user likes the first film of the list, i, and has not rated the others. Each other film j makes a pair with it.

    loss = the sum over j of  -log sigmoid(f_i - f_j)
"""

from dataclasses import dataclass

from recsys_core.arrays import Floats
from recsys_core.experiments.factors import latex
from recsys_core.experiments.learning_to_rank.scored_list import ScoredFilms
from recsys_core.recommenders.xclimf import plain
from recsys_core.worked import Step, Worked, added, equation, significant

NAME = "BPR loss"
FORMULA = r"L = \sum_{j} -\log \sigma(f_i - f_j)"
SYMBOLS = (
    r"$f_i$ is the score of the liked film, and $f_j$ is the score of another film. The sigmoid is "
    r"$\sigma(x) = 1 / (1 + e^{-x})$, and $\log$ is the natural logarithm."
)


@dataclass(frozen=True)
class LikedPairs:
    gaps: Floats  # the liked film's score minus the score of each other film

    @property
    def losses(self) -> Floats:
        return -plain.log_sigmoid(self.gaps)

    @property
    def loss(self) -> float:
        return float(self.losses.sum())

    @property
    def pushes(self) -> Floats:
        """How strongly each pair pushes the liked film's score up. It is minus the gradient of the pair's loss."""
        return plain.sigmoid(-self.gaps)

    @property
    def gradient(self) -> float:
        """The gradient of the loss with respect to the liked film's score."""
        return -float(self.pushes.sum())


def pairs_of(films: ScoredFilms) -> LikedPairs:
    return LikedPairs(films.scores[0] - films.scores[1:])


def worked_loss(films: ScoredFilms) -> Worked[LikedPairs]:
    """Return the loss step by step. The last step is its gradient."""
    pairs = pairs_of(films)
    liked_score, *other_scores = films.scores
    lines = []
    for letter, score, gap, loss in zip(films.letters[1:], other_scores, pairs.gaps, pairs.losses):
        of_scores = rf"-\log \sigma({latex.number(liked_score)} - {latex.operand(score)})"
        of_sigmoid = rf"-\log {significant(latex.exact_if_short(float(plain.sigmoid(gap))))}"
        lines.append(equation(f"L_{letter}", of_scores, of_sigmoid, latex.number(loss)))
    total = equation("L", added([latex.number(loss) for loss in pairs.losses]), latex.number(pairs.loss))
    pushes = " ".join(f"- {latex.number(push)}" for push in pairs.pushes)
    gradient = equation(r"-\sum_j \sigma(f_j - f_i)", pushes, latex.number(pairs.gradient))
    others = range(1, len(films.films))
    steps = [
        Step(f"Calculate the loss for each pair of {films.films[0]} and another film.", latex.NEW_LINE.join(lines)),
        Step("Add the losses of the pairs.", total, rows=others),
        Step(
            f"The gradient is the slope of the loss as the score of {films.films[0]} rises. Each pair adds a term.",
            gradient,
        ),
    ]
    return Worked(NAME, pairs.loss, FORMULA, steps, films.table(), pairs)
