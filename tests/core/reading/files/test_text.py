"""Text files: their encodings, their long numbers, and survey answers that end in a number."""

import pandas as pd
import pytest

from recsys_core import read_ratings
from tests.core.reading.support import MATRIX, RIGHT
from tests.samples import LONG
from tests.support import triples


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Amélie", "cp1252"),
        ("Amélie", "mac-roman"),
        ("Сталкер и Солярис", "cp1251"),
        ("千と千尋の神隠しと、となりのトトロ", "cp932"),
        ("東京", "utf-16"),
        ("Hélène Thérèse et Inès", "cp1252"),
        ("Begoña e Iñaki", "cp1252"),
        ("Kış Uykusu ve Ağır Roman", "cp1254"),
    ],
)
def test_encodings(write, name, encoding):
    assert name in read_ratings(write(LONG.replace("Alien", name).encode(encoding))).items


def test_real_titles_in_windows_1252_stay_western(write, sample):
    titles = [title.encode("cp1252", "ignore").decode("cp1252").strip() for title in sample.titles.values()]
    for start in range(0, len(titles), 300):
        frame = pd.DataFrame({"user": "Ann", "item": titles[start : start + 300], "rating": 4})
        assert set(read_ratings(write(frame.to_csv().encode("cp1252"))).items) == set(frame["item"])


def test_ids_that_look_like_timestamps_are_read_in_full(write):
    rows = [(f"u{n}", str(10**9 + n), 4) for n in range(1_500)] + [("last", "é" * 30, 4)]
    assert triples(read_ratings(write("user,item,rating\n" + "".join(f"{u},{i},{r}\n" for u, i, r in rows)))) == sorted(
        rows
    )


def test_a_matrix_without_a_header_keeps_a_column_that_fills_late(write):
    lines = []
    for n in range(250):
        late = "5" if n > 220 else ""
        later = "2" if n > 240 else ""
        lines.append(f"u{n},1,2,3,4,{late},1,{later}\n")
    ratings = read_ratings(write("".join(lines)))
    assert ratings.to_frame().groupby("item").size().tolist() == [250, 250, 250, 250, 29, 250, 9]


@pytest.mark.parametrize(
    "answer", ["{words} {n}", "{words}, {n}", "{words}: {n}", "{words} [{n}]", "{words} = {n}", "{n} - {words}"]
)
def test_answers_with_words_before_their_number(write, answer):
    words = dict(enumerate(["Awful", "Poor", "So-so", "Good", "Loved it"], 1))
    frame = MATRIX.map(lambda n: answer.format(words=words[n], n=int(n)), na_action="ignore").rename_axis("Name")
    assert triples(read_ratings(write(frame.to_csv()))) == RIGHT


def test_ids_that_end_in_a_number_stay_ids(write):
    rows = [("Student 1", "Rocky 2", 4), ("Student 2", "Rocky 2", 5), ("Student 2", "Shrek 3", 2)]
    assert triples(read_ratings(write(pd.DataFrame(rows).to_csv(header=False, index=False)))) == rows
