"""Two simple models, and their error on the training, validation and test ratings.

One model predicts the film's mean training rating, and the other predicts the user's. They show why a model is
evaluated on ratings that it has not seen, and why choosing between models needs a third set of ratings.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean

from recsys_core.experiments.splits.events import Event, Role, SplitFindings, events_table, with_role
from recsys_core.worked import Step, Worked, added, column, equation, exact, fraction, num, over

FORMULA = r"\mathrm{MAE} = \frac{1}{n} \sum_{i=1}^{n} \lvert p_i - r_i \rvert"
HELD_OUT_ERROR = "Test MAE"
TRAINING_ERROR = "Training MAE"


@dataclass(frozen=True)
class MeanModel:
    """A model that predicts the mean of the training ratings in an event's group."""

    noun: str  # what a group is: "film" or "user"
    group_of: Callable[[Event], str]

    @property
    def label(self) -> str:
        return f"{self.noun} mean"

    @property
    def validation_error(self) -> str:
        """The name of the figure that is its error on the validation ratings."""
        return f"Validation MAE of “{self.label}”"


FILM_MEAN = MeanModel("film", lambda event: event.film)
USER_MEAN = MeanModel("user", lambda event: event.user)
MODELS = (FILM_MEAN, USER_MEAN)


class TrainedMeans:
    """What a model learns from the training ratings among some events."""

    def __init__(self, model: MeanModel, events: Sequence[Event]) -> None:
        self.model = model
        by_group: dict[str, list[Fraction]] = {}
        for event in with_role(events, Role.TRAINING):
            by_group.setdefault(model.group_of(event), []).append(exact(event.rating))
        self._means = {group: mean(ratings) for group, ratings in by_group.items()}
        self._overall_mean = mean(_training_ratings(events))

    def knows(self, event: Event) -> bool:
        """Return whether the event's film or user has a training rating."""
        return self.model.group_of(event) in self._means

    def predict(self, event: Event) -> Fraction:
        """Return the mean of the event's film or user, or else the mean of all training ratings."""
        if self.knows(event):
            return self._means[self.model.group_of(event)]
        return self._overall_mean


def worked_training_error(events: Sequence[Event]) -> Worked[SplitFindings]:
    """Calculate one model's error on the ratings that it learnt from, and on those that it did not."""
    means = TrainedMeans(FILM_MEAN, events)
    caption = "The model predicts each film's mean training rating. Take the mean absolute error on the training set."
    training_error, training_step = _error(means, events, Role.TRAINING, caption, subscript="training")
    caption = "Take the mean absolute error of the same model on the test set."
    held_out_error, test_step = _error(means, events, Role.HELD_OUT, caption, subscript="test")

    steps = [training_step]
    if not all(means.knows(event) for event in with_role(events, Role.HELD_OUT)):
        steps.append(_overall_mean_step(events, [FILM_MEAN]))
    steps.append(test_step)

    if training_error < held_out_error:
        verdict = "The training MAE is lower than the test MAE. The model looks better on ratings that it has seen."
    else:
        verdict = "Here the training MAE is not lower than the test MAE. This can happen when there are few ratings."
    findings = SplitFindings(events, {HELD_OUT_ERROR: held_out_error, TRAINING_ERROR: training_error}, verdict)
    return Worked(HELD_OUT_ERROR, held_out_error, FORMULA, steps, _table(events, [means]), findings)


def worked_validation(events: Sequence[Event]) -> Worked[SplitFindings]:
    """Find the model with the lower error on the validation set. Then evaluate only that model on the test set."""
    validation = with_role(events, Role.VALIDATION)
    held_out = with_role(events, Role.HELD_OUT)
    trained = [TrainedMeans(model, events) for model in MODELS]

    steps = []
    validation_errors = {}
    for means in trained:
        noun = means.model.noun
        caption = (
            f"The model “{means.model.label}” predicts each {noun}'s mean training rating. "
            "Calculate its MAE on the validation set."
        )
        error, step = _error(means, events, Role.VALIDATION, caption, subscript=noun)
        validation_errors[means.model.validation_error] = error
        steps.append(step)

    winner = min(trained, key=lambda means: validation_errors[means.model.validation_error])
    is_tie = len(set(validation_errors.values())) == 1
    reason = "since the two models tie" if is_tie else "which has the lower validation MAE"
    caption = f"Choose “{winner.model.label}”, {reason}. Only now use the test set."
    error, step = _error(winner, events, Role.HELD_OUT, caption, subscript="test")
    steps.append(step)

    # A model that meets a film or a user with no training rating predicts the overall mean. A first step finds it.
    need_overall_mean = []
    for means in trained:
        scored = validation + held_out if means is winner else validation
        if not all(means.knows(event) for event in scored):
            need_overall_mean.append(means.model)
    if need_overall_mean:
        steps.insert(0, _overall_mean_step(events, need_overall_mean))

    findings = SplitFindings(events, {HELD_OUT_ERROR: error} | validation_errors)
    return Worked(HELD_OUT_ERROR, error, FORMULA, steps, _table(events, trained), findings)


def _training_ratings(events: Sequence[Event]) -> list[Fraction]:
    return [exact(event.rating) for event in with_role(events, Role.TRAINING)]


def _error(
    means: TrainedMeans, events: Sequence[Event], role: Role, caption: str, subscript: str
) -> tuple[Fraction, Step]:
    """Return a model's MAE on the events that have this role, and the step that calculates it."""
    errors = [abs(means.predict(event) - exact(event.rating)) for event in with_role(events, role)]
    mae = mean(errors)
    summed = added([fraction(error) for error in errors])
    latex = equation(rf"\mathrm{{MAE}}_\text{{{subscript}}}", f"{over(1, len(errors))} ({summed})", num(mae))
    return mae, Step(caption, latex, _rows_with_role(events, role))


def _rows_with_role(events: Sequence[Event], role: Role) -> list[int]:
    return [row for row, event in enumerate(events) if event.role is role]


def _overall_mean_step(events: Sequence[Event], models: Sequence[MeanModel]) -> Step:
    """Return the step that finds the mean of all training ratings, which these models need as a fallback."""
    ratings = _training_ratings(events)
    nouns = " or a ".join(model.noun for model in models)
    summed = added([num(rating) for rating in ratings])
    return Step(
        f"A {nouns} with no training rating has no mean (a cold start). Predict the mean of all training ratings.",
        equation(r"\text{Overall mean}", f"({summed}) / {len(ratings)}", num(mean(ratings))),
        _rows_with_role(events, Role.TRAINING),
    )


def _table(events: Sequence[Event], trained: Sequence[TrainedMeans]) -> dict[str, list[str]]:
    """Return the table of events, with a column for each model's predictions."""
    table = events_table(events)
    for means in trained:
        table[means.model.label.capitalize()] = _prediction_cells(means, events)
    return table


def _prediction_cells(means: TrainedMeans, events: Sequence[Event]) -> list[str]:
    predictions = column([means.predict(event) for event in events])
    return [
        prediction if means.knows(event) else f"none, so the overall mean {prediction}"
        for event, prediction in zip(events, predictions)
    ]
