"""Two sliders re-rank a real model's lists, for diversity and for novelty. A strong re-ranking loses accuracy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from pages.kit.board import drawing, parts, sliders
from pages.kit.board.actions import Action, SetField
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.jobs import waiting
from pages.kit.lesson import runner
from pages.kit.lesson.given_data import GivenData
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.memory import estimates
from pages.kit.session import visit
from pages.kit.table import pictures
from pages.kit.trained_models.experiment import Experiment
from pages.topics.beyond.page import BeyondOnRatings
from recsys_core.experiments.beyond import reranking
from recsys_core.experiments.beyond.measures import MEASURES
from recsys_core.experiments.beyond.reranking import RerankedLists
from recsys_core.messages import InputError, Progress, Steps, quoted
from recsys_core.metrics import METRICS
from recsys_core.recommenders import registry
from recsys_core.worked import column, exact, result

MODEL = "ease"
MODEL_LABEL = registry.label(MODEL)
STRENGTHS = [step / 10 for step in range(11)]  # at which each slider's curve is calculated
LONGEST_USER_ID = 200  # in characters, that can be typed
SLIDERS = {"variety": "diversity", "rarity": "novelty"}  # for each slider's field, the metric that it should raise
SLIDER_ENDS = ("0: off", "1: strongest")

MetricValues = dict[str, float]  # by the metric's key
Curves = dict[str, list[MetricValues]]  # for each slider's field, the metrics at each of the STRENGTHS


@dataclass(frozen=True)
class TradeOff:
    experiment: Experiment
    curves: Curves  # only of the sliders that these ratings allow: variety needs genres


@dataclass(frozen=True)
class BeforeAndAfter:
    before: RerankedLists  # with both sliders at 0
    after: RerankedLists
    user: int  # the index of the one whose list is shown


def show(experiment: Experiment, is_shared: bool) -> None:
    """Calculate each slider's curve, and draw the sliders with their results."""
    fields = list(SLIDERS) if experiment.split.train.genres else ["rarity"]
    job_key = "trade-off", experiment.split.key, experiment.conventions
    memory = estimates.training(experiment.split.train)
    curves = waiting.result("beyond-curves", job_key, _calculate_curves(experiment, fields), is_shared, memory=memory)
    runner.show(LESSON, GivenData("beyond-real", TradeOff(experiment, curves), BeyondOnRatings))


def _rerank(experiment: Experiment, variety: float = 0, rarity: float = 0) -> RerankedLists:
    """Return the model's lists and their metrics, after re-ranking with these strengths. Both at 0 change nothing."""
    output = experiment.model_rows()[MODEL].entry.output
    return reranking.rerank_and_score(experiment.held, output, experiment.conventions, variety=variety, rarity=rarity)


def _calculate_curves(experiment: Experiment, fields: Sequence[str]) -> Steps[Curves]:
    """Return the metrics as each slider moves from end to end, with the other at 0. It yields progress on the way."""
    curves: Curves = {field: [] for field in fields}
    for strength in STRENGTHS:
        for field in fields:
            yield Progress(strength, "Re-ranking the lists")
            reranked = _rerank(experiment, **{field: strength})  # such as _rerank(experiment, variety=0.3)
            curves[field].append(reranked.values)
    return curves


def solve(trade_off: TradeOff, settings: BeyondOnRatings) -> BeforeAndAfter:
    """Return the lists before and after re-ranking with the reader's settings, and the user to show."""
    experiment = trade_off.experiment
    variety = settings.variety if "variety" in trade_off.curves else 0
    # `derived` calls the function and keeps its result. It calls it again only when the values after it change.
    before = experiment.derived("start", partial(_rerank, experiment))
    after = experiment.derived("now", partial(_rerank, experiment, variety, settings.rarity), variety, settings.rarity)
    user = before.typical if settings.user is None else min(settings.user, len(before.lists) - 1)
    return BeforeAndAfter(before, after, user)


def board(scene: Scene[TradeOff, BeyondOnRatings, BeforeAndAfter]) -> list[Part]:
    """Return the sliders, the metrics, the choice of a user, that user's list, and a plot for each slider."""
    lists = scene.result
    if not lists:
        return [scene.notes]
    experiment = scene.table.experiment
    k = experiment.conventions.k
    drawn = []
    for field in scene.table.curves:
        drawn.append(sliders.for_field(scene.settings, field, visit.setter(BeyondOnRatings), SLIDER_ENDS))
    user_ids = [str(user) for user in experiment.held.truth.users]
    drawn += [_figures(lists, k), _user_box(user_ids, lists.user), _user_buttons(lists), _one_list(experiment, lists)]
    for field, curve in scene.table.curves.items():
        if plot := _plot(field, curve, lists.after.values, k):
            drawn.append(plot)
    return drawn


def _figures(lists: BeforeAndAfter, k: int | None) -> Part:
    """Return each defined metric after re-ranking, with its earlier value as a remark."""
    values = {}
    remarks = {}
    for key, value in lists.after.values.items():
        if not np.isnan(value):
            label = MEASURES[key].label if key in MEASURES else METRICS[key].at(k)
            values[label] = result(value)
            remarks[label] = f"Before re-ranking: {result(lists.before.values[key])}"
    return parts.figures(values, remarks=remarks)


def _one_list(experiment: Experiment, lists: BeforeAndAfter) -> Part:
    """Return one user's re-ranked list, with the films marked that were not in it before."""
    train = experiment.split.train
    truth = experiment.held.truth
    items = [item for item in lists.after.lists[lists.user] if item >= 0]  # a short list is padded with -1
    old_items = lists.before.lists[lists.user]
    test_items, test_ratings = truth.rated_by(lists.user)
    printed_ratings = dict(zip(test_items, column([exact(float(rating)) for rating in test_ratings])))
    title = f"The list of user {truth.users[lists.user]}"
    columns = {
        title: [train.title(item) if item in old_items else f"Added: {train.title(item)}" for item in items],
        "Genres": [", ".join(train.genres.get(train.items[item], ())) for item in items],
        "Raters": [f"{train.item_counts[item]:,}" for item in items],
        "Test rating": [printed_ratings.get(item, "") for item in items],
    }
    return pictures.read_only_table("films", title, columns)


def _plot(field: str, curve: list[MetricValues], now: MetricValues, k: int | None) -> Part | None:
    """Return NDCG against another metric along one slider, with a dot for the present. None if either is undefined."""
    metric = SLIDERS[field]
    slider = BeyondOnRatings.control(field).label
    points = [(values[metric], values["ndcg"]) for values in curve]
    present = (now[metric], now["ndcg"])
    if np.isnan([*points, present]).any():
        return None
    across = [x for x, _ in [*points, present]]
    highest_ndcg = max(y for _, y in [*points, present])
    margin = max(0.05 * (max(across) - min(across)), 0.01)
    x_axis = drawing.axis(min(across) - margin, max(across) + margin, METRICS[metric].label, ticks=4)
    top = 1.1 * highest_ndcg if highest_ndcg else 1  # leave some room above the curve
    y_axis = drawing.axis(0, top, METRICS["ndcg"].at(k), ticks=4)
    shapes = [drawing.line(points, "grey"), drawing.dot(points[0], "grey"), drawing.dot(present, "blue now")]
    legend = {
        "blue round": "Current lists",
        "grey": f"Results for each {slider.lower()} from 0 to 1, with the other slider at 0",
    }
    return drawing.plot(
        f"trade-{metric}", (x_axis, y_axis), shapes, f"The NDCG of the lists, plotted against their {metric}.", legend
    )


def _user_box(user_ids: Sequence[str], shown: int) -> Part:
    """Return a box in which the reader types a user's ID. The state keeps that user's index, and not the ID."""

    def act(action: Action) -> None:
        if not isinstance(action, SetField):
            return
        typed = action.text.strip()
        if typed and typed not in user_ids:
            raise InputError(
                f"There is no list for a user with the ID {quoted(typed)}. "
                f"Type another ID, such as {quoted(user_ids[0])}, or press Next user."
            )
        visit.edit(BeyondOnRatings, user=user_ids.index(typed) if typed else None)

    box = {
        "name": "user",
        "label": "User ID",
        "tip": "The user whose list is shown. Clear the box to see a typical user, who has the median NDCG",
        "empty": "",
        "text": user_ids[shown],
        "options": [],
        "folded": False,
        "longest": LONGEST_USER_ID,
    }
    return Part("fields", "user-id", {"fields": [box]}, act)


def _user_buttons(lists: BeforeAndAfter) -> Part:
    """Return the buttons Previous user and Next user. After the last user comes the first again."""

    def move_by(step: int) -> None:
        user = visit.state(BeyondOnRatings).user
        if user is None:
            user = lists.user
        visit.edit(BeyondOnRatings, user=(user + step) % len(lists.before.lists))

    previous = Button("Previous user", "Previous user", "Show the list of the previous user", partial(move_by, -1))
    following = Button("Next user", "Next user", "Show the list of the next user", partial(move_by, 1))
    return parts.buttons("user", [previous, following])


LESSON = Lesson(solve=solve, board=board)
