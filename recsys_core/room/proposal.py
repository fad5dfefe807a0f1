"""A proposal: a question that the lecturer is still checking before it goes to the room. No student is told of it.

A lesson offers several figures that could be asked for. A figure here is a number, such as the mean square or the RMSE.
The lecturer may write their own words for the question. They choose which figure is the right answer, or type one.
A settled question comes from a lecture. It was prepared in advance, so there is nothing to write or to choose.
"""

from dataclasses import dataclass

from recsys_core.messages import InputError
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import Offer

TYPED = "typed"  # chosen in place of a figure, when the lecturer types the right answer


@dataclass(frozen=True)
class Proposal:
    """A question that has not been sent yet."""

    number: int  # each change is sent with it, so that the change is never applied to a later proposal
    offer: Offer  # the figures that can be asked for
    caption: str  # the lecturer's own words
    page: str  # the page that it came from
    chosen: str = ""  # the name of one of the offer's figures, or TYPED, once the lecturer has chosen
    key: str = ""  # the right answer, as the lecturer typed it
    is_settled: bool = False

    @property
    def figure(self) -> str:
        """The name of the figure that answers will be marked against, or TYPED, or "" if it is still to be chosen."""
        if self.chosen:
            return self.chosen
        if self.caption and not self.is_settled:  # their own words could ask for any figure, so none is assumed
            return ""
        return self.offer.result.asked  # the name of the lesson's final result, such as "RMSE"

    def question(self) -> Exercise:
        """Return the question to send, or raise InputError to say what is missing."""
        if not self.figure:
            raise InputError(
                "Choose the number that your question asks for. The students' answers are compared with it."
            )
        if self.figure != TYPED:
            return self.offer.question(self.figure)
        if not self.caption:
            raise InputError("Write your own question, so that the students know what to calculate.")
        return self.offer.typed(self.key)
