from pages.kit import Topic, choice, later, number, sources
from recsys_core import limits
from recsys_core.evaluation.candidates import KINDS
from recsys_core.metrics.base import DISCOUNTS, GAINS, Conventions
from recsys_core.splits import Split


class Protocol(sources.Splitting):
    kind = "compare"
    k: int | None = number("k", None, 1, limits.COMPARED_RANKS)
    threshold: float | None = number("Relevant from", None, -1e9, 1e9, 0.5)
    candidates: str = choice("Candidates", "unseen", KINDS)
    gain: str = choice("Gain", "linear", GAINS)
    discount: str = choice("Discount", "jarvelin", DISCOUNTS)

    def rules(self, parts: Split) -> Conventions:
        scale = parts.train.scale
        threshold = scale.threshold if self.threshold is None else self.threshold
        return Conventions(self.k or parts.usual_k, threshold, self.gain, self.discount, max_rating=scale.high)


TOPIC = Topic(__file__, "Compare", "Compare recommenders", "Models", 90, later(f"{__package__}.view"), (Protocol,))
