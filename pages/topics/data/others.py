"""Why another library's number differs from ours."""

import numpy as np
import streamlit as st

from pages.kit import prose, text
from pages.kit.jobs import waiting
from recsys_core.evaluation import differences
from recsys_core.evaluation.engine import MatchedLists
from recsys_core.messages import counted
from recsys_core.metrics.base import Conventions, Metric
from recsys_core.practice.answers import parse
from recsys_core.worked import result

TRIED_USERS = 30  # among more, some user would fit any number by chance
MEAN = "The mean of all users"


def show(matched: MatchedLists, key: str, conventions: Conventions, metric: Metric, ours: float, user: int) -> None:
    """`user` is the one whose list is worked out on the page."""
    name, asked = metric.at(conventions.k), (key, conventions, metric.key)
    st.subheader("Why is my number different?", anchor=False)
    readings = waiting.result("libraries", asked, differences.by_library(matched, conventions, metric))
    table = {
        "Scored by": ["RecSys Lab, as set above", *readings],
        name: [result(ours), *(result(each.value) for each in readings.values())],
        "Differs because of": ["", *("; ".join(each.because) or "nothing" for each in readings.values())],
    }
    text.table(table, f"{name} in other libraries")
    st.caption(prose.section("libraries"))
    tip = prose.section("typed")
    if not (
        words := st.text_input("The number that you got", "", 40, help=tip, placeholder="0.8378", width=300).strip()
    ):
        return
    typed, ids = parse(words), matched.truth.users
    every = waiting.result("readings", (*asked, "all"), differences.by_combination(matched, conventions, metric))
    found = [(MEAN, each) for each in every]
    if len(ids) > 1:
        tried = np.arange(len(ids)) if len(ids) <= TRIED_USERS else np.array([user])
        alone = waiting.result("users", (*asked, *tried), differences.by_user(matched, conventions, metric, tried))
        found += [(f"User {ids[at]}", each) for at in sorted(alone, key=user.__ne__) for each in alone[at]]
    fits = [each for each in found if abs(each[1].value - typed.value) <= typed.rounding]
    said = f"**{counted(len(fits), 'combination')} of conventions can give that.** More digits narrow it down."
    st.markdown(said if fits else prose.section("no-fit"))
    closest = sorted(found, key=lambda each: abs(each[1].value - typed.value))[:3]
    whose, shown = zip(*sorted(fits, key=lambda each: len(each[1].because)) or closest)
    changes = ["; ".join(each.because) or "nothing" for each in shown]
    table = {
        name: [f"{each.value:.6f}" for each in shown],
        "Of": list(whose),
        "Changed from the settings above": changes,
    }
    text.table(table, "Conventions that fit")
