"""The page Training, where a reader watches a model learn.

state.py has what the reader can change, and runs.py trains. dashboard/ draws the first screen, and tabs/ the rest.
"""

from pages.kit.topic import MULTIPLE_CHOICE, Topic, later
from pages.topics.train.state import Contest, Training, YourRatings

TOPIC = Topic(
    __file__,
    label="Training",
    title="Training: watch a model learn",
    section="Models",
    place=80,
    draw=later("pages.topics.train.view"),
    states=(Training, Contest, YourRatings),
    exercise=MULTIPLE_CHOICE,
)
