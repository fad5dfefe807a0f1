"""A sheet and its key as Markdown."""

from recsys_core.practice import typeset
from recsys_core.practice.exercises import LABELS
from recsys_core.practice.sheets import ROUNDING, Sheet
from recsys_core.worked.export import markdown_table, markdown_text

PAGE_BREAK = '<div style="break-after: page"></div>'  # for whatever prints it through HTML


def questions(sheet: Sheet) -> str:
    pages = []
    for number in range(1, sheet.count + 1):
        blocks = [f"# {markdown_text(sheet.heading)}", f"**Variant {number}** of sheet {sheet.mark}"]
        blocks += ["Name: " + r"\_" * 30, ROUNDING]
        for place, (kind, each) in enumerate(sheet.variant(number).items(), 1):
            blocks += [f"## {place}. {LABELS[kind]}", typeset.task(each.task, str)]
            if sheet.with_formulas:
                formulas = r" \qquad ".join(typeset.formulas(each))
                blocks += filter(None, [f"$$\n{formulas}\n$$", typeset.symbols(kind, each, str)])
            blocks += [markdown_table(each.table), "\n".join(f"- {name}:" for name in each.answers)]
        pages.append("\n\n".join(blocks))
    return f"\n\n{PAGE_BREAK}\n\n".join(pages) + "\n"


def key(sheet: Sheet) -> str:
    blocks = [f"# {markdown_text(sheet.heading)}: the key to sheet {sheet.mark}"]
    for place, kind in enumerate(sheet.kinds, 1):
        blocks += [f"## {place}. {LABELS[kind]}", markdown_table(sheet.key(kind))]
    return "\n\n".join(blocks) + "\n"
