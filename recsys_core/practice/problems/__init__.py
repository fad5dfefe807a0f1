"""Exercises for the lessons on method. A seed is part of a link, so what it generates must not change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from recsys_core.practice.marking import MOST_ATTEMPTS, Dice, Marked, telling
from recsys_core.practice.problems import method, variety
from recsys_core.practice.problems.draft import Draft, Kind
from recsys_core.worked import Worked

PROBLEMS = {
    "leak": Kind("Leak of a split", method.leak, method.revised_leak),
    "t": Kind("Paired t", method.paired_t),
    "sampled": Kind("Sampled AP", method.sampled),
    "coverage": Kind("Coverage", variety.coverage, variety.revised_coverage),
    "gini": Kind("Gini", variety.gini),
    "novelty": Kind("Novelty", variety.novelty),
    "diversity": Kind("Diversity", variety.diversity, variety.revised_diversity),
    "weighted": Kind("Weighted precision", method.weighted),
    "margin": Kind("Margin of an A/B test", method.margin, method.revised_margin),
}
FEWEST_SLIPS = 3


@dataclass(frozen=True)
class Problem(Marked):
    draft: Draft

    @property
    def table(self) -> Mapping[str, Sequence[str]]:
        return self.draft.table

    @property
    def task(self) -> str:
        return self.draft.task

    def solution(self) -> list[Worked[Any]]:
        return [self.draft.work()]


def candidates(key: str, level: int, dice: Dice, revised: bool) -> Iterator[Problem]:
    """Yield one problem after another, each of which is worth setting."""
    kind = PROBLEMS[key]
    draw = kind.draw_revised if revised and kind.draw_revised else kind.draw
    for _ in range(MOST_ATTEMPTS):
        if (draft := draw(dice, level)) is None:
            continue
        mistakes = telling({mistake: draft.solve(mistake) for mistake in draft.mistakes}, right := draft.solve(""))
        if len(mistakes) >= FEWEST_SLIPS and abs(list(right.values())[-1]) >= 0.05:
            yield Problem(draft, answers=right, mistakes=mistakes, rounds=draft.rounds)
    raise RuntimeError(f"Too few tables set {FEWEST_SLIPS} slips of {key} apart. Give it more slips or rows.")
