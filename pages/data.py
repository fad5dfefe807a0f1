from pages.components import frame, own_predictions, own_ratings, prose, text

frame.start("data")
prose.show("question")
ratings, predictions = text.tabs(["Ratings", "Predictions"], "data")
if ratings.open:
    with ratings:
        own_ratings.show()
if predictions.open:
    with predictions:
        own_predictions.show()
