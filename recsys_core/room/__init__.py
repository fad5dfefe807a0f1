"""A live class: its rooms, and the two things that a room does, guessing and rating."""
