"""What a student's phone shows after the class has rated some items: suggestions for them, and a test of the model.

For the test, some of the student's ratings were hidden from the model, which then had to predict them.
The numbers come from recsys_core/room/results.py.
"""

from urllib.parse import urlencode

from pages.kit import glossary, prose
from pages.kit.accuracy.lesson import Accuracy
from pages.kit.board.part import Part
from pages.kit.ranking.table import Ranked
from pages.kit.session import links
from pages.kit.state import State
from pages.topics.room import common
from pages.topics.room.page import TOPIC
from pages.topics.room.phone import pictures
from pages.topics.room.pictures import sentence
from recsys_core.metrics import METRICS
from recsys_core.room.results import DECIMALS, RATINGS_FOR_A_TEST, StudentResult, mean_scores
from recsys_core.worked import result

PROSE = prose.read(TOPIC)
CONVENTION = glossary.link_terms("[[Convention]]")


def parts(student: StudentResult) -> list[Part]:
    if student.hidden:
        test = _test(student)
    else:
        test = [pictures.paragraph("too-few", PROSE["too-few-ratings"].format(fewest=RATINGS_FOR_A_TEST))]
    return [
        pictures.heading("suggestions", "Your recommendations"),
        *_suggestions(student),
        pictures.heading("test", "How well did the model predict your ratings?"),
        *test,
    ]


def _suggestions(student: StudentResult) -> list[Part]:
    """Return two lists: skipped items that the student may like, and films from MovieLens."""
    from_class = student.class_suggestions
    from_movielens = student.movielens_suggestions
    lists = []
    if from_class:
        predictions = [f"{stars:.1f} ★" for stars in from_class.values()]
        columns = {"Item that you skipped": list(from_class), "Predicted rating": predictions}
        lists.append(pictures.table("from-class", "From the class", columns))
    if from_movielens:
        columns = {"Film from MovieLens": list(from_movielens), "Because you liked": list(from_movielens.values())}
        lists.append(pictures.table("from-movielens", "From MovieLens", columns))
    nothing_left = "You rated every item that the class rated, so no item is left to recommend."
    return lists or [sentence("nothing-left", nothing_left)]


def _test(student: StudentResult) -> list[Part]:
    """Return the test ratings beside their predictions, the MAE and NDCG of those, and the scores of the baselines."""
    rows = student.hidden
    columns = {
        "Item": [row.label for row in rows],
        "Predicted": [f"{row.predicted:.{DECIMALS}f}" for row in rows],
        "Your rating": [f"{row.actual:g}" for row in rows],
    }
    accuracy_rows = [(row.label, row.predicted, row.actual) for row in rows]
    ranked_rows = [(None, *row) for row in accuracy_rows]  # the first column would name the list, and there is only one
    return [
        pictures.paragraph("own-test", PROSE["own-test"].format(count=len(rows))),
        pictures.table("test-ratings", "Your test ratings", columns),
        *_working(student, "mae", Accuracy.read({"table": accuracy_rows})),
        *_working(student, "ndcg", Ranked.read({"table": ranked_rows})),
        pictures.heading("baselines", "Is the model better than a baseline?"),
        pictures.paragraph("own-baselines", PROSE["own-baselines"]),
        pictures.table("scores", "Your scores", common.score_table(mean_scores([student]))),
        sentence("caveat", "One person's ratings are too few to show which model is better for other people."),
    ]


def _working(student: StudentResult, metric: str, lesson_table: State) -> list[Part]:
    """Return a metric's working on the test ratings, and a link that opens its lesson on `lesson_table`."""
    worked = METRICS[metric].work(student.ranked_list)
    working = [pictures.heading(metric, f"Your {worked.name} is {result(worked.value)}")]
    if worked.convention:
        working.append(pictures.paragraph(f"{metric}-convention", f"{CONVENTION}: {worked.convention}."))
    if metric == "ndcg":
        working.append(pictures.paragraph("discount", PROSE["own-discount"]))
    working.append(pictures.steps(f"{metric}-steps", worked))

    # The link carries the whole table in its address, as in ./mae?name=value.
    parameters = links.with_version({lesson_table.kind: links.to_parameter(lesson_table)})
    words = f"Open these ratings in the lesson on {worked.name}"
    working.append(pictures.link(f"{metric}-lesson", words, f"./{metric}?{urlencode(parameters)}"))
    return working
