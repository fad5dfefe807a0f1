"""The named places in which a visit keeps its uploads, such as "ratings" and "titles". Each holds one Upload.

A page draws a box for each place, and gives it a function to call when files arrive:

    places.uploader("ratings", "Ratings file", read=read_my_files)

The page's function should call `read_as_job`. The uploads stay on the server while the person looks at other pages.
A switch is an option of the file reader, such as the separator.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import streamlit as st

from pages.kit import files, text
from pages.kit.jobs import waiting
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.kit.uploads.upload import SetSwitches, Upload
from recsys_core import InputError, Ratings
from recsys_core.reading.files.archive import File
from recsys_core.reading.ratings.scales import relevance_question

Contents = TypeVar("Contents")


@dataclass
class ScrollRequest:
    """Whether the page should scroll to the outcome of an upload, because the person has not been shown it yet."""

    is_pending: bool = False


def upload_at(place: str) -> Upload:
    """Return the upload in this place. It has no files until some arrive."""
    return visit.memory(Upload, place)


def put(place: str, new_files: list[File], is_example: bool = False) -> None:
    """Replace the files in this place. They are not read yet."""
    upload_at(place).replace_files(new_files, is_example)
    request_scroll()
    visit.renew_widgets()  # the widgets get new keys, so they forget what was chosen for the earlier files


def uploader(place: str, label: str, read: Callable[[], None], several: bool = False) -> None:
    """Draw a box for uploads, which puts its files in this place and then calls `read`."""

    def receive(new_files: list[File]) -> None:
        put(place, new_files)
        read()

    files.uploader(place, label, receive, several)


def switch_setter(place: str, read: Callable[[], None]) -> SetSwitches:
    """Return a function that sets switches on the upload in this place, and then calls `read`."""

    def set_switches(**switches: Any) -> None:
        upload_at(place).set_switches(**switches)
        read()

    return set_switches


def read_as_job(
    places: tuple[str, ...],
    read: Callable[..., Contents],
    use: Callable[[Contents], None],
    lost_as: Perishable = Perishable.files,
) -> None:
    """Plan to read the uploads in these places. That happens when a page, any page, is next drawn.

    `read` is given the upload of each place, in order. What it returns goes to `use`, unless it raises InputError.
    `lost_as` says what to tell the person if a reload loses the files.

    Reading can take a gigabyte of memory, so it waits for its turn among the server's jobs. It works on copies of the
    uploads, because the person may upload other files before it ends.
    """
    for place in places:
        upload_at(place).problem = None
    copies = [replace(upload_at(place)) for place in places]  # `replace` with no changes copies a dataclass
    job_key = object()  # equal to no other key, so no earlier result is reused
    starting_page = visit.current().topic

    def finish() -> None:
        """Read the copies, use the result, and pass on to the real uploads what was found."""
        job = waiting.in_one_step(lambda: read(*copies))
        try:
            contents = waiting.result(f"reading-{places}", job_key, job, doing="Reading")
            use(contents)
        except InputError:  # the copy that could not be read has stored the error in its `problem`
            request_scroll()
            if visit.current().topic != starting_page:
                message = f"Your file is not in use yet. Open the page {starting_page.label} to see why."
                visit.current().problems.append(message)
        else:
            for copy in copies:
                copy.last_good = replace(copy, last_good=None)  # to go back to, if later files cannot be read
        for place, copy in zip(places, copies):
            _update_from_copy(upload_at(place), copy)

    visit.current().unread[places[0]] = finish  # pages/kit/jobs/waiting.py calls each function in `unread`
    visit.note_perishable(lost_as)


def _update_from_copy(upload: Upload, copy: Upload) -> None:
    """Give the upload all that the job stored in its copy. If the upload got a problem meanwhile, that one stays."""
    problem = upload.problem or copy.problem
    upload.copy_from(copy)
    upload.problem = problem


def check_scale_is_clear(ratings: Ratings) -> None:
    """Raise the question of which ratings are relevant, if their scale leaves that in doubt.

    The Python functions ask this only when a metric needs to know. A page asks as soon as the file is read.
    """
    if ratings.scale.is_in_doubt:
        raise relevance_question(ratings, top_as=lambda top: {"scale": (ratings.scale.low, top)})


def request_scroll() -> None:
    """Ask the page to scroll to the outcome of the upload, the next time that the page is drawn."""
    visit.memory(ScrollRequest).is_pending = True


def scroll_if_requested(container_key: str) -> None:
    """Scroll to the container with this key, once for each request."""
    request = visit.memory(ScrollRequest)
    with st.container():  # it is there even when it is empty, so that the elements below it keep their places
        if request.is_pending:
            text.reveal(container_key)
            request.is_pending = False
