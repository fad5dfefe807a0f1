"""The long tail, where the models' lists fall on it, and EASE's lists re-ranked."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from pages.kit import bounded, charts, drawing, live, mount, parts, prose, text, visit, waiting
from pages.kit.board.mount import Part
from pages.kit.trained_models.experiment import Experiment, finished
from pages.topics.beyond.page import Real
from recsys_core import Ratings
from recsys_core.arrays import Ints
from recsys_core.experiments.beyond import reranking
from recsys_core.experiments.beyond.reranking import RerankedLists
from recsys_core.messages import Progress, Steps
from recsys_core.metrics import METRICS
from recsys_core.recommenders import registry
from recsys_core.worked import percent

MODELS = "popularity", "ease", "item-knn", "factorization", "random"
RERANKED_KEY = "ease"
RERANKED = registry.label(RERANKED_KEY)
STRENGTHS = [step / 10 for step in range(11)]
# Each slider, the metric that it is meant to raise, and the words at its far end.
SLIDERS = {"variety": ("diversity", "unlike genres"), "rarity": ("novelty", "little known")}

Rerank = Callable[..., RerankedLists]
Curves = dict[str, list[dict[str, float]]]


def draw() -> None:
    state = visit.state(Real)
    experiment = finished(state, MODELS)
    train, rows = experiment.split.train, experiment.model_rows()
    lists = {
        registry.label(key): rows[key].entry.output.items["unseen"][:, : experiment.conventions.k]
        for key in MODELS
        if key in rows
    }
    _tail(train, lists)
    text.caption(experiment.protocol)
    text.notes(experiment.notes)

    st.subheader("Trade some accuracy away", anchor=False)
    prose.show("rerank")
    sliders = list(SLIDERS) if train.genres else ["rarity"]
    if not train.genres:
        st.info(prose.section("no-genres"))
    rerank = partial(
        reranking.rerank_and_score, experiment.held, rows[RERANKED_KEY].entry.output, experiment.conventions
    )
    key = "trade-off", experiment.split.key, experiment.conventions
    curves = waiting.result("beyond-curves", key, _curves(rerank, sliders), state.is_shared)
    live.part(partial(_trade, experiment, rerank, curves))
    state.conclude("real-reading")


def _tail(train: Ratings, lists: dict[str, Ints]) -> None:
    counts, (head, middle) = np.sort(train.item_counts)[::-1], reranking.band_ends(train)
    bands = {
        f"Head: the top {percent(head / len(counts))}": (0, head),
        f"Middle: the next {percent((middle - head) / len(counts))}": (head, middle),
        "Tail: the rest": (middle, len(counts)),
    }
    areas = []
    for style, (name, (first, end)) in enumerate(bands.items()):
        places = np.unique(np.geomspace(first + 1, max(end, first + 1), 60).astype(int).clip(max=len(counts)))
        areas.append(charts.line(name, places.tolist(), counts[places - 1].tolist(), style, fill="tozeroy"))
    shares = {
        name: reranking.band_shares(train, items) for name, items in {"The ratings": train.item_index, **lists}.items()
    }
    bars = [
        charts.bars(band, [each[style] for each in shares.values()], shares, style, orientation="h")
        for style, band in enumerate(bands)
    ]
    left, right = st.columns(2, gap="medium")
    with left:
        finding = (
            f"The head, {head:,} of {len(counts):,} items, has {percent(shares['The ratings'][0])} of the ratings."
        )
        charts.show("tail", areas, finding, "Items, most rated first", "Ratings")
    with right:
        in_head, _, in_tail = shares[RERANKED]
        finding = f"The head fills {percent(in_head)} of {RERANKED}'s lists, and the tail {percent(in_tail)}."
        x, y = charts.axis("Where the recommendations fall", tickformat=".0%"), charts.axis("", autorange="reversed")
        charts.show("bands", bars, finding, x, y, barmode="stack", showlegend=False)


def _curves(rerank: Rerank, sliders: list[str]) -> Steps[Curves]:
    """Each slider from end to end, with the other at 0."""
    curves: Curves = {slider: [] for slider in sliders}
    for strength in STRENGTHS:
        for slider, points in curves.items():
            yield Progress(strength, "Re-ranking")
            points.append(rerank(**dict.fromkeys(SLIDERS, 0.0) | {slider: strength}).values)
    return curves


def _trade(experiment: Experiment, rerank: Rerank, curves: Curves) -> None:
    state, k = visit.state(Real), experiment.conventions.k
    start = experiment.derived("start", partial(rerank, variety=0, rarity=0))
    sliders = {"variety": state.variety if "variety" in curves else 0, "rarity": state.rarity}
    now = experiment.derived("now", partial(rerank, **sliders), *sliders.values())
    defined = [METRICS[key] for key, value in now.values.items() if not np.isnan(value)]
    figures = {each.at(k): each.show(now.values[each.key]) for each in defined}
    before = {each.at(k): f"{RERANKED} alone: {each.show(start.values[each.key])}" for each in defined}
    users = len(start.lists)
    user = start.typical if state.user is None else min(state.user, users - 1)
    turns = [
        parts.Button(label, label, "Show another user's list", partial(_turn, user, by, users))
        for label, by in (("Previous user", -1), ("Next user", 1))
    ]
    board = [
        *(drawing.setting_slider(state, each, partial(visit.put, Real), ("off", SLIDERS[each][1])) for each in curves),
        parts.figures(figures, remarks=before),
        _films(experiment, user, now.lists[user], start.lists[user]),
        *(_plot(SLIDERS[each][0], points, now.values, k) for each, points in curves.items()),
        parts.buttons("user", turns),
    ]
    mount.show("beyond-real", [part for part in board if part])


def _turn(shown: int, by: int, users: int) -> None:
    chosen = visit.state(Real).user
    visit.look(Real, user=((shown if chosen is None else chosen) + by) % users)


def _films(experiment: Experiment, user: int, top: Ints, before: Ints) -> Part:
    train, truth, top = experiment.split.train, experiment.held.truth, top[top >= 0]
    held_out, title = dict(zip(*truth.rated_by(user))), f"The list of user {truth.users[user]}"
    columns = {
        title: [("" if item in before else "NEW · ") + train.title(item) for item in top],
        "Genres": [", ".join(train.genres.get(train.items[item], ())) for item in top],
        "Raters": [f"{train.item_counts[item]:,}" for item in top],
        "Held-out rating": [f"{held_out[item]:g}" if item in held_out else "" for item in top],
    }
    return bounded.shown("films", title, columns, ())


def _plot(key: str, curve: list[dict[str, float]], now: dict[str, float], k: int | None) -> Part | None:
    *points, here = [(each[key], each["ndcg"]) for each in (*curve, now)]
    if np.isnan([*points, here]).any():
        return None
    across, up = zip(*points, here)
    margin, label = max(0.05 * (max(across) - min(across)), 0.01), METRICS[key].label
    axes = (
        drawing.axis(min(across) - margin, max(across) + margin, label, 4),
        drawing.axis(0, 1.1 * max(up) or 1, METRICS["ndcg"].at(k), 4),
    )
    shapes = [drawing.line(points, "grey"), drawing.dot(points[0], "grey"), drawing.dot(here, "blue now")]
    legend = {"blue round": "Now", "grey": "One slider, from end to end"}
    return drawing.plot(f"trade-{key}", axes, shapes, f"NDCG against {key}.", legend)
