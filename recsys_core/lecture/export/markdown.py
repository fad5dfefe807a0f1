"""How the parts of a lecture look in Markdown."""

import textwrap
from collections.abc import Sequence

from recsys_core import words as safe_words
from recsys_core.room.poll import option_letter
from recsys_core.sheets.markdown import NAME_LINE
from recsys_core.worked import Step
from recsys_core.worked.export import Table, markdown_maths, markdown_sentence, markdown_table

BLANK = r"\_" * 12
EMPTY_PARAGRAPH = "&nbsp;"  # which is about two lines high, with the space after it


class MarkdownFormat:
    def document(self, title: str, blocks: Sequence[str]) -> str:
        return "\n\n".join([f"# {markdown_sentence(title)}", *blocks]) + "\n"

    def name_line(self) -> str:
        return NAME_LINE

    def heading(self, text: str, lines_to_keep: int) -> str:
        return f"## {markdown_sentence(text)}"

    def small_heading(self, text: str) -> str:
        return f"### {markdown_sentence(text)}"

    def text(self, text: str) -> str:
        return markdown_sentence(text)

    def bold(self, text: str) -> str:
        return f"**{markdown_sentence(text)}**"

    def words(self, words: str, inline: bool = False) -> str:
        return safe_words.to_markdown(words, inline=inline)

    def table(self, table: Table) -> str:
        return markdown_table(table)

    def formulas(self, latex: Sequence[str]) -> str:
        return markdown_maths(r" \qquad ".join(latex))

    def steps(self, steps: Sequence[Step]) -> str:
        items = []
        for number, step in enumerate(steps, 1):
            mark = f"{number}. "
            equation = textwrap.indent(markdown_maths(step.latex), " " * len(mark))
            items.append(f"{mark}{markdown_sentence(step.caption)}\n\n{equation}")
        return "\n\n".join(items)

    def options(self, markup: Sequence[str]) -> str:
        return "\n\n".join(f"**{option_letter(number)}.** {option}" for number, option in enumerate(markup, 1))

    def answer_line(self, label: str, empty_lines: int) -> str:
        space = [EMPTY_PARAGRAPH] * (empty_lines // 2)
        return "\n\n".join([*space, f"{markdown_sentence(label)}: {BLANK}"])
