"""States as link parameters and as saved files. docs/links.md defines both formats."""

import base64
import json
import zlib
from collections.abc import Mapping

from pages.kit.state import State
from recsys_core import limits
from recsys_core.messages import InputError, check_choice, shown

VERSION = 1
FORMAT = "recsys-lab"

Kinds = Mapping[str, type[State]]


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
    for kind in filter(parameters.__contains__, kinds):
        try:
            _check_version(parameters.get("v"))
            states.append(kinds[kind].read(_unpack(parameters[kind])))
        except InputError as error:
            problems.append(f"The link could not be opened, so this is the default example. {error}")
    return states, list(dict.fromkeys(problems))


def to_file(state: State) -> bytes:
    content = {"format": FORMAT, "version": VERSION, "kind": state.kind, "example": _fields(state)}
    data = json.dumps(content, ensure_ascii=False).encode() + b"\n"
    _check_size(data)
    return data


def from_file(data: bytes, kinds: Kinds) -> State:
    _check_size(data)
    advice = "Choose a file made by Save, under Share. Ratings and predictions go on the page Your data."
    content = _parse(data, f"This is not a saved example. {advice}")
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f"This is not a saved example. {advice}")
    _check_version(content.get("version"))
    check_choice("The kind of example", content.get("kind"), kinds)
    return kinds[content["kind"]].read(content.get("example"))


def _fields(state: State) -> object:
    """Checked, since nothing may be written that would not open. 4.0 is written as 4."""
    text = state.read(dict(state)).model_dump_json()
    return json.loads(text, parse_float=lambda digits: int(digits[:-2]) if digits.endswith(".0") else float(digits))


def _check_size(data: bytes) -> None:
    if len(data) > limits.EXAMPLE_BYTES:
        raise InputError(f"A saved example has a limit of {limits.EXAMPLE_BYTES:,} bytes. Shorten its labels.")


def _check_version(version: object) -> None:
    if version is None:
        raise InputError("It has lost its version. Ask for it again.")
    if version not in (VERSION, str(VERSION)):
        raise InputError(f"It is in format {shown(version)}, and this copy reads format {VERSION}. Update RecSys Lab.")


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
