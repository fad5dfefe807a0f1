"""Learning to rank: the way from a ranking metric to xCLiMF, on a few films.

scored_list.py         one user's films, with their scores and ratings
ranks.py               why a rank has no gradient
smooth_step.py         the sigmoid
pairs.py               the loss of Bayesian personalised ranking (BPR)
objective.py           xCLiMF's objective, and the bound that it puts on ERR
derivation.py          its gradient, as sympy derives it
walkthrough.py         training, one update at a time. walkthrough_steps.py writes an update in LaTeX
flaw.py                where the objective prefers the wrong order
exercise.py            exercises for Practice
questions.py           questions for a live room
"""
