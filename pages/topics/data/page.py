"""The page Your data. It has a tab for ratings to train on, and a tab for predictions to score."""

from pages.kit import text
from pages.kit.topic import Topic
from pages.topics.data import predictions_tab, ratings_tab
from pages.topics.data.states import FileDefaults, NumberToExplain, PastedTable, ScoringSettings


def draw() -> None:
    """Draw the tabs, and the contents of the one that is open."""
    for_ratings, for_predictions = text.tabs(["Ratings", "Predictions"], "data")
    if for_ratings.open:
        with for_ratings:
            ratings_tab.show()
    if for_predictions.open:
        with for_predictions:
            predictions_tab.show()


TOPIC = Topic(
    __file__,
    label="Your data",
    title="Your own data",
    section="Your turn",
    place=110,
    draw=draw,
    states=(ScoringSettings, FileDefaults, NumberToExplain, PastedTable),
)
