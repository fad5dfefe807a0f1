"""The metrics that judge what is recommended, and never look at a test rating.

The catalogue is all the items that could be recommended. These metrics ask how much of it the lists show (coverage),
how evenly (Gini), how little known the items are (novelty), and how unlike each other (diversity).
"""
