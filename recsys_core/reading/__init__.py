"""The reader of files and frames: it reads a table rightly, or it asks.

`files/` turns bytes into a table, `layouts/` finds the users, items and values in it, and `ratings/` or `predictions/`
says what the values mean. A guess that would change a number is settled by evidence or raised as a `ReadQuestion`.
"""
