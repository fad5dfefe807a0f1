"""The words above the pictures, which say what is happening at the epoch on screen, and what to try next.

Each sentence about a run is computed from that run, so that it is true of it. An explanation from the prose is given
only if the run's own numbers show what it describes.
"""

import math
from dataclasses import dataclass

import numpy as np

from pages.kit import prose
from pages.kit.board.part import Json
from pages.topics.train import matrix
from pages.topics.train.dashboard import cases
from pages.topics.train.runs import Current
from pages.topics.train.state import Training
from recsys_core import limits
from recsys_core.evaluation.intervals import format_size
from recsys_core.messages import counted
from recsys_core.recommenders.descent.settings import CONVERGED, DIVERGED, OUT_OF_EPOCHS, STALLED
from recsys_core.training import small
from recsys_core.training.run import Epoch, Factors, peaks_before_collapse

HARDLY_MOVED = 0.01  # a loss that has fallen by less than this fraction has hardly moved
NEARLY_PERFECT = 0.9  # an NDCG
MUCH_LESS = 0.8  # a quantity has clearly fallen if it is below this fraction of its highest value
NEARLY_ZERO = 0.05  # a score that the matrix shows as 0.0


@dataclass(frozen=True)
class Chapter:
    lead: str  # in bold
    words: str  # may have bold words and terms of the glossary, so it never holds a reader's label
    invitations: tuple[str, ...] = ()  # names in cases.INVITATIONS
    mood: str = "calm"  # or "bad", if something has gone wrong


def chapters(state: Training, now: Current) -> list[Json]:
    """Return each chapter, with the epoch from which it is shown."""
    assert now.run
    view = "whole" if state.is_drawn_whole else "lists"
    while_training = Chapter(*prose.titled(f"story-training-{view}"))
    peaks = peaks_before_collapse(now.run.epochs)  # for each epoch. None means that the ranking has not collapsed
    chapter_by_peak = {peak: _unlearning(state, now, peak) for peak in set(peaks) if peak is not None}
    by_epoch = [while_training if peak is None else chapter_by_peak[peak] for peak in peaks]
    by_epoch[0] = Chapter(*prose.titled(f"story-start-{view}"))
    if now.run.status:
        by_epoch[-1] = _last_chapter(state, now, by_epoch[-1])

    sent = []
    for epoch, chapter in enumerate(by_epoch):
        if epoch == 0 or chapter != by_epoch[epoch - 1]:
            buttons = [cases.button(name).data for name in chapter.invitations]
            sent.append({"from": epoch, **vars(chapter), "buttons": buttons})
    return sent


def _unlearning(state: Training, now: Current, peak: int) -> Chapter:
    assert now.run
    epochs = now.run.epochs
    best = f"The best test NDCG was {epochs[peak].ndcg:.4f}, at epoch {peak}."
    lead = f"The loss fell, but on average the lists got worse. {best}"
    reason = _reason(state, now)
    explanation = prose.section(f"why-{reason}")
    if reason == "other" and now.setup.settings.regularization == 0:
        explanation += f" {prose.section('no-regularisation')}"
    return Chapter(lead, f"{explanation} {prose.section('early-stopping')}", mood="bad")


def _reason(state: Training, now: Current) -> str:
    """Return the name of the explanation that fits this run, if its ranking has collapsed."""
    assert now.run
    if now.setup.objective != "original" or not now.setup.settings.pair_term:
        return "other"
    if not state.is_drawn_whole:
        raters = [frame.raters for frame in now.run.frames]
        return "rare" if raters[-1] < MUCH_LESS * max(raters) else "other"

    means = small.mean_scores(small.scores_of(now.run.frames), now.setup.split)
    if "liked" not in means or "disliked" not in means:
        return "other"
    lead_of_liked = means["liked"] - means["disliked"]
    return "closed-up" if lead_of_liked[-1] < MUCH_LESS * lead_of_liked.max() else "other"


def _has_shrunk(now: Current) -> bool:
    """Return whether the scores have ended near 0, and smaller than they began."""
    assert now.run
    sizes = []
    for frame in (now.run.frames[0], now.run.frames[-1]):
        scores = small.scores_of([frame]) if isinstance(frame, Factors) else frame.top_tens.values
        sizes.append(np.abs(scores[np.isfinite(scores)]).max(initial=0))
    first, last = sizes
    return bool(last < min(NEARLY_ZERO, MUCH_LESS * first))


def _last_chapter(state: Training, now: Current, otherwise: Chapter) -> Chapter:
    """Return why the run stopped, how it did, and what to try next. `otherwise` is what its last epoch would show."""
    assert now.run and now.run.status
    epochs = now.run.epochs
    stopped = why_it_stopped(now.run.status, epochs)
    if now.run.status in (DIVERGED, STALLED):
        return Chapter(stopped, prose.section(f"advice-{now.run.status}"), mood="bad")

    if _has_shrunk(now):
        return Chapter(stopped, prose.section("advice-shrunk"), mood="bad")

    is_xclimf = now.setup.objective == "original"
    if otherwise.mood == "bad":
        invitations = ("try-bpr", "try-repaired") if is_xclimf else ()
        return Chapter(f"{stopped} {otherwise.lead}", otherwise.words, invitations, mood="bad")

    words = f"{change_of_loss(epochs)} {_against_baselines(epochs, now.run.popularity['ndcg'], now.run.chance['ndcg'])}"
    if epochs[-1].loss > (1 - HARDLY_MOVED) * epochs[0].loss:
        return Chapter(stopped, f"{words} {prose.section('advice-hardly-moved')}")
    has_usual_ratings = now.description.cells == tuple(row[1:] for row in matrix.ROWS)
    if not now.setup.settings.pair_term:
        stopped += f" {prose.section('no-collapse')}"
    elif has_usual_ratings and epochs[-1].ndcg >= NEARLY_PERFECT:
        stopped += f" {prose.section('two-tastes')}"
    next_steps = []
    if now.run.status == OUT_OF_EPOCHS and now.last_epoch < limits.EPOCHS:
        next_steps.append("train-on")
        words += f"\n\n{prose.section('advice-train-on')}"
    elif state.data == "matrix":
        next_steps.append("see-overfitting")
    if state.data == "matrix":
        next_steps.append("real")
    return Chapter(stopped, words, tuple(next_steps))


def why_it_stopped(status: str, epochs: tuple[Epoch, ...]) -> str:
    epoch = len(epochs) - 1
    if status == CONVERGED:
        return f"Training converged at epoch {epoch}: the loss changed by less than the tolerance."
    if status == STALLED:
        return f"Training stalled: epoch {epoch} changed the loss by less than the tolerance."
    if status == DIVERGED:
        if epochs[-1].loss > epochs[0].loss:
            return f"Training diverged: by epoch {epoch}, the loss had risen instead of falling."
        return f"Training diverged: in epoch {epoch + 1}, the numbers became too large for the computer."
    return f"Finished {counted(epoch, 'epoch')}."


def change_of_loss(epochs: tuple[Epoch, ...]) -> str:
    """Return a sentence such as "The loss fell by 25.0%."."""
    first = epochs[0].loss
    last = epochs[-1].loss
    if first in (0, last):
        return "The loss did not change."
    direction = "rose" if last > first else "fell"
    return f"The loss {direction} by {format_size(100 * (last / first - 1), 1)}%."


def _against_baselines(epochs: tuple[Epoch, ...], popularity: float, chance: float) -> str:
    if math.isnan(popularity):
        return "The test NDCG is undefined, because every test rating is 0."
    return (
        f"The test NDCG went from {epochs[0].ndcg:.4f} to {epochs[-1].ndcg:.4f}. "
        f"Recommending the most popular films gives {popularity:.4f}, and a random order gives {chance:.4f}."
    )
