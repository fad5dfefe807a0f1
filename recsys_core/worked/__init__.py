"""Worked calculations as data, with their printing and export."""

from recsys_core.worked.printing import (
    Value,
    added,
    equation,
    exact,
    floats,
    fraction,
    listed,
    num,
    operand,
    over,
    percent,
    plain,
    result,
    results_apart,
    root,
    significant,
    told_apart,
    total,
)
from recsys_core.worked.steps import Row, Step, Worked
