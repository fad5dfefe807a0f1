"""Measures how often the verdict of Compare and /noise names a winner between two models that are equally good.

    uv run python -m benchmarks.verdicts

Such a win is luck, and should come in 5% of trials. A trial makes up each user's score under model A and under model
B, and a user's gap is B's score less A's. Each row of the output draws the scores from a distribution of another shape.
In the last row the models really differ, so there a win is right.
"""

from collections.abc import Callable

import numpy as np
from scipy import stats
from threadpoolctl import threadpool_limits

from recsys_core import compare, load_sample, recommenders, split
from recsys_core.arrays import Floats
from recsys_core.evaluation.intervals import Gap, Resampled, shared_resamples
from recsys_core.metrics.base import Scores

USER_COUNTS = (6, 8, 12, 20, 50, 200)
TRIALS = 2_000

TwoModels = tuple[Floats, Floats]  # each user's score under model A, and under model B
Distribution = Callable[[np.random.Generator, int], TwoModels]  # draws the scores of so many users


def _with_gaps(gaps: Floats) -> TwoModels:
    """Return scores that have these gaps. Model A gives every user the same score."""
    a = np.full(len(gaps), 0.3)
    return a, a + gaps


def bell(rng: np.random.Generator, users: int) -> TwoModels:
    return _with_gaps(rng.normal(0, 0.05, users))


def exponential(rng: np.random.Generator, users: int) -> TwoModels:
    """The gaps are skewed. Their mean is taken off, to make the models equal."""
    return _with_gaps(rng.exponential(0.05, users) - 0.05)


def lognormal(rng: np.random.Generator, users: int) -> TwoModels:
    """The gaps are very skewed. A lognormal variable has the mean exp(0.5), which is taken off."""
    return _with_gaps(0.02 * (rng.lognormal(size=users) - np.exp(0.5)))


def steady_against_uneven(rng: np.random.Generator, users: int) -> TwoModels:
    """Both score 0.2 on average. A gives most users about that, and B gives most users next to nothing."""
    return rng.beta(4, 16, users), rng.beta(0.3, 1.2, users)


def hits(rng: np.random.Generator, users: int) -> TwoModels:
    """Each model has a hit for one user in five, so two thirds of the gaps are 0."""
    return rng.binomial(1, 0.2, users).astype(float), rng.binomial(1, 0.2, users).astype(float)


def reciprocal_ranks(rng: np.random.Generator, users: int) -> TwoModels:
    """Both score 0.1 on average. A often has a hit at rank 3 to 6, and B seldom has one, but at rank 1."""
    reciprocals = 1 / np.arange(3, 7)
    has_hit = rng.random(users) < 0.1 / reciprocals.mean()
    a = np.where(has_hit, rng.choice(reciprocals, users), 0)
    b = rng.binomial(1, 0.1, users).astype(float)
    return a, b


def rare_large_gain(rng: np.random.Generator, users: int) -> TwoModels:
    """B loses 0.05 for nine users in ten, and gains 0.45 for the tenth."""
    return _with_gaps(rng.choice([-0.05, 0.45], users, p=[0.9, 0.1]))


MADE_UP: dict[str, Distribution] = {
    "A bell curve": bell,
    "Exponential": exponential,
    "Lognormal": lognormal,
    "Steady against uneven scores": steady_against_uneven,
    "Hit rate, mostly ties": hits,
    "Reciprocal rank, mostly ties": reciprocal_ranks,
    "One user in ten cancels the rest": rare_large_gain,
}


def from_real_users(a: Floats, b: Floats, chances: Floats | None = None) -> Distribution:
    """Return a distribution that picks among real users, with replacement, and with these chances if any are given."""

    def draw(rng: np.random.Generator, users: int) -> TwoModels:
        chosen = rng.choice(len(a), users, p=chances)
        return a[chosen], b[chosen]

    return draw


def shifted(a: Floats, b: Floats) -> Distribution:
    """Make two real models equal by taking the mean gap from every score of B."""
    return from_real_users(a, b - np.mean(b - a))


def reweighted(a: Floats, b: Floats) -> Distribution:
    """Make two real models equal by choosing more often the users for whom the worse one wins. Ties stay ties."""
    gaps = b - a
    gains = gaps[gaps > 0].sum()
    losses = -gaps[gaps < 0].sum()
    weights = np.where(gaps < 0, gains / losses, 1)
    return from_real_users(a, b, weights / weights.sum())


def real_distributions() -> dict[str, Distribution]:
    """Score three models on the sample, and return distributions that pick among its users."""
    models = {"EASE": recommenders.EASE(), "Popularity": recommenders.Popularity(), "Random": recommenders.Random()}
    per_user = compare(split(load_sample()), models).per_user

    def scores(metric: str, a: str, b: str) -> TwoModels:
        by_model = per_user[metric].unstack("model").dropna()
        return by_model[a].to_numpy(), by_model[b].to_numpy()

    return {
        "NDCG of EASE and Popularity, shifted": shifted(*scores("ndcg", "Popularity", "EASE")),
        "AP of Popularity and Random, shifted": shifted(*scores("map", "Random", "Popularity")),
        "AP of EASE and Popularity, reweighted": reweighted(*scores("map", "Popularity", "EASE")),
        "Unequal: NDCG of EASE and Popularity": from_real_users(*scores("ndcg", "Popularity", "EASE")),
    }


def has_winner(a: Floats, b: Floats, resamples: Floats) -> bool:
    """Return whether our verdict names a winner. Each row of `resamples` counts how often it picks each user."""
    model_a = Resampled(Scores(a), resamples @ a / len(a))
    model_b = Resampled(Scores(b), resamples @ b / len(b))
    return not Gap.between(model_a, model_b).interval().contains(0)


def win_rates(distribution: Distribution, users: int, trials: int) -> tuple[float, float]:
    """Return the share of trials with a winner: by our verdict, and by the paired t-test alone."""
    rng = np.random.default_rng(users)
    drawn = [distribution(rng, users) for _ in range(trials)]

    resamples = np.vstack(shared_resamples(users)).astype(float)
    by_verdict = np.mean([has_winner(a, b, resamples) for a, b in drawn])

    gaps = np.array([b - a for a, b in drawn])
    margins = stats.t.ppf(0.975, users - 1) * stats.sem(gaps, axis=1)
    by_t_test = np.mean(abs(gaps.mean(axis=1)) > margins)
    return float(by_verdict), float(by_t_test)


def print_row(heading: str, cells: list[str]) -> None:
    """Print a row of a Markdown table."""
    print(f"| {heading} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    threadpool_limits(1)
    print_row("Users", [str(users) for users in USER_COUNTS])
    for name, distribution in (MADE_UP | real_distributions()).items():
        cells = []
        for users in USER_COUNTS:
            by_verdict, by_t_test = win_rates(distribution, users, TRIALS)
            cells.append(f"{100 * by_verdict:.1f} ({100 * by_t_test:.0f})")
        print_row(name, cells)


if __name__ == "__main__":
    main()
