"""A visitor's view of training runs. The computation is shared; the playhead is their own."""

import time
from dataclasses import dataclass, field

import streamlit as st

from pages.components import server
from recsys_core.holdout import training
from recsys_core.holdout.training import Epoch, Factors, Run, Setup
from recsys_core.workshop import Job

TICK_SECONDS = 0.5
RUN_SECONDS = 8
KEPT_RUNS = 4


@dataclass
class Playback:
    number: int
    setup: Setup
    job: Job[Run]
    position: float = 0  # in epochs
    playing: bool = True
    place: int = 0  # in the queue
    ticked_at: float | None = field(default=None, repr=False)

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
            self.place = server.workshop().advance(self.job)
            if self.playing and self.run:
                speed = max(1, (self.setup.settings.max_epochs or 1) / RUN_SECONDS)
                self.position = min(self.position + elapsed * speed, max(len(self.run.epochs) - 1, self.position))
        self.ticked_at = time.monotonic()

    def play(self, playing: bool) -> None:
        self.playing, self.ticked_at = playing, None

    def step(self) -> None:
        self.position = len(self.epochs) or 1
        self.play(False)

    def factors(self, epoch: int) -> Factors:
        if (run := self.run) and run.factors and epoch == len(run.epochs) - 1:
            return run.factors
        steps = training.replay(self.setup, epoch)
        return server.finish(server.workshop().job((self.setup, epoch), steps, self.setup.size))


def runs() -> list[Playback]:
    """The visitor's last few runs, the current one first."""
    kept: list[Playback] = st.session_state.setdefault("runs", [])
    return kept


def start(setup: Setup) -> Playback:
    job = server.workshop().job(setup, training.train(setup), setup.size)
    number = runs()[0].number + 1 if runs() else 1
    earlier = [run for run in runs() if run.setup != setup and run.epochs]
    st.session_state["runs"] = [Playback(number, setup, job), *earlier[: KEPT_RUNS - 1]]
    return runs()[0]
