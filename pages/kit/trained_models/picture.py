"""The models as bars with their intervals. Each picture is a real table, which a screen reader can walk."""

import html
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from recsys_core.evaluation.intervals import NO_GAP, format_size
from recsys_core.evaluation.standing import Standing

LEGEND = "★ wins, ≈ draws for first, and # gives the place."


@dataclass(frozen=True)
class Axis:
    """What the bars of one picture share. It starts at 0, or below for a metric such as Kendall's tau."""

    low: float
    high: float
    digits: int  # of the longest number that is written beside a bar

    @classmethod
    def of(cls, *standings: Standing) -> "Axis":
        """A score that is not comparable must not shrink the others. It is cut off instead."""
        shown = [found.estimates[model] for found in standings for model in found.ranked or found.apart]
        digits = max(len(printed) for found in standings for printed in found.printed.values())
        return cls(min(0, *(each.low for each in shown)), max(0, *(each.high for each in shown)), digits)

    def place(self, value: float) -> str:
        share = (value - self.low) / ((self.high - self.low) or 1)
        return f"{min(max(share, 0), 1):.2%}"


def headline(sentence: str) -> str:
    return f'<p class="lab-verdict">{html.escape(sentence)}</p>'


def standing(found: Standing | None, metric: str, own: Collection[str], awaited: Sequence[str] = ()) -> str:
    """Best first. The models that are still `awaited` keep their places free, and until then nobody leads."""
    rows = []
    if found:
        axis = Axis.of(found)
        for model in found.estimates:
            look = _look(found, model, own, is_final=not awaited)
            cells = (
                _bar(found, model, axis, look),
                f'<td class="gap">{html.escape("" if awaited else gap(found, model))}</td>',
            )
            rows.append(_row(model, cells, look))
    rows += [_row(model, ['<td class="gap" colspan="2">still to come</td>'], "awaited") for model in awaited]
    is_lower = ". Lower is better" * bool(found and found.lower_is_better)
    headings = "Model", f"{metric}, with its 95% interval{is_lower}", "Gap to the best, on the same users"
    return _table("standing", f"The models by {metric}", headings, rows)


def moves(name: str, columns: Mapping[str, Standing], own: Collection[str]) -> str:
    """A column for each protocol, all on one scale, with the models in the order of the first."""
    axis = Axis.of(*columns.values())
    first = next(iter(columns.values()))
    rows = []
    placed = [model for model in first.ranked if all(model in found.ranked for found in columns.values())]
    for model in first.estimates:
        if all(model in found.estimates for found in columns.values()):
            cells = []
            for found in columns.values():
                place = mark(found, model) or f"#{found.place(model, placed)}" * (model in placed)
                cells.append(_bar(found, model, axis, _look(found, model, own), place))
            rows.append(_row(model, cells))
    return _table("moves", name, ("Model", *columns), rows)


def gap(found: Standing, model: str) -> str:
    if model in found.apart:
        return f"⚠ not comparable: {_difference(found, model)}" if found.ranked else "⚠ not comparable"
    if model == found.best:
        return "★ best" if len(found.leaders) == 1 else "≈ a draw"
    return f"≈ {_difference(found, model)}" if model in found.leaders else _difference(found, model)


def _difference(found: Standing, model: str) -> str:
    each = found.difference(model, found.best)
    return f"{_signed(each.mean)} ({_signed(each.low)} to {_signed(each.high)})"


def _signed(gap: float) -> str:
    if abs(gap) <= NO_GAP:
        return format_size(gap)
    return ("−" if gap < 0 else "+") + format_size(gap)


def mark(found: Standing, model: str) -> str:
    if model in found.leaders:
        return "★" if len(found.leaders) == 1 else "≈"
    return "⚠" if model in found.apart else ""


def _look(found: Standing, model: str, own: Collection[str], is_final: bool = True) -> str:
    looks = {"leads": is_final and model in found.leaders, "own": model in own, "apart": model in found.apart}
    return " ".join(look for look, applies in looks.items() if applies)


def _bar(found: Standing, model: str, axis: Axis, look: str, place: str = "") -> str:
    estimate = found.estimates[model]
    ends = {"start": min(estimate.mean, 0), "end": max(estimate.mean, 0), "low": estimate.low, "high": estimate.high}
    style = ";".join(f"--{name}:{axis.place(value)}" for name, value in ends.items())
    drawn = f'<span role="img" aria-label="{estimate.span}" style="{style}"></span>'
    written = f'<b style="--digits:{axis.digits}">{found.printed[model]}</b><i>{place}</i>'
    return f'<td class="bar {look}" title="{estimate.span}"><div>{written}{drawn}</div></td>'


def _row(model: str, cells: Iterable[str], look: str = "") -> str:
    return f'<tr class="{look}"><th scope="row">{html.escape(model)}</th>{"".join(cells)}</tr>'


def _table(kind: str, name: str, headings: Iterable[str], rows: Iterable[str]) -> str:
    head = "".join(f'<th scope="col">{html.escape(heading)}</th>' for heading in headings)
    return (
        f'<div class="lab-bars {kind}" role="region" aria-label="{html.escape(name)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table></div>"
    )
