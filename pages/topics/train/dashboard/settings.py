"""The settings and the buttons of the dashboard. Two settings are in view, and the others are folded away."""

from typing import Any

from pages.kit.board import parts
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.session import history, visit
from pages.kit.state import default
from pages.topics.train import runs
from pages.topics.train.dashboard import cases as case_buttons
from pages.topics.train.dashboard import cue
from pages.topics.train.runs import Current
from pages.topics.train.state import Training


def main(state: Training) -> Part:
    return parts.fields({"data": state, "objective": state}, _set)


def folded(state: Training, now: Current | None) -> Part:
    """Return the settings that a newcomer does not need. One that is left to its tuned value shows that value."""
    names = ["factors", "epochs", "learning_rate", "regularization", "tolerance", "measure"]
    if state.objective == "original":
        names.append("pair_term")
    names += ["start", "seed"] if state.data == "matrix" else state.split_fields

    if now:
        used = now.setup.settings
        state = state.changed(
            factors=used.factors,
            epochs=used.max_epochs,
            learning_rate=used.learning_rate,
            regularization=used.regularization,
        )
        if "given" in names and state.given is None:
            state = state.changed(given=int(now.setup.split.train.user_counts.max()))
    return parts.fields(dict.fromkeys(names, state), _set, folded=names, name="more")


def _set(name: str, value: Any) -> None:
    """Set one field. Other ratings or another objective make a new run, which starts from its first epoch."""
    state = visit.state(Training)
    if name == "data":
        cue.show(state.on_data(value), plays=False)
    elif name == "objective":
        cue.show(state.with_objective(value), plays=False)
    else:
        visit.edit(Training, **{name: value})


def cases() -> Part:
    """Return the button Examples, and the cases that it unfolds. For a presenter they are unfolded from the start."""
    return parts.cases([case_buttons.button(name) for name in case_buttons.CASES], starts_open=visit.is_presenting())


def tools(now: Current | None) -> Part:
    """Return Undo, Redo and Reset, and a button that removes the earlier curves if there are any."""
    more = []
    if now and runs.earlier(now):
        more.append(
            Button("forget", "Clear earlier curves", "Show only the curves of the current run", runs.forget_earlier)
        )
    return parts.tools(history.scope(Training), _reset, *more)


def _reset() -> None:
    cue.show(default(Training), plays=False)
    runs.forget_all()
