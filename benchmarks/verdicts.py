"""How often the verdict of Compare and /noise names a winner: between equal models, and between unequal ones.

uv run python benchmarks/verdicts.py
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import stats
from threadpoolctl import threadpool_limits

from recsys_core import compare, load_sample, recommenders, split
from recsys_core.arrays import Floats
from recsys_core.evaluation.intervals import Gap, Resampled, shared_resamples
from recsys_core.metrics.base import Scores

USERS = 6, 8, 12, 20, 50, 200
TRIALS = 2_000

Pair = tuple[Floats, Floats]  # each user's score under model A, and under model B
Shape = Callable[[np.random.Generator, int], Pair]


def _with_gaps(gaps: Floats) -> Pair:
    return np.full(len(gaps), 0.3), 0.3 + gaps


def bell(rng: np.random.Generator, users: int) -> Pair:
    return _with_gaps(rng.normal(0, 0.05, users))


def exponential(rng: np.random.Generator, users: int) -> Pair:
    return _with_gaps(rng.exponential(0.05, users) - 0.05)


def lognormal(rng: np.random.Generator, users: int) -> Pair:
    return _with_gaps(0.02 * (rng.lognormal(size=users) - np.exp(0.5)))


def steady_against_uneven(rng: np.random.Generator, users: int) -> Pair:
    """Both score 0.2 on average. A gives most users about that, and B gives most users next to nothing."""
    return rng.beta(4, 16, users), rng.beta(0.3, 1.2, users)


def hits(rng: np.random.Generator, users: int) -> Pair:
    """Each model has a hit for one user in five, so two thirds of the gaps are 0."""
    return rng.binomial(1, 0.2, users).astype(float), rng.binomial(1, 0.2, users).astype(float)


def reciprocal_ranks(rng: np.random.Generator, users: int) -> Pair:
    """Both score 0.1 on average. A often has a hit at rank 3 to 6, and B seldom has one, but at rank 1."""
    worth = 1 / np.arange(3, 7)
    has_hit = rng.random(users) < 0.1 / worth.mean()
    return has_hit * rng.choice(worth, users), rng.binomial(1, 0.1, users).astype(float)


def rare_windfall(rng: np.random.Generator, users: int) -> Pair:
    """B loses 0.05 for nine users in ten, and gains 0.45 for the tenth."""
    return _with_gaps(rng.choice([-0.05, 0.45], users, p=[0.9, 0.1]))


EQUAL: dict[str, Shape] = {
    "A bell curve": bell,
    "Exponential": exponential,
    "Lognormal": lognormal,
    "Steady against uneven scores": steady_against_uneven,
    "Hit rate, mostly ties": hits,
    "Reciprocal rank, mostly ties": reciprocal_ranks,
    "One user in ten cancels the rest": rare_windfall,
}


def from_users(scores: Pair, chances: Floats | None, rng: np.random.Generator, users: int) -> Pair:
    chosen = rng.choice(len(scores[0]), users, p=chances)
    return scores[0][chosen], scores[1][chosen]


def shifted(a: Floats, b: Floats) -> Shape:
    """Make two real models equal by taking the mean gap from every score of B."""
    return partial(from_users, (a, b - np.mean(b - a)), None)


def reweighted(a: Floats, b: Floats) -> Shape:
    """Make two real models equal by choosing more often the users for whom the worse one wins. Ties stay ties."""
    gaps, chances = b - a, np.ones(len(a))
    chances[gaps < 0] = gaps[gaps > 0].sum() / -gaps[gaps < 0].sum()
    return partial(from_users, (a, b), chances / chances.sum())


def has_winner(a: Floats, b: Floats, weights: Floats) -> bool:
    models = (Resampled(Scores(scores), weights @ scores / len(scores)) for scores in (a, b))
    return not Gap.between(*models).interval().contains(0)


def rates(shape: Shape, users: int, trials: int) -> tuple[float, float]:
    """Return the share of trials with a winner: by our verdict, and by the paired t-test alone."""
    rng = np.random.default_rng(users)
    pairs = [shape(rng, users) for _ in range(trials)]
    gaps = np.array([b - a for a, b in pairs])
    margins = stats.t.ppf(0.975, users - 1) * stats.sem(gaps, axis=1)
    weights = np.vstack(shared_resamples(users)).astype(float)
    ours = np.mean([has_winner(a, b, weights) for a, b in pairs])
    return float(ours), float(np.mean(abs(gaps.mean(axis=1)) > margins))


def main() -> None:
    threadpool_limits(1)
    models = {"EASE": recommenders.EASE(), "Popularity": recommenders.Popularity(), "Random": recommenders.Random()}
    per_user = compare(split(load_sample()), models).per_user

    def real(metric: str, a: str, b: str) -> Pair:
        scores = per_user[metric].unstack("model").dropna()
        return scores[a].to_numpy(), scores[b].to_numpy()

    shapes = EQUAL | {
        "NDCG of EASE and Popularity, shifted": shifted(*real("ndcg", "Popularity", "EASE")),
        "AP of Popularity and Random, shifted": shifted(*real("map", "Random", "Popularity")),
        "AP of EASE and Popularity, reweighted": reweighted(*real("map", "Popularity", "EASE")),
        "Unequal: NDCG of EASE and Popularity": partial(from_users, real("ndcg", "Popularity", "EASE"), None),
    }
    print("| Users |", " | ".join(map(str, USERS)), "|")
    for name, shape in shapes.items():
        found = (rates(shape, users, TRIALS) for users in USERS)
        print(
            f"| {name} |", " | ".join(f"{100 * ours:.1f} ({100 * by_t:.0f})" for ours, by_t in found), "|", flush=True
        )


if __name__ == "__main__":
    main()
