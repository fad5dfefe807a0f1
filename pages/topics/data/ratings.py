"""Uploading ratings, and seeing how they were understood."""

from contextlib import suppress

import numpy as np
import streamlit as st

from pages.kit import charts, prose, text, visit
from pages.topics.compare.page import TOPIC as COMPARE
from pages.topics.compare.page import Protocol
from pages.topics.data import switches, uploads
from pages.topics.data.uploads import Upload
from pages.topics.train.page import TOPIC as TRAIN
from pages.topics.train.page import Training
from recsys_core import InputError, Ratings
from recsys_core.data import times
from recsys_core.data.reading import File, Options
from recsys_core.data.sources import Sent, opened
from recsys_core.data.titles import holds_titles, packed_with
from recsys_core.messages import Level

PLACES = ("titles", "ratings")
ONWARD = {"Train on these": TRAIN, "Compare on these": COMPARE}
EXAMPLES = {
    "A row for each rating, with times": "ratings.csv",
    "A matrix with a film in each row": "films-in-rows.csv",
    "A list of likes for each user": "likes.txt",
    "One person's export": "my-films.csv",
    "JSON lines": "reviews.jsonl",
    "Matrix Market": "ratings.mtx",
}


def show() -> None:
    upload, loaded = uploads.kept("ratings"), visit.current().ratings
    prose.show("ratings")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        uploads.uploader("ratings", "Ratings file", _read_new, several=True)
        with text.row():
            st.button("Try an example survey", on_click=_use_example, args=("survey.csv",))
            st.menu_button("Other kinds", list(EXAMPLES), key="kind-of-ratings", on_click=_use_other_example)
            if upload.is_example:
                text.save(upload.name, upload.name, upload.files[0].data, type="tertiary")
    with right, st.form("paste", border=False):
        st.text_area("Or paste a table", key="pasted", height=68, persist_state="session")
        st.form_submit_button(
            "Read the pasted table",
            on_click=lambda: _use(File("pasted text", st.session_state["pasted"].encode(errors="replace"))),
        )

    with st.container(key="outcome-ratings", gap="small"):
        switches.problems(PLACES, _read, "The ratings loaded before are still in use." if loaded else "")
        if uploads.kept("titles").files and not upload.files:
            st.info(text.safe(f"{uploads.kept('titles').name} gives the titles of items. Now add the ratings."))
        if loaded and not upload.problem:
            _summary(loaded)
    switches.reveal("outcome-ratings")
    with st.container():
        if upload.files:
            with st.expander("Correct a guess", expanded=bool(upload.problem) or upload.is_corrected):
                switches.show("ratings", "rating", _read)
                uploads.uploader("titles", "Titles file: an id, a title and any genres in each row", _read)
    if loaded:
        if upload.problem:
            _summary(loaded)
        _preview(loaded)


def _use(file: File, is_example: bool = False) -> None:
    uploads.put("ratings", [file], is_example)
    _read_new()


def _use_example(name: str) -> None:
    _use(uploads.example(name), is_example=True)


def _use_other_example() -> None:
    _use_example(EXAMPLES[st.session_state["kind-of-ratings"]])


def _read_new() -> None:
    _read(is_new=True)


def _read(is_new: bool = False) -> None:
    """A new file may turn out to hold titles. New ratings drop the titles of the old."""

    def attempt(titles: Upload, upload: Upload) -> Ratings | None:
        if not upload.files:
            return None
        named = []
        if titles.files:
            with titles.reading("ratings") as reading:
                named = reading.files[:1]
        with upload.reading("ratings") as reading:
            return Ratings.read(reading, named + packed_with(reading))

    def read(titles: Upload, upload: Upload) -> Ratings | None:
        if is_new and _are_titles(upload.files):
            titles.take(upload.files)
            upload.go_back()
        elif is_new and upload.good and upload.good.files:
            titles.take([])
        return attempt(titles, upload)

    def use(found: Ratings | None) -> None:
        if found:
            _put_in_use(found)

    uploads.read_in_turn(PLACES, read, use)


def _put_in_use(ratings: Ratings) -> None:
    visit.current().ratings = ratings
    for kind in (Training, Protocol):
        visit.edit(kind, data="own")


def adopt(ratings: Ratings, file: File) -> None:
    """Ratings from another page, as if they had been read from this file."""
    for place, files in zip(PLACES, ([], [file])):
        uploads.kept(place).take(files)
        uploads.kept(place).good = Upload(files)
    _put_in_use(ratings)


def _are_titles(files: list[File]) -> bool:
    """Of a large text file, its start is enough to tell."""
    file = files[0] if len(files[0].data) < 2**20 else File(files[0].name, files[0].data[: 2**20].rpartition(b"\n")[0])
    with suppress(InputError), opened(Sent([file]), Options(), "ratings") as reading:
        return len(files) == len(reading.files) == 1 and holds_titles(reading.table, file)
    return False


def _summary(ratings: Ratings) -> None:
    users, items, good = len(ratings.users), len(ratings.items), uploads.kept("ratings").good or Upload()
    st.subheader(f"In use: {text.safe(good.label)}", anchor=False)
    figures = {"Ratings": f"{len(ratings):,}", "Users": f"{users:,}", "Items": f"{items:,}"}
    figures |= {"Density": f"{100 * len(ratings) / (users * items):.3g}%", "Scale": str(ratings.scale)}
    if ratings.titles:
        figures["Titles"] = f"{len(ratings.titles):,}"
    if ratings.genres:
        figures["With genres"] = f"{len(ratings.genres):,}"
    if ratings.times is not None and not np.isnan(ratings.times).all():
        figures["Times"] = " to ".join(map(times.day, np.nanpercentile(ratings.times, [0, 100])))
    text.figures(figures)
    text.notes([switches.labelled(note) for note in ratings.notes if note.level is Level.WARNING])
    with text.row():
        for label, topic in ONWARD.items():
            if st.button(label, icon=":material/arrow_forward:"):
                visit.edit(topic.states[0], data="own")
                st.switch_page(topic.script)


def _preview(ratings: Ratings) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown("**How it was read**")
        st.markdown("\n".join(f"- {text.safe(switches.labelled(note))}" for note in ratings.notes))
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
