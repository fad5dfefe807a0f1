"""Lessons. lesson.py says what one consists of, example.py holds the reader's table, and runner.py draws it all."""
