"""A lecturer's words as HTML, for a phone or a quiz. Every tag in it is one of ours.

>>> to_html("*Look* at <b>", write_maths=lambda latex, is_block: latex)
'<p><em>Look</em> at &lt;b&gt;</p>'
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from recsys_core.words.tree import WordsNode, read_blocks, read_line

_TAGS = {
    "paragraph": "p",
    "heading": "h4",
    "blockquote": "blockquote",
    "bullet_list": "ul",
    "em": "em",
    "strong": "strong",
}
_SIZE_BEFORE_A_COMMAND = re.compile(r"\\[bB]igg?[lr]?(?=\\)")  # as in \big\{
_ARG = re.compile(r"\\arg(?![a-zA-Z])")


def to_html(
    text: str,
    write_maths: Callable[[str, bool], str],
    write_words: Callable[[str], str] = escape,
    *,
    inline: bool = False,
) -> str:
    """Return the words as HTML. With `inline`, they are one line with no paragraph round it.

    `write_maths(latex, is_block)` returns the HTML of a formula, and `write_words` that of a run of plain text.
    """
    return HtmlWriter(write_maths, write_words).nodes(read_line(text) if inline else read_blocks(text))


@dataclass(frozen=True)
class HtmlWriter:
    write_maths: Callable[[str, bool], str]
    write_words: Callable[[str], str]

    def nodes(self, nodes: list[WordsNode]) -> str:
        return "".join(self._node(node) for node in nodes)

    def _node(self, node: WordsNode) -> str:
        match node.kind:
            case "text":
                return self.write_words(node.text)
            case "maths":
                return self.write_maths(_for_mathml(node.text), False)
            case "maths_block":
                return f"<div>{self.write_maths(_for_mathml(node.text), True)}</div>"
            case "code":
                return f"<code>{escape(node.text)}</code>"
            case "code_block":
                return f"<pre><code>{'<br>'.join(map(escape, node.text.splitlines()))}</code></pre>"
            case "link":
                words = self.nodes(node.children)
                return f'<a href="{escape(node.text)}" target="_blank" rel="noopener noreferrer">{words}</a>'
            case "ordered_list":
                return f'<ol start="{node.start}">{self.nodes(node.children)}</ol>'
            case "list_item":
                is_one_paragraph = [child.kind for child in node.children] == ["paragraph"]
                return f"<li>{self.nodes(node.children[0].children if is_one_paragraph else node.children)}</li>"
            case "table":
                headings, *rows = node.children
                body = "".join(self._row(row, "td") for row in rows)
                return f"<table><thead>{self._row(headings, 'th')}</thead><tbody>{body}</tbody></table>"
            case "line_break":
                return "<br>"
            case "hr":
                return "<hr>"
        tag = _TAGS[node.kind]
        return f"<{tag}>{self.nodes(node.children)}</{tag}>"

    def _row(self, row: WordsNode, tag: str) -> str:
        cells = [f'<{tag} align="{cell.align}">{self.nodes(cell.children)}</{tag}>' for cell in row.children]
        return f"<tr>{''.join(cells)}</tr>"


def _for_mathml(latex: str) -> str:
    """Return the formula without the three forms that latex2mathml lacks. MathJax knows what replaces them too."""
    latex = _SIZE_BEFORE_A_COMMAND.sub("", latex)
    latex = _ARG.sub(r"\\operatorname{arg}", latex)
    return latex.replace(r"\begin{aligned}", r"\begin{split}").replace(r"\end{aligned}", r"\end{split}")
