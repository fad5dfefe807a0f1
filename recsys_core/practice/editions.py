"""The editions of the exercises.

A link or a sheet stores an exercise by its kind, level, number and edition, so what a released edition generates must
not change. The second edition revises the levels at which one answer was right too often. Each kind of exercise names
those as its `revised_levels`. At all other levels the two editions are the same.
"""

FIRST_EDITION = 1
CURRENT_EDITION = 2
