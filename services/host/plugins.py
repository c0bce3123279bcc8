"""Finds plugins through their entry points, and joins one to the bus."""

import os
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

import zmq

from stickstage.protocol import codec
from stickstage.protocol.bus import HELLO_S, PING, Answer, Call, Changes, Failure, Hello, Prepare, Tick, ToService
from stickstage.protocol.errors import InputError, Problem, ServiceError, StickstageError, unknown
from stickstage.protocol.loading import loading
from stickstage.protocol.manifest import Manifest, Phase
from stickstage.protocol.plugin import ENTRY_POINT_GROUP, Hub, Service, StackConfig
from stickstage.protocol.transport import sockets
from stickstage.protocol.world import World
from stickstage.services.host.compiling import announce_late_kernels, import_late_kernels, load_kernels
from stickstage.services.host.watchdog import Watchdog

KEPT_BYTES = 32 * 2**20  # of freed memory, in each process


def installed() -> dict[str, EntryPoint]:
    points: dict[str, EntryPoint] = {}
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: (point.name, point.value)):
        if point.name in points:
            raise ServiceError(f'two plugins are named "{point.name}": {points[point.name].value} and {point.value}')
        points[point.name] = point
    return points


def find(name: str) -> EntryPoint:
    points = installed()
    if name not in points:
        raise InputError(unknown("service", name, points))
    return points[name]


def is_hub(point: EntryPoint) -> bool:
    with loading():
        plugin = point.load()
    return isinstance(plugin, type) and issubclass(plugin, Hub)


def run(
    point: EntryPoint, config: StackConfig, scratch: Path, watchdog: Watchdog, on_compiling: Callable[[], None]
) -> None:
    """Runs a plugin until its process is ended. `on_compiling` is called if it must compile before it can join."""
    _keep_freed_memory()
    if is_hub(point):
        watchdog.exit_if_hung()
        # Whoever starts a stack names every plugin in it, and need not know which is the hub.
        others = tuple(name for name in config.services if name != point.name)
        point.load()().serve(replace(config, services=others), watchdog)
    service_class = _service_class(point)
    manifest, get_service = service_class.manifest, cache(partial(service_class, scratch))
    if not config.lazy:
        import_late_kernels(service_class)
    load_kernels(manifest.name, config.bus, on_compiling)
    announce_late_kernels(manifest.name, config.bus, on_compiling)
    if not (config.lazy and manifest.on_demand) or manifest.ops.keys() & config.expected_ops:
        get_service()
    # Any other that hangs is dropped, and to bring it back would only stall the stage again.
    if manifest.required or manifest.phase is Phase.DRAW:
        watchdog.exit_if_hung()
    _serve(manifest, get_service, config.bus, watchdog)


def _keep_freed_memory() -> None:
    """Has the C library keep a tick's arrays for the next, and not return them to the system and fault them in anew.

    glibc keeps up to twice the size of the largest block that it has seen freed. This one is never touched.
    """
    bytes(KEPT_BYTES // 2)


def summary(error: BaseException) -> str:
    return str(error) if isinstance(error, StickstageError) else f"{type(error).__name__}: {error}"


def answer(service: Service, world: World, message: ToService) -> list[codec.Part]:
    """Brings `world` up to date, and has the service deal with one message."""
    world.receive(message.update, message.seconds if isinstance(message, Tick) else 0.0)
    reply: Changes | Answer
    try:
        if isinstance(message, Call):
            reply = service.call(message.op, message.args, world)
        elif isinstance(message, Prepare):
            world.placing = message.arrivals
            reply = service.prepare(world)
        else:
            reply = service.tick(world)
        if not isinstance(reply, wanted := Answer if isinstance(message, Call) else Changes):
            raise TypeError(f"it returned {type(reply).__name__} instead of {wanted.__name__}")
        if changes := reply.changes if isinstance(reply, Answer) else reply:
            world.keep(changes)
        return codec.encode_parts(reply)
    except StickstageError as error:
        return codec.encode_parts(Failure(Problem.of(error)))
    except Exception as error:
        traceback.print_exception(error)
        where = "".join(traceback.format_exception(error))
        return codec.encode_parts(Failure(Problem(ServiceError.code, summary(error), traceback=where)))


def _service_class(point: EntryPoint) -> type[Service]:
    plugin = point.load()
    if not (isinstance(plugin, type) and issubclass(plugin, Service)):
        raise ServiceError(f'the plugin "{point.name}" ({point.value}) is not a subclass of Service')
    manifest = getattr(plugin, "manifest", None)
    if not isinstance(manifest, Manifest) or manifest.name != point.name:
        raise ServiceError(f'the plugin "{point.name}" ({point.value}) needs a manifest with that name')
    try:
        codec.decode(codec.encode(manifest), Manifest)
    except (InputError, TypeError) as error:
        raise ServiceError(f'the plugin "{point.name}" ({point.value}) has a faulty manifest: {error}') from error
    return plugin


def _serve(manifest: Manifest, get_service: Callable[[], Service], address: str, watchdog: Watchdog) -> None:
    """Answers the facade. After any silence it says Hello again, since the facade may have restarted."""
    world, hello, heard = World(), codec.encode(Hello(manifest, os.getpid())), False
    with sockets.join(address) as bus:
        bus.sndtimeo = bus.rcvtimeo = round(1000 * HELLO_S)
        while True:
            watchdog(in_touch=heard)
            with suppress(zmq.Again):
                if not heard:
                    bus.send(hello)
                heard = False
                parts, heard = sockets.receive_parts(bus), True
                if parts[0] != PING:
                    sockets.send_parts(bus, answer(get_service(), world, codec.decode_parts(parts, ToService)))
