"""The timeline of the lesson on splits. Each user has a lane, with their ratings along it by day.

Ratings that would cover each other get extra lanes. Lane n lies at the height -n.
"""

from collections.abc import Callable, Sequence

from pages.kit.board import drawing
from pages.kit.board.part import Json, Part
from recsys_core.experiments.splits.events import Event, Role, first_held_out_days
from recsys_core.splits import METHODS

CSS_CLASSES = {
    Role.TRAINING: "blue round",
    Role.HELD_OUT: "orange square hollow",
    Role.VALIDATION: "green diamond",
    Role.OWN_FUTURE: "own round",
    Role.OTHERS_FUTURE: "blue others round",
}
FEWEST_DAYS = 20  # on the axis
MOST_SIDE_BY_SIDE = 30  # how many ratings fit side by side along a lane
LONGEST_TITLE = 6  # in characters, above a rating
SHADE_ABOVE = 0.68  # how far a user's shading reaches above their lane, so that it takes in the titles
SHADE_BELOW = 0.25


def timeline(
    events: Sequence[Event],
    row_ids: Sequence[str],
    terms: Sequence[str],
    split: str,
    shades_future: bool,
    move: Callable[[str, drawing.Point], None],
) -> Part:
    """Return the picture. Each event is one rating, and `row_ids` has the id of its row in the table.

    When a rating is dragged, `move` is called with that id and the new point. Pointing at a rating lights up the term
    of a sum that `terms` names for it.
    """
    method = METHODS[split]
    last_day = max(FEWEST_DAYS, *(event.day for event in events)) + 1
    lane_names, lanes = _lanes(events, least_gap=last_day / MOST_SIDE_BY_SIDE)
    y_axis = drawing.lanes(lane_names)
    held_out_count = len([event for event in events if event.role is Role.HELD_OUT])

    shapes = []
    for lane, name in enumerate(lane_names):
        if name:
            shapes.append(drawing.line([(0, -lane), (last_day, -lane)], "grey thin"))
    if shades_future:
        shapes += _shading(events, lanes, last_day)
    finding = f"The test set is {method.what_is_held_out}."
    if split == "date":  # one date cuts every user's ratings. Draw a line just before it
        day = min(first_held_out_days(events).values())
        top = (day - 0.5, y_axis["high"])
        bottom = (day - 0.5, y_axis["low"])
        shapes += [drawing.line([top, bottom], "orange dashed"), drawing.dot(top, "date", "The date")]
        finding = f"The test set is every rating on day {day:g} or later."

    handles = [
        _handle(row_id, event, lane) | {"term": term}
        for row_id, event, lane, term in zip(row_ids, events, lanes, terms)
    ]
    roles = {event.role for event in events}
    legend = {css_class: role.value.capitalize() for role, css_class in CSS_CLASSES.items() if role in roles}
    x_axis = drawing.axis(0, last_day, "Day on which the rating was given") | {"step": 1}
    finding += f" It has {held_out_count} of the {len(events)} ratings."
    return drawing.plot("timeline", (x_axis, y_axis), shapes, finding, legend, handles, move)


def _shading(events: Sequence[Event], lanes: Sequence[int], last_day: float) -> list[Json]:
    """Return an area for each user, from their first test rating on."""
    areas = []
    for user, day in first_held_out_days(events).items():
        own_lanes = [lane for event, lane in zip(events, lanes) if event.user == user]
        low = -max(own_lanes) - SHADE_BELOW
        high = -min(own_lanes) + SHADE_ABOVE
        areas.append(drawing.area([(day, low), (last_day, low), (last_day, high), (day, high)], "orange"))
    return areas


def _handle(row_id: str, event: Event, lane: int) -> Json:
    """Return the dot of one rating, which the reader can drag."""
    label = f"{event.user}'s rating of {event.film}, {event.rating:g}★, on day {event.day:g}: {event.role.value}"
    words = f"{event.film[:LONGEST_TITLE]}\n{event.rating:g}★"
    return drawing.handle(row_id, label, (event.day, -lane), CSS_CLASSES[event.role], words)


def _lanes(events: Sequence[Event], least_gap: float) -> tuple[list[str], list[int]]:
    """Return the name of each lane, and the lane of each event. Events in one lane are at least `least_gap` days apart.

    A user's extra lanes are below their first, and have no name.
    """
    names: list[str] = []
    lanes = [0 for _ in events]
    for user in dict.fromkeys(event.user for event in events):  # each user once, in order
        in_time_order = sorted((event.day, index) for index, event in enumerate(events) if event.user == user)
        last_day_in: dict[int, float] = {}  # for each of this user's lanes so far
        for day, index in in_time_order:
            with_room = [lane for lane, last_day in last_day_in.items() if day - last_day >= least_gap]
            if with_room:
                lane = with_room[0]
            else:
                lane = len(names)
                names.append("" if last_day_in else user)
            lanes[index] = lane
            last_day_in[lane] = day
    return names, lanes
