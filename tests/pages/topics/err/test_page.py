"""The lesson on ERR."""

from tests.driving import parts, visit


def test_each_row_shows_how_many_readers_have_gone_and_how_many_stop_there():
    crowds = [row["pictures"][-1] for row in parts(visit("err"), "table")[0]["rows"]]
    assert [(each["gone"], each["stop"]) for each in crowds] == [(0, 22), (22, 53), (75, 17), (92, 4), (96, 1)]
