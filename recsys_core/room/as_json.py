"""A room's questions, survey and proposal as JSON, and back again. store.py puts the JSON into its file.

The names in the JSON are part of that file's format. To change one, raise `store.VERSION` and convert older files.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from recsys_core.messages import InputError
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import Offer, QuestionMakers
from recsys_core.room.poll import as_lists
from recsys_core.room.proposal import Proposal
from recsys_core.room.results import ClassResults, StudentResult
from recsys_core.room.survey import Survey
from recsys_core.worked import Row, Step, Worked

Json = dict[str, Any]

# Version 2 added these names. What version 1 stored is converted as it is read, by giving it these values.
QUESTION_DEFAULTS: Json = {"is_whole": False, "words": "", "options": [], "explanation": ""}
PROPOSAL_DEFAULTS: Json = {"is_settled": False}


def write_question(question: Exercise) -> Json:
    """Return all that is needed to show a question, to mark its answers, and to show its solution."""
    return {
        "task": question.task,
        "table": as_lists(question.table),
        "answers": _as_floats(question.answers),
        "mistakes": {mistake: _as_floats(answers) for mistake, answers in question.mistakes.items()},
        "mix_ups": _as_floats(question.mix_ups),
        "solution": [_write_working(worked) for worked in question.solution()],
        "symbols": question.symbols,
        "conventions": question.conventions,
        "has_rounded_steps": bool(question.has_rounded_steps),
        "relative_tolerance": question.relative_tolerance,
        "is_whole": question.is_whole,
        "words": question.words,
        "options": question.options,
        "explanation": question.explanation,
    }


def read_question(stored: Json) -> Exercise:
    stored = QUESTION_DEFAULTS | stored
    solution = [_read_working(working) for working in stored["solution"]]
    return Exercise(
        task=stored["task"],
        table=stored["table"],
        answers=stored["answers"],
        mistakes=stored["mistakes"],
        mix_ups=stored["mix_ups"],
        work_out=solution.copy if solution else None,
        symbols=stored["symbols"],
        conventions=stored["conventions"],
        has_rounded_steps=stored["has_rounded_steps"],
        relative_tolerance=stored["relative_tolerance"],
        is_whole=stored["is_whole"],
        words=stored["words"],
        options=tuple(stored["options"]),
        explanation=stored["explanation"],
    )


def _as_floats(values: Mapping[str, float]) -> dict[str, float]:
    return {name: float(value) for name, value in values.items()}


def _write_working(worked: Worked[Any]) -> Json:
    steps = [[step.caption, step.latex] for step in worked.steps]
    return {"name": worked.name, "value": worked.value, "formula": worked.formula, "steps": steps}


def _read_working(stored: Json) -> Worked[None]:
    steps = [Step(caption, latex) for caption, latex in stored["steps"]]
    return Worked(stored["name"], stored["value"], stored["formula"], steps, table={}, intermediates=None)


def write_proposal(proposal: Proposal) -> Json:
    """Return the proposal with its main result and its chosen figure. The other figures can be slow to work out."""
    offer = proposal.offer
    others = {}
    if proposal.chosen in offer.others:
        with suppress(InputError):  # a figure that is undefined for this table
            others[proposal.chosen] = write_question(offer.question(proposal.chosen))
    is_choice_kept = proposal.chosen in others or proposal.chosen not in offer.others
    return {
        "number": proposal.number,
        "result": write_question(offer.result),
        "others": others,
        "table": as_lists(offer.table),
        "caption": proposal.caption,
        "page": proposal.page,
        "chosen": proposal.chosen if is_choice_kept else "",
        "key": proposal.key,
        "is_settled": proposal.is_settled,
    }


def read_proposal(stored: Json) -> Proposal:
    stored = PROPOSAL_DEFAULTS | stored
    others: QuestionMakers = {name: partial(read_question, question) for name, question in stored["others"].items()}
    offer = Offer(read_question(stored["result"]), others, stored["table"])
    return Proposal(
        stored["number"],
        offer,
        stored["caption"],
        stored["page"],
        stored["chosen"],
        stored["key"],
        stored["is_settled"],
    )


def write_survey(survey: Survey) -> Json:
    """Return the survey without its ratings, which are stored one student at a time."""
    results = None
    if survey.results:
        results = {student: _write_result(result) for student, result in survey.results.students.items()}
    return {"number": survey.number, "items": survey.items, "is_open": survey.is_open, "results": results}


def read_survey(stored: Json, stars: Mapping[int, tuple[int, ...]]) -> Survey:
    results = None
    if stored["results"] is not None:
        results = ClassResults({student: _read_result(result) for student, result in stored["results"].items()})
    return Survey(stored["number"], tuple(stored["items"]), stars, stored["is_open"], results)


def _write_result(result: StudentResult) -> Json:
    return {
        "hidden": [[row.label, row.predicted, row.actual] for row in result.hidden],
        "by_rival": [[row.label, row.predicted, row.actual] for row in result.by_rival],
        "class_suggestions": _as_floats(result.class_suggestions),
        "movielens_suggestions": dict(result.movielens_suggestions),
    }


def _read_result(stored: Json) -> StudentResult:
    return StudentResult(
        hidden=[Row(*row) for row in stored["hidden"]],
        by_rival=[Row(*row) for row in stored["by_rival"]],
        class_suggestions=stored["class_suggestions"],
        movielens_suggestions=stored["movielens_suggestions"],
    )
