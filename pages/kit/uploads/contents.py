"""What each kind of upload holds. These functions run in a child process (child.py), so they cannot use the visit.

Each is given uploads, and returns their contents. Or it notes a problem on the upload at fault, and raises InputError.
"""

import secrets
from dataclasses import dataclass, replace

from pages.kit.uploads.upload import Upload
from recsys_core import InputError, Ratings
from recsys_core.data import Predictions
from recsys_core.evaluation.submission import Submission
from recsys_core.reading.files.archive import File
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.layouts.roles import has_ratings_and_predictions
from recsys_core.reading.options import Options
from recsys_core.reading.predictions import predictions_in
from recsys_core.reading.predictions.matching import check_two_columns
from recsys_core.reading.questions import problem_of
from recsys_core.reading.ratings import ratings_in
from recsys_core.reading.ratings.scales import relevance_question
from recsys_core.reading.ratings.titles import holds_titles, title_files_in_archive
from recsys_core.reading.sources import UploadedFiles, opened
from recsys_core.splits import Split, ready_made

BYTES_TO_RECOGNISE_TITLES = 2**20  # one megabyte
PURPOSES = {"truth": "test ratings", "scores": "predictions"}  # what messages call the contents of these two places


# Ratings to train on, on the page Your data.


def ratings_after_new_files(titles: Upload, upload: Upload) -> Ratings | None:
    """Return the ratings to use, after new files have arrived in the box for ratings.

    If the new file holds only titles, it moves to the place for titles, which leaves no file of ratings.
    Otherwise any titles are marked as left over, since they were given for earlier ratings.
    """
    if _hold_only_titles(upload.files):
        titles.replace_files(upload.files)
        upload.clear()
    else:
        titles.is_left_over = True
    return ratings_of(titles, upload)


def ratings_of(titles: Upload, upload: Upload) -> Ratings | None:
    """Return the uploaded ratings with their titles, or None if there is no file of ratings yet."""
    if not upload.files:
        return None
    title_files = []
    if titles.files:
        with titles.open("ratings") as reading:
            title_files = reading.files[:1]  # only the first, if there are several
    with upload.open("ratings") as reading:
        in_archive = title_files_in_archive(reading)
        if titles.is_left_over:  # they came before these ratings, so they are used only if they name most of the items
            ratings = ratings_in(reading, in_archive, left_over=title_files)
        else:
            ratings = ratings_in(reading, title_files + in_archive)
        _check_scale_is_clear(ratings)
    return ratings


def _hold_only_titles(files: list[File]) -> bool:
    """Return whether the files are one table, which holds titles and not ratings."""
    if len(files) > 1:
        return False
    file = files[0]
    if len(file.data) >= BYTES_TO_RECOGNISE_TITLES:  # the first lines of a large text file are enough to tell
        whole_lines, _, _ = file.data[:BYTES_TO_RECOGNISE_TITLES].rpartition(b"\n")  # up to the last line end
        file = File(file.name, whole_lines)
    try:
        with opened(UploadedFiles([file]), Options(), "ratings") as reading:
            return len(reading.files) == 1 and holds_titles(reading.table, file)
    except InputError:
        return False


# Test ratings and predictions, on the page Your data.


@dataclass
class FileContents:
    """What has been read from the two uploads. The last three fields are set only when both have been read."""

    truth: Ratings | None = None
    predictions: Predictions | None = None
    submission: Submission | None = None  # the predictions, matched with the test ratings
    file_names: str = ""
    job_key: str = ""  # for the jobs that score it. It is random, so no other visitor can reach their results


def submission_of(truth: Upload, scores: Upload, new_place: str | None) -> FileContents:
    """Return the contents of the uploads, or raise InputError after noting the problem on the upload at fault."""
    uploads = {"truth": truth, "scores": scores}
    order = ("scores", "truth") if new_place == "scores" else ("truth", "scores")  # a new file may be lent
    contents = FileContents()
    readings = {}
    for place in order:
        upload = uploads[place]
        if not upload.files:
            continue
        with upload.open(PURPOSES[place]) as reading:
            readings[place] = reading
            if place == new_place:
                _lend_if_it_has_both(upload, reading, borrower=scores if place == "truth" else truth)
            if place == "truth":
                contents.truth = ratings_in(reading)
                _check_scale_is_clear(contents.truth)
            else:
                contents.predictions = predictions_in(reading)
    if not contents.truth or not contents.predictions:
        return contents

    file_names = truth.label if truth.label == scores.label else f"{truth.label} and {scores.label}"
    try:
        if truth.files == scores.files:
            check_two_columns(readings["truth"], readings["scores"])
        submission = Submission(contents.truth, contents.predictions)
    except InputError as error:
        problem = replace(problem_of(error), file=file_names)
        # A question is always about the predictions. A refusal is shown at the file that has just arrived.
        at_fault = truth if new_place == "truth" and not problem.question else scores
        at_fault.problem = problem
        raise
    return FileContents(contents.truth, submission.predictions, submission, file_names, secrets.token_hex(16))


def _lend_if_it_has_both(upload: Upload, reading: Reading, borrower: Upload) -> None:
    """Give the other place this file too, if it has ratings and predictions.

    This never replaces a file that the visitor has uploaded to that place.
    """
    may_be_replaced = borrower.is_borrowed or borrower.is_example or not borrower.files
    if may_be_replaced and has_ratings_and_predictions(reading.table):
        borrower.replace_files(upload.files, is_borrowed=True)


# The page Compare.


def predictions_of(upload: Upload) -> Predictions:
    with upload.open("predictions") as reading:
        return predictions_in(reading)


@dataclass(frozen=True)
class SplitFileContents:
    """What has been read from the two files. The last two fields are set only when both have been read."""

    train: Ratings | None = None
    test: Ratings | None = None
    split: Split | None = None
    all_ratings: Ratings | None = None  # both files together, so that they can be split in another way


def split_of(training: Upload, held_out: Upload) -> SplitFileContents:
    """Return the contents of the uploads, or raise InputError after noting the problem on the upload at fault."""
    train = None
    if training.files:
        with training.open("training ratings") as reading:
            train = ratings_in(reading, title_files_in_archive(reading))
            _check_scale_is_clear(train)  # the training ratings say what is relevant in both files
    test = None
    if held_out.files:
        with held_out.open("test ratings") as reading:
            test = ratings_in(reading, title_files_in_archive(reading))
    if not train or not test:
        return SplitFileContents(train, test)

    try:
        split = ready_made(train, test)
    except InputError as error:
        held_out.problem = problem_of(error)
        raise
    return SplitFileContents(train, replace(test, scale=split.test.scale), split, split.whole)


def _check_scale_is_clear(ratings: Ratings) -> None:
    """Raise the question of which ratings are relevant, if their scale leaves that in doubt.

    The Python functions ask this only when a metric needs to know. A page asks as soon as the file is read.
    """
    if ratings.scale.is_in_doubt:
        raise relevance_question(ratings, top_as=lambda top: {"scale": (ratings.scale.low, top)})
