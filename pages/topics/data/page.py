from pages.kit import text
from pages.kit.topic import Topic
from pages.topics.data import predictions, ratings


def draw() -> None:
    for tab, part in zip(text.tabs(["Ratings", "Predictions"], "data"), (ratings.show, predictions.show)):
        if tab.open:
            with tab:
                part()


TOPIC = Topic(__file__, "Your data", "Your own data", "Your turn", 100, draw, (predictions.Scoring,))
