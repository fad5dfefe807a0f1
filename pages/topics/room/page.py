"""The page Live room, where a class answers questions and rates items on their phones. view.py draws it."""

from pages.kit.state import State
from pages.kit.topic import Topic, later

DEFAULT_FILMS = """Toy Story (1995)
Shrek (2001)
Finding Nemo (2003)
The Lion King (1994)
The Matrix (1999)
Inception (2010)
The Dark Knight (2008)
Jurassic Park (1993)
Titanic (1997)
Forrest Gump (1994)
Pulp Fiction (1994)
The Shining (1980)"""


class ItemsToRate(State):
    """The items that the lecturer will ask the room to rate, one to a line."""

    kind = "room"
    items: str = DEFAULT_FILMS


TOPIC = Topic(
    __file__,
    label="Live room",
    title="Live room",
    section="For teachers",
    place=120,
    draw=later(f"{__package__}.view"),
    states=(ItemsToRate,),
    has_next_link=False,
    is_bare=True,
)
