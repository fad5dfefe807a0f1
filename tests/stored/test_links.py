import base64
import json
import zlib
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages.kit.session import links
from pages.topics.train.matrix import rating_of
from recsys_core import InputError, limits
from recsys_core.exercise_bank import exercise
from recsys_core.sheets.sheet import Sheet
from tests import driving
from tests.lessons import LESSONS
from tests.states import KINDS, fields_of
from tests.support import CASES

STORED = CASES / "format-1"  # what version 1 wrote. Never edit these: every later version must open them
LINKS = json.loads((STORED / "links.json").read_text(encoding="utf-8"))


states = st.sampled_from(list(KINDS.values())).flatmap(lambda kind: fields_of(kind).map(kind.read))
anything = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters(), max_size=4),
    lambda inner: st.lists(inner, max_size=4),
)


def packed(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def opened(parameters):
    return links.from_parameters(parameters, KINDS)


@given(states)
def test_links_and_files_round_trip(state):
    from_link, problems = opened({"v": "4", state.kind: links.to_parameter(state)})
    saved = links.from_file(links.to_file("a page", [state]), KINDS)
    assert (from_link[0], problems) == (state, [])
    assert (saved.page, saved.states) == ("a page", from_link)
    assert len(from_link) == 1 or state.kind == "users"  # a second table also gets its settings


def test_a_state_that_is_set_back_equals_the_default():
    assert KINDS["ndcg"]().changed(k=3).changed(k=None) == KINDS["ndcg"]()


@given(st.dictionaries(st.sampled_from(["v", "other", *KINDS]), st.just("2") | st.text() | st.text().map(packed)))
def test_arbitrary_parameters_never_raise(parameters):
    found, problems = opened(parameters)
    assert problems or {state.kind for state in found} >= set(parameters) & set(KINDS)


@given(st.sampled_from([(kind, name) for kind in KINDS for name in KINDS[kind].model_fields]), anything)
def test_any_value_in_a_well_formed_link_is_refused_or_usable(field, value):
    kind, name = field
    found, problems = opened({"v": "2", kind: packed(json.dumps({name: value}))})
    assert [state.kind for state in found].count(kind) + len(problems) == 1
    for lesson in LESSONS.values():
        given = {type(state): state for state in (lesson.data(), lesson.kind(), *found)}
        with suppress(InputError):
            assert lesson.work(given[lesson.data], given[lesson.kind]).calculations


GOOD = dict(parse_qsl(urlsplit(LINKS["ranking"]).query))["ranking"]


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"v": "1", "ranking": GOOD[:-3]}, "incomplete"),
        ({"v": "1", "ranking": GOOD[:40] + GOOD[40:].swapcase()}, "damaged"),
        ({"v": "5", "ranking": GOOD}, "format '5'"),
        ({"v": "2", "ndcg": packed('{"case": {"table": [[1]]}}')}, "in case"),
        ({"ranking": GOOD}, "version"),
        ({"v": "1", "ranking": "A" * (limits.LINK_CHARACTERS + 1)}, "limit of 2,000"),
        ({"v": "1", "ranking": packed("[" * 1_200_000)}, "damaged"),
        ({"v": "1", "ranking": packed("[" * 100_000)}, "damaged"),
        ({"v": "1", "ranking": packed('{"k": 0}')}, "k is 0. Use a whole number from 1 to 200"),
        ({"v": "2", "train": packed('{"epochs": 1001}')}, "from 1 to 1,000"),
        ({"v": "2", "train": packed('{"factors": 129}')}, "from 1 to 128"),
        ({"v": "1", "ranking": packed(json.dumps({"table": [["a", 1, 1]] * 201}))}, "limit of 200"),
        ({"v": "1", "ranking": packed('{"table": [["a", [], 1]]}')}, "columns Item, Predicted, Actual"),
        ({"v": "1", "ranking": packed('{"table": [["a", 1]]}')}, "table is not a table"),
        ({"v": "1", "ranking": packed('{"table": [["\\ud800", 1, 1]]}')}, "could not be opened"),
        ({"v": "1", "ranking": packed('{"threshold": NaN}')}, "finite"),
        ({"v": "1", "ranking": packed('{"k": true}')}, "True is not allowed in k"),
        ({"v": "1", "ranking": packed('{"gain": "cubic"}')}, "Use one of: 'linear'"),
        ({"v": "1", "ranking": packed('{"colour": 1}')}, "no setting called 'colour'"),
        ({"v": "1", "ranking": packed("[]")}, "in the example"),
        ({"v": "2", "update": packed('{"user_factors": [["9", 1, 1]]}')}, "needs the rows 1, 2, 3"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_link_opens_the_default_with_a_message(parameters, words):
    found, (problem,) = opened(parameters)
    assert not found
    assert words in problem


def test_an_example_too_large_for_a_link_fits_in_a_file():
    large = KINDS["ranked"](table=tuple((None, f"Film {n**5}", n / 7, 3) for n in range(limits.LESSON_ROWS)))
    with pytest.raises(InputError, match="limit"):
        links.to_parameter(large)
    assert links.from_file(links.to_file("err", [large]), KINDS).states == [large]


@pytest.mark.parametrize(
    "data",
    [b"", b"user,item,rating", b"[]", b'{"format": "recsys-lab", "version": 1, "kind": "x"}', b" " * 1_000_001],
    ids=len,
)
def test_another_file_is_refused(data):
    with pytest.raises(InputError):
        links.from_file(data, KINDS)


def renamed(rows, names):
    return [[name, *cells] for name, (_, *cells) in zip(names, rows)]


@pytest.mark.parametrize("kind", LINKS)
def test_links_and_files_of_format_1_open_whole(kind):
    data = (STORED / f"{kind}.json").read_bytes()
    written = json.loads(data)["example"]
    from_link, problems = opened(dict(parse_qsl(urlsplit(LINKS[kind]).query)))
    assert not problems
    wanted = {kind: written}
    if kind == "ranking":
        cut = {"k": 2, "ties": "worst"}
        wanted = {
            "ranked": {"table": [[None, *row] for row in written["table"]], "max_rating": 6},
            "users": {"table": written["users"], "max_rating": 6},
            "mrr": cut | {"threshold": 3.5},
            "ndcg": cut | {"gain": "exponential", "discount": "trec"},
            "precision": cut | {"threshold": 3.5, "measure": "map"},
            "err": cut,
        }
    if kind == "train":  # its held-out ratings are now marked in the matrix. test_shown.py checks which they are
        (training,) = (state for state in from_link if state.kind == kind)
        unmarked = [[name, *map(rating_of, cells)] for name, *cells in training.matrix]
        assert unmarked == written.pop("matrix")
    if kind == "update":
        wanted = {
            "xclimf-tables": {
                "table": renamed(written["ratings"], ["Ann", "Bob", "Cy"]),
                "user_vectors": renamed(written["user_factors"], ["Ann", "Bob", "Cy"]),
                "film_vectors": renamed(written["item_factors"], ["Alien", "Brave", "Coco", "Dune"]),
            },
            "xclimf": {"stage": "updates", "regularisation": written["regularization"], "opened": written["step"]}
            | {name: written[name] for name in ("learning_rate", "first", "second", "mean")},
        }
    for states in (from_link, *(links.from_file(bom + data, KINDS).states for bom in (b"", b"\xef\xbb\xbf"))):
        saved = json.loads(links.to_file("", states))["examples"]
        assert {name: {field: saved[name][field] for field in wanted[name]} for name in wanted} == wanted


def stored_practice(version, metric, level, seed):
    """The exercise that a link of this format opens, and its edition."""
    fields = {"metric": metric, "level": int(level), "seed": int(seed)}
    states, _ = opened({"v": version, "practice": packed(json.dumps(fields))})
    (state,) = (state for state in states if state.kind == "practice")
    return exercise(state.metric, state.level, state.seed, edition=state.edition), state.edition


def test_a_practice_link_of_format_1_still_gives_its_exercise():
    for name, stored in json.loads((STORED / "exercises.json").read_text()).items():
        task, _ = stored_practice("1", *name.split())
        assert list(task.table.values()) == list(stored[1].values())


@pytest.mark.parametrize("version", ["2", "3"])
def test_a_sheet_of_every_kind_and_level_keeps_the_mark_that_was_printed_on_it(version):
    for name, stored in json.loads((CASES / f"format-{version}" / "exercises.json").read_text()).items():
        metric, level = name.split()
        _, edition = stored_practice(version, metric, level, seed=0)
        assert Sheet((metric,), int(level), 7, 5, edition=edition).mark == stored["mark"], name


def test_a_link_that_leaves_out_the_exercise_opens_the_one_that_it_did():
    usual = KINDS["practice"]()
    old, _ = stored_practice("2", usual.metric, usual.level, usual.seed)
    assert exercise(usual.metric, usual.level, usual.seed).table == old.table


def test_an_old_link_keeps_its_exercise_and_sheet_through_a_reload_and_leads_on_to_the_new_ones():
    stored = json.loads((CASES / "format-2" / "practice-link.json").read_text())
    marks = {v: json.loads((CASES / f"format-{v}" / "exercises.json").read_text())["hit_rate 1"]["mark"] for v in "23"}

    def last_row(app):
        return driving.table(app, "The exercise")["B"]

    def mark_of_sheet_7(app):
        captions = driving.said(driving.choose(app, "Sheet number", 7).caption)
        return next(version for version, mark in marks.items() if mark in captions)

    app = driving.opened("practice", parse_qsl(urlsplit(stored["link"]).query))
    for each in (app, driving.reloaded(app, "practice")):
        assert last_row(each) == [column[-1] for column in stored["table"].values()][1:]
        assert not each.toggle[-1].value  # a new sheet is of the current edition
        assert mark_of_sheet_7(each) == "2"
    assert "C" in driving.table(driving.press(app, "Next exercise"), "The exercise")

    fresh = driving.choose(driving.visit("practice"), "Exercise on", "hit_rate")
    assert mark_of_sheet_7(fresh) == "3"
    assert mark_of_sheet_7(driving.choose(fresh, "Reprint a sheet of the first edition", True)) == "2"


def test_a_practice_file_of_format_2_keeps_its_exercise():
    stored = json.loads((CASES / "format-2" / "practice-link.json").read_text())
    (state,) = links.from_file((CASES / "format-2" / "practice.json").read_bytes(), KINDS).states
    assert exercise(state.metric, state.level, state.seed, edition=state.edition).table == stored["table"]
