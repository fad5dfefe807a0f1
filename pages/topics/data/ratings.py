"""Uploading ratings, and seeing how they were understood."""

import numpy as np
import streamlit as st

from pages.kit import charts, prose, text, visit
from pages.topics.compare.page import Protocol
from pages.topics.data import uploads
from pages.topics.train.page import Training
from recsys_core import Ratings
from recsys_core.data import times
from recsys_core.data.reading import File, Options
from recsys_core.data.reading import ratings as reader
from recsys_core.messages import Level

SURVEY = uploads.example("survey.csv")


def show() -> None:
    upload, loaded = uploads.kept("ratings"), visit.current().ratings
    prose.show("ratings")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        uploads.uploader("ratings", "Ratings file", _read_new, several=True)
        with text.row():
            st.button("Try an example survey", on_click=_use, args=(SURVEY,))
            text.save("Download it", SURVEY.name, SURVEY.data, type="tertiary")
    with right, st.form("paste", border=False):
        st.text_area("Or paste a table", key="pasted", height=68, persist_state="session")
        st.form_submit_button(
            "Read the pasted table",
            on_click=lambda: _use(File("pasted text", st.session_state["pasted"].encode(errors="replace"))),
        )

    with st.container():
        if upload.problem:
            earlier = " The ratings loaded before are still in use." if loaded else ""
            text.error(uploads.as_labelled(upload.problem) + earlier)
    if upload.files:
        with st.expander("Correct a guess", expanded=bool(upload.problem) or upload.options != Options()):
            uploads.switches("ratings", _read)
            uploads.uploader("titles", "Titles file: an id and a title in each row", _read)
    if loaded:
        _preview(loaded)


def _use(file: File) -> None:
    uploads.kept("ratings").take([file])
    visit.remount()
    _read_new()


def _read_new() -> None:
    uploads.kept("titles").take([])
    _read()


def _read() -> None:
    def read(upload: uploads.Upload, titles: uploads.Upload) -> Ratings:
        files, named = upload.unpacked(), list(map(reader.as_titles, titles.files))
        found = reader.read(files, upload.options, named + files)
        upload.in_use = upload.options.member or files[0].name
        return found

    def use(found: Ratings) -> None:
        visit.current().ratings = found
        for kind in (Training, Protocol):
            visit.edit(kind, data="own")

    uploads.read_in_turn(("ratings", "titles"), read, use)


def _preview(ratings: Ratings) -> None:
    users, items = len(ratings.users), len(ratings.items)
    st.subheader(f"In use: {text.safe(uploads.kept('ratings').in_use)}", anchor=False)
    figures = {"Ratings": f"{len(ratings):,}", "Users": f"{users:,}", "Items": f"{items:,}"}
    figures |= {"Density": f"{100 * len(ratings) / (users * items):.3g}%", "Scale": str(ratings.scale)}
    if ratings.times is not None and not np.isnan(ratings.times).all():
        figures["Times"] = " to ".join(map(times.day, np.nanpercentile(ratings.times, [0, 100])))
    with text.figures(figures), st.container(width="content", gap="xsmall"):
        st.page_link("pages/train.py", label="Train on these", icon=":material/arrow_forward:")
        st.page_link("pages/compare.py", label="Compare on these", icon=":material/arrow_forward:")
    text.notes([note for note in ratings.notes if note.level is Level.WARNING])
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown("**How it was read**")
        st.markdown("\n".join(f"- {text.safe(uploads.as_labelled(note))}" for note in ratings.notes))
    with right:
        first = {
            "User": [ratings.users[user] for user in ratings.user_index[:6]],
            "Item": [ratings.title(item) for item in ratings.item_index[:6]],
            "Rating": [f"{value:g}" for value in ratings.values[:6]],
        }
        text.table(first, "The first ratings")
    left, right = st.columns(2, gap="medium")
    with left:
        _histogram(ratings)
    with right:
        _long_tail(ratings)


def _histogram(ratings: Ratings) -> None:
    levels, counts = np.unique(ratings.values, return_counts=True)
    finding = f"The commonest rating is {levels[counts.argmax()]:g}, with {counts.max() / len(ratings):.0%} of them."
    if len(levels) > 30:
        counts, edges = np.histogram(ratings.values, 20)
        levels = (edges[1:] + edges[:-1]) / 2
    bars = charts.bars("Ratings", levels.tolist(), counts.tolist())
    charts.show("ratings", [bars], finding, "Rating", "Ratings", 240)


def _long_tail(ratings: Ratings) -> None:
    counts = np.sort(ratings.item_counts)[::-1]
    head = max(1, len(counts) // 10)
    share = counts[:head].sum() / len(ratings)
    finding = f"The most-rated {head:,} of the {len(counts):,} items: {share:.0%} of the ratings."
    ranks = np.unique(np.geomspace(1, len(counts), 300).round().astype(int))
    curve = charts.line("Ratings", ranks.tolist(), counts[ranks - 1].tolist(), fill="tozeroy")
    charts.show("tail", [curve], finding, "Items, most rated first", "Ratings", 240)
