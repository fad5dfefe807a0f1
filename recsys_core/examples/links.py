"""Examples as link parameters and as saved files. docs/links.md defines both formats."""

import base64
import json
import zlib
from collections.abc import Mapping

from recsys_core import limits
from recsys_core.errors import InputError, shown
from recsys_core.examples.kinds import KINDS, Example, checked

VERSION = 1
FORMAT = "recsys-lab"


def to_parameter(kind: str, example: Example) -> str:
    """Every field is written, so that a later change of defaults cannot change a link."""
    text = json.dumps(_short(checked(kind, example)), separators=(",", ":"), ensure_ascii=False).encode()
    parameter = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(parameter) > limits.LINK_CHARACTERS or len(text) > limits.EXAMPLE_BYTES:
        raise InputError(f"This example is past the limit of {limits.LINK_CHARACTERS:,} characters for a link.")
    return parameter


def from_parameters(parameters: Mapping[str, str]) -> tuple[dict[str, Example], list[str]]:
    """The examples in a link, and a sentence for each one that could not be read."""
    examples, problems = {}, []
    for kind in KINDS:
        if kind in parameters:
            try:
                _check_version(parameters.get("v"))
                examples[kind] = checked(kind, _unpack(parameters[kind]))
            except InputError as error:
                problems.append(f"The link could not be opened, so this is the default example. {error}")
    return examples, list(dict.fromkeys(problems))


def to_file(kind: str, example: Example) -> bytes:
    content = {"format": FORMAT, "version": VERSION, "kind": kind, "example": _short(checked(kind, example))}
    data = json.dumps(content, ensure_ascii=False).encode() + b"\n"
    _check_size(data)
    return data


def from_file(data: bytes) -> tuple[str, Example]:
    _check_size(data)
    advice = "Choose a file made by Save, under Share. Ratings and predictions go on the page Your data."
    content = _parse(data, f"This is not a saved example. {advice}")
    if not isinstance(content, dict) or content.get("format") != FORMAT or not isinstance(content.get("kind"), str):
        raise InputError(f"This is not a saved example. {advice}")
    _check_version(content.get("version"))
    return content["kind"], checked(content["kind"], content.get("example"))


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


def _short(value: object) -> object:
    """4.0 as 4."""
    if isinstance(value, dict):
        return {name: _short(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_short(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value
