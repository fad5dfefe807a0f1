"""Generating an exercise from a seed.

A kind of exercise, such as "NDCG" or "Paired t", knows how to draw one random table. Many tables teach little, because
the common mistakes happen to give the right answer on them. So `generate` keeps drawing until it has a good one.

A link holds the kind, level, seed and edition, so the exercise that those four give must never change.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from recsys_core.practice.dice import Dice
from recsys_core.practice.editions import FIRST_EDITION
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import allowed_error

MOST_DRAWS = 10_000
FEWEST_MISTAKES = 3  # that must give a wrong answer on a table, for it to be a good one
SMALLEST_RESULT = 0.05  # two decimal places say too little about a smaller one
DIFFERENT_RESULTS = 6  # in a revised level, no guess is right in more than one exercise of this many


@dataclass(frozen=True)
class DrawOptions:
    """What sort of table to draw."""

    level: int  # 1, 2 or 3
    is_revised: bool = False  # whether to draw the second edition's table, at a level that it revised
    discount: str | None = None  # of NDCG. None leaves it to the dice
    gain: str | None = None  # the same
    threshold: float | None = None  # the same, for the metrics that count relevant items


@dataclass(frozen=True)
class ExerciseKind:
    key: str  # in links, so it never changes
    label: str
    draw: Callable[[Dice, DrawOptions], Exercise | None]  # returns None if the table that it drew is of no use
    revised_levels: tuple[int, ...] = ()  # the levels at which the second edition differs from the first


def generate(
    kind: ExerciseKind,
    level: int,
    seed: int | str,
    discount: str | None,
    edition: int,
    gain: str | None = None,
    threshold: float | None = None,
) -> Exercise:
    """Return the exercise of this kind that has this level, seed and edition.

    It is the first good exercise that the dice give. At a revised level, it is one of several with different results.
    """
    is_revised = edition != FIRST_EDITION and level in kind.revised_levels
    options = DrawOptions(level, is_revised, discount, gain, threshold)
    if is_revised:
        dice = Dice(f"{kind.key}/{level}/{seed}/revised")
        return _hard_to_guess(_good_exercises(kind, dice, options), dice)
    dice = Dice(f"{kind.key}/{level}/{seed}")
    return next(_good_exercises(kind, dice, options))


def _good_exercises(kind: ExerciseKind, dice: Dice, options: DrawOptions) -> Iterator[Exercise]:
    """Draw one table after another, and yield each exercise on which enough mistakes give a wrong answer.

    A table is skipped if it is of no use to its kind, or if its result is too near 0.
    """
    for _ in range(MOST_DRAWS):
        drawn = kind.draw(dice, options)
        if drawn is None or abs(drawn.value) < SMALLEST_RESULT:
            continue
        exercise = drawn.without_hidden_mistakes()
        if len(exercise.mistakes) >= FEWEST_MISTAKES:
            yield exercise.with_mix_ups()  # only now, since they must not change which table a seed gives
    raise RuntimeError(
        f"Too few tables set {FEWEST_MISTAKES} mistakes of {kind.key} apart. Give it more mistakes, rows or users."
    )


def _hard_to_guess(exercises: Iterator[Exercise], dice: Dice) -> Exercise:
    """Collect several exercises whose results are so far apart that no answer fits two, and return one of them."""
    collected: list[Exercise] = []
    for exercise in exercises:
        if all(_are_far_apart(exercise.value, other.value) for other in collected):
            collected.append(exercise)
        if len(collected) == DIFFERENT_RESULTS:
            return dice.pick(collected)
    raise RuntimeError(f"This kind has fewer than {DIFFERENT_RESULTS} different results. Give it more rows or users.")


def _are_far_apart(result: float, other: float) -> bool:
    """Return whether no answer could be marked right for both results."""
    return abs(result - other) > allowed_error(result) + allowed_error(other)
