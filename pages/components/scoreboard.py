"""The comparison of recommenders: its protocol, its table and what it shows."""

import streamlit as st

from pages.components import charts, prose, settings, state, text, users
from pages.components.controls import Controls
from pages.components.users import LABELS
from recsys_core.holdout.comparison import MODELS, REPAIRED
from recsys_core.holdout.scoreboard import Estimate, Scoreboard, Standing
from recsys_core.worked import LIST_METRICS

CANDIDATES = {"unseen": "All unseen items", "sampled": "Held-out + 100 sampled", "held-out": "Held-out items only"}


def protocol() -> None:
    controls = Controls("compare")
    with st.container(horizontal=True, gap="xsmall", key="settings-protocol"):
        controls.choice("data", "Ratings", {"sample": "MovieLens sample", "own": "Your own"})
        settings.split(controls, state.example("compare")["split"])
        controls.choice("candidates", "Candidates", CANDIDATES)
        controls.number("k", "k", placeholder="auto")
        controls.number("threshold", "Relevant from", 0.5, placeholder="auto")
        settings.gain_and_discount(controls)


def table(board: Scoreboard) -> None:
    st.markdown(_lesson(board))
    columns = {"Model": list(MODELS)}
    for metric, standing in board.standings.items():
        columns[users.name(metric, board.rules.k)] = [_cell(standing, model) for model in MODELS]
    columns["Coverage"] = [f"{board.coverage[model]:.1%}" for model in MODELS]
    with st.container(key="scoreboard"):
        text.table(columns, "Every model under every metric")
    rules = board.rules
    st.caption(
        "★ best; ≈ within noise of the best. "
        f"{len(board.users):,} users, top {rules.k}, relevant from {rules.threshold:g}, {rules.gain} gain, "
        f"{rules.discount} discount. {prose.section('table')}"
    )
    text.notes(board.notes)
    with st.container(horizontal=True):
        text.download("Results", "results", board.summary)
        text.download("Scores of each user", "scores-per-user", board.by_user)


def details(boards: dict[str, Scoreboard], candidates: str, key: str) -> None:
    board = boards[candidates]
    st.header("How the protocol changes the winner", anchor=False)
    prose.show("candidates")
    ranked = [metric for metric in LIST_METRICS if metric in board.standings]
    metric = st.selectbox("Metric", ranked, format_func=LABELS.__getitem__, key="compared-metric", width=300)
    left, right = st.columns(2, gap="medium")
    with left:
        _chart(users.name(metric, board.rules.k), board.standings[metric])
    with right:
        standings = [each.standings[metric] for each in boards.values()]
        winners = {
            "Candidates": [CANDIDATES[kind] for kind in boards],
            "Winner": [standing.best for standing in standings],
            users.name(metric, board.rules.k): [
                f"{standing.estimates[standing.best].mean:.3f}" for standing in standings
            ],
            "Within noise of it": ["; ".join(standing.within_noise) or "none" for standing in standings],
        }
        text.table(winners, "The winner under each choice of candidates")

    st.header("One user, worked out", anchor=False)
    model = st.selectbox("Model", MODELS, MODELS.index(REPAIRED), key="compared-model", width=300)
    values = board.per_user[metric][model]
    users.explore(metric, board.users, values, lambda row: LIST_METRICS[metric](board.listing(model, row)), key)


def _lesson(board: Scoreboard) -> str:
    predictor, ranking = board.standings["rmse"], board.standings.get("ndcg")
    if not ranking:
        return f"**{predictor.best}** has the best RMSE. No held-out rating has any gain, so NDCG is undefined."
    place = list(ranking.estimates).index(predictor.best) + 1
    if place == 1:
        return f"Under this protocol **{predictor.best}** has both the best RMSE and the best NDCG."
    noise = ", though the gap is within noise" if predictor.best in ranking.within_noise else ""
    return (
        f"**{predictor.best}** has the best RMSE, but comes number {place} of {len(MODELS)} on NDCG. "
        f"**{ranking.best}** ranks best{noise}."
    )


def _cell(standing: Standing, model: str) -> str:
    if model not in standing.estimates:
        return "only ranks"
    mark = " ★" if model == standing.best else " ≈" if model in standing.within_noise else ""
    return f"{standing.estimates[model].mean:.3f}{mark}\n{_interval(standing.estimates[model])}"


def _interval(estimate: Estimate) -> str:
    return f"{estimate.low:.3f} to {estimate.high:.3f}"


def _chart(name: str, standing: Standing) -> None:
    each = list(standing.estimates.values())
    whiskers = {
        "array": [e.high - e.mean for e in each],
        "arrayminus": [e.mean - e.low for e in each],
        "symmetric": False,
    }
    bars = charts.bars(
        name, (e.mean for e in each), standing.estimates, orientation="h", error_x=whiskers | {"color": charts.GREY}
    )
    second, gap = next(iter(standing.behind.items()))
    verdict = "within noise" if second in standing.within_noise else "more than noise"
    finding = f"{standing.best} leads {second} by {gap.mean:.3f} ({_interval(gap)}): {verdict}."
    charts.show("models", [bars], finding, charts.axis(name), charts.axis("", autorange="reversed"), 260)
