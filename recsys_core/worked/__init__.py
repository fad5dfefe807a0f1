"""Worked calculations: a result together with every step that leads to it.

A calculation is data, a `Worked`, so a page, a notebook and a printed sheet can all show the same steps.

    steps.py        the classes `Worked`, `Step` and `Row`
    arithmetic.py   sums and roots that stay exact fractions where they can
    printing.py     the numbers and equations inside a step, in LaTeX
    results.py      final results, as text
    export/         whole calculations and tables, as LaTeX, Markdown or CSV
"""

from recsys_core.worked.arithmetic import Value, exact, float_if_long, floats, power_of_two, root, total
from recsys_core.worked.printing import (
    added,
    column,
    equation,
    fraction,
    listed,
    num,
    operand,
    over,
    plain,
    side_by_side,
    significant,
    surd,
)
from recsys_core.worked.results import format_distinctly, format_results_distinctly, padded, percent, result
from recsys_core.worked.steps import Row, Step, Worked
