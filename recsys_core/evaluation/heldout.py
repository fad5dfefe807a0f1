"""From a recommender's scores to lists for the engine, a block of users at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.data import Ratings
from recsys_core.evaluation.candidates import Candidates
from recsys_core.evaluation.engine import MatchedLists, Truth
from recsys_core.evaluation.places import Places
from recsys_core.jit import kernel
from recsys_core.messages import InputError, Note, Steps, finish
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, Pairs

BLOCK_CELLS = 500_000
# The convention of most papers on ranking, and the one in which the benchmarks report.
PAPERS = Conventions(gain="exponential", discount="trec", ties="input")


class Scorer(Protocol):
    """It may also have `predicts_ratings = True`, if its scores are ratings."""

    def scores(self, users: Iterable[object]) -> Floats:
        """User ids in; a row each out, with columns as `ratings.items`. Higher is better; -inf is never listed."""


class Recommender(Scorer, Protocol):
    """It may also have `notes` on its last fit, and `diverged`."""

    def fit(self, ratings: Ratings) -> object: ...


@dataclass(frozen=True)
class ModelOutput:
    """A recommender's lists for each kind of candidates, a row a user. One that runs out ends in items of -1."""

    items: dict[str, Ints]
    scores: dict[str, Floats]
    pairs: Pairs | None
    ranks: Ints | None = None  # of each user's favourite held-out item among all that they never rated, if sampling
    places: dict[str, Places] = field(default_factory=dict)  # for each kind of candidates, if they were asked for


class HeldOut:
    """The users who have both training and held-out ratings, and their candidates, which no training item is among.

    Equal scores are ordered by one seeded shuffle of the catalogue, the same for every recommender.
    """

    def __init__(self, train: Ratings, test: Ratings, seed: int = 0, most_cells: float = np.inf) -> None:
        """Scores a random sample of the users if users times items would pass `most_cells`."""
        rng = np.random.default_rng([seed, 1])
        self._seed, self._shuffle = seed, rng.permutation(len(train.items))
        users, self.notes = np.flatnonzero((test.user_counts > 0) & (train.user_counts > 0)), []
        if not len(users):
            raise InputError("No held-out rating has a user and an item from the training ratings. Check the ids.")
        if len(users) * len(train.items) > most_cells:
            size = max(1, int(most_cells / len(train.items)))
            self.notes.append(Note(f"To stay quick, a random {size:,} of the {len(users):,} users are scored."))
            users = np.sort(rng.choice(users, size, replace=False))
        self.train, self.truth = train, test.of_users(users)
        self._users, self.lookup, self._candidates = users, Truth(self.truth), Candidates(train, test, seed)

    def candidates(self, kind: str) -> Ints:
        """How many each user has."""
        return self._candidates.counts(self._users, kind)

    @cached_property
    def favourites(self) -> Ints:
        """Each user's best-rated held-out item. Luck settles equal ratings, apart from that which orders scores."""
        truth = self.truth
        luck = np.random.default_rng([self._seed, 3]).random(len(truth))
        return truth.item_index[np.lexsort((luck, -truth.values, truth.user_index))[truth.by_user.start[:-1]]]

    @property
    def negatives(self) -> Ints:
        """How many items each user never rated."""
        return self.candidates("unseen") - self.candidates("held-out")

    def ask(
        self, model: Scorer, depth: int, kinds: Sequence[str] = ("unseen",), whole: bool = False
    ) -> Steps[ModelOutput]:
        """Return each user's top `depth` items, and with `whole` also where their held-out items stand."""
        truth, size = self.truth, max(1, BLOCK_CELLS // len(self.train.items))
        shape, rates = (len(truth.users), depth), getattr(model, "predicts_ratings", False)
        items, best = ({kind: np.full(shape, empty) for kind in kinds} for empty in (np.int32(-1), -np.inf))
        pairs = Pairs(len(truth.users), truth.user_index, truth.values, np.empty(len(truth)))
        ranks = np.zeros(len(truth.users), int) if "sampled" in kinds else None
        places = {kind: Places.empty(truth) for kind in kinds if whole}
        for first in range(0, len(truth.users), size):
            block = slice(first, first + size)
            scores = np.ascontiguousarray(model.scores(truth.users[block]))
            if whole or ranks is not None:
                unrated = self._candidates.unrated(self._users[block])
            for kind in kinds:
                allowed = self._candidates.allowed(self._users[block], kind)
                _top(scores, allowed, self._shuffle, items[kind][block], best[kind][block])
                if whole:
                    places[kind].fill(truth, first, scores, allowed & unrated, self._shuffle)
            if ranks is not None:
                _rank(scores, unrated, self._shuffle, self.favourites[block], ranks[block])
            if rates:
                here = (truth.user_index >= first) & (truth.user_index < first + size)
                guesses = scores[truth.user_index[here] - first, truth.item_index[here]]
                pairs.predicted[here] = guesses.clip(truth.scale.low, truth.scale.high)
            del scores  # so that the next block reuses its memory, and a paused job holds none
            yield None
        return ModelOutput(items, best, pairs if rates else None, ranks, places)

    def match(self, output: ModelOutput, kind: str, k: int | None) -> MatchedLists:
        """Its rows are in rank order, so score it with ties as "input"."""
        user, place = np.nonzero(output.items[kind][:, :k] >= 0)
        item, score = output.items[kind][user, place], output.scores[kind][user, place]
        found = self.lookup.find(user, item)
        return MatchedLists(self.truth, user, item, score, found, self.train.items, output.pairs, self.train)

    def match_ratings(self, pairs: Pairs) -> MatchedLists:
        """Every held-out rating with its prediction, listed or not."""
        truth, found = self.truth, np.arange(len(self.truth))
        return MatchedLists(truth, truth.user_index, truth.item_index, pairs.predicted, found, truth.items, pairs)

    def quality(self, model: Scorer, k: int = 10) -> dict[str, float]:
        """Mean NDCG and MRR at k among all unseen items, as papers report them of held-out ratings in stars."""
        matched = self.match(finish(self.ask(model, k)), "unseen", k)
        matched = replace(matched, truth=self.truth.in_stars())
        conventions = replace(PAPERS, k=k, threshold=matched.truth.scale.threshold)
        return {key: matched.mean(METRICS[key], conventions) for key in ("ndcg", "mrr")}


@kernel
def _top(scores: Floats, allowed: Flags, shuffle: Ints, item: Ints, best: Floats) -> None:
    """Insertion into a short sorted list: nearly every item fails the first comparison."""
    last = item.shape[1] - 1
    for row in range(len(scores)):
        floor = -np.inf
        for j in range(scores.shape[1]):
            score = scores[row, j]
            if not (score >= floor and allowed[row, j] and score > -np.inf):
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


@kernel
def _rank(scores: Floats, unrated: Flags, shuffle: Ints, item: Ints, rank: Ints) -> None:
    for row in range(len(scores)):
        own, luck, above = scores[row, item[row]], shuffle[item[row]], 0
        for j in range(scores.shape[1]):
            if unrated[row, j] and (scores[row, j] > own or (scores[row, j] == own and shuffle[j] < luck)):
                above += 1
        rank[row] = 1 + above
