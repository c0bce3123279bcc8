"""The live client for programs without asyncio. Each call runs the asyncio client on a thread of its own."""

import asyncio
import functools
import os
import sys
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Concatenate, Generic, Literal, ParamSpec, Self, SupportsFloat, TypeVar, overload

from stickstage.clients.python.live.actions import Actions, When
from stickstage.clients.python.live.actor import AsyncActor
from stickstage.clients.python.live.handles import AsyncHandle
from stickstage.clients.python.live.opening import DEFAULT_TIMEOUT_S, Opening, connect_async, launch_async
from stickstage.clients.python.live.session import Args, Stop
from stickstage.clients.python.live.stage import AsyncStage, Output
from stickstage.clients.python.output.recordings import Overlay, Size
from stickstage.protocol.bus import Event
from stickstage.protocol.client.frames import Frame
from stickstage.protocol.client.ops import Clock
from stickstage.protocol.errors import StickstageError

T = TypeVar("T")
A = TypeVar("A")
P = ParamSpec("P")


class _LoopThread:
    """An event loop on a thread. Any other thread may use it, and Ctrl-C cancels what the main one waits for."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, name="stickstage", daemon=True)
        self._thread.start()
        self._lock = threading.Lock()

    def run(self, start: Callable[[], Awaitable[T]]) -> T:
        async def work() -> T:
            return await start()

        with self._lock:
            if self.loop.is_closed():
                raise StickstageError("the connection to the stage has been closed")
            running = asyncio.run_coroutine_threadsafe(work(), self.loop)
        try:
            return running.result()
        finally:
            running.cancel()

    def each(self, items: AsyncIterator[T]) -> Iterator[T]:
        while True:
            yield self.run(lambda: anext(items))

    def stop(self) -> None:
        with self._lock:
            if not self.loop.is_closed():
                asyncio.run_coroutine_threadsafe(self._finish_tasks(), self.loop).result()
                self.loop.call_soon_threadsafe(self.loop.stop)
                self._thread.join()
                self.loop.close()

    async def _finish_tasks(self) -> None:
        """The connection has ended by now, so whatever still waits is about to raise."""
        await asyncio.gather(*(asyncio.all_tasks() - {asyncio.current_task()}), return_exceptions=True)
        await self.loop.shutdown_asyncgens()
        await self.loop.shutdown_default_executor()


class _Wrapper(Generic[A]):
    """An object of the asyncio client, and the thread that its methods run on."""

    def __init__(self, runner: _LoopThread, wrapped: A) -> None:
        self._runner, self._wrapped = runner, wrapped


def _blocking(method: Callable[Concatenate[A, P], Coroutine[Any, Any, T]]) -> Callable[Concatenate[_Wrapper[A], P], T]:
    @functools.wraps(method)
    def call(self: _Wrapper[A], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._runner.run(lambda: method(self._wrapped, *args, **kwargs))

    return call


class Handle(_Wrapper[AsyncHandle]):
    """The actions that one call gave to an actor, to wait for or to cancel.

    Example:
        walk = ann.walk_to(3)
        walk.wait(timeout=10)
    """

    wait = _blocking(AsyncHandle.wait)
    cancel = _blocking(AsyncHandle.cancel)

    @property
    def ids(self) -> tuple[int, ...]:
        return self._wrapped.ids

    @property
    def done(self) -> bool:
        """Whether all have ended, well or not."""
        return self._wrapped.done


class Actor(_Wrapper[AsyncActor], Actions[Handle]):
    """An actor on a live stage. Every action is a method, which queues it and returns a `Handle` at once.

    Example:
        ann = stage.spawn("ann", at=-2)
        ann.walk_to(3)
        ann.speak("Hello").wait()
    """

    cancel = _blocking(AsyncActor.cancel)
    queue = _blocking(AsyncActor.queue)
    update = _blocking(AsyncActor.update)
    set_marker = _blocking(AsyncActor.set_marker)
    remove = _blocking(AsyncActor.remove)
    state = _blocking(AsyncActor.state)

    def __init__(self, runner: _LoopThread, actor: AsyncActor) -> None:
        super().__init__(runner, actor)
        self.name = actor.name

    def __repr__(self) -> str:
        return repr(self._wrapped)

    def do(self, *actions: object, when: When = "queue") -> Handle:
        return Handle(self._runner, self._runner.run(lambda: self._wrapped.do(*actions, when=when)))


class Stage(_Wrapper[AsyncStage]):
    """A live stage, as `connect` and `launch` return it. Any thread may use it.

    Example:
        with stickstage.launch() as stage:
            ann = stage.spawn("ann")
            stage.play()
            with stage.record("wave.mp4"):
                ann.wave().wait()
    """

    send = _blocking(AsyncStage.send)
    status = _blocking(AsyncStage.status)
    describe = _blocking(AsyncStage.describe)
    load = _blocking(AsyncStage.load)
    save = _blocking(AsyncStage.save)
    upload = _blocking(AsyncStage.upload)
    set_rules = _blocking(AsyncStage.set_rules)
    set_mode = _blocking(AsyncStage.set_mode)
    play = _blocking(AsyncStage.play)
    edit = _blocking(AsyncStage.edit)
    direct = _blocking(AsyncStage.direct)
    pause = _blocking(AsyncStage.pause)
    resume = _blocking(AsyncStage.resume)
    step = _blocking(AsyncStage.step)
    wait_for = _blocking(AsyncStage.wait_for)
    frame = _blocking(AsyncStage.frame)
    screenshot = _blocking(AsyncStage.screenshot)
    picture = _blocking(AsyncStage.picture)

    def __init__(self, opening: Opening) -> None:
        runner = _LoopThread()
        try:
            super().__init__(runner, runner.run(lambda: opening))
        except BaseException:
            runner.stop()
            raise
        self.address = self._wrapped.address
        self._callbacks = ThreadPoolExecutor(1, "stickstage-events")

    @property
    def files_read(self) -> frozenset[Path]:
        """The files that this client has read for the stage."""
        return self._wrapped.files_read

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnects. A stage that this client launched stops, and any other goes on."""
        if not self._runner.loop.is_closed():
            self._runner.run(self._wrapped.close)
            self._runner.stop()
            self._callbacks.shutdown(wait=False, cancel_futures=True)

    @overload
    def request(self, op: str, args: Args = None) -> Any: ...
    @overload
    def request(self, op: str, args: Args, result: type[T]) -> T: ...
    def request(self, op: str, args: Args = None, result: Any = object) -> Any:
        """Sends any op, such as a plugin's, with its arguments as they are."""
        return self._runner.run(lambda: self._wrapped.request(op, args, result))

    def spawn(self, name: str, *, if_exists: Literal["error", "keep"] = "error", **keys: Any) -> Actor:
        """Adds an actor, with any of the keys that it has in a scene file."""
        return Actor(self._runner, self._runner.run(lambda: self._wrapped.spawn(name, if_exists=if_exists, **keys)))

    def actor(self, name: str) -> Actor:
        """An actor that is on the stage already."""
        return Actor(self._runner, self._runner.run(lambda: self._wrapped.actor(name)))

    def prop(self, name: str) -> Actor:
        """A prop of the scene, which takes its actions as an actor does: `stage.prop("total").count_to(100)`."""
        return Actor(self._runner, self._runner.run(lambda: self._wrapped.prop(name)))

    def actors(self) -> list[Actor]:
        return [Actor(self._runner, actor) for actor in self._runner.run(self._wrapped.actors)]

    def on(self, event: str, callback: Callable[[Event], object], *, actor: str | None = None) -> Stop:
        """Calls a function for each event of that name, or for "*" any. Returns a function to stop it.

        The calls come in order, on a thread of their own, and may use the stage.
        """

        def call(heard: Event) -> None:
            try:
                callback(heard)
            except Exception as error:
                if not self._runner.loop.is_closed():
                    sys.excepthook(type(error), error, error.__traceback__)

        def submit(heard: Event) -> None:
            self._callbacks.submit(call, heard)

        return self._runner.run(lambda: self._wrapped.on(event, submit, actor=actor))

    def events(self, *names: str, actor: str | None = None) -> Iterator[Event]:
        """The events of these names, or all, from now on."""
        return self._runner.each(self._runner.run(lambda: self._wrapped.events(*names, actor=actor)))

    def frames(self) -> Iterator[Frame]:
        """The whole stage's pose as numpy arrays, tick after tick. A slow reader skips to the newest."""
        return self._runner.each(self._wrapped.frames())

    @contextmanager
    def record(
        self, output: Output, *, size: Size | None = None, fps: SupportsFloat | None = None, overlay: Overlay = False
    ) -> Iterator[None]:
        """Writes all that is played within the block to a file, of any kind that `render` makes.

        After Ctrl-C the file holds what was recorded. After an error that is kept beside it, as NAME.unfinished.mp4.
        """
        recording = self._wrapped.record(output, size=size, fps=fps, overlay=overlay)
        self._runner.run(recording.__aenter__)
        try:
            yield
        except BaseException as error:
            self._runner.run(functools.partial(recording.__aexit__, type(error), error, error.__traceback__))
            raise
        self._runner.run(lambda: recording.__aexit__(None, None, None))


def connect(address: str | None = None, *, secret: str | None = None, timeout: float = DEFAULT_TIMEOUT_S) -> Stage:
    """Attaches to a running stage. By default its address and secret are STICKSTAGE_URL's and STICKSTAGE_SECRET's.

    After `timeout` seconds without an answer, any call raises StageTimeout.

    Example:
        with stickstage.connect("tcp://127.0.0.1:7400") as stage:
            stage.actor("ann").wave()
    """
    return Stage(connect_async(address, secret=secret, timeout=timeout))


def launch(
    *,
    clock: Clock = "realtime",
    data: str | os.PathLike[str] | None = None,
    fresh: bool = False,
    salvage: bool = False,
    port: int | None = None,
    timeout: float = DEFAULT_TIMEOUT_S,
) -> Stage:
    """Starts a stage as local processes, which last until it is closed or this process ends.

    `data` is a folder that keeps it from one launch to the next; without one, nothing is kept. `fresh` starts empty,
    and sets the kept stage aside. A damaged one raises InputError, unless `salvage` says to go on with what is left.
    Others on this machine may connect to its `port`.

    Example:
        with stickstage.launch(clock="manual") as stage:
            stage.load("scene.yaml")
            stage.play()
            stage.step(60)
    """
    return Stage(launch_async(clock=clock, data=data, fresh=fresh, salvage=salvage, port=port, timeout=timeout))
