"""How a model enters a comparison: as a trained recommender, or as a table of predictions that is checked for fairness.

Either way the result is an `Entry`, which holds the model's top lists.
"""
