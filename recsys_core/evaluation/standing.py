"""The models in order on one metric, and the verdict on them."""

from collections.abc import Collection
from functools import cached_property

from recsys_core.evaluation.intervals import Estimate, Gap, Resampled, format_size
from recsys_core.messages import counted
from recsys_core.worked import told_apart

FEW_USERS = 5  # a draw among so few is put down to their number


class Standing:
    """The models on one metric, best first. Those set `apart` come last, and have no part in the verdict."""

    def __init__(
        self, models: dict[str, Resampled], lower_is_better: bool, users: int, apart: Collection[str] = ()
    ) -> None:
        self._models, self._sign, self._users = models, -1 if lower_is_better else 1, users
        self.lower_is_better = lower_is_better
        order = sorted(models, key=lambda name: (name in apart, -self._sign * models[name].mean))
        self.ranked, self.apart = ([name for name in order if (name in apart) == side] for side in (False, True))
        self.best = order[0]

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        return {name: self._models[name].interval() for name in self.ranked + self.apart}

    @cached_property
    def printed(self) -> dict[str, str]:
        """Print each mean, with enough decimals to show the order of the models, and whether it is 0."""
        return told_apart({name: each.mean for name, each in self._models.items()}, 3, unlike=[0])

    @cached_property
    def leaders(self) -> list[str]:
        """The best, and those that draw with it."""
        return [name for name in self.ranked if self.is_draw(self.best, name)]

    def difference(self, model: str, rival: str) -> Estimate:
        """The model's mean less the rival's, on the same resamples."""
        return Gap.between(self._models[model], self._models[rival]).interval()

    def is_draw(self, model: str, rival: str) -> bool:
        return self.difference(model, rival).contains(0)

    def place(self, model: str, among: Collection[str]) -> int:
        """From 1. Equal means share a place."""
        means = {name: self._sign * float(printed) for name, printed in self.printed.items()}
        return 1 + sum(means[other] > means[model] for other in among)

    def verdict(self, metric: str) -> str:
        if len(self.ranked) < 2:
            return f"There are not two models to compare fairly on {metric}."
        if len({self.printed[name] for name in self.ranked}) == 1:
            return f"On {metric} it is a draw between all {len(self.ranked)} models: they have exactly the same score."
        if self._users <= FEW_USERS and self.leaders == self.ranked:
            return f"On {metric} it is a draw: with only {counted(self._users, 'user')}, the gaps could be luck."
        if len(self.leaders) > 1:
            count, of = len(self.leaders), len(self.ranked)
            who = f"all {of} models" if count == of > 2 else f"{count} of the {of} models"
            who = " and ".join(sorted(self.leaders)) if count == 2 else who
            gaps = "the gap between them is" if len(self.leaders) == 2 else "their gaps to the top score are"
            return f"On {metric} it is a draw between {who}: {gaps} within noise."
        gap = self.difference(self.best, self.ranked[1]).mean
        return f"On {metric} {self.best} wins: its lead of {format_size(gap)} over {self.ranked[1]} is more than noise."
