"""ZeroMQ sockets with the options that every Stickstage process needs."""

import os
import socket as system
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeVar

import zmq

from stickstage.protocol import limits
from stickstage.protocol.codec import Part
from stickstage.protocol.errors import InputError, ServiceError
from stickstage.protocol.transport.access import Keys

Socket = zmq.Socket[bytes]
Delivery = Literal["sent", "full", "gone"]  # what came of a message to one peer
S = TypeVar("S", bound=zmq.Socket[Any])  # a blocking one, or one for asyncio

# ZeroMQ's own threads send and answer these, so they find a cut cable and not a busy or hung program.
HEARTBEAT_MS = 500
SERVICE_SILENCE_MS = 2000
CLIENT_SILENCE_MS = 10_000

# Per client, and in messages. They are few, since one may be as large as the limit.
CLIENT_INBOX = 8
CLIENT_OUTBOX = 16

BUS_BUFFER_BYTES = 4 * 2**20  # or as much of that as the system allows

_MORE, _AT_ONCE = int(zmq.SNDMORE), int(zmq.NOBLOCK)  # plain numbers, since to combine two flags is slow


def listen(address: str, *, size_cap: bool, keys: Keys | None = None) -> Socket:
    """A ROUTER that says when a peer is gone or full, so send to it with `send_to`.

    `size_cap` is for strangers. ZeroMQ drops a message over its cap without a word, so the cap leaves room to refuse
    one politely.
    """
    options = {zmq.ROUTER_MANDATORY: 1, zmq.ROUTER_HANDOVER: 1}
    if size_cap:
        options |= {zmq.MAXMSGSIZE: 2 * limits.MESSAGE_BYTES, zmq.RCVHWM: CLIENT_INBOX, zmq.SNDHWM: CLIENT_OUTBOX}
        # A client that is slow to read would miss ZeroMQ's heartbeats, which queue behind its messages.
        options |= {zmq.TCP_KEEPALIVE: 1, zmq.TCP_KEEPALIVE_IDLE: 60}
    else:
        options |= _bus_options(address)
    return _bind(_open(zmq.ROUTER, options), address, keys)


def publish(address: str, keys: Keys | None = None) -> Socket:
    """A PUB that keeps only the newest message for each reader."""
    options = {zmq.CONFLATE: 1, zmq.MAXMSGSIZE: 1024, zmq.SNDBUF: 64 * 1024, zmq.TCP_KEEPALIVE: 1}
    return _bind(_open(zmq.PUB, options), address, keys)


def listen_for_web(host: str, port: int) -> system.socket:
    """The one that is not ZeroMQ's: the gateway's. Port 0 is any that is free."""
    if not 0 <= port <= 65535:
        raise InputError("the web port must be from 1 to 65535, or 0 for any that is free")
    name = "0.0.0.0" if host == "*" else host.strip("[]")
    try:
        return system.create_server((name, port), family=system.AF_INET6 if ":" in name else system.AF_INET)
    except OSError as error:
        reason = error.strerror if isinstance(error, system.gaierror) else os.strerror(error.errno or 0)
        raise ServiceError(f"cannot serve the pages on {host}:{port}: {reason}") from error


def connect(address: str, keys: Keys | None = None) -> Socket:
    """A client's DEALER. The other side need not be listening yet."""
    return _connect(_open(zmq.DEALER, _heartbeats(address, CLIENT_SILENCE_MS)), address, keys)


def dial(context: zmq.Context[S], address: str, keys: Keys | None, events: int) -> tuple[S, S]:
    """A client's DEALER that makes one connection and no other, and a monitor that reports those `events` of it.

    It has room for whatever is sent while it is connected.
    """
    socket = _set(context.socket(zmq.DEALER), {zmq.SNDHWM: 0} | _heartbeats(address, CLIENT_SILENCE_MS))
    monitor = socket.get_monitor_socket(events)
    try:
        return _connect(socket, address, keys, retry_ms=-1), monitor
    except InputError:
        monitor.close(0)
        raise


def join(address: str) -> Socket:
    """A service's DEALER. Sending waits for a connection, so nothing piles up while the facade is away."""
    return _connect(_open(zmq.DEALER, {zmq.IMMEDIATE: 1} | _bus_options(address)), address, None)


def subscribe(context: zmq.Context[S], address: str, keys: Keys | None = None) -> S:
    """A SUB that keeps only the newest message."""
    socket = _set(context.socket(zmq.SUB), {zmq.CONFLATE: 1} | _heartbeats(address, CLIENT_SILENCE_MS))
    socket.subscribe(b"")
    return _connect(socket, address, keys)


def send_parts(socket: Socket, parts: Sequence[Part], flags: int = 0) -> None:
    """`send_multipart`, without the checks that cost as much as sending does. Large parts are not copied."""
    for part in parts[:-1]:
        socket.send(part, flags | _MORE, copy=False)
    socket.send(parts[-1], flags, copy=False)


def receive_parts(socket: Socket) -> list[memoryview]:
    """The parts of one message, in the buffers that they arrived in."""
    frames = [socket.recv(copy=False)]
    while frames[-1].more:
        frames.append(socket.recv(copy=False))
    return [frame.buffer for frame in frames]


def send_to(router: Socket, route: Iterable[bytes], *parts: Part) -> Delivery:
    """Sends one peer a message, without blocking."""
    try:
        send_parts(router, (*route, *parts), _AT_ONCE)
    except zmq.Again:
        return "full"
    except zmq.ZMQError as error:
        if error.errno != zmq.EHOSTUNREACH:
            raise
        return "gone"
    return "sent"


def wait(sources: Iterable[Socket | int], seconds: int) -> list[Socket | int]:
    """Those of the sockets and file descriptors that can be read, or none if the time runs out."""
    items = [(source, zmq.POLLIN) for source in sources]
    # A second at a time, so that a pause of any length, as by Ctrl-Z, counts as no more than one.
    for _ in range(seconds):
        if ready := zmq.zmq_poll(items, 1000):
            return [source for source, _ in ready]
    return []


def _bus_options(address: str) -> dict[zmq.SocketOption, int]:
    """TCP sizes its own buffer. A local socket's holds only a part of a crowd's tick, and each part costs a waking."""
    return _heartbeats(address, SERVICE_SILENCE_MS) if address.startswith("tcp://") else {zmq.SNDBUF: BUS_BUFFER_BYTES}


def _heartbeats(address: str, silence_ms: int) -> dict[zmq.SocketOption, int]:
    """A connection within one machine closes when its process ends, and needs none."""
    if not address.startswith("tcp://"):
        return {}
    return {zmq.HEARTBEAT_IVL: HEARTBEAT_MS, zmq.HEARTBEAT_TIMEOUT: silence_ms, zmq.CONNECT_TIMEOUT: 1000}


def _open(kind: int, options: dict[zmq.SocketOption, int]) -> Socket:
    socket: Socket = zmq.Context.instance().socket(kind)
    return _set(socket, options)


def _set(socket: S, options: dict[zmq.SocketOption, int]) -> S:
    for option, value in ({zmq.LINGER: 0} | options).items():
        socket.setsockopt(option, value)
    return socket


def _bind(socket: Socket, address: str, keys: Keys | None) -> Socket:
    if keys:
        socket.curve_secretkey, socket.curve_server = keys.stage.private, True
    socket.ipv6 = "[" in address
    try:
        socket.bind(_resolved(address))
    except (zmq.ZMQError, OSError) as error:
        socket.close()
        reason = error.strerror if isinstance(error, OSError) else os.strerror(error.errno or 0)
        raise ServiceError(f"cannot listen on {address}: {reason}") from error
    return socket


def _resolved(address: str) -> str:
    """ZeroMQ connects to names, but binds only to numbers."""
    host, _, port = address.removeprefix("tcp://").rpartition(":")
    if not address.startswith("tcp://") or host == "*" or "[" in host:
        return address
    return f"tcp://{system.gethostbyname(host)}:{port}"


def _connect(socket: S, address: str, keys: Keys | None, retry_ms: int = 10) -> S:
    if keys:
        socket.curve_serverkey = keys.stage.public
        socket.curve_publickey, socket.curve_secretkey = keys.client
    socket.ipv6 = "[" in address
    socket.reconnect_ivl, socket.reconnect_ivl_max = retry_ms, 100
    try:
        socket.connect(address)
    except zmq.ZMQError as error:
        socket.close()
        raise InputError(f"cannot connect to {address}: {os.strerror(error.errno or 0)}") from error
    return socket
