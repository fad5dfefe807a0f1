"""Sheets of exercises for a class, with a variant for each student.

`sheet` chooses the exercises. `latex`, `markdown` and `moodle` write them out.
`marks` gives a sheet the four letters that identify it, and `download` packs a sheet together with its key.
"""
