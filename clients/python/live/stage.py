"""A live stage, for asyncio."""

import asyncio
import io
import os
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from pathlib import Path
from typing import Any, Literal, Self, SupportsFloat, SupportsInt, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from stickstage.clients.python.live import media
from stickstage.clients.python.live.actor import AsyncActor, uploaded
from stickstage.clients.python.live.handles import ActionTracker
from stickstage.clients.python.live.session import Args, Session, Stop
from stickstage.clients.python.output.recordings import Overlay, Size, kind_of, layers_of
from stickstage.clients.python.output.writer import Inputs, named_file
from stickstage.clients.python.stack.player import SceneSource, open_scene
from stickstage.formats.document.native_tree import plain_tree
from stickstage.formats.document.values import coerce
from stickstage.formats.scene.writing import write_scene
from stickstage.protocol.bus import Event
from stickstage.protocol.client import ops
from stickstage.protocol.client.frames import Frame
from stickstage.protocol.client.recording import Record
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.tables import Mode

T = TypeVar("T")
Output = str | os.PathLike[str]

TICKS_PER_STEP = 2 * TICK_RATE  # a longer step is sent in parts, so that silence always means trouble


class AsyncStage:
    """A live stage, as `connect_async` and `launch_async` give it.

    Example:
        async with stickstage.launch_async() as stage:
            ann = await stage.spawn("ann")
            await stage.play()
            await (await ann.wave()).wait()
    """

    def __init__(self, session: Session, resources: AsyncExitStack) -> None:
        self.address = session.connection.address
        self._session, self._tracker, self._resources = session, ActionTracker(session), resources
        self._scene_files: set[Path] = set()  # those that have been loaded, which `save` may replace
        self._callbacks: set[asyncio.Future[Any]] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Disconnects. A stage that this client launched stops, and any other goes on."""
        await self._resources.aclose()

    @overload
    async def request(self, op: str, args: Args = None) -> Any: ...
    @overload
    async def request(self, op: str, args: Args, result: type[T]) -> T: ...
    async def request(self, op: str, args: Args = None, result: Any = object) -> Any:
        """Sends any op, such as a plugin's, with its arguments as they are."""
        return await self._session.request(op, args, result)

    async def send(self, op: str, args: Mapping[str, Any]) -> Any:
        """As `request`, but `args` may hold actors, paths and numpy values. Files that they name are uploaded."""
        return await self.request(op, await uploaded(self._session, args))

    async def status(self) -> ops.StageStatus:
        return await self.request("status", None, ops.StageStatus)

    async def describe(self) -> ops.Description:
        """Every op, action and event with its schema."""
        return await self.request("describe", None, ops.Description)

    async def load(self, scene: SceneSource) -> None:
        """Replaces the stage with a scene file or dict, and goes to edit. The files that it names are uploaded."""
        opened = await asyncio.to_thread(open_scene, scene)
        self.protect(opened.paths_read())
        await self._session.upload_named(opened.names, opened.folder)
        await self._session.request("load", ops.Load(opened.document.tree), object, about=opened.document)
        if opened.file:
            self._scene_files.add(opened.file.absolute())

    def protect(self, files: Iterable[Path]) -> None:
        """Keeps this client's screenshots and recordings from replacing these files. What it uploads is kept anyway."""
        self._session.files_read.update(file.absolute() for file in files)

    @property
    def files_read(self) -> frozenset[Path]:
        """The files that this client has read for the stage."""
        return frozenset(self._session.files_read)

    async def save(self, output: Output | None = None) -> dict[str, Any]:
        """The stage as a scene, which is also written to `output`: as JSON if its name says so, or else as YAML."""
        scene = await self.request("save", None, dict[str, Any])
        if output is not None:
            with named_file(Path(output), Inputs(self.files_read - self._scene_files)) as file:
                file.write(write_scene(scene, as_json=Path(output).suffix.lower() == ".json"))
        return scene

    async def upload(self, name: str, data: bytes) -> None:
        """Gives the stage a file, for scenes and actions to name. An empty one removes it."""
        await self._session.upload(name, data)

    async def spawn(self, name: str, *, if_exists: Literal["error", "keep"] = "error", **keys: Any) -> AsyncActor:
        """Adds an actor, with any of the keys that it has in a scene file."""
        args = await uploaded(self._session, {**keys, "name": name, "if_exists": if_exists})
        return AsyncActor(self._session, self._tracker, (await self.request("spawn", args, ops.Spawned)).name)

    async def actor(self, name: str) -> AsyncActor:
        """An actor that is on the stage already."""
        names = await self._actor_names()
        if name not in names:
            raise InputError(unknown("actor", name, names))
        return AsyncActor(self._session, self._tracker, name)

    async def prop(self, name: str) -> AsyncActor:
        """A prop of the scene, which takes its actions as an actor does: `(await stage.prop("tips")).next()`."""
        names = (await self.request("frame", None, dict[str, Any])).get("props", {})
        if name not in names:
            raise InputError(unknown("prop", name, names))
        return AsyncActor(self._session, self._tracker, name)

    async def actors(self) -> list[AsyncActor]:
        return [AsyncActor(self._session, self._tracker, name) for name in await self._actor_names()]

    async def set_rules(self, rules: object) -> None:
        """Replaces the rules, which are written as in a scene file."""
        await self.request("set_rules", await uploaded(self._session, {"rules": rules}))

    async def set_mode(self, mode: Mode) -> None:
        await self.request("set_mode", ops.SetMode(mode))

    async def play(self) -> None:
        await self.set_mode("play")

    async def edit(self) -> None:
        """From play, this rewinds the stage. So does `direct`."""
        await self.set_mode("edit")

    async def direct(self) -> None:
        await self.set_mode("direct")

    async def pause(self) -> None:
        await self.request("pause")

    async def resume(self) -> None:
        await self.request("resume")

    async def step(self, ticks: SupportsInt = 1) -> int:
        """Runs a manual or paused clock, and returns the tick that it has reached."""
        left = coerce(plain_tree({"ticks": ticks}), ops.Step).ticks
        while left > TICKS_PER_STEP:
            await self.request("step", ops.Step(TICKS_PER_STEP))
            left -= TICKS_PER_STEP
        return (await self.request("step", ops.Step(left), ops.Stepped)).tick

    async def on(self, event: str, callback: Callable[[Event], object], *, actor: str | None = None) -> Stop:
        """Calls a function, async or not, for each event of that name, or for "*" any. Returns a way to stop it."""
        loop = asyncio.get_running_loop()

        def call(heard: Event) -> None:
            if asyncio.iscoroutine(running := callback(heard)):
                self._callbacks.add(task := asyncio.ensure_future(running))
                task.add_done_callback(self._callbacks.discard)

        return await self._listen(lambda heard: loop.call_soon(call, heard), (event,), actor)

    async def events(self, *names: str, actor: str | None = None) -> AsyncGenerator[Event]:
        """The events of these names, or all, from when this returns: `async for e in await stage.events()`."""
        heard: asyncio.Queue[Event] = asyncio.Queue()

        async def each() -> AsyncGenerator[Event]:
            stop = await self._listen(heard.put_nowait, names, actor)
            try:
                yield {}
                while True:
                    yield await self._next(heard, "an event", None, needs_clock=False)
            finally:
                stop()

        stream = each()
        await anext(stream)  # once it has begun, dropping it stops the listening too
        return stream

    async def wait_for(self, event: str, *, actor: str | None = None, timeout: float | None = None) -> Event:
        """The next event of that name."""
        heard: asyncio.Queue[Event] = asyncio.Queue()
        stop = await self._listen(heard.put_nowait, (event,), actor)
        try:
            return await self._next(heard, f'"{event}"', timeout, needs_clock=True)
        finally:
            stop()

    async def frame(self) -> dict[str, Any]:
        """The current line of the trace."""
        return await self.request("frame", None, dict[str, Any])

    def frames(self) -> AsyncIterator[Frame]:
        """The whole stage's pose as numpy arrays, tick after tick. A slow reader skips to the newest."""
        return media.frames(self._session)

    async def screenshot(
        self, output: Output | None = None, *, size: Size | None = None, overlay: Overlay = False
    ) -> bytes:
        """Returns the stage as a PNG, which is also written to `output`."""
        args = await uploaded(self._session, {"size": size, "overlay": layers_of(overlay)})
        png = await self.request("screenshot", args, bytes)
        if output is not None:
            with named_file(Path(output), Inputs(self.files_read)) as file:
                file.write(png)
        return png

    async def picture(self, *, size: Size | None = None, overlay: Overlay = False) -> NDArray[np.uint8]:
        """A screenshot as rows of RGBA pixels."""
        from PIL import Image

        return np.array(Image.open(io.BytesIO(await self.screenshot(size=size, overlay=overlay))).convert("RGBA"))

    def record(
        self, output: Output, *, size: Size | None = None, fps: SupportsFloat | None = None, overlay: Overlay = False
    ) -> AbstractAsyncContextManager[None]:
        """Writes all that is played within the block to a file, of any kind that `render` makes.

        After Ctrl-C the file holds what was recorded. After an error that is kept beside it, as NAME.unfinished.mp4.
        """
        rate = None if fps is None else coerce(plain_tree(fps), float, ("fps",))
        order = Record(kind=kind_of(Path(output)), size=plain_tree(size), fps=rate, overlay=layers_of(overlay))
        return media.recording(self._session, order, Path(output))

    async def _actor_names(self) -> list[str]:
        """A stage that lacks a service to open with lists nobody in its status, and keeps `frame` waiting."""
        status = await self.status()
        return list((await self.frame())["actors"]) if status.waiting_for else status.actors

    async def _listen(self, call: Callable[[Event], object], names: tuple[str, ...], actor: str | None) -> Stop:
        await self._session.check_events(names := () if "*" in names else names)
        return await self._session.listen(call, names, actor)

    async def _next(self, heard: asyncio.Queue[Event], what: str, timeout: float | None, *, needs_clock: bool) -> Event:
        if not heard.empty():
            return heard.get_nowait()
        arrival = asyncio.ensure_future(heard.get())
        try:
            return await self._session.until(arrival, what, timeout, needs_clock=needs_clock)
        finally:
            arrival.cancel()
