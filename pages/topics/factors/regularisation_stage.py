"""Stage 3: what regularisation is for. The model trains to the end, and is then tested on the test set."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pages.kit import charts
from pages.kit.board import drawing, parts, sliders, vectors
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.charts import Chart
from pages.kit.lesson.lesson import Scene
from pages.kit.lesson.stages import Stage
from pages.kit.lesson.working import Figure, Working
from pages.kit.state import Cells
from pages.topics.factors import pictures
from pages.topics.factors.states import EXAMPLE, FILMS, USERS, FactorSettings, FactorTables
from recsys_core.experiments.factors import questions, regularisation
from recsys_core.experiments.factors.regularisation import RegularisedRun
from recsys_core.experiments.factors.tables import Cell, flagged_cells, read_ratings
from recsys_core.worked import result

STATIONS = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2)  # the values of λ on the slider
TO_TEST_SET = "Move the chosen rating to the test set"
TO_TRAINING_SET = "Move the chosen rating to the training set"


@dataclass(frozen=True)
class RegularisationSolution:
    run: RegularisedRun  # at the chosen λ
    at_stations: Sequence[RegularisedRun]


def solve(tables: FactorTables, settings: FactorSettings) -> RegularisationSolution:
    at_stations = _train(tables.table, tables.held_out, STATIONS)
    if settings.regularisation in STATIONS:
        run = at_stations[STATIONS.index(settings.regularisation)]
    else:  # it was typed
        (run,) = _train(tables.table, tables.held_out, (settings.regularisation,))
    return RegularisationSolution(run, at_stations)


@lru_cache(maxsize=32)  # so that moving the slider trains nothing
def _train(ratings: Cells, held_out: Cells, strengths: tuple[float, ...]) -> list[RegularisedRun]:
    flags = FactorTables(held_out=held_out).held_out_flags()
    return regularisation.train(USERS, FILMS, read_ratings(ratings, FILMS), flags, strengths)


def working(solution: RegularisationSolution) -> Working:
    run = solution.run
    worked = regularisation.worked_rmse(run)
    figures = [
        Figure("held-out", regularisation.NAME, result(run.held_out_rmse)),
        Figure("training", questions.TRAINING_RMSE, result(run.training_rmse)),
        Figure("longest", questions.LONGEST_VECTOR, result(run.longest_vector)),
    ]
    best = min(solution.at_stations, key=lambda each: each.held_out_rmse)
    verdict = f"Of the values that we tried, λ = {best.regularisation:g} gives the lowest test RMSE. "
    verdict += "A real experiment would choose λ on a validation set."
    return Working(figures, [worked], worked.notes, verdict=verdict)


def board(scene: Scene[FactorTables, FactorSettings, RegularisationSolution]) -> list[Part]:
    solution = scene.result
    cell = scene.settings.cell
    held_out = scene.table.held_out_flags()
    hold_out = parts.buttons("hold", [_hold_out_button(scene.table, cell)])
    if not solution:
        return [pictures.product(scene.table, None, cell, held_out=held_out), hold_out, scene.notes]

    run = solution.run
    hidden = [] if scene.visible.result else flagged_cells(run.is_held_out)
    # The axis holds the vectors of every λ, so that it stays still while the vectors grow and shrink.
    models = [each.model for each in (run, *solution.at_stations)]
    axis = vectors.axis_around([table for model in models for table in (model.U, model.V)], pictures.LEAST_AXIS)
    finding = f"The vectors were trained for {regularisation.EPOCHS:,} epochs."
    curves = _rmse_curves(solution, shows_held_out=scene.visible.result)
    ends = ("0: none", f"{STATIONS[-1]}: strong")
    return [
        pictures.product(scene.table, run.model, cell, hidden, held_out),
        vectors.plane(run.model, axis, finding, pictures.names_in(cell)),
        sliders.for_field(scene.settings, "regularisation", EXAMPLE.set, ends, STATIONS, curves),
        hold_out,
        scene.notes,
    ]


def _rmse_curves(solution: RegularisationSolution, shows_held_out: bool) -> Part:
    """Return a plot of the training RMSE and the test RMSE, at every station of the slider."""
    run = solution.run
    here = sliders.position(run.regularisation, STATIONS)
    training = [each.training_rmse for each in solution.at_stations]
    held_out = [each.held_out_rmse for each in solution.at_stations]
    shapes = [drawing.line(enumerate(training), "grey dashed"), drawing.dot((here, run.training_rmse), "grey")]
    if shows_held_out:
        shapes += [drawing.line(enumerate(held_out), "green"), drawing.dot((here, run.held_out_rmse), "green")]
    highest = max(*training, *held_out, run.held_out_rmse, 1)
    axes = drawing.axis(0, len(STATIONS) - 1, ticks=0), drawing.axis(0, highest, ticks=3)
    legend = {"green": regularisation.NAME, "grey": questions.TRAINING_RMSE}
    return drawing.plot("curves", axes, shapes, "The RMSE after training, for each value of λ", legend)


def _hold_out_button(tables: FactorTables, cell: Cell) -> Button:
    """Return the button that moves the chosen rating to the test set, or back to the training set."""
    user, film = pictures.names_in(cell)
    user_index, film_index = cell
    _, *ratings = tables.table[user_index]
    if not isinstance(ratings[film_index], int | float):
        return Button("hold", TO_TEST_SET, f"{user} has not rated {film}. Choose a cell with a rating", disabled=True)
    if (user, film) in tables.held_out:
        return Button("hold", TO_TRAINING_SET, f"Train on {user}’s rating of {film}", _switch_chosen_rating)
    return Button("hold", TO_TEST_SET, f"Hide {user}’s rating of {film} from training", _switch_chosen_rating)


def _switch_chosen_rating() -> None:
    """Move the chosen rating from the training set to the test set, or the other way."""
    tables = EXAMPLE.table
    chosen = pictures.names_in(EXAMPLE.settings.cell)
    every_cell = [(user, film) for user in USERS for film in FILMS]
    held_out = set(tables.held_out) ^ {chosen}  # ^ adds it if it is missing, and removes it if it is there
    EXAMPLE.put_table(tables.changed(held_out=tuple(cell for cell in every_cell if cell in held_out)))


def chart(solution: RegularisationSolution) -> Chart:
    """Return both RMSEs against the epoch, at the chosen λ."""
    run = solution.run
    traces = [
        charts.line(regularisation.NAME, run.epochs, run.held_out_rmses.round(4).tolist(), style=2),
        charts.line(questions.TRAINING_RMSE, run.epochs, run.training_rmses.round(4).tolist(), style=4),
    ]
    finding = (
        f"With λ = {run.regularisation:g}, the test RMSE ends at {result(run.held_out_rmse)}. "
        f"Its lowest value during training was {result(run.held_out_rmses.min())}."
    )
    return Chart("training", traces, finding, "Epoch", charts.axis("RMSE", rangemode="tozero"))


STAGE = Stage(
    tip="Keep the vectors short, so that the model also predicts ratings that it has not seen",
    formula=regularisation.FORMULA,
    solve=solve,
    board=board,
    working=working,
    chart=chart,
    question=lambda solution: questions.on_training(solution.run),
)
