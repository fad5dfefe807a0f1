"""The lesson on AUC."""

from tests.lessons import work


def test_the_curve_and_the_pairs_that_each_item_wins():
    walk = work("auc", table=[["a", 3, 5], ["b", 2, 1], ["c", 2, 5], ["d", 1, "?"], ["e", "-", 4]]).intermediates
    assert walk.corners == [(0, 0), (0, 1), (1, 2), (2, 2), (2, 3)]
    assert [each.wins for each in walk.tallies] == [2, 0, 1.5, 0, 0]
