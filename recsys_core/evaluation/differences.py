"""Why someone else's value of a metric differs from ours, on the same predictions.

The cause is usually a convention: a choice that the metric's name leaves open, such as the gain or the order of ties.
So this module scores the same lists under other conventions. For example, where our NDCG is 0.9522:

    Alternative(0.8378, because=["exponential gain", "the discount 1 / log2(rank + 1)"])

`ours` is always the conventions that the person has set. `WORDS` lists the options of each convention, such as
WORDS["gain"], whose keys are "linear", "exponential" and "binary". `metric.uses` names the conventions that a metric
reads. The public functions are generators: they yield their progress as they go, and then return their result.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from recsys_core.arrays import Ints
from recsys_core.data import Ratings
from recsys_core.evaluation.engine import MatchedLists
from recsys_core.evaluation.libraries import LIBRARIES, conventions_for
from recsys_core.messages import InputError, Progress, Steps
from recsys_core.metrics.base import EVERY_RATING, WORDS, Conventions, Metric, Needs

# The ways to score like another library: a title, the library's key, and a gain to use in place of its own.
# First comes each library at its defaults, then the variants that people often ask it for.
VARIANTS: list[tuple[str, str, str | None]] = [
    *[(library.title, like, None) for like, library in LIBRARIES.items()],
    ("ranx, ndcg_burges", "ranx", "exponential"),
    ("LensKit, gain='rating'", "lenskit", "linear"),
]
USUAL_THRESHOLDS = (0.6, 0.7, 0.8, 0.9, 1)  # as shares of the way from the bottom of the scale to its top
SAME_VALUE_DECIMALS = 11  # values that agree this far differ only by the computer's rounding
NO_CHANGE = 1e-12  # a smaller change also comes from the computer's rounding


@dataclass(frozen=True)
class Alternative:
    """The metric's value under other conventions."""

    value: float
    because: list[str]  # the conventions that differ from ours, in words


def by_library(matched: MatchedLists, ours: Conventions, metric: Metric) -> Steps[dict[str, Alternative]]:
    """Return the value that each library would give, by its title, with the conventions that cause the difference.

    A library is left out unless our tests check this metric against it. A variant with another gain is left out if
    the metric has no gain.
    """

    @cache
    def mean_under(conventions: Conventions) -> float:
        return matched.mean(metric, conventions)

    alternatives = {}
    for done, (title, like, gain) in enumerate(VARIANTS):
        is_checked = metric.key in LIBRARIES[like].checked
        is_pointless = gain is not None and "gain" not in metric.uses
        if not is_checked or is_pointless:
            continue
        yield Progress(done / len(VARIANTS), f"Scoring with the conventions of {title}")
        theirs = conventions_for(matched.truth, ours.k, like, gain=gain)
        causes = [name for name in _differing(theirs, ours) if _matters(name, ours, theirs, mean_under)]
        alternatives[title] = Alternative(mean_under(theirs), [theirs.words(name) for name in causes])
    return alternatives


def by_combination(matched: MatchedLists, ours: Conventions, metric: Metric) -> Steps[list[Alternative]]:
    """Try every combination of conventions, and return each mean with the simplest changes that give it."""
    # These conventions only decide which users count, so they need no new scoring.
    measures_errors = metric.needs is Needs.RATINGS
    counting_names = ["per_user_errors"] if measures_errors else ["undefined_as_zero", "skip_unpredicted"]
    counting_options = {name: WORDS[name] for name in counting_names}

    combinations = _scoring_combinations(matched, ours, metric)
    alternatives = []
    for done, scoring in enumerate(combinations):
        yield Progress(done / len(combinations), "Trying every combination of conventions")
        try:
            raw = matched.raw(metric, scoring)
        except InputError:  # a combination that cannot be computed is not where the number came from
            continue
        for conventions in _every_combination(scoring, counting_options):
            mean = matched.count_users(raw, conventions).mean
            alternatives.append(Alternative(mean, _changes_in_words(conventions, ours)))
    return _simplest(alternatives)


def by_user(
    matched: MatchedLists, ours: Conventions, metric: Metric, users: Ints
) -> Steps[dict[int, list[Alternative]]]:
    """Try every combination of conventions on each of these users, and return their own values, by user.

    This helps when the number to explain is not a mean, but was worked out on one user's list.
    """
    their_lists = matched.of_users(users)
    combinations = _scoring_combinations(their_lists, ours, metric)
    alternatives: dict[int, list[Alternative]] = {user: [] for user in users.tolist()}
    for done, conventions in enumerate(combinations):
        yield Progress(done / len(combinations), "Trying each user")
        try:
            values = their_lists.raw(metric, conventions).per_user
        except InputError:
            continue
        because = _changes_in_words(conventions, ours)
        for user, value in zip(users.tolist(), values.tolist()):
            alternatives[user].append(Alternative(value, because))
    return {user: _simplest(alternatives[user]) for user in alternatives}


def _differing(conventions: Conventions, ours: Conventions) -> list[str]:
    """Return the names of the conventions that differ from ours."""
    names = ["k", "threshold", *WORDS]
    return [name for name in names if getattr(conventions, name) != getattr(ours, name)]


def _changes_in_words(conventions: Conventions, ours: Conventions) -> list[str]:
    """Return the conventions that differ from ours in words, such as ["exponential gain"]."""
    return [conventions.words(name) for name in _differing(conventions, ours)]


def _matters(name: str, ours: Conventions, theirs: Conventions, mean_under: Callable[[Conventions], float]) -> bool:
    """Return whether swapping this one convention moves our mean or theirs.

    Both sides are tried, since some conventions act only together.
    """
    ours_swapped = replace(ours, **{name: getattr(theirs, name)})
    theirs_swapped = replace(theirs, **{name: getattr(ours, name)})
    after = [mean_under(ours_swapped), mean_under(theirs_swapped)]
    before = [mean_under(ours), mean_under(theirs)]
    return not np.allclose(after, before, rtol=0, atol=NO_CHANGE, equal_nan=True)


def _every_combination(base: Conventions, options: Mapping[str, Iterable[Any]]) -> list[Conventions]:
    """Return a copy of `base` for every combination of the options.

    {"k": [5, None], "gain": ["linear", "binary"]} gives four copies: first the two with k = 5, then the other two.
    """
    combinations = []
    for values in product(*options.values()):
        changes = dict(zip(options, values))
        combinations.append(replace(base, **changes))
    return combinations


def _scoring_combinations(matched: MatchedLists, ours: Conventions, metric: Metric) -> list[Conventions]:
    """Return every combination of the conventions that can move one user's value."""
    if metric.needs is Needs.RATINGS:
        return [ours]
    combinations = []
    for conventions in _every_combination(ours, _scoring_options(matched, ours, metric)):
        # Another threshold is worth trying only if something reads it: the metric itself, or a binary gain.
        reads_threshold = "threshold" in metric.uses or conventions.gain == "binary"
        if reads_threshold or conventions.threshold == ours.threshold:
            combinations.append(conventions)
    return combinations


def _scoring_options(matched: MatchedLists, ours: Conventions, metric: Metric) -> dict[str, list[Any]]:
    """Return the values to try for each convention that can move this metric on these data.

    Those that need a new sort of the lists (k and ties) come first, so that they vary slowest.
    """
    options: dict[str, list[Any]] = {"k": [ours.k]}
    if metric.stops_at_k and ours.k is not None:
        options["k"].append(None)  # the whole list

    ratings = matched.truth.values
    has_fractions = bool((ratings != np.trunc(ratings)).any())
    has_unlisted_ratings = matched.is_rated.sum() < len(ratings)
    can_matter = {
        "ties": matched.has_ties and metric.needs is Needs.RANKS,
        "gain": "gain" in metric.uses,
        "discount": "discount" in metric.uses,
        "whole_grades": has_fractions,
        "listed_only": "listed_only" in metric.uses and has_unlisted_ratings,
        "capped": "capped" in metric.uses,
    }
    for name in can_matter:
        if can_matter[name]:
            options[name] = list(WORDS[name])
    options["threshold"] = _thresholds_to_try(matched.truth, ours.threshold)
    return options


def _thresholds_to_try(truth: Ratings, our_threshold: float) -> list[float]:
    """Return our threshold and the usual ones. Of several that make the same ratings relevant, only one is kept.

    For example, on whole stars 3.5 and 4 make the same ratings relevant.
    """
    scale = truth.scale
    usual = [round(scale.low + share * (scale.high - scale.low), 9) for share in USUAL_THRESHOLDS]
    # EVERY_RATING is so low that all ratings are relevant. 1 is the threshold of trec_eval and ranx.
    preferred_first = [our_threshold, EVERY_RATING, 1, *usual]
    by_relevant_count = {}
    for threshold in reversed(preferred_first):  # so that a preferred one overwrites the other
        relevant_count = int((truth.values >= threshold).sum())
        by_relevant_count[relevant_count] = threshold
    return list(by_relevant_count.values())


def _simplest(alternatives: list[Alternative]) -> list[Alternative]:
    """Return the alternatives, with the fewest changes first. Drop those that are NaN or have a needless change.

    For example, if ["exponential gain"] gives 0.84, then ["exponential gain", "ties averaged"] with 0.84 is dropped.
    """
    kept_by_value: dict[float, list[Alternative]] = {}
    for alternative in sorted(alternatives, key=_change_count):
        if math.isnan(alternative.value):
            continue
        same_value = kept_by_value.setdefault(round(alternative.value, SAME_VALUE_DECIMALS), [])
        # For sets, <= means "is a subset of".
        has_simpler = any(set(other.because) <= set(alternative.because) for other in same_value)
        if not has_simpler:
            same_value.append(alternative)

    kept = []
    for same_value in kept_by_value.values():
        kept += same_value
    return sorted(kept, key=_change_count)


def _change_count(alternative: Alternative) -> int:
    return len(alternative.because)
