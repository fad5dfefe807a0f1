"""The screen of a student in a live room. It shows a poll (a question to answer) or a survey (items to rate).

It is drawn from a `StudentView`, which holds nothing that the student may not know yet.

In a poll or a survey, `own` is what this student has sent. A poll has a `tally` (everyone's marked answers) only after
the lecturer has revealed the right answer. The first argument of `sentence` is a name for the style sheet.
"""

from pages.kit import prose
from pages.kit.board.part import Part
from pages.topics.room import answer_chart
from pages.topics.room.page import TOPIC
from pages.topics.room.phone import pictures, student_results
from pages.topics.room.pictures import sentence
from recsys_core.messages import counted
from recsys_core.practice import marking
from recsys_core.room.poll import PollTally, PollView, right_answer
from recsys_core.room.room import StudentView
from recsys_core.room.survey import SKIPPED, SurveyView

PROSE = prose.read(TOPIC)
ROWS_ON_SCREEN = 16  # a longer table would push the box for the answer out of sight
# It is the same whether the right answer is whole or not, since that could give the answer away.
DECIMALS_HINT = "If your answer is not a whole number, give two decimal places."


def stage(student: StudentView) -> str:
    """Return a name that changes when the room moves on, such as "3-open" and then "3-ended"."""
    activity = student.activity
    if activity is None:
        return "waiting"
    is_open = activity.tally is None if isinstance(activity, PollView) else activity.is_open
    return f"{activity.number}-open" if is_open else f"{activity.number}-ended"


def remark_on_change(before: StudentView, now: StudentView) -> str:
    """Return a sentence if one question has replaced another that was still open. The two may look alike."""
    old = before.activity
    new = now.activity
    if isinstance(old, PollView) and isinstance(new, PollView) and not old.tally and not new.tally:
        return "This is a new question. The lecturer has ended the one before it."
    return ""


def parts(student: StudentView) -> list[Part]:
    """Return the parts for what the room is doing: nothing yet, a poll, or a survey."""
    activity = student.activity
    if activity is None:
        return [sentence("joined", PROSE["joined"])]
    if isinstance(activity, PollView):
        if activity.tally:
            return _revealed_poll(activity, activity.tally)
        return _open_poll(activity)
    if activity.is_open:
        return _open_survey(activity)
    return _ended_survey(activity)


def _open_poll(poll: PollView) -> list[Part]:
    """Return the question, any table, and the box for the answer or the buttons of the options."""
    task = _task(poll)
    tables = _tables(poll)
    if poll.options:
        answer = pictures.option_buttons(poll.number, poll.options, poll.own)
    else:
        hint = f"Your answer must be correct within {poll.within:.0%}." if poll.within else DECIMALS_HINT
        answer = pictures.answer_box(poll.number, poll.name, poll.own, hint)

    so_far = f"The lecturer has received {counted(poll.count, 'answer')} so far."
    if poll.own:
        can_change = "You can change your answer until the lecturer reveals the result."
        status = sentence("sent", f"Sent: {poll.own}. {can_change} {so_far}")
    elif poll.options:
        status = sentence("unsent", f"Tap one choice to send it. {so_far}")
    else:
        status = sentence("unsent", f"You have not answered yet. {so_far}")

    row_count = max((len(column) for column in poll.table.values()), default=0)
    if row_count > ROWS_ON_SCREEN:
        return [task, answer, status, *tables]
    return [task, *tables, answer, status]


def _task(poll: PollView) -> Part:
    return pictures.task(poll.caption, poll.words, poll.task)


def _tables(poll: PollView) -> list[Part]:
    """Return the question's table. A lecturer's own question has none."""
    return [pictures.table("given", "The question's table", poll.table)] if poll.table else []


def _revealed_poll(poll: PollView, tally: PollTally) -> list[Part]:
    """Return how the student did, the class's chart, any explanation, and the question again with any solution."""
    verdict = [*_lateness(poll), *_verdict(poll, tally)]
    explanation = [pictures.explanation(tally.question.explanation)] if tally.question.explanation else []
    question = [_task(poll), *_tables(poll)]
    if poll.options:  # they make sense only beneath their question
        return [*verdict, *question, pictures.option_bars(tally, poll.own), *explanation]

    workings = tally.question.solution()
    solution = [pictures.steps(f"working-{index}", worked) for index, worked in enumerate(workings)]
    title = "The question and its solution" if workings else "The question"
    folded = pictures.fold(f"solution-{poll.number}", title, question + solution)
    return [*verdict, answer_chart.part(tally, poll.verdict), *explanation, folded]


def _lateness(poll: PollView) -> list[Part]:
    """Return a sentence if an answer from this student arrived after the reveal."""
    if not poll.late:
        return []
    which = "Your new answer" if poll.own else "Your answer"
    return [sentence("late", f"{which}, {poll.late}, arrived after the result was revealed. So it was not counted.")]


def _verdict(poll: PollView, tally: PollTally) -> list[Part]:
    """Return whether the student was right, and the mistakes that would explain their answer."""
    correct = f"The correct answer is {right_answer(tally.question)}."
    verdict = poll.verdict
    if verdict is None:
        return [sentence("right", correct if poll.late else f"{correct} You did not answer.")]
    if verdict.is_right:
        return [sentence("won", f"You answered {poll.own}. {correct}", lead="Correct.")]

    diagnosis = ""
    if verdict.mistakes or tally.knows_mistakes:
        diagnosis = marking.diagnosis_heading(verdict.mistakes)
    sentences = [sentence("lost", f"You answered {poll.own}. {correct} {diagnosis}", lead="Not correct.")]
    for index, mistake in enumerate(verdict.mistakes):
        sentences.append(sentence(f"mistake-{index}", mistake))
    return sentences


def _open_survey(survey: SurveyView) -> list[Part]:
    """Return a row of stars for each item, and a count of the items that the student has rated."""
    rated_count = len([stars for stars in survey.own if stars != SKIPPED])
    return [
        sentence("rate", PROSE["rate"]),
        pictures.star_buttons(survey.number, survey.items, survey.own),
        sentence("count", f"You have rated {counted(rated_count, 'item')}. Each rating is sent automatically."),
    ]


def _ended_survey(survey: SurveyView) -> list[Part]:
    """Return the student's results, or a sentence that says why they have none."""
    if survey.result:
        return student_results.parts(survey.result)
    if survey.is_worked_out:
        reason = "You did not rate any item, so the model has no recommendations for you."
    else:
        reason = "Your results are being calculated."
    return [sentence("ended", f"The lecturer has stopped collecting ratings. {reason}")]
