"""What a student's phone shows after the class has rated some items: suggestions for them, and a test of the model.

For the test, some of the student's ratings were hidden from the model, which then had to predict them.
The numbers come from recsys_core/room/results.py.
"""

from urllib.parse import urlencode

import streamlit as st

from pages.kit import prose, text
from pages.kit.accuracy.lesson import Accuracy
from pages.kit.ranking.table import Ranked
from pages.kit.session import links
from pages.kit.state import State
from pages.kit.steps import calculation
from pages.topics.room import common
from recsys_core.metrics import METRICS
from recsys_core.room.results import DECIMALS, RATINGS_FOR_A_TEST, StudentResult, mean_scores
from recsys_core.worked import result


def show(student: StudentResult) -> None:
    st.header("Your recommendations", anchor=False)
    _show_suggestions(student)
    st.header("How well did the model predict your ratings?", anchor=False)
    if student.hidden:
        _show_test(student)
    else:
        st.markdown(prose.section("too-few-ratings").format(fewest=RATINGS_FOR_A_TEST))


def _show_suggestions(student: StudentResult) -> None:
    """Draw two lists: skipped items that the student may like, and films from MovieLens."""
    from_class = student.class_suggestions
    from_movielens = student.movielens_suggestions
    if from_class:
        predictions = [f"{stars:.1f} ★" for stars in from_class.values()]
        columns = {"Item that you skipped": list(from_class), "Predicted rating": predictions}
        text.table(columns, "From the class", "whole")
    if from_movielens:
        columns = {"Film from MovieLens": list(from_movielens), "Because you liked": list(from_movielens.values())}
        text.table(columns, "From MovieLens", "whole")
    if not from_class and not from_movielens:
        st.markdown("You rated every item that the class rated, so no item is left to recommend.")


def _show_test(student: StudentResult) -> None:
    """Draw the test ratings beside their predictions, the MAE and NDCG of those, and the scores of the baselines."""
    rows = student.hidden
    st.markdown(prose.section("own-test").format(count=len(rows)))
    columns = {
        "Item": [row.label for row in rows],
        "Predicted": [f"{row.predicted:.{DECIMALS}f}" for row in rows],
        "Your rating": [f"{row.actual:g}" for row in rows],
    }
    text.table(columns, "Your test ratings", "whole")

    accuracy_rows = [(row.label, row.predicted, row.actual) for row in rows]
    ranked_rows = [(None, *row) for row in accuracy_rows]  # the first column would name the list, and there is only one
    _show_working(student, "mae", Accuracy.read({"table": accuracy_rows}))
    _show_working(student, "ndcg", Ranked.read({"table": ranked_rows}))

    st.markdown(prose.section("own-baselines"))
    common.show_scores(mean_scores([student]), "Your scores")
    st.caption("One person's ratings are too few to show which model is better for other people.")


def _show_working(student: StudentResult, metric: str, lesson_table: State) -> None:
    """Draw a metric's working on the test ratings, and a link that opens its lesson on `lesson_table`.

    The link opens another tab, so that the room stays.
    """
    worked = METRICS[metric].work(student.ranked_list)
    # The link carries the whole table in its address, as in ./mae?name=value.
    parameters = links.with_version({lesson_table.kind: links.to_parameter(lesson_table)})
    paragraphs = [
        calculation.figure(f"Your {worked.name}", result(worked.value)),
        calculation.convention(worked),
        calculation.steps(worked.steps),
        f"[Open these ratings in the lesson on {worked.name}](./{metric}?{urlencode(parameters)})",
    ]
    calculation.panel(f"own-{metric}").markdown("\n\n".join(paragraphs))
