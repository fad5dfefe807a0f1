"""Keeping each long text of an .xlsx workbook in memory once, however many cells show it.

A workbook lists its texts in one file, the "shared strings", and a cell only points to one of them. But calamine makes
a copy for every cell, so 30,000 cells that show one long comment take 2 GB. Therefore each long text is swapped for a
short name before calamine reads the sheets, and is put back afterwards.
"""

import re
import uuid

MAX_SHORT_BYTES = 150  # of a shared string, with its tags

_SHARED_STRINGS = "xl/sharedstrings.xml"  # calamine ignores capitals in the names of a workbook's files
_SHARED_STRING = re.compile(
    rb"""
    < (?P<tag> (?P<prefix> (?:\w+:)? ) si ) >   # <si>, or with a prefix as in <x:si>
    (?: [^<]++ | < (?! /? (?P=tag) > ) )*+      # any text, and any other tags
    </ (?P=tag) >
    """,
    re.VERBOSE,
)

# The files of the smallest workbook that calamine reads, apart from its one sheet and its shared strings.
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_SMALLEST_WORKBOOK = {
    "_rels/.rels": (
        f'<Relationships><Relationship Id="rId1" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
        "</Relationships>"
    ),
    "xl/workbook.xml": (
        f'<workbook xmlns:r="{_RELATIONS}"><sheets><sheet name="texts" sheetId="1" r:id="rId1"/></sheets></workbook>'
    ),
    "xl/_rels/workbook.xml.rels": (
        f'<Relationships><Relationship Id="rId1" Type="{_RELATIONS}/worksheet" Target="worksheets/sheet1.xml"/>'
        "</Relationships>"
    ),
}

Members = dict[str, bytes]  # the files of a workbook, by name


def take_out(members: Members) -> tuple[Members, Members | None]:
    """Return the workbook with a name in place of each long text, and a second workbook that holds those texts.

    The second has a row for each long text, with its name and the text. It is None if no text is long.
    """
    file_name = next((name for name in members if name.lower() == _SHARED_STRINGS), None)
    if file_name is None:
        return members, None
    start_of_names = uuid.uuid4().hex  # random, so that no real text equals a name
    long_strings: list[bytes] = []

    def shortened(string: re.Match[bytes]) -> bytes:
        if len(string[0]) <= MAX_SHORT_BYTES:
            return string[0]
        name = f"{start_of_names}-{len(long_strings)}"
        long_strings.append(string[0])
        prefix = string["prefix"].decode()
        return f"<{prefix}si><{prefix}t>{name}</{prefix}t></{prefix}si>".encode()

    short_strings = _SHARED_STRING.sub(shortened, members[file_name])
    if not long_strings:
        return members, None
    return members | {file_name: short_strings}, _workbook_of(long_strings, start_of_names)


def _workbook_of(strings: list[bytes], start_of_names: str) -> Members:
    """Return a workbook with a row for each of these shared strings: its name, and a cell that points to it."""
    rows = []
    for index in range(len(strings)):
        name_cell = f'<c t="str"><v>{start_of_names}-{index}</v></c>'
        rows.append(f'<row>{name_cell}<c t="s"><v>{index}</v></c></row>')
    members = {name: xml.encode() for name, xml in _SMALLEST_WORKBOOK.items()}
    members["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{''.join(rows)}</sheetData></worksheet>".encode()
    members["xl/sharedStrings.xml"] = b"".join([b"<sst>", *strings, b"</sst>"])
    return members
