"""The first step of reading: from the bytes of a file, or from a pandas frame, to a table of cells.

`archive.py` unpacks the file, with `workbook/` for the sheets of a spreadsheet. `formats.py` then recognises the format
and returns the table. For a text file such as CSV, `decoding.py` turns the bytes into text, `text.py` cuts the text
into cells, and `locate.py` finds the table and its headings among those cells. `frames.py` makes a table of a frame, or
of what `json_tables.py` or `parquet.py` has read.

A large file is never unfolded all at once. Its text comes in pieces (`../text_stream.py`), and its cells are kept as
small codes (`../cells.py`).
"""
