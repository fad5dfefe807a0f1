"""Keeps the open rooms in a SQLite file, so that they survive a restart or a crash.

The rooms work from memory. Each change is also written here, and has reached the disk when the call returns. The file
is read only when the server starts. If it cannot be used, the rooms carry on without it, and `problem` says why.
A room that has missed a change is written whole the next time, so a passing fault leaves no gap.

Several copies of the app may share the file. Each takes only the rooms that were opened on its own port.
"""

import json
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from recsys_core.room import as_json
from recsys_core.room.poll import Poll, PollAnswer
from recsys_core.room.record import RoomRecord
from recsys_core.room.survey import Survey

FILE_NAME = "rooms.sqlite"
VERSION = 2  # of the tables below, and of the JSON in them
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
    question = excluded.question, caption = excluded.caption, page = excluded.page, is_revealed = excluded.is_revealed
"""
SAVE_RATINGS = """
    INSERT INTO ratings VALUES (?, ?, ?, ?) ON CONFLICT (code, survey, seat) DO UPDATE SET stars = excluded.stars
"""
DROP_UNANSWERED_POLLS = """
    DELETE FROM polls WHERE code = ? AND number != ?
    AND number NOT IN (SELECT poll FROM answers WHERE answers.code = polls.code AND NOT is_late)
"""
DELETE_ROOM = "DELETE FROM rooms WHERE code = ?"
EMPTY_THE_LOG = "PRAGMA wal_checkpoint(TRUNCATE)"  # the log still holds earlier copies of what was deleted

Statement = tuple[str, Sequence[Any]]  # SQL, and a value for each of its question marks


class RoomStore:
    """The file of rooms. It stores nothing until `open` is called. Any thread may call any method."""

    def __init__(self) -> None:
        self.other_ports: list[int] = []  # for which the file had rooms when it was opened
        self._opening_error = ""
        self._error_by_code: dict[str, str] = {}  # for each room whose last change could not be written
        self._database: sqlite3.Connection | None = None
        self._port = 0
        self._lock = threading.Lock()

    @property
    def problem(self) -> str:
        """Why a room would not survive a restart, or "" if all would."""
        errors = list(self._error_by_code.values())
        return errors[0] if errors else self._opening_error

    @property
    def unsaved_codes(self) -> list[str]:
        """The codes of the rooms that the file does not have as they are now. Some may have ended."""
        return list(self._error_by_code)

    def open(self, folder: Path, port: int) -> list[RoomRecord]:
        """Start to store rooms in this folder, and return those that were stored there for this port."""
        self._port = port
        try:
            database = _connect(folder)
            rows = database.execute("SELECT * FROM rooms").fetchall()
            records = [_read_room(database, row) for row in rows if row["port"] == port]
        except (OSError, sqlite3.Error) as error:
            self._opening_error = str(error)
            return []
        self.other_ports = sorted({row["port"] for row in rows} - {port})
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
        shown_poll = room.poll.number if room.poll else 0
        survey_number = room.survey.number if room.survey else 0
        statements = [
            _room_row(room, self._port),
            (DROP_UNANSWERED_POLLS, [room.code, shown_poll]),
            ("DELETE FROM ratings WHERE code = ? AND survey != ?", [room.code, survey_number]),
        ]
        if room.poll:
            statements.append(_poll_row(room, room.poll))
        self._save(room, statements)

    def save_seat(self, room: RoomRecord, badge_digest: str) -> None:
        self._save(room, [_seat_row(room, badge_digest), _use_of(room)])

    def save_answer(self, room: RoomRecord, poll: Poll, seat: int, answer: PollAnswer) -> None:
        """Store an answer to this poll. If the poll has been revealed, it is stored as a late one."""
        self._save(room, [_answer_row(room, poll, seat, answer, is_late=poll.is_revealed), _use_of(room)])

    def save_ratings(self, room: RoomRecord, survey: Survey, seat: int) -> None:
        """Store one student's stars for all of the items."""
        self._save(room, [_ratings_row(room, survey, seat), _use_of(room)])

    def delete(self, code: str) -> None:
        """Erase a room, with its seats, answers and ratings."""
        self._write(code, [(DELETE_ROOM, [code])])
        if code not in self._error_by_code:
            self._write(code, [(EMPTY_THE_LOG, [])])

    def expired_codes(self, time: float) -> list[str]:
        """Return the rooms of other ports that nobody has used since this time. Their copy may never run again."""
        with self._lock, suppress(sqlite3.Error):
            if self._database:
                query = "SELECT code FROM rooms WHERE port != ? AND used_at < ?"
                return [code for (code,) in self._database.execute(query, [self._port, time])]
        return []

    def _save(self, room: RoomRecord, change: list[Statement]) -> None:
        has_missed_a_change = room.code in self._error_by_code
        self._write(room.code, _whole_room(room, self._port) if has_missed_a_change else change)

    def _write(self, code: str, statements: list[Statement]) -> None:
        """Carry out all of the statements or none of them, and note which of the two it was."""
        with self._lock:
            if self._database is None:
                return
            try:
                with self._database:  # which commits at the end of the block, or takes everything back after an error
                    for sql, values in statements:
                        self._database.execute(sql, values)
                self._error_by_code.pop(code, None)
            except sqlite3.Error as error:  # such as a full disk
                self._error_by_code[code] = str(error)


# Writing. Each of these returns the SQL that stores one thing.


def _whole_room(room: RoomRecord, port: int) -> list[Statement]:
    statements: list[Statement] = [(DELETE_ROOM, [room.code]), _room_row(room, port)]
    statements += [_seat_row(room, badge_digest) for badge_digest in room.seats]
    for poll in room.polls:
        statements.append(_poll_row(room, poll))
        statements += [_answer_row(room, poll, seat, answer, is_late=False) for seat, answer in poll.answers.items()]
        statements += [_answer_row(room, poll, seat, answer, is_late=True) for seat, answer in poll.late.items()]
    if room.survey:
        statements += [_ratings_row(room, room.survey, seat) for seat in room.survey.stars]
    return statements


def _room_row(room: RoomRecord, port: int) -> Statement:
    shown_poll = room.poll.number if room.poll else 0
    survey = json.dumps(as_json.write_survey(room.survey)) if room.survey else None
    proposal = json.dumps(as_json.write_proposal(room.proposal)) if room.proposal else None
    counts = [room.moves, room.last_number, shown_poll]
    return SAVE_ROOM, [room.code, port, room.lecturer, room.used_at, *counts, survey, proposal]


def _use_of(room: RoomRecord) -> Statement:
    return "UPDATE rooms SET used_at = ? WHERE code = ?", [room.used_at, room.code]


def _seat_row(room: RoomRecord, badge_digest: str) -> Statement:
    return "INSERT INTO seats VALUES (?, ?, ?)", [room.code, room.seats[badge_digest], badge_digest]


def _poll_row(room: RoomRecord, poll: Poll) -> Statement:
    question = json.dumps(as_json.write_question(poll.question))
    return SAVE_POLL, [room.code, poll.number, question, poll.caption, poll.page, poll.is_revealed]


def _answer_row(room: RoomRecord, poll: Poll, seat: int, answer: PollAnswer, is_late: bool) -> Statement:
    values = [room.code, poll.number, seat, is_late, answer.typed, answer.value]
    return "INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?)", values


def _ratings_row(room: RoomRecord, survey: Survey, seat: int) -> Statement:
    return SAVE_RATINGS, [room.code, survey.number, seat, json.dumps(survey.stars_of(seat))]


# Reading.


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
