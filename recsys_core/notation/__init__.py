"""Reading what a person types or pastes into a lesson.

- `typed.py` reads one number, such as `3,5`, and cleans text that was copied from a slide.
- `lists.py` reads ranked lists as courses write them, such as `R N R` or `Ann: 3 2 ? 0 | 3`.
"""

from recsys_core.notation.lists import MARKS, UNRATED, WrittenList, has_marks, is_binary, read
from recsys_core.notation.typed import has_thousands_comma, number, tidy, ungrouped
