"""A lesson: a picture to move, its working beside it, cases to try, and a chart."""
