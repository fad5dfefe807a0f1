"""The controls that several pages share, so that each has one label and one explanation."""

from pages.components.controls import Controls

accuracy, ranking = Controls("accuracy"), Controls("ranking")


def scale() -> None:
    accuracy.number("low", "Lowest rating")
    accuracy.number("high", "Highest rating")


def cut() -> None:
    ranking.number("k", "k", placeholder="whole list")


def threshold() -> None:
    ranking.number("threshold", "Relevant from", 0.5)


def ties() -> None:
    ranking.choice("ties", "Ties")


def top_rating() -> None:
    ranking.number("max_rating", "Top rating")


def gain_and_discount(controls: Controls = ranking) -> None:
    controls.choice("gain", "Gain")
    controls.choice("discount", "Discount")


def split(controls: Controls, kind: str) -> None:
    controls.choice("split", "Split", {"given": "Given N", "share": "A share"})
    if kind == "given":
        controls.number("given", "N a user", placeholder="auto")
    else:
        controls.number("share", "% to train on", 10)
    controls.number("seed", "Seed")
