"""States as link parameters and as saved files. docs/links.md defines both formats."""

import base64
import json
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache

from pages.kit.session import format_1, format_2
from pages.kit.session.caption import Caption
from pages.kit.state import State
from recsys_core import limits
from recsys_core.messages import InputError, check_choice, quoted

VERSION = 3
FORMAT = "recsys-lab"

Kinds = Mapping[str, type[State]]


@lru_cache(maxsize=256)
def to_parameter(state: State) -> str:
    """Every field is written, so that a later change of defaults cannot change a link."""
    text = json.dumps(_fields(state), separators=(",", ":"), ensure_ascii=False).encode()
    parameter = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(parameter) > limits.LINK_CHARACTERS or len(text) > limits.EXAMPLE_BYTES:
        raise InputError(f"This example is past the limit of {limits.LINK_CHARACTERS:,} characters for a link.")
    return parameter


def from_parameters(parameters: Mapping[str, str], kinds: Kinds) -> tuple[list[State], list[str]]:
    """The states in a link, and a sentence for each one that could not be read."""
    states, problems = [], []
    is_old = parameters.get("v") == "1"
    for kind in (each for each in (*kinds, format_1.RANKING) if each in parameters):
        try:
            version = _version(parameters.get("v"))
            states += _read(kind, _unpack(parameters[kind]), kinds, version)
        except InputError as error:
            problems.append(f"The link could not be opened, so this is the default example. {error}")
    if is_old and format_1.RANKING not in parameters:  # it stood for the defaults of its day
        states = _read(format_1.RANKING, {}, kinds, 1) + states
    return states, list(dict.fromkeys(problems))


def to_file(page: str, states: Sequence[State], caption: Caption | None = None) -> bytes:
    examples = {state.kind: _fields(state) for state in states}
    content = {
        "format": FORMAT,
        "version": VERSION,
        "page": page,
        **(caption or Caption()).written,
        "examples": examples,
    }
    data = json.dumps(content, ensure_ascii=False).encode() + b"\n"
    _check_size(data)
    return data


def from_file(data: bytes, kinds: Kinds) -> tuple[object, list[State]]:
    """The page that it was saved on, which format 1 did not record, and its states."""
    _check_size(data)
    foreign = "This is not a saved example. Choose a file made by Save, under Share. "
    foreign += "Ratings and predictions go on the page Your data."
    content = _parse(data, foreign)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(foreign)
    version = _version(content.get("version"))
    examples = {str(content.get("kind")): content.get("example")} if version == 1 else content.get("examples")
    if not examples or not isinstance(examples, dict):
        raise InputError(foreign)
    return content.get("page"), [state for each in examples.items() for state in _read(*each, kinds, version)]


def caption_in(saved: bytes) -> Caption:
    """Of a file that `from_file` has opened."""
    return Caption.read(json.loads(saved))


def _read(kind: str, fields: object, kinds: Kinds, version: int) -> list[State]:
    if version == 1 and kind == format_1.RANKING:
        return [kinds[name].read(each) for name, each in format_1.ranking(fields).items()]
    check_choice("The kind of example", kind, kinds)
    return [kinds[kind].read(fields if version == VERSION else format_2.upgraded(kind, fields))]


def _fields(state: State) -> object:
    """Checked, since nothing may be written that would not open. 4.0 is written as 4."""
    text = state.read(state.model_dump()).model_dump_json()
    return json.loads(text, parse_float=lambda digits: int(digits[:-2]) if digits.endswith(".0") else float(digits))


def _check_size(data: bytes) -> None:
    if len(data) > limits.EXAMPLE_BYTES:
        raise InputError(f"A saved example has a limit of {limits.EXAMPLE_BYTES:,} bytes. Shorten its labels.")


def _version(written: object) -> int:
    """Return the number of a format that this copy can read."""
    if written is None:
        raise InputError("It has lost its version. Ask for it again.")
    for version in range(1, VERSION + 1):
        if written in (version, str(version)):
            return version
    raise InputError(f"It is in format {quoted(written)}, and this copy reads up to {VERSION}. Update RecSys Lab.")


def _unpack(parameter: str) -> object:
    damaged = "It is damaged or cut short. Copy the whole address again."
    if len(parameter) > limits.LINK_CHARACTERS:
        raise InputError(f"It is past the limit of {limits.LINK_CHARACTERS:,} characters. Ask for a saved file.")
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(parameter + "=="), limits.EXAMPLE_BYTES + 1)
    except (ValueError, zlib.error):
        raise InputError(damaged) from None
    if not unpacker.eof:  # the checksum comes last
        raise InputError(damaged)
    return _parse(text, damaged)


def _parse(data: bytes, problem: str) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise InputError(problem) from None
