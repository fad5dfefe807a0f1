"""A lecturer's words as a tree that holds only what may be shown. Every format is written from it.

>>> paragraph, = read_blocks("A ![cat](cat.png) is **big**")
>>> [(node.kind, node.text) for node in paragraph.children]
[('text', 'A cat is '), ('strong', '')]

The kinds of block are paragraph, heading, blockquote, bullet_list, ordered_list, list_item, table, tr (a row),
td (a cell), hr (a rule), code_block and maths_block. Inside a line they are text, em, strong, link, code, maths and
line_break.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from markdown_it.token import Token

from recsys_core import limits
from recsys_core.messages import InputError
from recsys_core.words import maths, private_notes
from recsys_core.words.parser import CLOSING_MARKS, PARSER

MOST_INDENTS = 4  # lists and quotes inside each other. LaTeX allows no more lists of one kind
LONGEST_QUOTE = 30  # characters of a formula, in a sentence about it
LISTS = ("bullet_list", "ordered_list")
_INDENTED = (*LISTS, "blockquote")
_WEB_ADDRESS = re.compile(r"https?://[^/?#]", re.IGNORECASE)
_SPACES = re.compile(r"[\s\0-\x1f\x7f]+")  # with the control characters


@dataclass
class WordsNode:
    kind: str
    text: str = ""  # of text, code or a formula. For a link it is the address, and for a list the mark of its items
    children: list["WordsNode"] = field(default_factory=list)
    start: int = 1  # the first number of an ordered list
    align: str = "left"  # of a cell: left, center or right


def read_blocks(text: str) -> list[WordsNode]:
    """Return the paragraphs, lists and other blocks of a text."""
    return TreeBuilder(text, PARSER.parse).root.children


def read_line(text: str) -> list[WordsNode]:
    """Return the pieces of a text that is one line, such as an option. It has no blocks."""
    return _tidy_line(TreeBuilder(text, lambda public: PARSER.parseInline(" ".join(public.split()))).root.children)


def problems(text: str) -> list[tuple[int, str]]:
    """Return the line, from 0, and a sentence for each formula, image or note that will not show as it was meant."""
    found = TreeBuilder(text, PARSER.parse).problems
    line = private_notes.line_of_unclosed_note(text)
    if line is not None:
        found.append((line, "This private note is not closed, so all the words after it are hidden. End it with -->."))
    return found


class TreeBuilder:
    """Turns the parser's tokens into a tree, and notes the problems that it meets."""

    def __init__(self, text: str, parse: Callable[[str], list[Token]]) -> None:
        lines = private_notes.public_lines(text)
        self.root = WordsNode("root")
        self.problems: list[tuple[int, str]] = []
        self._line_numbers = list(lines)  # in the text with its notes
        self._line = 0  # in the text without its notes
        self._open = [self.root]  # the nodes that are not closed yet, from the outside in
        self._was_kept: list[bool] = []  # for each token that is not closed yet, whether it became a node
        self._add_all(parse("\n".join(lines.values()) + "\n"))

    def _add_all(self, tokens: Sequence[Token]) -> None:
        for token in tokens:
            if token.map:
                self._line = token.map[0]
            if token.nesting > 0:
                self._start(token)
            elif token.nesting < 0:
                self._finish()
            elif token.type == "inline":
                self._add_all(token.children or [])
            else:
                self._open[-1].children.append(self._leaf(token))
                is_break = token.type in ("softbreak", "hardbreak")
                self._line += 1 if is_break else token.content.count("\n")

    def _start(self, token: Token) -> None:
        """Open a node for the token. If it may not have one, its contents go into the node around it."""
        kind = token.type.removesuffix("_open")
        node = WordsNode("td" if kind == "th" else kind, str(token.attrs.get("href", token.markup)))
        node.start = int(token.attrs.get("start", 1))
        node.align = str(token.attrs.get("style", "left")).removeprefix("text-align:")
        if kind in ("em", "strong"):
            node.text = ""
        is_kept = self._may_open(node)
        self._was_kept.append(is_kept)
        if is_kept:
            self._open.append(node)

    def _may_open(self, node: WordsNode) -> bool:
        around = [each.kind for each in self._open]
        if node.kind in _INDENTED:
            return sum(kind in _INDENTED for kind in around) < MOST_INDENTS
        if node.kind == "list_item":
            return around[-1] in LISTS
        if node.kind == "link":
            is_web_address = bool(_WEB_ADDRESS.match(node.text)) and len(node.text) <= limits.ENTRY_CHARACTERS
            return is_web_address and "link" not in around
        if node.kind in ("em", "strong"):
            return node.kind not in around
        return node.kind not in ("thead", "tbody")

    def _finish(self) -> None:
        if not self._was_kept.pop():
            return
        node = self._open.pop()
        siblings = self._open[-1].children
        if node.kind == "paragraph":
            siblings += _split_at_formulas(node.children)
        elif node.kind in ("heading", "td"):
            node.children = _tidy_line(node.children)
            siblings.append(node)
        elif node.kind in ("em", "strong", "link"):
            node.children = _joined(node.children)
            siblings += [node] if any(map(_is_visible, node.children)) else node.children
        else:
            siblings.append(node)

    def _leaf(self, token: Token) -> WordsNode:
        match token.type:
            case "math_inline" | "math_inline_double" | "math_block":
                return self._formula(token)
            case "image":
                description = "".join(child.content or " " for child in token.children or [])
                self._report("A lecture cannot show an image, so only its description shows. Link to it instead.")
                return WordsNode("text", description)
            case "fence" | "code_block":
                return WordsNode("code_block", token.content.expandtabs(4).rstrip("\n"))
            case "code_inline":
                return WordsNode("code", _SPACES.sub(" ", token.content))
            case "softbreak":
                return WordsNode("text", " ")
            case "hardbreak":
                return WordsNode("line_break")
            case "hr":
                return WordsNode("hr")
        return WordsNode("text", token.content)

    def _formula(self, token: Token) -> WordsNode:
        """Return a formula, or its source as code if it does not pass the check."""
        try:
            latex = maths.checked(token.content)
        except InputError as problem:
            source = _SPACES.sub(" ", token.markup + token.content + CLOSING_MARKS[token.markup])
            self._report(f"The formula {_start_of(source)} shows as text. {problem}")
            code = WordsNode("code", source)
            return WordsNode("paragraph", children=[code]) if token.block else code
        return WordsNode("maths" if token.type == "math_inline" else "maths_block", latex)

    def _report(self, sentence: str) -> None:
        last = len(self._line_numbers) - 1
        self.problems.append((self._line_numbers[min(self._line, last)], sentence))


def _start_of(source: str) -> str:
    return source if len(source) <= LONGEST_QUOTE else source[:LONGEST_QUOTE] + "…"


def _split_at_formulas(nodes: list[WordsNode]) -> list[WordsNode]:
    """Return a paragraph as blocks: a formula between $$ and $$ stands alone, between the words before and after it."""
    blocks: list[WordsNode] = []
    for are_formulas, run in groupby(nodes, key=lambda node: node.kind == "maths_block"):
        if are_formulas:
            blocks += run
        elif line := _tidy_line(list(run)):
            blocks.append(WordsNode("paragraph", children=line))
    return blocks


def _tidy_line(nodes: list[WordsNode]) -> list[WordsNode]:
    """Return the pieces of a line, with no space or line break at either end."""
    nodes = _joined(nodes)
    visible = [index for index, node in enumerate(nodes) if _is_visible(node)]
    if not visible:
        return []
    nodes = nodes[visible[0] : visible[-1] + 1]
    nodes[0].text = nodes[0].text.lstrip()
    nodes[-1].text = nodes[-1].text.rstrip()
    return nodes


def _joined(nodes: list[WordsNode]) -> list[WordsNode]:
    """Return the pieces of a line with each run of text as one node, so that it is escaped as a whole."""
    joined: list[WordsNode] = []
    for kind, run in groupby(nodes, key=lambda node: node.kind):
        if kind == "text":
            joined.append(WordsNode("text", _SPACES.sub(" ", "".join(node.text for node in run))))
        elif kind == "maths_block":  # here it cannot have a line of its own
            joined += [WordsNode("maths", node.text) for node in run]
        else:
            joined += run
    return joined


def _is_visible(node: WordsNode) -> bool:
    return bool(node.text.strip() or node.children)
