"""Stage 5: training. Each update moves one vector on the plane, and the users' lists are ranked again."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

from pages.kit import charts
from pages.kit.board import drawing, parts, sliders, vectors
from pages.kit.board.drawing import Point
from pages.kit.board.part import Json, Part
from pages.kit.board.parts import Button
from pages.kit.charts import Chart
from pages.kit.lesson.lesson import Scene
from pages.kit.lesson.stages import Stage
from pages.kit.lesson.working import Figure, Working
from pages.kit.state import Cells
from pages.kit.table.editor import RowView
from pages.topics.xclimf.states import EXAMPLE, FILMS, USERS, XclimfSettings, XclimfTables
from recsys_core.experiments.factors.tables import is_factor, is_rating_or_gap, read_tables
from recsys_core.experiments.learning_to_rank import questions, walkthrough
from recsys_core.experiments.learning_to_rank.walkthrough import UpdateRun, list_of
from recsys_core.messages import Level, Note, in_a_list
from recsys_core.worked import result

LEAST_AXIS = (-2, 2)
LARGEST_AHEAD = 5  # the axis makes room in advance for later updates, but not for a factor beyond this


@dataclass(frozen=True)
class UpdateSolution:
    run: UpdateRun
    number: int  # of the update that is calculated. 0 is the start


def solve(tables: XclimfTables, settings: XclimfSettings) -> UpdateSolution:
    typed = (tables.table, tables.user_vectors, tables.film_vectors)
    run = _train(typed, settings.learning_rate, settings.regularisation, settings.epochs)
    return UpdateSolution(run, min(settings.opened, run.last))


@lru_cache(maxsize=32)  # so that going to another update trains nothing
def _train(typed: tuple[Cells, Cells, Cells], learning_rate: float, regularisation: float, epochs: int) -> UpdateRun:
    return walkthrough.train(read_tables(*typed), learning_rate, regularisation, epochs)


def working(solution: UpdateSolution) -> Working:
    run = solution.run
    number = solution.number
    notes = []
    if run.has_diverged:
        sentence = (
            f"Training diverges at update {run.last + 1}: a vector becomes far too long. Lower the learning rate."
        )
        notes.append(Note(sentence, Level.WARNING))
    loss = Figure("loss", questions.LOSS, result(run.losses[number]))
    if number == 0:
        return Working([loss], [walkthrough.worked_start(run)], notes, heading="Before the first update")

    change = Figure("change", questions.CHANGE_IN_LOSS, result(run.losses[number] - run.losses[number - 1]))
    epoch = (number - 1) // run.per_epoch + 1
    heading = f"Update {number}, in epoch {epoch}: the vector of {run.name_of_moved(number)} moves"
    worked = walkthrough.worked_update(run, number)
    return Working([change, loss], [worked], notes, heading=heading, verdict=_effect(run, number))


def _effect(run: UpdateRun, number: int) -> str:
    """Return sentences on what an update does to its user's score for the moved film, and to the lists."""
    reordered = run.reordered_users(number)
    on_lists = f"The order changes for {in_a_list(reordered)}." if reordered else "Every list keeps its order."
    if reordered:
        on_lists += " All users share the vectors of the films."
    if run.losses[number] > run.losses[number - 1]:
        on_lists += " The loss rises. An update uses only one user's ratings, and it can go too far."
    film = run.film_of(number)
    if film is None:
        return on_lists
    user = run.user_of(number)
    before, after = (run.models[each].scores[user, film] for each in (number - 1, number))
    return f"{USERS[user]}’s score for {FILMS[film]} goes from {before:z.2f} to {after:z.2f}. {on_lists}"


def board(scene: Scene[XclimfTables, XclimfSettings, UpdateSolution]) -> list[Part]:
    solution = scene.result
    names = ("learning_rate", "regularisation", "epochs")
    settings = EXAMPLE.fields(*names, folded=names)
    if not solution:
        return [_player(None), scene.notes, settings]
    slider = _slider(solution, shows_loss=scene.visible.result)
    return [_player(solution), _plane(solution), _lists(solution), slider, scene.notes, settings]


def beneath(scene: Scene[XclimfTables, XclimfSettings, UpdateSolution]) -> list[Part]:
    """Return the ratings and the starting vectors. They wait under More settings, unless a cell must be mended."""
    tables = scene.table
    drawn = [
        _table(tables, "table", "The ratings, from 0 to 5. An empty cell is a missing rating."),
        _table(tables, "user_vectors", "The users’ vectors at the start"),
        _table(tables, "film_vectors", "The films’ vectors at the start"),
    ]
    return [replace(part, is_folded=scene.result is not None) for part in drawn]


def _table(tables: XclimfTables, field: str, title: str) -> Part:
    is_usable = is_rating_or_gap if field == "table" else is_factor
    rows = []
    for index, (_, *typed) in enumerate(getattr(tables, field)):
        rows.append(RowView(index, [column for column, cell in enumerate(typed, 1) if not is_usable(cell)]))
    return EXAMPLE.editor_of(field).part(field, title, rows, hint=title, css_class="start")


# Going from one update to another.


def _player(solution: UpdateSolution | None) -> Part:
    """Return the buttons that step through the updates. web/player.js adds Play, which presses Next by itself."""
    is_at_start = not solution or solution.number == 0
    is_at_end = not solution or solution.number == solution.run.last
    buttons = [
        Button("restart", "To the start", "Go back to the starting vectors", partial(_go_to, 0), disabled=is_at_start),
        Button("previous", "Back", "Go back to the previous update", partial(_go_by, -1), disabled=is_at_start),
        Button("next", "Next update", "Move one more vector", partial(_go_by, 1), disabled=is_at_end),
    ]
    data = {"buttons": [button.data for button in buttons], "isAtEnd": is_at_end, "canPlay": solution is not None}
    return Part("player", "player", data, partial(parts.press, buttons))


def _go_to(number: float) -> None:
    EXAMPLE.set("opened", round(number))


def _go_by(updates: int) -> None:
    """Go so many updates forward, or back for a negative number, but never past the start or the end."""
    now = solve(EXAMPLE.table, EXAMPLE.settings)
    _go_to(min(max(now.number + updates, 0), now.run.last))


def _slider(solution: UpdateSolution, shows_loss: bool) -> Part:
    """Return a slider that goes to any update, under the curve of the loss."""
    run = solution.run
    losses = [round(loss, 4) for loss in run.losses]
    shapes = []
    if shows_loss:
        here = (solution.number, losses[solution.number])
        shapes = [drawing.line(enumerate(losses), "blue"), drawing.dot(here, vectors.MOVE_COLOUR)]
    x_axis = drawing.axis(0, max(run.last, 1), ticks=0) | {"step": 1}
    y_axis = drawing.axis(0, max(*losses, 1), ticks=3)
    plot = drawing.plot("loss", (x_axis, y_axis), shapes, "The loss after each update", {"blue": questions.LOSS})
    ends = ("Start", str(run.last))
    return sliders.slider("Update", x_axis, solution.number, _go_to, ends, curves=plot, name="update", is_wide=True)


# The pictures.


def _plane(solution: UpdateSolution) -> Part:
    """Return the vectors after this update, with its move. At the start, the vectors can be dragged."""
    run = solution.run
    number = solution.number
    model = run.models[number]
    if number == 0:
        axis = vectors.axis_around([model.U, model.V], LEAST_AXIS)
        return vectors.plane(model, axis, "You can drag the starting vectors.", drag=_start_at)

    before, after = run.move_of(number)
    # The axis also holds the other updates' vectors, so that it stays still during Play.
    others = [table for each in run.models for table in (each.U, each.V) if abs(table).max() <= LARGEST_AHEAD]
    axis = vectors.axis_around([model.U, model.V, before, *others], LEAST_AXIS)
    colour = vectors.USER_COLOUR if run.film_of(number) is None else vectors.FILM_COLOUR
    shapes = [vectors.outline(before, colour), vectors.move(before, after)]
    name = run.name_of_moved(number)
    finding = f"Update {number} uses {USERS[run.user_of(number)]}’s ratings, and moves the vector of {name}."
    return vectors.plane(model, axis, finding, [name], shapes, {vectors.MOVE_COLOUR: "The move"})


def _start_at(name: str, point: Point) -> None:
    EXAMPLE.put_table(vectors.with_vectors(EXAMPLE.table, {name: point}))


def _lists(solution: UpdateSolution) -> Part:
    """Return each user's ranked list after this update. web/rankings.js draws them."""
    run = solution.run
    active_user = run.user_of(solution.number) if solution.number else None
    lists: list[Json] = []
    for user, name in enumerate(USERS):
        films = list_of(run.models[solution.number], user)
        rows = []
        for rank, film in enumerate(films.order, 1):
            rating = f"{films.ratings[film]:g}★" if film in films.rated else ""
            score = f"{films.scores[film]:z.2f}"
            rows.append({"rank": str(rank), "film": films.films[film], "rating": rating, "score": score})
        lists.append({"user": name, "remark": f"ERR {films.err():.2f}", "isActive": user == active_user, "films": rows})
    return Part("rankings", "lists", {"lists": lists})


def chart(solution: UpdateSolution) -> Chart:
    """Return the ERR of each user's list, after every update of the run."""
    run = solution.run
    traces = []
    for user, name in enumerate(USERS):
        values = [round(list_of(model, user).err(), 4) for model in run.models]
        trace = charts.line(name, range(len(values)), values, style=user)
        trace["line"]["shape"] = "hv"  # plotly then draws steps
        traces.append(trace)
    finding = "ERR changes only when a list changes its order."
    finding += " It is measured on the training ratings, so it is not a fair test."
    return Chart("err-by-update", traces, finding, "Update", charts.axis("ERR", range=[0, 1.05]))


STAGE = Stage(
    tip="Watch each update move one vector",
    formula=walkthrough.FORMULA,
    solve=solve,
    board=board,
    beneath=beneath,
    working=working,
    chart=chart,
    question=lambda solution: questions.on_update(solution.run, solution.number),
)
