"""The pictures of the model on the dashboard, with a frame for each epoch. The scripts in web/training/ draw them.

A matrix that is drawn whole has its vectors, its scores and one user's list. Other ratings have one user's training
ratings, that user's top ten, and one film's nearest neighbours.
"""

from collections.abc import Sequence

import numpy as np

from pages.kit import prose
from pages.kit.board.part import Json
from pages.topics.train import matrix
from pages.topics.train.runs import Current
from pages.topics.train.state import Training
from recsys_core import InputError, Ratings
from recsys_core.arrays import Floats, Ints
from recsys_core.data.title_search import search_titles
from recsys_core.data.titles import with_article_first
from recsys_core.messages import counted, quoted
from recsys_core.splits import Split
from recsys_core.training import small
from recsys_core.training.large import Lists
from recsys_core.training.run import LIST_LENGTH, Factors

DECIMALS = 4  # that are sent
CELL_DECIMALS = 1  # the matrix of scores shows no more, and is most of what is sent
LARGEST_SENT = 1e30  # of a run that diverges
LEAST_REACH = 0.6  # the axes of the vectors run at least this far from 0
MARGIN = 1.15  # and this much further than the longest vector so far
SAME_DIRECTION = 0.99  # a cosine
LEAST_HOT_SCORE = 1  # a score has the full colour from the mean size of the last epoch's scores, within these two
MOST_HOT_SCORE = 4


def chosen(state: Training, now: Current) -> tuple[int, int]:
    """Return the user and the film that are looked at. In a matrix that is drawn whole, they are a row and a column."""
    if state.is_drawn_whole:
        return _chosen_cell(state)
    assert now.run
    first: Lists = now.run.frames[0]
    users = first.top_tens.owners
    films = first.neighbours.owners
    user = state.user if state.user in users else _typical_user(users, now.setup.split.test)
    film = state.film if state.film in films else films[0]
    return int(user or 0), int(film or 0)


def _chosen_cell(state: Training) -> tuple[int, int]:
    """Return the chosen row and column. At first they are the first user, and a test film of that user."""
    row = min(state.user or 0, len(state.matrix) - 1)
    if state.film is not None:
        return row, min(state.film, len(state.films) - 1)
    held_out = [column for column, cell in enumerate(state.matrix[row][1:]) if matrix.is_held_out(cell)]
    return row, held_out[0] if held_out else 0


def chosen_in_ratings(state: Training, train: Ratings) -> tuple[int, int]:
    """Return the chosen cell of a whole matrix as indices of the ratings, which may list the names in another order."""
    row, column = _chosen_cell(state)
    users, films = _table_order(state, train)
    return int(users[row]), int(films[column])


def _table_order(state: Training, train: Ratings) -> tuple[Ints, Ints]:
    """Return the index in the ratings of each row of the matrix, and of each column."""
    return train.indices("user", matrix.user_names(state.matrix)), train.indices("item", matrix.film_names(state.films))


def _typical_user(users: Ints, test: Ratings) -> int:
    """Return the user with the median number of test ratings. How well the model does for them plays no part."""
    fewest_first = users[np.argsort(test.user_counts[users], kind="stable")]
    return int(fewest_first[len(users) // 2])


def all_frames(state: Training, now: Current) -> Json:
    assert now.run
    if state.is_drawn_whole:
        return _of_whole_matrix(state, now.setup.split, now.run.frames, now.run.k)
    user, film = chosen(state, now)
    return _of_lists(now.setup.split, now.run.frames, user, film, now.run.k)


def _sent(values: Floats, decimals: int = DECIMALS) -> list[object]:
    """Return an array as lists of short, finite numbers."""
    finite = np.fmax(np.fmin(values.astype(float), LARGEST_SENT), -LARGEST_SENT)  # these two also replace NaN
    return list(finite.round(decimals).tolist())


# A matrix that is drawn whole.


def _of_whole_matrix(state: Training, split: Split, frames: Sequence[Factors], k: int) -> Json:
    train = split.train
    users, films = _table_order(state, train)
    names = {"users": matrix.user_names(state.matrix), "films": matrix.film_names(state.films)}
    scores = small.scores_of(frames)

    user, _ = chosen_in_ratings(state, train)
    lists = small.ranked_lists(scores, train, user)[:, :LIST_LENGTH]
    list_scores = np.take_along_axis(scores[:, user], lists, axis=1)
    _, caption = prose.titled("list")
    ranked = _list((f"{train.users[user]}'s recommendations", caption), split, user, lists, list_scores, k)
    hit_counts, user_count = small.users_with_a_hit_first(scores, split)
    of_users = f"of {counted(user_count, 'user')}"
    ranked["foot"] = [f"A green film is at rank 1 for {count} {of_users}." for count in hit_counts]
    return {
        "vectors": names | _vectors(frames, users, films),
        "scores": names | _scores(split, scores, users, films),
        "list": ranked,
    }


def _vectors(frames: Sequence[Factors], users: Ints, films: Ints) -> Json:
    """Return the first two factors of each vector at each epoch, the users' and then the films'."""
    vectors = np.array([np.vstack((frame.users[users, :2], frame.items[films, :2])) for frame in frames], dtype=float)
    factor_count = frames[0].users.shape[1]
    title, caption = prose.titled("vectors")
    if factor_count == 1:
        vectors = np.concatenate((vectors, np.zeros_like(vectors)), axis=2)
        caption = prose.section("vectors-one")
    elif factor_count > vectors.shape[2]:
        caption = f"Each vector has {factor_count} latent factors. {prose.section('vectors-many')}"
    longest_so_far = np.maximum.accumulate(np.abs(vectors).max(axis=(1, 2)))
    reach = np.maximum(MARGIN * longest_so_far, LEAST_REACH)
    return {"heading": (title, caption), "points": _sent(vectors), "reach": _sent(reach)}


def _scores(split: Split, scores: Floats, users: Ints, films: Ints) -> Json:
    """Return every score at each epoch, with the kind of each cell, and the mean score of each kind."""
    in_table_order = scores[:, users][:, :, films]
    kinds = small.kinds_of_cells(split)[users][:, films]
    hot = np.clip(np.abs(scores[-1]).mean(), LEAST_HOT_SCORE, MOST_HOT_SCORE)
    return {
        "heading": prose.titled("scores"),
        "cells": _sent(in_table_order, CELL_DECIMALS),
        "kinds": kinds.tolist(),
        "hot": float(hot),
        "means": [(kind, _sent(means)) for kind, means in small.mean_scores(scores, split).items()],
    }


# Lists of items.


def _of_lists(split: Split, frames: Sequence[Lists], user: int, film: int, k: int) -> Json:
    train = split.train
    first = frames[0]
    top_tens, top_scores = zip(*(frame.top_tens.of(user) for frame in frames))
    neighbours, cosines = zip(*(frame.neighbours.of(film) for frame in frames))
    top_ten = _list(prose.titled("top-ten"), split, user, top_tens, top_scores, k)
    for item, row in top_ten["rows"].items():
        row["note"] = counted(int(train.item_counts[item]), "rating")

    film_menu = [(item, _title(train, item)) for item in first.neighbours.owners.tolist()]
    title, caption = prose.titled("neighbours")
    caption += f" Only the {len(film_menu)} most-rated films are compared."
    if frames[-1].neighbours.values.min(initial=1) > SAME_DIRECTION:
        caption = prose.section("same-direction")
    nearest = _list((title, caption), split, None, neighbours, cosines)
    return {
        "rated": _training_ratings(train, user, first.top_tens.owners),
        "list": top_ten,
        "neighbours": nearest | {"menu": sorted(film_menu, key=lambda option: option[1].casefold())},
    }


def find_film(now: Current, query: str) -> int:
    """Return the best match of a search among the films whose neighbours are kept, or raise InputError."""
    assert now.run
    films: list[int] = now.run.frames[0].neighbours.owners.tolist()  # the most rated first
    found = search_titles(query, [_title(now.setup.split.train, film) for film in films])
    if not found:
        raise InputError(
            f"No title matches {quoted(query)}. The search covers only the {counted(len(films), 'film')} with the most "
            "training ratings. Try other words, or choose a film from the menu."
        )
    return films[found[0]]


def _training_ratings(train: Ratings, user: int, users: Ints) -> Json:
    """Return the user's highest training ratings, as a list that never moves, with a menu of the users."""
    items, ratings = train.rated_by(user)
    best = np.argsort(-ratings, kind="stable")[:LIST_LENGTH]
    title, caption = prose.titled("rated")
    if len(items) > len(best):
        caption += f" The list shows the highest {len(best)} of {len(items):,} ratings."
    return {
        "heading": (title, caption),
        "menu": [(each, train.users[each]) for each in users.tolist()],
        "rows": {item: {"title": _title(train, item)} for item in items[best].tolist()},
        "items": [items[best].tolist()],
        "values": [ratings[best].tolist()],
    }


def _list(
    heading: tuple[str, str],
    split: Split,
    user: int | None,
    items: Sequence[Ints] | Ints,
    values: Sequence[Floats] | Floats,
    k: int | None = None,
) -> Json:
    """Return a list that changes: `items` and `values` have a row for each epoch. Test items get marks."""
    rows: dict[int, Json] = {}
    for item in np.unique(np.concatenate(list(items))).tolist():
        rows[item] = {"title": _title(split.train, item)}
    if user is not None:
        held_out_items, ratings = split.test.rated_by(user)
        for item, rating in zip(held_out_items.tolist(), ratings.tolist()):
            if item in rows:
                rows[item] |= {"heldOut": f"{rating:g}", "isHit": rating >= split.test.scale.threshold}
    return {
        "heading": heading,
        "rows": rows,
        "items": [each.tolist() for each in items],
        "values": [_sent(each) for each in values],
        "k": k,
    }


def _title(ratings: Ratings, item: int) -> str:
    return with_article_first(ratings.title(item))
