"""Shows finished ticks to the services that draw, outside the lockstep."""

from collections import deque
from dataclasses import dataclass, field

from stickstage.protocol.bus import Changes, Watch
from stickstage.protocol.errors import Problem, ServiceError, StickstageError
from stickstage.protocol.film_time import FilmClock
from stickstage.protocol.manifest import Manifest, Phase
from stickstage.services.facade.core.connections import Peer, PendingReply
from stickstage.services.facade.core.dispatcher import Dispatcher, compose_tick

DRAW_QUEUE_TICKS = 8  # how far the clock may run ahead of a service that draws


@dataclass
class _Watcher:
    manifest: Manifest
    peer: Peer | None
    watch: Watch
    began: int  # by the stage's clock
    shown: int = -1  # the clock at the last tick that it was sent; a stage that recovers runs some again
    owed: deque[PendingReply[Changes]] = field(default_factory=deque)
    film: FilmClock = field(default_factory=FilmClock)

    def takes(self, clock: int, speed: float) -> bool:
        """Notes the speed of the tick that has just run, and says whether the service is to be sent it."""
        if clock <= self.shown or clock < self.began:
            return False
        is_slowed = speed != 1 or self.film.speed != 1
        self.film.set_speed(clock - self.began, speed)
        return is_slowed or self.watch.needs(self.film.film_tick(clock - self.began))


class DrawQueue:
    """Sends each such service the ticks that its `Watch` needs, and waits only when it falls too far behind."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._watchers: dict[str, _Watcher] = {}

    def watch(self, manifest: Manifest, watch: Watch, clock: int) -> None:
        if manifest.phase is not Phase.DRAW:
            raise ServiceError(f"the {manifest.name} service asked for ticks to draw, but is not in the draw phase")
        if watch.count == 0:
            self._watchers.pop(manifest.name, None)
        else:
            peer = self._dispatcher.connections.peers.get(manifest.name)
            self._watchers[manifest.name] = _Watcher(manifest, peer, watch, clock)

    def offset(self, service: str, clock: int, tick: int) -> int:
        """The `Update.offset` for a service, while the stage's clock stands at the tick of that number."""
        watcher = self._watchers.get(service)
        return clock - watcher.began - tick if watcher else 0

    def show(self, clock: int, tick: int, seconds: float, speed: float, *, to_all: bool = False) -> list[Problem]:
        """Sends the tick that has just run to those that need it. Returns the warnings of any that it waited for."""
        warnings: list[Problem] = []
        for name, watcher in list(self._watchers.items()):
            if watcher.peer is not self._dispatcher.connections.peers.get(name):
                del self._watchers[name]
            elif watcher.takes(clock, speed) or (to_all and clock > watcher.shown and clock >= watcher.began):
                watcher.shown = clock
                warnings += self.catch_up(name, DRAW_QUEUE_TICKS - 1)
                events = self._dispatcher.store.take_events(name)
                compose = compose_tick(seconds, events, self.offset(name, clock, tick))
                watcher.owed.append(self._dispatcher.send(watcher.manifest, tick, compose, Changes))
        return warnings

    def catch_up_all(self) -> list[Problem]:
        return [warning for service in list(self._watchers) for warning in self.catch_up(service)]

    def catch_up(self, service: str, allowed: int = 0) -> list[Problem]:
        """Waits until the service has at most `allowed` ticks left to draw, and returns its warnings."""
        warnings: list[Problem] = []
        while (watcher := self._watchers.get(service)) and len(watcher.owed) > allowed:
            try:
                warnings += self._dispatcher.connections.wait(watcher.owed.popleft()).warnings
            except StickstageError as error:
                del self._watchers[service]
                self._dispatcher.fault_policy.recover(watcher.manifest, error, ticking=True, attempt=1)
                warnings.append(Problem.of(error))
        return warnings
