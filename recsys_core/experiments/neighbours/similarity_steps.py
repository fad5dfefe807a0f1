"""One similarity, calculated in full. Here `other` is the line that is compared with the predicted cell's own line."""

from collections.abc import Iterable
from fractions import Fraction

from recsys_core.experiments.neighbours import symbols
from recsys_core.experiments.neighbours.matrix import KnownRatings, mean
from recsys_core.experiments.neighbours.prediction import Prediction
from recsys_core.experiments.neighbours.similarity import Similarity, shared_ratings, squared_length
from recsys_core.worked import Step, added, equation, listed, num, operand, over, side_by_side, significant, total

NEW_LINE = r" \\ "
LONGEST_IN_ONE_PIECE = 56  # characters of LaTeX. A longer equation gets its own line, which a phone can break


def steps(prediction: Prediction, other: int) -> list[Step]:
    """Return the steps that lead to the similarity. They stop early if it is undefined, and say why."""
    similarity = prediction.similarities[other]
    if similarity.is_jaccard and similarity.is_defined:
        return [_jaccard_step(prediction, other)]
    undefined = Step(why_undefined(prediction, other), rf"{_symbol(prediction, other)} \text{{ is undefined}}")
    if not similarity.a or not similarity.b:
        return [undefined]
    last = _cosine_step(prediction, other) if similarity.is_defined else undefined
    return [*_subtracted_means(prediction, other), _vectors_step(prediction, other), last]


def why_undefined(prediction: Prediction, other: int) -> str:
    """Return why a similarity is undefined, in a sentence or two. Return "" if it is defined."""
    similarity = prediction.similarities[other]
    method = prediction.method
    if similarity.is_defined:
        return ""
    for line in (prediction.own, other):
        if not prediction.lines[line]:
            return f"{prediction.names[line]} has no rating to compare."
    shared = shared_ratings(prediction.lines[prediction.own], prediction.lines[other])
    if not similarity.a or not similarity.b:
        return f"{_pair(prediction, other)} have no {method.across} in common, so there is nothing to compare."

    flat_line = prediction.own if squared_length(similarity.a) == 0 else other
    equals = {"cosine": "is 0", "pearson": "equals the mean", "adjusted": "equals its user's mean"}[method.similarity]
    which = "The only shared" if len(shared) == 1 and method.blanks == "skip" else "Every compared"
    return (
        f"{which} rating of {prediction.names[flat_line]} {equals}. "
        "So that vector has a length of 0, and we cannot divide by 0."
    )


def mean_equation(symbol: str, ratings: KnownRatings) -> str:
    """Return an equation that adds the ratings up, and divides by their number."""
    terms = added([operand(rating) for rating in ratings.values()])
    return equation(symbol, over(terms, len(ratings)), num(mean(ratings)))


def _symbol(prediction: Prediction, other: int) -> str:
    names = [symbols.in_latex(prediction.names, line) for line in (prediction.own, other)]
    return rf"\mathrm{{sim}}({', '.join(names)})"


def _pair(prediction: Prediction, other: int) -> str:
    return " and ".join(symbols.in_words(prediction.names, line) for line in (prediction.own, other))


def _jaccard_step(prediction: Prediction, other: int) -> Step:
    similarity = prediction.similarities[other]
    pair = _pair(prediction, other)
    counted = f"the items that {pair} both rated" if prediction.method.by == "user" else f"the users who rated {pair}"
    either = "items that at least one of them rated"
    if prediction.method.by == "item":
        either = "users who rated at least one of them"
    quotient = over(len(similarity.shared), len(similarity.either))
    caption = f"Count {counted}. Divide by the number of {either}."
    return Step(caption, equation(_symbol(prediction, other), quotient, num(similarity.value)))


def _subtracted_means(prediction: Prediction, other: int) -> list[Step]:
    """Return a step for any means that only the similarity uses. working.py shows each line's mean of all ratings."""
    method = prediction.method
    if method.similarity == "adjusted":
        users = prediction.similarities[other].either
        names = prediction.matrix.users
        means = [equation(symbols.mean_symbol(names, user), num(prediction.user_means[user])) for user in users]
        return [Step("Calculate the mean rating of each user.", side_by_side(*means))]
    if method.similarity == "pearson" and method.means == "shared":
        own_ratings = prediction.lines[prediction.own]
        other_ratings = prediction.lines[other]
        means = [
            mean_equation("m_a", shared_ratings(own_ratings, other_ratings)),
            mean_equation("m_b", shared_ratings(other_ratings, own_ratings)),
        ]
        caption = f"To compare {_pair(prediction, other)}, take the means of their shared ratings only."
        return [Step(caption, side_by_side(*means))]
    return []


def _vectors_step(prediction: Prediction, other: int) -> Step:
    """Return the step that writes the two lines as the vectors a and b."""
    method = prediction.method
    similarity = prediction.similarities[other]
    which = "shared ratings" if method.blanks == "skip" else "ratings"
    pearson_mean = f"each {method.by}'s mean" + (" of these ratings" if method.means == "shared" else "")
    less = {
        "cosine": "",
        "pearson": f" Subtract {pearson_mean}.",
        "adjusted": " Subtract each user's mean.",
    }
    caption = f"Let a and b be the {which} of {_pair(prediction, other)}.{less[method.similarity]}"
    if method.blanks == "zero":
        caption += " Write 0 for a missing rating."

    vectors = []
    for name, vector in (("a", similarity.a), ("b", similarity.b)):
        numbers = [num(vector.get(place, Fraction(0))) for place in similarity.either]
        vectors.append(equation(name, f"({listed(numbers)})"))
    return Step(caption, side_by_side(*vectors))


def _cosine_step(prediction: Prediction, other: int) -> Step:
    similarity = prediction.similarities[other]
    products = [rf"{operand(similarity.a[place])} \cdot {operand(similarity.b[place])}" for place in similarity.shared]
    lengths = [_squares("a", similarity.a.values()), _squares("b", similarity.b.values())]
    if all(len(each) <= LONGEST_IN_ONE_PIECE for each in lengths):
        lengths = [side_by_side(*lengths)]
    lines = [
        equation(r"a \cdot b", added(products), significant(similarity.dot_product)),
        *lengths,
        equation(_symbol(prediction, other), _quotient(similarity), num(similarity.value)),
    ]
    caption = (
        "Multiply a and b number by number, and add. Divide this dot product by the product of the lengths. "
        "A length is √(sum of squares)."
    )
    return Step(caption, NEW_LINE.join(lines))


def _squares(name: str, vector: Iterable[Fraction]) -> str:
    """Return the equation of a vector's squared length."""
    squares = [number**2 for number in vector]
    terms = added([num(square) for square in squares])
    return equation(rf"\lVert {name} \rVert^2", terms, significant(total(squares)))


def _quotient(similarity: Similarity) -> str:
    lengths = [rf"\sqrt{{{significant(squared_length(vector))}}}" for vector in (similarity.a, similarity.b)]
    return over(significant(similarity.dot_product), r" \cdot ".join(lengths))
