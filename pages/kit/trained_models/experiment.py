"""A comparison as it fills up. Each model is a job of its own, which visitors with the same split share."""

from collections.abc import Callable, Collection, Hashable

import streamlit as st

from pages.kit import visit, waiting
from pages.kit.session.visit import T
from pages.kit.sources import Source, usual_rules
from recsys_core import InputError, limits
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.entries.recommender import Entry, enter
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.model_scores import ModelScores
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.messages import Level, Note, Progress, Steps
from recsys_core.metrics.base import Conventions
from recsys_core.recommenders import registry
from recsys_core.splits import Plan, Split


class Experiment:
    def __init__(
        self, slot: str, split: Split, conventions: Conventions, shared: bool, models: Collection[str] = registry.KEYS
    ) -> None:
        """The visitor holds its jobs in `slot`, until they put another split there."""
        self.split, self.conventions, self._shared = split, conventions, shared
        for key in models:
            registry.check_key(key)
        self._model_keys = [key for key in registry.KEYS if key in models]
        self.awaited = [registry.label(key) for key in self._model_keys]
        self.left_out: list[Note] = []
        self._rows: dict[str, dict[str, ModelScores]] = {}  # by model, then by kind of candidates
        self._slot, self._bar = slot, st.empty()
        self._meanwhile: Callable[[], object] | None = None
        if (last := visit.memory(list, slot)) != [split.key]:
            forget(slot)
            last[:] = [split.key]
        most_cells = min(limits.COMPARED_SCORES, limits.COMPARED_USERS * len(split.train.items))
        making = waiting.in_one_step(lambda: HeldOut(split.train, split.test, split.seed, most_cells))
        self.held = self._wait(f"{slot}/users", "users", making, shared)

    def board(self, candidates: str, without: Collection[str] = ()) -> Scoreboard:
        """Of the models that have finished."""
        rows = {name: rows[candidates] for name, rows in self._rows.items() if name not in without}
        return Scoreboard(self.held, rows, self.conventions, candidates)

    def model_rows(self) -> dict[str, ModelScores]:
        """Return the results of the built-in models that have finished, by key, with all unseen items as candidates."""
        rows = {}
        for key in self._model_keys:
            label = registry.label(key)
            if label in self._rows:
                rows[key] = self._rows[label]["unseen"]
        return rows

    def run(self, meanwhile: Callable[[], object] | None = None) -> None:
        """Adds the built-in models. `meanwhile` shows those that have finished, before each wait for another."""
        for key in self._model_keys:
            label = registry.label(key)
            slot, self._meanwhile = f"{self._slot}/{key}", meanwhile
            try:
                entering = _entered(self.held, key, self.split.seed)
                entry = self._wait(f"{slot}/entry", ("entry", key), entering, self._shared)
                self._meanwhile = None  # scoring is too quick to be worth a redraw
                self.add(label, entry, key, f"{slot}/rows", self._shared)
            except InputError as problem:
                self.left_out.append(Note(f"{label} is left out. {problem}", Level.WARNING))
            self.awaited.remove(label)
        self._meanwhile = None
        self._bar.empty()

    def add(self, name: str, entry: Entry, key: Hashable, slot: str, shared: bool = False) -> None:
        """`key` must determine the entry, given the split."""
        self._rows[name] = self._wait(
            slot, (key, self.conventions), _scored(self.held, entry, self.conventions), shared
        )

    def derived(self, name: str, work: Callable[[], T], *key: Hashable) -> T:
        """Brief work on the finished models, in its turn and with no bar. `name` and `key` must determine it."""
        whole = self._slot, self.split.key, self.conventions, name, key
        return waiting.result(
            f"{self._slot}/{name}", whole, waiting.in_one_step(work), self._shared, bar=lambda *_: None
        )

    def _wait(self, slot: str, key: Hashable, steps: Steps[T], shared: bool) -> T:
        return waiting.result(slot, ("compare", self.split.key, key), steps, shared, "Scoring", self._show)

    def _show(self, share: float, doing: str) -> None:
        if self._meanwhile:
            self._meanwhile()
            self._meanwhile = None
        done = len(self._model_keys) - len(self.awaited)
        self._bar.progress((done + share) / len(self._model_keys), doing)

    @property
    def notes(self) -> list[Note]:
        """What a lesson must say beside its results."""
        warnings = [note for note in self.board("unseen").grading_notes if note.level is Level.WARNING]
        return self.left_out + self.split.notes + self.held.notes + warnings

    @property
    def protocol(self) -> str:
        return f"{self.board('unseen').protocol(self.split)} {self.split.explained}"


def finished(
    state: Source, models: Collection[str], plan: Plan | None = None, like: Experiment | None = None
) -> Experiment:
    """These of Compare's models, under the conventions that Compare starts with, or those of another experiment."""
    slot = f"{state.kind}-beside" if like else state.kind
    split = state.parts(slot, plan)
    conventions = like.conventions if like else usual_rules(split)
    experiment = Experiment(slot, split, conventions, state.is_shared, models)
    experiment.run()
    return experiment


def forget(slot: str) -> None:
    held = visit.current().held
    for place in [place for place in held if place.partition("/")[0] == slot]:
        del held[place]


def _entered(held: HeldOut, key: str, seed: int) -> Steps[Entry]:
    label = registry.label(key)
    spec = registry.spec(key)
    if spec.check_size is not None:
        spec.check_size(held.train)
    model, training = spec.make(seed), f"Training {label}"
    yield Progress(0, training)
    for share in model.epochs(held.train):
        yield Progress(0.9 * share, training)
    yield Progress(0.9, f"Ranking with {label}")
    return (yield from enter(held, model, limits.COMPARED_RANKS, list(KINDS)))


def _scored(held: HeldOut, entry: Entry, conventions: Conventions) -> Steps[dict[str, ModelScores]]:
    rows = {}
    for kind in KINDS:
        rows[kind] = ModelScores(held, entry, conventions, kind)
        yield None
    return rows
