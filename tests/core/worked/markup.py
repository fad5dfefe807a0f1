"""A label full of markup, and a way to find the markup that an export failed to escape."""

import re

MARKUP = "<b>*Ann*</b> _a_ `b` [c](d) $e$ ~~f~~ &amp; | \\relax{} 5% #g ^h www.example.org"


def markup_in(markdown):
    """What a Markdown parser acts on. A backslash makes the mark after it plain text."""
    return re.findall(r"[<>*_`\[\]$~&|#^\\\n]|www\.", re.sub(r"\\[!-/:-@\[-`{-~]", "", markdown))
