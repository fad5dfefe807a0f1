"""The migration of links and files of format 3. Those of formats 1 and 2 go through it too.

Two pages opened on other examples in those formats: /train and /xclimf.
"""

from collections.abc import Callable
from typing import Any

from pages.kit.session import format_3_train, format_3_xclimf

Fields = dict[str, Any]

# The kind of example on each page whose default has changed. An address leaves out an example that was not edited, so
# a link to such a page without that kind stands for the old default.
KIND_OF_PAGE: dict[str, str] = {"train": "train", "xclimf": format_3_xclimf.UPDATE}

# For each kind that has changed, a function that takes its old fields. It returns the fields of each example that they
# become, by kind. A field that is missing had its old default.
MIGRATIONS: dict[str, Callable[[Fields], dict[str, Fields]]] = {
    "train": format_3_train.upgraded,
    format_3_xclimf.UPDATE: format_3_xclimf.split_update,
}


def upgraded(kind: str, fields: object) -> dict[str, Any]:
    """Return the fields of each example that one example becomes in format 4, by kind."""
    if kind in MIGRATIONS and isinstance(fields, dict):
        return MIGRATIONS[kind](fields)
    return {kind: fields}
