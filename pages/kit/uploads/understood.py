"""What was understood of a table, in a few lines. No rule catches every misreading, but its owner sees one at once."""

import html
from collections.abc import Mapping, Sequence

import numpy as np
import streamlit as st

from pages.kit import text
from pages.kit.session import visit
from pages.kit.uploads.places import SHOWN_COLUMNS, Change, Seen, Upload
from recsys_core import Ratings
from recsys_core.data import Predictions
from recsys_core.reading.options import Options
from recsys_core.worked import percent

EXAMPLES, LONGEST_NAME = 4, 40
_OTHER_WAY_ROUND = {
    "users-in-rows": "items-in-rows",
    "items-in-rows": "users-in-rows",
    "lists": "item-lists",
    "item-lists": "lists",
}

Lines = dict[str, str]


def of_ratings(ratings: Ratings, seen: Seen, threshold: float | None = None) -> Lines:
    """`threshold` is the one in use, if the page lets the visitor set it."""
    titles = [ratings.title(item) for item in range(min(EXAMPLES, len(ratings.items)))]
    usual_gap = "an empty cell" if seen.is_matrix else "an item that is not listed for the user"
    lines = {
        "Users": _some(ratings.users, len(ratings.users)),
        "Items": _some(titles, len(ratings.items)),
        "Ratings": f"{ratings.values.min():g} to {ratings.values.max():g}, on a scale of {ratings.scale}",
        "Not rated": ", or ".join([usual_gap, *seen.gap_marks]),
        "Relevant": relevant(ratings, ratings.scale.threshold if threshold is None else threshold),
    }
    if seen.about_titles:
        lines["Titles"] = " ".join(seen.about_titles)
    return lines | _left_out(seen)


def relevant(ratings: Ratings, threshold: float) -> str:
    share = float(np.mean(ratings.values >= threshold))
    return f"a rating of {threshold:g} or more ({percent(share)} of the ratings)"


def of_predictions(predictions: Predictions, seen: Seen, titles: Mapping[str, str]) -> Lines:
    users, items = (ids.unique().tolist() for ids in (predictions.user, predictions.item))
    own = np.flatnonzero(predictions.user == users[0])
    best = own[np.argsort(-predictions.score[own], kind="stable")[:EXAMPLES]]
    top = [_short(titles.get(item, item)) for item in predictions.item[best]]
    if predictions.are_ratings is not False:
        top = [f"{name} (score {score:.4g})" for name, score in zip(top, predictions.score[best])]
    lines = {
        "Users": _some(users, len(users)),
        "Items": _some([titles.get(item, item) for item in items[:EXAMPLES]], len(items)),
        "Best item": f"the one with {predictions.ordered_by}",
        "Top of a list": f"for user {_short(users[0])}: {' · '.join(top)}",
    }
    return lines | _left_out(seen)


def _left_out(seen: Seen) -> Lines:
    return {"Left out": " ".join(seen.losses)} if seen.losses else {}


def _some(names: Sequence[str], count: int) -> str:
    listed = " · ".join(map(_short, names[:EXAMPLES]))
    return f"{listed}, and {count - EXAMPLES:,} more" if count > EXAMPLES else listed


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def show(lines: Lines, name: str) -> None:
    rows = "".join(
        f'<tr><th scope="row">{label}</th><td>{html.escape(words)}</td></tr>' for label, words in lines.items()
    )
    label = html.escape(f"What was understood of {name}")
    st.html(f'<div class="lab-understood" role="region" aria-label="{label}"><table>{rows}</table></div>')


def corrections(upload: Upload, key: str, change: Change) -> None:
    """Offer the commonest corrections, a click each. Their keys change with each, so a double tap acts once."""

    def correct(**switches: object) -> None:
        change(**switches)
        visit.renew_widgets()

    _columns_in_use(upload.seen, visit.key("used", key), correct)
    with text.row():
        if swapped := _swapped(upload):
            label, icon = "Swap users and items", ":material/swap_horiz:"
            st.button(label, visit.key("swap", key), on_click=correct, kwargs=swapped, icon=icon)
        if upload.options != Options():
            label, tip = "Undo my answers", "Read this file again, without your answers and corrections"
            st.button(label, visit.key("afresh", key), tip, correct, kwargs=vars(Options()), icon=":material/undo:")


def _swapped(upload: Upload) -> dict[str, object]:
    """Return the switches under which users and items change places. One person's export has no other way round."""
    seen, options = upload.seen, upload.options
    roles: dict[str, object] = dict(seen.roles)
    if seen.is_lists:
        return {"layout": _OTHER_WAY_ROUND[seen.layout], "ignore": options.ignore, **roles}
    roles["user"], roles["item"] = seen.roles.get("item"), seen.roles.get("user")
    if seen.is_matrix:
        kept = {"ignore": options.ignore, "ignore_rows": options.ignore_rows}
        return {"layout": _OTHER_WAY_ROUND[seen.layout], **kept, **roles}
    return {"layout": "long", "ignore": options.ignore, **roles} if seen.layout in ("long", "trec") else {}


def _columns_in_use(seen: Seen, key: str, correct: Change) -> None:
    """Show a pill for each column that could be left out, or be taken back in."""
    needed = [at for role, at in seen.roles.items() if role in ("user", "item", "rating")]
    is_wide = seen.is_matrix or (seen.is_lists and "item" not in seen.roles)
    offered = range(len(seen.headings)) if is_wide else sorted({*seen.roles.values(), *seen.ignored})
    offered = [at for at in offered if at not in needed]
    if len(offered) > SHOWN_COLUMNS:  # anything that is no film stands at one end
        offered = offered[: SHOWN_COLUMNS // 4] + offered[-SHOWN_COLUMNS // 4 :]
    if not offered or (len(offered) == 1 and offered[0] == seen.roles.get("score")):
        return

    def store() -> None:
        left_out = {*seen.ignored, *offered} - {*st.session_state[key]}
        unset = {role: None for role, at in seen.roles.items() if at in left_out}
        correct(ignore=sorted(left_out), **unset)

    st.pills(
        "The coloured columns are used. Click a column to leave it out, or to use it again",
        offered,
        selection_mode="multi",
        default=[at for at in offered if at not in seen.ignored],
        format_func=lambda at: text.safe(seen.label(at)),
        key=key,
        on_change=store,
    )
