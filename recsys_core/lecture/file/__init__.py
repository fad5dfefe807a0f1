r"""A lecture as one Markdown file, which a person can read and write by hand. docs/lectures.md defines the format.

>>> lecture = read("# Week 3\n## Reciprocal rank\nWhere is the first hit?\n/mrr?list=NNR&ask=1")
>>> lecture.entries[0].words, lecture.entries[0].link
('Where is the first hit?', '/mrr?list=NNR&ask=1')

Below the header, these lines have a meaning: the title, the heading of an entry, a link alone on its line, an answer,
and a choice. Any other line is words. `write` puts a backslash before a line of words that looks like one of them.

`lines` says what a line can mean. `reading` and `writing` both use it.
"""

from recsys_core.lecture.file.lines import asks, tidy
from recsys_core.lecture.file.reading import LONGEST_CHARACTER, read, text_of
from recsys_core.lecture.file.writing import write
