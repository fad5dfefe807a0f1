"""Turns a LaTeX formula into MathML, which a browser draws by itself. So the phones need no library for formulas."""

from functools import lru_cache
from xml.etree import ElementTree

from latex2mathml.converter import convert

STARTS_A_PIECE = ("=", "≈", "+", "−")
REMEMBERED_FORMULAS = 200  # every phone in a room gets the same solution


def inline(latex: str) -> str:
    """Return a short formula that stands inside a sentence."""
    return _to_text(_symbols(latex), is_large=False)


@lru_cache(REMEMBERED_FORMULAS)
def pieces(latex: str) -> str:
    """Return an equation as several <math> elements, since a browser starts a new line only between two of them.

    For example, "S = 9 + 4" gives the pieces "S", "= 9" and "+ 4".
    """
    cut: list[list[ElementTree.Element]] = [[]]
    for symbol in _symbols(latex):
        follows_an_operator = bool(cut[-1]) and cut[-1][-1].tag == "mo" and cut[-1][-1].text not in (")", "]", "|")
        if symbol.text in STARTS_A_PIECE and cut[-1] and not follows_an_operator:  # not the sign in "= -3"
            symbol.set("form", "infix")  # which keeps the usual space on both sides of it
            cut.append([])
        cut[-1].append(symbol)
        if symbol.tag == "mspace":  # the gap between two equations
            cut.append([])
    return "".join(_to_text(piece, is_large=True) for piece in cut if piece)


def _symbols(latex: str) -> list[ElementTree.Element]:
    """Return the formula's parts from left to right. A fraction, a root or a group in braces is one part."""
    without_breaks = latex.replace(r"\allowbreak", "")  # the library does not know this command
    (row,) = ElementTree.fromstring(convert(without_breaks, xmlns=""))
    return list(row)


def _to_text(symbols: list[ElementTree.Element], is_large: bool) -> str:
    math = ElementTree.Element("math", displaystyle="true" if is_large else "false")
    math.extend(symbols)
    return ElementTree.tostring(math, encoding="unicode")
