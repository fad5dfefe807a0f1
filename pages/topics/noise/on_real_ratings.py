"""The larger part of the lesson on significance: any two of Compare's models, evaluated on all users or on a few."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from pages.kit import prose, text
from pages.kit.board import parts
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.lesson import runner
from pages.kit.lesson.given_data import GivenData
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.working import Figure, Working
from pages.kit.session import visit
from pages.kit.table import pictures
from pages.kit.trained_models.experiment import Experiment, finished
from pages.topics.noise import picture
from pages.topics.noise.page import NoiseOnRatings
from recsys_core import InputError
from recsys_core.arrays import Floats
from recsys_core.evaluation.intervals import RESAMPLES
from recsys_core.experiments.noise import bootstrap, t_test
from recsys_core.experiments.noise.paired_scores import PairedScores, format_interval
from recsys_core.experiments.noise.questions import summary_table, t_question, t_test_question_makers
from recsys_core.practice.offers import Offer
from recsys_core.recommenders import registry
from recsys_core.worked import result

FEWER_USERS = (8, 32, 128)


@dataclass(frozen=True)
class TwoModels:
    experiment: Experiment
    names: tuple[str, str]
    scores: Floats  # a row for each model, and a column for each user who has a score under both

    @property
    def user_count(self) -> int:
        return int(self.scores.shape[1])


@dataclass(frozen=True)
class ScoredPair:
    names: tuple[str, str]
    scores: PairedScores


def solve(models: TwoModels, settings: NoiseOnRatings) -> ScoredPair:
    """Return the scores of as many users as the settings ask for, or of all users if `settings.users` is None.

    They are the first users of one fixed random order. So the 32 users include the 8, and the 128 include the 32.
    """
    in_random_order = np.random.default_rng(settings.seed).permutation(models.user_count)
    users = np.sort(in_random_order[: settings.users])  # a slice up to None takes everything

    def resample() -> PairedScores:
        scores_of_a, scores_of_b = models.scores[:, users].tolist()
        scores = PairedScores(scores_of_a, scores_of_b)
        scores.verdict()  # this makes the slow resamples now, inside the job. `scores` keeps them for later
        return scores

    # `derived` keeps the result, and calls `resample` again only for other models or another number of users.
    paired_scores = models.experiment.derived("rivals", resample, models.names, len(users))
    return ScoredPair(models.names, paired_scores)


def working(pair: ScoredPair) -> Working:
    """Return the mean difference, its confidence interval and the p-value, with the steps of the t-test."""
    scores = pair.scores
    figures = [
        # The key has the models' names. So choosing other models hides the result again for a presenter.
        Figure(" and ".join(pair.names), bootstrap.MEAN_DIFFERENCE, result(float(scores.test.gap))),
        Figure("interval", bootstrap.CONFIDENCE_INTERVAL, format_interval(scores.interval())),
        Figure("p", t_test.P_VALUE, t_test.format_p(scores.test)),
    ]
    return Working(figures, [t_test.worked(scores.test)], verdict=scores.verdict(pair.names), asked="t")


def question(pair: ScoredPair) -> Offer:
    return Offer(t_question(pair.scores.test), t_test_question_makers(pair.scores.test))


def board(scene: Scene[TwoModels, NoiseOnRatings, ScoredPair]) -> list[Part]:
    """Return the buttons for the number of users, and the histograms. While the result is hidden, return a table."""
    if not scene.result:
        return [scene.notes]
    scores = scene.result.scores
    buttons = _user_buttons(scores.users, scene.table.user_count)
    if not scene.visible.result:  # the histograms would give the answer away
        return [
            buttons,
            pictures.read_only_table("summary", "A summary of the users' differences", summary_table(scores.test)),
        ]
    return [buttons, *picture.histograms(scores, RESAMPLES, with_models=True)]


def _user_buttons(chosen_count: int, total: int) -> Part:
    """Return a button for each number of users to evaluate, such as 8, 32, 128 and all of them."""
    buttons = []
    smaller_counts = [count for count in FEWER_USERS if count < total]
    for count in [*smaller_counts, total]:
        choose = partial(visit.edit, NoiseOnRatings, users=None if count == total else count)
        tip = f"Evaluate the two models on {count:,} users"
        buttons.append(Button(str(count), f"{count:,}", tip, choose, pressed=count == chosen_count))
    return parts.buttons("users", buttons, "Number of users")


LESSON = Lesson(
    solve=solve,
    board=board,
    working=working,
    formula=lambda settings: t_test.FORMULA,
    symbols=lambda settings: "symbols-real",
    question=question,
    is_main=False,
)


def draw() -> None:
    """Train the two chosen models, and draw the lesson on their users' NDCG. Raise InputError if they are the same."""
    settings = visit.state(NoiseOnRatings)
    keys = (settings.a, settings.b)
    names = (registry.label(settings.a), registry.label(settings.b))
    if settings.a == settings.b:
        raise InputError(f"Model A and model B are both {names[0]}. Choose two different models.")
    experiment = finished(settings, keys)
    rows = experiment.model_rows()
    if all(key in rows for key in keys):  # or else the notes say why one is left out
        scores = np.array([rows[key].scores["ndcg"].per_user for key in keys])
        has_both = ~np.isnan(scores).any(axis=0)  # for each user. NaN means that a user has no NDCG
        runner.show(LESSON, GivenData("noise-real", TwoModels(experiment, names, scores[:, has_both]), NoiseOnRatings))
        metric = f"NDCG@{experiment.conventions.k}"
        text.caption(f"A model's result for a user is the {metric} of that user's list. {experiment.protocol}")
    text.notes(experiment.notes)
    prose.show("real-reading")
