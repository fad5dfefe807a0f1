"""What the page says of a run. Each sentence is taken from the epochs or the ratings that are on screen."""

from collections.abc import Sequence

from recsys_core.data import Scale
from recsys_core.evaluation.intervals import format_size
from recsys_core.recommenders.newcomer import WELL_LIKED, good_rating, neutral_rating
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
    """Say what must be true of the ratings for a like to count as a reason."""
    neutral = neutral_rating(scale)
    if neutral is None:
        test = f"at least {(1 + WELL_LIKED) / 2:.0%} of those who rated the new item liked it, and no smaller a share"
    else:
        least = neutral + WELL_LIKED * (good_rating(scale) - neutral)
        test = f"their mean rating of the new item is at least {least:g}, and no lower"
    return (
        f"The fans of an item are the users who rated it {scale.threshold:g} or more. "
        f"Each link that EASE finds is checked against those fans: it counts only if {test} than among all users."
    )


def _percent(change: float) -> str:
    return f"{format_size(100 * change, 2)}%"
