"""The facade's end of the bus: who is connected, and which replies they owe."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import zmq
from msgspec import structs

from stickstage.protocol import codec
from stickstage.protocol.bus import PING, PING_S, Answer, Changes, Compiling, Failure, FromService, Hello, ToService
from stickstage.protocol.errors import FetchError, InputError, ServiceError, ServiceGone, StageTimeout, StickstageError
from stickstage.protocol.transport import sockets

STALL_S = 0.1  # a wait this long is no longer part of an ordinary tick
COMPILING_SILENCE_S = 10  # after which a service that said it was compiling is taken to have stopped
_POLL_S = 0.01
_LONGEST_GAP_S = 1.0  # between two looks at the socket; any more is taken for a pause of the whole process

R = TypeVar("R", Changes, Answer)


@dataclass(eq=False)
class PendingReply(Generic[R]):
    """A service's reply, once `outcome` is set. `patience_s` counts from when the service starts on it."""

    service: str
    kind: type[R]
    patience_s: float
    outcome: R | StickstageError | None = None

    def result(self) -> R:
        assert self.outcome is not None
        if isinstance(self.outcome, StickstageError):
            raise self.outcome
        return self.outcome


@dataclass(eq=False)
class Peer:
    """One connection. A service that comes back is a new peer, and knows nothing."""

    route: bytes
    hello: Hello
    sent_at: float
    working_since: float = 0.0
    owed: deque[PendingReply[Changes] | PendingReply[Answer]] = field(default_factory=deque)


class Connections:
    """Sends messages to services by name, and collects the replies. `meanwhile` is called often during a long wait."""

    def __init__(self, socket: sockets.Socket, meanwhile: Callable[[], None] = lambda: None) -> None:
        self.meanwhile = meanwhile
        self.peers: dict[str, Peer] = {}
        self.now = 0.0  # seconds spent listening, so that no service is blamed for a pause of ours, as by Ctrl-Z
        self._socket = socket
        self._routes: dict[bytes, Peer] = {}
        self._compiling_at: dict[str, float] = {}  # when each service last said so
        self._looked_at = time.monotonic()
        self._checked_at = 0.0

    def send(self, service: str, message: ToService, kind: type[R], patience_s: float) -> PendingReply[R]:
        pending, peer = PendingReply(service, kind, patience_s), self.peers.get(service)
        if peer and self._post(peer, *codec.encode_parts(message)):
            peer.working_since = peer.working_since if peer.owed else self.now
            peer.owed.append(pending)
        else:
            pending.outcome = _gone(service)
        return pending

    def wait(self, pending: PendingReply[R]) -> R:
        """Raises the service's Failure, or the reason why no reply will come."""
        self.wait_until(lambda: pending.outcome is not None)
        return pending.result()

    def wait_until(self, condition: Callable[[], bool]) -> None:
        began = self.now
        while not condition():
            self.listen(_POLL_S)
            if self.now - began > STALL_S:
                self.meanwhile()

    def listen(self, seconds: float, *others: sockets.Socket) -> None:
        """Takes one message, if one comes before the time is up and before any of `others` can be read."""
        ready = zmq.zmq_poll([(socket, zmq.POLLIN) for socket in (self._socket, *others)], round(1000 * seconds))
        looked_at, self._looked_at = self._looked_at, time.monotonic()
        self.now += min(self._looked_at - looked_at, _LONGEST_GAP_S)
        if ready and ready[0][0] is self._socket:
            route, *parts = sockets.receive_parts(self._socket)
            self._take(bytes(route), parts)
        if self.now - self._checked_at > PING_S / 4:
            self._check()

    def silence(self, service: str) -> float:
        """For how many seconds a service has been at work on one message."""
        peer = self.peers[service]
        return self.now - peer.working_since if peer.owed else 0.0

    def compiling(self) -> list[str]:
        """The services that will join when they have compiled their code."""
        return [name for name, at in self._compiling_at.items() if self.now - at < COMPILING_SILENCE_S]

    def _take(self, route: bytes, parts: Sequence[codec.Part]) -> None:
        message: FromService | InputError
        try:
            message = codec.decode_parts(parts, FromService)
        except InputError as error:
            message = error
        peer = self._routes.get(route)
        if isinstance(message, Compiling) and (worker := self.peers.get(message.service)) and worker.owed:
            worker.working_since = self.now  # it needs a kernel that it has not needed before
        elif isinstance(message, Compiling):
            self._compiling_at[message.service] = self.now
        elif isinstance(message, Hello):
            self._compiling_at.pop(message.manifest.name, None)
            # A second process of the same name goes on saying Hello, and is taken if the first goes.
            rival = self.peers.get(message.manifest.name)
            if not peer and not (rival and self._ping(rival)):
                self.peers[message.manifest.name] = self._routes[route] = Peer(route, message, self.now)
        elif peer and peer.owed:
            pending, peer.working_since = peer.owed.popleft(), self.now
            _settle(pending, message)

    def _check(self) -> None:
        """Times out the replies that are overdue, and pings the services that have been sent nothing lately."""
        self._checked_at = self.now
        for name, peer in list(self.peers.items()):
            if peer.owed and self.silence(name) > (patience_s := peer.owed[0].patience_s):
                for pending in peer.owed:
                    timeout = StageTimeout(f"the {name} service has not answered for {patience_s:g} s")
                    pending.outcome = pending.outcome or timeout
            if self.now - peer.sent_at > PING_S * 3 / 4:
                self._ping(peer)

    def _ping(self, peer: Peer) -> bool:
        """Whether it is still connected."""
        self._post(peer, PING)
        return peer.route in self._routes

    def _post(self, peer: Peer, *parts: codec.Part) -> bool:
        peer.sent_at = self.now
        delivery = sockets.send_to(self._socket, (peer.route,), *parts)
        if delivery == "gone":
            del self.peers[peer.hello.manifest.name], self._routes[peer.route]
            for pending in peer.owed:
                pending.outcome = pending.outcome or _gone(pending.service)
        return delivery == "sent"


def _settle(pending: PendingReply[Changes] | PendingReply[Answer], message: FromService | InputError) -> None:
    if pending.outcome is not None:
        return
    if isinstance(message, InputError):
        pending.outcome = ServiceError(f"the {pending.service} service sent a {message}")
    elif isinstance(message, Failure):
        problem = message.problem
        if problem.code not in (InputError.code, FetchError.code):
            problem = structs.replace(problem, message=f"the {pending.service} service failed: {problem.message}")
        pending.outcome = problem.exception()
    elif isinstance(message, pending.kind):
        pending.outcome = message
    else:
        sent, wanted = type(message).__name__, pending.kind.__name__
        pending.outcome = ServiceError(f"the {pending.service} service sent {sent} instead of {wanted}")


def _gone(service: str) -> ServiceGone:
    return ServiceGone(f"the {service} service is not running")
