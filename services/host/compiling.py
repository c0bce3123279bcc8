"""Has a service's machine code ready before it joins the stage, so that no time limit runs while it compiles."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import import_module
from importlib.metadata import EntryPoint
from multiprocessing import get_context

import zmq

from stickstage.kinematics.compiling import kernels
from stickstage.protocol import codec
from stickstage.protocol.bus import HELLO_S, Compiling
from stickstage.protocol.transport import sockets


def load_kernels(service: str, bus: str, on_compiling: Callable[[], None]) -> None:
    """Loads those that the service has imported. If any must be compiled, it says so first, and to the facade too."""
    if missing := kernels.missing_from_cache():
        on_compiling()
        with _announcing(service, bus):
            for compile_kernel in missing:
                compile_kernel()


def import_late_kernels(plugin: object) -> None:
    """Imports the `late_imports` of a service's class, so that their kernels are loaded with the others."""
    for module in getattr(plugin, "late_imports", ()):
        import_module(module)


def announce_late_kernels(service: str, bus: str, on_compiling: Callable[[], None]) -> None:
    """From now on, a kernel that must be compiled in the middle of a message says so, as those at the start do."""

    def announcing() -> AbstractContextManager[None]:
        on_compiling()
        return _announcing(service, bus)

    kernels.while_compiling = announcing


def fill_cache(points: Iterable[EntryPoint], on_compiling: Callable[[], None]) -> None:
    """Compiles the kernels of all these services that are not cached, side by side."""
    points = list(points)
    for point in points:
        import_late_kernels(point.load())
    if kernels.missing_from_cache():
        on_compiling()
        with ProcessPoolExecutor(min(len(points), os.cpu_count() or 1), get_context("spawn")) as pool:
            list(pool.map(_compile_service, points))


def _compile_service(point: EntryPoint) -> None:
    import_late_kernels(point.load())
    for compile_kernel in kernels.missing_from_cache():
        compile_kernel()


@contextmanager
def _announcing(service: str, address: str) -> Iterator[None]:
    done = threading.Event()

    def announce() -> None:
        with sockets.join(address) as bus:
            while not done.is_set():
                with suppress(zmq.Again):
                    bus.send(codec.encode(Compiling(service)), zmq.NOBLOCK)
                done.wait(HELLO_S)

    thread = threading.Thread(target=announce, name="announcer", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
