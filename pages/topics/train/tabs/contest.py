"""The tab "Four objectives": the same model trained for each objective, and judged by three metrics."""

from collections.abc import Hashable
from functools import partial

import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.jobs import waiting
from pages.kit.memory import estimates
from pages.kit.session import visit
from pages.topics.train.state import OBJECTIVE_LABELS, Contest
from recsys_core.evaluation.standing import Standing
from recsys_core.messages import Note, counted, in_a_list
from recsys_core.metrics import METRICS
from recsys_core.recommenders import registry
from recsys_core.recommenders.descent.budget import check_budget
from recsys_core.splits import Split
from recsys_core.training import contest
from recsys_core.training.contest import ByMetric
from recsys_core.training.objectives import OBJECTIVES, tuned_settings
from recsys_core.training.run import Setup

JUDGED_BY = ("rmse", "auc", "ndcg")
BASELINES = ("popularity", "ease")  # which have no factors, and show what a good result is


def show() -> None:
    state = visit.state(Contest)
    st.markdown(prose.section("contest"))
    with text.row(align="bottom", key="settings-contest"):
        controls.show(Contest, "data", "factors", "seed")
        if not state.running:
            st.button("Train all four", type="primary", on_click=partial(visit.edit, Contest, running=1))
    if not state.running:
        return

    split = state.make_split()
    check_budget(split.train, state.factors)
    setups = {}
    results = {}
    for key, label in OBJECTIVE_LABELS.items():
        setups[label] = Setup(split, key, tuned_settings(split.train, key, state.factors))
        judging = contest.judge_objective(setups[label], f"Training with objective {len(setups)} of 4: {label}")
        memory = estimates.training(split.train, state.factors) + estimates.results(split)
        job_key: Hashable = ("contest", setups[label])
        results[label] = waiting.result(f"contest/{key}", job_key, judging, state.is_shared, memory=memory)
    for key in BASELINES:
        label = registry.label(key)
        judging = contest.judge_rival(split, key)
        memory = estimates.comparison(split, [key])
        job_key = ("contest", split.key, key)
        results[label] = waiting.result(f"contest/{key}", job_key, judging, state.is_shared, memory=memory)
    _show_results(split, setups, results)
    state.conclude("contest-reading")


def _show_results(split: Split, setups: dict[str, Setup], results: dict[str, ByMetric]) -> None:
    """Show a row for each model, with a star for the best objective on each metric, and then the verdicts."""
    columns = {"Objective or baseline": list(results)}
    verdicts = []
    shortages = []  # of the metrics that get no column, since the data are too few
    for key in JUDGED_BY:
        metric = METRICS[key]
        label = metric.at(split.usual_k)
        of_objectives = {name: results[name][key] for name in setups if key in results[name]}
        if not of_objectives:
            continue
        user_count = int(((split.train.user_counts > 0) & (split.test.user_counts > 0)).sum())
        standing = Standing(of_objectives, metric.lower_is_better, user_count)
        if shortage := contest.shortage(split, standing, key):
            shortages.append(shortage)
            continue
        best, *tied = standing.leaders
        marks = {best: "★"} | dict.fromkeys(tied, "≈")
        heading = f"{label} ({'lower' if metric.lower_is_better else 'higher'} is better)"
        columns[heading] = [_cell(by_metric, key, marks.get(name, "")) for name, by_metric in results.items()]
        doubt = f", but its difference from {in_a_list(tied)} is not statistically significant" if tied else ""
        verdicts.append(f"On {label}, the best objective is **{best}**{doubt}.")
    columns["Hyperparameters"] = [
        _settings(setups[name]) if name in setups else "A baseline, which has no factors" for name in results
    ]

    if verdicts:
        st.markdown(" ".join(verdicts))
        text.table(columns, "The four objectives", css_class="whole")
        st.caption(f"{text.safe(split.explained)} {prose.section('contest-method')}")
    if shortages:
        findings = [f"{shortage.finding} {shortage.cause}" for shortage in shortages]
        text.notes([Note(sentences) for sentences in [*findings, shortages[0].advice]])
    text.notes(split.notes)


def _cell(by_metric: ByMetric, key: str, mark: str) -> str:
    if key not in by_metric:
        return ""
    return f"{METRICS[key].show(by_metric[key].mean)} {mark}".strip()


def _settings(setup: Setup) -> str:
    """Return all the settings of an objective's run, in words."""
    settings = setup.settings
    objective = OBJECTIVES[setup.objective]
    return (
        f"{counted(settings.factors, 'factor')}, {settings.max_epochs} epochs, "
        f"learning rate {settings.learning_rate:.3g}, regularisation {settings.regularization:g}, "
        f"{objective.own_start}, {objective.steps}"
    )
