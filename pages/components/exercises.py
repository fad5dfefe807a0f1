"""The practice page's three parts: an exercise, goals to reach, and sheets for a class."""

import secrets
from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.components import calculation, editor, prose, state, text
from pages.components.controls import Controls
from pages.components.users import LABELS
from recsys_core import InputError
from recsys_core.examples.kinds import PRACTICE_METRICS
from recsys_core.practice import answers, goals, sheets
from recsys_core.practice.exercises import Exercise, exercise
from recsys_core.practice.mistakes import MISTAKES
from recsys_core.worked.printing import result

LEVELS = {1: "1: warm-up", 2: "2: usual", 3: "3: harder"}


def one_exercise() -> None:
    chosen, controls = state.example("practice"), Controls("practice")
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom", key="settings"):
        controls.choice("metric", "Metric", {metric: LABELS[metric] for metric in PRACTICE_METRICS})
        controls.choice("level", "Level", LEVELS)
        controls.number("seed", "Exercise number")
        st.button("Next exercise", on_click=state.load, args=("practice", {"seed": (chosen["seed"] + 1) % 1_000_000}))
    task, name = exercise(**chosen), "-".join(map(str, chosen.values()))
    if st.session_state.get("attempt", {}).get("name") != name:
        st.session_state["attempt"] = {"name": name, "typed": {}, "help": 0}
    attempt = st.session_state["attempt"]

    left, right = st.columns([2, 3], gap="medium")
    with left:
        st.markdown(f"**{text.safe(task.task)}**")
        text.table(task.table, "The exercise")
    with right, st.container(gap="xsmall"):
        with st.container(border=True, gap="xsmall"):
            with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
                attempt["typed"] = {
                    question: st.text_input(
                        question, attempt["typed"].get(question, ""), 40, state.key(name, question), autocomplete="off"
                    )
                    for question in task.answers
                }
            st.caption(prose.section("how"))
            if st.button("Check", type="primary"):
                attempt["checked"] = attempt["typed"]
        with st.container():
            if attempt.get("checked") == attempt["typed"]:
                _feedback(task, attempt["typed"])
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Hint", on_click=attempt.update, kwargs={"help": 1}, disabled=attempt["help"] > 0)
            st.button("Worked solution", on_click=attempt.update, kwargs={"help": 2}, disabled=attempt["help"] != 1)
        if attempt["help"]:
            st.info(prose.section(f"hint-{task.metric}"))
    if attempt["help"] == 2:
        *users, last = task.solution()
        for user, worked in zip("ABC", users):
            with st.expander(f"User {user}"):
                calculation.steps(worked.steps, f"solution-{user}")
        calculation.read_only(last, "solution")


def _feedback(task: Exercise, typed: dict[str, str]) -> None:
    try:
        given = {name: answers.parse(words).value for name, words in typed.items() if words.strip()}
    except InputError as problem:
        text.error(problem)
        return
    wrong, missing = task.wrong(given), [name for name in task.answers if name not in given]
    if wrong:
        slips = [text.safe(MISTAKES[slip]) for slip in task.diagnose(given)]
        lead = "This slip gives your answer:" if len(slips) == 1 else "Any of these slips gives your answer:"
        lead = lead if slips else "No common slip gives that. Check the arithmetic, or take the hint."
        st.error(f"**Not yet: {', '.join(wrong)}.** {lead}\n" + "".join(f"\n- {slip}" for slip in slips))
    elif missing:
        st.info(f"{'Right so far. ' * bool(given)}Still to fill in: {', '.join(missing)}.")
    else:
        st.success("All right.")


def goal() -> None:
    example, controls = state.example("goal"), Controls("goal")
    prose.show("goals")
    left, right = st.columns([2, 3], gap="medium")
    with left, st.container(gap="xsmall"):
        editor.table("goal", "table", "The table to edit")
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            controls.history({"table": state.DEFAULTS["goal"]["table"]})
            editor.mode_switch()
    with right:
        controls.choice("goal", "Goal", {name: each.words for name, each in goals.GOALS.items()})
        try:
            values, is_met, notes = goals.attempt(example["goal"], example["table"])
        except InputError as problem:
            text.error(problem)
            return
        with st.container(horizontal=True, gap="medium"):
            for name, value in values.items():
                st.metric(name, result(value), width="content")
        (st.success if is_met else st.info)("Goal reached." if is_met else "Not there yet.")
        text.notes(notes)


def sheet() -> None:
    chosen = state.example("practice")
    with st.expander("For teachers: a sheet of variants"):
        st.markdown(prose.section("sheet"))
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom", key="settings-sheet"):
            count = st.number_input("Variants", 1, sheets.MOST_VARIANTS, 10)
            st.session_state.setdefault("sheet-seed", secrets.randbelow(10**9))
            seed = st.number_input("Sheet number", 0, 10**9, key="sheet-seed", persist_state="session")
            for label, suffix, convert in (("LaTeX", "tex", sheets.to_latex), ("Markdown", "md", sheets.to_markdown)):
                make = partial(_sheet, convert, chosen["metric"], chosen["level"], seed, count)
                st.download_button(f"{label} sheet", make, f"{chosen['metric']}-sheet.{suffix}", on_click="ignore")


def _sheet(convert: Callable[[list[Exercise]], str], metric: str, level: int, seed: int, count: int) -> str:
    return convert(sheets.variants(metric, level, seed, count))
