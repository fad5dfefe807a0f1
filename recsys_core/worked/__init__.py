"""Worked calculations as data, with their printing and export."""

from recsys_core.worked.printing import Value, added, equation, exact, floats, fraction, num, over, plain, result, total
from recsys_core.worked.steps import Row, Step, Worked
