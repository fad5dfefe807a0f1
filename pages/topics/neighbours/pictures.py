"""The pictures of the lesson on neighbours: one pair's ratings, the neighbours' suggestions, and the effect of k."""

import math
from collections import defaultdict

from pages.kit import charts
from pages.kit.board import drawing
from pages.kit.board.part import Json, Part
from pages.kit.charts import Chart
from pages.kit.table.pictures import read_only_table
from pages.topics.neighbours.grid import two_places
from pages.topics.neighbours.solution import NeighbourSolution
from recsys_core.experiments.neighbours import similarity
from recsys_core.experiments.neighbours.matrix import RatingMatrix
from recsys_core.experiments.neighbours.method import NeighbourMethod
from recsys_core.experiments.neighbours.prediction import Prediction
from recsys_core.messages import counted, distinct_names
from recsys_core.worked import result

LONGEST_NAME = 9  # characters, in a picture
LONGEST_DOT_NAME = 5  # which fits between two dots that are one star apart
MOST_NAMED_DOTS = 6
FEWEST_IN_CHART = 3  # values of k. With fewer, the number line already shows every prediction
MOST_LANES = 6  # neighbours on the number line
THICKEST = 5  # style.css has the classes weight-0 to weight-5
MARGIN = 0.12  # around what a plot shows, as a fraction of its length


def _short(name: str, longest: int = LONGEST_NAME) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def pair_plot(solution: NeighbourSolution, shows_means: bool) -> list[Part]:
    """Return a plot with a dot for each shared rating of the compared pair, or no plot if there is no pair."""
    prediction = solution.prediction
    other = solution.compared
    if other is None:
        return []
    across = prediction.lines[prediction.own]
    up = prediction.lines[other]
    shared = [place for place in across if place in up]
    names_at = defaultdict(list)  # several ratings can fall on one point
    for place in shared:
        names_at[float(across[place]), float(up[place])].append(prediction.place_names[place])

    margin = MARGIN * (solution.scale.high - solution.scale.low)
    low = solution.scale.low - margin
    high = solution.scale.high + margin
    shapes = []
    finding = f"Each dot is one of the {counted(len(shared), f'shared {prediction.method.across}')}."
    finding += " Its position shows the two ratings."
    if len(shared) <= 1:
        finding = f"The two {prediction.method.by}s have {counted(len(shared), prediction.method.across)} in common."
    if shared and shows_means and prediction.method.similarity == "pearson":
        # A vector's number is a rating minus the mean, so the difference between the two is the mean.
        vectors = prediction.similarities[other]
        mean_across = float(across[shared[0]] - vectors.a[shared[0]])
        mean_up = float(up[shared[0]] - vectors.b[shared[0]])
        shapes.append(drawing.line([(mean_across, low), (mean_across, high)], "grey thin dashed"))
        shapes.append(drawing.line([(low, mean_up), (high, mean_up)], "grey thin dashed"))
        finding += " The dashed lines are the means."
    for point, names in names_at.items():
        label = _short(names[0], LONGEST_DOT_NAME) if len(names) == 1 else f"{len(names)} {prediction.method.across}s"
        is_labelled = len(names_at) <= MOST_NAMED_DOTS or len(names) > 1
        shapes.append(drawing.dot(point, "blue", label if is_labelled else ""))

    x_axis = drawing.axis(low, high, _short(prediction.names[prediction.own]))
    y_axis = drawing.axis(low, high, _short(prediction.names[other]))
    return [drawing.plot("pair", (x_axis, y_axis), shapes, finding, {})]


def number_line(solution: NeighbourSolution) -> Part:
    """Return a lane for each neighbour, with a line from the prediction to the rating that this neighbour suggests."""
    prediction = solution.prediction
    shown = prediction.neighbours[:MOST_LANES]
    value = float(prediction.value)
    suggestions = [float(prediction.suggestion(line)) for line in shown]
    bottom_lane = -len(shown)
    top = 0.7
    bottom = bottom_lane - 0.7

    shapes = [drawing.line([(value, top), (value, bottom_lane)], "orange thin")]
    marks = [value, *suggestions]
    finding = "Each neighbour suggests a rating (green dot). The prediction is the weighted mean of these suggestions."
    finding += " The percentages are the weights."
    if prediction.method.centred:
        own_mean = float(prediction.baseline(prediction.own))
        marks.append(own_mean)
        shapes.append(drawing.line([(own_mean, top), (own_mean, bottom)], "grey thin dashed"))
        finding += f" The dashed line is the mean of {_short(prediction.names[prediction.own])}."
    if len(shown) < len(prediction.neighbours):
        finding += f" Only the {len(shown)} nearest neighbours are shown."

    lane_names = []
    for lane, (line, suggestion) in enumerate(zip(shown, suggestions)):
        share = prediction.share_of_weight(line)
        lane_names.append(f"{_short(prediction.names[line])} {share:.0%}")
        shapes.append(drawing.line([(value, -lane), (suggestion, -lane)], f"green weight-{round(THICKEST * share)}"))
        shapes.append(drawing.dot((suggestion, -lane), "green", _suggestion_in_words(prediction, line)))
    shapes.append(drawing.dot((value, bottom_lane), "orange square", two_places(prediction.value)))
    axes = _axis_around(marks, solution), drawing.lanes([*lane_names, "Prediction"])
    return drawing.plot("pulls", axes, shapes, finding, {})


def _suggestion_in_words(prediction: Prediction, line: int) -> str:
    """Return a neighbour's suggestion, such as "4 + 0.6" if it is a deviation from a mean."""

    def short(value: float) -> str:
        return f"{float(two_places(value)):g}"

    suggestion = float(prediction.suggestion(line))
    if not prediction.method.centred:
        return short(suggestion)
    own_mean = float(prediction.baseline(prediction.own))
    sign = "+" if suggestion >= own_mean else "−"
    return f"{short(own_mean)} {sign} {short(abs(suggestion - own_mean))}"


def _axis_around(marks: list[float], solution: NeighbourSolution) -> Json:
    """Return an axis that just holds the marks. It covers at least a quarter of the scale."""
    length = max(max(marks) - min(marks), (solution.scale.high - solution.scale.low) / 4)
    middle = (max(marks) + min(marks)) / 2
    reach = length * (0.5 + MARGIN)
    return drawing.axis(middle - reach, middle + reach, ticks=5)


def all_pairs(matrix: RatingMatrix, method: NeighbourMethod) -> Part:
    """Return a table with the similarity of every two users, or every two items. No rating is hidden from it."""
    *names, corner = distinct_names([*matrix.names(method.by), "From all ratings"], "")
    columns = {corner: names}
    for name, similarities in zip(names, similarity.of_all_pairs(matrix, method)):
        columns[name] = [result(float(each.value)) for each in similarities]
    return read_only_table("all-pairs", "The similarity of every pair", columns)


def chart(solution: NeighbourSolution) -> Chart | None:
    """Return the prediction for every k, or no chart if there are too few possible neighbours."""
    prediction = solution.prediction
    by_k = {k: float(prediction.from_nearest(k)) for k in charts.places(prediction.candidates)}
    by_k = {k: value for k, value in by_k.items() if not math.isnan(value)}
    if len(by_k) < FEWEST_IN_CHART:
        return None
    traces = [charts.line("Prediction", by_k, by_k.values(), mode="lines+markers")]
    if prediction.actual is not None:
        hidden = float(prediction.actual)
        traces.append(charts.line("Actual rating", (0.5, max(by_k) + 0.5), (hidden, hidden), style=1))

    usable = counted(len(prediction.candidates), prediction.method.by)
    lowest_and_highest = f"{result(min(by_k.values()))} to {result(max(by_k.values()))}"
    finding = f"The prediction ranges from {lowest_and_highest}, depending on k. Only {usable} can be neighbours."
    x_axis = charts.axis("Number of neighbours, k", dtick=1, range=[0.5, max(by_k) + 0.5])
    return Chart("by-k", traces, finding, x_axis, "Prediction")
