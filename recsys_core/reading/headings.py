"""What a heading means."""

import re
from collections.abc import Sequence

RANK = r"rank\w*|rnk|position"
TRUTH = r"tru(e|th)|actual|real|gold|target|label|observed"
PREDICTED = r"pred\w*|estimat\w*|y?hat"
DISTANCE = r"dist|distances?|dissimilarity|loss|cost"
COUNTS = r"(play|listen|view|click|visit|purchase|order|download|stream|read)(s|counts?)?|counts?|cnt|freq(uency)?"
COUNTS += r"|quantity|qty|hours|minutes|playtime|times|interactions|checkins"
_WITH_COUNTS = r"n|nb|no|num|number|of|total|played|listened|watched|spent|forever|page|user|item|per|day|week|month"
QUERY = r"query|qid"
RELEVANCE = r"relevance|rel|judge?ment"
SUMMARY = r"totals?|sums?|averages?|avg|means?|median|mode|min(imum)?|max(imum)?|counts?|n|std|sd"
_SUMMARY = r"totals?|sums?|averages?|avg|means?|median|counts?|std|stdev|variance"
_OF_WHAT = r"grand|overall|users?|items?|movies?|films?|books?|rows?|col(umn)?s?|ratings?|scores?|stars|per|of|by|all"


def _ids(stems: str) -> str:
    return " ".join(stem + end for stem in stems.split() for end in ("id", "", "idx", "index", "no", "key", "name"))


# In lower case without spaces or signs, best first.
_ROLES = {
    "user": _ids("user customer reviewer member student person respondent participant rater query visitor viewer")
    + " "
    + _ids("learner critic diner listener shopper buyer")
    + " uid qid topic topicid sessionid playlistid clientid benutzer nutzer utilisateur usuario",
    "item": _ids("item movie film product book song track artist anime game joke business doc document corpus article")
    + " iid isbn asin parentasin const letterboxduri movietitle title artikel produkt pelicula",
    "rating": "rating ratings myrating yourrating yourated actual actualrating truerating true truth ytrue ytest "
    "groundtruth target y gold observed rui rate stars star starrating bookrating userrating overall relevance rel "
    "grade label bewertung note nota vote truescore score value weight plays playcount listencount",
    "score": "prediction predicted predictedrating predictedscore pred ypred est estimate estimated score scores",
    "rank": "rank ranking position pos order",
    "model": "model algorithm algo recommender system run modelname runid",
    "title": "title movietitle itemtitle moviename itemname productname name",
    "genres": "genres genre categories category",
    "name": "name yourname fullname firstname nickname whatisyourname",
    "time": "recordeddate timestamp time date datetime unixtime createdat ts starttime completiontime startdate "
    "enddate lastmodifiedtime zeitstempel daterated unixreviewtime",
    "serial": "responseid respondent id index unnamed0 rownames no nr",
    "aside": "finished status yearofstudy semester id index unnamed0 rownames no nr age howoldareyou grade gender year "
    "email emailaddress duration durationinseconds progress responseid score totalscore totalpoints",
}
_NAMES = {role: names.split() for role, names in _ROLES.items()}


def find(role: str, headings: Sequence[str]) -> int | None:
    """The place of the heading that best names the role."""
    keys = {key(heading): place for place, heading in reversed(list(enumerate(headings)))}
    return next((keys[name] for name in _NAMES[role] if name in keys), None)


def names(heading: str, *roles: str) -> bool:
    forms = {(bare := key(heading)), bare.removesuffix("s")}
    return any(not forms.isdisjoint(_NAMES[role]) for role in roles)


def roles(row: Sequence[str]) -> set[str]:
    """The roles that a row's cells name, if it names at least two."""
    words = [cell for cell in row[:40] if cell.strip("0123456789.")]
    found = {role: find(role, words) for role in ("user", "item", "rating", "score", "rank")}
    return {role for role, at in found.items() if at is not None} if len(set(found.values()) - {None}) > 1 else set()


def has_word(heading: str, pattern: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in _words(heading))


def names_counts(heading: str) -> bool:
    """Return whether the whole heading says that it counts something, as "n_plays" does and "view_score" does not."""
    words = _words(heading)
    return has_word(heading, COUNTS) and all(re.fullmatch(f"{COUNTS}|{_WITH_COUNTS}", word) for word in words)


def is_total(label: str) -> bool:
    """Return whether a label names a sum or a mean, as "Total" and "user_avg" do and "Mean Girls" does not."""
    return bool(re.fullmatch(f"({_OF_WHAT})*({_SUMMARY})({_OF_WHAT})*", key(label)))


def stated_scale(heading: str) -> tuple[float, float] | None:
    """Return the scale in a heading such as "Rating (1-10)" or "Marks out of 20"."""
    if found := re.search(r"(?<![\d.])([01]|0\.5) ?(?:-|–|to|\.\.) ?(\d{1,3})(?![\d.])", heading):
        low, high = float(found[1]), float(found[2])
    elif found := re.search(r"(?i)(?:out[ _]of[ _]?|/ ?)(\d{1,3})(?![\d.])", heading):
        low, high = 0, float(found[1])
    else:
        return None
    return (low, high) if low < high else None


def _words(heading: str) -> list[str]:
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", heading)]


def key(heading: str) -> str:
    """Without a RecBole type or a remark in brackets: "user_id:token" and "Rating (1-5)"."""
    return re.sub(r":(token|float)(_seq)?$|\(.*\)|\[[\d\W]*\]|[\W_]", "", heading[:200].casefold())
