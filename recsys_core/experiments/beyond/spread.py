"""Coverage and the Gini index of a small shop. Both say how widely the recommendations are spread over its films.

If three films are in 0, 1 and 3 lists, the coverage is 2/3, and Gini is (-2 x 0 + 0 x 1 + 2 x 3) / (3 x 4) = 1/2.
"""

from fractions import Fraction

from recsys_core.experiments.beyond.shop import Shop
from recsys_core.worked import Step, Worked, added, equation, listed, num, operand, over

COVERAGE_FORMULA = r"\text{Coverage} = \frac{F}{n}"
COVERAGE_SYMBOLS = "$F$ is the number of films that are in at least one list, and $n$ is the number of all films."
GINI_FORMULA = r"\text{Gini} = \frac{\sum_{i=1}^{n} (2i - n - 1) \, c_i}{n \sum_{i=1}^{n} c_i}"
GINI_SYMBOLS = (
    "$c_i$ is the number of lists that contain film $i$. The $n$ films are sorted by this count, smallest first."
)


def worked_coverage(shop: Shop) -> Worked[Shop]:
    """Calculate the fraction of the catalogue that is in anyone's list."""
    counts = shop.counts  # for each film, the number of lists that hold it
    ones_and_zeros = ["1" if count > 0 else "0" for count in counts]
    recommended_count = len(shop.recommended)
    coverage = Fraction(recommended_count, len(counts))
    steps = [
        Step(
            "Count 1 for each film that is in at least one list, and 0 for each other film.",
            equation("F", added(ones_and_zeros), str(recommended_count)),
            rows=range(len(counts)),
        ),
        Step(
            "Divide by the number of films in the catalogue.",
            equation(r"\text{Coverage}", over(recommended_count, len(counts)), num(coverage)),
        ),
    ]
    table = {"Film": [film.title for film in shop.films], "Number of lists": [str(count) for count in counts]}
    return Worked("Coverage", coverage, COVERAGE_FORMULA, steps, table, intermediates=shop)


def gini_weights(n: int) -> list[int]:
    """Return the weight 2i - n - 1 of each of n sorted counts. For four films, they are -3, -1, 1 and 3."""
    return [2 * i - n - 1 for i in range(1, n + 1)]


def worked_gini(shop: Shop) -> Worked[Shop]:
    """Calculate how unequally the recommendations are spread over the films."""
    rows = sorted(range(len(shop.films)), key=lambda row: shop.counts[row])  # the least recommended film first
    films = [shop.films[row] for row in rows]
    counts = sorted(shop.counts)
    n = len(films)
    weights = gini_weights(n)
    weighted_sum = sum(weight * count for weight, count in zip(weights, counts))
    gini = Fraction(weighted_sum, n * sum(counts))

    count_cells = [str(count) for count in counts]
    terms = [rf"{{{operand(Fraction(weight))} \cdot {count}}}" for weight, count in zip(weights, counts) if count > 0]
    steps = [
        Step(
            "Count the lists that contain each film. Sort the counts from smallest to largest.",
            f"c = {listed(count_cells)}",
            rows,
        ),
        Step(
            f"The weights run from {weights[0]} to {weights[-1]} in steps of 2. "
            "Multiply each count by its weight, and add the products. A count of 0 adds nothing.",
            equation("S", added(terms), str(weighted_sum)),
            rows=[row for row in rows if shop.counts[row] > 0],
        ),
        Step(
            "Multiply n by the sum of the counts. Divide the weighted sum S by this product.",
            equation(r"\text{Gini}", over(weighted_sum, rf"{n} \cdot {sum(counts)}"), num(gini)),
        ),
    ]
    table = {
        "Film": [film.title for film in films],
        "Count": count_cells,
        "Weight": [str(weight) for weight in weights],
    }
    convention = f"with {n} films, the highest possible Gini index is {n - 1}/{n}. Some books scale it up to 1"
    return Worked("Gini index", gini, GINI_FORMULA, steps, table, intermediates=shop, convention=convention)
