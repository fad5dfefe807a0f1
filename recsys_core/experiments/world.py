"""A simulated world in which every taste is known, so that a log and an A/B test can be held against the truth."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.evaluation.intervals import Estimate
from recsys_core.worked import Step, Worked, equation, exact, num, over

USERS, ITEMS, K = 400, 200, 10
LIKED = 0.15  # the share of all pairs of a user and an item
SHOWN, LEAST_CHANCE = 0.1, 0.005
MOST_VISITORS = 5_000
Z = 1.96
AB_FORMULA = r"b - a \pm 1.96 \sqrt{\frac{a (1 - a)}{n} + \frac{b (1 - b)}{n}}"


@dataclass(frozen=True)
class World:
    seed: int
    likes: Flags  # users by items, with the items in the order in which Old ranks them for everyone
    lists: dict[str, Ints]  # each user's top K, by recommender

    @cached_property
    def hits(self) -> dict[str, Flags]:
        return {name: np.take_along_axis(self.likes, top, axis=1) for name, top in self.lists.items()}

    def truth(self, name: str) -> float:
        return float(self.hits[name].mean())

    def logged(self, name: str, skew: float, logs: int) -> tuple[Floats, Floats]:
        """Precision at K on each of so many logs: counting the logged likes, and weighting them.

        Only the likes in the lists matter, so only those are drawn.
        """
        chance = chances(skew)[self.lists[name][self.hits[name]]]
        is_shown = np.random.default_rng([self.seed, 1]).random((logs, len(chance)), np.float32) < chance
        return is_shown.sum(axis=1) / (USERS * K), is_shown @ (1 / chance) / (USERS * K)

    def visitors(self, name: str, group: int) -> Flags:
        """Whether each visitor of a group likes what they are shown: one item from their list, at random."""
        rng, size = np.random.default_rng([self.seed, 2, group]), MOST_VISITORS // 2
        return self.hits[name][rng.integers(USERS, size=size), rng.integers(K, size=size)]


@lru_cache(maxsize=16)
def world(seed: int) -> World:
    """A taste is what everyone likes plus what this user likes. Old sees only the first, and New sees both, blurred."""
    rng = np.random.default_rng([seed, 0])
    appeal = rng.normal(0, 0.35, ITEMS)
    taste = appeal + rng.normal(size=(USERS, 5)) @ rng.normal(size=(5, ITEMS)) / np.sqrt(5)
    taste = taste[:, np.argsort(-(appeal + rng.normal(0, 0.5, ITEMS)))]
    new = np.argsort(-(taste + rng.normal(0, 1, taste.shape)), axis=1)[:, :K]
    old = np.tile(np.arange(K), (USERS, 1))
    tweak = np.column_stack([old[:, :-1], [top[top >= K - 1][0] for top in new]])  # New's best in the last place
    return World(seed, taste > np.quantile(taste, 1 - LIKED), {"Old": old, "New": new, "Tweak": tweak})


def chances(skew: float) -> Floats:
    """Of being shown, for each of Old's ranks."""
    weights = np.arange(1.0, ITEMS + 1) ** -skew
    return np.asarray((SHOWN * weights / weights.mean()).clip(LEAST_CHANCE, 1))


def exposure(simulated: World, skew: float) -> str:
    """Say how much of the catalogue a user sees at this skew, and how often each list's likes reach the log."""
    chance = chances(skew)
    seen = f"A user sees about {chance.sum():.0f} of the {ITEMS} films, which is {chance.mean():.0%}."
    if skew == 0:
        return f"{seen} Every film has the same chance, so a log holds about {chance.mean():.0%} of each list's likes."
    old, new = (chance[simulated.lists[name][simulated.hits[name]]].mean() for name in ("Old", "New"))
    return f"{seen} A log holds about {old:.0%} of the likes in Old's lists, and {new:.0%} of those in New's."


def difference(a: float, b: float, size: int) -> Estimate:
    """Between the shares of two groups of that size who liked what they saw, with its 95% interval."""
    margin = Z * float(np.sqrt((a * (1 - a) + b * (1 - b)) / size))
    return Estimate(b - a, b - a - margin, b - a + margin)


def ab_test(liked_a: int, liked_b: int, size: int) -> Worked[Estimate]:
    a, b = exact(liked_a) / size, exact(liked_b) / size
    gap = difference(float(a), float(b), size)
    shares = equation("a", over(liked_a, size), num(a)), equation("b", over(liked_b, size), num(b))
    spread = over(rf"{num(a)} \cdot {num(1 - a)} + {num(b)} \cdot {num(1 - b)}", size)
    low, high = gap.ends
    steps = [
        Step("Find the share of each group who liked what they saw.", r", \quad ".join(shares)),
        Step(
            "The margin shrinks with the root of a group's size.",
            equation("m", rf"{Z} \sqrt{{{spread}}}", num(gap.high - gap.mean)),
        ),
        Step("Take the margin from the gap b − a, and add it.", rf"b - a \pm m \approx [{low},\ {high}]"),
    ]
    return Worked("Gap", b - a, AB_FORMULA, steps, {}, gap)


def verdict(gap: Estimate, truth: float) -> str:
    """With what only a simulation can add."""
    if gap.contains(0):
        if truth:
            return "The interval includes 0, so there is no winner yet, although there is a true gap."
        return "The interval includes 0, so there is no winner, which is right."
    winner = f"The interval leaves out 0, so {'B' if gap.mean > 0 else 'A'} wins"
    if not truth:
        return f"{winner}. That is a false alarm: in truth the two are equal."
    if gap.mean * truth < 0:
        return f"{winner}. That is bad luck: in truth the other group's list is better."
    return f"{winner}, which is right."
