"""Sampled metrics: ranking a user's relevant item among a few random other items, the negatives, and not among all.

After Krichene and Rendle (2020). The sample is quick to score, but it can change which model looks best.
"""
