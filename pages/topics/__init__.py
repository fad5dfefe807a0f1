"""A folder for each page. Every `page.py` is imported for the menu, so it must be quick to import."""

from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

from pages.kit import Topic, crossing, frame

_FOLDERS = [page.parent.name for page in Path(__file__).parent.glob("*/page.py")]
_FOUND: list[Topic] = [import_module(f"{__name__}.{folder}.page").TOPIC for folder in _FOLDERS]
TOPICS = {topic.name: topic for topic in sorted(_FOUND, key=lambda topic: topic.place)}


def show(name: str) -> None:
    with crossing.drawing(gives_way=True) if TOPICS[name].is_bare else nullcontext():
        frame.show(TOPICS[name], list(TOPICS.values()))
