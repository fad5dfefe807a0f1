"""The panel "Change how it is read", in which a person sets the switches of an upload.

A switch is an option of the file reader, such as the separator. Most start as None, shown as "Automatic". The program
then works out the value from the file. recsys_core/reading/options.py lists all the switches.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import text
from pages.kit.controls import Binding
from pages.kit.session import visit
from pages.kit.uploads import column_menus, places
from pages.kit.uploads.preview import SHOWN_COLUMNS
from pages.kit.uploads.upload import SetSwitches, Upload
from recsys_core.messages import InputError, Note, quoted
from recsys_core.reading import values
from recsys_core.reading.options import LAYOUTS, SEPARATORS
from recsys_core.reading.questions import problem_of

AUTOMATIC = "Automatic"
ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "mac-roman",
    "cp932",
    "gb18030",
    "cp949",
)
YES_NO = {True: "Yes", False: "No"}
ORDERS = {
    "highest-first": "Highest score first",
    "lowest-first": "Lowest value first",
    "ranks": "Rank 1 first",
    "rows": "In the order of the rows",
}
LABELS = {
    "member": "Sheet or file",
    "layout": "Layout",
    "order": "Order of each list",
    "header": "Header row",
    "separator": "Separator",
    "encoding": "Text encoding",
    "zero_is_unseen": "0 means not rated",
    "unseen": "Codes for a missing value",
    "scale": "Rating scale",
    "likes": "Likes",
}
TOOLTIPS = {
    "layout": "How the users, the items and the values are arranged in the table.",
    "header": "Whether the first row of the table holds the column headings.",
    "separator": "The character between two values on a line of a text file.",
    "encoding": "How the letters of a text file are stored. Change it if the names look wrong.",
    "unseen": "Numbers or words that mean that a cell has no value. Separate them with commas. "
    'Type "none" to keep every number.',
    "scale": "The lowest possible rating and the highest possible rating.",
}
# What stands between the two ends of a scale, as in "1 to 10" or "1-10".
BETWEEN_ENDS_OF_SCALE = re.compile(
    r"""
    to            # the word "to"
    | (?<=\d)     # or, only where a digit comes just before,
      [ ]? [-–]   # perhaps a space, and a dash. Any other dash is a minus sign, as in "-10 to 10"
    """,
    re.VERBOSE,
)


def advice(switches: Sequence[str]) -> str:
    """Return a sentence that points to the controls for these switches, or "" if there are no switches."""
    if not switches:
        return ""
    controls = []
    for switch in switches:
        if switch in LABELS:
            controls.append(f'"{LABELS[switch]}"')
        else:
            controls.append("the menu above a column")
    return f"Or say how the file should be read, with {' or '.join(controls)} below."


def panel(
    upload: Upload, key: str, value_role: str, set_switches: SetSwitches, notes: Sequence[Note], name: str
) -> DeltaGenerator:
    """Draw the panel, and return it so that the caller can add to it. It opens by itself if the file is refused.

    `value_role` is "rating" or "score": what the table's numbers are. `notes` say how the file was read, and `name` is
    what the panel's heading calls the file.
    """

    def set_and_keep_open(**switches: Any) -> None:
        upload.is_corrected = True  # so that the panel is still open when the page is drawn again
        set_switches(**switches)

    # A problem with a question has its own buttons. One without is a refusal, which a switch here may solve.
    is_refused = upload.problem is not None and upload.problem.question is None
    expander = st.expander(f"Change how {text.safe(name)} is read", expanded=is_refused or upload.is_corrected)
    with expander:
        if notes and not upload.problem:
            st.markdown("\n".join(f"- {text.safe(note)}" for note in notes))
        column_menus.show(upload.preview, key, value_role, set_switches=set_and_keep_open)
        SwitchWidgets(upload, key, set_switches=set_and_keep_open).show(value_role)
    return expander


@dataclass(frozen=True)
class SwitchWidgets:
    """Draws a widget for each switch of one upload."""

    upload: Upload
    key: str  # differs from that of any other upload on the page
    set_switches: SetSwitches

    def show(self, value_role: str) -> None:
        """Draw the switches that apply to a table of ratings, or to a table of scores."""
        holds_ratings = value_role == "rating"
        members = self.upload.preview.members  # the files of an archive, or the sheets of a workbook
        with text.row(align="top", key=f"switches-{self.key}"):
            if len(members) > 1:
                self._menu("member", {member: member for member in sorted(members)})
            self._menu("layout", _layout_labels(holds_ratings))
            if not holds_ratings:
                self._menu("order", ORDERS)
            self._menu("header", YES_NO)
            self._menu("separator", {mark: name.capitalize() for mark, name in SEPARATORS.items()})
            self._menu("encoding", {encoding: encoding for encoding in ENCODINGS})
            self._codes_box()
            if holds_ratings:
                self._menu("zero_is_unseen", YES_NO)
                self._scale_box()
            if self.upload.preview.is_matrix:
                self._unused_rows_and_columns()
        if holds_ratings:
            label = "Likes: the table has no ratings, and each user likes every item that is listed for them"
            st.toggle(label, value=self.upload.options.likes, **self._bind("likes"))

    def _menu(self, switch: str, labels: Mapping[Any, str]) -> None:
        """Draw a menu of "Automatic" and the values in `labels`."""
        offered = [AUTOMATIC, *labels]
        value = getattr(self.upload.options, switch)
        index = offered.index(value) if value in labels else 0

        def label_of(option: object) -> str:
            return labels.get(option, AUTOMATIC)

        binding = self._bind(switch, convert=_none_if_automatic)
        tooltip = TOOLTIPS.get(switch)
        st.selectbox(LABELS[switch], options=offered, index=index, format_func=label_of, help=tooltip, **binding)

    def _codes_box(self) -> None:
        """Draw the box for the codes that mean "no value", such as -1 or 99."""
        codes = self.upload.options.unseen  # None leaves them to the program, and an empty list says there are none
        if codes is None:
            typed = ""
        elif not codes:
            typed = "none"
        else:
            typed = ", ".join(str(code) for code in codes)
        binding = self._bind("unseen", convert=_parse_codes)
        st.text_input(LABELS["unseen"], value=typed, placeholder="Such as -1, 99", help=TOOLTIPS["unseen"], **binding)

    def _scale_box(self) -> None:
        """Draw the box for the lowest and the highest possible rating."""
        scale = self.upload.options.scale
        typed = f"{scale[0]:g} to {scale[1]:g}" if scale else ""
        binding = self._bind("scale", convert=_parse_scale)
        st.text_input(LABELS["scale"], value=typed, placeholder="Such as 1 to 10", help=TOOLTIPS["scale"], **binding)

    def _unused_rows_and_columns(self) -> None:
        """Draw the boxes that leave out rows of a matrix, and columns too if some have no menu of their own."""
        unused_rows = self.upload.options.ignore_rows or []
        st.multiselect(
            "Rows not used",
            options=unused_rows,  # only those already left out are listed. The person types any other
            default=unused_rows,
            placeholder="Type a row's name",
            accept_new_options=True,
            **self._bind("ignore_rows"),
        )

        preview = self.upload.preview
        if len(preview.headings) > SHOWN_COLUMNS:  # only the first SHOWN_COLUMNS columns have a menu above them
            st.multiselect(
                "Columns not used",
                options=range(len(preview.headings)),
                default=preview.ignored,
                format_func=preview.label,
                **self._bind("ignore"),
            )

    def _bind(self, switch: str, convert: Callable[[Any], object] | None = None) -> Binding:
        """Return the arguments `key` and `on_change` that make a widget set this switch.

        `convert` turns the widget's value into the switch's value, such as "1 to 10" into (1, 10).
        """
        widget_key = visit.key("switch", self.key, switch)

        def store() -> None:
            value = st.session_state[widget_key]
            try:
                if convert:
                    value = convert(value)
                self.set_switches(**{switch: value})
            except InputError as error:
                self.upload.problem = problem_of(error)
                places.request_scroll()

        return {"key": widget_key, "on_change": store}


def _layout_labels(holds_ratings: bool) -> dict[str, str]:
    """Return the label of each layout in the menu. The layout "one-person" is offered only for ratings."""
    labels = {}
    for layout, description in LAYOUTS.items():
        if holds_ratings or layout != "one-person":
            labels[layout] = description[0].upper() + description[1:]  # capitalize() would spoil "TREC"
    return labels


def _none_if_automatic(option: object) -> object:
    return None if option == AUTOMATIC else option


def _parse_codes(typed: str) -> list[str] | None:
    """Return the codes in a text such as "-1, 99". The word "none" gives no codes, and an empty text gives None."""
    if typed.strip() == "none":
        return []
    codes = [code.strip() for code in typed.split(",") if code.strip()]
    return codes or None


def _parse_scale(typed: str) -> tuple[float, float] | None:
    """Return the two ends in a text such as "1 to 10" or "1-10", or raise InputError. An empty text gives None."""
    if not typed.strip():
        return None
    ends = BETWEEN_ENDS_OF_SCALE.split(typed)
    has_two_ends = len(ends) == 2
    if has_two_ends:
        low = values.number(ends[0])  # None if the text is not a number
        high = values.number(ends[1])
        if low is not None and high is not None:
            return low, high
    raise InputError(f"{quoted(typed)} is not a scale. Write the lowest and the highest rating, such as 1 to 10.")
