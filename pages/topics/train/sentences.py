"""What the page says of a run. Each sentence is taken from the epochs that are on screen."""

from collections.abc import Sequence

from recsys_core.evaluation.intervals import size
from recsys_core.recommenders.xclimf.settings import CONVERGED, DIVERGED, STALLED
from recsys_core.recommenders.xclimf.training import Epoch, peak_before_collapse


def loss(epochs: Sequence[Epoch]) -> str:
    first, last = epochs[0].loss, epochs[-1].loss
    if last > 2 * first > 0:
        times = last / first
        return f"The loss has grown {times:,.1f}-fold." if times < 1e6 else "The loss has grown over a millionfold."
    if f"{last:.2f}" == f"{first:.2f}" or not first:
        return f"The loss is {last:,.2f}" + (", as at the start." if len(epochs) > 1 and first else ".")
    return f"The loss is {last:,.2f}, {'up' if last > first else 'down'} {_percent(last / first - 1)}."


def ending(status: str, epochs: Sequence[Epoch]) -> str:
    epoch = len(epochs) - 1
    if status == CONVERGED:
        return f"Converged at epoch {epoch}: the loss moved by less than the tolerance."
    if status == STALLED:
        return f"Stalled at the start: epoch {epoch} barely moved the loss. Raise the rate, or clear the tolerance."
    if status != DIVERGED:
        return f"Out of epochs: stopped at the limit of {epoch}."
    if epochs and epochs[-1].loss > epochs[0].loss:
        return f"Diverged: by epoch {epoch} the loss had risen instead of falling. Lower the rate."
    return f"Diverged: the numbers overflowed in epoch {epoch + 1}, which is not drawn. Lower the rate."


def collapse(epochs: Sequence[Epoch]) -> str:
    if (epoch := peak_before_collapse(epochs)) is None:
        return ""
    peak, now = epochs[epoch], epochs[-1]
    return (
        f"Since epoch {epoch} the loss fell by {_percent(now.loss / peak.loss - 1)}, "
        f"but the held-out ranking got worse: NDCG went from {peak.ndcg:.3f} to {now.ndcg:.3f}."
    )


def _percent(change: float) -> str:
    return f"{size(100 * change, 2)}%"
