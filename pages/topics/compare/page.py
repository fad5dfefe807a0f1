from dataclasses import replace

from pages.kit import sources
from pages.kit.state import choice, number
from pages.kit.topic import Topic, later
from pages.topics.compare import ready
from recsys_core import InputError, Ratings, limits
from recsys_core.evaluation.candidates import KINDS, NEGATIVES
from recsys_core.metrics import OF_USERS
from recsys_core.metrics.base import DISCOUNTS, GAINS, Conventions
from recsys_core.splits import Plan, Split

JUDGES = sorted(OF_USERS, key=lambda each: each.needs.value)
RATINGS = {"sample": "MovieLens sample", "own": "Your own", "files": "Your own, already split"}
CANDIDATES_TIP = (
    "What a model must find the held-out items among: the whole catalogue, as in real use; "
    f"{NEGATIVES} unrated items, as a shortcut; or nothing else, so that it only has to sort them."
)


class Protocol(sources.Splitting):
    kind = "compare"
    data: str = choice("Ratings", "sample", RATINGS)
    metric: str = choice("Metric", "ndcg", {each.key: each.label for each in JUDGES}, "What the pictures show.")
    k: int | None = number("k", None, 1, limits.COMPARED_RANKS, tip="How many of each list's top items are judged.")
    threshold: float | None = number(
        "Relevant from",
        None,
        -1e9,
        1e9,
        0.5,
        tip="The lowest rating that is a hit. NDCG and ERR use the rating itself.",
    )
    candidates: str = choice("Candidates", "unseen", KINDS, CANDIDATES_TIP)
    gain: str = choice("Gain", "linear", GAINS, "What a rating is worth to NDCG.")
    discount: str = choice("Discount", "jarvelin", DISCOUNTS, "How much less a lower rank counts for NDCG.")
    beside: str = choice("Another split", "none", {"none": "Choose one"} | sources.SPLITS, sources.SPLIT_TIP)

    @property
    def is_ready_made(self) -> bool:
        return self.data == "files"

    @property
    def split_fields(self) -> tuple[str, ...]:
        return ("seed",) if self.is_ready_made else super().split_fields

    def ratings(self) -> Ratings:
        if not self.is_ready_made:
            return super().ratings()
        if whole := ready.loaded().whole:
            return whole
        raise InputError("No ready-made split is loaded. Upload its two files.")

    def make_split(self, slot: str = "", plan: Plan | None = None) -> Split:
        """Return the split in use. Any other `slot` divides a ready-made split's ratings afresh."""
        if self.is_ready_made and not slot and (given := ready.loaded().parts):
            return replace(given, seed=self.seed)
        return super().make_split(slot, plan)

    def conventions(self, parts: Split) -> Conventions:
        usual = sources.usual_conventions(parts)
        threshold = usual.threshold if self.threshold is None else self.threshold
        return replace(usual, k=self.k or usual.k, threshold=threshold, gain=self.gain, discount=self.discount)


TOPIC = Topic(__file__, "Compare", "Compare recommenders", "Experiments", 90, later(f"{__package__}.view"), (Protocol,))
