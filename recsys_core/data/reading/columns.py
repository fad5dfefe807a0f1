"""Naming the columns of a long table: by switch, else by heading, else by position."""

import re
from dataclasses import dataclass

from recsys_core.data.reading import values
from recsys_core.data.reading.options import Options
from recsys_core.data.reading.sheet import Sheet
from recsys_core.messages import InputError, shown

RANK = r"rank\w*|rnk|position"


@dataclass(frozen=True)
class Roles:
    user: int
    item: int
    value: int | None  # None if every row is a like


def name_columns(sheet: Sheet, options: Options, noun: str, notes: list[str]) -> Roles:
    """`noun` is "rating" or "score": what the third role is."""
    given = {"user": options.user, "item": options.item, noun: options.rating}
    at = {role: sheet.index(column) for role, column in given.items() if column is not None}
    if len(set(at.values())) < len(at):
        raise InputError("One column is chosen for two roles. Choose a different one for user, item and rating.")
    ignored = set(map(sheet.index, options.ignore or ()))

    def free() -> list[int]:
        return [i for i in range(len(sheet.columns)) if i not in ignored and i not in at.values()]

    needed = ("user", "item") if options.likes else ("user", "item", noun)
    for role in needed:
        headings = [heading if i in free() else "" for i, heading in enumerate(sheet.headings)]
        if role not in at and (found := by_heading(role, headings)) is not None:
            at[role] = found

    guessed = [role for role in needed if role not in at]
    spare = [i for i in free() if not values.names(sheet.headings[i], "time") and not _is_index(sheet, i)]
    for i in spare[::-1]:  # long ids look like timestamps, so those in the first two places stay if they are needed
        if values.are_times(sheet.head[i]) and (i > 1 or len(spare) > len(guessed)):
            spare.remove(i)
    if noun in guessed:
        spare.remove(at.setdefault(noun, _guess_value(sheet, noun, spare, len(guessed))))
    for role in ("user", "item"):
        if role not in at:
            if not spare:
                raise InputError(f"There is no column for the {role}. Add one, or set separator or layout.")
            at[role] = spare.pop(0)

    chosen = ", ".join(f"the {role} is {sheet.name(at[role])}" for role in needed)
    doubt = " That is a guess; set user, item or rating to change it." if guessed else ""
    notes.append(f"A row for each {noun}: {chosen}.{doubt}")
    if unused := [i for i in range(len(sheet.columns)) if i not in at.values()]:
        notes.append(f"Not used as {noun}s: {sheet.listed(unused)}.")
    return Roles(at["user"], at["item"], None if options.likes else at[noun])


def time_column(sheet: Sheet, roles: Roles, options: Options, notes: list[str]) -> int | None:
    """The column that says when each rating was given."""
    free = [i for i in range(len(sheet.columns)) if i not in (roles.user, roles.item, roles.value)]
    named = [i for i in free if values.names(sheet.headings[i], "time")]
    likely = [i for i in free if values.are_times(sheet.head[i]) and _may_head_times(sheet.headings[i])]
    found = next(iter(named + likely), None) if options.time is None else sheet.index(options.time)
    if found is not None:
        is_guess = options.time is None and named != [found]
        notes.append(f"The times are {sheet.name(found)}." + " That is a guess; set time to change it." * is_guess)
    return found


def _may_head_times(heading: str) -> bool:
    is_other = has_word(heading, r"releas\w*|publi\w*|birth\w*|born")
    return not heading or (has_word(heading, r"time\w*|date\w*|when|at|on|rated") and not is_other)


def by_heading(role: str, headings: list[str]) -> int | None:
    """Predictions go by many names, so for them one telling word in a heading is enough."""
    found = [values.find(name, headings) for name in {"user": ("user", "name")}.get(role, (role,))]
    if role == "score":
        for pattern in (r"pred\w*|scores?|estimat\w*|y?hat", RANK):
            found += [i for i, heading in enumerate(headings) if has_word(heading, pattern)]
    return next((i for i in found if i is not None), None)


def has_word(heading: str, pattern: str) -> bool:
    return any(re.fullmatch(pattern, word.lower()) for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", heading))


def _guess_value(sheet: Sheet, noun: str, spare: list[int], needed: int) -> int:
    numeric = [i for i in spare if _is_numeric(sheet, i)]
    if len(spare) < needed or not numeric:
        raise _no_value(sheet, noun)
    # Beside a column of ratings, the scores are the other numbers.
    numeric = [i for i in numeric if not values.names(sheet.headings[i], "aside", "rating")] or numeric
    if noun == "score":
        return numeric[-1]
    small = [i for i in numeric if max(abs(values.number(cell) or 0) for cell in sheet.head[i]) <= 100] or numeric
    return spare[needed - 1] if spare[needed - 1] in small else small[-1]


def _is_index(sheet: Sheet, column: int) -> bool:
    """Row numbers, as pandas and R write them. After a shuffle they are merely all different."""
    cells = sheet.head[0]
    if column or not all(cell.isdecimal() for cell in cells):
        return False
    counting = cells[0] in ("0", "1") and cells == [str(int(cells[0]) + n) for n in range(len(cells))]
    has_spare = sum(not values.are_times(each) for each in sheet.head) > 3
    if any(sheet.headings):
        return (not sheet.headings[0] or values.names(sheet.headings[0], "aside")) and (counting or has_spare)
    return has_spare and (counting or (len(sheet) > 20 and len(set(sheet.column(0))) == len(sheet)))


def _is_numeric(sheet: Sheet, column: int) -> bool:
    cells = [cell for cell in sheet.head[column] if not values.is_gap(cell)]
    return bool(cells) and sum(values.number(cell) is not None for cell in cells) >= len(cells) / 2


def _no_value(sheet: Sheet, noun: str) -> InputError:
    first = shown(sheet.grid.separator.join(column[0] for column in sheet.head))
    if len(sheet.columns) < 2:
        return InputError(
            f"Line {sheet.line(0)} is a single value: {first}. Give a user, an item and a {noun}, or set separator."
        )
    likes = " If every row is a like, set likes=True." if noun == "rating" else ""
    return InputError(
        f"There is no {noun} column with numbers in it; line {sheet.line(0)} reads {first}. "
        f"Add one, or replace words with numbers.{likes}"
    )
