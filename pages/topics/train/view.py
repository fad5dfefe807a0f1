"""Draws the page Training. Its two parts redraw by themselves, so that playing a run never waits for the tabs."""

from pages.kit import live
from pages.topics.train.dashboard import screen
from pages.topics.train.tabs import section


def draw() -> None:
    live.show("dashboard", screen.draw)
    live.show("tabs", section.draw)
