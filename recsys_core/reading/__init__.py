"""The file reader, which turns a person's file or pandas frame into ratings or predictions.

A file is read in three steps, and each step has a folder:

1. `files/` turns the bytes into a table of cells.
2. `layouts/` finds the users, the items and the values in that table.
3. `ratings/` or `predictions/` works out what the values mean.

The file reader makes no guess that would change a number. If the table does not show how to read it, it raises an
error that holds a question: see `questions.py`. The caller answers with a switch, which is one of the keyword
arguments in `options.py`.
"""
