"""Small made-up files, to try the page with and to copy a layout from."""

from pathlib import Path

from recsys_core.reading.files.archive import File


def example(name: str) -> File:
    return File.at(Path(__file__).parent / "examples" / name)
