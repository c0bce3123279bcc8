import sqlite3
from contextlib import closing

import pytest
from shell import wait_until

from stickstage.protocol.errors import InputError
from stickstage.services.facade import journal as module
from stickstage.services.facade.journal import Journal


def test_it_stops_growing_and_keeps_what_its_oldest_checkpoint_needs(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "EVENTS_KEPT", 100)
    now, sizes = [0.0], []
    monkeypatch.setattr(module.time, "time", lambda: now[0])
    for hour in range(3):
        with Journal.open(tmp_path) as journal:
            for step in range(360 * hour, 360 * (hour + 1)):
                clock, now[0] = 600 * step, 10.0 * step
                journal.add(clock, "act", {"do": "x" * 500})
                journal.add_events(step, [b"x" * 200])
                journal.add_reply(str(step), clock, b"x" * 200)
                mark = journal.add(clock, "~checkpoint", {})
                journal.add_checkpoint(mark, clock, b"x" * 9000, {f"asset {step}": b"x" * 9000}, anchor=False)
                journal.commit(clock)
            first = journal.checkpoints()[0]
            assert journal.entry_after(first).number == first + 1
            assert journal.clock - journal.entry_after(first).clock >= 9 * module.ANCHOR_TICKS
            assert (journal.reply(str(step - 59)) is None, journal.reply(str(step - 61)) is None) == (False, True)
        sizes.append((tmp_path / module.FILE_NAME).stat().st_size)
    assert sizes[2] <= 1.05 * sizes[0]


def test_what_was_not_committed_never_happened(tmp_path):
    with Journal.open(tmp_path) as journal:
        kept = journal.add(0, "spawn", {"name": "ann"})
        journal.commit(5)
        journal.add(5, "spawn", {"name": "bob"})
    with Journal.open(tmp_path) as journal:
        assert (journal.clock, journal.entry_after(0).args, journal.entry_after(kept)) == (5, {"name": "ann"}, None)


def test_the_log_is_moved_into_the_file_without_a_commit_having_to(tmp_path):
    with Journal.open(tmp_path) as journal:
        journal.add(0, "upload", {"data": bytes(500_000)})
        journal.commit(0)
        wait_until(lambda: (tmp_path / module.FILE_NAME).stat().st_size > 500_000)


def test_an_older_journal_takes_this_version_once_it_is_open_for_writing_and_not_for_reading(tmp_path):
    with Journal.open(tmp_path):
        pass
    with closing(sqlite3.connect(tmp_path / module.FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 1")
        for opening, version in ((Journal.read, 1), (Journal.open, 2)):
            with opening(tmp_path):
                assert db.execute("PRAGMA user_version").fetchone() == (version,)


def test_a_newer_journal_is_refused_by_its_version_and_left_alone(tmp_path):
    with Journal.open(tmp_path):
        pass
    path = tmp_path / module.FILE_NAME
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(InputError, match="version 99"), Journal.open(tmp_path):
        pass
    assert path.read_bytes() == before
