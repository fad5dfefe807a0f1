"""Draws the models' scores on one metric as bars, each with its 95% confidence interval.

The functions return HTML, which `assets/bars.css` styles. Each picture is a real table, so a screen reader can read it.

A `Standing` holds the models in order on one metric. Its `leaders` are the best model and any that are not
significantly worse. The models in `apart` cannot be fairly compared with the rest, which are in `ranked`. Its
`estimates` hold each model's mean and interval. `own` always names the visitor's own models.
"""

import html
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from pages.kit import glossary
from recsys_core.evaluation.intervals import NO_GAP, format_size
from recsys_core.evaluation.standing import Standing
from recsys_core.worked import format_distinctly

LEGEND = (
    "★ marks the winner. If there is no clear winner, ≈ marks the best model and the models that are not "
    "significantly worse. # gives the place of any other model."
)
VERDICT_TERMS = ("statistically significant", "confidence interval")  # a verdict links these to their definitions


@dataclass(frozen=True)
class BarAxis:
    """The scale that the bars of one picture share. It starts at 0, or below for a metric such as Kendall's tau."""

    low: float
    high: float
    digits: int  # the length of the longest number that is written beside a bar

    @classmethod
    def covering(cls, standings: Iterable[Standing]) -> "BarAxis":
        """Return an axis with room for the intervals of all comparable models.

        A score that is not comparable must not shrink the other bars. Its bar is cut off instead. Only if a standing
        has no comparable model do its other models count.
        """
        low = 0.0
        high = 0.0
        digits = 0
        for scores in standings:
            for model in scores.ranked or scores.apart:
                low = min(low, scores.estimates[model].low)
                high = max(high, scores.estimates[model].high)
            for printed in scores.printed.values():
                digits = max(digits, len(printed))
        return cls(low, high, digits)

    def position(self, value: float) -> str:
        """Return how far along the axis a value lies, such as "25.00%". A value beyond an end is put at that end."""
        length = (self.high - self.low) or 1  # 1 if the axis has no length, to avoid dividing by 0
        share = (value - self.low) / length
        return f"{min(max(share, 0), 1):.2%}"


def headline(sentence: str, reason: str = "") -> str:
    """Return a sentence as the headline of a picture, with any reason below it."""
    below = html.escape(reason)
    for name in VERDICT_TERMS:
        below = below.replace(name, f'<a href="#{glossary.by_name()[name].anchor}">{name}</a>')
    if below:
        below = f" <span>{below}</span>"
    return f'<p class="lab-verdict">{html.escape(sentence)}{below}</p>'


def standing(
    scores: Standing | None,
    metric: str,
    own: Collection[str],
    awaited: Sequence[str] = (),
    about: Mapping[str, str] | None = None,
) -> str:
    """Return a table with a bar for each model, best first, and each model's difference from the best.

    The models that are still `awaited` get rows with no bar. Until they have finished, no model is marked as the
    leader. `about` has a line of HTML for each model that says what it is.
    """
    is_final = not awaited
    about_cells = {model: f'<td class="about">{line}</td>' for model, line in (about or {}).items()}
    rows = []
    if scores:
        axis = BarAxis.covering([scores])
        for model in scores.estimates:
            css_class = _css_class(scores, model, own, is_final)
            gap_text = gap(scores, model) if is_final else ""
            cells = [_bar_cell(scores, model, axis, css_class), f'<td class="gap">{html.escape(gap_text)}</td>']
            rows.append(_row(model, [*cells, about_cells.get(model, "")], css_class))
    for model in awaited:
        cells = ['<td class="gap" colspan="2">not finished yet</td>', about_cells.get(model, "")]
        rows.append(_row(model, cells, "awaited"))

    direction = "lower" if scores and scores.lower_is_better else "higher"
    headings = [
        "Model",
        f"{metric} ({direction} is better). The line on a bar is its 95% confidence interval.",
        "Difference from the best model (95% confidence interval)",
        "What the model is",
    ]
    return _table("standing", f"The models by {metric}", headings, rows)


def moves(name: str, columns: Mapping[str, Standing], own: Collection[str]) -> str:
    """Return a table that shows how the scores move when the protocol changes, such as from one split to another.

    `columns` has a standing under each heading, and all bars share one axis. A model gets a row if it is in every
    standing, and the rows are in the order of the first standing. `name` is what a screen reader calls the table.
    """
    standings = list(columns.values())
    axis = BarAxis.covering(standings)
    scored_in_all = _in_every_list([list(scores.estimates) for scores in standings])
    ranked_in_all = _in_every_list([scores.ranked for scores in standings])

    rows = []
    for model in scored_in_all:
        cells = []
        for scores in standings:
            place = mark(scores, model)
            if not place and model in ranked_in_all:
                place = f"#{scores.place(model, ranked_in_all)}"
            cells.append(_bar_cell(scores, model, axis, _css_class(scores, model, own), place))
        rows.append(_row(model, cells))
    return _table("moves", name, ["Model", *columns], rows)


def gap(scores: Standing, model: str) -> str:
    """Return the text that says how a model compares with the best one.

    The best model gets "★ winner", or "no clear winner" if there are other leaders. Any other model gets its
    difference from the best. The text says so if the difference is not significant, or the model is not comparable.
    """
    if model in scores.apart:
        if not scores.ranked:  # there is no fair best model to measure from
            return "⚠ not comparable"
        return f"⚠ not comparable: {_difference_from_best(scores, model)}"
    if model == scores.best:
        return "★ winner" if len(scores.leaders) == 1 else "no clear winner"
    if model in scores.leaders:
        return f"{_difference_from_best(scores, model)}, not significant"
    return _difference_from_best(scores, model)


def mark(scores: Standing, model: str) -> str:
    """Return ★ for the only winner, ≈ for one of several leaders, ⚠ if not comparable, and otherwise no text."""
    if model in scores.leaders:
        return "★" if len(scores.leaders) == 1 else "≈"
    if model in scores.apart:
        return "⚠"
    return ""


def _in_every_list(lists: list[list[str]]) -> list[str]:
    """Return the models that are in all of the lists, in the order of the first."""
    return [model for model in lists[0] if all(model in models for models in lists)]


def _difference_from_best(scores: Standing, model: str) -> str:
    """Return the model's score minus the best one's, with its interval: "-0.0120 (-0.0200 to -0.0040)"."""
    difference = scores.differences_from_best[model]
    decimals = _decimals_of_differences(scores)
    mean, low, high = (_signed(value, decimals) for value in (difference.mean, difference.low, difference.high))
    return f"{mean} ({low} to {high})"


def _decimals_of_differences(scores: Standing) -> int:
    """Return the decimals for all differences from the best: those of the means, or more if one would look like 0."""
    sizes = []
    for difference in scores.differences_from_best.values():
        sizes += [abs(difference.mean), abs(difference.low), abs(difference.high)]
    smallest = min((size for size in sizes if size > NO_GAP), default=0)
    printed = format_distinctly({"smallest": smallest}, scores.decimals, distinct_from=[0])["smallest"]
    _, _, after_point = printed.partition(".")
    return len(after_point)


def _signed(difference: float, decimals: int) -> str:
    """Return a difference with its sign, such as "+0.0120". One that is 0 apart from rounding error gets no sign."""
    if abs(difference) <= NO_GAP:
        return format_size(difference, decimals)
    sign = "−" if difference < 0 else "+"
    return sign + format_size(difference, decimals)


def _css_class(scores: Standing, model: str, own: Collection[str], is_final: bool = True) -> str:
    """Return the CSS classes that colour a model's bar."""
    classes = []
    if is_final and model in scores.leaders:
        classes.append("leads")
    if model in own:
        classes.append("own")
    if model in scores.apart:
        classes.append("apart")
    return " ".join(classes)


def _bar_cell(scores: Standing, model: str, axis: BarAxis, css_class: str, place: str = "") -> str:
    """Return a table cell with a model's score, its place, and its bar."""
    estimate = scores.estimates[model]
    # The style sheet draws the bar from --start to --end, and the interval from --low to --high.
    ends = {"start": min(estimate.mean, 0), "end": max(estimate.mean, 0), "low": estimate.low, "high": estimate.high}
    style = ";".join(f"--{name}:{axis.position(value)}" for name, value in ends.items())
    interval = f"95% confidence interval: {scores.printed_interval(model)}"
    bar = f'<span role="img" aria-label="{interval}" style="{style}"></span>'
    text = f'<b style="--digits:{axis.digits}">{scores.printed[model]}</b><i>{place}</i>'
    return f'<td class="bar {css_class}" title="{interval}"><div>{text}{bar}</div></td>'


def _row(model: str, cells: Iterable[str], css_class: str = "") -> str:
    """Return a table row that starts with the model's name."""
    return f'<tr class="{css_class}"><th scope="row">{html.escape(model)}</th>{"".join(cells)}</tr>'


def _table(css_class: str, name: str, headings: Iterable[str], rows: Iterable[str]) -> str:
    """Return a whole table. `name` is what a screen reader calls it."""
    head = "".join(f'<th scope="col">{html.escape(heading)}</th>' for heading in headings)
    return (
        f'<div class="lab-bars {css_class}" role="region" aria-label="{html.escape(name)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table></div>"
    )
