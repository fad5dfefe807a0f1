"""The four measures that the lesson beyond accuracy offers, by their keys. Each is calculated on a small shop."""

from collections.abc import Callable
from dataclasses import dataclass

from recsys_core.experiments.beyond import spread, variety
from recsys_core.experiments.beyond.shop import Shop
from recsys_core.worked import Worked


@dataclass(frozen=True)
class ShopMeasure:
    label: str
    formula: str
    work: Callable[[Shop], Worked[Shop]]


MEASURES = {
    "coverage": ShopMeasure(
        label="Coverage",
        formula=spread.COVERAGE_FORMULA,
        work=spread.worked_coverage,
    ),
    "gini": ShopMeasure(
        label="Gini index",
        formula=spread.GINI_FORMULA,
        work=spread.worked_gini,
    ),
    "novelty": ShopMeasure(
        label="Novelty",
        formula=variety.NOVELTY_FORMULA,
        work=variety.worked_novelty,
    ),
    "diversity": ShopMeasure(
        label="Diversity",
        formula=variety.DIVERSITY_FORMULA,
        work=variety.worked_diversity,
    ),
}
