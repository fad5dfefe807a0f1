"""What to tell or ask the person when a table has no column for its users, its items or its values.

Often nothing is wrong. A table without users may be one person's ratings, and one without ratings may list likes.

`ask` makes an InputError that is a question. Each `choice` is an answer, with the switches that it sets, such as
`likes=True`. `refuse` makes a plain InputError, and names the switches that could solve the problem.
"""

from recsys_core.messages import InputError
from recsys_core.reading.headings import PREDICTED, has_word
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.questions import ask, choice, refuse
from recsys_core.reading.table import distinct_share

COLUMNS_SEARCHED_FOR_JOINED_IDS = 2
COLUMNS_OFFERED_AS_SCORES = 5


def no_column_error(reading: Reading, role: str) -> InputError:
    """Return the error or the question for a table that has no column for the role "user" or "item"."""
    for column in reading.table.columns[:COLUMNS_SEARCHED_FOR_JOINED_IDS]:
        names_the_user = has_word(column.heading, "user(id)?")
        names_the_item = has_word(column.heading, "(item|movie|book|game)(id)?")
        if names_the_user and names_the_item:
            return InputError(f"The column {column} holds both the user and the item. Split it into two columns.")

    evidence = f"There is no column for the {role}. {reading.table.quote(0)}."
    if role == "user" and reading.value_role == "rating":
        return ask(
            f"{evidence} If the ratings come from several users, add a column that names the user.",
            "Are these one person's ratings?",
            choice("Yes, one person gave all these ratings", layout="one-person"),
        )
    return refuse(f"{evidence} Add a column with the heading {role}.", "layout")


def ask_about_values(reading: Reading, has_answers_in_words: bool) -> None:
    """Raise a question or an error about a table that has users and items, but no ratings or scores.

    Nothing is raised for predictions whose order is known, or can only be the order of the rows.
    """
    if reading.value_role == "rating":
        raise _no_ratings_error(reading, has_answers_in_words)

    headed_columns = [column for column in reading.free_columns if column.heading]
    is_order_known = "rank" in reading.roles or reading.options.order
    if is_order_known or not headed_columns:
        return
    choices = [choice("The order of the rows, with the best item first", order="rows")]
    for column in headed_columns[:COLUMNS_OFFERED_AS_SCORES]:
        if column.numbers:
            choices.append(choice(f"The column {column}, with the highest value first", score=column.heading))
    raise ask(_evidence_of_no_values(reading), "What decides the order of the items in each user's list?", *choices)


def _no_ratings_error(reading: Reading, has_answers_in_words: bool) -> InputError:
    """Return an error if the table is of the wrong kind, and otherwise the question whether its rows are likes."""
    for column in reading.free_columns:
        if has_word(column.heading, PREDICTED):  # a word such as "prediction" or "estimate"
            cause = f"The table has the column {column}, but no column of ratings."
            fix = "If this is the file of predictions, give it as the predictions, and give a file of ratings here."
            return refuse(f"{cause} {fix}", "rating", "likes")
    if has_answers_in_words:
        first_row = reading.table.quote(0)
        fix = "Write each answer as a number, or add the number in brackets, as in 'Good (4)'."
        return InputError(f"The answers in the table are words, not numbers. {first_row}. {fix}")

    choices = [choice("Yes, count each row as a like", likes=True)]
    user = reading.roles.get("user")
    some_pair_repeats = user is not None and distinct_share(user, reading.roles["item"]) < 1
    if some_pair_repeats:
        choices.append(
            choice("Each row is one play or click: count the rows of each user and item", likes=True, repeats="sum")
        )
    return ask(_evidence_of_no_values(reading), "Does each row mean that the user likes the item?", *choices)


def _evidence_of_no_values(reading: Reading) -> str:
    noun = reading.value_role
    return f"There is no {noun} column. {reading.table.quote(0)}. If you have {noun}s, add them as a column of numbers."
