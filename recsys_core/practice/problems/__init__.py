"""Exercises for the lessons on method. A seed is part of a link, so what it generates must not change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from recsys_core.practice.marking import Dice, Marked, telling
from recsys_core.practice.problems import method, variety
from recsys_core.practice.problems.draft import Draft, Kind
from recsys_core.worked import Worked

PROBLEMS = {
    "leak": Kind("Leak of a split", method.leak),
    "t": Kind("Paired t", method.paired_t),
    "sampled": Kind("Sampled AP", method.sampled),
    "coverage": Kind("Coverage", variety.coverage),
    "gini": Kind("Gini", variety.gini),
    "novelty": Kind("Novelty", variety.novelty),
    "diversity": Kind("Diversity", variety.diversity),
    "weighted": Kind("Weighted precision", method.weighted),
    "margin": Kind("Margin of an A/B test", method.margin),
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


def problem(key: str, level: int, seed: int | str) -> Problem:
    dice = Dice(f"{key}/{level}/{seed}")
    for _ in range(10_000):
        if (draft := PROBLEMS[key].draw(dice, level)) is None:
            continue
        slips = telling({slip: draft.solve(slip) for slip in draft.slips}, right := draft.solve(""))
        if len(slips) >= FEWEST_SLIPS and abs(list(right.values())[-1]) >= 0.05:
            return Problem(draft, answers=right, slips=slips, rounds=draft.rounds)
    raise RuntimeError(f"No table sets {FEWEST_SLIPS} slips of {key} apart. Give it more slips or rows.")
