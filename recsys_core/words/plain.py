"""A lecturer's words as one line of plain text, for a cell of a CSV file or for a name.

>>> to_plain("What is **half** of $x$?")
'What is half of $x$?'
"""

from recsys_core.words.tree import WordsNode, read_blocks

_INSIDE_A_LINE = ("text", "code", "em", "strong", "link")


def to_plain(text: str) -> str:
    return " ".join(plain_text(read_blocks(text)).split())


def plain_text(nodes: list[WordsNode]) -> str:
    """Return the words of these nodes, with a space around each block."""
    written = []
    for node in nodes:
        if node.kind in ("maths", "maths_block"):
            words = f"${node.text}$"
        elif node.kind in ("text", "code", "code_block"):
            words = node.text
        else:
            words = plain_text(node.children)
        written.append(words if node.kind in (*_INSIDE_A_LINE, "maths") else f" {words} ")
    return "".join(written)
