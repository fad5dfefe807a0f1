"""What the heading of a column means.

A role is what a column is for, such as "user", "item" or "rating". This module knows the usual names for each role:

    names_role("movieId", "item") is True
    find("rating", ["userId", "movieId", "Stars (1-5)"]) == 2
"""

import re
from collections.abc import Sequence

# Patterns for one word of a heading, to give to `has_word`. Each lists words with | between them. In them, "s?" is an
# "s" that may be missing, and "\w*" is any ending.
RANK = r"rank\w*|rnk|position"
TRUTH = r"tru(e|th)|actual|real|gold|target|label|observed"
PREDICTED = r"pred\w*|estimat\w*|y?hat"
DISTANCE = r"dist|distances?|dissimilarity|loss|cost"
QUERY = r"query|qid"
RELEVANCE = r"relevance|rel|judge?ment"
SUMMARY = r"totals?|sums?|averages?|avg|means?|median|mode|min(imum)?|max(imum)?|counts?|n|std|sd"
COUNTS = (
    r"(play|listen|view|click|visit|purchase|order|download|stream|read)(s|counts?)?|counts?|cnt|freq(uency)?"
    r"|quantity|qty|hours|minutes|playtime|times|interactions|checkins"
)

# Words that may stand beside a word for counts, as in "number of plays".
_BESIDE_COUNTS = r"n|nb|no|num|number|of|total|played|listened|watched|spent|forever|page|user|item|per|day|week|month"

# Words that surely name a summary, unlike "Max", and words that may stand beside them, as in "average per user".
_TOTAL = r"totals?|sums?|averages?|avg|means?|median|counts?|std|stdev|variance"
_BESIDE_TOTAL = (
    r"grand|overall|users?|items?|movies?|films?|books?|rows?|col(umn)?s?|ratings?|scores?|stars|per|of|by|all"
)

# A scale such as "1-10" or "0.5 to 5".
_SCALE_FROM_TO = re.compile(
    r"""
    (?<![\d.])                   # not in the middle of a number
    (?P<low> [01] | 0\.5)        # 0, 1 or 0.5
    [ ]? (?:-|–|to|\.\.) [ ]?    # a dash, "to" or two dots
    (?P<high> \d{1,3})           # up to three digits
    (?![\d.])                    # which are the whole number
    """,
    re.VERBOSE,
)
# A scale such as "out of 20" or "/20".
_SCALE_OUT_OF = re.compile(
    r"""
    (?: out[ _]of[ _]? | /[ ]? )   # "out of", "out_of" or a slash
    (?P<high> \d{1,3})             # up to three digits
    (?![\d.])                      # which are the whole number
    """,
    re.IGNORECASE | re.VERBOSE,
)

_IGNORED_IN_A_NAME = re.compile(
    r":(token|float)(_seq)?$"  # the type that the library RecBole adds, as in "user_id:token"
    r"|\(.*\)|\[[\d\W]*\]"  # a remark in brackets, as in "Rating (1-5)"
    r"|[\W_]"  # spaces and signs
)

MAX_CELLS_CHECKED = 40  # in a row that may hold headings
MAX_CHARACTERS_CHECKED = 200  # in a heading


def _with_id_endings(stems: str) -> str:
    """Return the names for a column of ids. For "user" they are "userid user useridx" and so on."""
    names = []
    for stem in stems.split():
        for ending in ("id", "", "idx", "index", "no", "key", "name"):
            names.append(stem + ending)
    return " ".join(names)


_USER_IDS = _with_id_endings(
    "user customer reviewer member student person respondent participant rater query visitor viewer "
    "learner critic diner listener shopper buyer"
)
_ITEM_IDS = _with_id_endings(
    "item movie film product book song track artist anime game joke business doc document corpus article"
)

# The usual names for each role, the best first. Each is written as the function `key` would return it.
_NAMES_AS_TEXT = {
    "user": f"{_USER_IDS} uid qid topic topicid sessionid playlistid clientid benutzer nutzer utilisateur usuario",
    "item": f"{_ITEM_IDS} iid isbn asin parentasin const letterboxduri movietitle title artikel produkt pelicula",
    "rating": (
        "rating ratings myrating yourrating yourated actual actualrating truerating true truth ytrue ytest "
        "groundtruth target y gold observed rui rate stars star starrating bookrating userrating overall relevance rel "
        "grade label bewertung note nota vote truescore score value weight plays playcount listencount"
    ),
    "score": "prediction predicted predictedrating predictedscore pred ypred est estimate estimated score scores",
    "rank": "rank ranking position pos order",
    "model": "model algorithm algo recommender system run modelname runid",
    "title": "title movietitle itemtitle moviename itemname productname name",
    "genres": "genres genre categories category",
    # A person's name, in a survey.
    "name": "name yourname fullname firstname nickname whatisyourname",
    "time": (
        "recordeddate timestamp time date datetime unixtime createdat ts starttime completiontime startdate "
        "enddate lastmodifiedtime zeitstempel daterated unixreviewtime"
    ),
    # A column that numbers the rows.
    "serial": "responseid respondent id index unnamed0 rownames no nr",
    # A column of a survey that is about the person or the form, and holds no ratings.
    "aside": (
        "finished status yearofstudy semester id index unnamed0 rownames no nr age howoldareyou grade gender year "
        "email emailaddress duration durationinseconds progress responseid score totalscore totalpoints"
    ),
}
_NAMES = {role: text.split() for role, text in _NAMES_AS_TEXT.items()}


def key(heading: str) -> str:
    """Return the form in which headings are compared. "User ID", "user_id:token" and "userId" all give "userid"."""
    return _IGNORED_IN_A_NAME.sub("", heading[:MAX_CHARACTERS_CHECKED].casefold())


def find(role: str, headings: Sequence[str]) -> int | None:
    """Return the position of the heading that best names the role, or None if no heading names it."""
    keys = [key(heading) for heading in headings]
    present = set(keys)
    for name in _NAMES[role]:
        if name in present:
            return keys.index(name)
    return None


def names_role(heading: str, *roles: str) -> bool:
    """Return whether the heading is a usual name for one of the roles, or the plural of such a name."""
    name = key(heading)
    singular = name.removesuffix("s")
    return any(name in _NAMES[role] or singular in _NAMES[role] for role in roles)


def roles_named_in(row: Sequence[str]) -> set[str]:
    """Return the main roles that a row's cells name. The set is empty unless at least two cells name a role.

    One such cell is not enough to show that the row holds headings, since a film can be called "Star".
    """
    words = [cell for cell in row[:MAX_CELLS_CHECKED] if cell.strip("0123456789.")]  # not empty, and not a number
    positions = {}
    for role in ("user", "item", "rating", "score", "rank"):
        position = find(role, words)
        if position is not None:
            positions[role] = position
    cells_with_a_role = set(positions.values())  # one cell, such as "score", can name two roles
    return set(positions) if len(cells_with_a_role) > 1 else set()


def has_word(heading: str, pattern: str) -> bool:
    """Return whether a whole word of the heading matches the pattern."""
    return any(re.fullmatch(pattern, word) for word in _words(heading))


def names_counts(heading: str) -> bool:
    """Return whether the whole heading says that it counts something, as "n_plays" does and "view_score" does not."""
    if not has_word(heading, COUNTS):
        return False
    return all(re.fullmatch(f"{COUNTS}|{_BESIDE_COUNTS}", word) for word in _words(heading))


def is_total(label: str) -> bool:
    """Return whether a label names a sum or a mean, as "Total" and "user_avg" do and "Mean Girls" does not."""
    # One word such as "total", with any number of words such as "grand" or "user" before it and after it.
    return bool(re.fullmatch(f"({_BESIDE_TOTAL})*({_TOTAL})({_BESIDE_TOTAL})*", key(label)))


def stated_scale(heading: str) -> tuple[float, float] | None:
    """Return the ends of the scale in a heading such as "Rating (1-10)" or "Marks out of 20", if it states one."""
    low: float
    if match := _SCALE_FROM_TO.search(heading):
        low = float(match["low"])
    elif match := _SCALE_OUT_OF.search(heading):
        low = 0
    else:
        return None
    high = float(match["high"])
    return (low, high) if low < high else None


def _words(heading: str) -> list[str]:
    """Return the words of a heading, in lower case. Both "playCount" and "play_count" have two."""
    # A word is small letters, perhaps after one capital, or else it is all capitals.
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", heading)]
