"""Training runs as the page Training shows them: each epoch's loss, how well the model then ranks, and a picture of it.

objectives.py   the four things that the same model can be trained for, each with its tuned settings
run.py          what determines a run, and what is recorded of it
small.py        a run on a matrix that is small enough to draw whole
large.py        a run on real ratings, an epoch at a time
contest.py      all four objectives on one split, each judged by three metrics
dot_product.py  one score, worked out in LaTeX
newcomer.py     a trained model's scores for a visitor who was not in the ratings
"""
