"""From a recommender's scores to ranked lists of held-out items, a block of users at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints, defined_mean
from recsys_core.errors import InputError
from recsys_core.jit import kernel
from recsys_core.metrics import ranking
from recsys_core.metrics.conventions import Conventions
from recsys_core.metrics.lists import Judgements, RankedLists, rank
from recsys_core.ratings import Ratings

Scorer = Callable[[Ints], Floats]  # some users' scores for every item

BLOCK_CELLS = 500_000
NEGATIVES = 100
CANDIDATES = ("unseen", "sampled", "held-out")
# The convention of most papers on ranking, and the one in which the benchmarks report.
PAPERS = Conventions(k=10, gain="exponential", discount="trec", ties="input")


@dataclass(frozen=True)
class TopLists:
    """A row for each scored user, best first. A list that runs out of candidates ends in items of -1."""

    item: Ints
    score: Floats


class HeldOut:
    """The users who have held-out ratings, and their candidates. A training item is never a candidate.

    Equal scores are ordered by one seeded shuffle of the catalogue, the same for every recommender.
    """

    def __init__(self, train: Ratings, test: Ratings, seed: int = 0, most_cells: float = np.inf) -> None:
        """Scores a random sample of the users if users times items would pass `most_cells`."""
        self.train, self.test, self._seed = train, test, seed
        rng = np.random.default_rng([seed, 1])
        self._shuffle = rng.permutation(len(train.items))
        self.users, self.notes = np.flatnonzero(test.user_counts), []
        if not len(self.users):
            raise InputError("No held-out rating has a user and an item from the training ratings. Check the ids.")
        if len(self.users) * len(train.items) > most_cells:
            size = max(1, int(most_cells / len(train.items)))
            self.notes.append(f"To stay quick, a random {size:,} of the {len(self.users):,} users are scored.")
            self.users = np.sort(rng.choice(self.users, size, replace=False))
        scored = np.isin(test.user_index, self.users)
        self.row = np.searchsorted(self.users, test.user_index[scored])  # these three: a held-out rating each
        self.item, self.rating = test.item_index[scored], test.values[scored]
        keys = self.row * len(train.items) + self.item
        self._by_key = np.argsort(keys)
        self._keys = keys[self._by_key]

    def blocks(self) -> Iterator[Ints]:
        size = max(1, BLOCK_CELLS // len(self.train.items))
        return (self.users[first : first + size] for first in range(0, len(self.users), size))

    def candidates(self, users: Ints, kind: str) -> Flags:
        """A users-by-items mask. "sampled" is the held-out items plus NEGATIVES that the user never rated."""
        allowed = np.full((len(users), len(self.train.items)), kind == "unseen")
        _mark(allowed, users, self.train.by_user.start, self.train.by_user.item, False)
        _mark(allowed, users, self.test.by_user.start, self.test.by_user.item, True)
        if kind == "sampled":
            for row, user in zip(allowed, users):
                unrated = ~row
                unrated[self.train.rated_by(user)[0]] = False
                pool = np.flatnonzero(unrated)
                rng = np.random.default_rng([self._seed, 2, user])
                row[rng.choice(pool, min(NEGATIVES, len(pool)), replace=False)] = True
        return allowed

    def best(self, scores: Floats, allowed: Flags, k: int) -> TopLists:
        top = TopLists(np.full((len(scores), k), -1), np.full((len(scores), k), -np.inf))
        _top(np.ascontiguousarray(scores), allowed, self._shuffle, top.item, top.score)
        return top

    def top(self, scorer: Scorer, k: int) -> TopLists:
        return joined([self.best(scorer(users), self.candidates(users, "unseen"), k) for users in self.blocks()])

    def lists(self, top: TopLists, rules: Conventions, ratings: Floats) -> RankedLists:
        """`ratings` stands for `self.rating`, on whichever scale `rules` speaks of."""
        row, place = np.nonzero(top.item[:, : rules.k] >= 0)
        keys = row * len(self.train.items) + top.item[row, place]
        found = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        listed = np.where(self._keys[found] == keys, ratings[self._by_key[found]], np.nan)
        return rank(row, -place.astype(float), listed, Judgements(len(self.users), self.row, ratings), rules)

    def quality(self, scorer: Scorer, k: int = 10) -> dict[str, float]:
        """Mean NDCG and MRR at k among all unseen items."""
        lists = self.lists(self.top(scorer, k), replace(PAPERS, k=k), self.train.scale.stars(self.rating).clip(0))
        return {name: defined_mean(ranking.METRICS[name](lists)) for name in ("ndcg", "mrr")}


def joined(blocks: list[TopLists]) -> TopLists:
    return TopLists(np.vstack([block.item for block in blocks]), np.vstack([block.score for block in blocks]))


@kernel
def _mark(allowed: Flags, users: Ints, start: Ints, item: Ints, value: bool) -> None:
    for row in range(len(users)):
        for i in range(start[users[row]], start[users[row] + 1]):
            allowed[row, item[i]] = value


@kernel
def _top(scores: Floats, allowed: Flags, shuffle: Ints, item: Ints, best: Floats) -> None:
    """Insertion into a short sorted list: nearly every item fails the first comparison."""
    last = item.shape[1] - 1
    for row in range(len(scores)):
        floor = -np.inf
        for j in range(scores.shape[1]):
            score = scores[row, j]
            if not (score >= floor and allowed[row, j]):
                continue
            place = last + 1
            while place and (
                score > best[row, place - 1]
                or (score == best[row, place - 1] and shuffle[j] < shuffle[item[row, place - 1]])
            ):
                place -= 1
                if place < last:
                    item[row, place + 1], best[row, place + 1] = item[row, place], best[row, place]
            if place <= last:
                item[row, place], best[row, place] = j, score
                floor = best[row, last]
