"""The address bar follows the visit, so that a reload or a restart loses nothing, or can say what it lost."""

from contextlib import suppress

import streamlit as st

from pages.kit import text
from pages.kit.session import links, visit
from pages.kit.session.caption import Caption
from pages.kit.session.visit import Perishable, Visit
from pages.kit.state import State, default
from recsys_core import InputError, limits
from recsys_core.messages import quoted


def read(fresh: Visit) -> None:
    """Only when a visit starts. After that, the address may be older than the visit."""
    states, fresh.link_problems = links.from_parameters(st.query_params.to_dict(), fresh.kinds)
    if name := st.query_params.get("case"):
        offered = fresh.topic.cases(fresh.topic.read("cases.toml")) if fresh.topic.cases else {}
        if name in offered:
            states.append(offered[name])
        else:
            fix = f"It has: {', '.join(offered)}." if offered else "Put the name of a lesson before it."
            fresh.link_problems.append(f"This page has no case called {quoted(name)}. {fix}")
    if fresh.topic.by_hand:
        by_name = {name: "\n".join(st.query_params.get_all(name)) for name in st.query_params}
        written, problems = fresh.topic.by_hand(by_name, {type(state): state for state in states})
        states, fresh.link_problems = states + written, fresh.link_problems + problems
    elif "list" in st.query_params:
        fresh.link_problems.append(
            "This page takes no list. Put the name of a ranking lesson before it, such as /ndcg?list=."
        )
    fresh.states = {type(state): state for state in states}
    fresh.presenting = st.query_params.get("present") == "1"
    fresh.room = st.query_params.get("code", "")[:40]
    try:
        fresh.captions = _captions(st.query_params.to_dict(), fresh.topic.name)
    except InputError as problem:
        fresh.link_problems.append(f"The link's own words were not used. {problem}")
    if lost := [each.value for each in Perishable if each.name in st.query_params.get("had", "").split("-")]:
        fresh.problems.append(f"This visit had to start afresh, after a reload, a restart or a break. {' '.join(lost)}")
        st.toast("Some work was lost. The top of the page says what.", duration="long")  # which may be out of sight


def _captions(query: dict[str, str], this_page: str) -> dict[str, Caption]:
    """Return each page's own words. Those of this page are `title` and `question`, and others are like `mae.title`."""
    by_page: dict[str, dict[str, str]] = {}
    for parameter, words in query.items():
        page, _, name = parameter.rpartition(".")
        by_page.setdefault(page or this_page, {})[name] = words
    return {page: Caption.read(values) for page, values in by_page.items()}


def _captions_of_other_pages(now: Visit) -> dict[str, str]:
    others = {page: caption for page, caption in now.captions.items() if page != now.topic.name}
    return {f"{page}.{name}": words for page, caption in others.items() for name, words in caption.written.items()}


def parameters(encoded: dict[str, str]) -> dict[str, str]:
    return {"v": str(links.VERSION), **encoded} if encoded else {}


def wanted() -> tuple[dict[str, str], list[type[State]]]:
    """Parameters for every edited state that fits, this page's first, and the states that do not fit."""
    now, room = visit.current(), limits.LINK_CHARACTERS
    edited = [kind for kind in now.kinds.values() if kind in now.states and now.states[kind] != default(kind)]
    encoded = {}
    for kind in sorted(edited, key=lambda kind: kind not in now.topic.states):
        with suppress(InputError):
            if len(parameter := links.to_parameter(now.states[kind])) <= room:
                encoded[kind.kind], room = parameter, room - len(parameter)
    left_out = [kind for kind in edited if kind.kind not in encoded]
    if had := now.perishable | ({Perishable.edits} if left_out else set()):
        encoded["had"] = "-".join(sorted(each.name for each in had))
    view = {"present": "1" * now.presenting, "code": now.room} | now.caption.written | _captions_of_other_pages(now)
    return parameters(encoded) | {name: value for name, value in view.items() if value}, left_out


def write() -> None:
    if (found := wanted()[0]) != st.query_params.to_dict():
        st.query_params.from_dict(found)


def show_link_problems() -> None:
    now = visit.current()
    now.opened_with = dict(now.states) if now.link_problems else None
    if now.link_problems:
        with st.container(key="link-problems"):
            while now.link_problems:
                text.warning(now.link_problems.pop())


def _hide_past_link_problems() -> None:
    """An edit redraws only a part of the page. The problems keep their space, so that nothing moves under a drag."""
    now = visit.current()
    if now.opened_with is None:
        return
    if any(state != now.opened_with.get(kind, default(kind)) for kind, state in now.states.items()):
        st.html("<style>.st-key-link-problems { visibility: hidden; }</style>")


def warn() -> None:
    _hide_past_link_problems()
    if left_out := wanted()[1]:
        whose = "This example is" if left_out[0] in visit.current().topic.states else "Your edits on another page are"
        st.warning(f"{whose} too large for the address bar, so a reload would lose work. Save a file, under Share.")


def write_and_warn() -> None:
    write()
    warn()
