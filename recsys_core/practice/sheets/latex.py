"""A sheet to print, with a page for each variant, and its key."""

from recsys_core.practice import typeset
from recsys_core.practice.exercises import LABELS
from recsys_core.practice.marking import Marked
from recsys_core.practice.sheets import ROUNDING, Sheet
from recsys_core.worked.export import Table, latex_document, latex_table, latex_text

LAYOUT = r"""\usepackage{graphicx}\geometry{a4paper,margin=1.6cm}\pagestyle{empty}\raggedright
% A variant is one box, which TeX cannot cut. Its exercises share the room that is left; if none is, it shrinks.
\newsavebox{\trial}
\newcommand{\variant}[1]{\sbox{\trial}{\vbox{#1}}%
  \vbox to\textheight{\ifdim\dimexpr\ht\trial+\dp\trial>\textheight
    \centerline{\resizebox*{!}{\textheight}{\usebox{\trial}}}\vss\else#1\kern0pt\fi}\newpage}"""


def questions(sheet: Sheet) -> str:
    pages = []
    for number in range(1, sheet.count + 1):
        blocks = [
            rf"{{\Large\bfseries {latex_text(sheet.heading)}\par}}\bigskip",
            rf"Name: \rule{{9cm}}{{0.4pt}}\hfill\textbf{{Variant {number}}} of sheet {sheet.mark}\par\medskip",
            rf"{{\small {ROUNDING}\par}}",
            *(_exercise(sheet, kind, each) for kind, each in sheet.variant(number).items()),
        ]
        pages.append("\n".join([r"\variant{", *blocks, "}"]))
    return latex_document(pages, LAYOUT)


def key(sheet: Sheet) -> str:
    blocks = [rf"{{\raggedright\Large\bfseries {latex_text(sheet.heading)}: the key to sheet {sheet.mark}\par}}"]
    for place, kind in enumerate(sheet.kinds, 1):
        blocks += [rf"\subsection*{{{place}. {latex_text(LABELS[kind])}}}", latex_table(sheet.key(kind))]
    running = rf"\pagestyle{{myheadings}}\markright{{Key to sheet {sheet.mark}}}"
    return latex_document(blocks, rf"\geometry{{a4paper,includehead}}{running}\setlength{{\LTleft}}{{0pt}}")


def _exercise(sheet: Sheet, kind: str, exercise: Marked) -> str:
    """The space beside and beneath its table is for working."""
    title = f"{sheet.kinds.index(kind) + 1}. {latex_text(LABELS[kind])}."
    lines = [r"\medskip\hrule\medskip", rf"\textbf{{{title}}} {typeset.task(exercise.task, latex_text)}\par\smallskip"]
    if sheet.with_formulas:
        formulas = r"\qquad ".join(rf"\mbox{{$\displaystyle {each}$}}" for each in typeset.formulas(exercise))
        lines.append(rf"{{\small {formulas}\qquad {typeset.symbols(kind, exercise, latex_text)}\par}}\smallskip")
    blanks = r"\hspace{1.5em} ".join(
        rf"\mbox{{{latex_text(name)}: \rule{{1.8cm}}{{0.4pt}}}}" for name in exercise.answers
    )
    tables = r"\quad".join(map(_tabular, _by_user(exercise.table)))
    return "\n".join([*lines, rf"{{\small {tables}\par}}\vskip 4mm plus 1fill", rf"{{\raggedleft {blanks}\par}}"])


def _by_user(table: Table) -> list[Table]:
    """Users who have several rows each stand side by side."""
    users = table.get("User", ())
    if len(set(users)) == len(users):
        return [table]
    return [
        {heading: [cell for cell, own in zip(cells, users) if own == user] for heading, cells in table.items()}
        for user in dict.fromkeys(users)
    ]


def _tabular(table: Table) -> str:
    heading, *rows = (" & ".join(map(latex_text, row)) + r" \\" for row in (table, *zip(*table.values())))
    begin = rf"\setlength{{\tabcolsep}}{{4pt}}\begin{{tabular}}[t]{{|{'l' * len(table)}|}}\firsthline"
    return "\n".join([begin, heading, r"\hline", *rows, r"\hline\end{tabular}"])
