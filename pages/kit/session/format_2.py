"""What has changed since formats 1 and 2: their exercises are those of the first edition."""

from recsys_core.practice.editions import FIRST_EDITION


def upgraded(kind: str, fields: object) -> object:
    """Return the fields of an example of format 1 or 2, as format 3 would have written them."""
    if kind == "practice" and isinstance(fields, dict):
        return fields | {"edition": FIRST_EDITION}
    return fields
