"""What a reader can do on a board. The browser sends each action as JSON, and `do` says which one it is:

    {"n": 7, "part": "table", "do": "cell", "row": "2", "column": 1, "text": "4.5"}

Numbers that were typed come as text, since Python does all the parsing. web/types.js has the same list.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, NonNegativeInt

BADGE_PATTERN = "^[0-9a-f]{32}$"  # of the random secret by which a live room knows a browser


class Action(BaseModel):
    n: int = 0  # the browser numbers its actions, so that each is applied once
    part: str = ""  # the name of the part that it came from
    gesture: str = ""  # the same for all the actions of one drag
    answers: list[str] = []  # the reader's answers to any questions that this action has raised


# On buttons, settings and pictures.


class Press(Action):
    do: Literal["press"]
    button: str


class SetField(Action):
    do: Literal["set"]
    field: str
    text: str


class ChooseLine(Action):
    do: Literal["choose"]
    place: NonNegativeInt


class Slide(Action):
    do: Literal["slide"]
    text: str


class MoveHandle(Action):
    do: Literal["move"]
    handle: str
    x: float = Field(allow_inf_nan=False)
    y: float = Field(allow_inf_nan=False)


class WriteText(Action):
    do: Literal["write"]
    text: str  # a problem as a course writes it, such as "R N R", or a lecturer's words


# On a table. A row is named by its id, so an action never hits the wrong row after others have moved.


class TypeCell(Action):
    do: Literal["cell"]
    row: str
    column: NonNegativeInt
    text: str


class PasteCells(Action):
    do: Literal["paste"]
    row: str
    column: NonNegativeInt
    text: str
    order: list[str]  # the rows, as they stood on screen


class AddRow(Action):
    do: Literal["add"]
    row: str


class RemoveRow(Action):
    do: Literal["remove"]
    row: str


# On a ranked list.


class MoveRow(Action):
    do: Literal["rank", "sink"]  # to a rank, or beneath the list among the items that were never recommended
    row: str
    place: NonNegativeInt = 0


class MoveCutoff(Action):
    do: Literal["cut"]
    text: str  # the new k, or "" for the whole list


class RenameList(Action):
    do: Literal["rename"]
    text: str


class RemoveList(Action):
    do: Literal["drop"]


# On a rating matrix, and elsewhere on the page Training.


class EditFilm(Action):
    do: Literal["add-film", "rename-film", "remove-film"]
    column: NonNegativeInt = 0  # of the matrix, in which column 0 has the users' names
    text: str = ""


class HoldOut(Action):
    do: Literal["hold"]
    row: str
    column: NonNegativeInt
    is_held_out: bool


class Look(Action):
    """Chooses what is looked at. Whatever is None stays as it was."""

    do: Literal["look"]
    epoch: NonNegativeInt | None = None
    user: NonNegativeInt | None = None
    film: NonNegativeInt | None = None
    has: str = ""  # the key of the frames that the browser has, which need not be sent again


class ChangeRate(Action):
    do: Literal["rate-change"]
    epoch: NonNegativeInt  # that was on screen
    text: str


# On a phone in a room.


class Greet(Action):
    do: Literal["hello"]
    badge: str = Field(pattern=BADGE_PATTERN)


class SendAnswer(Action):
    do: Literal["answer"]
    activity: NonNegativeInt  # the number of the question
    text: str


class RateItem(Action):
    do: Literal["rate"]
    activity: NonNegativeInt
    item: NonNegativeInt
    stars: int


ControlAction = Press | SetField | ChooseLine | Slide | MoveHandle | WriteText
TableAction = TypeCell | PasteCells | AddRow | RemoveRow
ListAction = MoveRow | MoveCutoff | RenameList | RemoveList
TrainingAction = EditFilm | HoldOut | Look | ChangeRate
RoomAction = Greet | SendAnswer | RateItem
AnyAction = ControlAction | TableAction | ListAction | TrainingAction | RoomAction
TaggedAction = Annotated[AnyAction, Field(discriminator="do")]  # pydantic chooses the class by the field `do`


class ActionBatch(BaseModel):
    """All the actions that the browser has not yet had confirmed."""

    visit: str  # the token of the visit that they were meant for
    sender: str  # a board gets a new one each time that it is put on the page, and numbers its actions from 1
    actions: list[TaggedAction]
