"""Matrix factorisation on a rating matrix that is small enough to follow by hand.

tables.py           reads the typed ratings and vectors
prediction.py       one score, as a dot product
descent.py          one step of gradient descent
regularisation.py   training to the end, with a penalty on long vectors
latex.py            numbers and vectors as the steps print them
exercise.py         exercises for Practice
questions.py        questions for a live room
"""
