r"""A lecturer's words as Markdown that has no HTML, no image and no directive.

>>> print(to_markdown("*Look* at <b>$x^2$</b>"))
*Look* at \<b\>$x^2$\<\/b\>
"""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace

from recsys_core.words.tree import WordsNode, read_blocks, read_line
from recsys_core.worked.export import markdown_sentence, with_outer_spaces

_RULE_UNDER_HEADING = {"left": "---", "center": ":-:", "right": "--:"}
_BACKTICKS = re.compile("`+")
# A program that knows no maths reads a formula as Markdown. A space at these places stops a tag or an image there.
_STARTS_MARKUP = re.compile(r"<(?=\S)|\](?=[(\[:])")


def to_markdown(text: str, write_words: Callable[[str], str] = markdown_sentence, *, inline: bool = False) -> str:
    """Return the words as safe Markdown. `write_words` escapes a run of plain text. With `inline`, it is one line."""
    writer = MarkdownWriter(write_words)
    return writer.line(read_line(text)) if inline else writer.blocks(read_blocks(text))


@dataclass(frozen=True)
class MarkdownWriter:
    write_words: Callable[[str], str]
    is_in_table: bool = False  # where a bar would end the cell, even inside code or a formula

    def blocks(self, nodes: list[WordsNode]) -> str:
        return "\n\n".join(self._block(node) for node in nodes)

    def line(self, nodes: list[WordsNode]) -> str:
        written = ""
        for node in nodes:
            piece = self._piece(node)
            if piece.startswith(("$", "`")) and written.endswith(piece[0]):
                written += "\N{WORD JOINER}"  # or the two marks would be read as one longer mark
            written += piece
        return written

    def _block(self, node: WordsNode) -> str:
        match node.kind:
            case "heading":
                return f"#### {self.line(node.children)}"
            case "blockquote":
                return textwrap.indent(self.blocks(node.children), "> ", lambda line: True)
            case "bullet_list" | "ordered_list":
                return self._list(node)
            case "table":
                return self._table(node)
            case "hr":
                return "___"
            case "code_block":
                fence = "``" + _fence(node.text)  # with no language, since a page would draw some, such as mermaid
                return "\n".join([fence, *node.text.splitlines(), fence])
            case "maths_block":
                return f"$$\n{self._latex(node.text)}\n$$"
        return self.line(node.children)

    def _list(self, node: WordsNode) -> str:
        items: list[str] = []
        for item in node.children:
            number = node.start + len(items) if node.kind == "ordered_list" else ""
            mark = f"{number}{node.text} "[-len("999999999. ") :]  # Markdown allows a number of nine digits
            indented = textwrap.indent(self.blocks(item.children), " " * len(mark))
            items.append(mark + indented[len(mark) :])
        return "\n".join(items)

    def _table(self, node: WordsNode) -> str:
        in_table = replace(self, is_in_table=True)
        rows = [[in_table.line(cell.children) for cell in row.children] for row in node.children]
        rows.insert(1, [_RULE_UNDER_HEADING[cell.align] for cell in node.children[0].children])
        return "\n".join("| " + " | ".join(cells) + " |" for cells in rows)

    def _piece(self, node: WordsNode) -> str:
        match node.kind:
            case "em":
                return _between("*", self.line(node.children))
            case "strong":
                return _between("**", self.line(node.children))
            case "link":
                return f"[{self.line(node.children)}](<{node.text}>)"
            case "code" if not (self.is_in_table and "|" in node.text):
                fence = _fence(node.text)
                return f"{fence} {node.text} {fence}" if "`" in node.text else f"{fence}{node.text}{fence}"
            case "maths":
                return f"${self._latex(node.text)}$"
            case "line_break":
                return "  \n"
        return with_outer_spaces(node.text, self.write_words)

    def _latex(self, latex: str) -> str:
        if self.is_in_table:
            latex = latex.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
        return _STARTS_MARKUP.sub(r"\g<0> ", latex)


def _between(mark: str, markdown: str) -> str:
    """Return emphasised words. Any space at their ends goes outside the marks, where Markdown needs it."""
    words = markdown.strip()
    return markdown.replace(words, mark + words + mark, 1)


def _fence(code: str) -> str:
    """Return more backticks than the code has in a row, so that nothing in it can end it."""
    longest = max(map(len, _BACKTICKS.findall(code)), default=0)
    return "`" * (longest + 1)
