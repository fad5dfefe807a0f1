"""Offline and online evaluation: how a log favours the recommender that made it, and how an A/B test avoids that."""
