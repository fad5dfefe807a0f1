"""How the parts of a lecture look in LaTeX, on A4 paper. In the f-strings here, {{ and }} each give one brace."""

from collections.abc import Sequence

from recsys_core import words as safe_words
from recsys_core.lecture.export.paper import lines_of_table
from recsys_core.words.latex import breakable_text
from recsys_core.worked import Step
from recsys_core.worked.export import Table, latex_document, latex_table

LAYOUT = r"""\geometry{a4paper,includefoot}\raggedright\raggedbottom
\setcounter{LTchunksize}{250}\setlength{\parskip}{5pt}\setlength{\LTleft}{1em}\setlength{\LTpre}{9pt}\setlength{\LTpost}{2pt}
\setlength{\extrarowheight}{1.5pt}\setlength{\partopsep}{0pt}\clubpenalty=10000 \widowpenalty=10000
\makeatletter\def\@listi{\leftmargin=2em\labelwidth=1.5em\topsep=0pt\parsep=3pt\itemsep=1pt}\makeatother
% \needlines{n} starts a new page, unless this one has room for n more lines.
\newcommand{\needlines}[1]{\par\penalty0
  \ifdim\pagetotal<\pagegoal\ifdim\dimexpr\pagegoal-\pagetotal<#1\baselineskip\newpage\fi\fi}"""

MOST_LINES_TO_KEEP = 32  # a longer part is cut between two pages anyway, so it leaves no gap before it
LINES_AT_THE_START = 8  # of such a part, that stay together
LINES_AROUND_A_TABLE = 2


class LatexFormat:
    def document(self, title: str, blocks: Sequence[str]) -> str:
        heading = rf"{{\LARGE\bfseries {breakable_text(title)}\par}}\medskip"
        return latex_document([heading, *blocks], safe_words.LATEX_PACKAGES, LAYOUT)

    def name_line(self) -> str:
        return r"\medskip Name: \rule{9cm}{0.4pt}\par\medskip"

    def heading(self, text: str, lines_to_keep: int) -> str:
        return rf"{_keep(lines_to_keep)}\subsection*{{{breakable_text(text)}}}"

    def small_heading(self, text: str) -> str:
        return rf"{_keep(LINES_AT_THE_START)}\smallskip{{\sffamily\bfseries {breakable_text(text)}\par}}\nopagebreak"

    def text(self, text: str) -> str:
        return breakable_text(text)

    def bold(self, text: str) -> str:
        return rf"\textbf{{{breakable_text(text)}}}"

    def words(self, words: str, inline: bool = False) -> str:
        return safe_words.to_latex(words, inline=inline)

    def table(self, table: Table) -> str:
        lines = lines_of_table(table) + LINES_AROUND_A_TABLE
        latex = latex_table(table)
        if lines <= MOST_LINES_TO_KEEP:
            # Headings that repeat on each page line up only when LaTeX is run twice. On one page they need not repeat.
            latex = latex.replace(r"\endhead", "")
        return _keep(lines) + latex

    def formulas(self, latex: Sequence[str]) -> str:
        spaced = r"\qquad\allowbreak ".join(rf"\fitted{{{formula}}}" for formula in latex)
        return rf"{{\centering\lineskip=5pt {spaced}\par}}"

    def steps(self, steps: Sequence[Step]) -> str:
        items = []
        for step in steps:
            # Between $ signs, LaTeX can break a line that is too long.
            lines = [rf"$\displaystyle {line}$" for line in step.latex.split(r" \\ ")]
            equation = r"\par ".join(lines)
            items.append(
                rf"{breakable_text(step.caption)}\par\nopagebreak{{\lineskip=4pt\lineskiplimit=4pt {equation}\par}}"
            )
        return _numbered(items)

    def options(self, markup: Sequence[str]) -> str:
        return rf"{{\renewcommand{{\theenumi}}{{\Alph{{enumi}}}}{_numbered(markup)}}}"  # A, B, C in place of 1, 2, 3

    def answer_line(self, label: str, empty_lines: int) -> str:
        space = rf"\nopagebreak\vspace{{{empty_lines}\baselineskip}}"
        return rf"{space}{{\raggedleft {breakable_text(label)}: \rule{{3cm}}{{0.4pt}}\par}}"


def _keep(lines: int) -> str:
    return rf"\needlines{{{lines if lines <= MOST_LINES_TO_KEEP else LINES_AT_THE_START}}}"


def _numbered(items: Sequence[str]) -> str:
    return "\n".join([r"\begin{enumerate}", *(rf"\item {item}" for item in items), r"\end{enumerate}"])
