"""Telling the browser's player to jump, or to play.

While a run plays, only the browser knows which epoch is on screen. It reports the epoch when it stops. So Python cannot
move a playing run by editing the state alone: it also gives a cue.
"""

from dataclasses import dataclass

from pages.kit.session import visit
from pages.topics.train.state import Training


@dataclass
class Cue:
    number: int = 0  # the browser obeys each number once
    plays: bool = False


def show(state: Training, plays: bool) -> None:
    """Store the state, and have the player go to its epoch, and play or pause there."""
    visit.put(state)
    cue = visit.memory(Cue)
    cue.number += 1
    cue.plays = plays
