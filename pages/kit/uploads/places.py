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
from pages.kit.memory.budget import MemoryRefusal
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.kit.topic import Topic
from pages.kit.uploads import reader
from pages.kit.uploads.upload import SetSwitches, Upload
from recsys_core.reading.files.archive import File
from recsys_core.reading.questions import problem_of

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

    reader.warm_up()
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

    `read` is a function of contents.py, and is given the upload of each place, in order. What it returns goes to
    `use`, unless it raises InputError. `lost_as` says what to tell the person if a reload loses the files.
    """
    uploads = [upload_at(place) for place in places]
    for upload in uploads:
        upload.problem = None
    request = reader.ReadRequest(read, uploads)
    starting_page = visit.current().topic

    def finish() -> None:
        """Wait for the reading, pass on to the uploads what was found, and use the result."""
        try:
            with waiting.progress_bar() as bar:
                answer = request.wait(bar)
        except MemoryRefusal as refusal:
            _drop_unread_files(uploads, refusal)
            _point_to_problem(starting_page)
            return
        for upload, copy in zip(uploads, answer.uploads):
            _update_from_copy(upload, copy)
        if not answer.is_read:
            _point_to_problem(starting_page)
            return
        use(answer.contents)
        is_read_again = visit.current().unread.get(places[0]) is not finish  # `use` may have planned that
        if not is_read_again:
            for upload, copy in zip(uploads, answer.uploads):
                upload.last_good = copy  # to go back to, if later files cannot be read

    visit.current().unread[places[0]] = finish  # pages/kit/jobs/waiting.py calls each function in `unread`
    visit.note_perishable(lost_as)


def _update_from_copy(upload: Upload, copy: Upload) -> None:
    """Give the upload all that the reading stored in its copy. If the upload got a problem meanwhile, that stays."""
    upload.copy_from(replace(copy, problem=upload.problem or copy.problem, last_good=upload.last_good))


def _drop_unread_files(uploads: list[Upload], refusal: MemoryRefusal) -> None:
    """Go back to the files that were last read, which frees the memory of the new ones. Note why, as a problem."""
    changed = [upload for upload in uploads if upload.is_changed] or uploads
    at_fault = changed[-1]
    problem = replace(problem_of(refusal), file=at_fault.name)
    for upload in changed:
        upload.restore_last_good()
    at_fault.problem = problem


def _point_to_problem(page: Topic) -> None:
    """Make sure that the person sees the problem of an upload on this page, even if they have left it."""
    request_scroll()
    if visit.current().topic != page:
        visit.current().problems.append(f"Your file is not in use yet. Open the page {page.label} to see why.")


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
