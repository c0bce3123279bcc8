"""A stage that any number of clients drive while its clock runs."""

import sqlite3
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any

from stickstage.formats.values import coerce
from stickstage.protocol import codec, ops, sockets
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.envelopes import Reply
from stickstage.protocol.errors import InputError, Problem, StickstageError
from stickstage.protocol.manifest import Effect
from stickstage.protocol.plugin import Wiring
from stickstage.services.facade import inquiries, offers
from stickstage.services.facade.bulletin import Bulletin
from stickstage.services.facade.counter import Counter, Letter
from stickstage.services.facade.crew import Crew
from stickstage.services.facade.journal import Journal
from stickstage.services.facade.links import Links
from stickstage.services.facade.recorder import Recorder
from stickstage.services.facade.replies import Replies
from stickstage.services.facade.roster import Roster
from stickstage.services.facade.show import Show
from stickstage.services.facade.trace import Still

TICK_S = 1 / TICK_RATE
CATCH_UP_TICKS = 6  # a clock that is further behind than this lets the time go
CLIENTS_SHARE_S = 0.004  # the least that requests get between two ticks, however late the clock is
LONGEST_ROUND_S = TICK_S
IDLE_S = 0.05
BACKLOG_S = 0.002
REPUBLISH_S = 0.5
TIDY_S = 30
OVERDUE_S = 3

# These need neither a service nor a finished tick, and are answered ahead of their turn while the clock holds.
AT_ANY_TIME = ("status", "describe", "frame", "subscribe", "unsubscribe")


class LiveStage:
    def __init__(
        self, links: Links, counter: Counter, frames: sockets.Socket, journal: Journal, wiring: Wiring
    ) -> None:
        self._links, self._counter, self._frames, self._journal = links, counter, frames, journal
        self._clock = wiring.clock
        self._crew = Crew(links, offers.manifest(live=True))
        self._show = Show(self._crew, live=True)
        self._stage = self._show.stage
        self._crew.cover = self._roster = Roster(self._stage, wiring.services)
        self._recorder = Recorder(self._show, journal)
        self._bulletin = Bulletin(counter, journal.events())
        self._replies = Replies(self._show, counter, journal, self._bulletin)
        self._still: Still | None = None
        self._tick_at = self._publish_at = self._tidied_at = 0.0

    def serve(self, pulse: Callable[[], None]) -> None:
        self._links.meanwhile = lambda: self._while_held(pulse)
        services = self._roster.gather()
        self._links.meanwhile = pulse  # half a recovery is nothing to report
        self._stage.warnings = self._recorder.open(services)
        self._links.meanwhile = lambda: self._while_held(pulse)
        self._note_change()
        self._settle()
        while True:
            pulse()
            self._roster.review()
            if self._seconds_to_tick() <= 0:
                self._tick()
            self._settle()
            self._serve_clients()

    def _seconds_to_tick(self) -> float:
        show, now = self._show, time.monotonic()
        if not self._roster.waiting_for():
            if self._stage.clock < show.until:
                self._tick_at = now
                return 0.0
            if self._is_running():
                return self._tick_at - now
        self._tick_at = now
        return IDLE_S

    def _is_running(self) -> bool:
        return self._clock == "realtime" and self._show.mode == "play" and not self._show.paused

    def _tick(self) -> None:
        self._tick_at = max(self._tick_at + TICK_S, time.monotonic() - CATCH_UP_TICKS * TICK_S)
        try:
            self._stage.tick()
        except StickstageError as error:
            print(f"play failed: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr, flush=True)
            self._stage.news = [{"event": "play_failed", "message": str(error)}]
            self._command("set_mode", {"mode": "edit"})
        else:
            self._recorder.note_tick()
        self._note_change()

    def _serve_clients(self) -> None:
        """Until a tick is due, but in whole rounds, or a clock that is catching up would pass some clients by."""
        counter, began = self._counter, time.monotonic()
        backlog = counter.has_backlog or self._bulletin.has_backlog
        wait_s = 0 if counter.has_waiting else min(self._seconds_to_tick(), BACKLOG_S if backlog else IDLE_S)
        self._links.listen(max(wait_s, 0.001) if wait_s > 0 else 0, counter.socket)
        while counter.has_waiting or counter.socket.poll(0):
            for letter in counter.round(LONGEST_ROUND_S):
                if self._handle(letter):
                    self._note_change()
                    self._replies.follow_up()
            self._settle()
            spent_s = time.monotonic() - began
            if spent_s > TICK_S or (spent_s > CLIENTS_SHARE_S and self._seconds_to_tick() <= 0):
                return

    def _handle(self, letter: Letter) -> bool:
        """Returns whether the stage has changed."""
        effect, until = Effect.NONE, self._show.until
        try:
            effect = self._crew.registry.offer(letter.op).effect
            if effect is not Effect.NONE and self._replies.is_repeat(letter):
                return False
            args, mine = letter.open().args or {}, self._crew.registry.offering(letter.op) is self._crew.registry.own
            if effect is Effect.STAGE:
                outcome = self._command(letter.op, args)
            elif mine:
                outcome = self._inquire(letter, args)
            elif not (outcome := inquiries.piece_of_asset(self._show.assets, letter.op, args)):
                self._replies.pass_on(letter, args, effect)
                return False
        except StickstageError as error:
            outcome = error
        except sqlite3.Error:
            raise  # what is not journalled must not be acknowledged
        except Exception as error:
            traceback.print_exception(error)
            outcome = StickstageError(f"internal error: {type(error).__name__}: {error}")
        warnings, self._stage.warnings = self._stage.warnings, []
        self._number_events()
        due = self._show.until if self._show.until > until else 0
        self._replies.give(letter, outcome, warnings, remembered=effect is not Effect.NONE, due=due)
        return effect is Effect.STAGE and not isinstance(outcome, StickstageError)

    def _command(self, op: str, args: dict[str, Any]) -> Any:
        if op == "step" and self._is_running():
            raise InputError("the clock is running by itself; pause it, or start the stage with --clock manual")
        began = time.monotonic()
        result = self._show.apply(op, args)
        self._recorder.note_command(op, args, time.monotonic() - began)
        return result

    def _inquire(self, letter: Letter, args: dict[str, Any]) -> Any:
        match letter.op:
            case "status":
                return self._status()
            case "describe":
                return inquiries.describe(self._crew)
            case "subscribe":
                seq = self._bulletin.subscribe(letter.route, coerce(args, ops.Subscribe).since)
                return ops.Subscribed(seq, self._journal.stage_id)
            case "unsubscribe":
                return self._bulletin.unsubscribe(letter.route)
            case "save":
                scene, self._stage.warnings = self._show.save()
                return scene
        assert letter.op == "frame"
        assert self._still
        return self._still.entry()

    def _status(self) -> ops.Status:
        return ops.Status(
            mode=self._show.mode,
            tick=self._still.tick if self._still else 0,
            actors=self._still.actors if self._still else [],
            services=inquiries.services(self._crew, self._roster.names(), self._roster.problem),
            clock=self._clock,
            paused=self._show.paused,
            waiting_for=self._roster.waiting_for(),
        )

    def _while_held(self, pulse: Callable[[], None]) -> None:
        pulse()
        possible: tuple[str, ...] = AT_ANY_TIME
        if self._still:
            self._tell()  # those whose turn came earlier in a round need not wait too
        else:
            # A stage that is about to open keeps even `status` waiting, lest a client take it for empty.
            possible = ("status",) if self._links.now > OVERDUE_S and self._roster.waiting_for() else ()
        for letter in self._counter.out_of_turn(lambda letter: letter.op in possible):
            try:
                result = self._inquire(letter, letter.open().args or {})
            except StickstageError as error:
                self._counter.refuse(letter.route, letter.id, error)
            else:
                reply = Reply(letter.id, ok=True, result=result, seq=self._bulletin.seq)
                self._counter.reply(letter.route, codec.encode(reply))
        self._counter.flush()

    def _number_events(self) -> None:
        stage = self._stage
        stage.news += [_as_event(warning) for warning in stage.warnings]
        if stage.news:
            self._journal.add_events(self._bulletin.seq + 1, self._bulletin.add(stage.news, stage.latest))
        stage.news, stage.warnings = [], []

    def _note_change(self) -> None:
        self._still, self._publish_at = Still.of(self._stage), 0.0

    def _settle(self) -> None:
        now = time.monotonic()
        self._replies.follow_up()
        self._recorder.note_incidents(self._stage.clock)
        self._number_events()
        if now > self._tidied_at + TIDY_S:
            self._tidied_at = now
            self._journal.tidy()
        self._tell()

    def _tell(self) -> None:
        """Commits what has happened, and only then tells anyone."""
        self._journal.commit(self._stage.clock)
        if self._still and (now := time.monotonic()) > self._publish_at:
            self._publish_at = now + REPUBLISH_S
            self._frames.send(codec.encode(self._still.frame(self._show.mode, self._bulletin.seq)))
        self._counter.flush()
        self._replies.release()
        self._bulletin.flush()


def _as_event(warning: Problem) -> dict[str, Any]:
    return {"event": "warning", "code": warning.code, "message": warning.message}
