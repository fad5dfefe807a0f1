"""A visitor's view of training runs. The computation is shared; the playhead is their own."""

import time
from dataclasses import dataclass, replace

from pages.kit.jobs import waiting
from pages.kit.jobs.scheduler import Job
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from recsys_core.recommenders.xclimf import training
from recsys_core.recommenders.xclimf.training import Epoch, Factors, Run, Setup

TICK_SECONDS = 0.5
RUN_SECONDS = 8
KEPT_RUNS = 8


@dataclass(eq=False)
class Playback:
    number: int
    style: int  # of its line, which no other kept run has
    setup: Setup
    job: Job[Run, None]
    position: float = 0  # in epochs
    playing: bool = True
    busy: str = ""  # a sentence, if the server has other work
    ticked_at: float | None = None

    @property
    def run(self) -> Run | None:
        return self.job.latest

    @property
    def epochs(self) -> tuple[Epoch, ...]:
        """Those shown so far."""
        return self.run.epochs[: int(self.position) + 1] if self.run else ()

    @property
    def status(self) -> str | None:
        """Why training stopped, once the playhead has got there."""
        return self.run.status if self.run and self.position >= len(self.run.epochs) - 1 else None

    @property
    def moving(self) -> bool:
        """Playing, or waiting for an epoch that was asked for."""
        return not self.status and (self.playing or len(self.epochs) <= int(self.position))

    def tick(self) -> None:
        """The first tick only starts the clock, so that the page can say what it is waiting for."""
        if self.ticked_at is not None:
            elapsed = time.monotonic() - self.ticked_at
            self.busy = waiting.advance(self.job)
            if self.playing and self.run:
                speed = max(1, (self.setup.settings.max_epochs or 1) / RUN_SECONDS)
                self.position = min(self.position + elapsed * speed, max(len(self.run.epochs) - 1, self.position))
        self.ticked_at = time.monotonic()

    def play(self, playing: bool) -> None:
        self.playing, self.ticked_at = playing, None

    def step(self) -> None:
        self.position = len(self.epochs) or 1
        self.play(False)

    def retire(self) -> None:
        """Keeps its curves, and lets go of the computation."""
        run, self.job = self.run, Job(None, training.train(self.setup))
        self.job.latest = run and replace(run, factors=None)

    def factors(self, epoch: int) -> Factors:
        if (run := self.run) and run.factors and epoch == len(run.epochs) - 1:
            return run.factors
        return waiting.result("replay", (self.setup, epoch), training.replay(self.setup, epoch), self.job.shared)


def runs() -> list[Playback]:
    """The visitor's last few runs, the current one first."""
    return visit.memory(list, "runs")


def start(setup: Setup, shared: bool) -> None:
    job = waiting.SHELF.find(Job(setup, training.train(setup), shared))
    again = next((run for run in runs() if run.setup == setup), None)
    earlier = [run for run in runs() if run is not again and run.epochs]
    if len(earlier) >= KEPT_RUNS:
        earlier.remove(_least_missed(earlier, setup))
    for run in earlier:
        run.retire()
    number = again.number if again else 1 + max((run.number for run in runs()), default=0)
    style = again.style if again else min(set(range(KEPT_RUNS)) - {run.style for run in earlier})
    runs()[:] = [Playback(number, style, setup, job), *earlier]
    visit.note_perishable(Perishable.runs)


def _least_missed(earlier: list[Playback], setup: Setup) -> Playback:
    """The oldest that is not drawn, or else the second: the others are read against the first."""
    oldest_first = sorted(earlier, key=lambda run: run.number)
    return next((run for run in oldest_first if run.setup.split != setup.split), oldest_first[1])


def reset() -> None:
    runs().clear()
    visit.note_perishable(Perishable.runs, is_held=False)
