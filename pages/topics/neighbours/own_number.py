"""The box in which a student types the number that they got, and is told which convention gives it."""

from dataclasses import asdict
from functools import lru_cache, partial

from pages.kit.board import parts
from pages.kit.board.actions import Action, SetField
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.session import visit
from pages.topics.neighbours import edits
from pages.topics.neighbours.states import OwnNumber
from recsys_core import InputError
from recsys_core.experiments.neighbours import exercise, other_methods, questions, working
from recsys_core.experiments.neighbours.method import NeighbourMethod
from recsys_core.experiments.neighbours.other_methods import MethodResult
from recsys_core.experiments.neighbours.prediction import Prediction
from recsys_core.messages import Level, Note, in_a_list
from recsys_core.practice import answers
from recsys_core.worked import result

LONGEST = 20  # characters
TIP = "Type the prediction or the similarity that you calculated, and see which convention gives it"


def box(may_be_folded: bool) -> Part:
    """Return the box. It is never folded away while it holds an answer."""

    def act(action: Action) -> None:
        if isinstance(action, SetField):
            visit.put(OwnNumber(text=action.text.strip()[:LONGEST]))

    field = {"name": "own", "label": "Your answer", "tip": TIP, "empty": "a number", "options": [], "folded": False}
    text = visit.state(OwnNumber).text
    return Part("fields", "own-number", {"fields": [field | {"text": text}]}, act, may_be_folded and not text)


def reply(prediction: Prediction, compared: int | None) -> list[Part]:
    """Return what there is to say of the typed number, with a button for each other method that gives it."""
    text = visit.state(OwnNumber).text
    if not text:
        return []
    notes, methods = _explain(prediction, compared, text)
    buttons = []
    for index, match in enumerate(methods):
        label = f"Use {_changes_in_words(match)}"
        buttons.append(Button(f"use-{index}", label, "Calculate with these settings", partial(_use, match.method)))
    drawn = [parts.notes(notes, name="own-reply")]
    if buttons:
        drawn.append(parts.buttons("own-methods", buttons))
    return drawn


def _use(method: NeighbourMethod) -> None:
    for name, value in asdict(method).items():
        edits.set_field(name, value)


@lru_cache(maxsize=32)  # the board is drawn far more often than a number is typed
def _explain(prediction: Prediction, compared: int | None, text: str) -> tuple[list[Note], list[MethodResult]]:
    """Return the sentences on a typed number, and the other methods that give it."""
    try:
        typed = answers.parse(text)
    except InputError as problem:
        return [Note(str(problem), Level.WARNING)], []
    matches = other_methods.matches(prediction, compared, typed)
    notes = [Note(_sentence(prediction, compared, match, text)) for match in matches]
    others = [match for match in matches if match.changes]
    if matches and not others:  # it agrees with the method on screen
        return notes, []

    if prediction.is_defined:
        mistakes = exercise.prediction_exercise(prediction).diagnose({working.NAME: typed.value})
        for mistake in mistakes:
            if mistake in exercise.ARITHMETIC_MISTAKES:  # the others are conventions, which have been tried above
                notes.append(Note(f"A common mistake gives {text}. {mistake}"))
    if not notes:
        advice = "Compare your means and similarities with the calculation, one step at a time."
        notes = [Note(f"No convention and no common mistake gives {text}. {advice}", Level.WARNING)]
    return notes, others


def _changes_in_words(match: MethodResult) -> str:
    words = {choice: match.method.words(choice) for choice in match.changes}
    if "by" in words:
        words["by"] = f"{match.method.by}s as neighbours"
    return in_a_list(list(words.values()))


def _sentence(prediction: Prediction, compared: int | None, match: MethodResult, text: str) -> str:
    what = "the prediction"
    if match.is_similarity and compared is not None:
        what = f"the similarity of {questions.pair_name(prediction, compared)}"
    if match.changes:
        sentence = f"With {_changes_in_words(match)}, {what} is {result(match.value)}."
        verdict = "matches another convention" if match.is_rounding else "is close to the result of another convention"
        return f"{text} {verdict}. {sentence}"
    if match.is_rounding:
        return f"{text} agrees with {what} on screen, {result(match.value)}."
    reason = "Rounding in earlier steps may explain the difference."
    return f"{text} is close to {what} on screen, {result(match.value)}. {reason}"
