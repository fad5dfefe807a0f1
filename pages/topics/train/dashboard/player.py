"""The part of the dashboard that plays: the buttons, the story, the pictures and the curves.

Python computes every epoch's frame, and sends them all. web/training/playback.js then plays them by itself, so a
playing run costs the server nothing. The browser speaks only when it stops, when the reader changes something, or
when it needs epochs that have not been computed yet.
"""

from dataclasses import asdict, dataclass

from pages.kit.board import parts
from pages.kit.board.actions import Action, ChangeRate, Look, Press, WriteText
from pages.kit.board.part import Json, Part
from pages.kit.session import visit
from pages.topics.train import runs
from pages.topics.train.dashboard import cases, curves, pictures, story
from pages.topics.train.dashboard.cue import Cue
from pages.topics.train.run_setup import setup_for, tuned_for
from pages.topics.train.runs import Current
from pages.topics.train.state import Training
from recsys_core import InputError, limits

RATES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)  # in the menu, beside the tuned one
RUN_SECONDS = 5.5  # to play a whole run, within these two speeds
LEAST_EPOCHS_A_SECOND = 8
MOST_EPOCHS_A_SECOND = 90


@dataclass
class Requests:
    """What the browser has said since the dashboard was last drawn."""

    wants_more: bool = False
    has_frames: str = ""  # their key


def take_request_for_more() -> bool:
    """Return whether the browser has asked for more epochs, and forget that it has."""
    requests = visit.memory(Requests)
    wants_more = requests.wants_more
    requests.wants_more = False
    return wants_more


def part(state: Training, now: Current | None, problem: str) -> Part:
    """Return the player. `now` is None if the settings cannot be used, and `problem` then says why."""
    data: Json = {
        "epoch": state.epoch,
        "cue": asdict(visit.memory(Cue)),
        "view": "whole" if state.is_drawn_whole else "lists",
        "isPresenting": visit.is_presenting(),
        "problem": problem,
        "waiting": asdict(now.waiting_for) if now and now.waiting_for else None,
        "isPlain": bool(now and now.is_plain),
        "key": "",
    }
    requests = visit.memory(Requests)
    if now and now.run:
        data["chosen"] = pictures.chosen(state, now)
        data["key"] = _key(state, now, data["chosen"])
        if data["key"] != requests.has_frames:
            data["recording"] = _recording(state, now)
    requests.has_frames = ""
    return Part("playback", "playback", data, _act)


def _key(state: Training, now: Current, chosen: tuple[int, int]) -> str:
    """Return a text that changes whenever `_recording` would give something else."""
    assert now.run
    user, film = chosen
    shown_film = None if state.is_drawn_whole else film  # in a whole matrix, the chosen film only gets a mark
    earlier = tuple(run.description for run in runs.earlier(now))
    return str(hash((now.setup, now.last_epoch, now.run.status, user, shown_film, state.measure, earlier)))


def _recording(state: Training, now: Current) -> Json:
    """Return all that the browser plays, with an entry for each epoch in whatever moves."""
    assert now.run
    is_finished = now.run.status is not None
    planned_epochs = now.setup.settings.max_epochs or 0
    speed = min(max(planned_epochs / RUN_SECONDS, LEAST_EPOCHS_A_SECOND), MOST_EPOCHS_A_SECOND)
    return {
        "computed": now.last_epoch,
        "last": now.last_epoch if is_finished else planned_epochs,
        "isFinished": is_finished,
        "epochsASecond": speed,
        "rates": _rates(state, now),
        "story": story.chapters(state, now),
        **curves.charts_and_legend(state, now),
        **pictures.all_frames(state, now),
    }


def _rates(state: Training, now: Current) -> Json:
    """Return the menu of learning rates, and the rate that is in force from each epoch on."""
    settings = now.setup.settings
    tuned = tuned_for(state, now.setup.split).learning_rate
    in_force = [(0, settings.learning_rate), *settings.rate_changes]
    values = sorted({*RATES, tuned, *(rate for _, rate in in_force)})
    options = [(value, f"{value:.3g} (tuned)" if value == tuned else f"{value:.3g}") for value in values]
    return {"options": options, "inForce": in_force}


# The reader's actions.


def _act(action: Action) -> None:
    if isinstance(action, Look):
        look(action)
    elif isinstance(action, ChangeRate):
        _change_rate(action)
    elif isinstance(action, WriteText):
        _search_film(action.text)
    elif isinstance(action, Press) and action.button == "more":
        visit.memory(Requests).wants_more = True
    else:
        parts.press([cases.button(name) for name in cases.INVITATIONS], action)


def look(action: Look) -> None:
    """Note the epoch, the user and the film that are on screen, so that a link and a reload can show them again."""
    visit.memory(Requests).has_frames = action.has
    for name, most in (("epoch", limits.EPOCHS), ("user", limits.RATINGS), ("film", limits.RATINGS)):
        value = getattr(action, name)
        if value is not None:
            visit.edit(Training, **{name: min(value, most)})


def _search_film(query: str) -> None:
    """Show the neighbours of the film that best matches a search."""
    now = runs.current()
    shows_neighbours = not visit.state(Training).is_drawn_whole
    if shows_neighbours and now and now.run and query.strip():
        visit.edit(Training, film=pictures.find_film(now, query))


def _change_rate(action: ChangeRate) -> None:
    """Use a new rate from the epoch on screen. Before a run starts or after it ends, use it for the whole run."""
    state = visit.state(Training)
    rate = parts.read_field(Training, "learning_rate", action.text)
    if rate is None:
        return
    now = runs.current()
    has_stopped_early = bool(now and now.run and now.run.status and action.epoch >= now.last_epoch)
    has_ended = has_stopped_early or action.epoch >= (setup_for(state).settings.max_epochs or 0)
    if action.epoch == 0 or has_ended:
        visit.edit(Training, learning_rate=rate, rate_changes=())
        return

    changes = [(epoch, earlier_rate) for epoch, earlier_rate in state.rate_changes if epoch < action.epoch]
    if rate != setup_for(state).settings.rate_after(action.epoch - 1):
        changes.append((action.epoch, rate))
    if len(changes) > limits.RATE_CHANGES:
        raise InputError(
            f"You can change the learning rate at most {limits.RATE_CHANGES} times in one run. "
            "Go back to an earlier epoch, and change it there."
        )
    visit.edit(Training, rate_changes=tuple(changes))
