"""Judging recommenders on ratings that they were not trained on."""
