"""Which column of a long table is which: by switch, else by heading, else by what it holds."""

import pandas as pd

from recsys_core.messages import InputError
from recsys_core.reading.headings import DISTANCE, PREDICTED, RANK, TRUTH, has_word
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.layouts.row_names import what_they_name
from recsys_core.reading.questions import ask, choice, refuse
from recsys_core.reading.table import (
    MAX_MARKS,
    MAX_STARS,
    Column,
    RawTable,
    distinct_share,
    find_column,
    only_column,
    repeats_often,
)

NEARLY_ALL = 0.9
_ERRORS = "err|errors?|diff|difference|residuals?"


def settle(reading: Reading) -> dict[str, Column]:
    """Give each role its column, in `reading.roles`, and return those."""
    table, options, noun = reading.table, reading.options, reading.noun
    chosen = {role: getattr(options, role) for role in ("user", "item", noun, "rank", "time")}
    at = reading.roles = {role: table.column(named) for role, named in chosen.items() if named is not None}
    if len(set(at.values())) < len(at):
        raise InputError("One column is chosen for two roles. Choose a different one for each.")
    needed = ["item"] if reading.layout == "one-person" else ["user", "item"]
    if not options.likes:
        needed.append(noun)
    for role in [*needed, "rank"] if noun == "score" else needed:
        if role not in at and (found := _by_heading_in(reading, role)):
            at[role] = found
    lacking_ids = [role for role in needed if role not in at and role != noun]
    lacks_value = noun in needed and noun not in at and "rank" not in at
    if lacking_ids or lacks_value:
        _by_contents(reading, lacking_ids, lacks_value)
    return at


def _by_heading_in(reading: Reading, role: str) -> Column | None:
    """Our own headings, where a table has all three, come before any others such as user_id."""
    own = {each.heading: each for each in reversed(reading.free_columns)}
    found = by_heading(role, reading.free_columns)
    has_our_headings = {"user", "item", reading.noun} <= set(reading.table.headings)
    if not (found and has_our_headings and role in own):
        return found and _real_ids(reading, role, found)
    if role == "score" and found is not own[role]:  # a column "score" beside a column "prediction"
        return found if _are_stars(own[role]) and not _are_stars(found) else only_column([own[role], found], role, True)
    return own[role]


def _are_stars(column: Column) -> bool:
    return column.typical_size <= MAX_STARS and all(value % 0.5 == 0 for value in column.numbers)


def _real_ids(reading: Reading, role: str, found: Column) -> Column:
    """Ask which ids the ratings use, if predictions carry both a model's own numbering and other ids."""
    if reading.noun != "score" or role not in ("user", "item") or not _could_be_positions(found):
        return found
    words = "users?|customers?" if role == "user" else "items?|movies?|products?|books?"
    others = [each for each in reading.free_columns if each is not found and has_word(each.heading, words)]
    twins = [each for each in others if _pair_off(each, found) and not each.is_headed_as("title", "name")]
    return only_column([found, *(each for each in twins if each.head != found.head)], role)


def user_of_lists(reading: Reading) -> Column:
    """Return the column that says whose list each row is."""
    table = reading.table
    if reading.options.user is not None:
        return table.column(reading.options.user)
    return find_column("user", table.columns[:20]) or find_column("name", table.columns[:2]) or table.columns[0]


def settled_user_of_lists(reading: Reading) -> Column:
    user = user_of_lists(reading)
    return _real_ids(reading, "user", user) if reading.options.user is None else user


def _could_be_positions(column: Column) -> bool:
    return "0" in column.coded[1] and all(map(str.isdecimal, column.head))


def _pair_off(one: Column, other: Column) -> bool:
    """Return whether each value of one column always stands beside the same value of the other."""
    return distinct_share(one) == distinct_share(one, other) == distinct_share(other)


def by_heading(role: str, free: list[Column]) -> Column | None:
    """Return the column whose heading names the role. A score goes by many names, so one telling word is enough."""
    free = [each for each in free if _may_hold(role, each.heading)]
    if named := find_column(role, free):
        return named
    words = {"score": (PREDICTED, f"scores?|similarity|{DISTANCE}"), "rank": (RANK,)}.get(role, ())
    for word in words:
        if found := [each for each in free if has_word(each.heading, word)]:
            return found[0] if role == "rank" else only_column(found, role, picks_model=True)
    return find_column("name", free) if role == "user" else None


def _may_hold(role: str, heading: str) -> bool:
    """What is true is never the prediction, nor the other way round, and neither a rank nor an error is a score."""
    if has_word(heading, _ERRORS):
        return False
    if role == "score" and has_word(heading, RANK) and not has_word(heading, "scores?"):
        return False
    if has_word(heading, PREDICTED):
        return role != "rating"
    return role not in ("score", "rank") or not has_word(heading, TRUTH)


def has_ratings_and_predictions(table: RawTable) -> bool:
    """Return whether a table can serve as the held-out ratings and as the predictions."""
    rating = by_heading("rating", table.columns)
    words = f"{PREDICTED}|est|scores?|{RANK}"
    is_scored = any(has_word(each.heading, words) for each in table.columns if each is not rating)
    return bool(rating and not rating.is_headed_as("score") and is_scored)


def _by_contents(reading: Reading, lacking_ids: list[str], lacks_value: bool) -> None:
    """Take the columns in the usual order: the user, the item, the value."""
    table, noun, at = reading.table, reading.noun, reading.roles
    if "user" in lacking_ids and "item" in at and find_column("title", reading.free_columns) and at["item"].is_key:
        raise InputError(f"It seems to give the titles of items, and has no column for the user. {table.quote(0)}.")
    spare = _spare_columns(reading, len(lacking_ids) + lacks_value)
    likely = _likely_values(spare, len(lacking_ids), reading) if lacks_value else []
    spare = [each for each in spare if each not in [*likely[-1:], *at.values()] and each.is_whole]
    could_be_ids = [each for each in spare if not each.is_headed_as("rating", "score", "rank")]
    for role in lacking_ids:
        if not could_be_ids:
            raise _no_column(reading, role)
        at[role] = _item_column(reading, could_be_ids) if role == "item" else could_be_ids[0]
        could_be_ids.remove(at[role])
    if len(lacking_ids) == 2 and _are_items_then_users(at["user"], at["item"]):
        at["user"], at["item"] = at["item"], at["user"]
    if likely:
        at[noun] = only_column(likely, noun, picks_model=noun == "score")
        reading.is_value_unnamed = True
        if noun == "rating" and has_word(at[noun].heading, RANK):
            raise _ask_about_ranks(at[noun])
    elif lacks_value:
        _without_values(reading, has_answers=bool(lacking_ids) and len(spare) > len(lacking_ids) + 1)


def _are_items_then_users(first: Column, second: Column) -> bool:
    """Return whether names such as "Heat (1995)" or User1 show that the usual order is reversed."""
    named = what_they_name(first.filled), what_they_name(second.filled)
    return named in (("item", "user"), ("item", None), (None, "user"))


def _ask_about_ranks(column: Column) -> InputError:
    evidence = f"The values are headed {column}. If 1 is the best, turn them into ratings, in which higher is better."
    return ask(
        evidence, "Or is a higher value better already?", choice("Yes, higher is better", rating=column.reference)
    )


def _spare_columns(reading: Reading, wanted: int) -> list[Column]:
    """Return the free columns, without row numbers and times."""
    spare = [each for each in reading.free_columns[:50] if each.filled and not each.is_headed_as("time")]
    spare = [each for each in spare if not _is_index(each, reading)]
    for each in spare[::-1]:  # long ids look like timestamps, but they stand first, and repeat or are needed
        is_needed = len(spare) <= wanted
        repeats = bool(each.numbers) and distinct_share(each) < 0.5
        may_be_id = each.position < 2 and (is_needed or repeats)
        if each.is_time and not may_be_id:
            spare.remove(each)
    return spare


def _item_column(reading: Reading, spare: list[Column]) -> Column:
    """Return the first column that is not about the user. Ask if a second one could as well hold the items."""
    user = reading.roles.get("user")
    if not (user and user.is_headed_as("user", "name") and repeats_often(user)):
        return spare[0]
    first, *others = [each for each in spare if distinct_share(user, each) > distinct_share(user)] or spare
    value = reading.roles.get(reading.noun)
    before_the_value = [each for each in others if value and each.position < value.position]
    rivals = [
        each for each in before_the_value if distinct_share(user, each) > NEARLY_ALL and not _describes(each, first)
    ]
    return only_column([first, *rivals], "item")


def _describes(column: Column, item: Column) -> bool:
    """Return whether a column has one value for each item, as a title or a genre has."""
    return distinct_share(item, column) == distinct_share(item)


def _no_column(reading: Reading, role: str) -> InputError:
    lack = f"There is no column for the {role}. {reading.table.quote(0)}."
    for column in reading.table.columns[:2]:
        if has_word(column.heading, "user(id)?") and has_word(column.heading, "(item|movie|book|game)(id)?"):
            return InputError(f"The column {column} holds both the user and the item. Split it into two columns.")
    if role == "user" and reading.noun == "rating":
        yes = choice("Yes, one person gave them all", layout="one-person")
        return ask(f"{lack} If there are several users, add that column.", "Are these one person's ratings?", yes)
    return refuse(f"{lack} Add one.", "layout")


def _without_values(reading: Reading, has_answers: bool) -> None:
    """Ask what a table of users and items means. Predictions with no other column are left to their order."""
    first_row = reading.table.quote(0)
    predicted = next((each for each in reading.free_columns if has_word(each.heading, PREDICTED)), None)
    if reading.noun == "rating" and predicted:
        fix = "If it is the file of predictions, give it as that, and give the ratings here."
        raise refuse(f"It has the column {predicted}, and no column of ratings. {fix}", "rating", "likes")
    if reading.noun == "rating" and has_answers:
        raise InputError(f"Its answers are words. {first_row}. Write them as numbers, or as in 'Good (4)'.")
    lack = f"There is no {reading.noun} column. {first_row}. If the {reading.noun}s are missing, add them as numbers."
    if reading.noun == "rating":
        choices = [choice("Yes, count each row as a like", likes=True)]
        if "user" in reading.roles and distinct_share(reading.roles["user"], reading.roles["item"]) < 1:
            choices.append(choice("Each row is one play or click: count them", likes=True, repeats="sum"))
        raise ask(lack, "Is each row a like?", *choices)
    named = [each for each in reading.free_columns if each.heading]
    if named and "rank" not in reading.roles and not reading.options.order:
        by_column = [choice(f"The highest {each} first", score=each.heading) for each in named[:5] if each.numbers]
        by_rows = choice("The rows are in order, best first", order="rows")
        raise ask(lack, "What gives the order of each list?", by_rows, *by_column)


def _likely_values(spare: list[Column], ids: int, reading: Reading) -> list[Column]:
    """Return the columns that could hold the values: the numbers after the first `ids` columns."""
    numeric = [each for each in spare if each.numbers and _may_hold(reading.noun, each.heading)]
    numeric = [each for each in numeric if not each.is_headed_as("aside", "rating")] or numeric
    has_room = len(spare) > ids
    likely = [each for each in numeric if each not in spare[:ids]] or (numeric if has_room else [])
    if reading.noun == "rating":
        rating_first = [
            each for each in numeric[:1] if each.typical_size <= MAX_STARS and not each.is_sorted and has_room
        ]
        likely = [each for each in likely if each.typical_size <= MAX_MARKS] or rating_first or likely
    elif rank := next((each for each in likely if _counts_rows(each, reading.roles.get("user", spare[0]))), None):
        reading.roles["rank"] = rank
        likely.remove(rank)
    likely = [each for each in likely if len(set(each.head)) > 1] or likely[:1]
    is_rating_then_prediction = len(likely) == 2 and not likely[0].heading and len(spare) <= ids + 2
    if is_rating_then_prediction:
        return likely[:1] if reading.noun == "rating" else likely[1:]
    return likely


def _counts_rows(column: Column, user: Column) -> bool:
    """Return whether a column runs 1, 2, 3 or 0, 1, 2 down each user's rows."""
    places = pd.Series(user.head).groupby(user.head).cumcount()
    return bool(places.max() > 0) and column.numbers in (places.tolist(), (places + 1).tolist())


def _is_index(column: Column, reading: Reading) -> bool:
    """Return whether the first column only numbers or labels the rows, as pandas, R and databases write it."""
    table = reading.table
    if column.position or (column.heading and not column.is_headed_as("serial")):
        return False
    others = [each for each in table.columns[1:] if not each.is_time]
    if any(table.headings) and (not column.heading or len(others) < 2):
        return column.is_key
    has_a_value = any(each.numbers for each in others[2:9])
    ids_follow = has_a_value and others[1].is_whole and distinct_share(*others[:2]) > NEARLY_ALL
    if not (ids_follow and (distinct_share(others[0]) < 1 or column.head[0] == "0") and column.is_key):
        return False
    if "user" not in reading.roles and _could_be_item_and_rating(*others[:2]):
        raise ask(
            f"The first column has a different number in each row. {table.quote(0)}.",
            "Does that column name the users?",
            choice("Yes, each user has one row", user=column.reference),
            choice(f"No, it numbers the rows, and the users are in {others[0]}", user=others[0].reference),
        )
    return True


def _could_be_item_and_rating(second: Column, third: Column) -> bool:
    is_constant = len(set(third.head)) == 1
    return bool(third.numbers) and third.typical_size <= MAX_STARS and (is_constant or not repeats_often(second))
