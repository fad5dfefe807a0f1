"""A sheet as Markdown, with a page for each variant, and its key as a second document.

A variant is one student's exercises, and the key holds their answers. The sheet's mark is four letters that are printed
on both documents, so that a teacher can match them.
"""

from recsys_core.exercise_bank import LABELS
from recsys_core.practice import typeset
from recsys_core.practice.exercise import Exercise
from recsys_core.sheets.sheet import ABOUT_SETTINGS, ROUNDING, Sheet
from recsys_core.worked.export import markdown_sentence, markdown_table, markdown_text

PAGE_BREAK = '<div style="break-after: page"></div>'  # for whatever prints the Markdown through HTML
NAME_LINE = "Name: " + r"\_" * 30


def questions(sheet: Sheet) -> str:
    """Return the document that the students get."""
    pages = [_page(sheet, number) for number in range(1, sheet.count + 1)]
    return f"\n\n{PAGE_BREAK}\n\n".join(pages) + "\n"


def key(sheet: Sheet) -> str:
    """Return the teacher's document: the settings that make the sheet again, and a table of answers for each kind."""
    settings = [f"- {label}: {markdown_sentence(value)}" for label, value in sheet.settings.items()]
    title = f"# {markdown_text(sheet.heading)}: answer key to sheet {sheet.mark}"
    blocks = [title, ABOUT_SETTINGS, "\n".join(settings)]
    for position, kind in enumerate(sheet.kinds, 1):
        blocks.append(f"## {position}. {LABELS[kind]}")
        blocks.append(markdown_table(sheet.key(kind)))
    return "\n\n".join(blocks) + "\n"


def _page(sheet: Sheet, number: int) -> str:
    """Return the page of the variant with this number."""
    blocks = [f"# {markdown_text(sheet.heading)}", f"**Variant {number}** of sheet {sheet.mark}", NAME_LINE, ROUNDING]
    for position, (kind, exercise) in enumerate(sheet.variant(number).items(), 1):
        blocks.append(f"## {position}. {LABELS[kind]}")
        blocks += _exercise_blocks(exercise, sheet.with_formulas)
    return "\n\n".join(blocks)


def _exercise_blocks(exercise: Exercise, with_formulas: bool) -> list[str]:
    """Return the task, the formulas, the table and a line for each answer."""
    # The words are our own and need no escaping. So they are written by `str`, which leaves them as they are.
    blocks = [typeset.task(exercise.task, write_words=str)]
    if with_formulas:
        formulas = r" \qquad ".join(typeset.formulas(exercise))
        blocks.append(f"$$\n{formulas}\n$$")
        symbols = typeset.symbols(exercise, write_words=str)
        if symbols:
            blocks.append(symbols)
    blocks.append(markdown_table(exercise.table))
    blocks.append("\n".join(f"- {name}:" for name in exercise.answers))
    return blocks
