"""The larger part of the lesson on sampling: real models' true ranks, and what a sample of negatives makes of them.

"Negatives" are items that a user never rated. A sampled metric ranks the relevant item among only a few of them.
The "stations" are the numbers of negatives at which the slider stops: 1, 2, 5, 10 and so on.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pages.kit import text
from pages.kit.board import parts, sliders
from pages.kit.board.part import Part
from pages.kit.lesson import runner
from pages.kit.lesson.given_data import GivenData
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.session import visit
from pages.kit.trained_models.experiment import finished
from pages.topics.sampling.page import STATIONS, SamplingOnRatings, exact_beside_sampled
from recsys_core import InputError
from recsys_core.arrays import Ints
from recsys_core.experiments.sampling.comparison import ExactAndSampled
from recsys_core.experiments.sampling.expected import RANK_METRICS, expected_values
from recsys_core.messages import Note, counted

MODELS = ("popularity", "random", "ease", "item-knn", "bias", "factorization")
RECALL = RANK_METRICS["recall"]
FEWEST_UNRATED = 20  # with so few unrated items, a top ten already holds half of them, so sampling saves nothing


@dataclass(frozen=True)
class TrueRanks:
    by_model: Mapping[str, Ints]  # the rank of each user's relevant item
    candidates: Ints  # for each user, how many items were ranked
    stations: Sequence[int]  # the numbers of negatives that are fewer than a typical user's unrated items

    def within_reach(self, settings: SamplingOnRatings) -> SamplingOnRatings:
        """Return the settings, with the number of negatives cut down to the last station if it is larger."""
        return settings.changed(negatives=min(settings.negatives, self.stations[-1]))


def solve(ranks: TrueRanks, settings: SamplingOnRatings) -> ExactAndSampled:
    """Return each model's exact recall and its expected sampled recall, with the best model first."""
    negatives = ranks.within_reach(settings).negatives
    exact = {}
    sampled = {}
    for model, own_ranks in ranks.by_model.items():
        exact[model] = float(RECALL.value(own_ranks, ranks.candidates).mean())
        sampled[model] = float(expected_values(RECALL, own_ranks, ranks.candidates, negatives).mean())
    best_first = sorted(exact, key=lambda model: -exact[model])
    return ExactAndSampled(
        {model: exact[model] for model in best_first}, {model: sampled[model] for model in best_first}
    )


def board(scene: Scene[TrueRanks, SamplingOnRatings, ExactAndSampled]) -> list[Part]:
    """Return the slider, each model's exact and sampled recall, and a sentence on them."""
    if not scene.result:
        return [scene.notes]
    stations = scene.table.stations
    settings = scene.table.within_reach(scene.settings)
    ends = ("1", f"{stations[-1]:,}")
    return [
        sliders.for_field(settings, "negatives", visit.setter(SamplingOnRatings), ends, stations),
        exact_beside_sampled("models", scene.result, RECALL.label),
        parts.notes([Note(scene.result.verdict(RECALL.label, settings.negatives))]),
    ]


LESSON = Lesson(solve=solve, board=board)


def draw() -> None:
    """Train the models and draw the lesson, or raise InputError if a typical user has too few unrated items."""
    settings = visit.state(SamplingOnRatings)
    experiment = finished(settings, MODELS)
    unrated_count = int(np.median(experiment.held.negatives))
    if unrated_count <= FEWEST_UNRATED:
        raise InputError(
            f"A typical user in these ratings has {counted(unrated_count, 'unrated item')}. Sampling negatives needs "
            f"more than {FEWEST_UNRATED}. Choose the MovieLens sample, or upload ratings of more items."
        )
    by_model = {}
    for model, row in experiment.board("unseen").rows.items():
        if row.entry.output.ranks is not None:
            by_model[model] = row.entry.output.ranks
    candidates = experiment.held.negatives + 1  # each user's unrated items, and their one relevant item
    stations = [count for count in STATIONS if count < unrated_count]
    ranks = TrueRanks(by_model, candidates, stations)

    runner.show(LESSON, GivenData("sampling-real", ranks, SamplingOnRatings))
    split = experiment.split
    text.caption(
        f"The split is {split.name}, with seed {split.seed} and {counted(len(ranks.candidates), 'user')}. "
        "Each user's relevant item is the item with their highest test rating. The exact metric ranks it among "
        f"all the items that the user never rated. A typical user has {unrated_count:,} such items."
    )
    text.notes(experiment.notes)
    settings.conclude("real-reading")
