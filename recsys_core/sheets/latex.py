"""A sheet as LaTeX, with a page of A4 for each variant, and its key as a second document.

A variant is one student's exercises, and the key holds their answers. The sheet's mark is four letters that are printed
on both documents, so that a teacher can match them. In the f-strings here, {{ and }} each give one brace of LaTeX.
"""

from recsys_core.exercise_bank import LABELS
from recsys_core.practice import typeset
from recsys_core.practice.exercise import Exercise
from recsys_core.sheets.sheet import ABOUT_SETTINGS, ROUNDING, Sheet
from recsys_core.worked.export import Table, latex_document, latex_table, latex_text

# This defines the LaTeX command \variant{...}, which keeps its contents on one page. It measures them in a trial box,
# and scales them down if they are taller than the page.
LAYOUT = r"""\usepackage{graphicx}\geometry{a4paper,margin=1.6cm}\pagestyle{empty}\raggedright
% A variant is one box, which TeX cannot cut. Its exercises share the room that is left; if none is, it shrinks.
\newsavebox{\trial}
\newcommand{\variant}[1]{\sbox{\trial}{\vbox{#1}}%
  \vbox to\textheight{\ifdim\dimexpr\ht\trial+\dp\trial>\textheight
    \centerline{\resizebox*{!}{\textheight}{\usebox{\trial}}}\vss\else#1\kern0pt\fi}\newpage}"""


def questions(sheet: Sheet) -> str:
    """Return the document that the students get."""
    pages = [_page(sheet, number) for number in range(1, sheet.count + 1)]
    return latex_document(pages, LAYOUT)


def key(sheet: Sheet) -> str:
    """Return the teacher's document: the settings that make the sheet again, and a table of answers for each kind."""
    blocks = [rf"{{\raggedright\Large\bfseries {latex_text(sheet.heading)}: answer key to sheet {sheet.mark}\par}}"]
    settings = [latex_text(f"{label}: {value}") for label, value in sheet.settings.items()]
    lines = r"\par ".join([ABOUT_SETTINGS, *settings])
    blocks.append(rf"\medskip{{\raggedright\small {lines}\par}}")
    for position, kind in enumerate(sheet.kinds, 1):
        blocks.append(rf"\subsection*{{{position}. {latex_text(LABELS[kind])}}}")
        blocks.append(latex_table(sheet.key(kind)))

    header_on_each_page = rf"\pagestyle{{myheadings}}\markright{{Key to sheet {sheet.mark}}}"
    return latex_document(blocks, rf"\geometry{{a4paper,includehead}}{header_on_each_page}\setlength{{\LTleft}}{{0pt}}")


def _page(sheet: Sheet, number: int) -> str:
    """Return the page of the variant with this number."""
    lines = [
        r"\variant{",
        rf"{{\Large\bfseries {latex_text(sheet.heading)}\par}}\bigskip",
        rf"Name: \rule{{9cm}}{{0.4pt}}\hfill\textbf{{Variant {number}}} of sheet {sheet.mark}\par\medskip",
        rf"{{\small {ROUNDING}\par}}",
    ]
    for position, (kind, exercise) in enumerate(sheet.variant(number).items(), 1):
        title = f"{position}. {latex_text(LABELS[kind])}."
        lines += _exercise_lines(title, exercise, sheet.with_formulas)
    lines.append("}")
    return "\n".join(lines)


def _exercise_lines(title: str, exercise: Exercise, with_formulas: bool) -> list[str]:
    """Return the task, the formulas, the table, some space for working, and a blank for each answer."""
    lines = [
        r"\medskip\hrule\medskip",
        rf"\textbf{{{title}}} {typeset.task(exercise.task, latex_text)}\par\smallskip",
    ]
    if with_formulas:
        formulas = r"\qquad ".join(rf"\mbox{{$\displaystyle {formula}$}}" for formula in typeset.formulas(exercise))
        lines.append(rf"{{\small {formulas}\qquad {typeset.symbols(exercise, latex_text)}\par}}\smallskip")

    tables = r"\quad".join(_tabular(table) for table in _split_by_user(exercise.table))
    lines.append(rf"{{\small {tables}\par}}\vskip 4mm plus 1fill")  # a space that stretches to fill the page

    blanks = [rf"\mbox{{{latex_text(name)}: \rule{{1.8cm}}{{0.4pt}}}}" for name in exercise.answers]
    spaced_blanks = r"\hspace{1.5em} ".join(blanks)
    lines.append(rf"{{\raggedleft {spaced_blanks}\par}}")
    return lines


def _split_by_user(table: Table) -> list[Table]:
    """Return a table for each user, to stand side by side. A table in which no user has two rows stays whole."""
    users = table.get("User", ())
    distinct_users = list(dict.fromkeys(users))  # each user once, in the order of the table
    no_user_has_two_rows = len(distinct_users) == len(users)
    if no_user_has_two_rows:
        return [table]
    return [_rows_of_user(table, user) for user in distinct_users]


def _rows_of_user(table: Table, user: str) -> Table:
    rows = [row for row, name in enumerate(table["User"]) if name == user]
    return {heading: [cells[row] for row in rows] for heading, cells in table.items()}


def _tabular(table: Table) -> str:
    """Return a small table in a frame."""
    columns = "l" * len(table)
    lines = [rf"\setlength{{\tabcolsep}}{{4pt}}\begin{{tabular}}[t]{{|{columns}|}}\firsthline"]
    lines.append(_tabular_row(tuple(table)))
    lines.append(r"\hline")
    for row in zip(*table.values()):  # this turns the table's columns into rows
        lines.append(_tabular_row(row))
    lines.append(r"\hline\end{tabular}")
    return "\n".join(lines)


def _tabular_row(cells: tuple[str, ...]) -> str:
    return " & ".join(latex_text(cell) for cell in cells) + r" \\"
