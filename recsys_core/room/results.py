"""What each student gets back after a class has rated some items: suggestions, and a test of the model.

Some of each student's ratings are the test set, which is hidden from training. A model learns from the class's other
ratings and predicts the test ratings. A baseline, called the rival here, simply predicts each item's mean rating.

A `Row` holds an item's name, its predicted rating and its actual rating.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from recsys_core import metrics, recommenders
from recsys_core.arrays import Flags, Floats, totals
from recsys_core.data import Ratings
from recsys_core.data.titles import with_article_first
from recsys_core.evaluation.intervals import resample_metrics
from recsys_core.evaluation.standing import ENOUGH_USERS, SELDOM_SIGNIFICANT, Standing
from recsys_core.messages import Progress, Steps
from recsys_core.metrics.base import Conventions, RankedList, Scores
from recsys_core.splits import user_places
from recsys_core.worked import Row

RATINGS_FOR_A_TEST = 5  # a student with fewer has none hidden
HIDDEN_ONE_IN = 3  # a third of a student's ratings are hidden
FEWEST_HIDDEN = 3  # with two, every order would have the same NDCG, since the usual discount treats ranks 1 and 2 alike
SUGGESTIONS = 5  # in each list
DECIMALS = 2  # of a prediction, so that a student can redo the sums from what is printed

MODEL = "Item-kNN for ratings"
RIVAL = "Baseline: each item's mean rating"
RANDOM_ORDER = "Baseline: a random order"
TOO_FEW = f"There are too few students to show which model is best. {SELDOM_SIGNIFICANT}"


@dataclass(frozen=True)
class StudentResult:
    """One student's test and suggestions."""

    hidden: Sequence[Row]  # their hidden ratings with the model's predictions, the highest prediction first
    by_rival: Sequence[Row]  # the same ratings with the rival's predictions
    class_suggestions: Mapping[str, float]  # items that they skipped, with the predicted stars, the highest first
    movielens_suggestions: Mapping[str, str]  # films from MovieLens, each with the liked films that led to it

    @property
    def ranked_list(self) -> RankedList:
        """The hidden ratings as a list that a metric can be worked out on."""
        return RankedList(self.hidden, Conventions())


@dataclass(frozen=True)
class ClassResults:
    """The result of every student who rated anything."""

    students: Mapping[str, StudentResult]  # by user id

    @property
    def tested(self) -> list[StudentResult]:
        """The results of those who rated enough for a test."""
        return [result for result in self.students.values() if result.hidden]


def mean_scores(students: Sequence[StudentResult]) -> dict[str, tuple[float | None, float]]:
    """Return these students' mean (MAE, NDCG) under the model, its rival, and a random order, which has no MAE."""
    by_model = [student.hidden for student in students]
    by_rival = [student.by_rival for student in students]
    # If all predictions are equal, NDCG is averaged over every order. That is the mean NDCG of a random order.
    random_ndcgs = [metrics.ndcg(_actual(rows), [0] * len(rows)) for rows in by_model]
    return {
        MODEL: _mean_mae_and_ndcg(by_model),
        RIVAL: _mean_mae_and_ndcg(by_rival),
        RANDOM_ORDER: (None, fmean(random_ndcgs)),
    }


def are_too_few(students: Sequence[StudentResult]) -> bool:
    """Return whether these students are too few to tell the rows of `mean_scores` apart, by the rule of Compare."""
    if len(students) >= ENOUGH_USERS:
        return False
    own_scores = [mean_scores([student]) for student in students]
    maes = {name: [scores[name][0] for scores in own_scores] for name in (MODEL, RIVAL)}
    ndcgs = {name: [scores[name][1] for scores in own_scores] for name in (MODEL, RIVAL, RANDOM_ORDER)}
    mae = _standing(maes, len(students), lower_is_better=True)
    ndcg = _standing(ndcgs, len(students), lower_is_better=False)
    return not mae.has_significant_gap and not ndcg.has_significant_gap


def _standing(by_model: Mapping[str, Sequence[float | None]], student_count: int, lower_is_better: bool) -> Standing:
    """Return the models in order on one metric, given each model's score for each student."""
    scores = {name: Scores(np.array(values, float)) for name, values in by_model.items()}
    return Standing(resample_metrics(scores, student_count), lower_is_better, student_count)


def _mean_mae_and_ndcg(lists: Sequence[Sequence[Row]]) -> tuple[float, float]:
    maes = []
    ndcgs = []
    for rows in lists:
        predicted = [row.predicted for row in rows]
        maes.append(metrics.mae(_actual(rows), predicted))
        ndcgs.append(metrics.ndcg(_actual(rows), predicted))
    return fmean(maes), fmean(ndcgs)


def _actual(rows: Sequence[Row]) -> list[float]:
    return [row.actual for row in rows]


def work_out(ratings: Ratings, sample: Ratings) -> Steps[ClassResults]:
    """Return every student's result from the class's `ratings`, and yield the progress on the way.

    `sample` is the ratings of MovieLens, a public data set of films.
    """
    yield Progress(0, "Training on the class's ratings")
    is_hidden = _choose_hidden(ratings)
    train = ratings.subset(~is_hidden)
    hidden = ratings.subset(is_hidden)
    test_predictions = _predict_all(train)
    rival_predictions = _item_means(train)
    final_predictions = _predict_all(ratings)  # suggestions are no test, so they learn from every rating
    movielens_suggestions = yield from _suggest_from_movielens(ratings, sample)

    students = {}
    for user, user_id in enumerate(ratings.users):
        items, stars = hidden.rated_by(user)
        by_model = []
        by_rival = []
        highest_prediction_first = np.argsort(-test_predictions[user, items], kind="stable")
        for index in highest_prediction_first:
            item = items[index]
            actual = float(stars[index])
            by_model.append(Row(ratings.items[item], float(test_predictions[user, item]), actual))
            by_rival.append(Row(ratings.items[item], float(rival_predictions[item]), actual))
        class_suggestions = _best_skipped(ratings, user, final_predictions[user])
        students[user_id] = StudentResult(by_model, by_rival, class_suggestions, movielens_suggestions.get(user, {}))
    return ClassResults(students)


def _choose_hidden(ratings: Ratings) -> Flags:
    """Return, for each rating, whether it is hidden from the model.

    A student with five ratings or more has a random third of them hidden, but at least three. Others have none hidden.
    """
    count_of_its_user = ratings.user_counts[ratings.user_index]
    count_to_hide = np.maximum(FEWEST_HIDDEN, count_of_its_user // HIDDEN_ONE_IN)
    random_place = user_places(ratings, seed=0)  # from 0, in a seeded shuffle of its user's ratings
    return (count_of_its_user >= RATINGS_FOR_A_TEST) & (random_place < count_to_hide)


def _predict_all(train: Ratings) -> Floats:
    """Return the model's predictions from 1 to 5 stars, with a row for each student and a column for each item."""
    model = recommenders.RatingKNN().fit(train)
    return np.asarray(model.scores(train.users).clip(1, 5).round(DECIMALS))


def _item_means(train: Ratings) -> Floats:
    """Return each item's mean rating. An item whose ratings are all hidden gets the mean of all ratings."""
    sums = totals(train.item_index, train.values, len(train.items))
    means = sums / np.maximum(train.item_counts, 1)
    return np.where(train.item_counts > 0, means, train.values.mean()).round(DECIMALS)


def _best_skipped(ratings: Ratings, user: int, predictions: Floats) -> dict[str, float]:
    """Return the items with the highest predictions among those that this student did not rate."""
    rated, _ = ratings.rated_by(user)
    best_first = np.argsort(-predictions, kind="stable").tolist()
    skipped = [item for item in best_first if item not in rated]
    return {ratings.items[item]: float(predictions[item]) for item in skipped[:SUGGESTIONS]}


def _suggest_from_movielens(ratings: Ratings, sample: Ratings) -> Steps[dict[int, dict[str, str]]]:
    """Return films to suggest from MovieLens, for each student who rated a film that MovieLens has.

    For example, {0: {"Aliens": "Alien; The Matrix"}} suggests Aliens to student 0, who liked those two films.
    """
    from recsys_core.recommenders.newcomer import suggest  # only now, since it imports SciPy

    # For each of the class's items that MovieLens has, its index there.
    film_of_item = {}
    for item, title in enumerate(ratings.items):
        if title in sample.by_title:
            film_of_item[item] = sample.by_title[title]
    if not film_of_item:
        return {}

    yield Progress(0.1, "Training on the MovieLens ratings")
    model = recommenders.EASE().fit(sample)
    films_by_user: dict[int, dict[str, str]] = {}
    for user in range(len(ratings.users)):
        yield Progress(0.2 + 0.8 * user / len(ratings.users), "Finding films for each student")
        items, stars = ratings.rated_by(user)
        stars_by_film = {film_of_item[item]: float(star) for item, star in zip(items, stars) if item in film_of_item}
        if not stars_by_film:
            continue
        suggestions, _ = suggest(model, sample, stars_by_film)
        not_in_survey = [suggestion for suggestion in suggestions if suggestion.item not in film_of_item.values()]
        films_by_user[user] = {}
        for suggestion in not_in_survey[:SUGGESTIONS]:
            reasons = [_title(sample, reason.item) for reason in suggestion.reasons]
            films_by_user[user][_title(sample, suggestion.item)] = "; ".join(reasons)
    return films_by_user


def _title(sample: Ratings, film: int) -> str:
    """Return the film's title as people say it: "The Matrix", not "Matrix, The"."""
    return with_article_first(sample.title(film))
