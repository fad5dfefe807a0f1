import base64
import json
import zlib
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recsys_core import InputError, limits
from recsys_core.examples import links
from recsys_core.examples.fields import Choice, Number
from recsys_core.examples.kinds import KINDS, default
from recsys_core.examples.lessons import LESSONS
from recsys_core.practice.exercises import exercise
from tests.support import CASES

STORED = CASES / "format-1"  # what version 1 wrote. Never edit these: every later version must open them
LINKS = json.loads((STORED / "links.json").read_text(encoding="utf-8"))
numbers = st.floats(allow_nan=False, allow_infinity=False)


def values_of(field):
    if isinstance(field, Choice):
        return st.sampled_from(field.options)
    if isinstance(field, Number):
        values = (st.integers if field.whole else st.floats)(field.low, field.high)
        return values | st.none() if field.optional else values
    cells = [st.none() | numbers] * len(field.numbers)
    if field.fixed:
        return st.tuples(*(st.tuples(st.just(row[0]), *cells).map(list) for row in field.default)).map(list)
    return st.lists(st.tuples(*[st.none() | st.text(max_size=8)] * len(field.texts), *cells).map(list), max_size=4)


examples = st.sampled_from(list(KINDS)).flatmap(
    lambda kind: st.tuples(st.just(kind), st.fixed_dictionaries({n: values_of(f) for n, f in KINDS[kind].items()}))
)
anything = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters(), max_size=4),
    lambda inner: st.lists(inner, max_size=4),
)


def packed(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


@given(examples)
def test_links_and_files_round_trip(example):
    kind, values = example
    assert links.from_parameters({"v": "1", kind: links.to_parameter(kind, values)}) == ({kind: values}, [])
    assert links.from_file(links.to_file(kind, values)) == example


@given(st.dictionaries(st.sampled_from(["v", "other", *KINDS]), st.just("1") | st.text() | st.text().map(packed)))
def test_arbitrary_parameters_never_raise(parameters):
    found, problems = links.from_parameters(parameters)
    assert problems or set(found) == set(parameters) & set(KINDS)


@given(st.sampled_from([(kind, name) for kind in KINDS for name in KINDS[kind]]), anything)
def test_any_value_in_a_well_formed_link_is_refused_or_usable(field, value):
    kind, name = field
    found, problems = links.from_parameters({"v": "1", kind: packed(json.dumps({name: value}))})
    assert len(found) + len(problems) == 1
    for lesson in LESSONS.values():
        with suppress(InputError):
            assert lesson.kind not in found or lesson.work(found[kind]).steps


GOOD = links.to_parameter("ranking", default("ranking"))


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"v": "1", "ranking": GOOD[:-3]}, "cut short"),
        ({"v": "1", "ranking": GOOD[:40] + GOOD[40:].swapcase()}, "damaged"),
        ({"v": "2", "ranking": GOOD}, "format '2'"),
        ({"ranking": GOOD}, "version"),
        ({"v": "1", "ranking": "A" * (limits.LINK_CHARACTERS + 1)}, "limit of 2,000"),
        ({"v": "1", "ranking": packed("[" * 1_200_000)}, "damaged"),
        ({"v": "1", "ranking": packed("[" * 100_000)}, "damaged"),
        ({"v": "1", "ranking": packed('{"k": 0}')}, "k is 0"),
        ({"v": "1", "train": packed('{"epochs": 1001}')}, "from 1 to 1,000"),
        ({"v": "1", "train": packed('{"factors": 129}')}, "from 1 to 128"),
        ({"v": "1", "ranking": packed(json.dumps({"table": [["a", 1, 1]] * 201}))}, "limit of 200"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_link_opens_the_default_with_a_message(parameters, words):
    found, (problem,) = links.from_parameters(parameters)
    assert not found
    assert words in problem


def test_an_example_too_large_for_a_link_fits_in_a_file():
    large = default("ranking") | {"table": [[f"Film {n**5}", n / 7, 3.0] for n in range(limits.LESSON_ROWS)]}
    with pytest.raises(InputError, match="limit"):
        links.to_parameter("ranking", large)
    assert links.from_file(links.to_file("ranking", large)) == ("ranking", large)


@pytest.mark.parametrize(
    "data",
    [b"", b"user,item,rating", b"[]", b'{"format": "recsys-lab", "version": 1, "kind": "x"}', b" " * 1_000_001],
    ids=len,
)
def test_another_file_is_refused(data):
    with pytest.raises(InputError):
        links.from_file(data)


@pytest.mark.parametrize("kind", KINDS)
def test_links_and_files_of_format_1_open_whole(kind):
    data = (STORED / f"{kind}.json").read_bytes()
    written = json.loads(data)["example"]
    from_link, problems = links.from_parameters(dict(parse_qsl(urlsplit(LINKS[kind]).query)))
    assert not problems
    for opened in (from_link[kind], links.from_file(data)[1]):
        assert {name: opened[name] for name in written} == written


def test_a_stored_practice_link_still_gives_its_exercise():
    for name, stored in json.loads((STORED / "exercises.json").read_text()).items():
        metric, level, seed = name.split()
        task = exercise(metric, int(level), int(seed))
        assert [task.task, task.table] == stored
