"""The exercises on neighbours: the similarity of two users, and one prediction."""

import math
from dataclasses import replace
from functools import partial

from recsys_core.experiments.neighbours import similarity_steps, symbols, working
from recsys_core.experiments.neighbours.matrix import Position, RatingMatrix
from recsys_core.experiments.neighbours.method import WORDS, NeighbourMethod
from recsys_core.experiments.neighbours.prediction import Prediction
from recsys_core.experiments.neighbours.similarity import squared_length
from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.dice import Dice
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.generation import DrawOptions, ExerciseKind
from recsys_core.practice.solving import answers_by_mistake, try_solving
from recsys_core.worked import Worked

USERS = ("Ann", "Bob", "Cy", "Dee")
FILMS = ("Alien", "Brave", "Coco", "Dune", "Elf")
STARS = range(1, 6)
SIMILARITY = "Similarity"
HIGHEST = "Highest similarity"
# Rounding the similarities to two decimal places must not change the neighbours, nor change their weights by much.
CLEAR_LEAD = 0.02  # of the last neighbour's similarity over the next one
WEAKEST_NEIGHBOUR = 0.3


def _draw_matrix(dice: Dice, user_count: int, film_count: int, gaps: list[Position]) -> RatingMatrix:
    rows: list[list[float | None]] = [[dice.pick(STARS) for _ in range(film_count)] for _ in range(user_count)]
    for user, film in gaps:
        rows[user][film] = None
    return RatingMatrix.of(rows, USERS[:user_count], FILMS[:film_count])


# The similarity of two lines.

NO_LENGTHS = "You stopped at the dot product. Divide it by the two lengths."
NO_ROOTS = "You divided by the sums of the squares. A length is the square root of such a sum."
LENGTHS_ADDED = "You added the two lengths. Multiply them."
OTHER_SIMILARITY = "You confused the cosine similarity with the Pearson correlation. Only Pearson subtracts the means."
OTHER_MEANS = "You used other means in the Pearson correlation. Check which ratings the task says to average."
OTHER_BLANKS = "You treated the missing ratings in another way. Check which ratings the task uses for the lengths."
OTHER_CHOICES = (OTHER_SIMILARITY, OTHER_MEANS, OTHER_BLANKS)
SIMILARITY_MISTAKES = (NO_LENGTHS, NO_ROOTS, LENGTHS_ADDED, *OTHER_CHOICES)


def similarity_rules(method: NeighbourMethod) -> str:
    """Return the sentences that say exactly how the similarity is to be calculated."""
    if method.similarity == "jaccard":
        return "This similarity uses only which cells have a rating, and not the values."
    sentences = []
    if method.similarity == "pearson":
        which = "all of their ratings" if method.means == "all" else "the shared ratings only"
        sentences.append(f"Calculate each {method.by}'s mean from {which}, and subtract it from the ratings.")
    if method.similarity == "adjusted":
        sentences.append("Calculate each user's mean from all of their ratings, and subtract it from the ratings.")
    if method.blanks == "skip":
        shared = "items that both users rated" if method.by == "user" else "users who rated both items"
        sentences.append(f"In the dot product and the lengths, use only the {shared}.")
    else:
        sentences.append("In the dot product and the lengths, count each missing rating as 0.")
    return " ".join(sentences)


def similarity_exercise(prediction: Prediction, other: int) -> Exercise:
    """Return the exercise on the similarity of the prediction's own line and another."""
    method = prediction.method
    lines = "users in rows" if method.by == "user" else "items in columns"
    name = WORDS["similarity"][method.similarity]
    solve = partial(_student_similarity, prediction, other)
    return Exercise(
        task=f"Calculate the {name} of the {lines} {prediction.own + 1} and {other + 1}. {similarity_rules(method)}",
        table=prediction.matrix.table(),
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, () if method.similarity == "jaccard" else SIMILARITY_MISTAKES),
        work_out=partial(_similarity_solution, prediction, other),
        symbols=symbols.JACCARD_SYMBOLS if method.similarity == "jaccard" else symbols.COSINE_SYMBOLS,
        has_rounded_steps=True,
    )


def _with_mistaken_choice(prediction: Prediction, mistake: str) -> Prediction:
    """Return the prediction by the method that this mistake amounts to. Most mistakes leave the method as it is."""
    method = prediction.method
    if mistake == OTHER_SIMILARITY and method.similarity in ("pearson", "cosine"):
        method = replace(method, similarity="cosine" if method.similarity == "pearson" else "pearson")
    elif mistake == OTHER_MEANS:
        method = replace(method, means="shared" if method.means == "all" else "all")
    elif mistake == OTHER_BLANKS:
        method = replace(method, blanks="zero" if method.blanks == "skip" else "skip")
    else:
        return prediction
    return Prediction(prediction.matrix, prediction.cell, method)


def _student_similarity(prediction: Prediction, other: int, mistake: str) -> Answers:
    """Return the answer of a student who makes this mistake, or none."""
    similarity = _with_mistaken_choice(prediction, mistake).similarities[other]
    length_a = math.sqrt(squared_length(similarity.a))
    length_b = math.sqrt(squared_length(similarity.b))
    divisors = {NO_LENGTHS: 1, NO_ROOTS: (length_a * length_b) ** 2, LENGTHS_ADDED: length_a + length_b}
    if mistake in divisors:
        return {SIMILARITY: float(similarity.dot_product) / divisors[mistake]}
    return {SIMILARITY: float(similarity.value)}


def _similarity_solution(prediction: Prediction, other: int) -> list[Worked[None]]:
    without_centring = Prediction(prediction.matrix, prediction.cell, replace(prediction.method, centred=False))
    steps = working.means_steps(without_centring, other) + similarity_steps.steps(prediction, other)
    formula = symbols.JACCARD_FORMULA if prediction.method.similarity == "jaccard" else symbols.COSINE_FORMULA
    return [Worked(SIMILARITY, prediction.similarities[other].value, formula, steps, prediction.matrix.table(), None)]


def draw_similarity(dice: Dice, options: DrawOptions) -> Exercise | None:
    """Return an exercise on two random users, with missing ratings. Level 1 has the cosine, and others Pearson."""
    film_count = 5 if options.level == 3 else 4
    gaps = [(0, film_count - 1), (1, 0)] if options.level == 3 else [(0, film_count - 1)]
    matrix = _draw_matrix(dice, 2, film_count, gaps)
    method = NeighbourMethod(similarity="cosine" if options.level == 1 else "pearson")
    prediction = Prediction(matrix, gaps[0], method)
    if not prediction.similarities[1].is_defined:
        return None
    return similarity_exercise(prediction, other=1)


# One prediction.

NO_OWN_MEAN = "You left out the last step: add the result to the mean of the row or column that holds the cell."
NOT_CENTRED = "You averaged the neighbours' ratings, and not their deviations. Subtract each neighbour's mean first."
NOT_DIVIDED = "You did not divide by the sum of the similarities."
OVER_K = "You divided by the number of neighbours. Divide by the sum of their similarities."
UNWEIGHTED = "You gave every neighbour the same weight. The weight is the similarity."
NEAREST_ONLY = "You used only the nearest neighbour."
EVERYONE = "You used more neighbours than k."
ARITHMETIC_MISTAKES = (NO_OWN_MEAN, NOT_DIVIDED, OVER_K, UNWEIGHTED)
PREDICTION_MISTAKES = (*ARITHMETIC_MISTAKES, NOT_CENTRED, NEAREST_ONLY, EVERYONE, *OTHER_CHOICES)


def prediction_task(method: NeighbourMethod) -> str:
    """Return a task that states every choice of the method."""
    how_many = f"the k = {method.neighbours} nearest neighbours" if method.neighbours else "every neighbour"
    name = WORDS["similarity"][method.similarity]
    negatives = {
        "skip": "A neighbour needs a similarity above 0.",
        "keep": "A similarity may be negative, so divide by the sum of the absolute similarities.",
        "absolute": "Choose the neighbours by absolute similarity, and divide by the sum of the absolute similarities.",
    }
    centring = "The prediction is the mean of the neighbours' ratings, weighted by similarity."
    if method.centred:
        centring = (
            "Take the weighted mean of the neighbours' deviations from their means. "
            f"Then add the {method.by}'s own mean."
        )
    return (
        f"Predict the rating marked “?” with {method.words('by')} collaborative filtering. Use {how_many}. "
        f"The similarity is the {name}. {similarity_rules(method)} {negatives[method.negatives]} {centring}"
    )


def prediction_exercise(prediction: Prediction) -> Exercise:
    """Return the exercise on this prediction."""
    solve = partial(_student_prediction, prediction)
    return Exercise(
        task=prediction_task(prediction.method),
        table=prediction.matrix.table(asked=prediction.cell),
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, PREDICTION_MISTAKES),
        work_out=lambda: [working.worked(prediction, working.compared_line(prediction))],
        symbols=symbols.explained(prediction.method),
        has_rounded_steps=True,
    )


def _student_prediction(right: Prediction, mistake: str) -> Answers:
    """Return the answers of a student who makes this mistake, or none."""
    prediction = _with_mistaken_choice(right, mistake)
    if mistake == NOT_CENTRED:
        prediction = Prediction(right.matrix, right.cell, replace(right.method, centred=False))
    neighbours = prediction.neighbours
    if mistake == NEAREST_ONLY:
        neighbours = neighbours[:1]
    elif mistake == EVERYONE:
        neighbours = prediction.candidates

    similarities = [float(prediction.similarities[line].value) for line in neighbours]
    weights = [1.0 for _ in neighbours] if mistake == UNWEIGHTED else similarities
    weighted_sum = sum(weight * prediction.deviation(line) for weight, line in zip(weights, neighbours))
    divisors = {NOT_DIVIDED: 1, OVER_K: len(neighbours)}
    divisor = divisors.get(mistake, sum(abs(weight) for weight in weights))
    start = 0 if mistake == NO_OWN_MEAN else prediction.baseline(prediction.own)
    return {HIGHEST: max(similarities), working.NAME: float(start + weighted_sum / divisor)}


def draw_prediction(dice: Dice, options: DrawOptions) -> Exercise | None:
    """Return an exercise on a random matrix. Level 1 has the cosine, level 2 Pearson, and level 3 is by items."""
    if options.level == 1:
        user_count = 3
        method = NeighbourMethod(similarity="cosine", centred=False)
    elif options.level == 2:
        user_count = 4
        method = NeighbourMethod()
    else:
        user_count = 4
        method = NeighbourMethod(by="item", similarity="adjusted", centred=False)
    cell = (0, 3)
    gaps = [cell, (dice.pick(range(1, 4)), dice.pick(range(3)))] if options.level == 3 else [cell]
    prediction = Prediction(_draw_matrix(dice, user_count, 4, gaps), cell, method)
    return prediction_exercise(prediction) if _is_clear(prediction) else None


def _is_clear(prediction: Prediction) -> bool:
    """Return whether there are two clear neighbours who disagree, and the result is on the scale."""
    if not all(similarity.is_defined for similarity in prediction.similarities.values()):
        return False
    _, second, *others = sorted((each.value for each in prediction.similarities.values()), reverse=True)
    has_clear_lead = all(second - other >= CLEAR_LEAD for other in others)
    if second < WEAKEST_NEIGHBOUR or not has_clear_lead:
        return False
    do_disagree = len({prediction.deviation(line) for line in prediction.neighbours}) > 1  # or weights would not matter
    return do_disagree and STARS[0] <= prediction.value <= STARS[-1]


KINDS = [
    ExerciseKind("similarity", "Similarity of two users", draw_similarity),
    ExerciseKind("neighbours", "Prediction from neighbours", draw_prediction),
]
