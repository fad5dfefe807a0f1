"""Trained models on real ratings, for Compare and the lessons on method. It needs numba, so import it late."""
