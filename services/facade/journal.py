"""What a live stage keeps on disk, in SQLite: its commands, checkpoints, recent events and recent replies.

Nothing counts until `commit`. A commit survives any process being killed. A power cut may take the last few, but
leaves the rest whole.
"""

import fcntl
import sqlite3
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from stickstage.protocol import codec, limits
from stickstage.protocol.envelopes import REMEMBERED_S
from stickstage.protocol.errors import InputError, ServiceError
from stickstage.services.facade.flusher import flushing

FILE_NAME = "journal.sqlite"
VERSION = 2  # version 1 differs only in that each checkpoint holds its own copy of the opening
APPLICATION_ID = int.from_bytes(b"Stik")

# The newest checkpoint is kept, and for replays, some older ones that are far enough apart.
ANCHORS = 10
ANCHOR_TICKS = 3600
ANCHOR_BYTES = 8 * limits.MIB  # of commands
EVENTS_KEPT = 50_000  # at most, and none from before the oldest checkpoint
LOG_BYTES = 16 * limits.MIB
PAGE_BYTES = 4096  # SQLite's default

_SETTINGS = (
    f"user_version = {VERSION}",
    "journal_mode = WAL",
    "synchronous = NORMAL",
    f"journal_size_limit = {LOG_BYTES}",
    f"wal_autocheckpoint = {LOG_BYTES // PAGE_BYTES}",
)

_SCHEMA = """
CREATE TABLE IF NOT EXISTS stage (id TEXT NOT NULL, clock INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS entries (
    number INTEGER PRIMARY KEY AUTOINCREMENT, clock INTEGER NOT NULL, op TEXT NOT NULL, args BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS checkpoints (
    number INTEGER PRIMARY KEY, clock INTEGER NOT NULL, anchor INTEGER NOT NULL, state BLOB NOT NULL,
    seq INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS blobs (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS uses (number INTEGER NOT NULL, digest TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS events (seq INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS replies (id TEXT PRIMARY KEY, at REAL NOT NULL, due INTEGER NOT NULL, data BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS replies_by_age ON replies (at);
"""


class Written(NamedTuple):
    """An entry, which was applied when the stage's clock stood at `clock`."""

    number: int
    clock: int
    op: str
    args: dict[str, Any]


class Journal:
    """A checkpoint has the number of the entry that marks it."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.stage_id: str
        self.clock: int  # how far the stage had got
        self.stage_id, self.clock = db.execute("SELECT id, clock FROM stage").fetchone()

    @classmethod
    @contextmanager
    def open(cls, folder: Path) -> Iterator[Self]:
        """For writing, by one stage at a time."""
        path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = (folder / "journal.lock").open("w")
        except OSError as error:
            raise ServiceError(f"cannot keep the stage in {folder}: {error.strerror}") from error
        with lock, _connected(path, "rwc") as db:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise ServiceError(f"another stage is using {folder}") from None
            if db.execute("SELECT 1 FROM sqlite_master").fetchone():
                _check_version(db, path)
            else:
                db.executescript(
                    f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; {_SCHEMA}"
                    f"INSERT INTO stage VALUES ('{uuid.uuid4().hex}', 0); COMMIT;"
                )
            for setting in _SETTINGS:
                db.execute(f"PRAGMA {setting}")
            with flushing(path):
                yield cls(db)

    @classmethod
    @contextmanager
    def read(cls, place: Path) -> Iterator[Self]:
        """A private copy of the journal in a folder or a file, whose stage may be running."""
        path = place / FILE_NAME if place.is_dir() else place
        if not path.is_file():
            raise InputError("there is no journal here", file=str(place))
        with _connected(path, "ro") as original, _connected(None, "rwc") as copy:
            _check_version(original, path)
            original.backup(copy)
            yield cls(copy)

    def add(self, clock: int, op: str, args: object) -> int:
        return (
            self._db.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?)", (clock, op, codec.encode(args))).lastrowid
            or 0
        )

    def add_events(self, first: int, events: list[bytes]) -> None:
        self._db.executemany("INSERT INTO events VALUES (?, ?)", enumerate(events, first))

    def add_reply(self, id: str, due: int, reply: bytes) -> None:
        """`due` is the clock at which it may be given."""
        self._db.execute("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?)", (id, time.time(), due, reply))

    def add_checkpoint(self, number: int, clock: int, state: bytes, blobs: Mapping[str, bytes], anchor: bool) -> None:
        """Also lets go of all that is too old to be needed."""
        db = self._db
        db.execute("DELETE FROM checkpoints WHERE NOT anchor")
        db.execute(
            "INSERT INTO checkpoints VALUES (?, ?, ?, ?, (SELECT coalesce(max(seq), 0) FROM events))",
            (number, clock, anchor or self._anchor_due(clock), state),
        )
        stored = {digest for (digest,) in db.execute("SELECT digest FROM blobs")}
        db.executemany("INSERT INTO blobs VALUES (?, ?)", [(d, data) for d, data in blobs.items() if d not in stored])
        db.executemany("INSERT INTO uses VALUES (?, ?)", [(number, digest) for digest in blobs])
        newest = "SELECT number FROM checkpoints WHERE anchor ORDER BY number DESC LIMIT ?"
        db.execute(f"DELETE FROM checkpoints WHERE anchor AND number NOT IN ({newest})", (ANCHORS,))
        db.execute("DELETE FROM entries WHERE number < (SELECT min(number) FROM checkpoints)")
        db.execute("DELETE FROM events WHERE seq < (SELECT min(seq) FROM checkpoints)")
        db.execute("DELETE FROM uses WHERE number NOT IN (SELECT number FROM checkpoints)")
        db.execute("DELETE FROM blobs WHERE digest NOT IN (SELECT digest FROM uses)")
        self.tidy()

    def tidy(self) -> None:
        self._db.execute("DELETE FROM events WHERE seq <= (SELECT max(seq) FROM events) - ?", (EVENTS_KEPT,))
        self._db.execute("DELETE FROM replies WHERE at < ?", (time.time() - REMEMBERED_S,))

    def commit(self, clock: int) -> None:
        if clock != self.clock:
            self.clock = clock
            self._db.execute("UPDATE stage SET clock = ?", (clock,))
        self._db.commit()

    def reply(self, id: str) -> tuple[int, bytes] | None:
        query = "SELECT due, data FROM replies WHERE id = ? AND at >= ?"
        found: tuple[int, bytes] | None = self._db.execute(query, (id, time.time() - REMEMBERED_S)).fetchone()
        return found

    def events(self) -> list[tuple[int, bytes]]:
        return self._db.execute("SELECT seq, data FROM events ORDER BY seq").fetchall()

    def checkpoints(self) -> list[int]:
        """Their numbers, oldest first."""
        return [number for (number,) in self._db.execute("SELECT number FROM checkpoints ORDER BY number")]

    def checkpoint(self, number: int) -> bytes:
        return bytes(self._db.execute("SELECT state FROM checkpoints WHERE number = ?", (number,)).fetchone()[0])

    def blob(self, digest: str) -> bytes:
        return bytes(self._db.execute("SELECT data FROM blobs WHERE digest = ?", (digest,)).fetchone()[0])

    def entry_after(self, number: int) -> Written | None:
        row = self._db.execute("SELECT * FROM entries WHERE number > ? ORDER BY number LIMIT 1", (number,)).fetchone()
        return row and Written(row[0], row[1], row[2], codec.decode(row[3], dict[str, Any]))

    def _anchor_due(self, clock: int) -> bool:
        last = self._db.execute("SELECT number, clock FROM checkpoints ORDER BY number DESC LIMIT 1").fetchone()
        if last is None:
            return True
        [size] = self._db.execute("SELECT total(length(args) + 32) FROM entries WHERE number > ?", last[:1]).fetchone()
        return bool(clock - last[1] >= ANCHOR_TICKS or size >= ANCHOR_BYTES)


@contextmanager
def _connected(path: Path | None, mode: str) -> Iterator[sqlite3.Connection]:
    """Without a path, a temporary database."""
    db = None
    try:
        db = sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}" if path else "", uri=True)
        yield db
    except sqlite3.Error as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise InputError(f"this is not a journal, or it is damaged ({error})", file=str(path)) from error
        raise ServiceError(f"cannot use the journal {path or 'copy'}: {error}") from error
    finally:
        if db:
            db.close()


def _check_version(db: sqlite3.Connection, path: Path) -> None:
    (kind,), (version,) = (db.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version"))
    if kind != APPLICATION_ID:
        raise InputError("this is a database, but not a journal", file=str(path))
    if version > VERSION:
        cause = f"this journal is version {version}, but this Stickstage reads up to version {VERSION}; upgrade it"
        raise InputError(cause, file=str(path))
