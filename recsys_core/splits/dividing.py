"""Making a split: check the settings, let a method choose the training ratings, and note who cannot be scored."""

import datetime
from hashlib import sha256

import numpy as np

from recsys_core.arrays import Flags
from recsys_core.data import Ratings
from recsys_core.data.ratings import checked
from recsys_core.messages import InputError, Note, check_choice, check_number, counted
from recsys_core.splits.base import Split
from recsys_core.splits.methods import METHODS, Plan, times_of

FEW_HELD_OUT = 200  # with fewer test ratings than this, a result is mostly random variation
MANY_TIED = 0.2  # if equal times made the seed choose more than this fraction of the test ratings, a note says so

# For each setting, the method that it belongs to.
_METHOD_OF_SETTING = {"share": "share", "given": "given", "fold": "fold", "folds": "fold"}


def split(
    ratings: Ratings,
    method: str = "share",
    *,
    seed: int = 0,
    share: float = 0.8,
    given: int | None = None,
    fold: int = 1,
    folds: int = 5,
    date: str | datetime.date | float | None = None,
) -> Split:
    """Divide the ratings into a training set and a test set.

    The method is "share", "given", "fold", "latest", "last" or "date". `share` is the fraction of the ratings that go
    into the training set, and `given` is the number of training ratings per user. `fold` says which of the `folds` is
    the test set, counted from 1. With the method "date", a `date` such as "2022-01-01" puts that day and all later days
    into the test set. The seed makes every random choice, and orders a user's ratings that have the same time.
    """
    check_choice("method", method, METHODS)
    check_number("seed", seed, low=0, whole=True)
    check_number("share", share, low=0.01, high=0.99)
    if given is not None:
        check_number("given", given, low=1, high=10**9, whole=True)
        given = int(given)
    check_number("folds", folds, low=2, high=1_000, whole=True)
    check_number("fold", fold, low=1, high=folds, whole=True)
    # Any of numpy's numbers become Python's, which print plainly.
    plan = Plan(
        method=method,
        given=given,
        share=float(share),
        seed=int(seed),
        fold=int(fold),
        folds=int(folds),
        date=_plain_date(date),
    )
    _refuse_unused_settings(plan)
    return divide(checked(ratings), plan)


def divide(ratings: Ratings, plan: Plan) -> Split:
    """Return the split that a plan describes. Unlike `split`, this trusts the settings."""
    is_training, name = METHODS[plan.method].choose(ratings, plan)
    if is_training.all():
        raise _nothing_held_out(ratings, plan)
    return split_by(ratings, is_training, name, plan.seed, plan)


def split_by(ratings: Ratings, is_training: Flags, name: str, seed: int, plan: Plan | None = None) -> Split:
    """Return the split that trains on the ratings marked in `is_training`. A ready-made split has no plan."""
    train = ratings.subset(is_training)
    test = ratings.subset(~is_training)
    # A test rating can be scored only if its user also has training ratings.
    scored_count = int(test.user_counts[train.user_counts > 0].sum())
    if scored_count == 0:
        fix = "Move the date, or use a temporal split per user." if plan else "Use the same users in both sets."
        raise InputError(f"No user has both training ratings and test ratings. {fix}")

    notes = _notes_on_unscored_users(train, test, plan)
    if plan and METHODS[plan.method].is_by_time:
        notes += _notes_on_tied_times(train, test)
    if scored_count < FEW_HELD_OUT:
        notes.append(_note_on_small_test_set(scored_count, plan))
    division = sha256(is_training.data).hexdigest()  # a short text that differs whenever other ratings train
    return Split(train, test, notes, plan, name, seed, source=ratings.digest, division=division)


def _plain_date(date: str | datetime.date | float | None) -> str | float | None:
    """Return the date as text or as a plain number, which a plan can print."""
    if date is None or isinstance(date, str):
        return date
    if isinstance(date, datetime.date | np.datetime64):
        return str(date)
    check_number("date", date)
    return int(date) if float(date).is_integer() else float(date)


def _refuse_unused_settings(plan: Plan) -> None:
    """Raise an InputError if a setting was changed that the plan's method would ignore."""
    default = Plan()
    can_take_date = plan.method == "date" and plan.share == default.share
    if plan.date is not None and not can_take_date:
        raise InputError('A date can be used only with the method "date", and not together with share. Remove one.')
    for setting, its_method in _METHOD_OF_SETTING.items():
        is_changed = getattr(plan, setting) != getattr(default, setting)
        # A method's main setting has the method's name. So a method that reads "fold" also takes "folds".
        is_used = its_method in METHODS[plan.method].settings_used
        if is_changed and not is_used:
            fix = f'Remove it, or use the method "{its_method}".'
            raise InputError(f'The method "{plan.method}" does not use the setting {setting}. {fix}')


def _nothing_held_out(ratings: Ratings, plan: Plan) -> InputError:
    """Return the error for a plan under which every rating would train."""
    most_ratings = int(ratings.user_counts.max())
    if most_ratings <= 1:
        fix = "At least one user needs two ratings."
    elif plan.method == "given":
        fix = "Lower the number of training ratings per user."
    else:
        fix = "Use fewer folds, or choose another fold as the test set."
    return InputError(f"No user has more than {counted(most_ratings, 'rating')}, so the test set is empty. {fix}")


def _notes_on_unscored_users(train: Ratings, test: Ratings, plan: Plan | None) -> list[Note]:
    """Return notes on the users who are in only one of the two sets. To be scored, a user must be in both."""
    is_trained = train.user_counts > 0
    is_tested = test.user_counts > 0
    only_trained = int((is_trained & ~is_tested).sum())
    only_tested = int((is_tested & ~is_trained).sum())
    in_both = int((is_trained & is_tested).sum())

    notes = []
    if only_trained:
        if plan is None:
            reason = "had no test rating"
        elif plan.method == "date":
            reason = "had no rating after the date"
        else:
            reason = "had too few ratings to put any into the test set"
        consequence = "Such users are used for training, but they are not evaluated."
        notes.append(Note(f"{counted(only_trained, 'user')} {reason}. {consequence}"))
    if only_tested:
        reason = "had ratings only after the date" if plan else "had no training rating"
        consequence = (
            "A model knows nothing about such users (a cold start), "
            f"so the evaluation uses only {counted(in_both, 'user')}."
        )
        notes.append(Note(f"{counted(only_tested, 'user')} {reason}. {consequence}"))
    return notes


def _notes_on_tied_times(train: Ratings, test: Ratings) -> list[Note]:
    """Return a note if many test ratings have the same time as their user's newest training rating."""
    newest_of_user = np.full(len(train.users), -np.inf)
    # For each training rating, this raises its user's entry to the rating's time, if that is later.
    np.maximum.at(newest_of_user, train.user_index, times_of(train))
    is_tied = times_of(test) == newest_of_user[test.user_index]
    share = float(np.mean(is_tied))
    if share <= MANY_TIED:
        return []
    sentence = (
        f"{share:.0%} of the test ratings have the same time as a training rating of the same user. "
        "The time gives these ratings no order, so the seed chose them at random."
    )
    return [Note(sentence)]


def _note_on_small_test_set(scored_count: int, plan: Plan | None) -> Note:
    """Return the warning that so few test ratings give an unreliable result."""
    sentence = f"With only {counted(scored_count, 'test rating')}, much of any result is random variation."
    depends_on_seed = plan is not None and plan.method != "date"
    if depends_on_seed:
        sentence += " Try a few other seeds, and see how much the result changes."
    return Note(sentence)
