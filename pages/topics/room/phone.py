"""A student's screen. It is drawn from a `StudentView`, which holds nothing that the student may not know."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from pages.kit import prose, text
from pages.kit.board import parts
from pages.kit.board.part import Part
from pages.kit.lesson.accuracy import Accuracy
from pages.kit.ranking.table import Ranked
from pages.kit.session import links, visit
from pages.kit.session.view import View
from pages.kit.state import State
from pages.kit.steps import calculation
from pages.kit.table.pictures import read_only_table
from pages.topics.room import blocks, pictures
from recsys_core.messages import counted
from recsys_core.metrics import METRICS
from recsys_core.practice import marking
from recsys_core.room import results
from recsys_core.room.poll import PollTally, PollView
from recsys_core.room.results import StudentResult
from recsys_core.room.room import StudentView
from recsys_core.room.rooms import spaced
from recsys_core.room.survey import SurveyView
from recsys_core.worked import Worked, result

ROWS_IN_VIEW = 16


def board(seat: StudentView) -> list[Part]:
    leave = parts.Button(
        "leave", "Leave", "Your answers stay, and the code brings you back", partial(visit.edit, View, room="")
    )
    found, activity = (
        [parts.buttons("leave", [leave], f"Room {spaced(seat.code)}, student {seat.number}")],
        seat.activity,
    )
    if isinstance(activity, PollView):
        return found + (_verdict(activity, activity.tally) if activity.tally else _asked(activity))
    if not activity:
        return [*found, pictures.words("joined", prose.section("joined"))]
    if activity.is_open:
        count = pictures.words("count", f"You have rated {sum(map(bool, activity.own))}. They are all sent.")
        ballot = pictures.stars(activity.number, activity.items, activity.own)
        return [*found, pictures.words("rate", prose.section("rate")), ballot, count]
    why = (
        "You rated nothing, so there is nothing to suggest." if activity.is_worked_out else "Results are on their way."
    )
    return found if activity.result else [*found, pictures.words("ended", f"The rating has ended. {why}")]


def beneath(seat: StudentView) -> None:
    """The formulas, which a board cannot draw."""
    activity = seat.activity
    if isinstance(activity, PollView) and activity.tally:
        workings = activity.tally.question.solution()
        with st.expander("The question, worked out" if workings else "The question"):
            blocks.question(activity.caption, activity.task)
            text.table(activity.table, "The question's table", "whole")
            for number, worked in enumerate(workings):
                calculation.panel(f"room-{number}").markdown(calculation.steps(worked.steps))
    elif isinstance(activity, SurveyView) and activity.result:
        _suggestions(activity.result)
        st.header("Was it right about you?", anchor=False)
        if activity.result.hidden:
            _tested(activity.result)
        else:
            st.markdown(f"That takes {results.RATINGS_FOR_A_TEST} ratings, so that some can be hidden from the model.")


def _asked(asked: PollView) -> list[Part]:
    sent = f"Sent: {asked.own}. You can change it until the reveal." if asked.own else "You have not answered yet."
    table = [read_only_table("given", "The question's table", asked.table, ())]
    hint = f"Within {asked.within:.0%}" if asked.within else "Two decimals"
    reply = [
        pictures.entry("answer", asked.name, "Send", asked.own, asked.number, hint),
        pictures.words("sent" if asked.own else "unsent", f"{sent} {counted(asked.count, 'answer')} so far."),
    ]
    is_long = max(map(len, asked.table.values())) > ROWS_IN_VIEW
    return [pictures.words("task", asked.task, lead=asked.caption), *(reply + table if is_long else table + reply)]


def _verdict(asked: PollView, tally: PollTally) -> list[Part]:
    truth, verdict = f"{asked.name} is {result(tally.question.value)}.", asked.verdict
    if not verdict:
        said = [pictures.words("sent", f"{truth} You did not answer.")]
    elif verdict.is_right:
        said = [pictures.words("won", f"You said {asked.own}. {truth}", lead="Right.")]
    else:
        why = marking.diagnosis_heading(verdict.mistakes) if verdict.mistakes or tally.knows_mistakes else ""
        said = [pictures.words("lost", f"You said {asked.own}. {truth} {why}", lead="Not this time.")]
        said += [pictures.words(f"slip-{n}", mistake) for n, mistake in enumerate(verdict.mistakes)]
    return [*said, pictures.tally(tally, verdict)]


def _suggestions(mine: StudentResult) -> None:
    st.header("For you", anchor=False)
    if mine.class_suggestions:
        stars = [f"{each:.1f} ★" for each in mine.class_suggestions.values()]
        text.table(
            {"Of those you skipped": list(mine.class_suggestions), "The model predicts": stars},
            "From the class",
            "whole",
        )
    if mine.movielens_suggestions:
        table = {
            "From MovieLens": list(mine.movielens_suggestions),
            "Because you liked": list(mine.movielens_suggestions.values()),
        }
        text.table(table, "From MovieLens", "whole")
    if not (mine.class_suggestions or mine.movielens_suggestions):
        st.markdown("You rated everything that the class did, so nothing is left to suggest.")


def _tested(mine: StudentResult) -> None:
    rows, scores = mine.hidden, results.mean_scores([mine])
    st.markdown(f"We hid {len(rows)} of your ratings. The model guessed them from your others, and from the class's.")
    columns = {"Predicted": [f"{row.predicted:g}" for row in rows], "You gave": [f"{row.actual:g}" for row in rows]}
    text.table({"Hidden": [row.label for row in rows]} | columns, "Your hidden ratings", "whole")
    cells = [(row.label, row.predicted, row.actual) for row in rows]
    tables = {"mae": Accuracy.read({"table": cells}), "ndcg": Ranked.read({"table": [(None, *row) for row in cells]})}
    for key, table in tables.items():
        _working(METRICS[key].work(mine.ranked_list), key, table)
    st.markdown("Would something simpler have done as well for you?")
    blocks.rivals(scores, "Your scores")


def _working(worked: Worked[Any], page: str, table: State) -> None:
    """The link opens another tab, so that the room stays."""
    link = f"./{page}?{urlencode(links.with_version({table.kind: links.to_parameter(table)}))}"
    pieces = [calculation.figure(f"Your {worked.name}", result(worked.value))]
    pieces += [
        calculation.convention(worked),
        calculation.steps(worked.steps),
        f"[Move them in the lesson on {worked.name}]({link})",
    ]
    calculation.panel(f"own-{page}").markdown("\n\n".join(pieces))
