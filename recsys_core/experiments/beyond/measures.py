"""The four measures that the lesson beyond accuracy offers, by their keys. Each is worked out on a small shop."""

from collections.abc import Callable
from dataclasses import dataclass

from recsys_core.experiments.beyond import spread, variety
from recsys_core.experiments.beyond.shop import Shop
from recsys_core.worked import Worked


@dataclass(frozen=True)
class ShopMeasure:
    label: str
    asks: str  # the question that it answers
    formula: str
    work: Callable[[Shop], Worked[Shop]]


MEASURES = {
    "coverage": ShopMeasure(
        label="Coverage",
        asks="How much of the catalogue is ever recommended?",
        formula=spread.COVERAGE_FORMULA,
        work=spread.worked_coverage,
    ),
    "gini": ShopMeasure(
        label="Gini",
        asks="How unevenly are the recommendations shared out?",
        formula=spread.GINI_FORMULA,
        work=spread.worked_gini,
    ),
    "novelty": ShopMeasure(
        label="Novelty",
        asks="How little known are the recommended films?",
        formula=variety.NOVELTY_FORMULA,
        work=variety.worked_novelty,
    ),
    "diversity": ShopMeasure(
        label="Diversity",
        asks="How unlike each other are the films in one list?",
        formula=variety.DIVERSITY_FORMULA,
        work=variety.worked_diversity,
    ),
}
