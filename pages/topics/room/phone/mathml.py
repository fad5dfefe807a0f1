"""Turns a LaTeX formula into MathML, which a browser draws by itself. So the phones need no library for formulas.

In MathML, <mn> is a number, <mi> a name, <mo> an operator or a bracket, and <mspace> a gap.

A lecturer's formula is untrusted. Its characters only ever become text, and only attributes of layout are kept.
"""

import html
import re
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

MINUS = "\N{MINUS SIGN}"
STARTS_A_PIECE = ("=", "≈", "+", MINUS, "·")
ENDS_A_PIECE = ("0em", "1em", "2em")  # the widths of the gaps that \allowbreak, \quad and \qquad become
COMES_BEFORE_A_SIGN = ("=", "≈", "(", "[", ",", "·")  # a minus after one of these does not subtract
MOST_SYMBOLS_UNBROKEN = 7  # a lecturer's formula with no more than these is kept on one line
REMEMBERED_FORMULAS = 200  # every phone in a room gets the same solution

# The library chooses the values of these attributes from its own words, such as "true" or "bold".
KEYWORD_ATTRIBUTES = (
    *("accent", "columnalign", "columnlines", "displaystyle", "fence", "form", "largeop"),
    *("mathvariant", "movablelimits", "notation", "rowlines", "separator", "stretchy"),
)
# A formula can give the values of these, as in \hspace{2em}. So they are kept only if they are small numbers.
SIZE_ATTRIBUTES = (
    *("columnspacing", "linethickness", "lspace", "maxsize", "minsize", "rowspacing", "rspace", "scriptlevel"),
    "width",
)
SMALL_SIZE = re.compile(r"[0-9](\.[0-9]+)?(em|ex|pt|px)?")
CHARACTER_CODE = re.compile(r"&#x[0-9A-Fa-f]+;")  # the library writes most symbols so, such as &#x0003D; for =
COMMAND = re.compile(r"\\[A-Za-z]")


def inline(latex: str) -> str:
    """Return a short formula that stands inside a sentence."""
    return _to_text(_symbols(latex), is_large=False)


def from_lecturer(latex: str, is_block: bool) -> str:
    """Return a formula of the lecturer's own as HTML, in pieces between which it may wrap.

    If it cannot be converted, it is shown as it was typed.
    """
    symbols = _symbols_if_understood(latex)
    if symbols is None:
        written = f"<code>{html.escape(latex)}</code>"
    else:
        pieces = _pieces(symbols) if len(symbols) > MOST_SYMBOLS_UNBROKEN else [symbols]
        written = "".join(f'<span class="formula">{_to_text(piece, is_large=is_block)}</span>' for piece in pieces)
    return f'<span class="equation">{written}</span>' if is_block else written


def _symbols_if_understood(latex: str) -> list[Element] | None:
    try:
        symbols = _symbols(latex)
    except Exception:  # the library's errors have no common class, and it also lets Python's own through
        return None
    has_unknown_command = any(COMMAND.search(text) for symbol in symbols for text in symbol.itertext())
    return None if has_unknown_command else symbols


@lru_cache(REMEMBERED_FORMULAS)
def lines(latex: str) -> tuple[str, ...]:
    """Return each line of an equation. A line is several <math> elements, since a browser wraps only between two."""
    written = []
    for line in latex.split(r"\\"):  # which starts a new line in LaTeX
        without_indent = line.strip().removeprefix(r"\qquad")
        pieces = _pieces(_symbols(without_indent))
        written.append("".join(_to_text(piece, is_large=True) for piece in pieces))
    return tuple(written)


def _symbols(latex: str) -> list[Element]:
    """Return the formula's parts from left to right. A fraction, a root or a group in braces is one part."""
    latex = latex.replace(r"\allowbreak", r"\hspace{0em}")  # the library does not know this command
    latex = re.sub(r"(\\log_\d) ", r"\1\\, ", latex)  # nor that a thin space follows a logarithm's base
    (row,) = convert_to_element(latex)
    for element in row.iter():
        element.text = CHARACTER_CODE.sub(lambda code: html.unescape(code.group()), element.text or "")
        element.attrib = {name: value for name, value in element.items() if _is_for_layout(name, value)}
    for element in row.iter():
        _draw_as_latex_would(element)
    return list(row)


def _is_for_layout(attribute: str, value: str) -> bool:
    if attribute in SIZE_ATTRIBUTES:
        return SMALL_SIZE.fullmatch(value) is not None
    return attribute in KEYWORD_ATTRIBUTES


def _draw_as_latex_would(element: Element) -> None:
    """Mend what the library leaves different from LaTeX, in this element and among its children."""
    if element.tag == "mtext" and element.text:
        element.text = re.sub(r"\\([%#_\s])", r"\1", element.text)
    if element.text == "‖":
        element.set("stretchy", "false")
    if element.text in ("max", "min"):
        element.tag = "mi"  # a name has no wide gaps round it
    visible = [child for child in element if "".join(child.itertext()).strip()]
    for before, symbol in pairwise(visible):
        if symbol.text == MINUS and before.text in COMES_BEFORE_A_SIGN:
            symbol.set("form", "prefix")  # so that it stands close to its number


def _pieces(symbols: list[Element]) -> list[list[Element]]:
    """Cut a line where it may wrap. For example, S = (9 - 1) + 4 gives "S", "= (9 - 1)" and "+ 4"."""
    pieces: list[list[Element]] = [[]]
    open_brackets = 0
    for symbol in symbols:
        is_sign = symbol.text == MINUS and (symbol.get("form") == "prefix" or symbol is symbols[0])
        if symbol.text in STARTS_A_PIECE and not is_sign and open_brackets == 0:
            symbol.set("form", "infix")  # which keeps the usual space on both sides of it
            pieces.append([])
        pieces[-1].append(symbol)
        if symbol.get("width") in ENDS_A_PIECE:
            pieces.append([])
        characters = "".join(symbol.itertext())
        open_brackets += characters.count("(") - characters.count(")")
    return [piece for piece in pieces if piece]


def _to_text(symbols: list[Element], is_large: bool) -> str:
    math = Element("math", displaystyle="true" if is_large else "false")
    math.extend(symbols)
    return tostring(math, encoding="unicode")
