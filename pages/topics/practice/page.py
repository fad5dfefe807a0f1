"""The practice page's exercise, and sheets of its variants for a class."""

from dataclasses import dataclass, field
from functools import partial
from string import ascii_uppercase
from typing import Self

import streamlit as st

from pages.kit import controls, live, prose, text
from pages.kit.board import mount, parts
from pages.kit.session import visit
from pages.kit.state import State, choice, number
from pages.kit.steps import calculation, presenter
from pages.kit.topic import Topic
from pages.topics.practice import goal, judgement, sheet
from recsys_core.exercise_bank import LABELS, exercise, is_revised
from recsys_core.practice import answers, offers, typeset
from recsys_core.practice.editions import CURRENT_EDITION, FIRST_EDITION
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import ROUNDED, diagnosis_heading


class Practice(State):
    kind = "practice"
    metric: str = choice("Exercise on", "mae", LABELS)
    level: int = choice("Level", 1, sheet.LEVELS)
    seed: int = number("Exercise number", 1, 0, 999_999)
    edition: int = choice("Edition", CURRENT_EDITION, (FIRST_EDITION, CURRENT_EDITION))

    def changed(self, **changes: object) -> Self:
        """Return it with these changes. An old link keeps its one exercise, and any other is of the current edition."""
        if any(getattr(self, name) != value for name, value in changes.items()):
            changes.setdefault("edition", CURRENT_EDITION)
        return super().changed(**changes)


@dataclass
class Attempt:
    typed: dict[str, str] = field(default_factory=dict)
    checked: dict[str, str] | None = None
    is_hinted: bool = False
    is_solved: bool = False


def draw() -> None:
    _exercise()
    chosen = visit.state(Practice)
    sheet.show(chosen.metric, chosen.level, chosen.edition)
    judgement.show()
    st.header("Reach a goal", anchor=False)
    goal.show()


def _exercise() -> None:
    chosen = visit.state(Practice)
    with text.row(align="bottom", key="settings"):
        controls.show(Practice, "metric", "level", "seed")
        st.button(
            "Next exercise",
            key="repeatable-exercise",
            on_click=partial(visit.edit, Practice, seed=(chosen.seed + 1) % 1_000_000),
        )
    if chosen.edition == FIRST_EDITION and is_revised(chosen.metric, chosen.level):
        st.caption(prose.section("first-edition"))
    task = exercise(chosen.metric, chosen.level, chosen.seed, edition=chosen.edition)
    name = f"{chosen.metric}-{chosen.level}-{chosen.seed}-{chosen.edition}"
    attempt = visit.memory(Attempt, name)

    left, right = st.columns([2, 3], gap="medium")
    with left:
        st.markdown(f"**{typeset.task(task.task, text.safe)}**")
        text.table(task.table, "The exercise", "whole")
        if visit.is_presenting():
            ask = presenter.ask_button(partial(offers.offer_exercise, task), "solution")
            mount.show("ask", [parts.buttons("ask", [ask])])
    with right, st.container(gap="xsmall"):
        with st.container(border=True, gap="xsmall", key="answers"):
            with text.row(align="bottom"):
                # These keys do not change with the visit, so a browser that reconnects brings the answers back.
                attempt.typed = {
                    asked: st.text_input(asked, attempt.typed.get(asked, ""), 40, f"{name}-{asked}", autocomplete="off")
                    for asked in task.answers
                }
            st.caption(prose.section("how"))
            if st.button("Check", type="primary"):
                attempt.checked = attempt.typed
        with st.container(), text.refusals():
            if attempt.checked == attempt.typed:
                _feedback(task, attempt.typed)
        with text.row():
            for label, wanted in (("Hint", "is_hinted"), ("Worked solution", "is_solved")):
                st.button(label, on_click=setattr, args=(attempt, wanted, True), disabled=getattr(attempt, wanted))
        if attempt.is_hinted:
            captions = " ".join(step.caption for step in task.solution()[0].steps)
            st.info(prose.section(f"hint-{chosen.metric}", default=captions))
    if attempt.is_solved:
        *users, last = task.solution()
        for user, worked in zip(ascii_uppercase, users):
            with st.expander(f"User {user}"):
                calculation.panel(f"solution-{user}").markdown(calculation.steps(worked.steps))
        calculation.read_only(last, "solution", about=name)


def _feedback(task: Exercise, typed: dict[str, str]) -> None:
    given = {name: answers.parse(words).value for name, words in typed.items() if words.strip()}
    wrong, missing = task.wrong(given), [name for name in task.answers if name not in given]
    mistakes = task.diagnose(given)
    if mistakes == [ROUNDED]:
        st.warning(f"**Nearly: {', '.join(wrong)}.** {ROUNDED}")
    elif wrong:
        listed = "".join(f"\n- {text.safe(mistake)}" for mistake in mistakes)
        st.error(f"**Not yet: {', '.join(wrong)}.** {diagnosis_heading(mistakes)}\n{listed}")
    elif missing:
        st.info(f"{'Right so far. ' * bool(given)}Still to fill in: {', '.join(missing)}.")
    else:
        st.success("All correct.")


STATES = Practice, goal.Goal, judgement.Judgement
TOPIC = Topic(
    __file__, "Practice", "Practice", "Your turn", 110, partial(live.show, "practice", draw), STATES, leads_on=False
)
