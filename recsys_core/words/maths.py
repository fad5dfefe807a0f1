r"""Checks that a lecturer's formula is well formed, and uses only the LaTeX in `maths_commands`.

>>> print(checked(r"\frac12 \sum_i x_\max"))
\frac{1}{2} \sum_i x_{\max}

The programs that draw formulas disagree on some short forms. So the formula is written again, with the braces that
make them agree.
"""

import re

from recsys_core.messages import InputError, quoted
from recsys_core.words import maths_commands as allowed

MOST_CHARACTERS = 1_000  # of one formula
MOST_DEPTH = 10  # of groups inside each other
NEW_ROW = "\\\\"
END = ""  # the token after the last one

# A command such as \frac, a command of one sign such as \{, or a character. Spaces before it are kept apart.
_TOKEN = re.compile(r"( ?)(\\[a-zA-Z]+|\\.|.|$)")
_WORDS = re.compile(r" ?\{((?:[^\\{}$%&#_^~<>`]|\\[%#_ ])+)\}")
_ESCAPED_SIGN = re.compile(r"(\\.)")
_NAME = re.compile(r"(\*?) ?\{((?:[a-zA-Z0-9@ -]|\\,)+)\}")
_ENVIRONMENT = re.compile(r" ?\{([a-zA-Z]+\*?)\}")
_COLUMNS = re.compile(r" ?\{([lcr| ]+)\}")
_ROW_SPACE = re.compile(r"\[[\d.]+(pt|em|ex|mm)\]")  # as in \\[2pt]
_SCRIPT_MARKS = ("^", "_", "'")
_ORDER_OF_SCRIPTS = re.compile(r"_?'*\^?|'*\^?_")  # a prime is a superscript, so nothing may come between the two
_ENDS_OF_A_RUN = (END, "}", "&", NEW_ROW, r"\right", r"\end")
_ENDS_IN_A_COMMAND = re.compile(r"\\[a-zA-Z]+$")
_UNMATCHED = {
    END: "A { has no } after it.",
    "}": "A } has no { before it.",
    "&": r"An & can stand only between \begin and \end.",
    NEW_ROW: r"A new line can start only between \begin{aligned} and \end{aligned}, or in a matrix.",
    r"\right": r"A \right has no \left before it.",
    r"\end": r"An \end has no \begin before it.",
}


def checked(latex: str) -> str:
    """Return the formula on one line. Raise InputError, with a sentence that says why, if it may not be shown."""
    if len(latex) > MOST_CHARACTERS:
        raise InputError(f"It is longer than the limit of {MOST_CHARACTERS:,} characters. Split it in two.")
    reader = FormulaReader(" ".join(latex.split()))
    formula = reader.run()
    reader.expect(END)
    if not formula:
        raise InputError("It is empty.")
    return formula


def _has_accent_and_script(latex: str) -> bool:
    has_accent = any(accent + "{" in latex for accent in allowed.ACCENTS)
    return has_accent and any(mark in latex for mark in _SCRIPT_MARKS)


class FormulaReader:
    """Reads a formula from left to right. Each method reads one part of it, and returns that part written again."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._position = 0
        self._depth = 0

    def run(self, also_ends_at: str = END) -> str:
        """Read symbols with their scripts, up to the end of the group, the cell or the formula."""
        self._depth += 1
        if self._depth > MOST_DEPTH:
            raise InputError(f"It has more than {MOST_DEPTH} groups inside each other.")
        written = ""
        while self._peek() not in (*_ENDS_OF_A_RUN, also_ends_at):
            has_space = self._source.startswith(" ", self._position)
            part = self._atom() + self._scripts()
            would_join_a_command = part[0].isalpha() and _ENDS_IN_A_COMMAND.search(written[-30:])
            if written and (has_space or would_join_a_command):
                written += " "
            written += part
        self._depth -= 1
        return written + "{}" if written.endswith(" ") else written  # so that the space of "\ " is never trimmed

    def expect(self, token: str, complaint: str = "") -> None:
        found = self._take()
        if found != token:
            raise InputError(complaint or _UNMATCHED[found])

    def _atom(self) -> str:
        """Read what a script can be attached to: a symbol, a group, or a command with its arguments."""
        if self._peek() in _SCRIPT_MARKS:
            return "{}"
        token = self._take()
        if token in allowed.OPERATORS:
            return token + self._limits()
        if token == r"\dots" and self._peek() == r"\boldsymbol":  # LaTeX's \dots looks into that command, and can fail
            return r"\ldots"
        if token in allowed.SYMBOLS:
            return token
        if token in allowed.SPACES:
            return token + "{}" if self._peek() in _SCRIPT_MARKS else token
        if token == "{":
            return self._rest_of_group()
        if token == r"\left":
            return self._rest_of_brackets()
        if token == r"\begin":
            return self._rest_of_environment()
        if token in allowed.SIZES:
            return token + self._bracket(token)
        return self._rest_of_command(token)

    def _rest_of_command(self, command: str) -> str:
        if command == r"\sqrt" and self._peek() == "[":
            self._take()
            degree = self.run(also_ends_at="]")
            self.expect("]", r"A \sqrt[ has no ] after it.")
            if not degree.isalnum():
                raise InputError(r"Write a number or a letter between the square brackets of \sqrt.")
            return rf"\sqrt[{degree}]{self._argument(command)}"
        if command in allowed.WITH_ONE_ARGUMENT:
            argument = self._argument(command)
            if command in allowed.ACCENTS and _has_accent_and_script(argument):
                raise InputError(r"LaTeX cannot put a subscript or a power under two accents. Write \bar{\hat{x}}_i.")
            return command + argument
        if command in allowed.WITH_TWO_ARGUMENTS:
            return command + self._argument(command) + self._argument(command)
        if command in allowed.WITH_WORDS:
            return self._rest_of_words(command)
        if command == r"\operatorname":
            star, name = self._match(_NAME, r"\operatorname needs a name of letters between braces.").groups()
            return rf"\operatorname{star}{{{name}}}{self._limits()}"
        if command == r"\substack":
            self.expect("{", r"\substack needs its lines between braces.")
            rows = self._rows(command, most_columns=1)
            self.expect("}")
            return rf"\substack{{{rows}}}"
        if command in ("%", "#"):
            raise InputError(rf"Write \{command} for {command}.")
        if command.startswith("\\"):
            raise InputError(f"The command {command[:30]} cannot be used here.")
        raise InputError(rf"The character {quoted(command)} cannot be used here. Words go inside \text{{...}}.")

    def _rest_of_words(self, command: str) -> str:
        r"""Read the words of a command such as \text. A sign such as \% goes outside, where all programs know it."""
        advice = rf"{command} needs plain words between braces. Write \_ for _, \% for % and \# for #."
        words = self._match(_WORDS, advice)[1].replace("\\ ", " ")
        if not words.isprintable():
            raise InputError(advice)
        pieces = [piece for piece in _ESCAPED_SIGN.split(words) if piece]
        return "".join(piece if piece.startswith("\\") else f"{command}{{{piece}}}" for piece in pieces)

    def _scripts(self) -> str:
        """Read the subscript, the superscript and the primes of one symbol."""
        marks = ""
        written = ""
        while self._peek() in _SCRIPT_MARKS:
            mark = self._take()
            marks += mark
            written += mark
            if mark != "'":
                is_one_character = self._peek().isalnum()
                written += self._atom() if is_one_character else self._argument(mark)
        if not _ORDER_OF_SCRIPTS.fullmatch(marks):
            raise InputError("One symbol has two subscripts or two superscripts. Group them with braces.")
        return written

    def _argument(self, command: str) -> str:
        """Read what a command acts on, and return it between braces."""
        token = self._peek()
        if token in (*_ENDS_OF_A_RUN, *_SCRIPT_MARKS):
            raise InputError(f"Something is missing after {command}.")
        if token == "{":
            return self._atom()
        self._depth += 1
        if self._depth >= MOST_DEPTH:
            raise InputError(f"It has more than {MOST_DEPTH} groups inside each other.")
        atom = self._atom()
        self._depth -= 1
        return f"{{{atom}}}"

    def _rest_of_group(self) -> str:
        inside = self.run()
        self.expect("}")
        # TeX takes the braces off a group that is one accented symbol, and would then find two scripts on that symbol.
        if self._peek() in _SCRIPT_MARKS and _has_accent_and_script(inside):
            inside += "{}"
        return f"{{{inside}}}"

    def _rest_of_brackets(self) -> str:
        opening = self._bracket(r"\left")
        inside = self.run()
        self.expect(r"\right", r"A \left has no \right after it.")
        closing = self._bracket(r"\right")
        return rf"\left{opening} {inside} \right{closing}"

    def _bracket(self, command: str) -> str:
        token = self._take()
        if token not in allowed.BRACKETS:
            raise InputError(rf"{command} needs a bracket after it, such as ( or \{{.")
        return token

    def _limits(self) -> str:
        return self._take() if self._peek() in allowed.LIMITS else ""

    def _rest_of_environment(self) -> str:
        typed_name = self._match(_ENVIRONMENT, r"\begin needs a name between braces, such as cases.")[1]
        name = allowed.OTHER_ENVIRONMENTS.get(typed_name, typed_name)
        if name not in allowed.ENVIRONMENTS:
            raise InputError(f"The environment {quoted(name)} cannot be used. Use aligned, cases, array or pmatrix.")
        opening = rf"\begin{{{name}}}"
        most_columns = allowed.ENVIRONMENTS[name]
        if name == "array":
            columns = self._match(_COLUMNS, "An array needs its columns between braces, such as {lcr}.")[1]
            opening += "{" + columns.replace(" ", "") + "}"
            most_columns = sum(map(str.isalpha, columns))
        rows = self._rows(name, most_columns)

        unclosed = rf"\begin{{{typed_name}}} has no \end{{{typed_name}}} after it."
        self.expect(r"\end", unclosed)
        if self._match(_ENVIRONMENT, unclosed)[1] != typed_name:
            raise InputError(unclosed)
        return rf"{opening} {rows} \end{{{name}}}"

    def _rows(self, name: str, most_columns: int) -> str:
        rows = []
        while True:
            rule = self._take() + " " if name == "array" and self._peek() == r"\hline" else ""
            cells = [self.run()]
            while self._peek() == "&":
                self._take()
                cells.append(self.run())
            if len(cells) > most_columns:
                raise InputError(f"A row of {name} has too many columns. It can have {most_columns}.")
            row = " & ".join(cells)
            if row.startswith(("[", "*")):  # LaTeX would take it for an option of the command before it
                row = "{}" + row
            rows.append(rule + row)
            if self._peek() != NEW_ROW:
                return f" {NEW_ROW} ".join(rows)
            self._take()
            if space := _ROW_SPACE.match(self._source, self._position):
                self._position = space.end()

    def _peek(self) -> str:
        """Return the next token, and stay before it."""
        position = self._position
        token = self._take()
        self._position = position
        return token

    def _take(self) -> str:
        token = self._match(_TOKEN, "It cannot be read.")[2]
        return allowed.OTHER_SPELLINGS.get(token, token)

    def _match(self, pattern: re.Pattern[str], complaint: str) -> re.Match[str]:
        match = pattern.match(self._source, self._position)
        if not match:
            raise InputError(complaint)
        self._position = match.end()
        return match
