"""How a model enters a comparison: as a recommender, or as a table of predictions with its checks of fairness."""
