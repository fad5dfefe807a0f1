"""Questions of judgement, from questions.toml. Every choice is answered with its reason and a case that shows it."""

import tomllib
from functools import partial
from typing import Any

import streamlit as st

from pages.kit import prose, text
from pages.kit.session import visit
from pages.kit.state import State, number


class Judgement(State):
    kind = "judgement"
    question: int = number("Question", 1, 1, 1_000)  # links hold it, so a new one goes at the end of the file


def questions(source: str) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = tomllib.loads(source)["question"]
    return found


def show() -> None:
    prose.headed("judgement")
    asked = questions(visit.current().topic.read("questions.toml"))
    place = min(visit.state(Judgement).question, len(asked))
    question, chosen = asked[place - 1], visit.memory(dict, "judgement")
    with st.container(border=True, gap="xsmall"):
        st.markdown(f"**{place} of {len(asked)}.** {question['asks']}")
        with text.row():
            for n, option in enumerate(question["choice"]):
                look: Any = "primary" if chosen.get(place) == n else "secondary"
                st.button(option["says"], f"choice-{place}-{n}", type=look, on_click=chosen.update, args=({place: n},))
        if chosen.get(place) in range(len(question["choice"])):
            _answer(question["choice"][chosen[place]])
    with text.row():
        for label, by in (("Previous question", -1), ("Next question", 1)):
            st.button(
                label,
                key=f"repeatable-question{by:+}",
                on_click=partial(visit.edit, Judgement, question=(place - 1 + by) % len(asked) + 1),
            )


def _answer(option: dict[str, Any]) -> None:
    """The link opens another tab, so that the question stays."""
    page, case = option["see"]
    topic = next(topic for topic in visit.current().topics if topic.name == page)
    title = prose.section(f"case-{case}", topic=topic).partition("\n")[0].lstrip("# ")
    link = f"[See it in {topic.label}: {title}](./{page}?case={case})"
    if option.get("right"):
        st.success(f"**Yes.** {option['why']} {link}")
    else:
        st.error(f"**Not this one.** {option['why']} {link}")
