"""A folder for each page. Every `page.py` is imported for the menu, so it must be quick to import."""

from importlib import import_module
from pathlib import Path

from pages.kit import frame
from pages.kit.topic import Topic


def _find_topics() -> dict[str, Topic]:
    """Return the TOPIC of each folder's page.py, by name, in the order of the menu."""
    topics: list[Topic] = []
    for page in Path(__file__).parent.glob("*/page.py"):
        topics.append(import_module(f"{__name__}.{page.parent.name}.page").TOPIC)
    topics.sort(key=lambda topic: topic.place)
    return {topic.name: topic for topic in topics}


TOPICS = _find_topics()  # found once, on import, so a new folder needs no entry in any list


def show(name: str) -> None:
    """Draw the page of this name. Each page's small script in pages/ calls this."""
    frame.show(TOPICS[name], list(TOPICS.values()))
