"""Uploading ratings, and seeing how they were understood."""

from contextlib import suppress

import numpy as np
import streamlit as st

from pages.kit import charts, prose, text
from pages.kit.session import visit
from pages.kit.uploads import asking, places, switches, understood
from pages.kit.uploads.places import Upload
from pages.topics.compare.page import TOPIC as COMPARE
from pages.topics.compare.page import Protocol
from pages.topics.data.example_files import example
from pages.topics.train.page import TOPIC as TRAIN
from pages.topics.train.page import Training
from recsys_core import InputError, Ratings
from recsys_core.data import times
from recsys_core.messages import counted
from recsys_core.reading.files.archive import File
from recsys_core.reading.options import Options
from recsys_core.reading.ratings import ratings_in
from recsys_core.reading.ratings.titles import holds_titles, title_files_in_archive
from recsys_core.reading.sources import UploadedFiles, opened

FIRST_RATINGS = 4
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
    upload, loaded = places.kept("ratings"), visit.current().ratings
    prose.show("ratings")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        places.uploader("ratings", "Ratings file", _read_new, several=True)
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
        in_use = "The ratings that were loaded before are still in use." if loaded else ""
        asking.about_places(PLACES, _read, in_use, after=lambda: None)
        if places.kept("titles").files and not upload.files:
            st.info(text.safe(f"{places.kept('titles').name} gives the titles of items. Now add the ratings."))
        if loaded and not upload.problem:
            _summary(loaded)
    places.reveal("outcome-ratings")
    with st.container():
        if upload.files:
            notes = loaded.notes if loaded else []
            with switches.folded(upload, "ratings", "rating", places.changer("ratings", _read), notes, upload.name):
                places.uploader("titles", "Titles file: an id, a title and any genres in each row", _read_titles)
    if loaded:
        if upload.problem:
            _summary(loaded)
        _charts(loaded)


def _use(file: File, is_example: bool = False) -> None:
    places.put("ratings", [file], is_example)
    _read_new()


def _use_example(name: str) -> None:
    _use(example(name), is_example=True)


def _use_other_example() -> None:
    _use_example(EXAMPLES[st.session_state["kind-of-ratings"]])


def _read_new() -> None:
    _read(is_new=True)


def _read_titles() -> None:
    places.kept("titles").is_left_over = False
    _read()


def _read(is_new: bool = False) -> None:
    """A new file may turn out to hold titles. Titles stay for new ratings, if they name most of those items."""

    def read(titles: Upload, upload: Upload) -> Ratings | None:
        if is_new and _are_titles(upload.files):
            titles.take(upload.files)
            upload.go_back()
        elif is_new:
            titles.is_left_over = True
        return _ratings_of(upload, titles) if upload.files else None

    def use(found: Ratings | None) -> None:
        if found:
            _put_in_use(found)

    places.read_in_turn(PLACES, read, use)


def _ratings_of(upload: Upload, titles: Upload) -> Ratings:
    named = []
    if titles.files:
        with titles.reading("ratings") as reading:
            named = reading.files[:1]
    with upload.reading("ratings") as reading:
        if titles.is_left_over:
            return places.settled(ratings_in(reading, title_files_in_archive(reading), left_over=named))
        return places.settled(ratings_in(reading, named + title_files_in_archive(reading)))


def _remove_titles() -> None:
    places.kept("titles").take([])
    _read()


def _put_in_use(ratings: Ratings) -> None:
    visit.current().ratings = ratings
    for kind in (Training, Protocol):
        visit.edit(kind, data="own")


def adopt(ratings: Ratings, file: File) -> None:
    """Ratings from another page, as if they had been read from this file."""
    for place, files in zip(PLACES, ([], [file])):
        places.kept(place).take(files)
        places.kept(place).good = Upload(files)
    _put_in_use(ratings)


def _are_titles(files: list[File]) -> bool:
    """Of a large text file, its start is enough to tell."""
    file = files[0] if len(files[0].data) < 2**20 else File(files[0].name, files[0].data[: 2**20].rpartition(b"\n")[0])
    with suppress(InputError), opened(UploadedFiles([file]), Options(), "ratings") as reading:
        return len(files) == len(reading.files) == 1 and holds_titles(reading.table, file)
    return False


def _summary(ratings: Ratings) -> None:
    upload = places.kept("ratings")
    users, items, good = len(ratings.users), len(ratings.items), upload.good or Upload()
    st.subheader(f"In use: {text.safe(good.label)}", anchor=False)
    figures = {"Ratings": f"{len(ratings):,}", "Users": f"{users:,}", "Items": f"{items:,}"}
    figures["Density"] = f"{100 * len(ratings) / (users * items):.3g}%"
    if ratings.genres:
        figures["With genres"] = f"{len(ratings.genres):,}"
    if ratings.times is not None and not np.isnan(ratings.times).all():
        figures["Times"] = " to ".join(map(times.time_as_date, np.nanpercentile(ratings.times, [0, 100])))
    text.figures(figures)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        understood.show(understood.of_ratings(ratings, good.seen), good.name)
    with right:
        _first_ratings(ratings)
    if ratings.values.max() < ratings.scale.threshold:
        text.warning(f"No rating reaches {ratings.scale.threshold:g}, so nothing is relevant. Is the scale right?")
    if not upload.problem:
        understood.corrections(upload, "ratings", places.changer("ratings", _read))
    with text.row():
        for label, topic in ONWARD.items():
            if st.button(label, icon=":material/arrow_forward:"):
                visit.edit(topic.states[0], data="own")
                st.switch_page(topic.script)
        if (titles := places.kept("titles")).files:
            label = f"Stop using {text.safe(titles.name)}"
            st.button(label, on_click=_remove_titles, icon=":material/close:", type="tertiary")


def _first_ratings(ratings: Ratings) -> None:
    first = {
        "User": [ratings.users[user] for user in ratings.user_index[:FIRST_RATINGS]],
        "Item": [ratings.title(item) for item in ratings.item_index[:FIRST_RATINGS]],
        "Rating": [f"{value:g}" for value in ratings.values[:FIRST_RATINGS]],
    }
    text.table(first, "The first ratings")


def _charts(ratings: Ratings) -> None:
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
    charts.show(charts.Chart("ratings", [bars], finding, "Rating", "Ratings", 240))


def _long_tail(ratings: Ratings) -> None:
    counts = np.sort(ratings.item_counts)[::-1]
    head = max(1, len(counts) // 10)
    share = counts[:head].sum() / len(ratings)
    finding = f"{share:.0%} of the ratings go to the {counted(head, 'most-rated item')}, of {len(counts):,} in all."
    ranks = np.unique(np.geomspace(1, len(counts), 300).round().astype(int))
    curve = charts.line("Ratings", ranks.tolist(), counts[ranks - 1].tolist(), fill="tozeroy")
    charts.show(charts.Chart("tail", [curve], finding, "Items, most rated first", "Ratings", 240))
