"""A prepared lecture on paper, or as a quiz in Moodle.

`paper` says what a handout and its answer key hold, and `latex` and `markdown` say how each part looks.
`moodle` writes the quiz, `wording` has the sentences that all three share, and `download` packs the files.
"""
