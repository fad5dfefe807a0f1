"""The ways in which a lecture goes to other people: as a link, as homework, on paper, and to Moodle."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from pages.kit import prose, share, text
from pages.kit.board import mount, parts
from pages.kit.session import visit
from pages.topics.lecture import opening
from pages.topics.lecture.states import OpenLecture
from recsys_core import limits
from recsys_core.lecture.export import download
from recsys_core.lecture.prepared import PreparedLecture
from recsys_core.sheets.download import FORMAT_LABELS

LONGEST_LINK_TO_SCAN = 1_200  # a longer link fits in a QR code, but a phone cannot read that code across a room


def show_homework(lecture_text: str) -> None:
    left, right = st.columns([3, 1], gap="medium")
    with left:
        st.markdown(prose.section("homework"))
        url = _show_link("Copy the homework link", lecture_text, is_homework=True)
    if url and len(url) <= LONGEST_LINK_TO_SCAN:
        right.image(share.qr_code(url), width="stretch", alt="QR code of the homework link")


def show_sharing(lecture_text: str, lecture: PreparedLecture) -> None:
    prose.headed("print")
    with text.row():
        for sheet_format, label in FORMAT_LABELS.items():
            if sheet_format == "moodle" and not lecture.questions:
                continue
            write_file = partial(download.lecture_with_key, lecture, sheet_format)
            name = download.file_name(lecture, sheet_format)
            text.save(f"Handout and key: {label}", name, write_file, key=f"download-lecture-{sheet_format}")
    prose.headed("share")
    _show_link("Copy the link", lecture_text, is_homework=False)


def _show_link(label: str, lecture_text: str, is_homework: bool) -> str:
    """Draw a button that copies the lecture's link, and return the link. Return "" if the lecture is too long."""
    parameters = opening.parameters(visit.state(OpenLecture).source, lecture_text, is_homework)
    if parameters is None:
        next_step = "Do as homework" if is_homework else "Present"
        st.info(prose.section("too-long").format(limit=f"{limits.LECTURE_LINK_CHARACTERS:,}", button=next_step))
        return ""
    url = f"{st.context.url or ''}?{urlencode(parameters)}"
    mount.show("lecture-link", [parts.copy(label, url)])
    share.warn_if_unreachable(url)
    return url
