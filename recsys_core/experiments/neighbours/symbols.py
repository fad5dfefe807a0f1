r"""The formulas of the lesson, and how they name a user or an item.

A formula may hold a name only if it is short and has nothing but plain letters, digits and spaces. Any other name could
break the LaTeX, so the formula has its number, and the sentence above the formula has both.

>>> names = ("Ann", "Tom & Jerry")
>>> print(in_latex(names, 0), in_latex(names, 1))
\text{Ann} \#2
>>> in_words(names, 1)
'Tom & Jerry (#2)'
"""

import re
from collections.abc import Sequence

from recsys_core.experiments.neighbours.method import NeighbourMethod

_PLAIN_NAME = re.compile(r"[A-Za-z0-9 ]{1,10}")

COSINE_FORMULA = r"\mathrm{sim} = \frac{a \cdot b}{\lVert a \rVert \, \lVert b \rVert}"
COSINE_SYMBOLS = (
    r"The vectors $a$ and $b$ hold the ratings, after any mean has been subtracted. "
    r"$a \cdot b$ is their dot product, and $\lVert a \rVert$ is the length of $a$."
)
JACCARD_FORMULA = r"\mathrm{sim} = \frac{\lvert A \cap B \rvert}{\lvert A \cup B \rvert}"
JACCARD_SYMBOLS = (
    "For two users, $A$ and $B$ are the sets of items that they rated. For two items, they are sets of users."
)


def in_latex(names: Sequence[str], index: int) -> str:
    if _PLAIN_NAME.fullmatch(names[index]):
        return rf"\text{{{names[index]}}}"
    return rf"\#{index + 1}"


def in_words(names: Sequence[str], index: int) -> str:
    if _PLAIN_NAME.fullmatch(names[index]):
        return names[index]
    return f"{names[index]} (#{index + 1})"


def mean_symbol(names: Sequence[str], index: int) -> str:
    return rf"\bar r_{{{in_latex(names, index)}}}"


def formula(method: NeighbourMethod) -> str:
    """Return the general formula of the prediction."""
    own, other, rating = ("u", "v", "r_{vi}") if method.by == "user" else ("i", "j", "r_{uj}")
    similarity = rf"\mathrm{{sim}}({own}, {other})"
    weight = similarity if method.negatives == "skip" else rf"\lvert {similarity} \rvert"
    start = ""
    if method.centred:
        start = rf"\bar r_{own} + "
        rating = rf"({rating} - \bar r_{other})"
    each = rf"\sum_{{{other} \in N}}"
    return rf"\hat r_{{ui}} = {start}\frac{{{each} {similarity} \, {rating}}}{{{each} {weight}}}"


def explained(method: NeighbourMethod) -> str:
    """Return the sentences that explain the symbols in that formula, in Markdown."""
    sentences = [r"$\hat r_{ui}$ is the predicted rating of user $u$ for item $i$."]
    if method.by == "user":
        sentences.append("$N$ is the set of neighbours, and $r_{vi}$ is the rating that neighbour $v$ gave.")
    else:
        sentences.append("$N$ is the set of neighbours, and $r_{uj}$ is the user's rating of neighbour $j$.")
    sentences.append(r"$\mathrm{sim}$ is the similarity.")
    if method.centred:
        sentences.append(r"$\bar r$ is a mean rating.")
    return " ".join(sentences)
