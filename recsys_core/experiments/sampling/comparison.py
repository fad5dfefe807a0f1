"""Whether a sampled metric puts some models in the same order as the exact metric does.

The exact metric ranks a user's relevant item among all the items. The sampled one ranks it among only a few random
other items, which are called negatives.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

import numpy as np

from recsys_core.experiments.sampling.expected import RANK_METRICS, expected_values
from recsys_core.messages import counted
from recsys_core.worked import format_distinctly

# By the name of a model, the true rank that it gives to each user's relevant item.
ModelRanks = Mapping[str, tuple[int, ...]]

DECIMALS = 4
MOST_DECIMALS = 6  # values that agree to this many decimals are a tie
TRUSTED_DECIMALS = 9  # later digits come from the computer's rounding


@dataclass(frozen=True)
class ExactAndSampled:
    """Each model's mean over its users, by the model's name."""

    exact: dict[str, float]
    sampled: dict[str, float]

    def verdict(self, metric: str, negatives: int) -> str:
        """Return a sentence or two on what sampling does to the order of the models."""
        true_places = places(self.exact)
        sampled_places = places(self.sampled)
        true_winners = _winners(true_places)
        sampled_winners = _winners(sampled_places)
        all_tie = all(place == 1 for place in sampled_places.values())
        sample = f"With {counted(negatives, 'negative')}, the sampled {metric}"

        if true_places == sampled_places and all_tie:
            return f"{sample} is the same for all the models. The exact {metric} is a tie too."
        if true_places == sampled_places:
            return f"{sample} puts the models in the same order as the exact {metric}."
        if all_tie:
            return f"{sample} is the same for all the models, but the exact {metric} is not."
        if true_winners == sampled_winners:
            return f"{sample} still puts {' and '.join(true_winners)} first, but changes the places of other models."

        finding = f"{sample} puts {' and '.join(sampled_winners)} first."
        if len(true_winners) > 1:
            return f"{finding} But {' and '.join(true_winners)} tie for the best exact {metric}."
        best = true_winners[0]
        if best in sampled_winners:
            return f"{finding} But only {best} has the best exact {metric}."
        if sampled_places[best] == max(sampled_places.values()):
            return f"{finding} It puts {best} last, although {best} has the best exact {metric}."
        return f"{finding} It puts {best} in place {sampled_places[best]}, although {best} has the best exact {metric}."

    def printed(self) -> tuple[dict[str, str], dict[str, str]]:
        """Return the exact and the sampled values as text, all with the same number of decimals."""
        texts = [*printed(self.exact).values(), *printed(self.sampled).values()]
        decimals = max(len(text.partition(".")[2]) for text in texts)
        return printed(self.exact, decimals), printed(self.sampled, decimals)


def compare_models(metric_key: str, models: ModelRanks, items: int, negatives: int) -> ExactAndSampled:
    """Return each model's exact value among all of the items, and its expected value among so many negatives."""
    exact = {}
    sampled = {}
    for name, ranks in models.items():
        exact[name] = fmean(RANK_METRICS[metric_key].value(np.array(ranks), items))
        sampled[name] = _sampled_mean(metric_key, ranks, items, negatives)
    return ExactAndSampled(exact, sampled)


@lru_cache(maxsize=20_000)  # a chart needs one for each model and number of negatives, after every edit
def _sampled_mean(metric_key: str, ranks: tuple[int, ...], items: int, negatives: int) -> float:
    return float(expected_values(RANK_METRICS[metric_key], np.array(ranks), items, negatives).mean())


def printed(values: Mapping[str, float], decimals: int = DECIMALS) -> dict[str, str]:
    """Return the models' values as text, so that two of them look alike only if they share a place."""
    # Two equal values can differ in a float's last digits. Drop those first, or one might round up and the other down.
    rounded = {name: round(value, TRUSTED_DECIMALS) for name, value in values.items()}
    return format_distinctly(rounded, decimals=decimals, most=MOST_DECIMALS)


def places(values: Mapping[str, float]) -> dict[str, int]:
    """Return each model's place, from 1 and highest first, by the values as they are printed.

    Equal values share a place: 0.5, 0.5 and 0.2 have the places 1, 1 and 3.
    """
    shown = {name: float(text) for name, text in printed(values).items()}
    place_by_name = {}
    for name, value in shown.items():
        higher = [other for other in shown.values() if other > value]
        place_by_name[name] = len(higher) + 1
    return place_by_name


def _winners(place_by_name: Mapping[str, int]) -> list[str]:
    return [name for name, place in place_by_name.items() if place == 1]
