"""Random actions and reloads on every lesson.

Two readers make the same random actions, and one of them reloads now and then. Both must always see the same page.
A third also drags, undoes and redoes. Their own table and its settings must stay within reach whatever a case does.
This calls the lessons' functions and the storage directly. tests/browser/test_keeping_work.py does it in a browser.
"""

import random
from urllib.parse import parse_qs

import pytest

from pages.kit import prose
from pages.kit.board.actions import ActionBatch
from pages.kit.board.mount import Inbox
from pages.kit.lesson import runner
from pages.kit.lesson.earlier import EarlierTables
from pages.kit.lesson.given_data import GivenData
from pages.kit.session import address, history, storage, visit
from pages.kit.session.address import BEHIND_CASE
from pages.kit.session.view import Caption
from pages.kit.steps import presenter
from pages.topics import TOPICS
from pages.topics.home import page as home
from pages.topics.online import ab_test, simulation
from pages.topics.online.page import Simulation
from tests.lessons import LESSONS, METHOD_LESSONS, MODEL_LESSONS

PAGES = {name: [(page.lesson, page.example)] for name, page in (LESSONS | METHOD_LESSONS | MODEL_LESSONS).items()}
PAGES["online"] += [(each.LESSON, GivenData("world", None, Simulation)) for each in (simulation, ab_test)]
PAGES["home"] = [(home.LESSON, GivenData("home", None, home.HomeTable))]
TEXTS = ["1", "2", "3", "4,5", "0.25", "", "?", "-", "x", "Zoë 東京", "12"]
WRITTEN_LISTS = [
    "R N R",
    "3 2 0 | 3",
    "Ann: 5 2 4\nBob: 3 4 5",
    "7 0 3",
    "RNRNNNRNNNNR, 9 relevant",
    "A/q1: R N\nA/q2: N R\nB/q1: R R",
]
WRITTEN_MATRICES = ["Ann: 5 3 ?\nBob: 4 - 2\nCy: 5 2 4", "4\t7\n2\t1"]
TOO_LONG_FOR_A_LINK = "".join(random.Random(0).choices("abcdefghijklmnopqrstuvwxyz0123456789", k=3_000))
HISTORY_BUTTONS = ("undo", "redo")  # what Undo can take back does not outlast a reload


class Reader:
    def __init__(self, page, monkeypatch):
        self.visit = visit.Visit(TOPICS[page], list(TOPICS.values()))
        self.monkeypatch = monkeypatch
        self.turn_to(page)

    def turn_to(self, page):
        self.visit.topic = TOPICS[page]
        self.visit.prose = prose.read(TOPICS[page])

    def boards(self):
        """The parts of each board on the open page, and the figures beside it."""
        self.monkeypatch.setattr(visit, "current", lambda: self.visit)
        drawn = []
        for lesson, inputs in PAGES[self.visit.topic.name]:
            solved = runner.solve_current(lesson, inputs)
            cases = [] if isinstance(inputs, GivenData) else inputs.cases()
            parts = runner.board_parts(lesson, inputs, solved, presenter.EVERYTHING, cases)
            drawn.append((parts, solved.working.figures if solved.working else solved.problem))
        return drawn

    def sees(self):
        seen = [self.visit.state(Caption, self.visit.topic.name)]
        for parts, figures in self.boards():
            seen += [figures, *(comparable(part) for part in parts)]
        return seen

    def act(self, seed, times=1):
        """Makes the action that this seed chooses, as a drag if `times` is more than 1, and returns it."""
        rng = random.Random(seed)
        parts, _ = rng.choice(self.boards())
        if rng.random() < 0.05:
            visit.put(Caption(title=rng.choice(TEXTS)), self.visit.topic.name)
            return {}
        part = rng.choice([part for part in parts if part.act and part.data.get("handles") not in ([], ())])
        action = {"part": part.name} | random_action(part, rng)
        is_drag = times > 1 and action["do"] in ("cell", "rank", "sink", "move", "slide")
        self.send(parts, *[action | {"gesture": str(seed)}] * times if is_drag else [action])
        return action

    def send(self, parts, *actions):
        numbered = [action | {"n": n} for n, action in enumerate(actions, 1)]
        batch = ActionBatch.model_validate({"visit": self.visit.token, "sender": "test", "actions": numbered})
        Inbox().receive(batch, parts, None)

    def press(self, button):
        parts, _ = self.boards()[0]
        self.send(parts, {"part": "tools", "do": "press", "button": button})

    def reload(self):
        """Begins a new visit from the address, and restores it from what the tab has stored."""
        query = parse_qs(address.write(self.visit).query)
        stored = storage.write(self.visit)
        page = self.visit.topic.name
        self.visit = visit.Visit(TOPICS[page], list(TOPICS.values()))
        self.turn_to(page)
        assert address.read(self.visit, query) == []
        if storage.write(self.visit) != stored:
            assert storage.restore(self.visit, stored)


def comparable(part):
    """A part's data, without the ids of rows and the state of Undo, which a reload does not keep."""
    data = dict(part.data)
    if part.type in ("table", "neighbours"):
        data["rows"] = [row | {"id": ""} for row in data["rows"]]
    if part.type == "strip":
        data["marks"] = [mark | {"id": ""} for mark in data["marks"]]
    if part.name == "timeline":
        data["handles"] = [handle | {"name": ""} for handle in data["handles"]]
    if part.name == "tools":
        data["buttons"] = [button for button in data["buttons"] if button["do"] not in HISTORY_BUTTONS]
    return data


def random_action(part, rng):
    data = part.data
    if part.type in ("buttons", "cases", "player"):
        keys = [button["do"] for button in data["buttons"] if button["do"] not in HISTORY_BUTTONS]
        return {"do": "press", "button": "swap" if "swap" in keys and rng.random() < 0.5 else rng.choice(keys)}
    if part.type == "fields":
        field = rng.choice(data["fields"])
        return {"do": "set", "field": field["name"], "text": rng.choice([key for key, _ in field["options"]] or TEXTS)}
    if part.type == "slider":
        return {"do": "slide", "text": rng.choice(["1", "2", "100"])}
    if part.type == "guide":
        return {"do": "choose", "place": rng.randrange(len(data["titles"]))}
    if part.type == "choices":
        return {"do": "choose", "place": rng.randrange(len(data["lines"]))}
    if part.type == "paste":
        return {"do": "write", "text": rng.choice(WRITTEN_LISTS if data["noun"] == "list" else WRITTEN_MATRICES)}
    if part.type == "confusion":
        return {"do": "set", "field": rng.choice(["tp", "fp", "fn", "tn"]), "text": rng.choice(TEXTS)}
    if part.type == "strip":
        return {
            "do": "cell",
            "row": rng.choice(data["marks"])["id"],
            "column": data["column"],
            "text": rng.choice("01"),
        }
    if part.type == "neighbours":
        return random_matrix_action(data, rng)
    if part.type == "product":
        vector = rng.choice([*data["users"], *data["films"]])
        box = rng.choice([rng.choice(data["cells"])["rating"], *vector["factors"]])
        typed = {"do": "cell", "row": box["row"], "column": box["column"], "text": rng.choice(TEXTS)}
        return rng.choice([typed, {"do": "choose", "place": rng.randrange(len(data["cells"]))}])
    if part.type in ("plot", "arrows"):
        return {"do": "move", "handle": rng.choice(data["handles"])["name"], "x": rng.randint(1, 9), "y": 0.5}
    return random_table_action(data, rng)


def random_matrix_action(matrix, rng):
    row = rng.choice(matrix["rows"])["id"]
    column = rng.randint(1, len(matrix["films"]))
    cell = {"do": "cell", "row": row, "column": column, "text": rng.choice(TEXTS)}
    actions = [cell, cell, cell, cell | {"column": 0, "text": TOO_LONG_FOR_A_LINK}, {"do": "remove", "row": row}]
    actions += [{"do": "add", "row": f"new-{rng.random()}"}, {"do": "choose", "place": column - 1}]
    actions += [{"do": "look", "user": 1, "film": column - 1}]
    actions += [{"do": f"{verb}-film", "column": column, "text": "Up"} for verb in ("add", "rename", "remove")]
    actions += [cell | {"do": "paste", "text": rng.choice(WRITTEN_MATRICES), "order": []}]
    return rng.choice(actions)


def random_table_action(table, rng):
    add = {"do": "add", "row": f"new-{rng.random()}"}
    if not table["rows"]:
        return add
    row = rng.choice(table["rows"])["id"]
    cell = {"do": "cell", "row": row, "column": rng.randrange(len(table["columns"])), "text": rng.choice(TEXTS)}
    actions = [cell, cell, cell, cell | {"column": 0, "text": TOO_LONG_FOR_A_LINK}, add, {"do": "remove", "row": row}]
    if table["list"]:
        actions += [{"do": rng.choice(["rank", "sink"]), "row": row, "place": 1}, {"do": "cut", "text": "2"}]
        actions += [{"do": "rename", "text": rng.choice(TEXTS)}, {"do": "drop"}]
    return rng.choice(actions)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 8))])
@pytest.mark.parametrize("page", PAGES)
def test_a_reader_who_reloads_sees_what_one_who_never_does_sees(page, seed, monkeypatch):
    rng = random.Random(f"{page} {seed}")
    sharing_the_table = [name for name in PAGES if TOPICS[name].states[0] is TOPICS[page].states[0]]
    steady, restless = Reader(page, monkeypatch), Reader(page, monkeypatch)
    at_first = steady.sees()
    has_changed = False
    for _ in range(30):
        next_page = rng.choice(sharing_the_table) if rng.random() < 0.2 else page
        action = rng.random()
        for reader in (steady, restless):
            reader.turn_to(next_page)
            reader.act(action)
        if rng.random() < 0.5:
            restless.reload()
        assert restless.sees() == steady.sees()
        has_changed = has_changed or (next_page == page and steady.sees() != at_first)
    assert has_changed


def undoable(settings):
    return settings.changed(**{name: None for name, _ in settings if name in settings.not_undone})


def own_work(example):
    """The reader's own table and settings, which wait behind any open case."""
    settings = visit.state(example.settings_kind, BEHIND_CASE) if example.settings.case else example.settings
    return visit.state(example.table_kind), undoable(settings)


def within_reach(example):
    """Every table, with its settings, that Earlier table can bring back."""
    kept = [each.read(example.table_kind) for each in visit.state(EarlierTables, example.table_kind.kind).kept]
    return [(table, undoable(settings)) for table, settings in kept]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 8))])
@pytest.mark.parametrize("page", [*LESSONS, *METHOD_LESSONS, *MODEL_LESSONS])
def test_nothing_done_to_a_case_loses_the_readers_own_work_and_undo_brings_all_of_it_back(page, seed, monkeypatch):
    rng = random.Random(f"{page} {seed}")
    reader = Reader(page, monkeypatch)
    _, example = PAGES[page][0]
    reader.boards()
    defaults = own_work(example)
    earlier_work = []  # before each step of Undo
    times_kept = 0
    for _ in range(40):
        if rng.random() < 0.3 and example.cases():
            parts, _ = reader.boards()[0]
            steps = len(reader.visit.history.past)
            before = own_work(example), within_reach(example)
            reader.send(parts, {"part": "cases", "do": "press", "button": rng.choice(example.cases()).name})
            earlier_work += [before] * (len(reader.visit.history.past) - steps)
            assert own_work(example) == before[0]
        if earlier_work and rng.random() < 0.2:
            reader.press("undo")
            assert (own_work(example), within_reach(example)) == earlier_work.pop()
            continue
        steps = len(reader.visit.history.past)
        before, had_case = (own_work(example), within_reach(example)), bool(example.settings.case)
        action = reader.act(rng.random(), times=rng.choice([1, 3]))
        if action.get("part") == "evaluate":  # it opens a case on another page, whose own Undo takes that back
            del reader.visit.history.past[steps:]
        if reader.visit.history.can_undo(history.scope(Simulation)):  # an edit of the larger part, with no Undo button
            reader.visit.history.past.pop()
        earlier_work += [before] * (len(reader.visit.history.past) - steps)
        if had_case and action.get("field") == "form":  # it closes the case, and changes nothing else of the reader's
            table, settings = before[0]
            assert own_work(example) == (table, settings.changed(form=action["text"]))
        elif had_case and before[0] not in (own_work(example), defaults):
            assert before[0] in within_reach(example)
            times_kept += 1
    assert times_kept or seed


def test_every_lesson_is_tried():
    in_menu = [name for name, topic in TOPICS.items() if topic.section in ("Metrics", "Experiments")]
    assert set(in_menu) - set(PAGES) == {"compare"}
