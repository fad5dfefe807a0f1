"""A sheet's mark: four letters that are printed on the sheet and on its key, so that a teacher can match them.

The mark is a hash of the first exercises. A sheet that is printed again must get the same mark, even if its exercises
have been reworded since. The first marks were hashes of the words too, so this module keeps those words as they were.
Nobody sees them, and they must never be edited. For any other kind of exercise, only the table and the answers count.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence

from recsys_core.practice.exercise import Exercise
from recsys_core.worked.export import Table

MARK_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # without vowels, so that a mark spells no word
MARK_LENGTH = 4
VARIANTS_IN_MARK = 3
ANSWER_DECIMALS = 6  # few enough that every computer gets the same digits

# For each kind of exercise on a metric: the name of its result, for one user and for several.
_METRIC_NAMES = {
    "mae": ("MAE", "MAE"),
    "rmse": ("RMSE", "RMSE"),
    "mrr": ("RR", "MRR"),
    "ndcg": ("NDCG", "NDCG"),
    "err": ("ERR", "ERR"),
    "precision": ("Precision", "Precision"),
    "recall": ("Recall", "Recall"),
    "map": ("AP", "MAP"),
    "f1": ("F1", "F1"),
    "hit_rate": ("Hit rate", "Hit rate"),
    "r_precision": ("R-precision", "R-precision"),
    "auc": ("AUC", "AUC"),
    "kendall_tau": ("Kendall's tau", "Kendall's tau"),
}
_METRIC_HEADINGS = ("User", "Item", "Predicted", "Actual")  # a table for one user lacks the first
_CUT_OFF = re.compile(r"\bk = \d+")

# For each other kind: its task, and the headings of its table.
_FIXED_WORDS = {
    "leak": (
        "Work out the leak: the share of training ratings that come after a held-out rating of the same user.",
        ("User", "Day", "Used as"),
    ),
    "t": (
        "These are two models' hits for each user. Work out t of the paired t-test, for B less A.",
        ("User", "A", "B"),
    ),
    "sampled": (
        "Work out the chance p that one negative beats the relevant item, and the expected sampled AP. "
        "Negatives are drawn with replacement.",
        ("Items", "Rank of the one relevant item", "Negatives"),
    ),
    "coverage": (
        "The table is the whole catalogue. Work out the coverage of these lists.",
        ("Film", "Recommended to"),
    ),
    "gini": (
        "These n films are the whole catalogue. Work out Gini: from the least recommended up, "
        "the counts have the weights 2i - n - 1, over n times the total.",
        ("Film", "Recommended to"),
    ),
    "novelty": (
        "Raters are out of 100 users. Work out the novelty of what is recommended, in bits.",
        ("Film", "Raters", "Recommended to"),
    ),
    "diversity": (
        "Work out the diversity of what is recommended. A pair's distance is 1 less the cosine of its genres.",
        ("Film", "Genres", "Recommended to"),
    ),
    "weighted": (
        "This log is of 100 users. Work out New's precision, with each like weighted by 1 over its chance.",
        ("Film", "Chance of being shown", "Logged likes", "In New's list"),
    ),
    "margin": (
        "Work out the gap between the shares who liked their film, B less A, and the margin of its 95% interval.",
        ("Group", "Visitors", "Liked their film"),
    ),
}


def mark_of(exercises: Mapping[str, Sequence[Exercise]], level: int, discount: str | None) -> str:
    """Return the mark of a sheet, given the first exercises of each of its kinds."""
    hashed = [_to_hash(kind, level, exercise) for kind in exercises for exercise in exercises[kind]]
    # The discount matters only to NDCG. Without NDCG, the hash has always taken in the word "False".
    discount_word = discount if "ndcg" in exercises else False
    digest = hashlib.sha256(f"{hashed} {discount_word}".encode()).digest()
    return "".join(MARK_LETTERS[byte % len(MARK_LETTERS)] for byte in digest[:MARK_LENGTH])


def _to_hash(kind: str, level: int, exercise: Exercise) -> object:
    """Return what the mark takes from one exercise. Of today's words, it reads only a task's numbers and formulas."""
    columns = list(exercise.table.values())
    if kind in _METRIC_NAMES:
        headings = _METRIC_HEADINGS[-len(columns) :]
        return dict(zip(headings, columns)), _metric_task(kind, level, exercise.task, "User" in headings)
    if kind in _FIXED_WORDS:
        return _fixed_table(kind, columns), _FIXED_WORDS[kind][0]
    return columns, [f"{answer:z.{ANSWER_DECIMALS}f}" for answer in exercise.answers.values()]


def _fixed_table(kind: str, columns: Sequence[Sequence[str]]) -> Table:
    """Return the table of an exercise in `_FIXED_WORDS`, in its first words."""
    _, headings = _FIXED_WORDS[kind]
    table = dict(zip(headings, columns))
    if kind == "leak":
        table["Used as"] = ["training" if "training" in role.lower() else "held out" for role in table["Used as"]]
    return table


def _metric_task(kind: str, level: int, task: str, has_several_users: bool) -> str:
    """Return the task of an exercise on a metric, in its first words. Only numbers and formulas are read in `task`."""
    for_one_user, for_several = _METRIC_NAMES[kind]
    name = for_several if has_several_users else for_one_user
    cut_off = _CUT_OFF.search(task)
    request = f"Work out {name} at {cut_off.group()}." if cut_off else f"Work out {name} for this table."

    if kind in ("mae", "rmse"):
        return request
    if kind == "ndcg":
        gain = "2^rating - 1" if "2^rating" in task else "the rating"
        discount = "1 / log2(rank + 1)" if "rank + 1" in task else "1 / max(1, log2 rank)"
        return f"{request} The gain is {gain}, and the discount is {discount}."
    if kind == "err":
        return f"{request} Ratings run from 0 to {2 if level == 1 else 3}."
    if kind == "kendall_tau":
        divisor = "the root of (all pairs) x (pairs whose ratings differ)"
        return f"{request} Give tau-b: right less wrong pairs, over {divisor}."
    threshold = 3 if "3" in _CUT_OFF.sub("", task) else 4
    return f"{request} An item is relevant if it is rated {threshold} or more."
