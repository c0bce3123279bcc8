"""One tab's stream of pictures. The next is drawn only once the tab has room for it, so a slow tab skips frames."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec import structs

from stickstage.clients.web.api import messages
from stickstage.clients.web.api.monitor import StageMonitor
from stickstage.protocol.client.recording import Preview
from stickstage.protocol.errors import Problem, StickstageError

UNSEEN = 2  # pictures on their way: one may travel while the tab shows the other
RETRY_S = 0.5


class WatchPictures(Preview, frozen=True, kw_only=True):
    """As in `preview`. With `pose`, each picture comes with its frame. `fps` is the most that are wanted."""

    pose: bool = False
    fps: float = 60.0


class PictureStream:
    """Sends a picture whenever the stage has changed, while `run` is running and something is being watched."""

    def __init__(
        self, monitor: StageMonitor, send: Callable[[bytes], Awaitable[None]], on_problem: Callable[[Problem], None]
    ) -> None:
        self._monitor, self._send, self._on_problem = monitor, send, on_problem
        self._wanted: WatchPictures | None = None
        self._stale, self._has_room = asyncio.Event(), asyncio.Event()
        self._unseen = 0
        self._last: bytes | Problem | None = None
        self._has_room.set()

    def watch(self, wanted: WatchPictures | None) -> None:
        self._wanted, self._last = wanted, None
        if wanted:
            self._monitor.watch(self._stale.set)
            self._stale.set()
        else:
            self._monitor.unwatch(self._stale.set)

    def seen(self) -> None:
        self._unseen = max(self._unseen - 1, 0)
        self._has_room.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while await self._has_room.wait() and await self._stale.wait():
                self._stale.clear()
                if (wanted := self._wanted) and self._monitor.has_frame:
                    began = loop.time()
                    pause_s = 1 / wanted.fps if await self._show(wanted) else RETRY_S
                    await asyncio.sleep(began + pause_s - loop.time())
        finally:
            self.watch(None)

    async def _show(self, wanted: WatchPictures) -> bool:
        """Sends a picture unless it is the same as the last. Returns whether one could be drawn."""
        look = Preview(**{name: getattr(wanted, name) for name in Preview.__struct_fields__})
        try:
            picture, frame = await self._monitor.draw(look)
        except StickstageError as error:
            if self._last != (problem := Problem(error.code, str(error))):
                self._last = problem
                self._on_problem(problem)
            return False
        if picture.behind:  # in slow motion, there is more to show before the next tick
            self._stale.set()
        header = structs.asdict(picture) | {"mode": frame.mode} | ({"frame": frame} if wanted.pose else {})
        del header["image"]
        message = messages.with_image(header, picture.image)
        if self._wanted and message != self._last:
            self._last, self._unseen = message, self._unseen + 1
            if self._unseen >= UNSEEN:
                self._has_room.clear()
            with suppress(ConnectionError):
                await self._send(message)
        return True
