"""How to run an evaluation. Each folder is the subject of one lesson: splits, noise, sampling, beyond and online.

A folder holds the subject's arithmetic, its exercises for Practice (`exercise.py`), and the questions that its lesson
can put to a live room (`questions.py`).
"""
