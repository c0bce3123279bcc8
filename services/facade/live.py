"""A stage that any number of clients drive while its clock runs."""

import sqlite3
import time
import traceback
from typing import Any, NoReturn

from stickstage.formats.document.values import coerce
from stickstage.protocol.client import ops
from stickstage.protocol.errors import CannotSave, InputError, StickstageError
from stickstage.protocol.manifest import Effect, Manifest
from stickstage.protocol.plugin import Heartbeat, StackConfig
from stickstage.protocol.transport import sockets
from stickstage.services.facade.authoring.show import Show
from stickstage.services.facade.clients.event_log import EventLog
from stickstage.services.facade.clients.frames import FramePublisher
from stickstage.services.facade.clients.replies import Replies
from stickstage.services.facade.clients.request_queue import ClientRequest, RequestQueue, encode_reply
from stickstage.services.facade.core import queries
from stickstage.services.facade.core.clock import IDLE_S, TICK_S, Pacer
from stickstage.services.facade.core.connections import Connections
from stickstage.services.facade.core.dispatcher import Dispatcher
from stickstage.services.facade.core.manifest import facade_manifest
from stickstage.services.facade.core.membership import RESUMING_PATIENCE_S, Membership
from stickstage.services.facade.core.trace import Still
from stickstage.services.facade.journal.committer import Committer, say
from stickstage.services.facade.journal.writing import LiveJournal
from stickstage.services.facade.playback.recorder import Recorder

CLIENTS_SHARE_S = 0.004  # the least that requests get between two ticks, however late the clock is
LONGEST_ROUND_S = TICK_S
BACKLOG_S = 0.002  # between tries at sending to a client that is slow to read
SHORTEST_POLL_S = 0.001  # ZeroMQ would take any less for no wait at all
OVERDUE_S = 3  # after so long, a stage that has not opened says what it is waiting for

# These need neither a service nor a finished tick, and are answered ahead of their turn while the clock holds.
AT_ANY_TIME = ("status", "describe", "frame", "subscribe", "unsubscribe")


class LiveStage:
    """Runs a tick if one is due, and serves rounds of requests until the next. Nothing is sent before it is saved.

    While its journal cannot be saved it refuses changes and holds its clock. Only the ticks that a saved `step` or
    `play` has asked for still run, since a recovery would run them too.
    """

    def __init__(
        self, bus: Connections, queue: RequestQueue, frames: sockets.Socket, journal: LiveJournal, config: StackConfig
    ) -> None:
        self._connections, self._requests, self._journal = bus, queue, journal
        self._frames = FramePublisher(frames)
        self._clock, self._pacer = config.clock, Pacer()
        self._dispatcher = Dispatcher(bus, facade_manifest(live=True))
        self._show = Show(self._dispatcher, live=True)
        self._simulation = self._show.simulation
        self._dispatcher.fault_policy = self._membership = Membership(self._simulation, config.services)
        self._recorder, self._committer = Recorder(self._show, journal), Committer(journal)
        self._event_log = EventLog(queue, journal)
        self._replies = Replies(self._show, queue, journal, self._event_log)
        self._unsaved: list[ClientRequest] = []  # those answered from the first change since the last commit onwards

    def serve(self, heartbeat: Heartbeat) -> NoReturn:
        self._heartbeat, self._connections.meanwhile = heartbeat, self._while_waiting
        services = self._membership.gather()
        if self._recorder.is_outdated_for(services):
            services = self._membership.gather(RESUMING_PATIENCE_S)
        self._recover(services)
        self._save_and_send()
        while True:
            heartbeat()
            self._membership.review()
            if self._seconds_to_tick() <= 0:
                self._tick()
            self._save_and_send()
            self._serve_clients()

    def _is_running(self) -> bool:
        return self._clock == "realtime" and self._show.mode == "play" and not self._show.paused

    def _seconds_to_tick(self) -> float:
        can_tick = not self._membership.waiting_for()
        is_stepping = self._simulation.clock < self._show.until
        if can_tick and not is_stepping and self._is_running() and not self._committer.problem:
            return self._pacer.seconds_left()
        self._pacer.reset()
        return 0.0 if can_tick and is_stepping else IDLE_S

    def _tick(self) -> None:
        self._pacer.count_tick()
        try:
            self._simulation.tick()
        except StickstageError as error:
            say("\n".join([f"play failed: {error}", *getattr(error, "__notes__", ())]))
            self._simulation.new_events = [{"event": "play_failed", "message": str(error)}]
            self._command("set_mode", {"mode": "edit"})
        else:
            self._recorder.record_tick()
            self._pacer.slow_down(self._simulation.speed_of(self._simulation.latest))
        self._frames.update(Still.of(self._simulation))

    def _serve_clients(self) -> None:
        """Until a tick is due, but in whole rounds, or a clock that is catching up would pass some clients by."""
        requests, began = self._requests, time.monotonic()
        backlog = requests.has_backlog or self._event_log.has_backlog
        wait_s = 0 if requests.has_waiting else min(self._seconds_to_tick(), BACKLOG_S if backlog else IDLE_S)
        self._connections.listen(max(wait_s, SHORTEST_POLL_S) if wait_s > 0 else 0, requests.socket)
        while requests.has_waiting or requests.socket.poll(0):
            for request in requests.round(LONGEST_ROUND_S):
                if self._handle(request):
                    self._frames.update(Still.of(self._simulation))
                    self._replies.follow_up()
            self._save_and_send()
            spent_s = time.monotonic() - began
            if spent_s > TICK_S or (spent_s > CLIENTS_SHARE_S and self._seconds_to_tick() <= 0):
                return

    def _handle(self, request: ClientRequest, *, after_rollback: bool = False) -> bool:
        """Carries out a request or passes it to its service, and returns whether the stage has changed."""
        registry, effect, until = self._dispatcher.registry, Effect.NONE, self._show.until
        try:
            effect = registry.offer(request.op).effect
            if effect is not Effect.NONE and self._replies.is_repeat(request):
                if self._unsaved:
                    self._unsaved.append(request)
                return False
            if effect is Effect.STAGE and self._committer.problem and (after_rollback or not self._commit(now=True)):
                self._replies.give(request, CannotSave(self._committer.problem), [], remembered=False)
                return False
            args = request.args()
            if effect is Effect.STAGE:
                outcome = self._command(request.op, args)
            elif request.op in registry.own.ops:
                outcome = self._query(request, args)
            elif not (outcome := queries.piece_of_asset(self._show.assets, request.op, args)):
                self._replies.pass_on(request, args, remembered=effect is not Effect.NONE)
                return False
        except StickstageError as error:
            outcome = error
        except sqlite3.Error:
            raise  # what is not journalled must not be acknowledged
        except Exception as error:
            say("".join(traceback.format_exception(error)).rstrip())
            outcome = StickstageError(f"internal error: {type(error).__name__}: {error}")
        warnings, self._simulation.warnings = self._simulation.warnings, []
        self._log_events()
        due = self._show.until if self._show.until > until else 0  # it is answered when its ticks have run
        self._replies.give(request, outcome, warnings, remembered=effect is not Effect.NONE, due=due)
        is_change = effect is Effect.STAGE and not isinstance(outcome, StickstageError)
        if is_change or self._unsaved:
            self._unsaved.append(request)
        return is_change

    def _command(self, op: str, args: dict[str, Any]) -> Any:
        if op == "step" and self._is_running():
            raise InputError("the clock is running by itself; pause it, or start the stage with --clock manual")
        began = time.monotonic()
        result = self._show.apply(op, args)
        self._recorder.record_command(op, args, time.monotonic() - began)
        return result

    def _query(self, request: ClientRequest, args: dict[str, Any]) -> Any:
        """Answers one of the facade's own ops that change nothing."""
        latest = self._frames.latest
        match request.op:
            case "status":
                return ops.StageStatus(
                    mode=self._show.mode,
                    tick=latest.tick if latest else 0,
                    actors=latest.actors if latest else [],
                    services=queries.services(self._dispatcher, self._membership.problems()),
                    clock=self._clock,
                    paused=self._show.paused,
                    waiting_for=self._membership.waiting_for(),
                    cannot_save=self._committer.problem,
                    compiling=self._connections.compiling(),
                )
            case "describe":
                return queries.describe(self._dispatcher.registry)
            case "subscribe":
                seq = self._event_log.subscribe(request.route, coerce(args, ops.Subscribe).since)
                return ops.Subscribed(seq, self._journal.stage_id)
            case "unsubscribe":
                return self._event_log.unsubscribe(request.route)
            case "save":
                return self._show.save()
            case "frame":
                return latest and latest.entry()

    def _while_waiting(self) -> None:
        """Keeps clients informed while a service holds up a tick, a command or the opening."""
        self._heartbeat()
        answerable: tuple[str, ...] = AT_ANY_TIME
        if not self._frames.latest:
            # A stage that is about to open keeps even `status` waiting, lest a client take it for empty.
            is_overdue = self._connections.now > OVERDUE_S and self._membership.waiting_for()
            answerable = ("status",) if is_overdue or self._connections.compiling() else ()
        elif self._commit() or not self._unsaved:
            self._send()  # those whose turn came earlier in a round need not wait too
        for request in self._requests.out_of_turn(lambda request: request.op in answerable):
            try:
                reply = encode_reply(request.id, self._query(request, request.args()), seq=self._event_log.seq)
            except StickstageError as error:
                reply = encode_reply(request.id, error)
            self._requests.send(request.route, reply)
        self._requests.flush()

    def _log_events(self) -> None:
        """Moves the simulation's new events to the event log, with an event for each warning."""
        simulation = self._simulation
        warnings = [{"event": "warning", "code": own.code, "message": own.message} for own in simulation.warnings]
        if events := simulation.new_events + warnings:
            self._event_log.add(events, simulation.latest)
        simulation.new_events, simulation.warnings = [], []

    def _save_and_send(self) -> None:
        self._replies.follow_up()
        self._recorder.record_notes(self._simulation.clock)
        self._log_events()
        if not self._commit() and self._unsaved:
            self._roll_back()
        self._send()

    def _commit(self, *, now: bool = False) -> bool:
        """Returns whether all that has happened is saved."""
        if is_saved := self._committer.commit(self._simulation.clock, at_once=now):
            self._unsaved = []
            self._event_log.confirm()
        return is_saved

    def _send(self) -> None:
        """Sends the frame, the replies and the events. No change of a client's may be unsaved."""
        self._frames.publish_if_due(self._show.mode, self._event_log.seq)
        self._requests.flush()
        self._replies.release()
        self._event_log.flush()

    def _roll_back(self) -> None:
        """Undoes the changes that could not be saved, and answers their round again, which now refuses them."""
        requests, self._unsaved = self._unsaved, []
        self._journal.discard()
        self._event_log.retract()
        self._recover(dict(self._dispatcher.registry.services))
        for request in requests:
            self._replies.withdraw(request)
        for request in requests:
            self._handle(request, after_rollback=True)

    def _recover(self, services: dict[str, Manifest]) -> None:
        """Makes the stage what the journal's last commit says it is."""
        self._connections.meanwhile = self._heartbeat  # half a recovery is nothing to report
        self._simulation.warnings = self._recorder.recover(services)
        self._connections.meanwhile = self._while_waiting
        for warning in self._simulation.warnings:
            say(f"warning: {warning.message}")
        self._frames.update(Still.of(self._simulation))
