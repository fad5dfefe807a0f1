"""The section "Why is my number different?" of the page Your data.

Libraries follow different conventions, so they give different values for one metric on the same predictions. This
section shows what each library would give. The visitor can also type the number that they got somewhere else, and it
then lists the conventions that lead to that number. The sums are in recsys_core/evaluation/differences.py.

An `Alternative` is the metric's `value` under other conventions. Its `because` lists the ones that were changed.
"""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.jobs import waiting
from pages.kit.memory import estimates
from pages.kit.session import visit
from pages.topics.data.states import LONGEST_TYPED_NUMBER, NumberToExplain
from recsys_core.evaluation import differences
from recsys_core.evaluation.differences import Alternative
from recsys_core.evaluation.engine import MatchedLists
from recsys_core.messages import counted
from recsys_core.metrics.base import Conventions, Metric
from recsys_core.practice.answers import TypedNumber, parse
from recsys_core.worked import result

MOST_USERS_TRIED = 30  # among more users, some user's value would fit any number by chance
CLOSEST_SHOWN = 3


@dataclass(frozen=True)
class PossibleSource:
    """A value that the visitor's number may be: the mean or one user's value, under some conventions."""

    whose: str
    alternative: Alternative


def show(
    matched: MatchedLists, job_key: str, conventions: Conventions, metric: Metric, our_mean: float, shown_user: int
) -> None:
    """Draw the section, or raise InputError if what is typed is not a number.

    `job_key` names the predictions. `shown_user` is the index of the user whose calculation is on the page.
    """
    metric_name = metric.at(conventions.k)
    st.subheader("Why is my number different?", anchor=False)
    scoring = differences.by_library(matched, conventions, metric)
    memory = estimates.scoring_predictions(matched)
    by_library = waiting.result("libraries", (job_key, conventions, metric.key), scoring, memory=memory)
    _table_of_libraries(by_library, metric_name, our_mean)

    if typed := _number_box():
        number = parse(typed)
        sources = _possible_sources(matched, job_key, conventions, metric, shown_user)
        _explain(number, sources, metric_name)


def _table_of_libraries(by_library: dict[str, Alternative], metric_name: str, our_mean: float) -> None:
    """Draw our mean, and below it the mean that each library would give and why it differs."""
    scorers = ["RecSys Lab, with the settings above"]
    means = [result(our_mean)]
    causes = [""]
    for library, alternative in by_library.items():
        scorers.append(library)
        means.append(result(alternative.value))
        causes.append(_changes(alternative))
    columns = {"Calculated by": scorers, metric_name: means, "Conventions that cause the difference": causes}
    text.table(columns, f"{metric_name} in other libraries")
    st.caption(prose.section("libraries"))


def _number_box() -> str:
    """Draw the box for the visitor's own number, and return its text."""
    typed = visit.state(NumberToExplain).text
    st.text_input(
        "The number that you got",
        typed,
        LONGEST_TYPED_NUMBER,
        help=prose.section("typed"),
        placeholder="0.8378",
        width=text.MENU_WIDTH,
        **controls.bind(NumberToExplain, "text"),
    )
    return typed.strip()


def _possible_sources(
    matched: MatchedLists, job_key: str, conventions: Conventions, metric: Metric, shown_user: int
) -> list[PossibleSource]:
    """Return the mean under every combination of conventions, and then the same for single users."""
    key = (job_key, conventions, metric.key)
    memory = estimates.scoring_predictions(matched)
    trying_all = differences.by_combination(matched, conventions, metric)
    means = waiting.result("readings", (*key, "all"), trying_all, memory=memory)
    sources = [PossibleSource("The mean of all users", alternative) for alternative in means]
    user_ids = matched.truth.users
    if len(user_ids) == 1:  # that user's value is the mean
        return sources

    users = [shown_user]
    if len(user_ids) <= MOST_USERS_TRIED:
        users += [user for user in range(len(user_ids)) if user != shown_user]
    tried = np.sort(users)  # so that choosing another of them on the page starts no new job
    trying_users = differences.by_user(matched, conventions, metric, tried)
    by_user = waiting.result("users", (*key, *tried), trying_users, memory=memory)
    for user in users:
        sources += [PossibleSource(f"User {user_ids[user]}", alternative) for alternative in by_user[user]]
    return sources


def _explain(number: TypedNumber, sources: list[PossibleSource], metric_name: str) -> None:
    """Draw the sources that give the number, with the fewest changes first. If none does, draw the closest."""

    def distance(source: PossibleSource) -> float:
        return abs(source.alternative.value - number.value)

    # `rounding` is how far the true value may be from what was typed, given how many digits were typed.
    fitting = [source for source in sources if distance(source) <= number.rounding]
    if fitting:
        combinations = counted(len(fitting), "combination")
        advice = ""
        if len(fitting) > 1:
            advice = " If you have more decimal places, type them too, so that fewer combinations match."
        st.markdown(f"**Your number matches {combinations} of conventions.**{advice}")
        shown = sorted(fitting, key=lambda source: len(source.alternative.because))
    else:
        st.markdown(prose.section("no-fit"))
        shown = sorted(sources, key=distance)[:CLOSEST_SHOWN]
    columns = {
        metric_name: [f"{source.alternative.value:.6f}" for source in shown],
        "Whose result": [source.whose for source in shown],
        "Conventions that differ from the settings above": [_changes(source.alternative) for source in shown],
    }
    text.table(columns, "Conventions that fit")


def _changes(alternative: Alternative) -> str:
    """Return the conventions in which an alternative differs from ours, as one text."""
    return "; ".join(alternative.because) or "none"
