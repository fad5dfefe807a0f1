"""The reader's rules on ratings: where the evidence settles a doubt, where it asks, and where it must not."""

import pickle
import random

import pandas as pd
import pytest

from recsys_core import InputError, Ratings, read_ratings
from tests.saving import workbook
from tests.support import CASES, triples

PEOPLE, FILMS = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"], ["Alien", "Dune", "Up", "Heat", "Her"]
STARS = [[5, 3, 4, 1, 2], [4, 4, None, 2, 1], [1, 2, 5, 5, None], [3, None, 4, 4, 5], [2, 5, 1, 3, 3], [5, 1, 2, 4, 4]]
MATRIX = pd.DataFrame(STARS, PEOPLE, FILMS, dtype=float)
RIGHT = sorted((user, item, value) for (user, item), value in MATRIX.stack().dropna().items())


def choices(source, **switches):
    with pytest.raises(InputError) as asked:
        read_ratings(source, **switches)
    return [choice.switches for choice in asked.value.problem.question.choices]


def with_first_answers(source, **switches):
    try:
        return read_ratings(source, **switches)
    except InputError as asked:
        return with_first_answers(source, **switches, **asked.problem.question.choices[0].switches)


def both(write, frame):
    return frame, write(frame.to_csv())


@pytest.mark.parametrize(
    ("users", "items"),
    [
        ([f"Student {n}" for n in range(6)], FILMS),
        ([f"u{n}" for n in range(6)], FILMS),
        (PEOPLE, [f"Item {letter}" for letter in "ABCDE"]),
        (["7", "31", "4", "88", "15", "62"], [f"{film} (1999)" for film in FILMS]),
        (PEOPLE, ["The Thing", *FILMS[1:]]),
    ],
)
def test_names_that_say_what_they_are_settle_which_way_a_matrix_lies(write, users, items):
    upright = pd.DataFrame(STARS, users, items, dtype=float)
    for source in (*both(write, upright), upright.T, write(upright.T.to_csv(), "turned.csv")):
        ratings = read_ratings(source)
        assert (set(ratings.users), set(ratings.items)) == (set(users), set(items))


def test_a_corner_that_contradicts_the_names_is_asked_about(write):
    turned = MATRIX.set_axis([f"User {n}" for n in range(6)]).T.rename_axis("User")
    assert choices(write(turned.to_csv())) == [{"layout": "items-in-rows"}, {"layout": "users-in-rows"}]


SUMMARIES = {
    "mean": lambda frame: frame.mean().round(2),
    "sum": lambda frame: frame.sum(),
    "count": lambda frame: frame.count(),
    "spread": lambda frame: frame.std(),
    "squares": lambda frame: (frame**2).sum(),
}


@pytest.mark.parametrize("summary", SUMMARIES.values(), ids=SUMMARIES)
def test_a_summary_under_any_name_is_never_taken_for_ratings(write, summary):
    with_row = pd.concat([MATRIX, summary(MATRIX).to_frame("Mittel").T])
    with_column = MATRIX.assign(Moyenne=summary(MATRIX.T))
    with_both = with_row.assign(Moyenne=summary(MATRIX.T))
    for frame in (with_row, with_column, with_both):
        for source in both(write, frame):
            assert triples(with_first_answers(source)) == RIGHT


def test_a_summary_that_the_owner_calls_ratings_is_kept():
    frame = pd.concat([MATRIX, MATRIX.mean().to_frame("Gus").T])
    assert "Gus" in read_ratings(frame, **choices(frame)[1]).users


@pytest.mark.parametrize("name", ["Row mean", "avg_per_user", "Total ratings", "FilmAverage"])
def test_a_summary_that_says_what_it_is_needs_no_question(name):
    assert triples(read_ratings(MATRIX.assign(**{name: MATRIX.mean(axis=1)}))) == RIGHT


@pytest.mark.parametrize("title", ["Mean Girls", "Total Recall", "Average Joe"])
def test_a_film_is_no_summary(title):
    assert title in read_ratings(MATRIX.rename(columns={"Her": title})).items


def test_one_film_on_a_wider_scale_is_not_dropped_unasked():
    frame = MATRIX.assign(Up=[8, 9, 4, 7, 5, 3])
    assert choices(frame) == [{"ignore": ["Up"]}, {"ignore": []}]


@pytest.mark.parametrize("blanks", [1, 2, 3])
def test_zeros_beside_a_few_empty_cells_are_asked_about(blanks):
    frame = MATRIX.mask(MATRIX < 3, 0).fillna(0)
    frame.iloc[:blanks, 1] = None
    assert choices(frame) == [{"zero_is_unseen": True}, {"zero_is_unseen": False}]


def test_a_rare_zero_is_a_rating():
    frame = MATRIX.copy()
    frame.loc["Ann", "Heat"] = 0
    assert ("Ann", "Heat", 0) in triples(read_ratings(frame))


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


def test_the_latest_of_a_repeated_pair_counts_wherever_it_stands():
    rows = [("a", "x", 1, 20), ("a", "x", 5, 30), ("a", "x", 3, 10), ("b", "x", 4, 5)]
    for order in range(4):
        frame = pd.DataFrame(rows[order:] + rows[:order], columns=["user", "item", "rating", "time"])
        assert sorted(Ratings.from_frame(frame).to_frame(time=True).itertuples(False, None)) == [rows[1], rows[3]]


@pytest.mark.parametrize("heading", ["rating", "plays"])
def test_many_repeats_without_times_are_asked_about(heading):
    frame = pd.DataFrame({"user": list("aaabb"), "item": "x", heading: [1, 5, 3, 4, 2]})
    by_answer = [[value for *_, value in triples(read_ratings(frame, **each))] for each in choices(frame)]
    assert by_answer == [[3, 2], [1, 4], [3, 3], [9, 6]]


def test_a_column_that_could_hold_the_items_as_well_is_asked_about():
    meals = {user: random.Random(user).sample(FILMS, 4) for user in "abc"}
    rows = [(user, f"{user}@example.org", f"day {n}", dish, 4) for user in meals for n, dish in enumerate(meals[user])]
    frame = pd.DataFrame(rows, columns=["user", "email", "visit", "dish", "rating"])
    assert choices(frame) == [{"item": "visit"}, {"item": "dish"}]


def test_sheets_are_told_apart_by_name_or_by_contents_or_else_asked_about(write):
    rows = [["Name", *FILMS], *([name, *stars] for name, stars in zip(PEOPLE, STARS))]
    notes = [["About this survey", "Autumn"], ["Asked by", "The lecturer"], ["Scale", "one to five"]]
    assert triples(read_ratings(write(workbook(Notes=notes, Sheet1=rows)))) == RIGHT
    assert choices(write(workbook(Spring=rows, Autumn=rows[:4]))) == [{"member": "Spring"}, {"member": "Autumn"}]
    assert read_ratings(CASES / "defaults" / "both_ways.xlsx").titles == {}


def test_ids_that_a_spreadsheet_has_rounded_are_refused(write):
    with pytest.raises(InputError, match=r"9\.78E\+12"):
        read_ratings(write("user,isbn,rating\na,9.78E+12,4\nb,9.78E+12,5\nb,0441172717,3\n"))


def test_a_question_keeps_its_choices_in_another_process():
    with pytest.raises(InputError) as asked:
        read_ratings(CASES / "defaults" / "mostly_zeros.csv")
    assert pickle.loads(pickle.dumps(asked.value)).problem == asked.value.problem


@pytest.mark.parametrize(
    "scale", [range(1, 6), range(6), [half / 2 for half in range(1, 11)], range(1, 11), range(101)]
)
def test_ordinary_tables_are_read_without_a_question(write, scale):
    for rng in map(random.Random, range(15)):
        cells = {(f"P{u}", f"F{i}"): rng.choice(scale) for u in range(20) for i in range(8) if rng.random() < 0.65}
        long = pd.DataFrame([(*pair, value) for pair, value in cells.items()], columns=["user", "item", "rating"])
        sources = [long] if 0 in scale and len(scale) < 7 else [long, long.pivot(index="user", columns="item")]
        for source in sources:
            ratings = read_ratings(source)
            assert (triples(ratings), ratings.scale.is_in_doubt) == (sorted(long.itertuples(False, None)), False)


@pytest.mark.parametrize("titles", [FILMS, ["Ulysses", "Emma", "The Waves", *(f"Vol {n}" for n in "ABCDEFG")]])
def test_rows_that_only_seem_to_be_titles_are_asked_about(titles):
    stars = [[random.Random(title + name).randint(1, 5) for name in PEOPLE] for title in titles]
    turned = pd.DataFrame(stars, titles, PEOPLE).rename_axis("").reset_index()
    assert choices(turned) == [{"layout": "items-in-rows"}, {"layout": "users-in-rows"}]


def test_people_who_share_their_names_with_films_are_still_users(write):
    text = ",Alien,Dune,Up,Heat\nLucy,5,3,4,1\nPaul,1,2,5,5\nCarrie,3,4,4,2\n"
    assert read_ratings(write(text)).users == ["Lucy", "Paul", "Carrie"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Bob\nCats\n5\nSue\nHarry Potter\n1\n", "only one value"),
        ("userID-itemID,rating\nU1-I1,5\nU1-I2,3\nU2-I1,4\n", "both the user and the item"),
        ("user,item,value,\na,x,5,1\na,y,3,\nb,x,4,\n", "no heading"),
    ],
)
def test_a_table_that_cannot_be_read_is_refused_with_its_own_cause(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_ratings(write(text))


@pytest.mark.parametrize("corner", ["", "Critic"])
def test_a_newspaper_and_a_person_with_the_initials_sd_are_users(write, corner):
    text = f"{corner},Alien,Heat,Up\nThe Guardian,4,5,3\nSD,3,,4\nEmpire,5,4,2\nNME,2,3,\n"
    assert read_ratings(write(text)).users == ["The Guardian", "SD", "Empire", "NME"]


@pytest.mark.parametrize("corner", ["Movie/User", "Film \\ Person", "Name of film", "Restaurant", "Course"])
def test_a_corner_that_names_the_rows_as_items_is_never_passed_over(write, corner):
    turned = MATRIX.set_axis([f"Place {name}" for name in "VWXYZ"], axis=1).T.rename_axis(corner)
    assert set(with_first_answers(write(turned.to_csv())).users) == set(PEOPLE)


@pytest.mark.parametrize(
    "text",
    [
        "restaurant,diner,rating\nRoma,Ann,4\nRoma,Bob,5\nOslo,Ann,2\nOslo,Bob,1\n",
        "Alien (1979),Ann,4\nAlien (1979),Bob,5\nUp (2009),Ann,2\nUp (2009),Bob,1\n",
    ],
)
def test_items_may_come_before_users_in_a_long_table(write, text):
    assert read_ratings(write(text)).users == ["Ann", "Bob"]


@pytest.mark.parametrize("place", [0, 3, 6])
@pytest.mark.parametrize(
    ("name", "values"), [("Class average", MATRIX.mean().round()), ("Max", MATRIX.max()), ("n_rated", MATRIX.count())]
)
def test_a_summary_is_asked_about_wherever_it_stands(write, place, name, values):
    frame = pd.concat([MATRIX[:place], values.to_frame(name).T, MATRIX[place:]])
    assert triples(with_first_answers(write(frame.to_csv()))) == RIGHT


def test_a_person_called_max_is_a_user(write):
    assert "Max" in read_ratings(write(MATRIX.rename({"Cy": "Max"}).to_csv())).users


def test_ranks_are_not_taken_for_stars(write):
    assert choices(write("user,item,rank\na,x,1\na,y,2\nb,x,2\nb,y,1\n")) == [{"rating": "rank"}]


def test_two_marks_for_not_seen_are_asked_about(write):
    marked = MATRIX.copy()
    marked.iloc[0, :2], marked.iloc[5, 3:] = 8, 9
    assert choices(write(marked.to_csv()))[0] == {"unseen": ["8", "9"]}


def test_a_log_with_a_row_for_each_play_can_be_counted(write):
    path = write("user,song\na,x\na,x\na,y\nb,x\na,x\n")
    counts = read_ratings(path, **choices(path)[1])
    assert (triples(counts), counts.scale.threshold) == ([("a", "x", 3), ("a", "y", 1), ("b", "x", 1)], 1)
