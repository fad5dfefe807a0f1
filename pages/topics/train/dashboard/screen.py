"""Draws the dashboard of the page Training: the ratings, the model and its results, on one screen.

The dashboard is one board and one formula. style.css lays their parts out in a grid.
"""

import streamlit as st

from pages.kit import prose, text
from pages.kit.board import mount, parts
from pages.kit.session import visit
from pages.topics.train import matrix, runs
from pages.topics.train.dashboard import matrix_editor, pictures, player, settings
from pages.topics.train.runs import Current
from pages.topics.train.state import Training
from recsys_core import InputError
from recsys_core.messages import Note
from recsys_core.recommenders.bpr import is_like
from recsys_core.training import dot_product

FEW_RATINGS_A_USER = 20


def draw() -> None:
    state = visit.state(Training)
    now = None
    problem = ""
    try:
        now = runs.follow(state, wants_more=player.take_request_for_more())
    except InputError as error:
        problem = str(error)
    _draw_run(state, now, problem)


def _draw_run(state: Training, now: Current | None, problem: str) -> None:
    board = [settings.main(state), player.part(state, now, problem)]
    if state.data == "matrix":
        board.insert(1, matrix_editor.part(state))
        board.append(parts.notes(_notes_on_matrix(now), matrix.first_mistake(state.films, state.matrix)))
    board += [settings.cases(), settings.tools(now), settings.folded(state, now)]
    with st.container(key="dashboard"):
        mount.show("train", board, version=version())
        if state.is_drawn_whole and now and now.run:
            with st.container(key="dot-product"):
                st.markdown(_dot_product(state, now))
    if now and now.run:
        text.notes(_notes(now))


def version() -> str:
    """Return a text that changes whenever the tabs below the dashboard would: with the run, and with its epoch."""
    now = runs.current()
    if now is None or now.run is None:
        return "no run"
    return str(hash((now.setup, now.epoch_on_screen)))


def _dot_product(state: Training, now: Current) -> str:
    """Return the chosen cell's score, calculated from the two vectors, in Markdown."""
    train = now.setup.split.train
    epoch = now.epoch_on_screen
    user, film = pictures.chosen_in_ratings(state, train)
    factors = now.factors_after(epoch)
    vectors = factors.users[user], factors.items[film]
    whose = text.safe(f"{train.users[user]}'s score for {train.items[film]}")
    sentence = f"**{whose}** after epoch {epoch} is a dot product: ${dot_product.score_latex(*vectors)}$"
    if now.setup.objective == "squared":
        sentence += f", so the predicted rating is ${dot_product.rating_latex(*vectors, float(train.values.mean()))}$"
    return sentence


def _notes_on_matrix(now: Current | None) -> list[Note]:
    """Return a note if a disliked film is in the test set, since NDCG then rewards what the reader may not expect."""
    if now is None:
        return []
    test = now.setup.split.test
    has_low_rating = (~is_like(test.values, test.scale) & (test.values > 0)).any()
    return [Note(prose.section("low-held-out"))] if has_low_rating else []


def _notes(now: Current) -> list[Note]:
    """Return the notes on the scale and on the split."""
    assert now.run
    split = now.setup.split
    notes = split.train.scale.notes() + now.run.notes
    if split.plan:
        notes.insert(0, Note(split.explained))
    if split.method == "given" and split.train.user_counts.max() <= FEW_RATINGS_A_USER:
        notes.insert(1, Note(prose.section("few-ratings")))
    return notes
