"""Testing a trained recommender: asking it for scores, and turning them into a top list for each user.

    held = HeldOut(split.train, split.test)
    output = finish(held.ask(model, depth=10))
    held.match(output, "unseen", k=10)    # the lists beside the held-out ratings, ready for any metric

A user's candidates are the items that their list is chosen from. Their kind is "unseen" (all but the training items),
"sampled" or "held-out". Scores for every user and item would not fit in memory, so users are taken a block at a time.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.evaluation.candidates import Candidates
from recsys_core.evaluation.engine import MatchedLists, RatingLookup
from recsys_core.evaluation.top_lists import fill_ranks, fill_top_lists
from recsys_core.evaluation.whole_ranking.places import Places
from recsys_core.messages import InputError, Note, Steps, finish
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, Pairs

BLOCK_CELLS = 500_000  # the most scores, users times items, that a model is asked for at once
NO_ITEM = -1  # fills the end of a list that has run out of items
# The conventions of most papers on ranking, and those in which the benchmarks report.
PAPERS = Conventions(gain="exponential", discount="trec", ties="input")

# These are added to the seed, so that each random choice is independent of the others.
_ORDER_AND_SAMPLE_STREAM = 1
_FAVOURITES_STREAM = 3


class Scorer(Protocol):
    """Anything that scores items for users. It may also have `predicts_ratings = True`, if its scores are ratings.

    One that works long for each user may have `users_at_once`: the most users to ask it about between two pauses.
    """

    def scores(self, users: Iterable[object]) -> Floats:
        """Return a row for each user id, with columns as `ratings.items`. Higher is better; -inf is never listed."""


class Recommender(Scorer, Protocol):
    """A scorer that can be trained. It may also have `notes` on its last fit, and `diverged`."""

    def fit(self, ratings: Ratings) -> object: ...


@dataclass(frozen=True)
class ModelOutput:
    """All that is kept of a model's scores. Each dictionary has an entry for each kind of candidates."""

    items: dict[str, Ints]  # a row for each user, with their top items, best first
    scores: dict[str, Floats]  # of those items
    pairs: Pairs | None  # each held-out rating with its prediction, if the model predicts ratings
    # The rank of each user's favourite held-out item among all that they never rated. Only for sampled candidates.
    ranks: Ints | None = None
    places: dict[str, Places] = field(default_factory=dict)  # of the held-out items in the whole ranking, if asked for


class HeldOut:
    """The test that every model gets on one split: which users are scored, their candidates, and their ratings.

    A user is scored if they have both training and held-out ratings. Equal scores are ordered by one seeded shuffle
    of the catalogue, which is the same for every model.
    """

    def __init__(self, train: Ratings, test: Ratings, seed: int = 0, most_cells: float = np.inf) -> None:
        """Choose the users to score. If users times items would pass `most_cells`, choose a random sample of them."""
        rng = np.random.default_rng([seed, _ORDER_AND_SAMPLE_STREAM])
        self._seed = seed
        self._tie_order = rng.permutation(len(train.items))  # of two tied items, the one with the lower number is first
        self.notes: list[Note] = []

        users = np.flatnonzero((test.user_counts > 0) & (train.user_counts > 0))
        if len(users) == 0:
            raise InputError(
                "No test rating has a user and an item from the training set. Check that both sets use the same ids."
            )
        if len(users) * len(train.items) > most_cells:
            sample_size = max(1, int(most_cells / len(train.items)))
            sample = f"a random sample of {sample_size:,} of the {len(users):,} users"
            self.notes.append(Note(f"To save time, the models are tested on {sample}."))
            users = np.sort(rng.choice(users, sample_size, replace=False))

        self.train = train
        self.truth = test.of_users(users)  # the held-out ratings, in which the scored users are numbered from 0
        self.lookup = RatingLookup(self.truth)
        self.users = users  # the scored users' indices in `train` and `test`
        self._candidates = Candidates(train, test, seed)

    def candidate_counts(self, kind: str) -> Ints:
        """Return how many candidates of this kind each user has."""
        return self._candidates.counts(self.users, kind)

    @property
    def negatives(self) -> Ints:
        """How many items each user never rated: a count for each user, and not the items themselves."""
        return self.candidate_counts("unseen") - self.candidate_counts("held-out")

    @cached_property
    def favourites(self) -> Ints:
        """Each user's best-rated held-out item. Among equal ratings one is chosen at random, not by the tie order."""
        truth = self.truth
        tie_breaker = np.random.default_rng([self._seed, _FAVOURITES_STREAM]).random(len(truth))
        # Sort the ratings by user, then from high to low, then at random. np.lexsort takes its keys in reverse.
        best_first = np.lexsort((tie_breaker, -truth.values, truth.user_index))
        first_of_each_user = truth.by_user.start[:-1]  # where each user's ratings begin in that order
        return truth.item_index[best_first[first_of_each_user]]

    def ask(
        self, model: Scorer, depth: int, kinds: Sequence[str] = ("unseen",), with_places: bool = False
    ) -> Steps[ModelOutput]:
        """Return each user's top `depth` items for each kind of candidates, pausing after each block of users.

        `with_places` also records where the held-out items stand in the whole ranking, for metrics such as AUC.
        """
        output = self._empty_output(model, depth, kinds, with_places)
        block_size = max(1, BLOCK_CELLS // len(self.train.items))
        if isinstance(users_at_once := getattr(model, "users_at_once", None), int):
            block_size = min(block_size, max(1, users_at_once))
        for first in range(0, len(self.truth.users), block_size):
            # The block's scores live only inside this call. So the next block reuses their memory, and a paused
            # job holds none.
            self._fill_block(output, model, slice(first, first + block_size))
            yield None
        return output

    def match(self, output: ModelOutput, kind: str, k: int | None) -> MatchedLists:
        """Return the top k lists, joined to the held-out ratings. They are in rank order, so use ties="input"."""
        is_filled = output.items[kind][:, :k] != NO_ITEM  # with k = None, :k takes the whole list
        user, place = np.nonzero(is_filled)  # the row and the column of each True
        item = output.items[kind][user, place]
        score = output.scores[kind][user, place]
        rating_index = self.lookup.find(user, item)
        return MatchedLists(self.truth, user, item, score, rating_index, self.train.items, output.pairs, self.train)

    def match_ratings(self, pairs: Pairs) -> MatchedLists:
        """Return every held-out rating joined to its prediction, whether or not its item is in a top list."""
        truth = self.truth
        every_index = np.arange(len(truth))
        return MatchedLists(
            truth,
            user=truth.user_index,
            item=truth.item_index,
            score=pairs.predicted,
            rating_index=every_index,
            item_ids=truth.items,
            pairs=pairs,
        )

    def quality(self, model: Scorer, k: int = 10) -> dict[str, float]:
        """Return the mean NDCG and MRR at k as papers report them: among all unseen items, with ratings in stars."""
        return self.quality_of(finish(self.ask(model, k)), k)

    def quality_of(self, output: ModelOutput, k: int) -> dict[str, float]:
        """Return the same for lists that have already been asked for."""
        matched = replace(self.match(output, "unseen", k), truth=self.truth.in_stars())
        conventions = replace(PAPERS, k=k, threshold=matched.truth.scale.threshold)
        return {key: matched.mean(METRICS[key], conventions) for key in ("ndcg", "mrr")}

    def _empty_output(self, model: Scorer, depth: int, kinds: Sequence[str], with_places: bool) -> ModelOutput:
        """Return an output with room for all that was asked for, to be filled in block by block."""
        truth = self.truth
        user_count = len(truth.users)
        items: dict[str, Ints] = {kind: np.full((user_count, depth), NO_ITEM, np.int32) for kind in kinds}
        scores: dict[str, Floats] = {kind: np.full((user_count, depth), -np.inf) for kind in kinds}
        pairs = None
        if getattr(model, "predicts_ratings", False):
            pairs = Pairs(user_count, truth.user_index, truth.values, np.empty(len(truth)))
        ranks = np.zeros(user_count, int) if "sampled" in kinds else None
        places = {kind: Places.empty(truth) for kind in kinds} if with_places else {}
        return ModelOutput(items, scores, pairs, ranks, places)

    def _fill_block(self, output: ModelOutput, model: Scorer, block: slice) -> None:
        """Ask the model for the scores of one block of users, and fill in their part of the output."""
        truth = self.truth
        users = self.users[block]
        # The compiled loops below are fastest when each row lies in one piece of memory.
        scores = np.ascontiguousarray(model.scores(truth.users[block]))
        if output.places or output.ranks is not None:
            unrated = self._candidates.unrated(users)

        # A slice of an array shares the array's memory. So the functions that fill a [block] write into `output`.
        for kind in output.items:
            allowed = self._candidates.allowed(users, kind)
            fill_top_lists(scores, allowed, self._tie_order, output.items[kind][block], output.scores[kind][block])
            if output.places:
                output.places[kind].fill(truth, block.start, scores, allowed & unrated, self._tie_order)

        if output.ranks is not None:
            fill_ranks(scores, unrated, self._tie_order, self.favourites[block], output.ranks[block])

        if output.pairs is not None:  # the model predicts ratings, so keep its prediction of each held-out rating
            in_block = (truth.user_index >= block.start) & (truth.user_index < block.stop)
            predicted = scores[truth.user_index[in_block] - block.start, truth.item_index[in_block]]
            output.pairs.predicted[in_block] = predicted.clip(truth.scale.low, truth.scale.high)
