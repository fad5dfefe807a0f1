"""A question that the lecturer is still checking. No student is told of it."""

from dataclasses import dataclass

from recsys_core.messages import InputError
from recsys_core.practice.offers import Offer
from recsys_core.practice.questions import Question

TYPED = "typed"  # in place of a figure: the lecturer types the right answer


@dataclass(frozen=True)
class Proposal:
    number: int  # which a change must quote, so that it is never applied to a later proposal
    offer: Offer
    caption: str  # the lecturer's own words
    page: str  # that it came from
    chosen: str = ""  # a name of the offer or TYPED, once the lecturer has chosen
    key: str = ""  # the right answer, as it was typed

    @property
    def figure(self) -> str:
        """Return what will be marked. Own words can ask for any figure, so with those nothing is assumed."""
        if self.chosen or self.caption:
            return self.chosen
        return self.offer.result.asked

    def question(self) -> Question:
        """Return the question to send, or raise InputError to say what is missing."""
        if not self.figure:
            raise InputError("Choose the number that your question asks for. The answers are marked against it.")
        if self.figure != TYPED:
            return self.offer.question(self.figure)
        if not self.caption:
            raise InputError("Write your own question, so that the students know what to work out.")
        return self.offer.typed(self.key)
