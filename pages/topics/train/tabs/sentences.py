"""The sentences of the tab "For you" that depend on the rating scale."""

from recsys_core.data import Scale
from recsys_core.recommenders.newcomer import WELL_LIKED, good_rating, neutral_rating


def likes(scale: Scale) -> str:
    """Say which of a visitor's ratings are likes, and which are dislikes."""
    neutral = neutral_rating(scale)
    if neutral is None:
        return f"A rating of {scale.threshold:g} or more is a like, and a lower rating is a dislike."
    return f"A rating above {neutral:g} is a like, and a rating below {neutral:g} is a dislike."


def check_of_reasons(scale: Scale) -> str:
    """Say how the page checks a reason such as "because you liked Alien": the fans of Alien must like the item too."""
    neutral = neutral_rating(scale)
    # WELL_LIKED is 0.5: an item must be at least halfway from a neutral opinion to a good one.
    if neutral is None:  # the scale has only likes and dislikes, so an item that half of its raters like is neutral
        least_share = (1 + WELL_LIKED) / 2
        test = (
            f"at least {least_share:.0%} of the fans who rated the new item liked it, "
            "and this percentage is no lower than the percentage among all users"
        )
    else:
        least_mean = neutral + WELL_LIKED * (good_rating(scale) - neutral)
        test = (
            f"the fans' mean rating of the new item is at least {least_mean:g}, "
            "and is no lower than the mean rating from all users"
        )
    return (
        f"The fans of an item are the users who rated it {scale.threshold:g} or more. "
        "When EASE finds that a new item is related to an item that you rated, we look at the fans of your item. "
        f"The relation counts only if {test}."
    )
