import streamlit as st

from pages.components import frame, own_predictions, own_ratings, prose

frame.start("data")
prose.show("question")
ratings, predictions = st.tabs(["Ratings", "Predictions"], key="data-tab", on_change="rerun")
if ratings.open:
    with ratings:
        own_ratings.show()
if predictions.open:
    with predictions:
        own_predictions.show()
