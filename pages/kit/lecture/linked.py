"""What the link of an entry opens: a page, and that page's states under the lecture's conventions.

A link is never fetched. Only the name of its page and its parameters are read, so it may name any server.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode, urlsplit

from pages.kit.session import address, links
from pages.kit.session.history import States
from pages.kit.session.view import Caption
from pages.kit.session.visit import Visit
from pages.kit.state import BrowserState, State, default
from pages.kit.topic import Topic
from recsys_core import InputError
from recsys_core.lecture.lecture import CONVENTIONS
from recsys_core.messages import quoted
from recsys_core.practice.offers import MAIN_RESULT, Offer

LECTURE_PAGE = "lecture"
NUMERIC_CONVENTION = "threshold"
LOOKS = ("title", "question", "present", "embed")  # the parameters that change only how a page looks
NONSENSE = "nonsense"


@dataclass(frozen=True)
class LinkedPage:
    topic: Topic
    states: Mapping[type[State], State]  # those that the link or a convention sets
    caption: Caption
    overruled: tuple[str, ...]  # the labels of the lecture's conventions that differ from the link's own

    def offer(self) -> Offer | None:
        """Return the questions about the page, if it has any. Raise InputError if they are undefined."""
        return self.topic.offer(self.states) if self.topic.offer else None

    @property
    def ask(self) -> str:
        """The value of `ask`, or "" if the link opens an example. An exercise is a question without saying so."""
        is_exercise = self.topic.is_exercise and self.offer() is not None
        return self.caption.ask or (MAIN_RESULT if is_exercise else "")

    @property
    def is_about_larger_part(self) -> bool:
        """Whether the link changes only the experiment beneath a lesson, such as the one on real ratings."""
        changed = {kind for kind, state in self.states.items() if state != default(kind)}
        return bool(changed) and changed <= set(self.topic.larger_part_states) and not self.caption.ask

    def as_visit_states(self) -> States:
        return {(kind, ""): state for kind, state in self.states.items()}


def link_to(topic: Topic, states: Sequence[State], written: Mapping[str, str] | None = None) -> str:
    """Return the link that opens these states on a page, without a server. Raise InputError if it is too long.

    `written` has any plain parameters, such as `ask`.
    """
    parameters = links.with_version({state.kind: links.to_parameter(state) for state in states})
    return f"/{topic.path}?{urlencode(parameters | dict(written or {}))}"


def with_ask(link: str, ask: str) -> str:
    """Return the link with this value of `ask`, or with none if it is "". The rest stays as it was written."""
    pairs = written_pairs(link, without=["ask"])
    if ask:
        pairs.append(urlencode({"ask": ask}))
    path = link.partition("#")[0].partition("?")[0]
    return f"{path}?{'&'.join(pairs)}".removesuffix("?")


def written_pairs(link: str, without: Sequence[str]) -> list[str]:
    """Return each name=value of a link as it was written, but for those with these names."""
    return [pair for pair in _query(link).split("&") if pair and pair.partition("=")[0] not in without]


def parameters_of(link: str) -> dict[str, list[str]]:
    return parse_qs(_query(link), keep_blank_values=True)


def _query(link: str) -> str:
    return link.partition("#")[0].partition("?")[2]


def open_link(link: str, conventions: Sequence[tuple[str, str]], topics: list[Topic]) -> LinkedPage:
    """Return what a link opens, or raise InputError if any part of it cannot be used."""
    topic = _topic_of(link, topics)
    query = parameters_of(link)
    if address.is_incomplete(query):
        raise InputError("The table was too large for this address, so the link does not hold it. Use a smaller table.")
    trial = Visit(topic, topics)  # which only reads the link, and is never shown
    problems = address.read(trial, query)
    if problems:
        raise InputError(" ".join(problems).replace(", so this is the default example", ""))
    _check_all_are_read(query, trial)

    states = {}
    overruled = []
    for kind in topic.states:
        if issubclass(kind, BrowserState):
            continue
        own = trial.state(kind)
        changes = {name: _as_setting(name, value) for name, value in conventions if name in kind.model_fields}
        is_in_link = (kind, "") in trial.states
        is_unused = topic.is_exercise and not is_in_link  # a link to Practice may be for another part of that page
        if is_unused:
            continue
        overruled += [CONVENTIONS[name].label for name, value in changes.items() if getattr(own, name) != value]
        if is_in_link or own.changed(**changes) != default(kind):
            states[kind] = own.changed(**changes)
    caption = trial.state(Caption, topic.name)
    return LinkedPage(topic, states, caption, tuple(dict.fromkeys(overruled)))


def _as_setting(name: str, value: str) -> object:
    return float(value) if name == NUMERIC_CONVENTION else value


def _check_all_are_read(query: dict[str, list[str]], read: Visit) -> None:
    """Raise InputError for a parameter that the page ignores, such as lst=3,2 for list=3,2.

    Each page has parameters of its own. The page reads a parameter if nonsense in its place makes any difference.
    """
    for name in query.keys() - {*LOOKS, "v"}:
        trial = Visit(read.topic, read.topics)
        problems = address.read(trial, query | {name: [NONSENSE]})
        if not problems and trial.states == read.states:
            raise InputError(f"The page {read.topic.label} does not use {quoted(name)}. Correct it, or remove it.")


def _topic_of(link: str, topics: list[Topic]) -> Topic:
    """Return the page that a link names, or raise InputError."""
    try:
        parts = urlsplit(link)
        is_surely_ours = not parts.netloc or parts.port is not None or bool({"v", "present"} & set(parameters_of(link)))
    except ValueError:
        raise InputError("This link is damaged. Copy the whole address again.") from None
    name = parts.path.rstrip("/").rpartition("/")[2].removeprefix(".")
    by_path = {topic.path: topic for topic in topics if topic.name != LECTURE_PAGE and not topic.is_home}
    if name in by_path:
        return by_path[name]
    # The home page has no name, and nor has the front page of any other site. Behind a proxy it may be /lab/.
    is_front_page = not name or (bool(parts.netloc) and parts.path.endswith("/") and "v" in parameters_of(link))
    if is_front_page and is_surely_ours:
        return next(topic for topic in topics if topic.is_home)
    raise InputError(
        f"The link opens {quoted(name or parts.netloc)}, which is not a page that a lecture can show. "
        f"The pages are {', '.join(by_path)}. To mention another site, put its link inside a sentence."
    )
