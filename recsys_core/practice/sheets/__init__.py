"""A sheet has a variant for each student: an exercise of each chosen kind. The modules beside this one write it out."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice

from recsys_core import limits
from recsys_core.messages import InputError, check_number
from recsys_core.practice.editions import CURRENT_EDITION
from recsys_core.practice.exercises import LABELS, exercise
from recsys_core.practice.marking import Marked
from recsys_core.worked import export, result

ROUNDING = "Keep four decimal places on the way, and give each answer to at least two."
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


def variants(
    kind: str, level: int, seed: int, count: int, discount: str | None = None, edition: int = CURRENT_EDITION
) -> list[Marked]:
    """Drawn apart from the exercises on the practice page, so that a link to one of those is no key to a sheet.

    They repeat only if the kind has too few that differ.
    """
    distinct: dict[str, Marked] = {}
    for attempt in range(20 * limits.SHEET_VARIANTS):
        each = exercise(kind, level, f"sheet {seed} {attempt}", discount, edition)
        distinct.setdefault(repr((each.table, each.task)), each)
        if len(distinct) == count:
            break
    return list(islice(cycle(distinct.values()), count))


@dataclass(frozen=True)
class Sheet:
    kinds: tuple[str, ...]
    level: int
    seed: int
    count: int
    discount: str | None = None  # of NDCG. None leaves it to the dice
    title: str = ""
    with_formulas: bool = True
    edition: int = CURRENT_EDITION

    def __post_init__(self) -> None:
        check_number("The number of variants", self.count, 1, limits.SHEET_VARIANTS, whole=True)
        if not 1 <= len(self.kinds) <= limits.SHEET_KINDS:
            raise InputError(f"A variant has room for 1 to {limits.SHEET_KINDS} exercises. Choose that many metrics.")
        if len(self.title) > limits.TITLE_CHARACTERS:
            raise InputError(f"The title is past the limit of {limits.TITLE_CHARACTERS} characters. Shorten it.")

    @cached_property
    def exercises(self) -> dict[str, list[Marked]]:
        """Of each kind, one for each variant."""
        return {kind: self._variants(kind, self.count) for kind in self.kinds}

    def _variants(self, kind: str, count: int) -> list[Marked]:
        return variants(kind, self.level, self.seed, count, self.discount, self.edition)

    def variant(self, number: int) -> dict[str, Marked]:
        """From 1."""
        return {kind: each[number - 1] for kind, each in self.exercises.items()}

    @property
    def heading(self) -> str:
        return self.title.strip() or ", ".join(LABELS[kind] for kind in self.kinds)

    @cached_property
    def mark(self) -> str:
        """Pairs a sheet with its key. It comes from what is printed anyway, so it tells nothing of the seed.

        More variants leave it as it is, since the earlier ones stay the same.
        """
        first = [self._variants(kind, 3) for kind in self.kinds]
        printed = repr([(each.table, each.task) for some in first for each in some])
        digest = hashlib.sha256(f"{printed} {'ndcg' in self.kinds and self.discount}".encode()).digest()
        return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:4])

    def key(self, kind: str) -> export.Table:
        exercises = self.exercises[kind]
        answers = {name: [result(each.answers[name]) for each in exercises] for name in exercises[0].answers}
        return {"Variant": [str(number) for number in range(1, self.count + 1)], **answers}
