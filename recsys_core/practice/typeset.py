r"""An exercise's words with real formulas in them, for a page, a sheet or a quiz.

A task is written in plain text. Each format says how to write its words and how to write its maths:

    task("Calculate NDCG at k = 3.", write_words=str)  # "Calculate NDCG at $k = 3$."
"""

import re
from collections.abc import Callable

from recsys_core.practice.exercise import Exercise
from recsys_core.worked.export import with_outer_spaces

Writer = Callable[[str], str]

# How a task writes each formula in plain text, and the same in LaTeX.
FORMULAS = {
    "2^rating - 1": r"2^{\text{rating}} - 1",
    "1 / log2(rank + 1)": r"1 / \log_2(\text{rank} + 1)",
    "1 / max(1, log2 rank)": r"1 / \max(1, \log_2 \text{rank})",
    "the square root of (all pairs) x (pairs whose ratings differ)": (
        r"\sqrt{\text{all pairs} \times \text{pairs whose ratings differ}}"
    ),
    "2i - n - 1": "2i - n - 1",
}
_ANY_FORMULA = "|".join(re.escape(formula) for formula in FORMULAS)
# The outer brackets make `split` keep what it splits at: "at k = 3." gives ["at ", "k = 3", "."].
_MATHS = re.compile(
    rf"""(
        {_ANY_FORMULA}          # one of the formulas above
      | \bk[ ]=[ ]\d+           # a cut-off, such as k = 3
      | (?<![\w'])[nptks]\b     # one of these letters alone, but not the s of "user's"
    )""",
    re.VERBOSE,
)
# What stands between two formulas on a line of LaTeX.
_WIDE_SPACE = re.compile(
    r"""
    ,? [ ]*                 # perhaps a comma, and spaces
    \\q?quad                # the wide space \quad or \qquad
    (?:\\allowbreak)? [ ]*  # perhaps \allowbreak, and spaces
    """,
    re.VERBOSE,
)


def dollars(latex: str) -> str:
    """Return a formula as Markdown and LaTeX write it inside a line."""
    return f"${latex}$"


def task(text: str, write_words: Writer, write_maths: Writer = dollars) -> str:
    """Return a task with its plain-text formulas turned into real ones."""
    return _join(task_pieces(text), write_words, write_maths)


def task_pieces(text: str) -> list[str]:
    """Return a task in pieces that take turns: words, a formula in LaTeX, words, and so on."""
    pieces = _MATHS.split(text)
    pieces[1::2] = [FORMULAS.get(formula, formula) for formula in pieces[1::2]]  # "k = 3" is the same in LaTeX
    return pieces


def symbols(exercise: Exercise, write_words: Writer, write_maths: Writer = dollars) -> str:
    """Return the sentences that explain the symbols in an exercise's formulas."""
    text = exercise.symbols
    has_several_users = len(exercise.solution()) > 1  # a working for each user, and one for their mean
    if has_several_users:
        text += f" {exercise.asked} is the mean over the users."
    pieces = text.strip().split("$")  # each symbol stands between two $ signs
    return _join(pieces, write_words, write_maths)


def formulas(exercise: Exercise) -> list[str]:
    """Return the formulas that define an exercise's result, in LaTeX. With several users, they are one user's."""
    solution = exercise.solution()
    if not solution:
        return []
    return _WIDE_SPACE.split(solution[0].formula)


def _join(pieces: list[str], write_words: Writer, write_maths: Writer) -> str:
    """Write and join pieces that take turns: words, a formula, words, and so on."""
    written = []
    for index, piece in enumerate(pieces):
        is_formula = index % 2 == 1
        if is_formula:
            written.append(write_maths(piece))
        else:
            written.append(with_outer_spaces(piece, write_words))
    return "".join(written)
