"""What a lecture's handout and its answer key hold, whether they are written as LaTeX or as Markdown.

The handout has no answer to any question. Neither document has the lecturer's private notes.
"""

import math
from collections.abc import Sequence
from typing import Any, Protocol

from recsys_core.lecture.export import wording
from recsys_core.lecture.prepared import PreparedEntry, PreparedLecture
from recsys_core.practice import typeset
from recsys_core.practice.exercise import Exercise
from recsys_core.room.poll import option_letter
from recsys_core.sheets.sheet import ROUNDING
from recsys_core.sheets.solutions import before_the_result
from recsys_core.worked import Step, Worked
from recsys_core.worked.export import Table, shorten_table

MOST_ROWS_OF_WORKING = 30  # in the table of a calculation. The table that a task gives is always whole
CHARACTERS_IN_A_LINE = 90
LINES_PER_ROW = 13.5 / 12  # a table's row is 13.5 points high, and a line of text is 12
LINES_AROUND_AN_ENTRY = 7  # its heading, and the spaces between its parts
LINES_FOR_WORKING = 7  # that are left empty under a question with a number as its answer


class PaperFormat(Protocol):
    """How each part of a document is written. A text is plain, unless it is called words, markup or LaTeX."""

    def document(self, title: str, blocks: Sequence[str]) -> str: ...
    def name_line(self) -> str: ...
    def heading(self, text: str, lines_to_keep: int) -> str: ...  # that many lines should be on the heading's page
    def small_heading(self, text: str) -> str: ...
    def text(self, text: str) -> str: ...
    def bold(self, text: str) -> str: ...
    def words(self, words: str, inline: bool = False) -> str: ...
    def table(self, table: Table) -> str: ...
    def formulas(self, latex: Sequence[str]) -> str: ...
    def steps(self, steps: Sequence[Step]) -> str: ...
    def options(self, markup: Sequence[str]) -> str: ...
    def answer_line(self, label: str, empty_lines: int) -> str: ...


def handout(lecture: PreparedLecture, write: PaperFormat) -> str:
    """Return the document that the students get."""
    blocks = [write.name_line(), write.words(lecture.words), write.text(_instructions(lecture))]
    for heading, entry in wording.headed_entries(lecture):
        blocks.append(write.heading(heading, _lines_to_keep(entry)))
        blocks.append(write.words(entry.words))
        if entry.question:
            blocks += _question(entry.question, write)
        elif entry.example:
            blocks += (
                _problem(entry.example, write) + _solution(entry.example, write) + _result(entry, entry.example, write)
            )
        elif entry.page:
            blocks.append(write.text(wording.page_sentence(entry)))
    return write.document(lecture.title, [block for block in blocks if block])


def key(lecture: PreparedLecture, write: PaperFormat) -> str:
    """Return the lecturer's document: the answer to each question, its solution, and its common mistakes."""
    blocks = [] if lecture.questions else [write.text("This lecture has no questions.")]
    for heading, entry in wording.headed_entries(lecture):
        if entry.question:
            blocks.append(write.heading(heading, LINES_AROUND_AN_ENTRY))
            blocks += _answer(entry.question, write)
    return write.document(f"Answer key to {lecture.title}", [block for block in blocks if block])


def _instructions(lecture: PreparedLecture) -> str:
    """Return how exact an answer must be, or "" if no answer is a number."""
    numerical = [entry.question for entry in lecture.entries if entry.question and not entry.question.options]
    if any(question.relative_tolerance for question in numerical):
        return f"{ROUNDING} {wording.SMALL_ANSWERS}"
    return ROUNDING if numerical else ""


def lines_of_table(table: Table) -> int:
    """Return the height of a table with its headings, in lines of text, if none of its cells wraps."""
    rows = max(map(len, table.values())) + 1
    return math.ceil(rows * LINES_PER_ROW)


def _lines_to_keep(entry: PreparedEntry) -> int:
    """Return about how many lines an entry takes up to the end of its table, or a question up to its answer."""
    exercise = entry.question or entry.example
    if not exercise:
        return LINES_AROUND_AN_ENTRY
    text = "\n".join([entry.words, exercise.task, *exercise.options])
    lines = sum(1 + len(line) // CHARACTERS_IN_A_LINE for line in text.splitlines() if line)
    if exercise.table:
        lines += lines_of_table(exercise.table)
    if entry.question and not exercise.options:
        lines += LINES_FOR_WORKING
    return LINES_AROUND_AN_ENTRY + lines


def _question(question: Exercise, write: PaperFormat) -> list[str]:
    if question.options:
        options = write.options([write.words(option, inline=True) for option in question.options])
        return [write.text(wording.CHOOSE_ONE), options, write.answer_line("Letter of your choice", empty_lines=0)]
    return [*_problem(question, write), write.answer_line(wording.answer_label(question), LINES_FOR_WORKING)]


def _problem(exercise: Exercise, write: PaperFormat) -> list[str]:
    """Return the task and its table. A lecturer's own question has neither."""
    blocks = [typeset.task(exercise.task, write.text)]
    if exercise.table:
        blocks.append(write.table(exercise.table))
    return blocks


def _answer(question: Exercise, write: PaperFormat) -> list[str]:
    if question.options:
        number = int(question.value)
        right_option = write.words(question.options[number - 1], inline=True)
        return [f"{write.bold(f'Answer: {option_letter(number)}.')} {right_option}", write.words(question.explanation)]

    answer = f"{wording.answer_label(question)}: {wording.answer_number(question, float(question.value))}."
    blocks = [f"{write.bold(answer)} {write.text(wording.accepted_sentence(question))}"]
    blocks.append(write.words(question.explanation))
    if mistakes := wording.mistake_rows(question):
        blocks.append(write.table(mistakes))
    return blocks + _solution(question, write)


def _solution(exercise: Exercise, write: PaperFormat) -> list[str]:
    """Return the formulas, what their symbols mean, and each calculation. It is empty if there is no solution."""
    solution = exercise.solution()
    if not solution:
        return []
    blocks = [write.small_heading("Worked solution")]
    if solution[0].formula:
        blocks.append(write.formulas(typeset.formulas(exercise)))
    blocks.append(typeset.symbols(exercise, write.text))
    earlier = before_the_result(exercise)
    for title, worked in earlier:
        blocks += [write.small_heading(title), *_calculation(worked, exercise.table, write)]
    if earlier:
        blocks.append(write.small_heading(solution[-1].name))
    return blocks + _calculation(solution[-1], exercise.table, write)


def _calculation(worked: Worked[Any], given: Table, write: PaperFormat) -> list[str]:
    """Return the table of numbers that the steps use, if it adds anything to the given one, and then the steps."""
    blocks = []
    if not set(worked.table) <= set(given):
        blocks.append(write.table(shorten_table(worked.table, MOST_ROWS_OF_WORKING)))
    if worked.steps:
        blocks.append(write.steps(worked.steps))
    return blocks + [write.text(note) for note in worked.notes]


def _result(entry: PreparedEntry, example: Exercise, write: PaperFormat) -> list[str]:
    """Return the lines that end an example: its result, and what else its page shows."""
    result = f"{example.asked}: {wording.answer_number(example, float(example.value))}"
    others = [sentence for sentence in entry.findings if sentence != f"{result}."]
    return [write.bold(result), write.text(" ".join(others))]
