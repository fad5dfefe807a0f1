"""Sheets of exercises for a class, with a variant for each student.

`sheet` chooses the exercises. `latex`, `markdown` and `moodle` write them out.
`marks` gives a sheet the four letters that identify it, and `download` packs a sheet together with its key.
`moodle_xml`, `moodle_html` and `solutions` have the parts that the export of a lecture uses too.
"""
