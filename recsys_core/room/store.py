"""Keeps the open rooms in a SQLite file, so that they survive a restart or a crash.

The rooms work from memory. Each change is also written here, and has reached the disk when the call returns. The file
is read only when the server starts. If it cannot be used, the rooms carry on without it, and `problem` says why.

Several copies of the app may share the file. Each takes only the rooms that were opened on its own port.
"""

import json
import sqlite3
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from recsys_core.room import as_json
from recsys_core.room.poll import Poll, PollAnswer
from recsys_core.room.record import RoomRecord
from recsys_core.room.survey import Survey

FILE_NAME = "rooms.sqlite"
VERSION = 1  # of the tables below, and of the JSON in them
PRIVATE_FOLDER = 0o700  # only the user who runs the app may open it
PRIVATE_FILE = 0o600

SETTINGS = """
    PRAGMA journal_mode = WAL;  -- a change is appended to a log, which is quicker than rewriting the file
    PRAGMA synchronous = FULL;  -- wait until the disk has it
    PRAGMA secure_delete = ON;  -- overwrite what is deleted
    PRAGMA foreign_keys = ON;   -- deleting a room deletes all that refers to it
"""
TABLES = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS rooms (
        code TEXT PRIMARY KEY, port INTEGER, lecturer TEXT, used_at REAL, moves INTEGER, last_number INTEGER,
        shown_poll INTEGER, survey TEXT, proposal TEXT
    );
    CREATE TABLE IF NOT EXISTS seats (
        code TEXT REFERENCES rooms ON DELETE CASCADE, seat INTEGER, badge TEXT,
        PRIMARY KEY (code, seat)
    );
    CREATE TABLE IF NOT EXISTS polls (
        code TEXT REFERENCES rooms ON DELETE CASCADE, number INTEGER, question TEXT, caption TEXT, page TEXT,
        is_revealed INTEGER,
        PRIMARY KEY (code, number)
    );
    CREATE TABLE IF NOT EXISTS answers (
        code TEXT, poll INTEGER, seat INTEGER, is_late INTEGER, typed TEXT, value REAL,
        PRIMARY KEY (code, poll, seat, is_late),
        FOREIGN KEY (code, poll) REFERENCES polls ON DELETE CASCADE
    );
    CREATE TABLE IF NOT EXISTS ratings (
        code TEXT REFERENCES rooms ON DELETE CASCADE, survey INTEGER, seat INTEGER, stars TEXT,
        PRIMARY KEY (code, survey, seat)
    );
    PRAGMA user_version = {VERSION};
    COMMIT;
"""

# "ON CONFLICT DO UPDATE" changes a row if it is there already. The row keeps its place, and all that refers to it.
SAVE_ROOM = """
    INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (code) DO UPDATE SET
    used_at = excluded.used_at, moves = excluded.moves, last_number = excluded.last_number,
    shown_poll = excluded.shown_poll, survey = excluded.survey, proposal = excluded.proposal
"""
SAVE_POLL = """
    INSERT INTO polls VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (code, number) DO UPDATE SET
    caption = excluded.caption, page = excluded.page, is_revealed = excluded.is_revealed
"""
SAVE_RATINGS = """
    INSERT INTO ratings VALUES (?, ?, ?, ?) ON CONFLICT (code, survey, seat) DO UPDATE SET stars = excluded.stars
"""
DROP_UNANSWERED_POLLS = """
    DELETE FROM polls WHERE code = ? AND number != ?
    AND number NOT IN (SELECT poll FROM answers WHERE answers.code = polls.code AND NOT is_late)
"""

Statement = tuple[str, Sequence[Any]]  # SQL, and a value for each of its question marks


class RoomStore:
    """The file of rooms. It stores nothing until `open` is called. Any thread may call any method."""

    def __init__(self) -> None:
        self.problem = ""  # why the rooms would not survive a restart
        self._database: sqlite3.Connection | None = None
        self._port = 0
        self._lock = threading.Lock()

    def open(self, folder: Path, port: int) -> list[RoomRecord]:
        """Start to store rooms in this folder, and return those that were stored there for this port."""
        self._port = port
        try:
            database = _connect(folder)
            rows = database.execute("SELECT * FROM rooms WHERE port = ?", [port]).fetchall()
            records = [_read_room(database, row) for row in rows]
        except (OSError, sqlite3.Error) as error:
            self.problem = str(error)
            return []
        self._database = database
        return records

    def close(self) -> None:
        """Stop storing. The rooms stay in the file."""
        with self._lock:
            if self._database:
                self._database.close()
            self._database = None

    def save_room(self, room: RoomRecord) -> None:
        """Store what the lecturer decides: the poll, the survey and the proposal."""
        poll = room.poll
        shown_poll = poll.number if poll else 0
        survey_number = room.survey.number if room.survey else 0
        survey = json.dumps(as_json.write_survey(room.survey)) if room.survey else None
        proposal = json.dumps(as_json.write_proposal(room.proposal)) if room.proposal else None
        counts = (room.moves, room.last_number, shown_poll)
        statements: list[Statement] = [
            (SAVE_ROOM, [room.code, self._port, room.lecturer, room.used_at, *counts, survey, proposal]),
            (DROP_UNANSWERED_POLLS, [room.code, shown_poll]),
            ("DELETE FROM ratings WHERE code = ? AND survey != ?", [room.code, survey_number]),
        ]
        if poll:
            question = json.dumps(as_json.write_question(poll.question))
            values = [room.code, poll.number, question, poll.caption, poll.page, poll.is_revealed]
            statements.append((SAVE_POLL, values))
        self._write(*statements)

    def save_seat(self, room: RoomRecord, seat: int, badge_digest: str) -> None:
        self._write(("INSERT INTO seats VALUES (?, ?, ?)", [room.code, seat, badge_digest]), _use_of(room))

    def save_answer(self, room: RoomRecord, poll: Poll, seat: int, answer: PollAnswer) -> None:
        """Store an answer to this poll. If the poll has been revealed, it is stored as a late one."""
        values = [room.code, poll.number, seat, poll.is_revealed, answer.typed, answer.value]
        self._write(("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?)", values), _use_of(room))

    def save_ratings(self, room: RoomRecord, survey: Survey, seat: int) -> None:
        """Store one student's stars for all of the items."""
        stars = json.dumps(survey.stars_of(seat))
        self._write((SAVE_RATINGS, [room.code, survey.number, seat, stars]), _use_of(room))

    def delete(self, code: str) -> None:
        """Erase a room, with its seats, answers and ratings."""
        self._erase(("DELETE FROM rooms WHERE code = ?", [code]))

    def delete_unused_since(self, time: float) -> None:
        """Erase the expired rooms of every port, since the copy of the app that opened one may never run again."""
        self._erase(("DELETE FROM rooms WHERE used_at < ?", [time]))

    def _erase(self, deletion: Statement) -> None:
        """Delete rows, and then empty SQLite's log, which still holds earlier copies of them."""
        if self._write(deletion):
            self._write(("PRAGMA wal_checkpoint(TRUNCATE)", []))

    def _write(self, *statements: Statement) -> bool:
        """Carry out all of the statements or none of them. Return whether any row has changed."""
        with self._lock:
            if self._database is None:
                return False
            changes_before = self._database.total_changes
            try:
                with self._database:  # which commits at the end of the block, or takes everything back after an error
                    for sql, values in statements:
                        self._database.execute(sql, values)
            except sqlite3.Error as error:  # such as a full disk. Later errors follow from the first
                self.problem = self.problem or str(error)
            return self._database.total_changes > changes_before


def _use_of(room: RoomRecord) -> Statement:
    return "UPDATE rooms SET used_at = ? WHERE code = ?", [room.used_at, room.code]


def _connect(folder: Path) -> sqlite3.Connection:
    """Open the file, and make it first if it is not there. A file of a later version is left as it is."""
    path = folder / FILE_NAME
    folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    path.touch(PRIVATE_FILE)  # SQLite gives its log the same permissions
    database = sqlite3.connect(path, check_same_thread=False)
    database.row_factory = sqlite3.Row  # so that a column can be read by its name
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        database.close()
        raise sqlite3.NotSupportedError("a later version of RecSys Lab wrote the file")
    database.executescript(SETTINGS + TABLES)
    return database


def _read_room(database: sqlite3.Connection, row: sqlite3.Row) -> RoomRecord:
    room = RoomRecord(row["code"], row["lecturer"], row["used_at"], row["moves"], row["last_number"])
    for badge_digest, seat in database.execute("SELECT badge, seat FROM seats WHERE code = ?", [room.code]):
        room.seats[badge_digest] = seat

    for poll_row in database.execute("SELECT * FROM polls WHERE code = ? ORDER BY number", [room.code]):
        poll = _read_poll(database, poll_row)
        if poll.number == row["shown_poll"]:
            room.poll = poll
        else:
            room.earlier_polls += (poll,)

    if row["survey"]:
        # `rowid` keeps the students in the order in which they began to rate. The test set depends on that order.
        rated = database.execute("SELECT seat, stars FROM ratings WHERE code = ? ORDER BY rowid", [room.code])
        stars_by_seat = {seat: tuple(json.loads(stars)) for seat, stars in rated}
        room.survey = as_json.read_survey(json.loads(row["survey"]), stars_by_seat)
    if row["proposal"]:
        room.proposal = as_json.read_proposal(json.loads(row["proposal"]))
    return room


def _read_poll(database: sqlite3.Connection, row: sqlite3.Row) -> Poll:
    counted = {}
    late = {}
    query = "SELECT seat, is_late, typed, value FROM answers WHERE code = ? AND poll = ?"
    for seat, is_late, typed, value in database.execute(query, [row["code"], row["number"]]):
        if is_late:
            late[seat] = PollAnswer(typed, value)
        else:
            counted[seat] = PollAnswer(typed, value)
    question = as_json.read_question(json.loads(row["question"]))
    return Poll(row["number"], question, row["caption"], row["page"], counted, bool(row["is_revealed"]), late)
