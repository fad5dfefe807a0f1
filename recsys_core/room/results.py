"""What a class's ratings give each student: suggestions, and a test of the model on ratings of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from recsys_core import metrics, recommenders
from recsys_core.arrays import Floats, totals
from recsys_core.data import Ratings
from recsys_core.data.titles import with_article_first
from recsys_core.messages import Progress, Steps
from recsys_core.metrics.base import Conventions, RankedList
from recsys_core.splits import user_places
from recsys_core.worked import Row

RATINGS_FOR_A_TEST = 5  # ratings, for some to be hidden
FEWEST_HIDDEN = 3  # since the usual discount treats the first two ranks alike
SUGGESTIONS = 5
MODEL, RIVAL = "Item-kNN for ratings", "Each item's mean rating"


@dataclass(frozen=True)
class StudentResult:
    hidden: Sequence[Row]  # with the model's predictions
    by_rival: Sequence[Row]
    class_suggestions: Mapping[str, float]  # the items that they did not rate, with the highest prediction first
    movielens_suggestions: Mapping[str, str]  # films of the sample, each with the likes that speak for it

    @property
    def ranked_list(self) -> RankedList:
        return RankedList(self.hidden, Conventions())


@dataclass(frozen=True)
class ClassResults:
    students: Mapping[str, StudentResult]

    @property
    def tested(self) -> list[StudentResult]:
        return [each for each in self.students.values() if each.hidden]


def mean_scores(outcomes: Sequence[StudentResult]) -> dict[str, tuple[float | None, float]]:
    """The mean MAE and NDCG of these students, under the model and under its rivals."""

    def of(rows: Sequence[Row], is_random: bool = False) -> tuple[float, float]:
        actual, predicted = [row.actual for row in rows], [0 if is_random else row.predicted for row in rows]
        return metrics.mae(actual, predicted), metrics.ndcg(actual, predicted)  # ties are averaged over every order

    found: dict[str, tuple[float | None, float]] = {}
    for name, lists in ((MODEL, [each.hidden for each in outcomes]), (RIVAL, [each.by_rival for each in outcomes])):
        errors, gains = zip(*map(of, lists))
        found[name] = fmean(errors), fmean(gains)
    return found | {"A random order": (None, fmean(of(each.hidden, is_random=True)[1] for each in outcomes))}


def work_out(ratings: Ratings, sample: Ratings) -> Steps[ClassResults]:
    """A third of each student's ratings are hidden, and one model learns from everyone's others."""
    yield Progress(0, "Learning from the class")
    counts = ratings.user_counts[ratings.user_index]
    is_hidden = (counts >= RATINGS_FOR_A_TEST) & (user_places(ratings, 0) < np.maximum(FEWEST_HIDDEN, counts // 3))
    train, hidden = ratings.subset(~is_hidden), ratings.subset(is_hidden)
    guessed, suggested, means = _predictions(train), _predictions(ratings), _item_means(train)
    further = yield from _further(ratings, sample)
    students = {}
    for user, name in enumerate(ratings.users):
        own, rated = list(zip(*(each.tolist() for each in hidden.rated_by(user)))), ratings.rated_by(user)[0]
        own.sort(key=lambda pair: -guessed[user, pair[0]])
        rows = ([Row(ratings.items[i], float(by[i]), rating) for i, rating in own] for by in (guessed[user], means))
        best = [item for item in np.argsort(-suggested[user], kind="stable").tolist() if item not in rated]
        skipped = {ratings.items[item]: float(suggested[user, item]) for item in best[:SUGGESTIONS]}
        students[name] = StudentResult(next(rows), next(rows), skipped, further.get(user, {}))
    return ClassResults(students)


def _predictions(train: Ratings) -> Floats:
    """In stars, to two places, so that a student can redo the sums from what is printed."""
    return np.asarray(recommenders.RatingKNN().fit(train).scores(train.users).clip(1, 5).round(2))


def _item_means(train: Ratings) -> Floats:
    """The mean of all, for an item whose every rating is hidden."""
    sums, counts = totals(train.item_index, train.values, len(train.items)), train.item_counts
    return np.where(counts, sums / np.maximum(counts, 1), train.values.mean()).round(2)


def _further(ratings: Ratings, sample: Ratings) -> Steps[dict[int, dict[str, str]]]:
    """For each student who liked a film that the sample has, its films beyond the list."""
    from recsys_core.recommenders.newcomer import suggest  # only now, since it imports SciPy

    known = sample.by_title
    films = {item: known[title] for item, title in enumerate(ratings.items) if title in known}
    if not films:
        return {}
    yield Progress(0.1, "Learning from MovieLens")
    model, found = recommenders.EASE().fit(sample), {}
    for user in range(len(ratings.users)):
        yield Progress(0.2 + 0.8 * user / len(ratings.users), "Finding each student's films")
        given = {films[item]: float(stars) for item, stars in zip(*ratings.rated_by(user)) if item in films}
        new = [each for each in (suggest(model, sample, given)[0] if given else ()) if each.item not in films.values()]
        found[user] = {
            with_article_first(sample.title(each.item)): "; ".join(
                with_article_first(sample.title(reason.item)) for reason in each.reasons
            )
            for each in new[:SUGGESTIONS]
        }
    return found
