"""The small made-up files in the folder examples/. A visitor can try the page with one, or copy its layout."""

from pathlib import Path

from recsys_core.reading.files.archive import File

FOLDER = Path(__file__).parent / "examples"


def example_file(name: str) -> File:
    return File.at(FOLDER / name)
