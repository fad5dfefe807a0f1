"""Why a number differs: what each library would say, and which conventions give a given number."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from recsys_core.arrays import Ints
from recsys_core.evaluation.engine import MatchedLists
from recsys_core.evaluation.libraries import LIBRARIES, conventions_for
from recsys_core.messages import InputError, Progress, Steps
from recsys_core.metrics.base import EVERY_RATING, WORDS, Conventions, Metric, Needs

# Each library at its defaults, then the variants that people often ask it for.
VARIANTS: dict[str, tuple[str, str | None]] = {
    **{library.title: (like, None) for like, library in LIBRARIES.items()},
    "ranx, ndcg_burges": ("ranx", "exponential"),
    "LensKit, gain='rating'": ("lenskit", "linear"),
}


@dataclass(frozen=True)
class Alternative:
    """A value, and the conventions in which it departs from those on the page."""

    value: float
    because: list[str]


def by_library(matched: MatchedLists, ours: Conventions, metric: Metric) -> Steps[dict[str, Alternative]]:
    """The libraries whose `metric` has been checked."""
    mean = cache(partial(matched.mean, metric))
    readings = {}
    for done, (title, (like, gain)) in enumerate(VARIANTS.items()):
        if metric.key in LIBRARIES[like].checked and ("gain" in metric.uses or not gain):
            yield Progress(done / len(VARIANTS), f"Scoring as {title} would")
            theirs = conventions_for(matched.truth, ours.k, like, gain=gain)
            # A convention matters if it moves the result from either side, since some act only together.
            because = []
            for name in _departures(theirs, ours):
                swapped = [mean(replace(a, **{name: getattr(b, name)})) for a, b in ((ours, theirs), (theirs, ours))]
                if not np.allclose(swapped, [mean(ours), mean(theirs)], rtol=0, atol=1e-12, equal_nan=True):
                    because.append(theirs.words(name))
            readings[title] = Alternative(mean(theirs), because)
    return readings


def by_combination(matched: MatchedLists, ours: Conventions, metric: Metric) -> Steps[list[Alternative]]:
    """The mean under each combination, fewest departures first, unless fewer of its departures give the same."""
    counting = ["per_user_errors"] if metric.needs is Needs.RATINGS else ["undefined_as_zero", "skip_unpredicted"]
    combinations, found = _combinations(matched, ours, metric), []
    for done, conventions in enumerate(combinations):
        yield Progress(done / len(combinations), "Trying every combination of conventions")
        with suppress(InputError):  # a combination that cannot be computed is not where the number came from
            raw = matched.raw(metric, conventions)
            for choice in product(*(WORDS[name] for name in counting)):
                each = replace(conventions, **dict(zip(counting, choice)))
                found.append(
                    Alternative(matched.counted_as(raw, each).mean, [*map(each.words, _departures(each, ours))])
                )
    return _simplest(found)


def by_user(
    matched: MatchedLists, ours: Conventions, metric: Metric, users: Ints
) -> Steps[dict[int, list[Alternative]]]:
    """The same for each of these users alone, since a number from a library is often one list's."""
    few = matched.of_users(users)
    combinations, found = _combinations(few, ours, metric), {user: list[Alternative]() for user in users.tolist()}
    for done, conventions in enumerate(combinations):
        yield Progress(done / len(combinations), "Trying each user")
        with suppress(InputError):
            because = [*map(conventions.words, _departures(conventions, ours))]
            for readings, value in zip(found.values(), few.raw(metric, conventions).per_user.tolist()):
                readings.append(Alternative(value, because))
    return {user: _simplest(readings) for user, readings in found.items()}


def _combinations(matched: MatchedLists, ours: Conventions, metric: Metric) -> list[Conventions]:
    options = {} if metric.needs is Needs.RATINGS else _options(matched, ours, metric)
    every = [replace(ours, **dict(zip(options, choice))) for choice in product(*options.values())]
    # If the metric itself has no threshold, only a binary gain reads it.
    return [e for e in every if "threshold" in metric.uses or e.gain == "binary" or e.threshold == ours.threshold]


def _simplest(found: list[Alternative]) -> list[Alternative]:
    kept: dict[float, list[Alternative]] = {}
    for reading in sorted(found, key=lambda reading: len(reading.because)):
        same = kept.setdefault(round(reading.value, 11), [])
        if not math.isnan(reading.value) and not any(set(other.because) <= set(reading.because) for other in same):
            same.append(reading)
    return sorted((reading for same in kept.values() for reading in same), key=lambda reading: len(reading.because))


def _options(matched: MatchedLists, ours: Conventions, metric: Metric) -> dict[str, list[Any]]:
    """Only the conventions that can move this metric on these data. Those that need a new sort vary slowest."""
    ratings, scale = matched.truth.values, matched.truth.scale
    applies = {
        "ties": matched.has_ties and metric.needs is Needs.RANKS,
        "gain": "gain" in metric.uses,
        "discount": "discount" in metric.uses,
        "whole_grades": bool((ratings != np.trunc(ratings)).any()),
        "listed_only": "listed_only" in metric.uses and (matched.found >= 0).sum() < len(ratings),
        "capped": "capped" in metric.uses,
    }
    options: dict[str, list[Any]] = {"k": list(dict.fromkeys([ours.k, None] if metric.cut else [ours.k]))}
    options |= {name: list(WORDS[name]) for name, applied in applies.items() if applied}
    usual = [round(scale.low + share * (scale.high - scale.low), 9) for share in (0.6, 0.7, 0.8, 0.9, 1)]
    # Two thresholds that pick the same ratings are one convention.
    picks = {int((ratings >= t).sum()): t for t in reversed([ours.threshold, EVERY_RATING, 1, *usual])}
    return options | {"threshold": list(picks.values())}


def _departures(conventions: Conventions, ours: Conventions) -> list[str]:
    return [name for name in ("k", "threshold", *WORDS) if getattr(conventions, name) != getattr(ours, name)]
