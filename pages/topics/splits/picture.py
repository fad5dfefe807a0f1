"""A lane for each user, with their ratings along it. Ratings that would cover each other get extra lanes."""

from collections.abc import Callable, Sequence

from pages.kit import drawing
from pages.kit.board.mount import Part
from recsys_core.experiments.splits.events import Event, Role, first_held_out_days
from recsys_core.splits import METHODS

LOOKS = {
    Role.TRAINING: "blue round",
    Role.HELD_OUT: "orange square hollow",
    Role.VALIDATION: "green diamond",
    Role.OWN_FUTURE: "own round",
    Role.OTHERS_FUTURE: "blue others round",
}
FEWEST_DAYS = 20
MOST_ABREAST = 30  # how many ratings fit side by side along a lane


def timeline(
    events: Sequence[Event], ids: Sequence[str], split: str, move: Callable[[str, drawing.Point], None]
) -> Part:
    """Draw the ratings in time. `ids` has the row of each. A user is shaded from their first held-out rating on."""
    method, first = METHODS[split], first_held_out_days(events)
    end = max(FEWEST_DAYS, *(event.day for event in events)) + 1
    names, lanes = _lanes(events, end / MOST_ABREAST)
    upright = drawing.lanes(names)

    shapes = [drawing.line([(0, -lane), (end, -lane)], "grey thin") for lane, name in enumerate(names) if name]
    for user, day in first.items():
        own = [lane for event, lane in zip(events, lanes) if event.user == user]
        low, high = -max(own) - 0.25, -min(own) + 0.68
        shapes.append(drawing.area([(day, low), (end, low), (end, high), (day, high)], "orange"))
    hidden = sum(event.role is Role.HELD_OUT for event in events)
    title = f"Day. This split hides {method.hides}."
    if split == "date":
        day = min(first.values())
        top, bottom = (day - 0.5, upright["high"]), (day - 0.5, upright["low"])
        shapes += [drawing.line([top, bottom], "orange dashed"), drawing.dot(top, "date", "The date")]
        title = f"Day. This split hides all from day {day:g} on: {hidden} of {len(events)} ratings."

    handles = []
    for row, event, lane in zip(ids, events, lanes):
        label = f"{event.user}'s rating of {event.film}, {event.rating:g}★, on day {event.day:g}: {event.role.value}"
        text = f"{event.film[:6]}\n{event.rating:g}★"
        handles.append(drawing.handle(row, label, (event.day, -lane), LOOKS[event.role], text))
    legend = {LOOKS[role]: role.value.capitalize() for role in LOOKS if any(event.role is role for event in events)}
    days = drawing.axis(0, end, title) | {"step": 1}
    finding = f"{method.label} hides {hidden} of {len(events)} ratings."
    return drawing.plot("timeline", (days, upright), shapes, finding, legend, handles, move)


def _lanes(events: Sequence[Event], apart: float) -> tuple[list[str], list[int]]:
    """Return the name of each lane, and the lane of each event. Events in one lane are at least so many days `apart`.

    A user's extra lanes lie beneath their first, and have no name.
    """
    names: list[str] = []
    lanes = [0] * len(events)
    for user in dict.fromkeys(event.user for event in events):
        own = sorted((event.day, place) for place, event in enumerate(events) if event.user == user)
        latest: dict[int, float] = {}  # the last day that is taken in each of this user's lanes
        for day, place in own:
            free = (lane for lane, taken in latest.items() if day - taken >= apart)
            lanes[place] = next(free, len(names) + len(latest))
            latest[lanes[place]] = day
        names += [user] + [""] * (len(latest) - 1)
    return names, lanes
