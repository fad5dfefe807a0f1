"""The section "The recommenders" of the page Compare: what each built-in model does, and its source code."""

from pathlib import Path

import streamlit as st

import recsys_core
from pages.kit import prose, text
from pages.kit.session import selection, visit
from recsys_core.recommenders import registry

PROJECT_FOLDER = Path(recsys_core.__file__).parents[1]


def show() -> None:
    """Draw a table of the models, and the code of the one that the reader chooses."""
    st.header("The recommenders", anchor=False)
    prose.show("models")
    if not visit.is_presenting():
        descriptions = [registry.spec(key).description for key in registry.KEYS]
        text.table({"Model": list(registry.LABELS.values()), "Its score for an item": descriptions}, "The recommenders")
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
            "This is the plain version, which reads like the equations. A faster version with the same results does "
            f"the work. It is in `{fast_file}`. If it takes a shortcut on large data, the text below says so."
        )
    st.code(Path(spec.plain_file).read_text(encoding="utf-8"), "python")
