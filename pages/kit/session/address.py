"""The address bar: the link that a visit starts from, and the link that follows its edits.

A copied or bookmarked address opens the same examples. docs/links.md lists the parameters.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

from pages.kit.session import links
from pages.kit.session.view import Caption, View
from pages.kit.session.visit import Visit
from pages.kit.state import BrowserState, State, default
from pages.kit.topic import Topic
from recsys_core import InputError, limits
from recsys_core.messages import quoted

# The slot for the settings that a reader had before they opened a case. The address has them as `ndcg.behind-case`.
BEHIND_CASE = "behind-case"


def read(visit: Visit, query: Mapping[str, Sequence[str]]) -> list[str]:
    """Give a new visit the states that its address asks for. Return a sentence for each part that cannot be used."""
    topic = visit.topic
    parameters, by_hand = _split(query, topic, visit.kinds)
    states, problems = links.from_parameters(parameters, visit.kinds, topic.name)

    if case := parameters.get("case"):
        try:
            states.append(_open_case(topic, case))
        except InputError as problem:
            problems.append(str(problem))

    if topic.read_written_link:
        written_states, written_problems = topic.read_written_link(by_hand, {type(state): state for state in states})
        states += written_states
        problems += written_problems
    if "list" in by_hand and "list" not in topic.written_parameters:
        problems.append("This page cannot show a list. Use the address of a ranking lesson, such as /ndcg?list=RNR.")

    is_presenting = parameters.get("present") == "1"
    states.append(View(is_presenting=is_presenting))
    visit.states = {(type(state), ""): state for state in states}
    for settings in _behind_cases(parameters, visit.kinds):
        visit.states[type(settings), BEHIND_CASE] = settings
    try:
        visit.states[Caption, topic.name] = Caption.from_words(parameters)
    except InputError as problem:
        problems.append(f"The link's own title and question were not used. {problem}")
    if visit.state(Caption, topic.name).ask and not topic.offer:
        problems.append(
            "This page has no number to ask for. Use ask=1 on a lesson with a calculation, such as /ndcg?ask=1."
        )
    return problems


def _split(
    query: Mapping[str, Sequence[str]], topic: Topic, kinds: links.Kinds
) -> tuple[dict[str, str], dict[str, str]]:
    """Return the parameters that any page reads, and those for the page's own reader of links written by hand.

    In the first, the last of a repeated parameter counts. In the second, each value of it is a line.
    One name can be in both: `ranks=1,4,2` is written by hand, and `ranks=eNqr...` is the table of /sampling.
    """
    general = {}
    by_hand = {}
    for name, values in query.items():
        packed = values
        written = values
        if name in topic.written_parameters and name in kinds:
            packed = [value for value in values if links.is_packed(value)]
            written = [value for value in values if not links.is_packed(value)]
        if packed:
            general[name] = packed[-1]
        if written:
            by_hand[name] = "\n".join(written)
    return general, by_hand


def _behind_cases(parameters: Mapping[str, str], kinds: links.Kinds) -> list[State]:
    """Return the settings that wait behind the link's open cases."""
    suffix = f".{BEHIND_CASE}"
    by_kind = {name.removesuffix(suffix): value for name, value in parameters.items() if name.endswith(suffix)}
    if not by_kind:
        return []
    states, _ = links.from_parameters(by_kind | {"v": parameters.get("v", "")}, kinds)
    return states


def _open_case(topic: Topic, name: str) -> State:
    if not topic.open_case:
        raise InputError(f"This page has no example called {quoted(name)}. Use the address of the example's lesson.")
    return topic.open_case(name)


def is_incomplete(query: Mapping[str, Sequence[str]]) -> bool:
    """Return whether an address says that its page's example did not fit in it."""
    # `write` then adds had=edits. The parameter may hold several words, joined by "-".
    return any("edits" in value.split("-") for value in query.get("had", ()))


@dataclass(frozen=True)
class Address:
    query: str
    is_incomplete: bool  # whether the open page's example is too large for it


def write(visit: Visit) -> Address:
    """Return the address with every edited state that fits, starting with those of the open page."""
    of_this_page = {}  # by the name of their parameter
    of_other_pages = {}
    for kind in visit.kinds.values():
        for slot, name in (("", kind.kind), (BEHIND_CASE, f"{kind.kind}.{BEHIND_CASE}")):
            state = visit.state(kind, slot)
            if not _belongs_in_address(state):
                continue
            if kind in visit.topic.states:
                of_this_page[name] = state
            else:
                of_other_pages[name] = state

    encoded = {}
    characters_left = limits.LINK_CHARACTERS
    for name, state in (of_this_page | of_other_pages).items():
        with suppress(InputError):  # it is too large for any link
            parameter = links.to_parameter(state)
            if len(parameter) <= characters_left:
                encoded[name] = parameter
                characters_left -= len(parameter)

    is_incomplete = any(name not in encoded for name in of_this_page)
    if is_incomplete:
        encoded["had"] = "edits"
    parameters = links.with_version(encoded)
    if visit.state(View).is_presenting:
        parameters["present"] = "1"
    parameters |= visit.state(Caption, visit.topic.name).written
    if visit.topic.write_link:
        parameters |= visit.topic.write_link({kind: visit.state(kind) for kind in visit.topic.states})
    return Address(urlencode(parameters), is_incomplete)


def _belongs_in_address(state: State) -> bool:
    return not isinstance(state, BrowserState) and state != default(type(state))
