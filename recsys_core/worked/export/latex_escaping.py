r"""Any text, such as a film's title, as ASCII that even a small installation of pdflatex can print.

>>> print(latex_text("100% Zoë 東"))
100{\%} Zo{\"e} {[U+6771]}
"""

import re
import unicodedata

from pylatexenc import latexencode

# pylatexenc knows more characters than these, but the rest need fonts or packages that a small TeX lacks.
_IN_THE_FONTS = re.compile(
    r"""
      [ -~]          # ASCII, from the space to the tilde
    | [¡-ňŊ-ž]       # Latin letters with accents, and signs such as £
    | [Α-Ωά-ώ]       # Greek letters
    | [‐-…‰‹›€№™]    # dashes, quotation marks and other signs of print
    | [←-↔−∞≠≤≥√₁-₃] # arrows, and signs of mathematics
    """,
    re.VERBOSE,
)

# Unicode's accents, each with the LaTeX command that puts it on a letter.
_ACCENT_COMMANDS = {
    "\N{COMBINING GRAVE ACCENT}": r"\`",
    "\N{COMBINING ACUTE ACCENT}": r"\'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": r"\^",
    "\N{COMBINING TILDE}": r"\~",
    "\N{COMBINING MACRON}": r"\=",
    "\N{COMBINING BREVE}": r"\u",
    "\N{COMBINING DOT ABOVE}": r"\.",
    "\N{COMBINING DIAERESIS}": r"\"",
    "\N{COMBINING RING ABOVE}": r"\r",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": r"\H",
    "\N{COMBINING CARON}": r"\v",
    "\N{COMBINING CEDILLA}": r"\c",
}


def latex_text(text: str) -> str:
    """Return the text as LaTeX, on one line. A character that the fonts lack is shown by its Unicode number."""
    line = " ".join(text.split())
    return str(_ENCODER.unicode_to_latex(line))


def _replacements() -> dict[int, str]:
    """Return the LaTeX for each character that needs escaping, by its Unicode number. The encoder adds braces."""
    replacements = {}
    for code, latex in latexencode.get_builtin_uni2latex_dict().items():
        if _IN_THE_FONTS.match(chr(code)):
            replacements[code] = latex
    # These only need the braces. Without them LaTeX could read [ or * as part of a command, or join -- into a dash.
    for character in "[]*`'-":
        replacements[ord(character)] = character
    replacements[ord('"')] = r"\textquotedbl"
    replacements[ord("\N{DELETE}")] = "[U+007F]"
    return replacements


def _replace_unknown(character: str) -> str:
    """Return LaTeX for a character that has no replacement: a letter with one accent, or else its Unicode number."""
    letter, *accents = list(unicodedata.normalize("NFD", character))  # this splits ǎ into a and its accent
    is_latin_letter = letter.isascii() and letter.isalpha()
    has_one_known_accent = len(accents) == 1 and accents[0] in _ACCENT_COMMANDS
    if is_latin_letter and has_one_known_accent:
        return _ACCENT_COMMANDS[accents[0]] + "{" + letter + "}"
    return f"{{[U+{ord(character):04X}]}}"


# This is built once, on import, and shared by every call of `latex_text`. It is last since it needs the two functions.
_ENCODER = latexencode.UnicodeToLatexEncoder(
    conversion_rules=[latexencode.UnicodeToLatexConversionRule(latexencode.RULE_DICT, _replacements())],
    replacement_latex_protection="braces-all",
    unknown_char_policy=_replace_unknown,
    unknown_char_warning=False,
)
