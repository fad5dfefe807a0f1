"""A course's own split, uploaded as a file of training ratings and a file of held-out ones."""

from dataclasses import dataclass, replace

import streamlit as st

from pages.kit import prose, text
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.kit.uploads import asking, places, switches, understood
from pages.kit.uploads.places import Upload
from recsys_core import InputError, Ratings
from recsys_core.reading.questions import problem_of
from recsys_core.reading.ratings import ratings_in
from recsys_core.reading.ratings.titles import title_files_in_archive
from recsys_core.splits import Split, ready_made

SIDES = {"training": "Training ratings", "held-out": "Held-out ratings"}


@dataclass
class Ready:
    read: tuple[Ratings | None, ...] = (None, None)  # each side as its file has it
    parts: Split | None = None
    whole: Ratings | None = None  # both sides together, for another split of them


def loaded() -> Ready:
    return visit.memory(Ready)


def show(threshold: float | None) -> None:
    """Show both places, each with its question or with what was understood."""
    ready = loaded()
    st.header("Your training and held-out files", anchor=False)
    if not ready.parts:
        prose.show("ready-made")
    columns = st.columns(2, gap="medium")
    with st.container(key="outcome-split", gap="small"):
        asking.about_places(tuple(SIDES), _read, "", after=_read)
    places.reveal("experiment" if ready.parts else "outcome-split")
    for column, (name, label), ratings in zip(columns, SIDES.items(), ready.read):
        upload, change = places.kept(name), places.changer(name, _read)
        with column:
            places.uploader(name, label, _read)
            if ratings and not upload.problem:
                st.markdown(f"**{text.safe(upload.label)}**: {len(ratings):,} ratings")
                understood.show(understood.of_ratings(ratings, upload.seen, threshold), upload.name)
                understood.corrections(upload, name, change)
        if upload.files:
            switches.folded(upload, name, "rating", change, ratings.notes if ratings else [], upload.name)


def _read() -> None:
    def read(training: Upload, held_out: Upload) -> Ready:
        train = _side(training, "training ratings")
        test = _side(held_out, "held-out ratings")
        if not (train and test):
            return Ready((train, test))
        try:
            parts = ready_made(train, test)
        except InputError as error:
            held_out.problem = problem_of(error)
            raise
        return Ready((train, replace(test, scale=parts.test.scale)), parts, parts.whole)

    def use(ready: Ready) -> None:
        vars(loaded()).update(vars(ready))

    use(Ready())  # results from other files must not stand above a question about these
    places.read_in_turn(tuple(SIDES), read, use, Perishable.split)


def _side(upload: Upload, purpose: str) -> Ratings | None:
    """The training ratings say what is relevant, so only they are asked about it."""
    if not upload.files:
        return None
    with upload.reading(purpose) as reading:
        ratings = ratings_in(reading, title_files_in_archive(reading))
        return places.settled(ratings) if purpose == "training ratings" else ratings
