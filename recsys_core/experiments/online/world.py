"""A simulated world in which every user's likes are known, so that logs and A/B tests can be compared with the truth.

It has three recommenders. Old gives everyone the same popular films. New knows something of each user's own taste.
Tweak is Old with one film of New's in the last place.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints

USERS = 400
ITEMS = 200
K = 10  # the length of a list
FACTORS = 5  # hidden features that make up a user's own taste
LIKED_SHARE = 0.15  # of all pairs of a user and an item
SHOWN_SHARE = 0.1  # of the items, that a user sees on average
LOWEST_CHANCE = 0.005  # of being shown
MOST_VISITORS = 5_000  # in both groups of an A/B test together

# Standard deviations: of how much everyone likes an item, and of the error in what each recommender knows.
APPEAL_SPREAD = 0.35
OLD_ERROR = 0.5
NEW_ERROR = 1

# Each use of the seed has its own stream of random numbers, so that one never changes another.
TASTE_STREAM = 0
LOG_STREAM = 1
VISITOR_STREAM = 2


@dataclass(frozen=True)
class World:
    seed: int
    likes: Flags  # users by items. The items are numbered in the order in which Old ranks them
    lists: dict[str, Ints]  # by recommender, a row with each user's top K

    @cached_property
    def hits(self) -> dict[str, Flags]:
        """By recommender, whether each user likes each item of their list."""
        # take_along_axis picks, from each user's row of `likes`, the columns that are in that user's list.
        return {name: np.take_along_axis(self.likes, lists, axis=1) for name, lists in self.lists.items()}

    def truth(self, name: str) -> float:
        """Return a recommender's true precision at K."""
        return float(self.hits[name].mean())

    def hit_chances(self, name: str, skew: float) -> Floats:
        """Return, for each liked item in a recommender's lists, the probability that it is shown and so is logged."""
        liked_items = self.lists[name][self.hits[name]]
        return np.asarray(shown_chances(skew)[liked_items])

    def logged(self, name: str, skew: float, logs: int) -> tuple[Floats, Floats]:
        """Return a recommender's precision on each of `logs` random logs: by counting likes, and by weighting them.

        A like is logged only if its item is shown. Its weight is 1 / the probability of that.
        Only the likes in its lists matter, so only those are simulated.
        """
        chances = self.hit_chances(name, skew)
        rng = np.random.default_rng([self.seed, LOG_STREAM])
        is_logged = rng.random((logs, len(chances)), np.float32) < chances  # a row for each log
        counted_likes = is_logged.sum(axis=1)
        weighted_likes = is_logged @ (1 / chances)  # for each log, the sum of the weights of its likes
        return counted_likes / (USERS * K), weighted_likes / (USERS * K)

    def visitors(self, name: str, group: int) -> Flags:
        """Return whether each visitor of an A/B test's group likes what they see: one random item of their list."""
        rng = np.random.default_rng([self.seed, VISITOR_STREAM, group])
        group_size = MOST_VISITORS // 2
        users = rng.integers(USERS, size=group_size)
        places = rng.integers(K, size=group_size)
        return self.hits[name][users, places]


@lru_cache(maxsize=16)
def simulate(seed: int) -> World:
    """Return the world with this seed.

    A user's taste for an item is its appeal to everyone, plus a personal part. Old sees only the appeal, and New sees
    the whole taste. Both see with some error.
    """
    rng = np.random.default_rng([seed, TASTE_STREAM])
    appeal = rng.normal(0, APPEAL_SPREAD, ITEMS)
    user_factors = rng.normal(size=(USERS, FACTORS))
    item_factors = rng.normal(size=(FACTORS, ITEMS))
    taste = appeal + user_factors @ item_factors / np.sqrt(FACTORS)

    # Number the items in Old's order, so that its list is always the items 0 to K - 1.
    old_scores = appeal + rng.normal(0, OLD_ERROR, ITEMS)
    taste = taste[:, np.argsort(-old_scores)]
    old_lists = np.tile(np.arange(K), (USERS, 1))  # the same row for every user

    new_scores = taste + rng.normal(0, NEW_ERROR, taste.shape)
    new_lists = np.argsort(-new_scores, axis=1)[:, :K]

    # Tweak keeps Old's items 0 to K - 2, and adds New's best item that is not among them.
    last_items = []
    for new_list in new_lists:
        not_kept_from_old = new_list[new_list >= K - 1]
        last_items.append(not_kept_from_old[0])
    tweak_lists = np.column_stack([old_lists[:, :-1], last_items])

    likes = taste > np.quantile(taste, 1 - LIKED_SHARE)  # only the highest tastes count as likes
    return World(seed, likes, {"Old": old_lists, "New": new_lists, "Tweak": tweak_lists})


def shown_chances(skew: float) -> Floats:
    """Return each item's probability of being shown. It falls with the item's rank r under Old, as 1 / r^skew."""
    weights = np.arange(1.0, ITEMS + 1) ** -skew
    chances = SHOWN_SHARE * weights / weights.mean()
    return np.asarray(chances.clip(LOWEST_CHANCE, 1))


def describe_exposure(world: World, skew: float) -> str:
    """Return sentences on how much of the catalogue a user sees, and how many of each list's likes reach the log."""
    chances = shown_chances(skew)
    seen = f"A user sees about {chances.sum():.0f} of the {ITEMS} films ({chances.mean():.0%})."
    if skew == 0:
        return f"{seen} All propensities are equal, so a log records about {chances.mean():.0%} of each list's likes."
    old = world.hit_chances("Old", skew).mean()
    new = world.hit_chances("New", skew).mean()
    return (
        f"{seen} A log records about {old:.0%} of the true likes of Old's films. "
        f"For New's films, it records about {new:.0%}."
    )
