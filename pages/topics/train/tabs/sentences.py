"""The sentences of the page Training that depend on numbers, such as "The loss is 150.00, down 25.00%."

Each is computed from the epochs or the rating scale that is on screen, so that it is true of them.
"""

from collections.abc import Sequence

from recsys_core.data import Scale
from recsys_core.evaluation.intervals import format_size
from recsys_core.recommenders.newcomer import WELL_LIKED, good_rating, neutral_rating
from recsys_core.recommenders.xclimf.settings import CONVERGED, DIVERGED, STALLED
from recsys_core.recommenders.xclimf.training import Epoch, peak_before_collapse

LARGE_GROWTH = 2  # a loss that has grown by more than this factor is described, and drawn, in multiples
MILLION = 1e6


def loss(epochs: Sequence[Epoch]) -> str:
    """Say what the loss is now, and how it has changed since the start."""
    first = epochs[0].loss
    last = epochs[-1].loss
    if first > 0 and last > LARGE_GROWTH * first:
        growth = last / first
        if growth < MILLION:
            return f"The loss has grown {growth:,.1f}-fold."
        return "The loss has grown over a millionfold."
    if first == 0 or len(epochs) == 1:  # there is nothing to compare it with
        return f"The loss is {last:,.2f}."
    if f"{last:.2f}" == f"{first:.2f}":
        return f"The loss is {last:,.2f}, as at the start."
    direction = "up" if last > first else "down"
    return f"The loss is {last:,.2f}, {direction} {_percent(last / first - 1)}."


def ending(status: str, epochs: Sequence[Epoch]) -> str:
    """Say why a run has ended, and what to change if it went wrong."""
    epoch = len(epochs) - 1
    if status == CONVERGED:
        return f"Converged at epoch {epoch}: the loss moved by less than the tolerance."
    if status == STALLED:
        return f"Stalled at the start: epoch {epoch} barely moved the loss. Raise the rate, or clear the tolerance."
    if status == DIVERGED:
        if epochs and epochs[-1].loss > epochs[0].loss:
            return f"Diverged: by epoch {epoch} the loss had risen instead of falling. Lower the rate."
        return f"Diverged: the numbers overflowed in epoch {epoch + 1}, which is not drawn. Lower the rate."
    return f"Out of epochs: stopped at the limit of {epoch}."


def collapse(epochs: Sequence[Epoch]) -> str:
    """Say that the ranking has got worse while the loss fell, or return "" if that has not happened."""
    peak_epoch = peak_before_collapse(epochs)
    if peak_epoch is None:
        return ""
    peak = epochs[peak_epoch]
    now = epochs[-1]
    return (
        f"Since epoch {peak_epoch} the loss fell by {_percent(now.loss / peak.loss - 1)}, "
        f"but the held-out ranking got worse: NDCG went from {peak.ndcg:.3f} to {now.ndcg:.3f}."
    )


def relevance(scale: Scale) -> str:
    """Say which held-out ratings MRR looks for."""
    return f"A rating of {scale.threshold:g} or more counts as relevant."


def likes(scale: Scale) -> str:
    """Say which of a visitor's ratings are likes, and which are dislikes."""
    neutral = neutral_rating(scale)
    if neutral is None:
        return f"A rating of {scale.threshold:g} or more is a like, and a lower rating is a dislike."
    return f"A rating above {neutral:g} is a like, and a rating below {neutral:g} is a dislike."


def check_of_reasons(scale: Scale) -> str:
    """Say how the page checks a reason such as "because you liked Alien": the fans of Alien must like the item too."""
    neutral = neutral_rating(scale)
    # WELL_LIKED is 0.5: an item must be at least halfway from a neutral opinion to a good one.
    if neutral is None:  # the scale has only likes and dislikes, so an item that half of its raters like is neutral
        least_share = (1 + WELL_LIKED) / 2
        test = f"at least {least_share:.0%} of those who rated the new item liked it, and no smaller a share"
    else:
        least_mean = neutral + WELL_LIKED * (good_rating(scale) - neutral)
        test = f"their mean rating of the new item is at least {least_mean:g}, and no lower"
    return (
        f"The fans of an item are the users who rated it {scale.threshold:g} or more. "
        f"Each link that EASE finds is checked against those fans: it counts only if {test} than among all users."
    )


def _percent(change: float) -> str:
    """Return the size of a change, without its sign: -0.25 gives "25.00%"."""
    return f"{format_size(100 * change, 2)}%"
