"""Two sliders re-rank a real model's lists, for variety and against popularity. That costs some accuracy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from pages.kit.board import drawing, parts, sliders
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.jobs import waiting
from pages.kit.lesson import runner
from pages.kit.lesson.given_data import GivenData
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.session import visit
from pages.kit.table import pictures
from pages.kit.trained_models.experiment import Experiment
from pages.topics.beyond.page import BeyondOnRatings
from recsys_core.experiments.beyond import reranking
from recsys_core.experiments.beyond.reranking import RerankedLists
from recsys_core.messages import Progress, Steps
from recsys_core.metrics import METRICS
from recsys_core.recommenders import registry

MODEL = "ease"
MODEL_LABEL = registry.label(MODEL)
STRENGTHS = [step / 10 for step in range(11)]  # at which each slider's curve is worked out

MetricValues = dict[str, float]  # by the metric's key
Curves = dict[str, list[MetricValues]]  # for each slider's field, the metrics at each of the STRENGTHS


@dataclass(frozen=True)
class RerankingSlider:
    metric: str  # the key of the metric that the slider is meant to raise
    far_end: str  # the words under the slider's right end


SLIDERS = {
    "variety": RerankingSlider("diversity", "unlike genres"),
    "rarity": RerankingSlider("novelty", "little known"),
}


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
    """Work out each slider's curve, and draw the sliders with their results."""
    fields = list(SLIDERS) if experiment.split.train.genres else ["rarity"]
    job_key = "trade-off", experiment.split.key, experiment.conventions
    curves = waiting.result("beyond-curves", job_key, _work_out_curves(experiment, fields), is_shared)
    runner.show(LESSON, GivenData("beyond-real", TradeOff(experiment, curves), BeyondOnRatings))


def _rerank(experiment: Experiment, variety: float = 0, rarity: float = 0) -> RerankedLists:
    """Return the model's lists and their metrics, after re-ranking with these strengths. Both at 0 change nothing."""
    output = experiment.model_rows()[MODEL].entry.output
    return reranking.rerank_and_score(experiment.held, output, experiment.conventions, variety=variety, rarity=rarity)


def _work_out_curves(experiment: Experiment, fields: Sequence[str]) -> Steps[Curves]:
    """Return the metrics as each slider moves from end to end, with the other at 0. It yields progress on the way."""
    curves: Curves = {field: [] for field in fields}
    for strength in STRENGTHS:
        for field in fields:
            yield Progress(strength, "Re-ranking")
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
    """Return the sliders, the metrics, one user's list, a plot for each slider, and buttons to choose the user."""
    lists = scene.result
    if not lists:
        return [scene.notes]
    experiment = scene.table.experiment
    k = experiment.conventions.k
    drawn = []
    for field in scene.table.curves:
        ends = ("off", SLIDERS[field].far_end)
        drawn.append(sliders.for_field(scene.settings, field, visit.setter(BeyondOnRatings), ends))
    drawn += [_figures(lists, k), _one_list(experiment, lists)]
    for field, curve in scene.table.curves.items():
        if plot := _plot(SLIDERS[field].metric, curve, lists.after.values, k):
            drawn.append(plot)
    return [*drawn, _user_buttons(lists)]


def _figures(lists: BeforeAndAfter, k: int | None) -> Part:
    """Return each defined metric after re-ranking, with its earlier value as a remark."""
    values = {}
    remarks = {}
    for key, value in lists.after.values.items():
        if not np.isnan(value):
            metric = METRICS[key]
            values[metric.at(k)] = metric.show(value)
            remarks[metric.at(k)] = f"{MODEL_LABEL} alone: {metric.show(lists.before.values[key])}"
    return parts.figures(values, remarks=remarks)


def _one_list(experiment: Experiment, lists: BeforeAndAfter) -> Part:
    """Return one user's re-ranked list, with the films marked that were not in it before."""
    train = experiment.split.train
    truth = experiment.held.truth
    items = [item for item in lists.after.lists[lists.user] if item >= 0]  # a short list is padded with -1
    old_items = lists.before.lists[lists.user]
    held_out_items, held_out_ratings = truth.rated_by(lists.user)
    held_out = dict(zip(held_out_items, held_out_ratings))
    title = f"The list of user {truth.users[lists.user]}"
    columns = {
        title: [train.title(item) if item in old_items else f"NEW · {train.title(item)}" for item in items],
        "Genres": [", ".join(train.genres.get(train.items[item], ())) for item in items],
        "Raters": [f"{train.item_counts[item]:,}" for item in items],
        "Held-out rating": [f"{held_out[item]:g}" if item in held_out else "" for item in items],
    }
    return pictures.read_only_table("films", title, columns)


def _plot(metric: str, curve: list[MetricValues], now: MetricValues, k: int | None) -> Part | None:
    """Return NDCG against another metric along one slider, with a dot for the present. None if either is undefined."""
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
    legend = {"blue round": "Now", "grey": "One slider, from end to end"}
    return drawing.plot(f"trade-{metric}", (x_axis, y_axis), shapes, f"NDCG against {metric}.", legend)


def _user_buttons(lists: BeforeAndAfter) -> Part:
    """Return the buttons Previous user and Next user. After the last user comes the first again."""

    def move_by(step: int) -> None:
        user = visit.state(BeyondOnRatings).user
        if user is None:
            user = lists.user
        visit.edit(BeyondOnRatings, user=(user + step) % len(lists.before.lists))

    tip = "Show another user's list"
    previous = Button("Previous user", "Previous user", tip, partial(move_by, -1))
    following = Button("Next user", "Next user", tip, partial(move_by, 1))
    return parts.buttons("user", [previous, following])


LESSON = Lesson(solve=solve, board=board)
