"""Sheets of exercises for a class, with a variant for each student.

`sheet` chooses the exercises. `latex`, `markdown` and `moodle` write them out.
`download` packs a sheet together with its key.
"""
