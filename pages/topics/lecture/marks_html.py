"""The marks of a class as HTML: the files that need a look, and the table of students by questions.

A student can write anything into a name or an answer. So every such text is escaped, and a name stands in a <bdi>,
where its direction of writing cannot turn the words beside it round.
"""

from html import escape
from itertools import groupby

from recsys_core import limits
from recsys_core.lecture.marking.class_marks import ClassMarks, FileNotice, NoticeKind, StudentMarks
from recsys_core.lecture.marking.question import AnswerResult, MarkedAnswer, QuestionMarks, as_shown
from recsys_core.messages import counted

SIGNS = {
    AnswerResult.first_try: "✓",
    AnswerResult.later: "(✓)",
    AnswerResult.wrong: "✗",
    AnswerResult.unanswered: "\N{EN DASH}",
    AnswerResult.not_asked: "○",
}
FEW_QUESTIONS = 4  # up to this many, a column has room for the question's title, and for words beside each sign
FEW_FILES = 4  # a list of up to this many files is open at first

# For each kind of notice: its title, and what was done with its files.
NOTICE_WORDS = {
    NoticeKind.damaged: ("Cannot be read", "Not marked."),
    NoticeKind.other_lecture: ("For another lecture", "Not marked."),
    NoticeKind.same_name: (
        "Same name, different answers",
        "A student may have handed in again, or two students may share a name. Each file has a row, and is counted.",
    ),
    NoticeKind.earlier_version: (
        "From an earlier version of this lecture",
        "Only the questions that are in both versions are marked.",
    ),
    NoticeKind.copy: ("Same name and same answers as another file", "The answers are counted once."),
    NoticeKind.foreign: ("Not a hand-in", "Ignored."),
}


def notices(marks: ClassMarks) -> str:
    """Return a list of files, which can be folded away, for each kind of notice."""
    return "".join(_fold(kind, list(group)) for kind, group in groupby(marks.notices, key=lambda notice: notice.kind))


def _fold(kind: NoticeKind, group: list[FileNotice]) -> str:
    title, outcome = NOTICE_WORDS[kind]
    summary = f"<summary><b>{title}: {counted(len(group), 'file')}.</b> {outcome}</summary>"
    items = "".join(f"<li><bdi>{escape(notice.file)}</bdi> {escape(notice.detail)}</li>" for notice in group)
    opened = " open" if len(group) <= FEW_FILES else ""
    return f'<details class="{kind.name}"{opened}>{summary}<ul tabindex="0">{items}</ul></details>'


def table(marks: ClassMarks) -> str:
    """Return the table of students by questions, under the key to its signs."""
    if not marks.students:
        return ""
    has_room = len(marks.questions) <= FEW_QUESTIONS
    shown = marks.students[: limits.MARKS_ON_SCREEN // len(marks.questions)]
    rows = "".join(_student_row(student, marks.questions, has_room) for student in shown)
    html = (
        f'{_key(marks, has_room)}<div class="lab-table" role="region" tabindex="0" aria-label="Marks">'
        f"<table><thead>{_headings(marks, has_room)}</thead><tbody>{rows}</tbody>"
        f"<tfoot>{_totals(marks)}</tfoot></table></div>"
    )
    if len(shown) < len(marks.students):
        html += f"<p>The table shows the first {len(shown):,} hand-ins. The totals and the download have them all.</p>"
    return html


def _key(marks: ClassMarks, has_room: bool) -> str:
    entries = []
    if not has_room:
        for result, sign in SIGNS.items():
            if any(summary.counts[result] for summary in marks.questions):
                entries.append(f'<span><b class="{result.name}">{sign}</b> {result.value}</span>')
    return f'<p class="key">{"".join(entries)}<span>Point at a mark to see the answers.</span></p>'


def _headings(marks: ClassMarks, has_room: bool) -> str:
    cells = [f'<th scope="col">{heading}</th>' for heading in ("Student", "Correct", "At the first try")]
    for number, summary in enumerate(marks.questions, 1):
        title = escape(summary.title)
        heading = f"{number}. {title}" if has_room else number
        cells.append(f'<th scope="col" title="Question {number}: {title}">{heading}</th>')
    return f"<tr>{''.join(cells)}</tr>"


def _student_row(student: StudentMarks, questions: list[QuestionMarks], has_room: bool) -> str:
    name = f"<bdi>{escape(student.student)}</bdi>"
    if student.namesake:
        name += f" <small>file {student.namesake}</small>"
    cells = [
        f'<th scope="row" title="{escape(student.file)}">{name}</th>',
        f"<td>{student.correct} of {student.asked}</td>",
        f"<td>{student.count(AnswerResult.first_try)}</td>",
    ]
    cells += [_mark_cell(answer, summary, has_room) for answer, summary in zip(student.answers, questions)]
    return f"<tr>{''.join(cells)}</tr>"


def _mark_cell(answer: MarkedAnswer, summary: QuestionMarks, has_room: bool) -> str:
    lines = [answer.result.value.capitalize()]
    if answer.given.first and answer.given.first != answer.given.last:
        lines.append(f"First answer: {as_shown(summary.question, answer.given.first)}")
    if answer.given.last:
        lines.append(f"Handed in: {as_shown(summary.question, answer.given.last)}")
    tooltip = escape("\n".join(lines))
    sign = SIGNS[answer.result]
    words = f"{sign} {answer.result.value}" if has_room else sign
    return f'<td class="{answer.result.name}" title="{tooltip}">{words}</td>'


def _totals(marks: ClassMarks) -> str:
    """Return two rows: how many students have each question correct, and how many had it so at the first try."""
    first_tries = [summary.counts[AnswerResult.first_try] for summary in marks.questions]
    correct = [summary.correct for summary in marks.questions]
    rows = []
    for heading, counts in (("Correct, in the class", correct), ("At the first try", first_tries)):
        cells = "".join(f"<td>{count:,}</td>" for count in counts)
        rows.append(f'<tr><th scope="row">{heading}</th><td></td><td></td>{cells}</tr>')
    return "".join(rows)
