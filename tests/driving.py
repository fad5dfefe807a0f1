"""Running the pages without a browser. A board is read from what it is sent, and acted on as the browser would."""

import html
import json
import re
from itertools import count
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

from pages.topics import TOPICS
from tests.states import parameters
from tests.support import ROOT

_NUMBERS = count(1)
_shared = {}


def opened(page, query):
    """A new visit that starts on this page."""
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.query_params = dict(query)
    app._bidi_component_manager = _shared.get("components")  # or each visit would search every installed package
    go(app, page)
    _shared["components"] = app._bidi_component_manager
    return app


def visit(page, present=False, **changes):
    return opened(page, parameters(**changes) | {"present": str(int(present))})


def go(app, page):
    app.switch_page(TOPICS[page].script).run()
    assert not app.exception
    return app


def _components(app):
    return [(each.proto.id, json.loads(each.proto.json or each.proto.mixed.json)) for each in app.get("bidi_component")]


def _boards(app):
    return [(widget, data) for widget, data in _components(app) if "parts" in data]


def _send(app, widget, value):
    states = app._tree.get_widget_states()
    states.widgets.add(id=widget, json_value=json.dumps(value))
    app._run(states)
    assert not app.exception
    return app


def snapshot(app):
    """The latest snapshot of the visit that the browser was sent."""
    return max((data["tab"] for _, data in _components(app) if data.get("tab")), key=lambda tab: tab["revision"])


def address(app):
    """The parameters in the address bar."""
    return dict(parse_qsl(snapshot(app)["address"]))


def answer_as_tab(app, work):
    """Tells a new visit what its tab has stored, which is None in a tab that has nothing."""
    (widget,) = (widget for widget, data in _components(app) if data.get("isConnection"))
    return _send(app, widget, {"answer": {"visit": snapshot(app)["visit"], "work": work}})


def reloaded(app, page):
    """The new visit that a reload of this page begins."""
    return answer_as_tab(opened(page, address(app)), snapshot(app)["work"])


def parts(app, kind=None):
    return [each for _, data in _boards(app) for each in data["parts"] if kind in (None, each["type"])]


def act(app, *actions, board=0):
    """Sends these actions of one board at once. Each names its part, and `board` counts those that have such a part."""
    widget, data = [(w, d) for w, d in _boards(app) if any(p["name"] == actions[0]["part"] for p in d["parts"])][board]
    batch = {"visit": data["visit"], "sender": "test", "actions": [{"n": next(_NUMBERS)} | each for each in actions]}
    return _send(app, widget, {"batch": batch})


def at(app, row, column="Item", table=0):
    """The part, row and column of an action on the cell at that row on screen, from 1."""
    part = parts(app, "table")[table]
    names = [each["name"] for each in part["columns"]]
    place = {
        "part": part["name"],
        "row": part["rows"][row - 1]["id"],
        "column": names.index(column) if column in names else 0,
    }
    return place | {"order": [each["id"] for each in part["rows"]]}


def type_in(app, row, column, text, table=0):
    return act(app, at(app, row, column, table) | {"do": "cell", "text": text})


def remove_row(app, row):
    return act(app, at(app, row) | {"do": "remove"})


def cells(app, table=0):
    return [row["cells"] for row in parts(app, "table")[table]["rows"]]


def paste_list(app, text):
    return act(app, {"part": "paste", "do": "write", "text": text})


def press(app, label):
    for part in parts(app):
        for button in part.get("buttons", part.get("stops", [])):
            if button["label"] == label:
                return act(app, {"part": part["name"], "do": "press", "button": button["do"]})
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return app


def open_tab(app, label):
    """Clicks the tab with this label."""
    (tabs,) = (each for each in app.get("tab_container") if label in [tab.label for tab in each.tabs])
    states = app._tree.get_widget_states()
    states.widgets.add(id=tabs.proto.tab_container.id, string_value=label)
    app._run(states)
    assert not app.exception
    return app


def settings(app):
    return {field["label"]: field for part in parts(app, "fields") for field in part["fields"]}


def choose(app, label, value):
    if field := settings(app).get(label):
        return act(app, {"part": "settings", "do": "set", "field": field["name"], "text": str(value)})
    widgets = (*app.selectbox, *app.number_input, *app.text_input, *app.toggle)
    next(widget for widget in widgets if widget.label == label).set_value(value).run()
    assert not app.exception
    return app


def said(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


def noted(app):
    """The notes and refusals on the boards."""
    notes = [text for part in parts(app, "notes") for _, text in part["notes"]]
    return " ".join(
        [*notes, *(data["ack"][each] for _, data in _boards(app) for each in ("problem", "remark"))]
    ).strip()


def figures(app, earlier=False):
    """Or, for a case, what each was before it."""
    lines = [line.replace("\\", "") for each in app.markdown for line in each.value.splitlines()]
    found = [re.fullmatch(r"- (.+) \*\*([^*]+)\*\*(?: \*was ([^*]+)\*)?", line) for line in lines]
    listed = {each[1]: each[2 + earlier] for each in found if each and each[2 + earlier]}
    return listed | {metric.label: metric.value for metric in app.metric}


def table(app, name):
    """The cells of each row, by its first cell, of the table whose label holds `name`."""
    bodies = (each.proto.body for each in app.get("html"))
    (body,) = (body for body in bodies if re.search(f'role="region"[^>]*aria-label="[^"]*{name}', body))
    rows = [re.findall(r"<t[hd](?: [^>]*)?>(.*?)</t[hd]>", row, re.DOTALL) for row in body.split("</tr>")[:-1]]
    texts = [[html.unescape(re.sub("<[^>]+>", "", cell)) for cell in row] for row in rows]
    return {row[0]: row[1:] for row in texts}


def formulas(app):
    blocks = [each.value for each in (*app.markdown, *app.latex)]
    return [latex.strip() for block in blocks for latex in re.findall(r"\$\$\n(.*?)\$\$", block, re.DOTALL)]


def understood(app, index=0):
    """The lines that say what was understood of an upload, by their labels."""
    body = [each.proto.body for each in app.get("html") if 'class="lab-understood"' in each.proto.body][index]
    return {label: html.unescape(words) for label, words in re.findall(r'"row">(.*?)</th><td>(.*?)</td>', body)}


def column(app, index, table=0):
    return [row[index] for row in cells(app, table)]


def slide(app, name, value):
    return act(app, {"part": name, "do": "slide", "text": str(value)})


def readout(app, name):
    (part,) = (part for part in parts(app, "readout") if part["name"] == name)
    return [[*row["cells"], *(each["text"] for each in row["pictures"])] for row in part["rows"]]


def one_epoch(app):
    """Press the button of Training, and answer the page's timer until the epoch is shown."""
    press(app, "One epoch")
    for _ in range(200):
        if not re.search("Starting|Compiling|Training:", said(app.info)):
            return app
        app.run()
    raise AssertionError(said(app.info))
