"""Runs a stack of local processes. A live one's are restarted when they die; any other goes down with the first.

An attached stack lasts for as long as its client holds our standard input open, and tells it how things stand on
standard output. The operating system closes that pipe however the client ends, so nothing outlives it. The services
watch a pipe from the supervisor in the same way.
"""

import contextlib
import multiprocessing
import os
import signal
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import EntryPoint
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path

import msgspec

from stickstage.protocol.client.envelopes import COMPILING_NOTICE, SupervisorReport
from stickstage.protocol.errors import Problem
from stickstage.protocol.plugin import StackConfig
from stickstage.services.host.child import Child
from stickstage.services.host.gateway import GatewayChild, GatewayProcess

# A socket's path may have about 104 bytes, and our folder and socket names take up to 36.
MAX_TEMP_PATH_BYTES = 66

# One that keeps failing by itself waits twice as long each time. One that was killed, or had been well, does not wait.
FIRST_DELAY_S = 0.1
LONGEST_DELAY_S = 30
WELL_AFTER_S = 10
OPENING_POLL_S = 0.02


@contextlib.contextmanager
def private_folder() -> Iterator[Path]:
    usual = tempfile.gettempdir()
    root = usual if len(os.fsencode(usual)) <= MAX_TEMP_PATH_BYTES else "/tmp"
    # Until the supervisor listens for them, these would end us with the folder left behind.
    signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGHUP, signal.SIGTERM))
    with tempfile.TemporaryDirectory(prefix="stickstage-", dir=root) as folder:
        yield Path(folder)


@dataclass(eq=False)
class _Slot:
    """A child, and its process while it has one."""

    child: Child | GatewayChild
    process: BaseProcess | GatewayProcess | None = None
    since: float = 0.0  # when it was started, or is to be
    delay_s: float = 0.0


class Supervisor:
    """Runs a service for each entry point, and the `web` gateway if there is one. `folder` is the stack's own."""

    def __init__(
        self, points: Iterable[EntryPoint], config: StackConfig, folder: Path, attached: bool, web: GatewayChild | None
    ) -> None:
        self._config, self._attached, self._gateway = config, attached, web
        self._compiling, childrens_end = multiprocessing.Pipe(duplex=False)
        self._children = [Child(point, config, folder, childrens_end) for point in points]
        self._slots = [_Slot(child) for child in (*self._children, web) if child]
        self._lifeline = multiprocessing.Pipe(duplex=False)
        self._is_open = self._has_said_compiling = False

    def run(self) -> None:
        """Until it is told to stop. Unless it is attached, it raises what brought the stack down."""
        stops = [_stop_pipe(self._attached), *([sys.stdin.fileno()] if self._attached else [])]
        problem = None
        try:
            self._start_due()
            if self._attached:
                _report(SupervisorReport(address=self._config.clients))
            while not problem:
                running = {slot.process.sentinel: slot for slot in self._slots if slot.process}
                ready = wait([*stops, self._compiling, *running], self._timeout_s())
                if any(stop in ready for stop in stops):
                    return
                self._notice_compiling()
                self._notice_opening()
                dead = [slot for sentinel, slot in running.items() if sentinel in ready]
                problem = next(filter(None, map(self._reap, dead)), None)
                if not problem:
                    self._start_due()
            if not self._attached:
                raise problem.exception()
            _report(SupervisorReport(problem=problem))
        finally:
            processes = [slot.process for slot in self._slots if slot.process]
            for process in processes:
                process.kill()
            for process in processes:
                process.join()

    def _start_due(self) -> None:
        for slot in self._slots:
            if slot.process is None and slot.since <= time.monotonic():
                slot.process, slot.since = slot.child.start(*self._lifeline), time.monotonic()

    def _timeout_s(self) -> float | None:
        if self._config.journal and not self._is_open:
            return OPENING_POLL_S
        return min((max(slot.since - time.monotonic(), 0) for slot in self._slots if not slot.process), default=None)

    def _notice_compiling(self) -> None:
        while self._compiling.poll():
            self._compiling.recv()
            if self._attached:  # each report starts the client's wait afresh
                _report(SupervisorReport(compiling=True))
            elif not self._has_said_compiling:
                say(COMPILING_NOTICE)
            self._has_said_compiling = True

    def _notice_opening(self) -> None:
        if self._config.journal and not self._is_open and any(child.is_open_hub() for child in self._children):
            self._is_open = True
            for child in self._children:
                child.resume_from_now_on()
            if not self._attached:
                folder = self._config.journal.absolute()
                say(f"The stage is at {self._config.clients}. It is kept in {folder}. Ctrl-C stops it.")
            if self._gateway:
                say(self._gateway.welcome())

    def _reap(self, slot: _Slot) -> Problem | None:
        """Returns why the stack cannot go on, or else plans the service's return."""
        assert slot.process
        slot.process.join()
        status, now = slot.process.exitcode or 0, time.monotonic()
        slot.process.close()
        slot.process, problem = None, slot.child.cause_of_death(status)
        if not self._config.journal:
            return problem
        if isinstance(slot.child, Child) and (refusal := slot.child.refusal()):
            return refusal
        blameless = status in (-signal.SIGKILL, -signal.SIGTERM) or now - slot.since > WELL_AFTER_S
        slot.delay_s = 0 if blameless else min(max(2 * slot.delay_s, FIRST_DELAY_S), LONGEST_DELAY_S)
        slot.since = now + slot.delay_s
        say(f"{problem.message}; starting it again")
        return None


def _stop_pipe(attached: bool) -> int:
    """A descriptor that becomes readable when we are told to stop, so that no signal interrupts the clean-up."""
    readable, writable = os.pipe()
    os.set_blocking(writable, False)
    signal.set_wakeup_fd(writable)
    signal.signal(signal.SIGTERM, lambda *_: None)
    # A terminal sends these to the whole process group. With a client, they are for it to act on, or to ignore.
    for number in (signal.SIGINT, signal.SIGHUP):
        ignored = attached or (number == signal.SIGHUP and signal.getsignal(number) is signal.SIG_IGN)
        signal.signal(number, signal.SIG_IGN if ignored else lambda *_: None)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    return readable


def _report(report: SupervisorReport) -> None:
    with contextlib.suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), msgspec.json.encode(report) + b"\n")


def say(line: str) -> None:
    with contextlib.suppress(OSError):
        print(line, file=sys.stderr, flush=True)
