"""A few lines that tell a person how their table was understood, such as:

    Users     Ann · Bob · Cy · Di, and 8 more
    Ratings   1 to 5, on a scale of 1 to 5

No rule can catch every way to misread a file, but the file's owner sees at once if these lines are wrong.
"""

import html
from collections.abc import Mapping, Sequence

import numpy as np
import streamlit as st

from pages.kit.uploads.preview import TablePreview
from recsys_core import Ratings
from recsys_core.data import Predictions
from recsys_core.worked import column, exact, percent

NAMES_SHOWN = 4
LONGEST_NAME = 40

Lines = dict[str, str]  # the text of each line, by its label


def of_ratings(ratings: Ratings, preview: TablePreview, threshold: float | None = None) -> Lines:
    """Return the lines about a table of ratings. Give `threshold` if the page lets the person set what is relevant."""
    if threshold is None:
        threshold = ratings.scale.threshold
    first_titles = [ratings.title(item) for item in range(min(NAMES_SHOWN, len(ratings.items)))]
    usual_gap = "an empty cell" if preview.is_matrix else "an item that is not listed for the user"
    lines = {
        "Users": _first_names(ratings.users, len(ratings.users)),
        "Items": _first_names(first_titles, len(ratings.items)),
        "Ratings": f"{ratings.values.min():g} to {ratings.values.max():g}, on a scale of {ratings.scale}",
        "Not rated": ", or ".join([usual_gap, *preview.gap_marks]),
        "Relevant": what_is_relevant(ratings, threshold),
    }
    if preview.about_titles:
        lines["Titles"] = " ".join(preview.about_titles)
    if preview.losses:
        lines["Left out"] = " ".join(preview.losses)
    return lines


def of_predictions(predictions: Predictions, preview: TablePreview, titles: Mapping[str, str]) -> Lines:
    """Return the lines about a table of predictions. An item is shown by its title if it has one, or else by its id."""
    users = predictions.user.unique().tolist()
    items = predictions.item.unique().tolist()
    first_titles = [titles.get(item, item) for item in items[:NAMES_SHOWN]]
    lines = {
        "Users": _first_names(users, len(users)),
        "Items": _first_names(first_titles, len(items)),
        "Best item": f"the item with {predictions.ordered_by}",
        "Top of a list": _top_of_list(predictions, users[0], titles),
    }
    if preview.losses:
        lines["Left out"] = " ".join(preview.losses)
    return lines


def what_is_relevant(ratings: Ratings, threshold: float) -> str:
    """Return words such as "a rating of 4 or more (52% of the ratings)"."""
    share = float(np.mean(ratings.values >= threshold))
    return f"a rating of {threshold:g} or more ({percent(share)} of the ratings)"


def show(lines: Lines, name: str) -> None:
    """Draw the lines as a table. `name` is what a screen reader calls the file."""
    rows = [f'<tr><th scope="row">{label}</th><td>{html.escape(words)}</td></tr>' for label, words in lines.items()]
    region = html.escape(f"What was understood of {name}")
    st.html(f'<div class="lab-understood" role="region" aria-label="{region}"><table>{"".join(rows)}</table></div>')


def _top_of_list(predictions: Predictions, user: str, titles: Mapping[str, str]) -> str:
    """Return words such as "for user Ann: Alien (score 4.5) · Dune (score 4.1)"."""
    user_rows = np.flatnonzero(predictions.user == user)
    best_first = np.argsort(-predictions.score[user_rows], kind="stable")
    top_rows = user_rows[best_first[:NAMES_SHOWN]]
    has_scores = predictions.are_ratings is not False  # None means unknown. False is set for ranks, for example
    scores = column([exact(score) for score in predictions.score[top_rows].tolist()])
    entries = []
    for item, score in zip(predictions.item[top_rows], scores):
        title = _shortened(titles.get(item, item))
        entries.append(f"{title} (score {score})" if has_scores else title)
    return f"for user {_shortened(user)}: {' · '.join(entries)}"


def _first_names(names: Sequence[str], total: int) -> str:
    """Return the first few names, and how many more there are out of `total`."""
    listed = " · ".join(_shortened(name) for name in names[:NAMES_SHOWN])
    if total > NAMES_SHOWN:
        return f"{listed}, and {total - NAMES_SHOWN:,} more"
    return listed


def _shortened(name: str) -> str:
    if len(name) > LONGEST_NAME:
        return f"{name[: LONGEST_NAME - 1]}…"
    return name
