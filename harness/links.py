"""Writes links that open a page on a chosen example, in the format that docs/links.md defines.

    link("train", train={"epochs": 2})  ->  "train?v=4&train=eNqrVk..."

A field that is left out takes its default. Nothing here imports the app, so a link can suit another checkout too.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from urllib.parse import urlencode

FORMAT = 4  # later releases open it too


def query(version: int = FORMAT, /, **examples: Mapping[str, object]) -> str:
    """Return the query string of a link. Each keyword is a kind of example, whose value holds the fields."""
    parameters = {"v": str(version)}
    for kind, fields in examples.items():
        compressed = zlib.compress(json.dumps(fields).encode())
        parameters[kind] = base64.urlsafe_b64encode(compressed).decode().rstrip("=")
    return urlencode(parameters)


def link(page: str, version: int = FORMAT, /, **examples: Mapping[str, object]) -> str:
    """Return the path of a link that opens these examples on this page."""
    return f"{page}?{query(version, **examples)}"
