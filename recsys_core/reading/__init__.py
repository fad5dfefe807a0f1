"""The file reader, which turns a person's file or pandas frame into ratings or predictions.

A file is read in three steps, and each step has a folder:

1. `files/` turns the bytes into a table of cells.
2. `layouts/` finds the users, the items and the values in that table.
3. `ratings/` or `predictions/` works out what the values mean.

The file reader makes no guess that would change a number. If the table does not show how to read it, it raises an
error that holds a question: see `questions.py`. The caller answers with a switch, which is one of the keyword
arguments in `options.py`.

These words are used throughout:

- role: what a column holds, such as "user", "item", "rating", "score" (a prediction), "rank" or "time".
- entry: one user, one item and their value, such as (Ann, Up, 5). A row of a table can give many entries.
- head: the first 200 rows, from which most decisions are made. It is not the heading, which is a column's name.
- gap: a cell with no value. It is empty, or holds a mark for "not rated", such as "N/A".
- switch: a keyword argument, such as `rating="stars"`, by which the person says how to read the table.
- Reading: the record of one table while it is being read. It holds the table, the switches, the roles found so far
  and the notes for the person. See `layouts/base.py`.
"""
