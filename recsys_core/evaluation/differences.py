"""Why a number differs: what each library would say, and which conventions give a given number."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from recsys_core.errors import InputError
from recsys_core.evaluation.evaluate import recipe_for
from recsys_core.evaluation.matching import ERRORS, Matched
from recsys_core.evaluation.recipes import EVERY_RATING, LIBRARIES, WORDS, Recipe

# Each library at its defaults, then the variants that people often ask it for.
VARIANTS: dict[str, tuple[str, str | None]] = {
    **{library.title: (like, None) for like, library in LIBRARIES.items()},
    "ranx, ndcg_burges": ("ranx", "exponential"),
    "LensKit, gain='rating'": ("lenskit", "linear"),
}


@dataclass(frozen=True)
class Reading:
    """A value, and the conventions in which it departs from the recipe on the page."""

    value: float
    because: list[str]


def by_library(matched: Matched, ours: Recipe, metric: str) -> Iterator[tuple[float, str] | dict[str, Reading]]:
    """Reports progress, then the libraries whose `metric` has been checked."""
    mean = cache(partial(matched.mean, metric))
    readings = {}
    for done, (title, (like, gain)) in enumerate(VARIANTS.items()):
        if metric in LIBRARIES[like].checked and (metric == "ndcg" or not gain):
            yield done / len(VARIANTS), f"Scoring as {title} would"
            theirs = recipe_for(matched.truth, ours.k, like, gain=gain)
            # A convention matters if it moves the result from either side, since some act only together.
            because = [
                theirs.words(name)
                for name in _departures(theirs, ours)
                if _differ(mean(ours), mean(replace(ours, **{name: getattr(theirs, name)})))
                or _differ(mean(theirs), mean(replace(theirs, **{name: getattr(ours, name)})))
            ]
            readings[title] = Reading(mean(theirs), because)
    yield readings


def every_reading(matched: Matched, ours: Recipe, metric: str) -> Iterator[tuple[float, str] | list[Reading]]:
    """Reports progress, then the mean under each combination, fewest departures first.

    A combination is dropped if fewer of its departures give the same value.
    """
    options = _options(matched, ours, metric)
    cheap = {
        name: options.pop(name, [getattr(ours, name)])
        for name in ("undefined_as_zero", "skip_unpredicted", "per_user_errors")
    }
    recipes = [replace(ours, **dict(zip(options, choice))) for choice in product(*options.values())]
    recipes = [
        each for each in recipes if metric != "ndcg" or each.gain == "binary" or each.threshold == ours.threshold
    ]
    found = []
    for done, recipe in enumerate(recipes):
        yield done / len(recipes), "Trying every combination of conventions"
        with suppress(InputError):  # a combination that cannot be computed is not where the number came from
            raw = matched.raw(metric, recipe)
            for choice in product(*cheap.values()):
                each = replace(recipe, **dict(zip(cheap, choice)))
                value = matched.mean(metric, each, matched.counted_as(raw, metric, each))
                found.append(Reading(value, [each.words(name) for name in _departures(each, ours)]))
    kept: dict[float, list[Reading]] = {}
    for reading in sorted(found, key=lambda reading: len(reading.because)):
        same = kept.setdefault(round(reading.value, 11), [])
        if not math.isnan(reading.value) and not any(set(other.because) <= set(reading.because) for other in same):
            same.append(reading)
    yield sorted((reading for same in kept.values() for reading in same), key=lambda reading: len(reading.because))


def _options(matched: Matched, ours: Recipe, metric: str) -> dict[str, list[Any]]:
    """Only the conventions that can move this metric on these data. Those that need a new sort vary slowest."""
    if metric in ERRORS:
        return {"per_user_errors": [False, True]}
    ratings = matched.truth.values
    applies = {
        "ties": matched.has_ties,
        "gain": metric == "ndcg",
        "discount": metric == "ndcg",
        "whole_grades": bool((ratings != np.trunc(ratings)).any()),
        "listed_only": metric in ("ndcg", "recall", "map") and len(matched.pairs[0]) < len(ratings),
        "capped": metric in ("precision", "recall", "map"),
        "undefined_as_zero": True,
        "skip_unpredicted": True,
    }
    options: dict[str, list[Any]] = {"k": list(dict.fromkeys([ours.k, None]))}
    options |= {name: list(WORDS[name]) for name, applied in applies.items() if applied}
    if metric != "err":
        scale = matched.truth.scale
        usual = [scale.low + share * (scale.high - scale.low) for share in (0.6, 0.7, 0.8, 0.9, 1)]
        # Two thresholds that pick the same ratings are one convention.
        picks = {
            int((ratings >= t).sum()): t
            for t in reversed([ours.threshold, EVERY_RATING, 1, *np.round(usual, 9).tolist()])
        }
        options["threshold"] = list(picks.values())
    return options


def _departures(recipe: Recipe, ours: Recipe) -> list[str]:
    return [name for name in ("k", "threshold", *WORDS) if getattr(recipe, name) != getattr(ours, name)]


def _differ(a: float, b: float) -> bool:
    return not (abs(a - b) < 1e-12 or (math.isnan(a) and math.isnan(b)))
