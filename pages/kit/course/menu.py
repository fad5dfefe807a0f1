"""The menu in the sidebar. assets/ticks.js adds a tick to each lesson whose exercise the student has solved."""

import html
from collections.abc import Sequence
from itertools import groupby

from pages.kit.topic import Topic

FOLDED_SECTION = "Going further"  # its lessons are advanced, so they are out of sight until the reader asks


def to_html(current: Topic, topics: Sequence[Topic]) -> str:
    """Return the menu as one element. With st.page_link it would be twenty, for every edit to redraw."""
    entries = []
    for section, in_section in groupby(topics, lambda topic: topic.section):
        heading = html.escape(section)
        links = "".join(topic.link(topic.label, is_current=topic == current) for topic in in_section)
        if section == FOLDED_SECTION:
            opening = "<details open>" if current.section == section else "<details>"
            entries.append(f"{opening}<summary>{heading}</summary>{links}</details>")
        elif section:
            entries.append(f"<span>{heading}</span>{links}")
        else:
            entries.append(links)
    return f'<nav class="lab-menu" aria-label="Pages">{"".join(entries)}</nav>'
