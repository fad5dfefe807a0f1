"""A student's own model: the split goes out, and files of predictions come back. No code is ever taken."""

import secrets
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import files, prose, text
from pages.kit.jobs import waiting
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.kit.trained_models import picture
from pages.kit.trained_models.experiment import Experiment, forget
from pages.kit.uploads import asking, switches, understood
from pages.kit.uploads.places import Upload
from pages.topics.compare import handout
from recsys_core import InputError, limits
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.entries.predictions import submit
from recsys_core.evaluation.entries.recommender import Entry
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.messages import Level, Note, Progress, Steps
from recsys_core.metrics.base import Metric
from recsys_core.reading.files.archive import File
from recsys_core.reading.predictions import predictions_in
from recsys_core.reading.predictions.matching import with_ids_of
from recsys_core.reading.questions import Choice, problem_of
from recsys_core.recommenders import registry
from recsys_core.splits import Split
from recsys_core.worked.export import to_csv


@dataclass(frozen=True)
class Read:
    """What came of reading a file. It has no entry if the upload has a problem."""

    upload: Upload
    seed: int  # of the split, which settles its ties and its sampled candidates
    entry: Entry | None = None
    lines: understood.Lines = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)  # the routine ones


@dataclass(eq=False)
class Added:
    """It belongs to the split under which it came: under any other, its model has seen held-out ratings."""

    name: str
    split: Hashable  # which ratings are held out, whatever the seed
    made_for: str
    upload: Upload
    read: Read | None = None  # until it has been read, and again after a correction
    key: str = field(default_factory=lambda: secrets.token_hex(16))  # of its jobs, which no other visitor can name

    @property
    def is_refused(self) -> bool:
        return self.read is not None and self.read.entry is None


@dataclass
class Own:
    added: list[Added] = field(default_factory=list)
    too_many: list[str] = field(default_factory=list)  # the names of the last files that found no room

    def of_split(self, parts: Split) -> list[Added]:
        return [each for each in self.added if each.split == parts.division_key]


def offer(parts: Split, held: HeldOut, is_sample: bool) -> None:
    st.header("Your own model", anchor=False)
    prose.show("own")
    left, right = st.columns([2, 3], gap="medium", vertical_alignment="bottom")
    with left:
        packing = partial(handout.archive, parts, held, prose.section("handout"), is_sample)
        text.save("Download this split", f"split-{parts.method}-seed-{parts.seed}.zip", packing, mime="application/zip")
        st.button("Try an example file", on_click=_try_example, args=(parts, held), help=prose.section("example"))
    with right:
        label = text.safe(f"Predictions for {parts.name}, seed {parts.seed}")
        files.uploader("compared", label, partial(_take, parts), several=True)


def enter(experiment: Experiment) -> list[str]:
    """Read the new files, and add those of this split to the experiment. Return their names."""
    own, place = visit.memory(Own), st.empty()
    for each in own.of_split(experiment.split):
        if each.read and each.read.seed != experiment.split.seed:
            _forget_reading(each)
    for each in own.of_split(experiment.split):
        if not each.read:
            _read_in_turn(each, experiment, place)
    names = []
    with place.container(gap="xsmall"):
        for name in own.too_many:
            text.error(f"{name} was not added: the limit is {limits.COMPARED_FILES} files. Remove one first.")
        for each in own.of_split(experiment.split):
            if each.read and each.read.entry:
                experiment.add(each.name, each.read.entry, each.key, f"{each.key}/rows")
                names.append(each.name)
            else:
                _ask(each)
    return names


def _read_in_turn(added: Added, experiment: Experiment, place: DeltaGenerator) -> None:
    """Read a file as a job. If it is sound, it replaces any earlier file of its name."""
    reading = _read(experiment.held, replace(added.upload), experiment.split.seed)
    added.read = waiting.result(f"{added.key}/read", added.key, reading, doing="Reading", bar=place.progress)
    added.upload = added.read.upload
    if not added.is_refused:
        for older in visit.memory(Own).added:
            if older is not added and _replaces(added, older):
                _remove(older)


def _ask(added: Added) -> None:
    if problem := added.upload.problem:
        then = "" if problem.question else f"{text.safe(added.name)} was not added. {prose.section('columns')}"
        asking.show(problem, added.key, partial(_answer, added), partial(_remove, added), then)
        switches.folded(added.upload, added.key, "score", partial(_correct, added), [], added.name)


def report(parts: Split, board: Scoreboard, metric: Metric) -> None:
    """Show what became of each file, and what was understood of it."""
    for each in [each for each in visit.memory(Own).added if not each.is_refused]:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, width="content"):
            name = text.safe(each.name)
            st.markdown(f"**{name}**: {text.safe(_result(each, parts, board, metric))}")
            remove: Any = partial(_remove, each)
            st.button(f"Remove {name}", f"remove-{each.key}", on_click=remove, icon=":material/close:")
        if each.split == parts.division_key and each.read:
            notes = [note for note in board.rows[each.name].notes if note not in each.read.notes]
            text.notes([note for note in notes if note.level is Level.WARNING])
            judged = {
                "Scale": f"{parts.test.scale}. An item with no held-out rating is not relevant",
                "Relevant": understood.relevant(parts.test, board.conventions.threshold),
            }
            if "mae" in board.rows[each.name].scores:
                judged["Errors"] = "MAE and RMSE use predictions that are clipped to the scale, as for every model"
            understood.show(each.read.lines | judged, each.name)
            text.caption(" ".join(note for note in notes if note.level is Level.INFO))
            understood.corrections(each.upload, each.key, partial(_correct, each))
            switches.folded(each.upload, each.key, "score", partial(_correct, each), each.read.notes, each.name)


def _result(added: Added, parts: Split, board: Scoreboard, metric: Metric) -> str:
    if added.split != parts.division_key:
        return f"not shown. It was added for another split ({added.made_for}), which hides other ratings."
    standing = board.standings.get(metric.key)
    if not standing or added.name not in standing.estimates:
        return f"it has no {metric.label}. The tables have its other scores."
    estimate, gap = standing.estimates[added.name], picture.gap(standing, added.name)
    against = gap if added.name == standing.best else f"Against {standing.best}: {gap}"
    return f"{metric.at(board.conventions.k)} {standing.printed[added.name]} ({estimate.span}). {against}."


def _take(parts: Split, arrived: list[File]) -> None:
    own = visit.memory(Own)
    own.too_many.clear()
    for each in [each for each in own.added if each.is_refused]:
        _remove(each)
    for file in arrived:
        is_taken = file.name in registry.LABELS.values()
        name = f"{file.name} (yours)" if is_taken else file.name
        _add(Added(name, parts.division_key, f"{parts.name}, seed {parts.seed}", Upload([file])))


def _answer(asked: Added, choice: Choice) -> None:
    """Each of a file's models can be added, so that question stays."""
    visit.memory(Own).too_many.clear()
    problem = asked.upload.problem
    if problem and problem.question and problem.question.picks_model:
        upload = Upload(asked.upload.files, asked.upload.options)
        upload.set(**choice.switches)
        _add(Added(f"{asked.name} ({choice.meaning})", asked.split, asked.made_for, upload))
    else:
        _correct(asked, **choice.switches)
    visit.renew_widgets()


def _correct(added: Added, **changes: Any) -> None:
    """Set switches, and have the file read again under a new key."""
    own = visit.memory(Own)
    if added.is_refused and not _has_room(added):
        own.too_many.append(added.name)
        return
    added.upload.set(**changes)
    _forget_reading(added)


def _forget_reading(added: Added) -> None:
    added.upload.problem = None
    forget(added.key)
    added.read, added.key = None, secrets.token_hex(16)


def _add(new: Added) -> None:
    own = visit.memory(Own)
    if _has_room(new):
        own.added.append(new)
        visit.note_perishable(Perishable.predictions)
    else:
        own.too_many.append(new.name)


def _has_room(new: Added) -> bool:
    others = [each for each in visit.memory(Own).added if not each.is_refused and not _replaces(new, each)]
    return len(others) < limits.COMPARED_FILES


def _try_example(parts: Split, held: HeldOut) -> None:
    _take(parts, [File(handout.EXAMPLE, to_csv(handout.example(held)))])


def _replaces(new: Added, other: Added) -> bool:
    """A file replaces an earlier one of its name, once it has been read."""
    return (new.name, new.split) == (other.name, other.split)


def _remove(added: Added) -> None:
    own = visit.memory(Own)
    own.added = [each for each in own.added if each is not added]
    forget(added.key)
    if not own.added:
        visit.note_perishable(Perishable.predictions, is_held=False)


def _read(held: HeldOut, upload: Upload, seed: int) -> Steps[Read]:
    yield Progress(0, "Reading")
    try:
        with upload.reading("predictions") as reading:
            predictions = predictions_in(reading)
        routine = predictions.notes
        predictions = with_ids_of(held.train, predictions)
        entry = yield from submit(held, predictions, limits.COMPARED_RANKS, list(KINDS))
    except InputError as error:
        upload.problem = replace(problem_of(error), file=problem_of(error).file or upload.name)
        return Read(upload, seed)
    return Read(upload, seed, entry, understood.of_predictions(predictions, upload.seen, held.train.titles), routine)
