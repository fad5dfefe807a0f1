"""Worked calculations and tables as LaTeX, Markdown or CSV.

Their labels come from users, so each format escapes them: a label is always shown as text, and never acts as markup.
"""

from recsys_core.worked.export.content import Table, shorten_table, with_outer_spaces
from recsys_core.worked.export.latex import latex_document, latex_table, to_latex
from recsys_core.worked.export.latex_escaping import latex_text
from recsys_core.worked.export.markdown import (
    markdown_maths,
    markdown_sentence,
    markdown_table,
    markdown_text,
    to_markdown,
)
from recsys_core.worked.export.spreadsheet import to_csv
