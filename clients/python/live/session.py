"""What every part of the client shares: requests, uploads, and waiting that cannot hang."""

import asyncio
import math
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, structs

from stickstage.clients.python.live.connection import Connection
from stickstage.clients.python.live.events import MISSED, Subscription
from stickstage.clients.python.reporting import report
from stickstage.clients.python.uploads import named_kits, pieces, read_named, with_its_parts
from stickstage.formats.document.keys import lookup
from stickstage.formats.document.tree import Document
from stickstage.formats.scene.named_files import Names, file_path
from stickstage.protocol import codec
from stickstage.protocol.bus import Event
from stickstage.protocol.client.envelopes import Reply
from stickstage.protocol.client.ops import Description, StageStatus
from stickstage.protocol.errors import InputError, StageTimeout, StageWarning, locating, unknown

T = TypeVar("T")
Args = Mapping[str, Any] | Struct | None
Stop = Callable[[], None]

# The facade answers these by itself or at once. Any other op may have real work to do, and gets longer.
QUICK_OPS = ("status", "describe", "frame", "act", "cancel", "queue", "remove", "set_mode", "pause", "resume")
SLOW_OPS_FACTOR = 6


class Session:
    """A connection, with typed requests, the event subscription, and a record of what has been uploaded."""

    def __init__(self, connection: Connection, timeout_s: float) -> None:
        self.connection, self.subscription, self.timeout_s = connection, Subscription(connection), timeout_s
        self._uploaded: dict[str, tuple[object, ...]] = {}
        self.files_read: set[Path] = set()  # those that scenes and commands have named, which no output may replace
        self._events = {MISSED}
        self._main_arguments: dict[str, str] = {}

    def timeout_for(self, op: str) -> float:
        return self.timeout_s * (1 if op in QUICK_OPS else SLOW_OPS_FACTOR)

    async def request(
        self,
        op: str,
        args: Args,
        result: type[T],
        about: Document | None = None,
        on_reply: Callable[[Reply], None] = lambda _: None,
    ) -> T:
        """Returns an op's result. Errors and warnings gain the file and line of the document they are `about`."""
        fields = structs.asdict(args) if isinstance(args, Struct) else dict(args or {})
        reply = await self.connection.request(op, fields, self.timeout_for(op), on_reply)
        for problem in reply.warnings:
            report(StageWarning.of(problem, about.locate if about else _without_place))
        if reply.error:
            with locating(about.locate) if about else nullcontext():
                raise reply.error.exception()
        return codec.convert(reply.result, result)

    async def listen(self, call: Callable[[Event], object], names: Iterable[str], actor: str | None) -> Stop:
        """Adds a listener, and returns a function that removes it. From then on, no event is missed unnoticed."""
        stop = self.subscription.listen(call, names, actor)
        try:
            while not self.subscription.has_begun:
                await self.request("status", None, object)  # its reply follows that to the subscription
        except BaseException:
            stop()
            raise
        return stop

    async def main_argument(self, action: str) -> str:
        """The name of an action's main argument. The stage says best what is wrong with an unknown action."""
        if not lookup(action, self._main_arguments):
            offers = (await self.request("describe", None, Description)).actions
            self._main_arguments = {
                name: next(iter(offer.schema.get("properties", {})), "value") for name, offer in offers.items()
            }
        offered = lookup(action, self._main_arguments) or lookup(f"prop.{action}", self._main_arguments)
        return self._main_arguments.get(offered or action, "value")

    async def check_events(self, names: tuple[str, ...]) -> None:
        """Raises InputError for an event that does not exist, since a listener would wait for it for ever."""
        if not self._events.issuperset(names):
            self._events = {MISSED, *(await self.request("describe", None, Description)).events}
        for name in names:
            if name not in self._events:
                raise InputError(unknown("event", name, self._events))

    async def upload(self, name: str, data: bytes) -> None:
        self._uploaded.pop(name, None)
        for piece in pieces(name, data):
            await self.request("upload", piece, object)

    async def upload_named(self, names: Names, folder: Path) -> None:
        """A name that is no file here is left for the stage, which may have been sent it by someone else."""
        for name, named in names.files.items():
            file = file_path(name, folder)
            if file not in (parts := list(filter(os.path.exists, with_its_parts(file)))):
                continue
            self.files_read.update(part.absolute() for part in parts)
            marks = (mark for stat in map(os.stat, parts) for mark in (stat.st_ino, stat.st_size, stat.st_mtime_ns))
            stamp = (self.connection.connections, *marks)
            if self._uploaded.get(name) != stamp:
                await self.upload(name, await asyncio.to_thread(read_named, file, named, warn))
                self._uploaded[name] = stamp
        await self.upload_kits(names.races)

    async def upload_kits(self, races: set[str]) -> None:
        """Uploads the kits that a scene or a command names and that are installed here."""
        if not races:
            return  # as for nearly every command, which need not then wait for a thread
        for name, kit in (await asyncio.to_thread(named_kits, races)).items():
            if self._uploaded.get(name) != (stamp := (self.connection.connections, 0, len(kit), hash(kit))):
                await self.upload(name, kit)
                self._uploaded[name] = stamp

    async def until(self, future: asyncio.Future[T], what: str, timeout_s: float | None, *, needs_clock: bool) -> T:
        """Waits for a future. With no timeout, it still gives up if the stage has gone or a needed clock stops."""
        loop, tick = asyncio.get_running_loop(), None
        deadline = math.inf if timeout_s is None else loop.time() + timeout_s
        while not await self.connection.wait(future, min(self.timeout_s / 2, deadline - loop.time())):
            if loop.time() >= deadline:
                raise StageTimeout(f"{what} has not happened in {timeout_s:g} s")
            if timeout_s is None:
                status = await self.request("status", None, StageStatus)
                if needs_clock and status.tick == tick and not future.done():
                    raise StageTimeout(f"{what} cannot happen: {_why_still(status)}")
                tick = status.tick
        return future.result()


def warn(text: str) -> None:
    report(StageWarning(text))


def _without_place(error: InputError) -> InputError:
    """For a command, which has no file and whose keys are not those of the stage's scene."""
    return InputError(error.cause)


def _why_still(status: StageStatus) -> str:
    if status.cannot_save:
        return status.cannot_save
    if status.waiting_for:
        return f"the stage is waiting for its {' and '.join(status.waiting_for)} service"
    if status.mode != "play":
        return f"the stage is in {status.mode}; call play(), or give a timeout to wait for someone who will"
    return "the clock is paused" if status.paused else "the clock is manual; call step()"
