"""The one legend of the charts: a line for each run, named by what sets it apart."""

import html
from itertools import accumulate

from pages.kit.charts import COLOURS
from pages.topics.train.playback import Playback
from recsys_core.messages import counted
from recsys_core.recommenders.xclimf.training import Setup

# A colour, and the lengths of a dash and a gap, for each run that can be kept.
STYLES = (
    (COLOURS[0], (1, 0)),
    (COLOURS[1], (9, 4)),
    (COLOURS[2], (3, 3)),
    (COLOURS[3], (12, 3, 3, 3)),
    ("#d64550", (18, 5)),
    ("#a08a00", (1, 0)),
    ("#1ba3c4", (6, 6)),
    ("#8a6fe8", (3, 7)),
)


def stroke(run: Playback, is_current: bool) -> dict[str, object]:
    colour, lengths = STYLES[run.style]
    dash = ",".join(f"{length}px" for length in lengths) if lengths[1] else "solid"
    return {"color": colour, "dash": dash, "width": 3.5 if is_current else 2}


def as_html(runs: list[Playback]) -> str:
    entries = []
    for run in sorted(runs, key=lambda run: run.number):
        why = change(run.setup, runs[0].setup)
        words = f"not drawn, since {why}" if why else name(run, runs)
        current = ' aria-current="true"' * (run is runs[0])
        swatch = "" if why else f'<span style="background:{_dashes(run)}"></span>'
        entries.append(f'<li title="{html.escape(describe(run.setup))}"{current}>{swatch}{run.number}: {words}</li>')
    return f'<ul class="lab-legend" aria-label="Runs">{"".join(entries)}</ul>'


def change(old: Setup, new: Setup) -> str:
    """Why their curves cannot be compared, if they cannot."""
    if old.split.source != new.split.source:
        return "the ratings changed"
    if old.split.seed != new.split.seed:
        return "the seed changed"
    return "the split changed" * (old.split != new.split)


def name(run: Playback, runs: list[Playback]) -> str:
    """The first run of an objective shows each setting that varies among them. The others show how they differ."""
    kin = [each for each in runs if each.setup.objective == run.setup.objective and not change(each.setup, run.setup)]
    first = min(kin, key=lambda each: each.number)
    others = [_settings(each.setup) for each in (kin if run is first else [first])]
    own = [words for place, words in enumerate(_settings(run.setup)) if any(o[place] != words for o in others)]
    return ", ".join([objective(run.setup), *own])


def describe(setup: Setup) -> str:
    return ", ".join([objective(setup), *_settings(setup), setup.split.name, f"seed {setup.split.seed}"])


def objective(setup: Setup) -> str:
    if setup.objective == "repaired":
        return "repaired (our variant)"
    return "original" if setup.settings.pair_term else "original without the pair term"


def _settings(setup: Setup) -> list[str]:
    s = setup.settings
    return [
        counted(s.factors, "factor"),
        f"rate {s.learning_rate:.4g}",
        f"regularisation {s.regularization:.4g}",
        counted(s.max_epochs or 0, "epoch"),
        "no tolerance" if s.tolerance is None else f"tolerance {s.tolerance:.4g}",
    ]


def _dashes(run: Playback) -> str:
    colour, lengths = STYLES[run.style]
    stops = (f"{'transparent' if place % 2 else colour} 0 {end}px" for place, end in enumerate(accumulate(lengths)))
    return f"repeating-linear-gradient(90deg, {', '.join(stops)})"
