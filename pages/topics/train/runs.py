"""A visitor's training runs, each played back like a video.

An epoch can take a millisecond, which is too fast to watch. So the job that trains the model runs ahead, and a
Playback has a position that says how many of its epochs are shown. Visitors with the same settings share one job,
but each has their own position.
"""

import time
from dataclasses import dataclass, field, replace

from pages.kit.jobs import waiting
from pages.kit.jobs.scheduler import Job
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from recsys_core.recommenders.xclimf import training
from recsys_core.recommenders.xclimf.training import Epoch, Factors, Run, Setup

TICK_SECONDS = 0.5  # between redraws of a run that is moving
RUN_SECONDS = 8  # to play a whole run, if the job can keep up
KEPT_RUNS = 8


@dataclass(eq=False)  # two runs are equal only if they are the same object
class Playback:
    """One run, and how far the visitor has watched it."""

    number: int  # the page calls it Run 1, Run 2 and so on
    style: int  # the index of its line's colour and dashes. No other kept run has the same
    setup: Setup
    job: Job[Run, None]
    position: float = 0  # in epochs
    is_playing: bool = True
    busy_sentence: str = ""  # to show if the server has other work
    ticked_at: float | None = None  # None while the clock is stopped

    @property
    def run(self) -> Run | None:
        """All that the job has computed so far."""
        return self.job.latest

    @property
    def epochs(self) -> tuple[Epoch, ...]:
        """The epochs that are shown so far. The first is epoch 0, from before training."""
        if not self.run:
            return ()
        return self.run.epochs[: int(self.position) + 1]

    @property
    def status(self) -> str | None:
        """Why training stopped, or None until the last epoch is shown."""
        if self.run and self.position >= len(self.run.epochs) - 1:
            return self.run.status
        return None

    @property
    def is_moving(self) -> bool:
        """Whether more is about to be shown: the run is playing, or an epoch that was asked for is not ready yet."""
        if self.status:
            return False
        is_waiting_for_epoch = len(self.epochs) <= int(self.position)
        return self.is_playing or is_waiting_for_epoch

    def tick(self) -> None:
        """Give the job a turn, and move the position on by the time since the last tick.

        The first tick only starts the clock, so that the page can say what it is waiting for.
        """
        if self.ticked_at is not None:
            seconds = time.monotonic() - self.ticked_at
            self.busy_sentence = waiting.advance(self.job)
            if self.is_playing:
                self._move_on(seconds)
        self.ticked_at = time.monotonic()

    def _move_on(self, seconds: float) -> None:
        """Move the position on, but never past the last epoch that has been computed."""
        last_computed = len(self.run.epochs) - 1 if self.run else 0
        if self.position < last_computed:
            epochs_per_second = max(1, (self.setup.settings.max_epochs or 1) / RUN_SECONDS)
            self.position = min(self.position + seconds * epochs_per_second, last_computed)

    def set_playing(self, is_playing: bool) -> None:
        """Play or pause. The clock is reset, so that the time of a pause does not count."""
        self.is_playing = is_playing
        self.ticked_at = None

    def step(self) -> None:
        """Pause, and ask for one more epoch. The first step goes to epoch 1."""
        self.position = max(len(self.epochs), 1)
        self.set_playing(False)

    def retire(self) -> None:
        """Keep the run's curves, but free the memory of its job and its vectors."""
        run = self.run
        self.job = Job(None, training.train(self.setup))  # a stand-in, which only holds the curves
        if run:
            self.job.latest = replace(run, factors=None)

    def checkpoint(self, epoch: int) -> "Checkpoint":
        """Return the model as it was after this epoch.

        Only the latest epoch's vectors are kept. For an earlier epoch, the model is trained again up to it.
        """
        run = self.run
        if run and run.factors:
            latest_epoch = len(run.epochs) - 1
            if epoch == latest_epoch:
                return Checkpoint(self, epoch, run.factors)
        factors = waiting.result("replay", (self.setup, epoch), training.replay(self.setup, epoch), self.job.shared)
        return Checkpoint(self, epoch, factors)


@dataclass(frozen=True)
class Checkpoint:
    """The vectors that a run had learnt after one of its epochs."""

    run: Playback
    epoch: int
    factors: Factors


@dataclass
class KeptRuns:
    latest_first: list[Playback] = field(default_factory=list)


def runs() -> list[Playback]:
    """Return the visitor's last few runs, the current one first."""
    return visit.memory(KeptRuns).latest_first


def current() -> Playback | None:
    """Return the run that was started last, if there is one."""
    return runs()[0] if runs() else None


def start(setup: Setup, shared: bool) -> None:
    """Start a run, and make it the current one. If it repeats a kept run, it takes that run's number and style."""
    job = waiting.CACHE.find(Job(setup, training.train(setup), shared))  # reuse the same job if it exists
    repeated = next((run for run in runs() if run.setup == setup), None)
    earlier = [run for run in runs() if run is not repeated and run.epochs]
    if len(earlier) >= KEPT_RUNS:  # make room for the new run
        earlier.remove(_run_to_drop(earlier, setup))
    for run in earlier:
        run.retire()

    if repeated:
        new = Playback(repeated.number, repeated.style, setup, job)
    else:
        last_number = max((run.number for run in runs()), default=0)
        free_styles = set(range(KEPT_RUNS)) - {run.style for run in earlier}
        new = Playback(last_number + 1, min(free_styles), setup, job)
    visit.memory(KeptRuns).latest_first = [new, *earlier]
    visit.note_perishable(Perishable.runs)


def _run_to_drop(earlier: list[Playback], setup: Setup) -> Playback:
    """Return the oldest run on another split, since it is not drawn. If there is none, return the second oldest.

    The oldest stays, because the legend names the others by how they differ from it.
    """
    oldest_first = sorted(earlier, key=lambda run: run.number)
    for run in oldest_first:
        if run.setup.split != setup.split:
            return run
    return oldest_first[1]


def reset() -> None:
    """Forget all of the visitor's runs."""
    runs().clear()
    visit.note_perishable(Perishable.runs, is_held=False)
