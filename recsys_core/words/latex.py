r"""A lecturer's words as LaTeX, in ASCII. It compiles in a `latex_document` whose preamble has `LATEX_PACKAGES`.

>>> print(to_latex(r"*Tom & Jerry* \input{x}"))
\emph{Tom {\&} Jerry} {\textbackslash}input{\{}x{\}}
"""

import re

from recsys_core.words.plain import plain_text
from recsys_core.words.tree import WordsNode, read_blocks, read_line
from recsys_core.worked.export import latex_text, with_outer_spaces

# \fitted{...} shrinks a formula that is wider than the line.
LATEX_PACKAGES = r"""\usepackage{amssymb,graphicx}
\newsavebox{\fittedbox}
\newcommand{\fitted}[1]{\sbox{\fittedbox}{$\displaystyle #1$}%
  \ifdim\wd\fittedbox>\linewidth\resizebox{\linewidth}{!}{\usebox{\fittedbox}}\else\usebox{\fittedbox}\fi}"""

LONG_WORD = 25  # characters. A longer word, such as an address, may be cut at the end of a line
PIECE_OF_LONG_WORD = 5
TABLE_CHARACTERS = 70  # that fit in a row. The cells of a wider table wrap
NARROW_COLUMN = 8  # characters
WIDE_COLUMN = 40
_ALIGNMENTS = {"left": r"\raggedright", "center": r"\centering", "right": r"\raggedleft"}
_NOT_ASCII = re.compile(r"[^ -~]")


def to_latex(text: str, *, inline: bool = False) -> str:
    """Return the words as paragraphs of LaTeX. With `inline`, they are one line."""
    return _line(read_line(text)) if inline else _blocks(read_blocks(text))


def _blocks(nodes: list[WordsNode]) -> str:
    return "\n\n".join(_block(node) for node in nodes)


def _block(node: WordsNode) -> str:
    match node.kind:
        case "heading":
            return rf"\medskip\textbf{{{_line(node.children)}}}\par\nopagebreak"
        case "blockquote":
            return _environment("quote", _blocks(node.children))
        case "bullet_list":
            return _environment("itemize", *(rf"\item {_blocks(item.children)}" for item in node.children))
        case "ordered_list":
            numbered = enumerate(node.children, node.start)
            items = [rf"\item[{number}.] {_blocks(item.children)}" for number, item in numbered]
            return _environment("enumerate", *items)
        case "table":
            return _table(node)
        case "hr":
            return r"\leavevmode\hrulefill\null"
        case "code_block":
            lines = [rf"\leavevmode {_code(line)}\par" for line in node.text.splitlines()]
            return "\n".join([r"{\small\ttfamily\raggedright\smallskip\parskip=0pt", *lines, "}"])
        case "maths_block":
            return rf"{{\centering\fitted{{{_maths(node.text)}}}\par}}"
    return _line(node.children)


def _environment(name: str, *lines: str) -> str:
    return "\n".join([rf"\begin{{{name}}}", *lines, rf"\end{{{name}}}"])


def _table(table: WordsNode) -> str:
    headings, *rows = [" & ".join(_line(cell.children) for cell in row.children) + r" \\" for row in table.children]
    lines = [rf"\begin{{longtable}}{{{_column_formats(table)}}}", headings, r"\hline", *rows]
    return "\n".join([r"\leavevmode\vspace{-\baselineskip}", *lines, r"\end{longtable}"])


def _column_formats(table: WordsNode) -> str:
    """Return how each column is aligned. If the table is too wide, its columns share the line, and their text wraps."""
    columns = list(zip(*(row.children for row in table.children)))
    lengths = [max(len(plain_text(cell.children)) for cell in column) for column in columns]
    if sum(lengths) + 2 * len(columns) <= TABLE_CHARACTERS:  # the gap between two columns is like two characters
        return "".join(column[0].align[0] for column in columns)  # l, c or r

    widths = [min(max(length, NARROW_COLUMN), WIDE_COLUMN) for length in lengths]
    formats = ""
    for column, width in zip(columns, widths):
        share = rf"\dimexpr{0.97 * width / sum(widths):.3f}\linewidth-2\tabcolsep"
        formats += rf">{{{_ALIGNMENTS[column[0].align]}\arraybackslash}}p{{{share}}}"
    return formats


def _line(nodes: list[WordsNode]) -> str:
    return "".join(_piece(node) for node in nodes)


def _piece(node: WordsNode) -> str:
    match node.kind:
        case "em":
            return rf"\emph{{{_line(node.children)}}}"
        case "strong":
            return rf"\textbf{{{_line(node.children)}}}"
        case "link":  # paper cannot be clicked, so the address is printed
            address = rf"\texttt{{{_code(node.text)}}}"
            return address if plain_text(node.children) == node.text else f"{_line(node.children)}\n({address})"
        case "code":
            return rf"\texttt{{{_code(node.text)}}}"
        case "maths":
            return f"${_maths(node.text)}$"
        case "line_break":
            return r"\leavevmode\newline "
    return with_outer_spaces(node.text, breakable_text)


def breakable_text(text: str) -> str:
    """Return plain text as LaTeX, in which a very long word may be cut at the end of a line."""
    return " ".join(_word(word) for word in text.split())


def _code(line: str) -> str:
    """Return a line of code with all of its spaces."""
    return "\\ ".join(_word(word) for word in line.split(" "))


def _word(word: str) -> str:
    if len(word) <= LONG_WORD:
        return latex_text(word)
    pieces = [word[start : start + PIECE_OF_LONG_WORD] for start in range(0, len(word), PIECE_OF_LONG_WORD)]
    return r"\allowbreak{}".join(latex_text(piece) for piece in pieces)


def _maths(latex: str) -> str:
    r"""Return a formula in ASCII. Only the words of a \text{...} can hold any other character."""
    return _NOT_ASCII.sub(lambda character: latex_text(character.group()), latex)
