"""The page Lecture, on which a lecturer puts examples in order, presents them, sets them as homework and prints them.

view.py draws it. pages/kit/lecture/ has what the other pages need of a lecture.
"""

from pages.kit.lecture.tour import Tour
from pages.kit.topic import Topic, later
from pages.topics.lecture import opening
from pages.topics.lecture.states import HomeworkPlace, OpenLecture, SelectedEntry

TOPIC = Topic(
    __file__,
    label="Lecture",
    title="Lecture",
    section="For teachers",
    place=118,
    draw=later(f"{__package__}.view"),
    states=(OpenLecture, SelectedEntry, HomeworkPlace, Tour),
    has_next_link=False,
    is_bare=True,
    read_written_link=opening.read_link,
    write_link=opening.write_link,
    own_title=opening.homework_title,
)
