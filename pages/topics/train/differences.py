"""The legend that all four charts of the page Training share. It names each run by what sets it apart:

1: original, rate 0.05
2: original, rate 0.5
3: repaired (our variant)
"""

import html
from dataclasses import dataclass

from pages.kit.charts import COLOURS
from pages.topics.train.playback import Playback
from recsys_core.messages import counted
from recsys_core.recommenders.xclimf.training import Setup


@dataclass(frozen=True)
class LineStyle:
    colour: str
    dashes: tuple[tuple[int, int], ...]  # the pixels of each dash, and of the gap after it


SOLID = ((1, 0),)
STYLES = (  # one for each run that can be kept
    LineStyle(COLOURS[0], SOLID),
    LineStyle(COLOURS[1], ((9, 4),)),
    LineStyle(COLOURS[2], ((3, 3),)),
    LineStyle(COLOURS[3], ((12, 3), (3, 3))),
    LineStyle("#d64550", ((18, 5),)),
    LineStyle("#a08a00", SOLID),
    LineStyle("#1ba3c4", ((6, 6),)),
    LineStyle("#8a6fe8", ((3, 7),)),
)


def stroke(run: Playback, is_current: bool) -> dict[str, object]:
    """Return the style of a run's line, as plotly takes it. The current run's line is thicker."""
    style = STYLES[run.style]
    return {"color": style.colour, "dash": _plotly_dashes(style), "width": 3.5 if is_current else 2}


def _plotly_dashes(style: LineStyle) -> str:
    """Return a line's dashes as plotly writes them: "solid", or lengths such as "9px,4px"."""
    if style.dashes == SOLID:
        return "solid"
    return ",".join(f"{dash}px,{gap}px" for dash, gap in style.dashes)


def as_html(runs: list[Playback]) -> str:
    """Return the legend of these runs. The first of them is the current one."""
    oldest_first = sorted(runs, key=lambda run: run.number)
    entries = "".join(_entry(run, runs) for run in oldest_first)
    return f'<ul class="lab-legend" aria-label="Runs">{entries}</ul>'


def _entry(run: Playback, runs: list[Playback]) -> str:
    """Return one run's entry in the legend: a sample of its line and its name, or why it is not drawn."""
    current = runs[0]
    attributes = f'title="{html.escape(describe(run.setup))}"'
    if run is current:
        attributes += ' aria-current="true"'
    if reason := why_not_comparable(run.setup, current.setup):
        return f"<li {attributes}>{run.number}: not drawn, since {reason}</li>"
    line_sample = f'<span style="background:{_css_background(STYLES[run.style])}"></span>'
    return f"<li {attributes}>{line_sample}{run.number}: {_short_name(run, runs)}</li>"


def are_comparable(old: Setup, new: Setup) -> bool:
    """Return whether the curves of two runs can be compared. They can if both used the same ratings and split."""
    return why_not_comparable(old, new) == ""


def why_not_comparable(old: Setup, new: Setup) -> str:
    """Return why the curves of two runs cannot be compared, or "" if they can."""
    if old.split.source != new.split.source:
        return "the ratings changed"
    if old.split.seed != new.split.seed:
        return "the seed changed"
    if old.split != new.split:
        return "the split changed"
    return ""


def _short_name(run: Playback, runs: list[Playback]) -> str:
    """Return a run's objective, and the settings that make it different, such as "original, rate 0.5".

    It is compared only with runs of the same objective on the same split. The oldest of those names every setting that
    varies among them. Each later one names only the settings in which it differs from the oldest.
    """
    same_objective = [other for other in runs if other.setup.objective == run.setup.objective]
    similar = [other for other in same_objective if are_comparable(other.setup, run.setup)]
    oldest = min(similar, key=lambda other: other.number)
    compared_with = similar if run is oldest else [oldest]

    words = [objective(run.setup)]
    for setting in _settings(run.setup):
        if any(setting not in _settings(other.setup) for other in compared_with):
            words.append(setting)
    return ", ".join(words)


def describe(setup: Setup) -> str:
    """Return the whole setup in words."""
    return ", ".join([objective(setup), *_settings(setup), setup.split.name, f"seed {setup.split.seed}"])


def objective(setup: Setup) -> str:
    """Return the name of what the run optimises.

    The original objective has two terms. One raises the score of each rated item. The other, the "pair term", compares
    each of a user's items with the others. The reader can switch that one off.
    """
    if setup.objective == "repaired":
        return "repaired (our variant)"
    return "original" if setup.settings.pair_term else "original without the pair term"


def _settings(setup: Setup) -> list[str]:
    """Return each of the model's settings in words, such as "10 factors"."""
    settings = setup.settings
    return [
        counted(settings.factors, "factor"),
        f"rate {settings.learning_rate:.4g}",
        f"regularisation {settings.regularization:.4g}",
        counted(settings.max_epochs or 0, "epoch"),  # `or 0` is for None, which means no limit
        "no tolerance" if settings.tolerance is None else f"tolerance {settings.tolerance:.4g}",
    ]


def _css_background(style: LineStyle) -> str:
    """Return a striped background that looks like a line in this style."""
    # In CSS, "red 0 9px" means red from where the last stripe ended, up to 9 pixels.
    stripes = []
    end = 0  # of the latest stripe, in pixels
    for dash, gap in style.dashes:
        end += dash
        stripes.append(f"{style.colour} 0 {end}px")
        end += gap
        stripes.append(f"transparent 0 {end}px")
    return f"repeating-linear-gradient(90deg, {', '.join(stripes)})"
