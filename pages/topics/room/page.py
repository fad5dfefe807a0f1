from pages.kit.state import State
from pages.kit.topic import Topic, later

FILMS = """Toy Story (1995)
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


class Items(State):
    """What the lecturer means the room to rate."""

    kind = "room"
    items: str = FILMS


VIEW = later(f"{__package__}.view")
TOPIC = Topic(__file__, "Live room", "Live room", "Your turn", 120, VIEW, (Items,), leads_on=False, is_bare=True)
