"""The files of predictions that a visitor has added to the page Compare. Each becomes a row beside the built-in models.

A file belongs to the split that was in use when it arrived. On any other split its model has seen some of the held-out
ratings, so its scores would be unfair. This module keeps and reads the files, and own_model.py draws them.

"Switches" are the options that say how a file is read, such as which column holds the user.
"""

import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from pages.kit.jobs import waiting
from pages.kit.memory import estimates
from pages.kit.memory.budget import MemoryRefusal
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.kit.trained_models.experiment import Experiment, forget
from pages.kit.uploads import contents, understood
from pages.kit.uploads.reader import ReadRequest
from pages.kit.uploads.upload import Upload
from recsys_core import InputError, limits
from recsys_core.data import Predictions
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.entries.predictions import submit
from recsys_core.evaluation.entries.recommender import Entry
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import Note, Progress, Steps
from recsys_core.reading.files.archive import File
from recsys_core.reading.predictions.matching import with_ids_of
from recsys_core.reading.questions import Choice, problem_of
from recsys_core.recommenders import registry
from recsys_core.splits import Split


def _new_job_key() -> str:
    """Return a random key for a file's jobs, so that no other visitor can reach their results."""
    return secrets.token_hex(16)


@dataclass(frozen=True)
class ReadOutcome:
    """What came of reading one file."""

    upload: Upload  # with the preview of its table, and its problem if it has one
    seed: int  # of the split. It decides the order of tied items, and which candidates are sampled
    entry: Entry | None = None  # each user's ranked list, or None if the upload has a problem
    lines: understood.Lines = field(default_factory=dict)  # that tell the visitor how the file was understood
    reading_notes: list[Note] = field(default_factory=list)  # routine remarks on how it was read


@dataclass(eq=False)  # two files are equal only if they are the same object
class PredictionFile:
    name: str  # of its row in the results
    division_key: Hashable  # of its split. Two splits have the same key if they hold out the same ratings
    split_label: str  # such as "80/20, seed 0"
    upload: Upload
    outcome: ReadOutcome | None = None  # None while it waits to be read
    job_key: str = field(default_factory=_new_job_key)
    request: ReadRequest | None = None  # the reading that is under way, which goes on when the page is drawn again

    @property
    def is_refused(self) -> bool:
        """Whether reading it ended in a question or a refusal."""
        return self.outcome is not None and self.outcome.entry is None

    def belongs_to(self, split: Split) -> bool:
        return self.division_key == split.division_key

    def replaces(self, other: "PredictionFile") -> bool:
        """Return whether this file takes the other's place once it has been read."""
        return self.name == other.name and self.division_key == other.division_key

    def forget_outcome(self) -> None:
        """Drop all that was computed from this file, so that it is read again."""
        forget(self.job_key)
        self.job_key = _new_job_key()
        self.outcome = None
        self.request = None
        self.upload.problem = None


@dataclass
class PredictionFiles:
    """All of one visitor's files, for every split."""

    files: list[PredictionFile] = field(default_factory=list)
    over_limit: list[str] = field(default_factory=list)  # the names of the latest files for which there was no room

    def of_split(self, split: Split) -> list[PredictionFile]:
        return [file for file in self.files if file.belongs_to(split)]

    def receive(self, split: Split, new_files: list[File]) -> None:
        """Add newly uploaded files, still unread. Earlier files that were refused are removed."""
        self.over_limit.clear()
        for refused in [file for file in self.files if file.is_refused]:
            self.remove(refused)
        for new_file in new_files:
            name = new_file.name
            if name in registry.LABELS.values():  # a built-in model has that name
                name += " (yours)"
            self._add(PredictionFile(name, split.division_key, split_label(split), Upload([new_file])))

    def read_unread(self, experiment: Experiment, show_progress: Callable[[float, str], object]) -> None:
        """Read each file of the experiment's split that has not yet been read with that split's seed."""
        seed = experiment.split.seed
        for file in self.of_split(experiment.split):
            if file.outcome and file.outcome.seed != seed:
                file.forget_outcome()
        for file in self.of_split(experiment.split):
            if file.outcome:
                continue
            file.outcome = _outcome_of(file, experiment, show_progress)
            file.request = None
            file.upload = file.outcome.upload
            if not file.is_refused:
                self._remove_replaced_by(file)

    def answer(self, file: PredictionFile, choice: Choice) -> None:
        """Act on the visitor's answer to a question about a file.

        If the answer picks one of the file's models, that model is added and the question stays, for adding another.
        """
        self.over_limit.clear()
        question = file.upload.problem.question if file.upload.problem else None
        if question and question.picks_model:
            upload = Upload(file.upload.files, file.upload.options)
            upload.set_switches(**choice.switches)
            self._add(PredictionFile(f"{file.name} ({choice.meaning})", file.division_key, file.split_label, upload))
        else:
            self.set_switches(file, **choice.switches)
        visit.renew_widgets()

    def set_switches(self, file: PredictionFile, **switches: Any) -> None:
        """Change the options with which a file is read, so that it is read again.

        A refused file does not count towards the limit on files. So it may be tried again only if there is room.
        """
        if file.is_refused and not self._has_room_for(file):
            self.over_limit.append(file.name)
            return
        file.upload.set_switches(**switches)
        file.forget_outcome()

    def remove(self, file: PredictionFile) -> None:
        """Remove a file and its results."""
        self.files = [other for other in self.files if other is not file]
        forget(file.job_key)
        if not self.files:
            visit.note_perishable(Perishable.predictions, is_held=False)

    def _add(self, file: PredictionFile) -> None:
        """Add a file if there is room, and otherwise note its name in `over_limit`."""
        if self._has_room_for(file):
            self.files.append(file)
            visit.note_perishable(Perishable.predictions)  # so that the visitor is told if a reload loses it
        else:
            self.over_limit.append(file.name)

    def _has_room_for(self, file: PredictionFile) -> bool:
        """Return whether this file is within the limit. Refused files, and those that it replaces, do not count."""
        staying = [other for other in self.files if not other.is_refused and not file.replaces(other)]
        return len(staying) < limits.COMPARED_FILES

    def _remove_replaced_by(self, file: PredictionFile) -> None:
        for other in list(self.files):
            if other is not file and file.replaces(other):
                self.remove(other)


def split_label(split: Split) -> str:
    return f"{split.name}, seed {split.seed}"


def _outcome_of(file: PredictionFile, experiment: Experiment, show_progress: waiting.ProgressBar) -> ReadOutcome:
    """Have the file read, and then rank each test user's items by its predictions."""
    split = experiment.split
    file.request = file.request or ReadRequest(contents.predictions_of, [file.upload])
    try:
        answer = file.request.wait(show_progress)
        upload = replace(answer.uploads[0])  # `replace` with no changes copies a dataclass
        if not answer.is_read:
            return ReadOutcome(upload, split.seed)
        ranking = _rank(upload, answer.contents, experiment.held, split.seed)
        memory = estimates.entering_predictions(split, len(answer.contents.score))
        return waiting.result(f"{file.job_key}/read", file.job_key, ranking, bar=show_progress, memory=memory)
    except MemoryRefusal as refusal:
        return _refused(file.upload, refusal, split.seed)


def _rank(upload: Upload, as_read: Predictions, held_out: HeldOut, seed: int) -> Steps[ReadOutcome]:
    """Rank each test user's items by the predictions. It yields its progress on the way."""
    yield Progress(0, "Ranking")
    try:
        predictions = with_ids_of(held_out.train, as_read)
        entry = yield from submit(held_out, predictions, limits.COMPARED_RANKS, list(KINDS))
    except InputError as error:
        return _refused(upload, error, seed)
    lines = understood.of_predictions(predictions, upload.preview, held_out.train.titles)
    return ReadOutcome(upload, seed, entry, lines, as_read.notes)


def _refused(upload: Upload, error: InputError, seed: int) -> ReadOutcome:
    problem = problem_of(error)
    return ReadOutcome(replace(upload, problem=replace(problem, file=problem.file or upload.name)), seed)
