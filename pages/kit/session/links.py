"""States as the parameters of a link, and as saved files. docs/links.md defines both formats.

A state becomes JSON. For a link, the JSON is then compressed and written in base64.
"""

import base64
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pages.kit.session import format_1, format_2, format_3
from pages.kit.session.view import Caption
from pages.kit.state import BrowserState, State
from recsys_core import limits
from recsys_core.messages import InputError, check_choice, quoted

VERSION = 4
FORMAT = "recsys-lab"

DAMAGED_LINK = "The link is damaged or incomplete. Copy the whole address again."
FOREIGN_FILE = (
    "This is not a saved example. Choose a file that was made with “Save as a file”, under Share. "
    "Upload ratings and predictions on the page Your data instead."
)

Kinds = Mapping[str, type[State]]


# Links.


@lru_cache(maxsize=256)
def to_parameter(state: State) -> str:
    """Return a state as the value of a link's parameter, or raise InputError if it is too large.

    Every field is written, so that a later change of defaults cannot change a link.
    """
    text = json.dumps(_fields(state), separators=(",", ":"), ensure_ascii=False).encode()
    parameter = pack(text)
    if len(parameter) > limits.LINK_CHARACTERS or len(text) > limits.EXAMPLE_BYTES:
        raise InputError(f"This example is longer than the limit of {limits.LINK_CHARACTERS:,} characters for a link.")
    return parameter


def pack(data: bytes) -> str:
    """Return the data compressed, in the characters that a link can hold."""
    compressed = zlib.compress(data, level=zlib.Z_BEST_COMPRESSION)
    return base64.urlsafe_b64encode(compressed).decode().rstrip("=")  # "=" is only padding


def is_packed(parameter: str) -> bool:
    """Return whether a parameter holds a state, even a damaged one. In base64, zlib's header starts in four ways."""
    return parameter.startswith(("eA", "eF", "eJ", "eN"))


def with_version(parameters: Mapping[str, str]) -> dict[str, str]:
    """Return the parameters after the number of their format. A link with no parameters needs none."""
    if not parameters:
        return {}
    return {"v": str(VERSION), **parameters}


def from_parameters(parameters: Mapping[str, str], kinds: Kinds, page: str = "") -> tuple[list[State], list[str]]:
    """Return the states in a link to this page, and a sentence for each one that could not be read."""
    kinds = _kinds_in_links(kinds)
    states: list[State] = []
    problems = []
    if parameters.get("v") == "1" and format_1.RANKING not in parameters:  # it stood for the defaults of format 1
        states += _read(format_1.RANKING, {}, kinds, version=1)
    changed_kind = format_3.KIND_OF_PAGE.get(page)
    if parameters.get("v") in ("1", "2", "3") and changed_kind and changed_kind not in parameters:
        states += _read(changed_kind, {}, kinds, version=3)
    for kind in dict.fromkeys((*kinds, format_1.RANKING, *format_3.MIGRATIONS)):  # without repeats
        if kind not in parameters:
            continue
        try:
            version = _version(parameters.get("v"))
            states += _read(kind, _parse_json(unpack(parameters[kind]), DAMAGED_LINK), kinds, version)
        except InputError as error:
            problems.append(f"The link could not be opened, so this is the default example. {error}")
    states += format_2.second_table_settings(states, kinds)
    return states, list(dict.fromkeys(problems))  # in the same order, without repeats


def unpack(parameter: str, longest: int = limits.LINK_CHARACTERS, most_bytes: int = limits.EXAMPLE_BYTES) -> bytes:
    """Return the data that `pack` was given, or raise InputError."""
    if len(parameter) > longest:
        raise InputError(f"The link is longer than the limit of {longest:,} characters. Ask for a file.")
    unpacker = zlib.decompressobj()
    try:
        compressed = base64.urlsafe_b64decode(parameter + "==")  # puts back the padding. Too much does no harm
        data = unpacker.decompress(compressed, most_bytes + 1)  # it stops there, to protect the memory
    except (ValueError, zlib.error):
        raise InputError(DAMAGED_LINK) from None
    if not unpacker.eof:  # the checksum comes last, so a link that was cut short never reaches it
        raise InputError(DAMAGED_LINK)
    return data


# Files.


@dataclass(frozen=True)
class SavedExample:
    page: object  # the name of the page that it was saved on, which format 1 did not record
    states: list[State]
    caption: Caption


def to_file(page: str, states: Sequence[State], caption: Caption | None = None) -> bytes:
    content: dict[str, object] = {"format": FORMAT, "version": VERSION, "page": page}
    if caption:
        content |= caption.written
    content["examples"] = {state.kind: _fields(state) for state in states}
    data = json.dumps(content, ensure_ascii=False).encode() + b"\n"
    _check_size(data)
    return data


def from_file(data: bytes, kinds: Kinds) -> SavedExample:
    """Return what a saved file holds, or raise InputError."""
    _check_size(data)
    content = _parse_json(data, FOREIGN_FILE)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(FOREIGN_FILE)
    version = _version(content.get("version"))
    examples = content.get("examples")
    if version == 1:
        examples = {str(content.get("kind")): content.get("example")}
    if not examples or not isinstance(examples, dict):
        raise InputError(FOREIGN_FILE)

    kinds = _kinds_in_links(kinds)
    states = []
    for kind, fields in examples.items():
        states += _read(kind, fields, kinds, version)
    states += format_2.second_table_settings(states, kinds)
    return SavedExample(content.get("page"), states, Caption.from_words(content))


def _check_size(data: bytes) -> None:
    if len(data) > limits.EXAMPLE_BYTES:
        raise InputError(f"A saved example has a limit of {limits.EXAMPLE_BYTES:,} bytes. Shorten its labels.")


# What links and files share.


def _kinds_in_links(kinds: Kinds) -> Kinds:
    return {name: kind for name, kind in kinds.items() if not issubclass(kind, BrowserState)}


def _fields(state: State) -> object:
    """Return a state's fields, for JSON. They are checked first, since nothing may be written that would not open."""
    checked = state.read(state.model_dump())
    return json.loads(checked.model_dump_json(), parse_float=_shortest_number)


def _shortest_number(digits: str) -> float:
    """Return 4.0 as 4, which makes a link shorter."""
    if digits.endswith(".0"):
        return int(digits.removesuffix(".0"))
    return float(digits)


def _read(kind: str, fields: object, kinds: Kinds, version: int) -> list[State]:
    """Return the states that one example of this version becomes."""
    states = []
    for new_kind, new_fields in upgraded(kind, fields, version).items():
        check_choice("The kind of example", new_kind, kinds)
        states.append(kinds[new_kind].read(new_fields))
    return states


def upgraded(kind: str, fields: object, version: int) -> Mapping[str, object]:
    """Return the fields of each example that one example of this version becomes in the current version, by kind."""
    if version == 1 and kind == format_1.RANKING:
        return format_1.split_ranking(fields)
    if version <= 2:
        fields = format_2.upgraded(kind, fields)
    if version <= 3:
        return format_3.upgraded(kind, fields)
    return {kind: fields}


def _version(written: object) -> int:
    """Return the number of a format, or raise InputError if this copy cannot read it."""
    if written is None:
        raise InputError("Its version number is missing. Ask the sender for a new copy.")
    for version in range(1, VERSION + 1):
        if written in (version, str(version)):
            return version
    raise InputError(
        f"It uses format {quoted(written)}, but this app reads only the formats 1 to {VERSION}. Update RecSys Lab."
    )


def _parse_json(data: bytes, problem: str) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise InputError(problem) from None
