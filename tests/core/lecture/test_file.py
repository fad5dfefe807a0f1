import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recsys_core import InputError, limits
from recsys_core.lecture import file
from recsys_core.lecture.lecture import CONVENTIONS, Lecture, LectureEntry, Option
from recsys_core.reading.files.archive import File
from recsys_core.words import notes, to_plain

BY_HAND = """\
---
lecture-format: 1
Discount: "trec"
---
# Woche 3: Präzision

Größere Fehler zählen mehr – „wirklich“.

## Reciprocal rank
Before.
[any words](https://example.org/lab/mrr?list=NNR)
After, with [a link](https://example.org) in a sentence.

## Which is larger?
* [ ] MAE
* [X] RMSE

Because of the square.

## Pairs
**Answer:** 4950

## Code
```
## no entry
Answer: none
```
<!--
/ndcg
-->
"""


def test_a_lecture_written_by_hand_is_read():
    assert file.read(BY_HAND) == Lecture(
        "Woche 3: Präzision",
        "Größere Fehler zählen mehr – „wirklich“.",
        (("discount", "trec"),),
        (
            LectureEntry(
                "Reciprocal rank",
                "Before.\nAfter, with [a link](https://example.org) in a sentence.",
                "https://example.org/lab/mrr?list=NNR",
            ),
            LectureEntry(
                "Which is larger?", options=(Option("MAE"), Option("RMSE", True)), explanation="Because of the square."
            ),
            LectureEntry("Pairs", answer="4950"),
            LectureEntry("Code", "```\n## no entry\nAnswer: none\n```\n<!--\n/ndcg\n-->"),
        ),
    )
    assert [entry.line for entry in file.read(BY_HAND).entries] == [11, 15, 21, 0]


@pytest.mark.parametrize(
    "saved",
    [
        BY_HAND.replace("\n", "\r\n").encode(),
        codecs.BOM_UTF8 + BY_HAND.replace("\n", "\r\n").encode(),
        BY_HAND.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + BY_HAND.encode("utf-16-be"),
        BY_HAND.replace("\n", "\r\n").encode("cp1252"),
        BY_HAND.replace("\n", "\r").encode(),
        BY_HAND.rstrip().encode() + b"\x1a",
    ],
    ids=["CRLF", "BOM", "UTF-16", "UTF-16 BE", "ANSI", "CR", "end of file mark"],
)
def test_a_file_reads_the_same_however_an_editor_saved_it(saved):
    lecture = file.read(file.text_of(File("week.md", saved)))
    assert lecture == file.read(BY_HAND)
    assert lecture.entries[2].line == 21


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("just some notes", 1),
        ("# A\n## B\n/mae\n\n/rmse", 5),
        ("# A\n## B\n/mae\nAnswer: 3", 4),
        ("# A\n## B\n- [x] a\nwords\n- [ ] b", 5),
        ("# A\n\n/mae\n## B", 3),
        ("# A\n## B\n# C", 3),
        ("# A\nDiscount: trec\n## B", 2),
        ("# A\n## B\n```\ncode", 3),
        ("# A\n## B\n\n<!-- a note\n## C", 4),
        ("# A\n## B <!-- a long\nnote -->", 2),
        ("\n---\nlecture-format: 2\n---\n# A", 3),
        ("---\ndiscount: steep\n---\n# A", 2),
        ("---\ngain: linear\nauthor: me\n---\n# A", 3),
        ("---\ngain: linear\ngain: exponential\n---\n# A", 3),
        ("---\ngain: linear\n# A", 1),
        (f"# A\n\n## {'x' * (limits.TITLE_CHARACTERS + 1)}", 3),
        (f"# A\n## B\n{'x' * (limits.ENTRY_CHARACTERS + 1)}", 2),
        ("# A\n" + "## B\n" * (limits.LECTURE_ENTRIES + 1), limits.LECTURE_ENTRIES + 2),
    ],
    ids=range(18),
)
def test_a_mistake_is_named_with_its_line(text, line):
    with pytest.raises(InputError, match=f"^Line {line}:"):
        file.read(text)


def test_a_lecture_past_its_limits_is_neither_read_nor_written():
    longest = LectureEntry(words="x" * limits.ENTRY_CHARACTERS)
    with pytest.raises(InputError, match="100,000"):
        file.write(Lecture(entries=(longest,) * 20))
    with pytest.raises(InputError, match="100,000"):
        file.text_of(File("huge.md", bytes(10**7)))
    with pytest.raises(InputError, match="100 entries"):
        file.write(Lecture(entries=(LectureEntry(),) * 101))
    assert len(file.read(file.write(Lecture(entries=(LectureEntry(),) * 100))).entries) == 100


def test_a_heading_without_its_space_and_a_link_without_its_slash_are_understood():
    assert file.read("##One\nmrr?list=NR\n### Small").entries == (LectureEntry("One", "### Small", "mrr?list=NR"),)


def test_a_private_note_has_no_meaning_and_takes_none_from_its_line():
    text = "# T\n## Chance <!-- B -->\nWhat? <!-- last year:\nAnswer: 0.7\n## Exam -->\n/mrr?ask=1 <!-- easy -->\nWhy."
    (entry,) = file.read(text).entries
    assert (entry.title, entry.link, entry.answer, entry.explanation) == ("Chance", "/mrr?ask=1", None, "Why.")
    assert to_plain(entry.words) == "What?"
    assert notes(entry.words) == ["B", "last year:\nAnswer: 0.7\n## Exam", "easy"]


@pytest.mark.parametrize(
    "entry",
    [
        LectureEntry(words="```\n" + "x" * (limits.ENTRY_CHARACTERS - 5)),
        LectureEntry(words="x" * 3_000, link="/mae", explanation="x" * 3_000),
        LectureEntry(title="a <!-- b"),
        LectureEntry(link="/mrr?list=R N"),
    ],
    ids=range(4),
)
def test_what_would_not_open_again_is_not_written(entry):
    with pytest.raises(InputError):
        file.write(Lecture(entries=(entry,)))


AWKWARD_LINES = [
    *("## x", "# x", "##", "Answer: 1", "answer:", "- [x] a", "/mae", "<https://a.b>", "[a](/mae)", "---"),
    *("a <!--", "--> /mae", "<!-- a --> ## x", "/mae <!-- a -->", "``` `", "##x", "### x", "gain: linear"),
    *("```", "~~~~", "<!--", "-->", "\\## x", "  \\\\/mae", "\\frac{1}{2}", " ", "", "\x85## x", "a\rAnswer: 2"),
]
lines = st.sampled_from(AWKWARD_LINES) | st.text(max_size=6)
words = st.lists(lines, max_size=5).map("\n".join).map(file.tidy)
titles = lines.map(lambda line: " ".join(line.split())).filter(lambda line: "<!--" not in line)
options = st.lists(st.builds(Option, titles, st.booleans()), min_size=1, max_size=3).map(tuple)
entries = st.one_of(
    st.builds(LectureEntry, titles, words, link=st.sampled_from(["", "/", "/mrr?list=(A):RN|R", "http://h/ndcg"])),
    st.builds(LectureEntry, titles, words, link=st.just("/mae?ask=1"), explanation=words),
    st.builds(LectureEntry, titles, words, answer=titles, explanation=words),
    st.builds(LectureEntry, titles, words, options=options, explanation=words),
)
conventions = st.fixed_dictionaries(
    {}, optional={name: st.sampled_from([*each.options]) for name, each in CONVENTIONS.items()}
)
lectures = st.builds(
    Lecture,
    titles.filter(bool),
    words,
    conventions.map(lambda chosen: tuple((name, chosen[name]) for name in CONVENTIONS if name in chosen)),
    st.lists(entries, max_size=4).map(tuple),
)


@given(lectures)
def test_whatever_is_written_is_read_back_the_same(lecture):
    text = file.write(lecture)
    assert file.read(text) == lecture
    assert file.read(file.text_of(File("a.md", text.replace("\n", "\r\n").encode("utf-16")))) == lecture


@given(st.lists(lines, max_size=12).map("\n".join))
def test_any_text_is_refused_with_a_line_or_is_read_and_can_be_saved_again(text):
    try:
        lecture = file.read(text)
    except InputError as problem:
        assert str(problem).startswith("Line ")
        return
    assert file.read(file.write(lecture)) == lecture
