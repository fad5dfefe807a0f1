"""A long table, a matrix and predictions, as text and as workbooks, saved again in one or two careless ways."""

import csv
import io
from itertools import combinations

import pytest

from recsys_core import read_ratings
from recsys_core.reading.predictions import read_predictions
from tests.saving import workbook, xls
from tests.support import triples

USERS = ["Zoë", "Bob", "Cy", "Di"]
ITEMS = ["Amélie", "Dune, part 2", "Up", "1917"]
CELLS = {(u, i): 1 + (3 * r + 2 * c) % 9 / 2 for r, u in enumerate(USERS) for c, i in enumerate(ITEMS) if r != c}
TABLES = {
    "long": [["user", "item", "rating"], *([*pair, value] for pair, value in CELLS.items())],
    "wide": [["Name", *ITEMS], *([u, *(CELLS.get((u, i), "") for i in ITEMS)] for u in USERS)],
    "predictions": [["user_id", "item_id", "prediction"], *([*pair, value] for pair, value in CELLS.items())],
}


def each_cell(change):
    return lambda rows: [[change(cell) for cell in row] for row in rows]


CHANGES = {
    "capitals": lambda rows: [[rows[0][0].upper(), *rows[0][1:]], *rows[1:]],
    "decimal commas": each_cell(lambda cell: str(cell).replace(".", ",") if isinstance(cell, float) else cell),
    "two decimals": each_cell(lambda cell: f"{cell:.2f}" if isinstance(cell, float) else cell),
    "stray spaces": each_cell(lambda cell: f" {cell}\N{NO-BREAK SPACE}"),
    "N/A": each_cell(lambda cell: cell or "N/A"),
    "a total": lambda rows: [*rows, ["Total", *[""] * (len(rows[0]) - 2), 33.5]],
    "an index": lambda rows: [[n - 1 if n else "", *row] for n, row in enumerate(rows)],
    "remarks": lambda rows: [[*row, "fine, really" if n else "Remarks"] for n, row in enumerate(rows)],
    "empty columns": lambda rows: [["", *row, "", ""] for row in rows],
    "empty rows": lambda rows: [*rows[:3], [], [""] * len(rows[0]), *rows[3:], *[[""] * len(rows[0])] * 50],
    "a title": lambda rows: [["Films, autumn term"], ["Exported 2026-10-01"], [], *rows],
}


def text(encoding="utf-8", **dialect):
    def save(rows):
        csv.writer(saved := io.StringIO(), **dialect).writerows(rows)
        return saved.getvalue().encode(encoding)

    return save


SAVES = {
    "CSV": text(lineterminator="\n"),
    "Excel's UTF-8": text("utf-8-sig"),
    "Excel in Europe": text("cp1252", delimiter=";"),
    "Excel's Unicode text": text("utf-16", delimiter="\t"),
    "an old Mac": text(lineterminator="\r", quoting=csv.QUOTE_ALL),
    ".xlsx": lambda rows: workbook(Sheet1=rows),
    ".xls": xls,
}


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("table", TABLES)
def test_it_reads_the_same(write, table, save):
    """Every change is tried with every way of saving. The pairs of changes are shared out among those ways."""
    pairs = list(combinations(CHANGES, 2))
    share_of_pairs = pairs[list(SAVES).index(save) :: len(SAVES)]
    for changes in [*combinations(CHANGES, 1), *share_of_pairs]:
        rows = TABLES[table]
        for change in changes:
            rows = CHANGES[change](rows)
        path = write(SAVES[save](rows))
        if table == "predictions":
            listed = read_predictions(path)
            found = sorted(zip(listed.user, listed.item, listed.score))
        else:
            found = triples(read_ratings(path))
        assert found == sorted((*pair, value) for pair, value in CELLS.items()), changes
