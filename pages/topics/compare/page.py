"""The page Compare, on which several recommenders learn from one split and are scored in the same way.

This module holds what the reader can set. view.py draws the page.
"""

from dataclasses import replace

from pages.kit import sources
from pages.kit.state import choice, number
from pages.kit.topic import MULTIPLE_CHOICE, Topic, later
from pages.topics.compare import uploaded_split
from recsys_core import InputError, Ratings, limits
from recsys_core.evaluation.candidates import KINDS, NEGATIVES
from recsys_core.metrics import OF_USERS
from recsys_core.metrics.base import DISCOUNTS, GAINS, Conventions
from recsys_core.splits import Plan, Split

# The metrics that need the same kind of input stand together in the menu.
METRIC_LABELS = {metric.key: metric.label for metric in sorted(OF_USERS, key=lambda metric: metric.needs.value)}
RATINGS_LABELS = {"sample": "MovieLens sample", "own": "Your own", "files": "Your own, already split"}
METRIC_TIP = "The metric that the bars and the verdict use. The section All the metrics, further down, has the others."
K_TIP = "The number of items in each user's list that are evaluated. If the box is empty, k is chosen to suit the data."
THRESHOLD_TIP = "The lowest rating at which an item counts as relevant. NDCG and ERR use the rating itself instead."
CANDIDATES_TIP = (
    "The items that a model may put into a user's list.\n\n"
    f"- **{KINDS['unseen']}**: every item that the user did not rate in the training set, as in a real service.\n"
    f"- **{KINDS['sampled']}**: the user's test items, and {NEGATIVES} random items that the user never rated.\n"
    f"- **{KINDS['held-out']}**: the model only has to sort the items that the user rated in the test set."
)
GAIN_TIP = "The formula with which NDCG turns a rating into the value of an item."
DISCOUNT_TIP = "The formula with which NDCG gives less weight to the items further down a list."


class CompareSettings(sources.Splitting):
    """The protocol of the experiment. Where `k` or `threshold` is None, the split decides it."""

    kind = "compare"
    data: str = choice("Ratings", "sample", RATINGS_LABELS)
    metric: str = choice("Metric", "ndcg", METRIC_LABELS, METRIC_TIP)
    k: int | None = number("Cut-off k", None, 1, limits.COMPARED_RANKS, tip=K_TIP)
    threshold: float | None = number("Relevance threshold", None, -1e9, 1e9, 0.5, tip=THRESHOLD_TIP)
    candidates: str = choice("Candidates", "unseen", KINDS, CANDIDATES_TIP)
    gain: str = choice("Gain", "linear", GAINS, GAIN_TIP)
    discount: str = choice("Discount", "jarvelin", DISCOUNTS, DISCOUNT_TIP)
    # A second split, whose results are shown beside those of the first.
    beside: str = choice("Another split", "none", {"none": "Choose one"} | sources.SPLITS, sources.SPLIT_TIP)

    @property
    def uses_uploaded_split(self) -> bool:
        """Whether the visitor gives the training set and the test set as two files."""
        return self.data == "files"

    @property
    def split_fields(self) -> tuple[str, ...]:
        """The names of the settings that matter for the chosen split. An uploaded split needs only a seed."""
        if self.uses_uploaded_split:
            return ("seed",)
        return super().split_fields

    def ratings(self) -> Ratings:
        """Return the chosen ratings. For an uploaded split, those are the ratings of both files together."""
        if not self.uses_uploaded_split:
            return super().ratings()
        if all_ratings := uploaded_split.file_contents().all_ratings:
            return all_ratings
        raise InputError("No split of your own is loaded. Upload a training set and a test set.")

    def make_split(self, slot: str = "", plan: Plan | None = None) -> Split:
        """Return the split in use, or a second split if a `slot` names where to keep it.

        An uploaded split is used as it is. For a second split, its two files are joined and split again.
        """
        if self.uses_uploaded_split and not slot:
            uploaded = uploaded_split.file_contents().split
            if uploaded:
                return replace(uploaded, seed=self.seed)
        return super().make_split(slot, plan)

    def conventions(self, split: Split) -> Conventions:
        """Return the conventions that the reader has set, with the usual ones for this split where none is set."""
        usual = sources.usual_conventions(split)
        k = usual.k if self.k is None else self.k
        threshold = usual.threshold if self.threshold is None else self.threshold
        return replace(usual, k=k, threshold=threshold, gain=self.gain, discount=self.discount)


TOPIC = Topic(
    __file__,
    label="Compare",
    title="Compare recommenders",
    section="Experiments",
    place=90,
    draw=later(f"{__package__}.view"),
    states=(CompareSettings,),
    exercise=MULTIPLE_CHOICE,
)
