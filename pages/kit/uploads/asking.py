"""The reader's questions and refusals, in words and buttons for a page."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.kit import text
from pages.kit.session import visit
from pages.kit.uploads import switches
from pages.kit.uploads.places import News, Upload, changer, kept
from recsys_core.reading.questions import Choice, ReadProblem


def show(
    problem: ReadProblem, key: str, answer: Callable[[Choice], None], dismiss: Callable[[], None], then: str
) -> None:
    """Show a question with a button for each choice, or else a refusal. `then` says what is in use meanwhile."""
    if problem.question:
        st.warning(f"{text.safe(problem.statement)} **{text.safe(problem.question.text)}**", icon=":material/help:")
    else:
        text.error(f"{problem.statement} {switches.advice(problem.switches)}".strip())
    with text.row():
        for number, choice in enumerate(problem.question.choices if problem.question else ()):
            label, own_key = text.safe(choice.meaning), visit.key("answer", key, number)
            st.button(label, own_key, on_click=answer, args=(choice,), wrap=True)
        st.button("Dismiss", f"dismiss-{key}", on_click=dismiss, icon=":material/close:", type="tertiary")
    if then:
        st.caption(then)


def about_places(names: tuple[str, ...], read: Callable[[], None], then: str, after: Callable[[], None]) -> None:
    """Show what keeps any of these places from being read. `after` follows a dismissal."""

    def dismiss() -> None:
        for upload in map(kept, names):
            if upload.problem or upload.is_lent or not upload.files:  # a sound file that came meanwhile stays
                upload.go_back()
        visit.renew_widgets()
        after()

    def answer(name: str, choice: Choice) -> None:
        upload = kept(name)
        if upload.problem and (question := upload.problem.question) and question.picks_model:
            upload.models = question
        changer(name, read)(**choice.switches)
        visit.memory(News).is_fresh = True
        visit.renew_widgets()

    for name in names:
        if problem := kept(name).problem:
            show(problem, name, partial(answer, name), dismiss, then)


def other_models(upload: Upload, change: Callable[..., None]) -> None:
    """Beside the results of one of a file's models, offer the others."""
    if upload.models and upload.model:
        choices = upload.models.choices
        index = choices.index(upload.model)
        key = visit.key("several", index)

        def store() -> None:
            unset = {switch: None for each in choices for switch in each.switches}
            change(**unset | dict(choices[st.session_state[key]].switches))

        st.selectbox(
            "Model", range(len(choices)), index, lambda at: choices[at].meaning, key, on_change=store, width=220
        )
