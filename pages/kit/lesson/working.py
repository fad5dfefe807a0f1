"""The panel beside a lesson's board: its figures, a sentence on them, and the steps that lead to them.

The panel is written as one piece of Markdown, because the number of elements is what makes a page slow.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pages.kit import text
from pages.kit.steps import calculation
from pages.kit.steps.presenter import Visible
from recsys_core.messages import Note
from recsys_core.worked import Worked

EarlierValues = Mapping[tuple[str, str], str]  # what figures were before a change, by the identity of each


@dataclass(frozen=True)
class Figure:
    """One number with its name, such as NDCG@5 and 0.9522."""

    key: str  # says which quantity it is, and stays the same when the name changes with a setting such as k
    name: str  # in our own words
    value: str
    of: str = ""  # the list or the model that it belongs to, in the reader's words
    is_extra: bool = False  # whether a presenter shows it only on request, since it is often the next thing to guess

    @property
    def identity(self) -> tuple[str, str]:
        """What tells this figure from the others, also after its name or its value has changed."""
        return self.key, self.of

    @property
    def label(self) -> str:
        return f"{self.name} of {self.of}" if self.of else self.name

    @property
    def markdown_label(self) -> str:
        return f"{self.name} of {text.safe(self.of)}" if self.of else self.name


def figures_of(values: Mapping[str, str]) -> list[Figure]:
    """Return a figure for each name and value, where a name never changes and so can serve as its key."""
    return [Figure(name, name, value) for name, value in values.items()]


@dataclass(frozen=True)
class Working:
    """What the panel shows. A lesson makes one from its result."""

    figures: Sequence[Figure]  # the lesson's result first. A working that has none must name what is `asked`
    calculations: Sequence[Worked[Any]]
    notes: Sequence[Note] = ()
    titles: Sequence[str] = ()  # of the calculations, if they need any
    heading: str = ""  # says what is being worked out, where the formula does not
    verdict: str = ""  # what the figures say, in a sentence
    compares_two_figures: bool = False  # whether the first two figures are drawn equally large, side by side
    asked: str = ""  # the name that a presenter shows with a "?", if it is not that of the first figure
    board_has_extra_figures: bool = False  # whether the board shows further figures that a presenter holds back too
    exports_main_table: bool = True  # whether an export starts with the lesson's table. A stage may not use that table

    @property
    def subject(self) -> tuple[str, str] | None:
        """What is being worked out. When this changes, a presenter has the result hidden again."""
        return self.figures[0].identity if self.figures else None

    @property
    def step_count(self) -> int:
        return sum(len(worked.steps) for worked in self.calculations)

    @property
    def has_extra_figures(self) -> bool:
        """Whether a presenter has further figures to reveal after the result, with the button Show more."""
        return self.board_has_extra_figures or any(figure.is_extra for figure in self.figures)

    @property
    def rows_of_steps(self) -> list[list[str]]:
        """For each step, the row that each term of its sum comes from. It is empty if no step names any rows."""
        rows = [step.row_of_each_term for worked in self.calculations for step in worked.steps]
        return rows if any(rows) else []

    @property
    def findings(self) -> tuple[str, ...]:
        """Each figure as a sentence, and then the verdict."""
        sentences = [f"{figure.label}: {figure.value}." for figure in self.figures]
        return (*sentences, self.verdict) if self.verdict else tuple(sentences)

    def changes_from(self, earlier: "Working") -> EarlierValues:
        """Return the earlier value of each figure that has changed."""
        values_now = {figure.identity: figure.value for figure in self.figures}
        return {
            figure.identity: figure.value
            for figure in earlier.figures
            if figure.value != values_now.get(figure.identity)
        }

    def visible_figures(self, visible: Visible) -> list[Figure]:
        if not visible.result:
            return []
        return [figure for figure in self.figures if visible.extra_figures or not figure.is_extra]


@dataclass(frozen=True)
class CaseClaim:
    """What an open case says of itself, and the values that its figures had before it."""

    title: str
    words: str  # in Markdown
    earlier_values: EarlierValues


def to_markdown(working: Working, visible: Visible, claim: CaseClaim | None, earlier_values: EarlierValues) -> str:
    """Return as much of the working as may be seen. An open case brings its own earlier values."""
    blocks = []
    if working.heading:
        blocks.append(f"**{working.heading}**")
    if not visible.result:
        blocks.append(calculation.figure(working.asked or working.figures[0].markdown_label, "?"))
    elif claim:
        blocks.append(_figures(working.visible_figures(visible), claim.earlier_values))
        blocks.append(f"> **{claim.title}.** {claim.words}".replace("\n", " "))
    else:
        blocks.append(_figures(working.visible_figures(visible), earlier_values))
        if working.verdict:
            blocks.append(f"> {text.safe(working.verdict)}")
    blocks.append(calculation.convention(working.calculations[0]))
    titles = working.titles or ["" for _ in working.calculations]
    blocks += calculation.first_steps(list(zip(titles, working.calculations)), visible.steps)
    return "\n\n".join(blocks)


def _figures(figures: Sequence[Figure], earlier_values: EarlierValues) -> str:
    lines = []
    for figure in figures:
        lines.append(calculation.figure(figure.markdown_label, figure.value, earlier_values.get(figure.identity, "")))
    return "\n".join(lines)
