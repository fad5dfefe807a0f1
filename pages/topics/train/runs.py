"""A visitor's current training run, and the curves of their earlier ones.

The run always follows the settings: there is no button that starts the computing. Train only plays what has been
computed. A small matrix is trained in one go. Real ratings are trained by a job, which gets a turn whenever the browser
asks for more epochs. Visitors with the same settings share that job.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from pages.kit.jobs import waiting
from pages.kit.jobs.scheduler import Job
from pages.kit.memory import estimates
from pages.kit.memory.budget import MemoryRefusal
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.topics.train import compiling, differences
from pages.topics.train.differences import Description
from pages.topics.train.run_setup import setup_for
from pages.topics.train.state import Training
from recsys_core.messages import Progress
from recsys_core.recommenders.xclimf.plain_trainer import PlainTrainer
from recsys_core.training import large, small
from recsys_core.training.large import Lists
from recsys_core.training.run import Epoch, Factors, Run, Setup, replay

KEPT_RUNS = 6  # earlier ones
MOST_PLAIN_STEPS = 12_000  # ratings times epochs. The plain version takes about a second for so many


@dataclass
class Current:
    """The run for the settings that are on screen, as far as it has been computed."""

    setup: Setup
    description: Description
    run: Run[Any] | None = None  # its frames are Factors if the matrix is drawn whole, and otherwise Lists
    job: Job[Run[Lists], None] | None = None
    is_plain: bool = False  # whether the plain version of xCLiMF stands in, until numba has compiled the fast one
    waiting_for: Progress | None = None  # numba, memory, or other visitors' jobs

    @property
    def last_epoch(self) -> int:
        """The last epoch that has been computed so far."""
        return len(self.run.epochs) - 1 if self.run else 0

    @property
    def epoch_on_screen(self) -> int:
        """The epoch that the reader has chosen, or the last one if the run has not got that far."""
        return min(visit.state(Training).epoch, self.last_epoch)

    def factors_after(self, epoch: int) -> Factors:
        """Return the vectors after an epoch. A large run keeps only the latest, so it is trained again up to others."""
        assert self.run
        frame = self.run.frames[epoch]
        if isinstance(frame, Factors):
            return frame
        if self.run.factors and epoch == self.last_epoch:
            return self.run.factors
        is_shared = visit.state(Training).is_shared
        memory = estimates.training(self.setup.split.train, self.setup.settings.factors)
        return waiting.result("replay", (self.setup, epoch), replay(self.setup, epoch), is_shared, memory=memory)


@dataclass(frozen=True)
class EarlierRun:
    description: Description
    epochs: tuple[Epoch, ...]
    k: int  # the length of the lists that its NDCG and MRR judged
    style: int  # the number of its line's colour and dashes. No other kept run has the same


@dataclass
class KeptRuns:
    current: Current | None = None
    is_usable: bool = True  # false while the settings have a fault. `current` is then the run from before it
    earlier: list[EarlierRun] = field(default_factory=list)  # the latest first


def current() -> Current | None:
    """Return the run that `follow` last returned, or None if it last raised an error."""
    kept = visit.memory(KeptRuns)
    return kept.current if kept.is_usable else None


def follow(state: Training, wants_more: bool = False) -> Current:
    """Return the run for these settings, starting it if they have changed. Raise InputError if they cannot be used.

    With `wants_more`, a run that is not finished is computed a little further.
    """
    kept = visit.memory(KeptRuns)
    kept.is_usable = False
    setup = setup_for(state)
    kept.is_usable = True
    now = kept.current
    if now is None or now.setup != setup:
        before = now
        now = Current(setup, differences.describe(state, setup))
        if before:
            now.run = _shared_beginning(before, setup)
            _keep(before, now.description)
        kept.current = now
        wants_more = True
    if wants_more:
        _compute(now, state)
    return now


def _compute(now: Current, state: Training) -> None:
    """Compute as much of the run as can be done at once."""
    setup = now.setup
    now.waiting_for = compiling.progress(setup.objective, state.is_drawn_whole)
    if now.waiting_for:
        if state.is_drawn_whole and not now.run and _can_be_plain(setup):
            now.run = small.train(setup, PlainTrainer)
            now.is_plain = True
    elif state.is_drawn_whole:
        if now.is_plain or not now.run:
            now.run = small.train(setup)
            now.is_plain = False
    else:
        now.job = now.job or waiting.CACHE.find(Job(setup, large.train(setup, now.run), state.is_shared))
        memory = estimates.recorded_run(setup.split, setup.settings.factors, setup.settings.max_epochs or 0)
        try:
            busy_sentence = waiting.advance(now.job, memory)
        except MemoryRefusal as refusal:  # the epochs so far stay on screen, and the browser keeps asking for more
            busy_sentence = str(refusal)
        if busy_sentence:
            now.waiting_for = Progress(0, busy_sentence)
        now.run = now.job.latest or now.run


def _can_be_plain(setup: Setup) -> bool:
    steps = len(setup.split.train) * (setup.settings.max_epochs or 0)
    return setup.objective == "original" and setup.settings.pair_term and steps <= MOST_PLAIN_STEPS


def _shared_beginning(before: Current, setup: Setup) -> Run[Lists] | None:
    """Return the first epochs of a large run, if the new setup only changes the rate later on, or the last epoch."""
    old = before.setup.settings
    new = setup.settings
    with_old_changes = replace(setup, settings=replace(new, rate_changes=old.rate_changes, max_epochs=old.max_epochs))
    if not (before.job and before.run and with_old_changes == before.setup):
        return None
    shared = 0  # the last epoch that the two runs have in common
    while shared < min(before.last_epoch, new.max_epochs or 0) and old.rate_after(shared) == new.rate_after(shared):
        shared += 1
    run = before.run
    return replace(run, epochs=run.epochs[: shared + 1], frames=run.frames[: shared + 1], status=None, factors=None)


# The earlier runs.


def earlier(now: Current) -> list[EarlierRun]:
    """Return the earlier runs whose curves can be compared with this run's, the latest first."""
    return [run for run in visit.memory(KeptRuns).earlier if run.description.data == now.description.data]


def _keep(before: Current, new: Description) -> None:
    """Keep the curves of a run that has just been replaced.

    Of the runs on another version of the small matrix, only this latest one is kept. Otherwise each edit would add one.
    """
    if before.description == new:  # only a name or the number of epochs has changed
        return
    kept = visit.memory(KeptRuns)
    others = []
    for run in kept.earlier:
        is_repeated = run.description in (new, before.description)
        is_on_older_matrix = run.description.data == new.data and run.description.cells != new.cells
        if not (is_repeated or is_on_older_matrix):
            others.append(run)
    if before.run and before.last_epoch > 0:
        others = others[: KEPT_RUNS - 1]
        free_styles = set(range(KEPT_RUNS)) - {run.style for run in others}
        others.insert(0, EarlierRun(before.description, before.run.epochs, before.run.k, min(free_styles)))
    kept.earlier = others
    # A reload loses these curves. That is worth a warning for runs with other settings, but not for every edit.
    visit.note_perishable(Perishable.runs, is_held=any(run.description.cells == new.cells for run in others))


def forget_earlier() -> None:
    visit.memory(KeptRuns).earlier = []
    visit.note_perishable(Perishable.runs, is_held=False)


def forget_all() -> None:
    visit.memory(KeptRuns).current = None
    forget_earlier()
