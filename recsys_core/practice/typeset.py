"""An exercise's words with real formulas in them, for a page, a sheet or a quiz."""

import re
from collections.abc import Callable

from recsys_core.practice.marking import Marked

# How a task writes each formula in plain text, and the same in LaTeX.
FORMULAS = {
    "2^rating - 1": r"2^{\text{rating}} - 1",
    "1 / log2(rank + 1)": r"1 / \log_2(\text{rank} + 1)",
    "1 / max(1, log2 rank)": r"1 / \max(1, \log_2 \text{rank})",
    "the root of (all pairs) x (pairs whose ratings differ)": (
        r"\sqrt{\text{all pairs} \times \text{pairs whose ratings differ}}"
    ),
}
_MATHS = re.compile(rf"({'|'.join(map(re.escape, FORMULAS))}|2i - n - 1|\bk = \d+|(?<![\w'])[nptks]\b)")

_HITS = "$h_k$ is the number of relevant items in the top $k$"
_RELEVANT = "$m$ is the number of relevant items"
_ERRORS = "$p_i$ is a prediction and $r_i$ the actual rating."
_RANKED = "$r_i$ is the actual rating at rank $i$"
SYMBOLS = {
    "mae": _ERRORS,
    "rmse": _ERRORS,
    "ndcg": f"{_RANKED}, and IDCG is the DCG of the best order.",
    "err": f"{_RANKED}, and top is the highest rating on the scale.",
    "precision": f"{_HITS}.",
    "recall": f"{_HITS}, and $m$ their number in all.",
    "map": rf"{_RELEVANT}, $h_i$ of them in the top $i$. $\mathrm{{rel}}_i$ is 1 if rank $i$ has one, and otherwise 0.",
    "f1": f"{_HITS}, and $m$ their number in all.",
    "hit_rate": f"{_HITS}.",
    "r_precision": f"{_RELEVANT}, and $h_m$ of them are in the top $m$.",
    "auc": f"{_RELEVANT}, and $q$ of others. In $C$ of their pairs, the relevant one is on top.",
    "kendall_tau": "Of all $N_p$ pairs, $N_r$ differ in rating, $C$ are in the right order and $D$ in the wrong one.",
    "leak": "$h_u$ is the first held-out day of user $u$, and $n$ the number of training ratings.",
    "t": r"$d_u$ is the gap of user $u$, and $\bar{d}$ the mean gap.",
    "sampled": r"$P(j) = \binom{m}{j} p^j (1 - p)^{m - j}$ is the chance that $j$ of $m$ negatives beat the item.",
    "coverage": "$F$ of the $n$ films are in some list.",
    "gini": "$c_i$ is the number of lists that hold film $i$, with the least recommended first.",
    "novelty": "$s$ is the share of users who rated a film.",
    "diversity": "Two films in one list have $g_1$ and $g_2$ genres, and share $g$.",
    "weighted": "Film $r$ has $h_r$ logged likes and the chance $c_r$, with $s = 1$. The list has $k$ films.",
    "margin": "$a$ and $b$ are the groups' shares, and $n$ the size of one group.",
}

Writer = Callable[[str], str]


def dollars(latex: str) -> str:
    return f"${latex}$"


def task(words: str, text: Writer, maths: Writer = dollars) -> str:
    """`text` writes its words in some format, and `maths` its formulas."""
    return _joined(_MATHS.split(words), text, lambda plain: maths(FORMULAS.get(plain, plain)))


def symbols(kind: str, exercise: Marked, text: Writer, maths: Writer = dollars) -> str:
    mean = f" {exercise.asked} is the mean over the users." * (len(exercise.solution()) > 1)
    return _joined((SYMBOLS.get(kind, "") + mean).strip().split("$"), text, maths)


def formulas(exercise: Marked) -> list[str]:
    """What defines its result, in pieces that may each have a line. With several users, it is one user's."""
    workings = exercise.solution()
    return re.split(r",? *\\q?quad(?:\\allowbreak)? *", workings[0].formula) if workings else []


def _joined(pieces: list[str], text: Writer, maths: Writer) -> str:
    """Every second piece is a formula. The spaces around one stay, which `text` might drop."""
    return "".join(
        maths(piece) if place % 2 else re.sub(r"\S(.*\S)?", lambda words: text(words[0]), piece)
        for place, piece in enumerate(pieces)
    )
