"""The comparison of recommenders: its protocol, its table and what it shows."""

import streamlit as st

from pages.kit import charts, controls, explorer, live, prose, text, visit, waiting
from pages.topics.compare.page import Protocol
from recsys_core import limits
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.comparison import Estimate, Scoreboard, Standing, compare, scoreboards
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import DISCOUNTS, Needs
from recsys_core.recommenders import entrants
from recsys_core.recommenders.xclimf.model import REPAIRED
from recsys_core.recommenders.xclimf.training import check_budget
from recsys_core.worked.export import markdown_table

ENTRANTS = entrants()


def draw() -> None:
    live.part(_work)
    if not visit.current().presenting:
        title, body = prose.titled("models")
        table = {"Model": [each.name for each in ENTRANTS], "Its score for an item": [e.about for e in ENTRANTS]}
        st.expander(title).markdown(f"{markdown_table(table)}\n\n{body}")


def _work() -> None:
    state = visit.state(Protocol)
    scoring = "candidates", "k", "threshold", "gain", "discount"
    controls.row(Protocol, "data", *state.split_fields, *scoring, key="settings-protocol")
    with text.refusals():
        parts = state.parts()
        check_budget(parts.train, limits.FACTORS)
        models, rules = {each.name: each.make(state.seed) for each in ENTRANTS}, state.rules(parts)
        comparison = waiting.result("comparison", parts, compare(parts, models), state.is_shared)
        boards = waiting.result("scoreboards", (parts, rules), scoreboards(comparison, rules))
        _table(boards[state.candidates])
        _details(boards, state.candidates, f"{parts.name}-{parts.source}-{parts.seed}")


def _table(board: Scoreboard) -> None:
    st.markdown(_lesson(board))
    columns = {"Model": board.models}
    for key, standing in board.standings.items():
        columns[METRICS[key].at(board.rules.k)] = [_cell(standing, model) for model in board.models]
    for key, values in board.overall.items():
        columns[METRICS[key].label] = [f"{values[model]:.1%}" for model in board.models]
    with st.container(key="scoreboard"):
        text.table(columns, "Every model under every metric")
    rules = board.rules
    st.caption(
        "★ best; ≈ within noise of the best. "
        f"{len(board.users):,} users, top {rules.k}, relevant from {rules.threshold:g}, {rules.gain} gain, "
        f"discount {DISCOUNTS[rules.discount]}. {prose.section('table')}"
    )
    text.notes(board.notes)
    with st.container(horizontal=True):
        text.download("Results", "results", board.summary)
        text.download("Scores of each user", "scores-per-user", board.by_user)


def _details(boards: dict[str, Scoreboard], candidates: str, key: str) -> None:
    board = boards[candidates]
    st.header("How the protocol changes the winner", anchor=False)
    prose.show("candidates")
    ranked = {each: METRICS[each] for each in board.standings if METRICS[each].needs is Needs.RANKS}
    metric = explorer.choose("Metric", ranked, "compared-metric")
    left, right = st.columns(2, gap="medium")
    with left:
        _chart(metric.at(board.rules.k), board.standings[metric.key])
    with right:
        standings = [each.standings[metric.key] for each in boards.values()]
        winners = {
            "Candidates": [KINDS[kind] for kind in boards],
            "Winner": [standing.best for standing in standings],
            metric.at(board.rules.k): [f"{standing.estimates[standing.best].mean:.3f}" for standing in standings],
            "Within noise of it": ["; ".join(standing.within_noise) or "none" for standing in standings],
        }
        text.table(winners, "The winner under each choice of candidates")

    st.header("One user, worked out", anchor=False)
    model = st.selectbox("Model", board.models, board.models.index(REPAIRED.name), key="compared-model", width=300)
    values = board.scores[model][metric.key].per_user
    explorer.explore(metric, board.users, values, lambda user: board.worked(metric, model, user), key)


def _lesson(board: Scoreboard) -> str:
    predictor, ranking = board.standings["rmse"], board.standings.get("ndcg")
    if not ranking:
        return f"**{predictor.best}** has the best RMSE. No held-out rating has any gain, so NDCG is undefined."
    place = list(ranking.estimates).index(predictor.best) + 1
    if place == 1:
        return f"Under this protocol **{predictor.best}** has both the best RMSE and the best NDCG."
    noise = ", though the gap is within noise" if predictor.best in ranking.within_noise else ""
    return (
        f"**{predictor.best}** has the best RMSE, but comes number {place} of {len(board.models)} on NDCG. "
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
    above, below = [e.high - e.mean for e in each], [e.mean - e.low for e in each]
    whiskers = {"array": above, "arrayminus": below, "symmetric": False, "color": charts.GREY}
    bars = charts.bars(name, (e.mean for e in each), standing.estimates, orientation="h", error_x=whiskers)
    second, gap = next(iter(standing.behind.items()))
    verdict = "within noise" if second in standing.within_noise else "more than noise"
    finding = f"{standing.best} leads {second} by {gap.mean:.3f} ({_interval(gap)}): {verdict}."
    charts.show("models", [bars], finding, name, charts.axis("", autorange="reversed"), 260)
