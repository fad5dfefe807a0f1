"""Reading the two uploads that are needed to score a visitor's recommender: test ratings, and its predictions.

The visit keeps them in two places, named "truth" and "scores". One file may hold both. It is then uploaded to one
place, and the other place borrows it. predictions_tab.py draws the page.
"""

from functools import partial

from pages.kit.session import visit
from pages.kit.uploads import places
from pages.kit.uploads.contents import FileContents, submission_of
from pages.topics.data.example_files import example_file
from pages.topics.data.states import FileDefaults, ScoringSettings
from recsys_core.evaluation.submission import Submission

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
    places.read_as_job(PLACES, partial(submission_of, new_place=new_place), _keep)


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
