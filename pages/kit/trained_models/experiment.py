"""Trains and scores several models on one split, while the page shows a progress bar.

    experiment = Experiment("compared", split, conventions, shared=True, models=["popularity", "ease"])
    experiment.run()
    scoreboard = experiment.board("unseen")

Streamlit runs a page again after every click, so slow work must be remembered. Each model is a job: `waiting.result`
runs it once, and keeps its result for this visitor under a name called a slot. A job also has a key, which says
exactly what it computes. If the work is `shared`, visitors whose jobs have the same key use one result.

A model has a key of another kind, such as "ease", and a label that people see, such as "EASE". Its entry is its top
list for each user. Candidates are the items that a list is chosen from, and their kind is one of `KINDS`: "unseen",
"sampled" or "held-out". Conventions are the choices in scoring, such as k.
"""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass

import streamlit as st

from pages.kit.jobs import waiting
from pages.kit.memory import estimates
from pages.kit.memory.budget import BUDGET, MB, NO_MEMORY, MemoryRefusal
from pages.kit.session import visit
from pages.kit.session.visit import T
from pages.kit.sources import Source, forget_split, usual_conventions
from recsys_core import InputError, limits
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.entries.recommender import Entry, enter
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.model_scores import ModelScores
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.messages import Level, Note, Progress, Steps, in_a_list
from recsys_core.metrics.base import Conventions
from recsys_core.recommenders import registry
from recsys_core.splits import Plan, Split

TRAINING_SHARE = 0.9  # of a model's part of the progress bar. Ranking fills the rest
# A comparison that needs no more than this claims its memory as a whole. Otherwise a crowd of visitors could each get
# half of their models, and nobody all. A larger one claims for one model at a time, and leaves out what does not fit.
WHOLE_CLAIM_BYTES = 100 * MB


@dataclass
class LastSplit:
    """Says which split the results under one slot belong to."""

    key: Hashable = None


class Experiment:
    """A comparison of models on one split, which fills up as the models finish."""

    def __init__(
        self, slot: str, split: Split, conventions: Conventions, shared: bool, models: Collection[str] = registry.KEYS
    ) -> None:
        """Prepare to compare the models with these keys. An unknown key raises KeyError.

        The visitor keeps the results under `slot`, until an experiment on another split uses that slot.
        This and the other methods raise MemoryRefusal if the server has no memory for their work.
        """
        for key in models:
            registry.check_key(key)
        self._model_keys = [key for key in registry.KEYS if key in models]  # in the order of training
        self.split = split
        self.conventions = conventions
        self.awaited = [registry.label(key) for key in self._model_keys]  # the models that have not finished
        self.left_out: list[Note] = []  # a warning for each model that could not be trained
        self._scores: dict[str, dict[str, ModelScores]] = {}  # by the model's label, then by the kind of candidates
        self._slot = slot
        self._shared = shared
        self.short_of_memory: list[str] = []  # the labels of the models that were left out for that reason
        is_claimed_whole = estimates.comparison(split, self._model_keys) <= WHOLE_CLAIM_BYTES
        self._claim_name = (split.key, *self._model_keys) if is_claimed_whole else None
        self._progress_bar = st.empty()
        # A function to call once, when the progress bar next moves. If no job has to be waited for, it is not called.
        self._pending_redraw: Callable[[], object] | None = None

        # Results for another split are of no more use, so free their memory.
        last_split = visit.memory(LastSplit, slot)
        if last_split.key != split.key:
            forget(slot)
            last_split.key = split.key

        # A model gives a score for each user and item. If those would be too many, only a sample of users is scored.
        most_scores = min(limits.COMPARED_SCORES, limits.COMPARED_USERS * len(split.train.items))
        choosing_users = waiting.in_one_step(lambda: HeldOut(split.train, split.test, split.seed, most_scores))
        memory = estimates.working_on(split)
        try:
            self.held = self._wait_for(f"{slot}/users", "users", choosing_users, shared, memory)  # the test set
        except MemoryRefusal:  # a crowd that is turned away must not fill the server with its splits
            forget(slot)
            forget_split(split)
            raise

    def run(self, meanwhile: Callable[[], object] | None = None) -> None:
        """Train and score the built-in models.

        `meanwhile` is called before each wait for a model, so that the page can show those that have finished.
        """
        for model_key in self._model_keys:
            label = registry.label(model_key)
            slot = f"{self._slot}/{model_key}"
            self._pending_redraw = meanwhile
            try:
                training = _train_and_rank(self.held, model_key, self.split.seed)
                memory = estimates.comparison(self.split, [model_key])
                entry = self._wait_for(f"{slot}/entry", ("entry", model_key), training, self._shared, memory)
                self._pending_redraw = None  # scoring is too quick to be worth a redraw
                self.add(label, entry, key=model_key, slot=f"{slot}/rows", shared=self._shared)
            except MemoryRefusal:
                if self._claim_name:
                    raise
                self.short_of_memory.append(label)
            except InputError as problem:
                self.left_out.append(Note(f"{label} is left out. {problem}", Level.WARNING))
            self.awaited.remove(label)
        if self.short_of_memory:
            self.left_out.append(Note(f"Left out: {in_a_list(self.short_of_memory)}. {NO_MEMORY}", Level.WARNING))
        BUDGET.release(self._claim_name)
        self._pending_redraw = None
        self._progress_bar.empty()

    def add(self, label: str, entry: Entry, key: Hashable, slot: str, shared: bool = False) -> None:
        """Score the lists of a model or of an uploaded file, and add them to the comparison under `label`.

        `key` identifies the entry. On one split, an entry whose key is already known gets the earlier scores.
        """
        scoring = _score(self.held, entry, self.conventions)
        memory = estimates.working_on(self.split)
        self._scores[label] = self._wait_for(slot, (key, self.conventions), scoring, shared, memory)

    def board(self, candidates: str, without: Collection[str] = ()) -> Scoreboard:
        """Return the scoreboard of all that have finished, except those whose labels are in `without`."""
        rows = {label: scores[candidates] for label, scores in self._scores.items() if label not in without}
        return Scoreboard(self.held, rows, self.conventions, candidates)

    def model_rows(self) -> dict[str, ModelScores]:
        """Return the results of the built-in models that have finished, by key, with all unseen items as candidates."""
        rows = {}
        for key in self._model_keys:
            label = registry.label(key)
            if label in self._scores:
                rows[key] = self._scores[label]["unseen"]
        return rows

    def derived(self, name: str, work: Callable[[], T], *key: Hashable) -> T:
        """Return the result of some brief work on the finished models, which runs as a job with no progress bar.

        The work is done again only when `name` or `key` changes, so they must cover all that it depends on.
        """
        slot = f"{self._slot}/{name}"
        job_key = (self._slot, self.split.key, self.conventions, name, key)
        return waiting.result(slot, job_key, waiting.in_one_step(work), self._shared, bar=lambda share, doing: None)

    @property
    def notes(self) -> list[Note]:
        """Return the notes to show beside the results: on models left out, the split, the users, and the scoring."""
        warnings = [note for note in self.board("unseen").grading_notes if note.level is Level.WARNING]
        return self.left_out + self.split.notes + self.held.notes + warnings

    @property
    def protocol(self) -> str:
        """Return the sentences that say how the ratings were split and the models were scored."""
        return f"{self.board('unseen').protocol(self.split)} {self.split.explained}"

    def _wait_for(self, slot: str, key: Hashable, steps: Steps[T], shared: bool, memory: int) -> T:
        """Return a job's result. If it is not known yet, run the job, which needs so many bytes, and show progress."""
        if self._claim_name and not self._is_known(key):
            untrained = [model for model in self._model_keys if not self._is_known(("entry", model))]
            memory = max(memory, estimates.comparison(self.split, untrained))
        try:
            return waiting.result(
                slot, self._job_key(key), steps, shared, "Scoring", self._show_progress, memory, self._claim_name
            )
        except MemoryRefusal:
            self._progress_bar.empty()
            raise

    def _job_key(self, key: Hashable) -> Hashable:
        return "compare", self.split.key, key

    def _is_known(self, key: Hashable) -> bool:
        return waiting.CACHE.is_done(self._job_key(key))

    def _show_progress(self, share: float, doing: str) -> None:
        """Do any pending redraw, and move the progress bar. `share` is how much of the current model's work is done."""
        if self._pending_redraw:
            self._pending_redraw()
            self._pending_redraw = None
        models_done = len(self._model_keys) - len(self.awaited)
        self._progress_bar.progress((models_done + share) / len(self._model_keys), doing)


def finished(
    state: Source, models: Collection[str], plan: Plan | None = None, like: Experiment | None = None
) -> Experiment:
    """Train the models with these keys on the ratings that a lesson has chosen, and return the finished experiment.

    `state` says which ratings those are, and how to split them. A `plan` is another way to split, which is used
    instead. The conventions are those that the page Compare starts with.

    To put a second experiment beside a first, give the first as `like`. Both are kept, and have the same conventions.
    """
    slot = f"{state.kind}-beside" if like else state.kind
    split = state.make_split(slot, plan)
    conventions = like.conventions if like else usual_conventions(split)
    experiment = Experiment(slot, split, conventions, state.is_shared, models)
    experiment.run()
    if experiment.short_of_memory:  # a lesson needs each of its models
        raise MemoryRefusal(NO_MEMORY)
    return experiment


def forget(slot: str) -> None:
    """Drop the results that the visitor keeps under this slot, and under every "slot/..." inside it."""
    results_by_slot = visit.current().held
    for used_slot in list(results_by_slot):
        if used_slot == slot or used_slot.startswith(f"{slot}/"):
            del results_by_slot[used_slot]


def _train_and_rank(held_out: HeldOut, key: str, seed: int) -> Steps[Entry]:
    """Train the model with this key, and return its lists for the test users. It yields its progress on the way."""
    label = registry.label(key)
    spec = registry.spec(key)
    if spec.check_size is not None:
        spec.check_size(held_out.train)
    model = spec.make(seed)

    yield Progress(0, f"Training {label}")
    for share in model.epochs(held_out.train):
        yield Progress(TRAINING_SHARE * share, f"Training {label}")
    yield Progress(TRAINING_SHARE, f"Ranking with {label}")
    entry = yield from enter(held_out, model, depth=limits.COMPARED_RANKS, kinds=list(KINDS))
    return entry


def _score(held_out: HeldOut, entry: Entry, conventions: Conventions) -> Steps[dict[str, ModelScores]]:
    """Return an entry's scores under each kind of candidates. It yields after each, so that other jobs get a turn."""
    scores = {}
    for kind in KINDS:
        scores[kind] = ModelScores(held_out, entry, conventions, kind)
        yield None
    return scores
