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
from recsys_core.recommenders import entrants
from recsys_core.recommenders.base import Entrant
from recsys_core.splits import Plan, Split

ENTRANTS = entrants()
NAMES = tuple(each.name for each in ENTRANTS)


class Experiment:
    def __init__(
        self, slot: str, parts: Split, conventions: Conventions, shared: bool, models: Collection[str] = NAMES
    ) -> None:
        """The visitor holds its jobs in `slot`, until they put another split there."""
        self.parts, self.conventions, self._shared = parts, conventions, shared
        self._entrants = [each for each in ENTRANTS if each.name in models]
        self.awaited = [each.name for each in self._entrants]
        self.left_out: list[Note] = []
        self._rows: dict[str, dict[str, ModelScores]] = {}  # by model, then by kind of candidates
        self._slot, self._bar = slot, st.empty()
        self._meanwhile: Callable[[], object] | None = None
        if (last := visit.memory(list, slot)) != [parts.key]:
            forget(slot)
            last[:] = [parts.key]
        most_cells = min(limits.COMPARED_SCORES, limits.COMPARED_USERS * len(parts.train.items))
        making = waiting.in_one_step(lambda: HeldOut(parts.train, parts.test, parts.seed, most_cells))
        self.held = self._wait(f"{slot}/users", "users", making, shared)

    def board(self, candidates: str, without: Collection[str] = ()) -> Scoreboard:
        """Of the models that have finished."""
        rows = {name: rows[candidates] for name, rows in self._rows.items() if name not in without}
        return Scoreboard(self.held, rows, self.conventions, candidates)

    def run(self, meanwhile: Callable[[], object] | None = None) -> None:
        """Adds the built-in models. `meanwhile` shows those that have finished, before each wait for another."""
        for entrant in self._entrants:
            slot, self._meanwhile = f"{self._slot}/{entrant.name}", meanwhile
            try:
                entering = _entered(self.held, entrant, self.parts.seed)
                entry = self._wait(f"{slot}/entry", ("entry", entrant.name), entering, self._shared)
                self._meanwhile = None  # scoring is too quick to be worth a redraw
                self.add(entrant.name, entry, entrant.name, f"{slot}/rows", self._shared)
            except InputError as problem:
                self.left_out.append(Note(f"{entrant.name} is left out. {problem}", Level.WARNING))
            self.awaited.remove(entrant.name)
        self._meanwhile = None
        self._bar.empty()

    def add(self, name: str, entry: Entry, key: Hashable, slot: str, shared: bool = False) -> None:
        """`key` must determine the entry, given the split."""
        self._rows[name] = self._wait(
            slot, (key, self.conventions), _scored(self.held, entry, self.conventions), shared
        )

    def derived(self, name: str, work: Callable[[], T], *key: Hashable) -> T:
        """Brief work on the finished models, in its turn and with no bar. `name` and `key` must determine it."""
        whole = self._slot, self.parts.key, self.conventions, name, key
        return waiting.result(
            f"{self._slot}/{name}", whole, waiting.in_one_step(work), self._shared, bar=lambda *_: None
        )

    def _wait(self, slot: str, key: Hashable, steps: Steps[T], shared: bool) -> T:
        return waiting.result(slot, ("compare", self.parts.key, key), steps, shared, "Scoring", self._show)

    def _show(self, share: float, doing: str) -> None:
        if self._meanwhile:
            self._meanwhile()
            self._meanwhile = None
        done = len(self._entrants) - len(self.awaited)
        self._bar.progress((done + share) / len(self._entrants), doing)

    @property
    def notes(self) -> list[Note]:
        """What a lesson must say beside its results."""
        warnings = [note for note in self.board("unseen").grading_notes if note.level is Level.WARNING]
        return self.left_out + self.parts.notes + self.held.notes + warnings

    @property
    def protocol(self) -> str:
        return f"{self.board('unseen').protocol(self.parts)} {self.parts.explained}"


def finished(
    state: Source, models: Collection[str], plan: Plan | None = None, like: Experiment | None = None
) -> Experiment:
    """These of Compare's models, under the conventions that Compare starts with, or those of another experiment."""
    slot = f"{state.kind}-beside" if like else state.kind
    parts = state.parts(slot, plan)
    conventions = like.conventions if like else usual_rules(parts)
    experiment = Experiment(slot, parts, conventions, state.is_shared, models)
    experiment.run()
    return experiment


def forget(slot: str) -> None:
    held = visit.current().held
    for place in [place for place in held if place.partition("/")[0] == slot]:
        del held[place]


def _entered(held: HeldOut, entrant: Entrant, seed: int) -> Steps[Entry]:
    entrant.check(held.train)
    model, training = entrant.make(seed), f"Training {entrant.name}"
    yield Progress(0, training)
    for share in model.epochs(held.train):
        yield Progress(0.9 * share, training)
    yield Progress(0.9, f"Ranking with {entrant.name}")
    return (yield from enter(held, model, limits.COMPARED_RANKS, list(KINDS)))


def _scored(held: HeldOut, entry: Entry, conventions: Conventions) -> Steps[dict[str, ModelScores]]:
    rows = {}
    for kind in KINDS:
        rows[kind] = ModelScores(held, entry, conventions, kind)
        yield None
    return rows
