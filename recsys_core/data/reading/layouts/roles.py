"""Which column of a long table is which: by switch, else by heading, else by what it holds."""

import pandas as pd

from recsys_core.data.reading.headings import DISTANCE, PREDICTED, RANK, TRUTH, has_word
from recsys_core.data.reading.layouts.base import Reading
from recsys_core.data.reading.table import Column, Table, find, only, variety
from recsys_core.messages import InputError, Unsettled


def settle(reading: Reading) -> dict[str, Column]:
    table, options, noun = reading.table, reading.options, reading.noun
    chosen = {role: getattr(options, role) for role in ("user", "item", noun, "rank", "time")}
    at = reading.roles = {role: table.column(named) for role, named in chosen.items() if named is not None}
    if len(set(at.values())) < len(at):
        raise InputError("One column is chosen for two roles. Choose a different one for each.")
    needed = ["item"] if reading.layout == "one-person" else ["user", "item"]
    needed += [] if options.likes else [noun]
    for role in [*needed, "rank"] if noun == "score" else needed:
        if role not in at and (found := by_heading(role, reading.free)):
            at[role] = found
    if lacking := [role for role in needed if role not in at and (role != "score" or "rank" not in at)]:
        _by_contents(reading, [role for role in lacking if role != noun], noun in lacking)
    return at


def by_heading(role: str, free: list[Column]) -> Column | None:
    """A score goes by many names, so one telling word is enough."""
    free = [each for each in free if _may_hold(role, each.heading)]
    words = {"score": (PREDICTED, f"scores?|similarity|{DISTANCE}"), "rank": (RANK,)}.get(role, ())
    if named := find(role, free):
        return named
    for word in words:
        if found := [each for each in free if has_word(each.heading, word)]:
            return found[0] if role == "rank" else only(found, role)
    return find("name", free) if role == "user" else None


def _may_hold(role: str, heading: str) -> bool:
    """What is true is never the prediction, nor the other way round, and neither a rank nor an error is a score."""
    if has_word(heading, "err|errors?|diff|difference|residuals?"):
        return False
    if role == "score" and has_word(heading, RANK) and not has_word(heading, "scores?"):
        return False
    if has_word(heading, PREDICTED):
        return role != "rating"
    return role not in ("score", "rank") or not has_word(heading, TRUTH)


def has_both(table: Table) -> bool:
    """Whether it can serve as the held-out ratings and as the predictions."""
    rating = by_heading("rating", table.columns)
    words = f"{PREDICTED}|est|scores?|{RANK}"
    is_scored = any(has_word(each.heading, words) for each in table.columns if each is not rating)
    return bool(rating and not rating.names("score") and is_scored)


def _by_contents(reading: Reading, ids: list[str], lacks_value: bool) -> None:
    table, noun, at = reading.table, reading.noun, reading.roles
    if "user" in ids and "item" in at and find("title", reading.free) and at["item"].is_key:
        raise InputError(f"It seems to give the titles of items, and has no column for the user. {table.quote(0)}.")
    spare = [
        each for each in reading.free[:50] if each.filled and not each.names("time") and not _is_index(each, table)
    ]
    for each in spare[::-1]:  # long ids look like timestamps, but they stand first, and repeat or are needed
        may_be_id = each.position < 2 and (
            len(spare) <= len(ids) + lacks_value or (each.numbers and variety(each) < 0.5)
        )
        if each.is_time and not may_be_id:
            spare.remove(each)
    likely = _likely_values(spare, len(ids), reading) if lacks_value else []
    spare = [each for each in spare if each not in [*likely[-1:], *at.values()] and each.is_whole]
    at |= zip(ids, (each for each in spare if not each.names("rating", "score", "rank")))
    for role in (role for role in ids if role not in at):
        one = " to 'one-person' if one person gave them all" if role == "user" and noun == "rating" else ""
        raise InputError(f"There is no column for the {role}. {table.quote(0)}. Add one, or set layout{one}.")
    lack = f"There is no {noun} column. {table.quote(0)}. Add one with numbers in it, or set"
    if likely:
        at[noun], reading.is_guess = only(likely, noun), True
    elif lacks_value and noun == "rating" and ids and len(spare) > len(ids) + 1:
        raise InputError(f"Its answers are words. {table.quote(0)}. Write them as numbers, or as in 'Good (4)'.")
    elif lacks_value and noun == "rating":
        raise Unsettled(f"{lack} likes=True if every row is a like.", "likes", [True])
    elif lacks_value and "rank" not in at and any(each.heading for each in reading.free) and not reading.options.order:
        raise Unsettled(f"{lack} order to 'rows' if each user's best come first. Or set score.", "order", ["rows"])


def _likely_values(spare: list[Column], ids: int, reading: Reading) -> list[Column]:
    """The numbers after the ids. Of two without headings, the first is the rating and the second its prediction."""
    is_score, at = reading.noun == "score", reading.roles
    numeric = [each for each in spare if each.numbers and _may_hold(reading.noun, each.heading)]
    numeric = [each for each in numeric if not each.names("aside", "rating")] or numeric
    likely = [each for each in numeric if each not in spare[:ids]] or numeric * (len(spare) > ids)
    if not is_score:
        first = [each for each in numeric[:1] if each.size <= 10 and not each.is_sorted and len(spare) > ids]
        likely = [each for each in likely if each.size <= 100] or first or likely
    elif rank := next((each for each in likely if _counts_down(each, at.get("user", spare[0]))), None):
        at["rank"] = likely.pop(likely.index(rank))
    likely = [each for each in likely if len(set(each.head)) > 1] or likely[:1]
    if len(likely) == 2 and not likely[0].heading and len(spare) <= ids + 2:
        return likely[1:] if is_score else likely[:1]
    return likely


def _counts_down(column: Column, user: Column) -> bool:
    """1, 2, 3 or 0, 1, 2, down each user's rows."""
    places = pd.Series(user.head).groupby(user.head).cumcount()
    return bool(places.max() > 0) and column.numbers in (places.tolist(), (places + 1).tolist())


def _is_index(column: Column, table: Table) -> bool:
    """Row numbers or labels, as pandas, R and databases write them."""
    if column.position or (column.heading and not column.names("serial")):
        return False
    others = [each for each in table.columns[1:] if not each.is_time]
    are_ids = any(each.numbers for each in others[2:9]) and others[1].is_whole and variety(*others[:2]) > 0.9
    is_labelled = any(table.headings) and (not column.heading or len(others) < 2)
    return (is_labelled or (are_ids and (variety(others[0]) < 1 or column.head[0] == "0"))) and column.is_key
