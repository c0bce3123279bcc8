"""Watches the stage for every WebSocket at once: whether it is there, and its newest frame and pictures."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import zmq.asyncio
from msgspec import structs

from stickstage.clients.web.api.playhead import Playhead
from stickstage.clients.web.gateway import Gateway
from stickstage.protocol import codec
from stickstage.protocol.client.frames import Frame
from stickstage.protocol.client.ops import StageStatus
from stickstage.protocol.client.recording import Preview, Previewed
from stickstage.protocol.errors import InputError, StickstageError
from stickstage.protocol.transport import access, sockets

FIRST_CONTACT_S = 3
POLL_S = 0.2
POLLS_PER_STATUS = 5

_ABSENT: dict[str, Any] = {"present": False, "waiting_for": [], "problem": None}


class StageMonitor:
    """Calls each of `on_presence` when `presence` changes. It subscribes to frames only while someone watches."""

    def __init__(self, gateway: Gateway) -> None:
        self.presence: dict[str, Any] = _ABSENT
        self.on_presence: set[Callable[[], None]] = set()
        self._gateway, self._began = gateway, asyncio.get_running_loop().time()
        self._picture_session, self._status_session = gateway.new_session(), gateway.new_session()
        self._waiting_for: list[str] = []
        self._problem: str | None = None  # why the stage takes no changes
        self._watchers: set[Callable[[], None]] = set()
        self._newest: bytes | None = None
        self._playhead = Playhead()
        self._drawings: dict[bytes, asyncio.Task[Previewed]] = {}  # of the newest frame, by their look
        self._reading: asyncio.Task[None] | None = None
        self._polling = [asyncio.create_task(self._poll_presence()), asyncio.create_task(self._poll_status())]

    async def close(self) -> None:
        for task in filter(None, [*self._polling, self._reading]):
            task.cancel()
            await asyncio.wait([task])
        await self._picture_session.connection.close()
        await self._status_session.connection.close()

    def watch(self, on_frame: Callable[[], None]) -> None:
        self._watchers.add(on_frame)
        self._reading = self._reading or asyncio.create_task(self._read_frames())

    def unwatch(self, on_frame: Callable[[], None]) -> None:
        self._watchers.discard(on_frame)
        if self._reading and not self._watchers:
            self._reading.cancel()
            self._reading, self._newest, self._drawings = None, None, {}

    @property
    def has_frame(self) -> bool:
        return self._newest is not None

    async def draw(self, look: Preview) -> tuple[Previewed, Frame]:
        """Returns a picture, and the published frame nearest to it. Clients that ask for the same look share it."""
        before = self._newest
        assert before
        frame: Frame = codec.decode(before, Frame)
        look = structs.replace(look, moment=self._playhead.moment(frame.tick, asyncio.get_running_loop().time()))
        key = codec.encode(look)
        if not (drawing := self._drawings.get(key)):
            drawing = self._drawings[key] = asyncio.create_task(
                self._picture_session.request("preview", look, Previewed)
            )
            drawing.add_done_callback(lambda done: done.cancelled() or done.exception())  # its tabs may have gone
        picture = await asyncio.shield(drawing)
        self._playhead.note_picture(picture)
        if frame.tick != picture.tick and self._newest and self._newest is not before:
            after: Frame = codec.decode(self._newest, Frame)
            frame = min(frame, after, key=lambda one: abs(one.tick - picture.tick))
        return picture, frame

    async def _read_frames(self) -> None:
        address = access.frames_address(self._gateway.address)
        with sockets.subscribe(zmq.asyncio.Context.instance(), address, self._gateway.keys) as socket:
            while True:
                self._newest, self._drawings = await socket.recv(), {}
                self._playhead.note_frame(asyncio.get_running_loop().time())
                for on_frame in self._watchers:
                    on_frame()
                await asyncio.sleep(0)

    async def _poll_presence(self) -> None:
        while True:
            self._update_presence()
            await asyncio.sleep(POLL_S)

    async def refresh_presence(self) -> None:
        """Brings `presence` up to date. A gateway that has only just started gets a moment to find the stage."""
        loop = asyncio.get_running_loop()
        while not self._status_session.connection.is_connected and loop.time() < self._began + FIRST_CONTACT_S:
            await asyncio.sleep(POLL_S / 10)
        self._update_presence()

    def _update_presence(self) -> None:
        present = {"present": True, "waiting_for": self._waiting_for, "problem": self._problem}
        if self.presence != (now := present if self._status_session.connection.is_connected else _ABSENT):
            self.presence = now
            for notify in self.on_presence:
                notify()

    async def _poll_status(self) -> None:
        while True:
            if self.on_presence:
                with suppress(StickstageError):
                    self._waiting_for, self._problem = await self._ask_status()
            await asyncio.sleep(POLLS_PER_STATUS * POLL_S)

    async def _ask_status(self) -> tuple[list[str], str | None]:
        try:
            status = await self._status_session.request("status", None, StageStatus)
        except InputError as error:  # a stage whose journal is damaged refuses even this
            return [], str(error)
        return status.waiting_for, status.cannot_save
