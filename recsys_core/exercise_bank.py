"""Every kind of exercise that Practice and the sheets offer: one for each metric, and those of each subject.

For example:

    exercise("rmse", level=1, seed=7).task  # "Work out RMSE for this table."
"""

from functools import lru_cache
from importlib import import_module
from pathlib import Path

from recsys_core.practice.editions import CURRENT_EDITION
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.generation import ExerciseKind, generate
from recsys_core.practice.on_metrics.exercises import metric_kinds

# A subject is a folder of recsys_core/experiments that has an exercise.py, with a list of KINDS in it.
EXPERIMENTS = Path(__file__).with_name("experiments")
FIRST_IN_MENU = ["neighbours", "splits", "noise", "sampling", "beyond", "online"]  # any other subject follows these


def _all_kinds() -> list[ExerciseKind]:
    """Return the metrics' kinds of exercise, and then each subject's. A new subject is found by its folder alone."""
    subjects = sorted(path.parent.name for path in EXPERIMENTS.glob("*/exercise.py"))
    kinds = metric_kinds()
    for subject in dict.fromkeys(FIRST_IN_MENU + subjects):  # without repeats, in the same order
        module = import_module(f"recsys_core.experiments.{subject}.exercise")
        kinds.extend(module.KINDS)
    return kinds


KINDS = {kind.key: kind for kind in _all_kinds()}
LABELS = {key: kind.label for key, kind in KINDS.items()}


@lru_cache(maxsize=256)  # a page asks for the same few whenever it is drawn
def exercise(
    kind: str,
    level: int,
    seed: int | str,
    discount: str | None = None,
    edition: int = CURRENT_EDITION,
    gain: str | None = None,
    threshold: float | None = None,
) -> Exercise:
    """Return the exercise with this seed. A convention that is not given is chosen by the level and the seed."""
    return generate(KINDS[kind], level, seed, discount, edition, gain, threshold)


def is_revised(kind: str, level: int) -> bool:
    """Return whether the two editions differ at this kind and level.

    An edition is a version of the rules that make exercises. The old one is kept so that old links still work.
    """
    return level in KINDS[kind].revised_levels
