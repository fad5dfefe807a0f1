"""Scoring predictions that were made elsewhere, our way or as another library would."""
