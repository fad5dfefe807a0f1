"""When the visits of people who have left are ended."""

import math
from dataclasses import dataclass

from pages.kit.session.expiry import Expiry

MB = 2**20


@dataclass
class Holding:
    data: object


def test_absent_visits_are_kept_for_a_while_and_within_a_bound():
    expiry = Expiry(longest_absence=1800, most_bytes=11 * MB)
    shared = bytes(4 * MB)
    sizes = {"first": 3, "small": 0, "second": 3, "huge": 50, "third": 2, "present": 50}
    visits = {name: Holding([bytes(size * MB), shared]) for name, size in sizes.items()}
    expiry.visits |= visits
    leaves_at = {"first": 0, "small": 30, "second": 60, "huge": 90, "third": 120, "present": math.inf}
    ended_at = {}
    for now in range(0, 2000, 30):
        for name in expiry.sweep(now, lambda name, now=now: now < leaves_at[name]):
            ended_at[name] = now
    assert ended_at == {"huge": 210, "first": 240, "small": 1860, "second": 1890, "third": 1950}


def test_a_visitor_who_comes_back_has_the_whole_time_again():
    absences, holding = Expiry(longest_absence=100, most_bytes=MB), Holding(1)
    absences.visits["me"] = holding
    sweeps = ((0, False), (90, True), (120, False), (210, False), (240, False))
    assert [absences.sweep(now, lambda _, here=here: here) for now, here in sweeps] == [[], [], [], [], ["me"]]


def test_room_is_made_from_the_longest_absent_and_never_from_a_visitor_who_is_present_or_has_only_just_left():
    expiry = Expiry(longest_absence=1800, most_bytes=100 * MB)
    sizes = {"present": 9, "small": 0, "first": 3, "second": 3, "third": 3}
    visits = {name: Holding(bytes(size * MB)) for name, size in sizes.items()}
    expiry.visits |= visits
    leaves_at = {"present": math.inf, "small": 0, "first": 1, "second": 2, "third": 3}

    def make_room(now):
        return expiry.make_room(4 * MB, now, lambda name: now < leaves_at[name])

    ended = [make_room(now) for now in (0, 1, 2, 3, 20, 21)]
    assert ended == [None, None, [], [], ["first", "second"], None]  # one visit alone is not enough, so it stays
