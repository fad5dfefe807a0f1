r"""A lecturer's words, written in Markdown with maths, made safe for a page, a phone, a quiz or paper.

A lecture may come from a stranger. So its words are read into a `tree`, and each format is written from that tree.
HTML shows as text, an image shows as its description, and only a link to http or https is live.

>>> print(to_latex("**Half** is $\\frac{1}{2}$, or 50%. <!-- Ask why. -->"))
\textbf{Half} is $\frac{1}{2}$, or 50{\%}.

    private_notes.py    the lecturer's notes, which every format leaves out
    parser.py           which Markdown is understood
    tree.py             the words as a tree that holds only what may be shown
    maths.py            checks a formula, against the lists in maths_commands.py
    markdown.py, html.py, latex.py, plain.py    the formats
"""

from recsys_core.words.html import to_html
from recsys_core.words.latex import LATEX_PACKAGES, to_latex
from recsys_core.words.markdown import to_markdown
from recsys_core.words.plain import to_plain
from recsys_core.words.private_notes import notes
from recsys_core.words.tree import problems
