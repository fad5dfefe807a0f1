"""Real models' true ranks, and what a sample of negatives would make of them."""

from functools import partial

import numpy as np

from pages.kit import drawing, live, mount, parts, text, visit
from pages.kit.trained_models.experiment import finished
from pages.topics.sampling.page import STATIONS, Real, sides
from recsys_core.arrays import Ints
from recsys_core.experiments.sampling.comparison import ExactAndSampled
from recsys_core.experiments.sampling.expected import RANK_METRICS, expected_values
from recsys_core.messages import InputError, Note, counted

MODELS = "popularity", "random", "ease", "item-knn", "bias", "factorization"
RECALL = RANK_METRICS["recall"]
FEWEST_UNRATED = 20  # a top ten holds half of so many


def draw() -> None:
    experiment = finished(visit.state(Real), MODELS)
    outputs = {name: row.entry.output for name, row in experiment.board("unseen").rows.items()}
    ranks = {name: output.ranks for name, output in outputs.items() if output.ranks is not None}
    items = experiment.held.negatives + 1
    unrated = int(np.median(experiment.held.negatives))
    if unrated <= FEWEST_UNRATED:
        raise InputError(
            f"A typical user here has {counted(unrated, 'unrated item')}, so there is no shortcut to take. "
            f"It needs more than {FEWEST_UNRATED}. Choose the sample, or ratings of more items."
        )
    live.part(partial(_show, ranks, items, [count for count in STATIONS if count < unrated]))
    text.caption(
        f"{experiment.split.name}, seed {experiment.split.seed}, {counted(len(items), 'user')}. The relevant item "
        f"is each user's best-rated held-out one, among the {unrated:,} or so that they never rated."
    )
    text.notes(experiment.notes)
    visit.state(Real).conclude("real-reading")


def _show(ranks: dict[str, Ints], items: Ints, stations: list[int]) -> None:
    """A sample is kept smaller than what it is drawn from."""
    state = visit.state(Real)
    state = state.changed(negatives=min(state.negatives, stations[-1]))
    exact = {name: float(RECALL.value(own, items).mean()) for name, own in ranks.items()}
    best_first = sorted(exact, key=exact.__getitem__, reverse=True)
    found = ExactAndSampled(
        {name: exact[name] for name in best_first},
        {name: float(expected_values(RECALL, ranks[name], items, state.negatives).mean()) for name in best_first},
    )
    slider = drawing.setting_slider(state, "negatives", partial(visit.put, Real), ("1", f"{stations[-1]:,}"), stations)
    verdict = parts.notes([Note(found.verdict(RECALL.label, state.negatives))])
    mount.show("sampling-real", [slider, sides("models", found, RECALL.label), verdict])
