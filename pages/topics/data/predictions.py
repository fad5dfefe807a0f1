"""Reading the two uploads that are needed to score a visitor's recommender: test ratings, and its predictions.

The visit keeps them in two places, named "truth" and "scores". One file may hold both. It is then uploaded to one
place, and the other place borrows it. predictions_tab.py draws the page.
"""

import secrets
from dataclasses import dataclass, replace
from functools import partial

from pages.kit.session import visit
from pages.kit.uploads import places
from pages.kit.uploads.upload import Upload
from pages.topics.data.example_files import example_file
from pages.topics.data.states import FileDefaults, ScoringSettings
from recsys_core import InputError, Ratings
from recsys_core.data import Predictions
from recsys_core.evaluation.submission import Submission
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.layouts.roles import has_ratings_and_predictions
from recsys_core.reading.predictions import predictions_in
from recsys_core.reading.predictions.matching import check_two_columns
from recsys_core.reading.questions import problem_of
from recsys_core.reading.ratings import ratings_in

PLACES = ("truth", "scores")
LABELS = {"truth": "Test ratings", "scores": "Predictions"}
OTHER_PLACE = {"truth": "scores", "scores": "truth"}
EXAMPLES = {  # the file of test ratings, and then the file of predictions
    "Ratings and scores in one file": ("both.csv", "both.csv"),
    "Ranks instead of scores": ("held-out.csv", "ranks.csv"),
    "A list for each user, as on Kaggle": ("held-out.csv", "lists.csv"),
    "A matrix of scores": ("held-out.csv", "score-matrix.csv"),
    "Two models in one file": ("held-out.csv", "two-models.csv"),
    "TREC files (qrels and run)": ("qrels.txt", "run.txt"),
    "JSON files from the library ranx": ("qrels.json", "run.json"),
}


@dataclass
class FileContents:
    """What has been read from the two uploads. The last three fields are set only when both have been read."""

    truth: Ratings | None = None
    predictions: Predictions | None = None
    submission: Submission | None = None  # the predictions, matched with the test ratings
    file_names: str = ""
    job_key: str = ""  # for the jobs that score it. It is random, so no other visitor can reach their results


def file_contents() -> FileContents:
    """Return what was last read with no problem."""
    return visit.memory(FileContents)


def use_example(truth_name: str, scores_name: str) -> None:
    places.put("truth", [example_file(truth_name)], is_example=True)
    places.put("scores", [example_file(scores_name)], is_example=True)
    read()


def remove(place: str) -> None:
    """Remove the file in this place, and read what is left.

    If the other place had only borrowed that file, it is emptied too. If it has a file of its own with both ratings
    and predictions, this place now borrows that one, unless a borrowed file is what the visitor has just removed.
    """
    removed = places.upload_at(place)
    other = places.upload_at(OTHER_PLACE[place])
    was_borrowed = removed.is_borrowed
    if other.is_borrowed and other.files == removed.files:
        other.clear()
    removed.clear()
    if was_borrowed or other.is_borrowed:
        read()  # with no new place, so that nothing is borrowed again
    else:
        read(new_place=OTHER_PLACE[place])


def read(new_place: str | None = None) -> None:
    """Read both uploads, and keep their contents. `new_place` is the one whose file has just arrived, if any."""
    places.read_as_job(PLACES, partial(_read_uploads, new_place=new_place), _keep)


def _read_uploads(truth: Upload, scores: Upload, new_place: str | None) -> FileContents:
    """Return the contents of the uploads, or raise InputError after noting the problem on the upload at fault."""
    uploads = {"truth": truth, "scores": scores}
    order = ("scores", "truth") if new_place == "scores" else PLACES  # a new file goes first, since it may be lent
    contents = FileContents()
    readings = {}
    for place in order:
        upload = uploads[place]
        if not upload.files:
            continue
        with upload.open(LABELS[place].lower()) as reading:
            readings[place] = reading
            if place == new_place:
                _lend_if_it_has_both(upload, reading, borrower=uploads[OTHER_PLACE[place]])
            if place == "truth":
                contents.truth = ratings_in(reading)
                places.check_scale_is_clear(contents.truth)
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


def _keep(contents: FileContents) -> None:
    """Store what was read. If both files are there, make the settings suit them."""
    visit.remember(contents)
    if contents.submission:
        _adapt_settings(contents.submission)


def _adapt_settings(submission: Submission) -> None:
    """Change the scoring settings to suit new files.

    The threshold changes only with the scale, and the rule for ties only if the visitor has not chosen one. So two
    models that are uploaded one after the other are scored alike.
    """
    scale = submission.matched.truth.scale
    old = visit.state(FileDefaults)
    new = FileDefaults(scale=(float(scale.low), float(scale.high), float(scale.threshold)), ties=submission.usual_ties)
    if new.scale != old.scale:  # a threshold for one scale means nothing on another
        visit.edit(ScoringSettings, threshold=float(scale.threshold))
    has_chosen_ties = visit.state(ScoringSettings).ties != old.ties
    if not has_chosen_ties:
        visit.edit(ScoringSettings, ties=new.ties)
    visit.edit(ScoringSettings, are_ratings=submission.are_ratings)
    visit.put(new)
