"""What the page Compare says about its built-in models: a line on each, and the section that shows their code."""

import html
from pathlib import Path

import streamlit as st

import recsys_core
from pages.kit import prose, text
from pages.kit.session import selection, visit
from recsys_core.recommenders import registry

PROJECT_FOLDER = Path(recsys_core.__file__).parents[1]
# The page that teaches each model, by the model's key. Some models have none.
LESSONS = {
    "item-knn": "neighbours",
    "rating-knn": "neighbours",
    "user-knn": "neighbours",
    "factorization": "factors",
    "bpr": "xclimf",
    "xclimf-original": "xclimf",
    "xclimf-repaired": "xclimf",
}


def about_each() -> dict[str, str]:
    """Return a line of HTML for each model, by its label. The line says what the model is, and links to its lesson."""
    lines = {}
    for key, label in registry.LABELS.items():
        lines[label] = html.escape(registry.spec(key).description)
        if key in LESSONS:
            lesson = visit.current().topic_named(LESSONS[key])
            lines[label] += " " + lesson.link(f"Lesson: {lesson.label}")
    return lines


def show_code() -> None:
    """Draw a menu of the models, and the code of the one that the reader chooses."""
    st.header("The code of the models", anchor=False)
    prose.show("models")
    if key := _model_menu():
        _show_code(key)


def _model_menu() -> str | None:
    """Draw a menu of the models, and return the key of the chosen one, if any."""
    menu_key = "code-of-model"
    selection.restore(menu_key, registry.KEYS)
    return st.selectbox(
        "Read the code of",
        registry.KEYS,
        index=None,
        format_func=registry.label,
        placeholder="Choose a model",
        filter_mode=None,
        key=menu_key,
        on_change=selection.store,
        args=(menu_key,),
        width=text.MENU_WIDTH,
    )


def _show_code(key: str) -> None:
    """Draw a model's plain version, and say where the fast one is if there is one."""
    spec = registry.spec(key)
    if spec.fast_file:
        fast_file = Path(spec.fast_file).relative_to(PROJECT_FOLDER).as_posix()
        st.markdown(
            "This is the plain version, whose code follows the equations. The app runs a faster version with the same "
            f"results, which is in `{fast_file}`. If that version uses an approximation on large data, the text "
            "below says so."
        )
    st.code(Path(spec.plain_file).read_text(encoding="utf-8"), "python")
