"""A stage with one client, who has it play scenes as fast as it can. Any fault in any service fails the scene."""

import time
from contextlib import ExitStack
from typing import Any, NoReturn

from stickstage.formats.document.native_tree import plain_tree
from stickstage.formats.document.values import coerce
from stickstage.formats.scene.film import Film
from stickstage.protocol import limits
from stickstage.protocol.client import ops
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.errors import InputError, StageTimeout, StickstageError
from stickstage.protocol.film_time import FilmClock
from stickstage.protocol.manifest import Effect, Manifest
from stickstage.protocol.plugin import Heartbeat, StackConfig
from stickstage.services.facade.authoring.show import EMPTY_SCENE, Show
from stickstage.services.facade.clients.request_queue import ClientRequest, RequestQueue, encode_reply
from stickstage.services.facade.core import queries
from stickstage.services.facade.core.clock import IDLE_S
from stickstage.services.facade.core.connections import Connections
from stickstage.services.facade.core.dispatcher import PATIENCE_S, Dispatcher
from stickstage.services.facade.core.manifest import facade_manifest
from stickstage.services.facade.core.membership import check_version
from stickstage.services.facade.core.trace import Still
from stickstage.services.facade.journal.reading import Journal
from stickstage.services.facade.playback.film import FilmPlayback, check_length
from stickstage.services.facade.playback.journal import JournalPlayback

# `run` answers early beyond either of these. That changes how the ticks are batched, and never what happens in them.
RUN_TRACE_BYTES = 4 * limits.MIB
RUN_WALL_S = 0.25


class PrivateStage:
    """Answers one request at a time. It has no clock: `load` or `replay` opens a playback, and `run` moves it on."""

    def __init__(self, bus: Connections, requests: RequestQueue, config: StackConfig, resources: ExitStack) -> None:
        self._connections, self._requests, self._config, self._resources = bus, requests, config, resources
        self._dispatcher = Dispatcher(bus, facade_manifest(live=False))
        self._show = Show(self._dispatcher, live=False)
        self._simulation = self._show.simulation
        self._manifests: dict[str, Manifest] = {}
        self._simulation.lazy = True
        self._has_scene = False
        self._playback: FilmPlayback | JournalPlayback | None = None
        self._film = FilmClock()

    def serve(self, heartbeat: Heartbeat) -> NoReturn:
        self._register_services()
        while True:
            heartbeat()
            self._requests.flush()
            if request := self._requests.next():
                self._requests.send(request.route, self._reply_to(request))
            else:
                self._connections.listen(IDLE_S, self._requests.socket)

    def _reply_to(self, request: ClientRequest) -> bytes:
        simulation = self._simulation
        try:
            outcome = self._perform(request.op, request.args())
        except StickstageError as error:
            outcome = error
        else:
            if isinstance(self._playback, FilmPlayback):
                self._playback.locate_warnings()
        warnings, simulation.warnings = simulation.warnings, []
        simulation.new_events, self._dispatcher.journal_notes = [], []  # only a live stage has a use for these
        return encode_reply(request.id, outcome, warnings)

    def _register_services(self) -> None:
        connections, expected = self._connections, set(self._config.services)
        deadline: float = PATIENCE_S

        def is_over() -> bool:
            nonlocal deadline
            if connections.compiling():
                deadline = connections.now + PATIENCE_S
            return expected <= connections.peers.keys() or connections.now > deadline

        connections.wait_until(is_over)
        if missing := sorted(expected - connections.peers.keys()):
            raise StageTimeout(f"the {' and '.join(missing)} service has not answered for {PATIENCE_S} s")
        for name in sorted(connections.peers):
            check_version(connections.peers[name])
            self._dispatcher.registry.add(connections.peers[name].hello.manifest)
        self._dispatcher.registry.check_reads()
        self._dispatcher.reindex()
        self._manifests = dict(self._dispatcher.registry.services)

    def _perform(self, op: str, args: dict[str, Any]) -> Any:
        manifest, offer = self._dispatcher.registry.offering(op), self._dispatcher.registry.offer(op)
        match op:
            case "status":
                return self._status()
            case "describe":
                return queries.describe(self._dispatcher.registry)
            case "upload":
                return self._show.apply(op, args)
            case "load":
                return self._load(coerce(plain_tree(args), ops.Load))
            case "replay":
                return self._replay()
            case "run":
                return self._run(coerce(args, ops.Run))
        if not self._has_scene:
            self._show.load(ops.Load(EMPTY_SCENE))
            self._has_scene = True
        if op == "save":
            return self._show.save()
        if op == "frame":
            return Still.of(self._simulation).entry()
        if offer.effect is Effect.STAGE:
            return self._show.apply(op, args)
        self._simulation.warnings += self._simulation.draw_queue.catch_up(manifest.name)
        answer = self._connections.wait(self._simulation.ask(manifest, op, args))
        self._simulation.take_answer(manifest, answer)
        self._simulation.warnings += answer.warnings
        return self._perform(answer.forward.op, answer.forward.args) if answer.forward else answer.result

    def _status(self) -> ops.StageStatus:
        problems = {name: None if name in self._connections.peers else "it is gone" for name in self._manifests}
        return ops.StageStatus(
            mode=self._show.mode,
            tick=self._simulation.latest,
            actors=self._simulation.store.names,
            services=queries.services(self._dispatcher, problems),
            clock="manual",
            paused=False,
            waiting_for=[],
        )

    def _load(self, order: ops.Load) -> ops.Loaded:
        self._simulation.lazy = True
        if len(Film(order.scene)) > 1:
            self._playback = None  # if it fails, it may have left one of its other scenes on the stage
        self._playback, self._has_scene = FilmPlayback(self._show, order), True
        self._film = FilmClock()
        return self._playback.loaded

    def _replay(self) -> ops.Loaded:
        if self._config.replay is None:
            raise InputError("this stack was not started with a journal")
        journal = self._resources.enter_context(Journal.read(self._config.replay))
        if not journal.checkpoints():
            raise InputError("this journal is empty", file=str(self._config.replay))
        self._show.live = self._has_scene = True
        self._simulation.lazy = False
        self._playback = JournalPlayback(self._show, journal, self._manifests)
        self._film = FilmClock()
        if self._playback.ended:
            raise InputError("nothing has been played in this journal", file=str(self._config.replay))
        return self._show.loaded()

    def _run(self, order: ops.Run) -> ops.Ran:
        playback, lines = self._playback, bytearray()
        if playback is None:
            raise InputError("no scene is loaded")
        if order.trace:
            Still.of(self._simulation)  # raises, before any tick has run, if no service provides what a trace has
        until, deadline = playback.ticks + order.ticks, time.monotonic() + RUN_WALL_S
        while playback.ticks < until and not playback.ended and not self._ran(playback).reaches(order.until):
            try:
                if isinstance(playback, FilmPlayback):
                    check_length(self._film.film_tick(playback.ticks))
                lines += playback.tick(order.trace)
            except StickstageError:
                self._has_scene, self._playback = False, None  # half a tick is no state to go on from
                raise
            self._film.set_speed(playback.ticks - 1, self._simulation.speed_of(self._simulation.latest))
            if len(lines) > RUN_TRACE_BYTES or time.monotonic() > deadline:
                break
        return self._ran(playback, bytes(lines))

    def _ran(self, playback: FilmPlayback | JournalPlayback, trace: bytes = b"") -> ops.Ran:
        seconds, latest = (self._film.film_tick(tick) / TICK_RATE for tick in (playback.ticks, playback.ticks - 1))
        return ops.Ran(playback.ticks, playback.ended, playback.progress, trace, seconds, latest)
