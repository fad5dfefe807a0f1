"""A prediction from neighbours, step by step: the means, one similarity in full, the neighbours, and the prediction."""

from recsys_core.experiments.neighbours import similarity_steps, symbols
from recsys_core.experiments.neighbours.matrix import mean
from recsys_core.experiments.neighbours.prediction import Prediction
from recsys_core.experiments.neighbours.similarity_steps import NEW_LINE
from recsys_core.messages import Level, Note, counted, in_a_list
from recsys_core.worked import (
    Step,
    Worked,
    added,
    equation,
    num,
    operand,
    over,
    plain,
    result,
    side_by_side,
    significant,
)
from recsys_core.worked.export import Table

NAME = "Prediction"
MOST_TERMS_IN_A_FRACTION = 2  # with more neighbours, the two sums get lines of their own
MOST_NAMED = 8  # neighbours in one step. The table has them all


def compared_line(prediction: Prediction, wanted: int | None = None) -> int | None:
    """Return the line whose similarity is calculated in full: the `wanted` one, or else the most useful one."""
    if wanted in prediction.similarities:
        return wanted
    with_rating = [line for line in prediction.similarities if prediction.has_rating(line)]
    in_order = [*prediction.candidates, *with_rating, *prediction.similarities]
    return in_order[0] if in_order else None


def worked(prediction: Prediction, compared: int | None) -> Worked[None]:
    """Return the whole calculation. `compared` is the line whose similarity is shown in full, if there is one."""
    steps = means_steps(prediction, compared)
    if compared is not None:
        steps += similarity_steps.steps(prediction, compared)
    steps.append(_neighbours_step(prediction))
    if prediction.is_defined:
        steps.append(_prediction_step(prediction))
    return Worked(
        key="neighbours",
        name=NAME,
        exact=prediction.value,
        formula=symbols.formula(prediction.method),
        steps=steps,
        table=_table(prediction),
        intermediates=None,
        convention=prediction.method.describe(),
        notes=_notes(prediction),
    )


def means_steps(prediction: Prediction, compared: int | None) -> list[Step]:
    """Return the step with the means that later steps use, or no step if they use none."""
    method = prediction.method
    lines = []
    if method.similarity == "pearson" and method.means == "all" and compared is not None:
        lines += [prediction.own, compared]
    if method.centred and prediction.is_defined:
        lines += [prediction.own, *prediction.neighbours[:MOST_NAMED]]
    lines = [line for line in dict.fromkeys(lines) if prediction.lines[line]]  # without repeats, or empty lines
    if not lines:
        return []

    first, *others = lines
    equations = [similarity_steps.mean_equation(symbols.mean_symbol(prediction.names, first), prediction.lines[first])]
    for line in others:
        equations.append(equation(symbols.mean_symbol(prediction.names, line), num(mean(prediction.lines[line]))))
    return [Step(f"Calculate the mean rating of each {method.by}.", side_by_side(*equations))]


def _rows_of_terms(lines: list[int]) -> list[int]:
    """Return the lines for a page to light up. A single term is no sum, so a page could not find it."""
    return lines if len(lines) > 1 else []


def _who_has_the_rating(prediction: Prediction) -> str:
    """Return words such as "users who rated Elf", or "items that Ann rated"."""
    name = prediction.place_names[prediction.place]
    return f"users who rated {name}" if prediction.method.by == "user" else f"items that {name} rated"


def _neighbours_step(prediction: Prediction) -> Step:
    if not prediction.is_defined:
        return Step(why_undefined(prediction), r"\hat r \text{ is undefined}")
    shown = prediction.neighbours[:MOST_NAMED]
    own = symbols.in_latex(prediction.names, prediction.own)
    equations = []
    for line in shown:
        symbol = rf"\mathrm{{sim}}({own}, {symbols.in_latex(prediction.names, line)})"
        equations.append(equation(symbol, significant(prediction.similarities[line].value)))

    names = [symbols.in_words(prediction.names, line) for line in shown]
    if len(prediction.neighbours) > len(shown):
        names.append(f"{len(prediction.neighbours) - len(shown)} more")
    best = "most similar"
    if prediction.method.negatives == "absolute":
        best = "most similar or most opposite"
    caption = f"The neighbours are the {best} {_who_has_the_rating(prediction)}: {in_a_list(names)}."
    return Step(caption, side_by_side(*equations), rows=_rows_of_terms(shown))


def _prediction_step(prediction: Prediction) -> Step:
    neighbours = prediction.neighbours
    terms = added([_weighted_term(prediction, line) for line in neighbours])
    weights = added([significant(prediction.similarities[line].absolute) for line in neighbours])
    lines = []
    if len(neighbours) > MOST_TERMS_IN_A_FRACTION:
        weighted_sum = significant(prediction.weighted_sum(neighbours))
        total_weight = significant(prediction.total_weight(neighbours))
        lines = [equation("S", terms, weighted_sum), equation("W", weights, total_weight)]
        quotient = over(weighted_sum, total_weight)
    else:
        quotient = over(terms, weights)

    caption = "Take the mean of the neighbours' ratings, weighted by similarity."
    if prediction.method.centred:
        own = prediction.names[prediction.own]
        caption = f"Take the weighted mean of the deviations. Add the mean rating of {own}."
        quotient = f"{num(prediction.baseline(prediction.own))} + {quotient}"
    lines.append(equation(r"\hat r", quotient, num(prediction.value)))
    return Step(caption, NEW_LINE.join(lines), rows=_rows_of_terms(neighbours))


def _weighted_term(prediction: Prediction, line: int) -> str:
    """Return one neighbour's similarity times their rating, minus their mean if the prediction is centred."""
    similarity = prediction.similarities[line].value
    weight = f"({significant(similarity)})" if similarity < 0 else significant(similarity)
    rating = operand(prediction.lines[line][prediction.place])
    if prediction.method.centred:
        return rf"{weight} \cdot ({rating} - {operand(prediction.baseline(line))})"
    return rf"{weight} \cdot {rating}"


def why_undefined(prediction: Prediction) -> str:
    """Return why there is no prediction, in a sentence or two."""
    own = prediction.names[prediction.own]
    who = _who_has_the_rating(prediction)
    similarities = [each for line, each in prediction.similarities.items() if prediction.has_rating(line)]
    if not prediction.lines[prediction.own]:
        return f"{own} has no other rating, so no neighbour can be found. This is called a cold start."
    if not similarities:
        return f"There are no other {who}, so there is no neighbour. This is called a cold start."
    if not any(similarity.is_defined for similarity in similarities):
        return f"None of the {who} has a defined similarity to {own}, so there is no neighbour."
    if prediction.neighbours:
        return "Every neighbour has a similarity of 0, so the weights add up to 0, and we cannot divide by 0."
    return f"None of the {who} has a similarity to {own} above 0, so there is no neighbour."


def role(prediction: Prediction, line: int) -> str:
    """Return a few words that say whether a line is a neighbour, or why it is not."""
    if line in prediction.neighbours:
        return "neighbour"
    if line in prediction.candidates:
        return f"not in the top {prediction.method.neighbours}"
    if not prediction.has_rating(line):
        return "did not rate the item" if prediction.method.by == "user" else "not rated by the user"
    if prediction.similarities[line].is_defined:
        return "similarity not above 0"
    return "cannot be compared"


def _table(prediction: Prediction) -> Table:
    """Return a row for each other line, with its similarity and its part in the prediction."""
    others = prediction.similarities
    lines = [prediction.lines[line] for line in others]
    return {
        prediction.method.by.title(): [prediction.names[line] for line in others],
        "Mean": [result(float(mean(ratings))) if ratings else "-" for ratings in lines],
        "Shared ratings": [str(len(ratings.keys() & prediction.lines[prediction.own].keys())) for ratings in lines],
        "Similarity": [result(float(similarity.value)) for similarity in others.values()],
        "Rating": [plain(ratings[prediction.place]) if prediction.place in ratings else "-" for ratings in lines],
        "Role": [role(prediction, line) for line in others],
    }


def _notes(prediction: Prediction) -> list[Note]:
    """Return a note if there are fewer than k neighbours, or if a tie has decided who the last one is."""
    if not prediction.is_defined:
        return []
    k = prediction.method.neighbours
    found = len(prediction.candidates)
    if k is None or found == k:
        return []
    if found < k:
        return [Note(f"k is {k}, but only {counted(found, prediction.method.by)} can be used as a neighbour.")]
    last_in, first_out = prediction.candidates[k - 1 : k + 1]
    if prediction.closeness(last_in) != prediction.closeness(first_out):
        return []
    tie = f"{prediction.names[last_in]} and {prediction.names[first_out]} tie for the last place among the neighbours."
    choice = "We choose the one that comes first in the matrix. A book may choose the other one."
    return [Note(f"{tie} {choice}", Level.WARNING)]
