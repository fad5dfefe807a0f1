"""Opens the stored links and files, and reads the numbers off the page without the words around them.

The numbers come in lines, such as [0.9522, 0.9454] for a lesson's figures, or one line for each column of a table.
"""

import json
import re
from itertools import zip_longest
from urllib.parse import parse_qsl, urlsplit

from tests import driving
from tests.support import CASES

# In format 1, one example served several pages.
PAGES_THAT_SHOW = {"accuracy": ("mae", "rmse"), "ranking": ("mrr", "ndcg", "precision", "err")}
EPOCHS = 2  # of Training's curves that are read

NUMBER = r"-?\d+(?:\.\d+)?"
DECIMAL = r"\d+\.\d+"


def stored_links():
    """Return the page and the parameters of each stored link, once for each page that shows its example."""
    urls = _read("format-1/links.json") | _read("teaching-links.json")
    urls["format 2"] = _read("format-2/practice-link.json")["link"]
    links = {}
    for name, url in urls.items():
        address = urlsplit(url)
        parameters = dict(parse_qsl(address.query))
        parameters.pop("present", None)  # which would hide the result
        pages = [address.path.removeprefix("/")]
        for kind in parameters:
            pages = PAGES_THAT_SHOW.get(kind, pages)
        for page in pages:
            links[f"{name} on {page}"] = (page, parameters)
    return links


def by_link(page, parameters):
    """Return the lines of numbers that a link shows."""
    return _numbers(driving.opened(page, parameters), page)


def by_file(page, name):
    """Return the lines of numbers that a saved file shows, once it has been opened under Share."""
    app = driving.press(driving.opened(page, {}), "Share")
    uploader = next(each for each in app.file_uploader if "saved example" in each.label)
    uploader.set_value(("example.json", (CASES / name).read_bytes(), "application/json")).run()
    assert not app.exception
    return _numbers(app, page)


def _read(name):
    return json.loads((CASES / name).read_text(encoding="utf-8"))


def _numbers(app, page):
    if page == "train":
        lines = _training_curves(app)
    else:
        app.session_state[f"export-{page}"] = True  # the fold that has the calculation's table
        app.run()
        lines = [_figures(app), _decimals_in_formulas(app), *_table_columns(app)]
    return [line for line in lines if line]


def _figures(app):
    values = " ".join(driving.figures(app).values())
    return [float(number) for number in re.findall(NUMBER, values)]


def _decimals_in_formulas(app):
    """Return each decimal once, in rising order. Whole numbers are left out, since many of them are notation."""
    formulas = " ".join(driving.formulas(app))
    return sorted({float(number) for number in re.findall(DECIMAL, formulas)})


def _table_columns(app):
    """Return the numbers in each column, of the tables that can be edited and of those that cannot."""
    tables = []
    for part in driving.parts(app, "table"):
        tables.append([row["cells"] for row in part["rows"]])
    for element in app.get("html"):
        tables += [_cells(table) for table in _contents("table", element.proto.body)]
    columns = []
    for rows in tables:
        columns += [_leading_numbers(column) for column in zip_longest(*rows, fillvalue="")]
    return columns


def _cells(table):
    """Return the text in each cell of an HTML table, row by row."""
    rows = []
    for row in _contents("tr", table):
        rows.append([re.sub(r"<[^>]+>", " ", cell) for cell in _contents("td", row)])
    return rows


def _contents(tag, html):
    return re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", html, re.DOTALL)


def _leading_numbers(cells):
    """Return the number that starts each cell, if one does. On Compare, the rest of a cell is its interval."""
    matches = [re.match(rf"\s*({NUMBER})(\s|$)", cell) for cell in cells]
    return [float(match[1]) for match in matches if match]


def _training_curves(app):
    """Return the first epochs of the run's loss, and of each metric that can be drawn beside it."""
    curves = [driving.recording(app, EPOCHS)["charts"]["loss"]["values"]]
    for measure in ("ndcg", "pairs", "mrr"):
        driving.choose(app, "Metric on the chart", measure)
        curves.append(driving.recording(app, EPOCHS)["charts"]["quality"]["values"])
    return [[round(height, 4) for height in curve[: EPOCHS + 1]] for curve in curves]
