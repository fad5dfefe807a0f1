"""The matrix layouts, which have a row for each user and a column for each item, or the other way round.

    Name,Up,Heat
    Ann,5,
    Bob,2,4

A survey's export is such a matrix, with a column for each question.

- `evidence.py` decides whether a table is a matrix.
- `row_names.py` finds the column that names the rows.
- `orientation.py` decides whether the rows are users or items.
- `extras.py` leaves out rows and columns that hold no ratings, such as an age.
- `grid.py` reads the numbers, and keeps only the cells that hold one.
- `summaries.py` asks about rows and columns that seem to be means or totals.
- `entries.py` reads the whole table.
"""

from recsys_core.reading.layouts.matrix.entries import read
from recsys_core.reading.layouts.matrix.evidence import claims
