"""The layout that has a row for each user, with a list of items. The list is in one cell, or runs across the row.

    user,items             user,items                  user,rec1,rec2,rec3
    7,14 15 17             7,"[(14, 4.5), (15, 4)]"    7,14,15,17

- `columns.py` finds the column of users and the columns of lists.
- `evidence.py` decides whether a table has this layout.
- `cells.py` parses the list in one cell.
- `entries.py` reads the whole table.
"""

from recsys_core.reading.layouts.lists.entries import read
from recsys_core.reading.layouts.lists.evidence import claims
