"""Two simple models, and their error on the training, validation and held-out ratings.

One model guesses the film's mean training rating, and the other the user's. They show why a model is scored on ratings
that it has not seen, and why choosing between models takes a third set of ratings.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean

from recsys_core.experiments.splits.events import Event, Role, SplitFindings, events_table, with_role
from recsys_core.worked import Step, Worked, added, equation, exact, fraction, num, over, plain

FORMULA = r"\mathrm{MAE} = \frac{1}{n} \sum_{i=1}^{n} \lvert p_i - r_i \rvert"
HELD_OUT_ERROR = "MAE, held out"
TRAINING_ERROR = "MAE, training"


@dataclass(frozen=True)
class MeanModel:
    """A model that guesses the mean of the training ratings in an event's group."""

    noun: str  # what a group is: "film" or "user"
    group_of: Callable[[Event], str]

    @property
    def label(self) -> str:
        return f"{self.noun}'s mean"

    @property
    def validation_error(self) -> str:
        """The name of the figure that is its error on the validation ratings."""
        return f"Validation, {self.label}"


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

    def guess(self, event: Event) -> Fraction:
        """Return the mean of the event's film or user, or else the mean of all training ratings."""
        if self.knows(event):
            return self._means[self.model.group_of(event)]
        return self._overall_mean


def worked_training_error(events: Sequence[Event]) -> Worked[SplitFindings]:
    """Work out one model's error on the ratings that it learnt from, and on those that it did not."""
    means = TrainedMeans(FILM_MEAN, events)
    held_out = with_role(events, Role.HELD_OUT)
    training_error, training_line = _error(means, with_role(events, Role.TRAINING), subscript="training")
    held_out_error, held_out_line = _error(means, held_out, subscript="held out")

    steps = [Step("The model guesses each film's mean training rating. Score it on those same ratings.", training_line)]
    if not all(means.knows(event) for event in held_out):
        steps.append(_overall_mean_step(events, [FILM_MEAN]))
    steps.append(Step("Score the same guesses on the held-out ratings.", held_out_line))

    if training_error < held_out_error:
        verdict = "The model looks better on the ratings that it has seen."
    else:
        verdict = "Here the training error is no lower. With so few ratings, luck can do that."
    findings = SplitFindings(events, {HELD_OUT_ERROR: held_out_error, TRAINING_ERROR: training_error}, verdict)
    return Worked(HELD_OUT_ERROR, held_out_error, FORMULA, steps, _table(events, [means]), findings)


def worked_validation(events: Sequence[Event]) -> Worked[SplitFindings]:
    """Work out which model does better on the validation ratings. Then score only that model on the held-out ones."""
    validation = with_role(events, Role.VALIDATION)
    held_out = with_role(events, Role.HELD_OUT)
    trained = [TrainedMeans(model, events) for model in MODELS]

    steps = []
    validation_errors = {}
    for means in trained:
        error, line = _error(means, validation, subscript=means.model.noun)
        validation_errors[means.model.validation_error] = error
        steps.append(Step(f"On the validation ratings, guess the {means.model.label}.", line))

    winner = min(trained, key=lambda means: validation_errors[means.model.validation_error])
    error, line = _error(winner, held_out, subscript="held out")
    steps.append(Step(f"Keep the {winner.model.label}, which did no worse. Only now use the held-out ratings.", line))

    # A model that meets a film or a user with no training rating guesses the overall mean. A first step then finds it.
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


def _error(means: TrainedMeans, scored: Sequence[Event], subscript: str) -> tuple[Fraction, str]:
    """Return a model's MAE on these events, and the line of LaTeX that works it out."""
    errors = [abs(means.guess(event) - exact(event.rating)) for event in scored]
    mae = mean(errors)
    summed = added([fraction(error) for error in errors])
    return mae, equation(rf"\mathrm{{MAE}}_\text{{{subscript}}}", f"{over(1, len(errors))} ({summed})", num(mae))


def _overall_mean_step(events: Sequence[Event], models: Sequence[MeanModel]) -> Step:
    """Return the step that finds the mean of all training ratings, which these models need as a fallback."""
    ratings = _training_ratings(events)
    nouns = " or a ".join(model.noun for model in models)
    summed = added([num(rating) for rating in ratings])
    return Step(
        f"A {nouns} with no training rating has no mean. Guess the mean of all training ratings.",
        equation(r"\text{Overall mean}", f"({summed}) / {len(ratings)}", num(mean(ratings))),
    )


def _table(events: Sequence[Event], trained: Sequence[TrainedMeans]) -> dict[str, list[str]]:
    """Return the table of events, with a column for each model's guesses."""
    table = events_table(events)
    for means in trained:
        table[means.model.label.capitalize()] = [_guess_cell(means, event) for event in events]
    return table


def _guess_cell(means: TrainedMeans, event: Event) -> str:
    guess = plain(means.guess(event))
    return guess if means.knows(event) else f"none, so the overall mean {guess}"
