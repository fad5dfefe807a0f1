r"""The Markdown that a lecturer can write: CommonMark without HTML, and with tables and maths.

A formula stands between $ and $, or \( and \). On a line of its own, it stands between $$ and $$, or \[ and \].
A single $ must touch its formula, and must not touch a digit outside it. So "costs $5 and $6" has no formula.
"""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

MOST_COLUMNS = 12  # of a table. A wider one shows as text
CLOSING_MARKS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_TOKEN_OF_BRACKET = {r"\(": "math_inline", r"\[": "math_inline_double"}


class WordsParser(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("commonmark", {"html": False})
        dollarmath_plugin(
            self, allow_labels=False, allow_space=False, allow_digits=False, allow_blank_lines=False, double_inline=True
        )
        self.inline.ruler.before("escape", "maths_in_brackets", _maths_in_brackets)
        self.block.ruler.at("table", _table, {"alt": ["paragraph"]})
        self.enable("table")
        self.disable("lheading")  # or a line of a formula that has only = would make a heading
        self.disable("reference")  # or a few words could repeat one long address a thousand times

    def validateLink(self, url: str) -> bool:
        """Read every link as a link. The tree decides whether it is live."""
        return True


def _maths_in_brackets(state: StateInline, silent: bool) -> bool:
    r"""Read \(a formula\) or \[a formula\], if one starts here. With `silent`, only step over it."""
    start = state.pos + len(r"\(")
    opening = state.src[state.pos : start]
    if opening not in _TOKEN_OF_BRACKET:
        return False
    end = state.src.find(CLOSING_MARKS[opening], start, state.posMax)
    if end <= start:
        return False
    if not silent:
        token = state.push(_TOKEN_OF_BRACKET[opening], "math", 0)
        token.content = state.src[start:end]
        token.markup = opening
    state.pos = end + len(r"\)")
    return True


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a table, if one starts here. It ends before a line that has under half as many bars as its headings.

    Markdown fills a short row with empty cells. Without that end, a few words could make a very large table.
    """

    def bars(line: int) -> int:
        return state.src.count("|", state.bMarks[line], state.eMarks[line])

    if not table(state, start, end, silent=True) or bars(start + 1) > MOST_COLUMNS + 1:
        return False
    after_rows = start + 2  # past the headings and the line under them
    while after_rows < end and 2 * bars(after_rows) >= bars(start):
        after_rows += 1
    return table(state, start, after_rows, silent)


PARSER = WordsParser()
