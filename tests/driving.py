"""Runs the pages without a browser, in Streamlit's AppTest.

    app = type_in(visit("mae"), 2, "Predicted", "4")
    figures(app)["MAE"]  ->  "0.6"

AppTest cannot draw a board, which is our own component with the editable table. So these functions read the data that
a board is sent, and send back the actions that it would. Each function that acts returns the app, after its rerun.
"""

import html
import json
import re
import time
from itertools import count
from math import inf
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

from pages.topics import TOPICS
from tests.states import parameters
from tests.support import ROOT

FIGURE = re.compile(r"- (?P<label>.+) \*\*(?P<now>[^*]+)\*\*(?: \*was (?P<earlier>[^*]+)\*)?")  # a line of Markdown

_NUMBERS = count(1)  # a board numbers its actions, so that the server applies each only once
_shared = {}


def opened(page, query):
    """Return a new visit that starts on this page, with these parameters in its address."""
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.query_params = dict(query)
    app._bidi_component_manager = _shared.get("components")  # or each visit would search every installed package
    go(app, page)
    _shared["components"] = app._bidi_component_manager
    return app


def visit(page, present=False, **changes):
    """Return a new visit to this page. Each further keyword is a kind of state, whose value holds its fields."""
    return opened(page, parameters(**changes) | {"present": str(int(present))})


def go(app, page):
    """Move to another page, in the same visit."""
    app.switch_page(TOPICS[page].script).run()
    assert not app.exception
    return app


def _components(app):
    """Return the id and the data of each of our components on the page."""
    protos = [component.proto for component in app.get("bidi_component")]
    return [(proto.id, json.loads(proto.json or proto.mixed.json)) for proto in protos]


def _boards(app):
    return [(widget, data) for widget, data in _components(app) if "parts" in data]


def _send(app, widget, value):
    """Give a component this value, and rerun the page."""
    states = app._tree.get_widget_states()
    states.widgets.add(id=widget, json_value=json.dumps(value))
    app._run(states)
    assert not app.exception
    return app


def snapshot(app):
    """Return the latest snapshot of the visit that the browser was sent."""
    return max((data["tab"] for _, data in _components(app) if data.get("tab")), key=lambda tab: tab["revision"])


def address(app):
    """Return the parameters in the address bar."""
    return dict(parse_qsl(snapshot(app)["address"]))


def answer_as_tab(app, work):
    """Tell a new visit what its tab has stored, which is None in a tab that has nothing."""
    (widget,) = (widget for widget, data in _components(app) if data.get("isConnection"))
    return _send(app, widget, {"answer": {"visit": snapshot(app)["visit"], "work": work, "sentAt": time.monotonic()}})


def shelf(app, name):
    """Return the text that the page has for the browser's shelf under this name, such as "lectures"."""
    (data,) = (data["shelf"] for _, data in _components(app) if data.get("shelf", {}).get("name") == name)
    return data["text"]


def answer_as_shelf(app, name, text=""):
    """Send the page the text that its browser keeps under this name."""
    (widget,) = (widget for widget, data in _components(app) if data.get("shelf", {}).get("name") == name)
    delivery = {"visit": snapshot(app)["visit"], "delivery": str(next(_NUMBERS)), "text": text}
    return _send(app, widget, {"delivered": delivery})


def reloaded(app, page):
    """Return the new visit that a reload of this page begins."""
    return answer_as_tab(opened(page, address(app)), snapshot(app)["work"])


def parts(app, kind=None):
    """Return the parts of all the boards, or only those of one type, such as "table"."""
    every_part = [part for _, data in _boards(app) for part in data["parts"]]
    return [part for part in every_part if kind is None or part["type"] == kind]


def act(app, *actions, board=0):
    """Send these actions of one board at once. Each names its part, and `board` counts those that have such a part."""
    candidates = []
    for widget, data in _boards(app):
        if any(part["name"] == actions[0]["part"] for part in data["parts"]):
            candidates.append((widget, data))
    widget, data = candidates[board]
    numbered = [{"n": next(_NUMBERS)} | action for action in actions]
    return _send(app, widget, {"batch": {"visit": data["visit"], "sender": "test", "actions": numbered}})


def at(app, row, column="Item", table=0):
    """Return the fields by which an action names a cell. Rows are counted as they stand on screen, from 1."""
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


def move_row(app, row, to, table=0):
    """Drag a row of a ranked list to another rank."""
    return act(app, at(app, row, table=table) | {"do": "rank", "place": to - 1})


def remove_row(app, row):
    return act(app, at(app, row) | {"do": "remove"})


def cells(app, table=0):
    """Return the texts of an editable table, row by row."""
    return [row["cells"] for row in parts(app, "table")[table]["rows"]]


def paste_list(app, text):
    return act(app, {"part": "paste", "do": "write", "text": text})


def press(app, label):
    """Press the button with this label, on a board or of Streamlit's own."""
    for part in parts(app):
        for button in part.get("buttons", part.get("stops", [])):
            if button["label"] == label:
                return act(app, {"part": part["name"], "do": "press", "button": button["do"]})
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return app


def go_to_step(app, number):
    """Choose a step of the guide, counted from 1."""
    return act(app, {"part": "guide", "do": "choose", "place": number - 1})


def open_tab(app, label):
    """Click the tab with this label."""
    (tabs,) = (each for each in app.get("tab_container") if label in [tab.label for tab in each.tabs])
    states = app._tree.get_widget_states()
    states.widgets.add(id=tabs.proto.tab_container.id, string_value=label)
    app._run(states)
    assert not app.exception
    return app


def settings(app):
    """Return the boards' settings, by their labels."""
    return {field["label"]: field | {"part": part["name"]} for part in parts(app, "fields") for field in part["fields"]}


def choose(app, label, value):
    """Set the setting with this label, on a board or of Streamlit's own."""
    if field := settings(app).get(label):
        return act(app, {"part": field["part"], "do": "set", "field": field["name"], "text": str(value)})
    widgets = (*app.selectbox, *app.number_input, *app.text_input, *app.toggle)
    next(widget for widget in widgets if widget.label == label).set_value(value).run()
    assert not app.exception
    return app


def said(elements):
    """Return the words of these elements, such as `app.warning`, without Markdown's escapes."""
    return " ".join(element.value for element in elements).replace("\\", "")


def noted(app):
    """Return the notes and refusals on the boards, as one text."""
    texts = [text for part in parts(app, "notes") for _, text in part["notes"]]
    for _, data in _boards(app):
        texts += [data["ack"]["problem"], data["ack"]["remark"]]
    return " ".join(texts).strip()


def figures(app, earlier=False):
    """Return the value of each figure by its label. With `earlier`, return what each was before the open case."""
    wanted = "earlier" if earlier else "now"
    values = {}
    for element in app.markdown:
        for line in element.value.replace("\\", "").splitlines():
            figure = FIGURE.fullmatch(line)
            if figure and figure[wanted]:
                values[figure["label"]] = figure[wanted]
    return values | {metric.label: metric.value for metric in app.metric}


def table(app, name):
    """Return the cells of each row, by its first cell, of the HTML table whose label holds `name`."""
    bodies = (each.proto.body for each in app.get("html"))
    (body,) = (body for body in bodies if re.search(f'role="region"[^>]*aria-label="[^"]*{name}', body))
    rows = [re.findall(r"<t[hd](?: [^>]*)?>(.*?)</t[hd]>", row, re.DOTALL) for row in body.split("</tr>")[:-1]]
    texts = [[html.unescape(re.sub("<[^>]+>", "", cell)) for cell in row] for row in rows]
    return {row[0]: row[1:] for row in texts}


def formulas(app):
    """Return the LaTeX of each displayed formula."""
    blocks = [each.value for each in (*app.markdown, *app.latex)]
    return [latex.strip() for block in blocks for latex in re.findall(r"\$\$\n(.*?)\$\$", block, re.DOTALL)]


def understood(app, index=0):
    """Return the lines that say what was understood of an upload, by their labels."""
    body = [each.proto.body for each in app.get("html") if 'class="lab-understood"' in each.proto.body][index]
    return {label: html.unescape(words) for label, words in re.findall(r'"row">(.*?)</th><td>(.*?)</td>', body)}


def column(app, index, table=0):
    return [row[index] for row in cells(app, table)]


def slide(app, name, value):
    return act(app, {"part": name, "do": "slide", "text": str(value)})


def readout(app, name):
    """Return the texts in each row of a board's table of results."""
    (part,) = (part for part in parts(app, "readout") if part["name"] == name)
    return [[*row["cells"], *(each["text"] for each in row["pictures"])] for row in part["rows"]]


def player(app):
    """Return the data of Training's player."""
    (part,) = parts(app, "playback")
    return part


def recording(app, epochs=None):
    """Ask for more of Training's run, as its browser does, until it has ended or has so many epochs. Return it."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        so_far = player(app).get("recording")
        assert not player(app)["problem"]
        if so_far and not player(app)["isPlain"] and (so_far["isFinished"] or so_far["computed"] >= (epochs or inf)):
            return so_far
        if player(app)["waiting"]:
            time.sleep(0.2)
        act(app, {"part": "playback", "do": "press", "button": "more"})
    raise AssertionError("the run never ended")


def look_at(app, **what):
    """Stop Training's player at an epoch, or choose a user or a film."""
    return act(app, {"part": "playback", "do": "look", **what})
