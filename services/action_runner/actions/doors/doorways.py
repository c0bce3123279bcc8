"""The way out through a door and the way in. Each step is chosen from where things stand, so it survives any mishap."""

from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from stickstage.protocol import columns as c
from stickstage.protocol.records.doors import Whereabouts
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.doors import opening, strokes, tuning
from stickstage.services.action_runner.actions.doors.reach import Handle, Stance, doorway_of
from stickstage.services.action_runner.actions.doors.strokes import Stroke
from stickstage.services.action_runner.actions.going.travel import Pace
from stickstage.services.action_runner.actions.outcomes import Failed, Running
from stickstage.services.action_runner.state import headings
from stickstage.services.action_runner.state.locations import depth_of, pose_of
from stickstage.services.action_runner.state.ongoing import doors

LEAF = 0  # a door's first part


class Passage(Struct):
    """How far an actor has got with a door."""

    is_opened: bool = False
    is_past: bool = False  # it has been through the gap
    is_closed: bool = False
    stroke: Stroke | None = None


@dataclass(frozen=True)
class Doorway:
    """One actor at one door. Each way through it returns None once that is done."""

    ctx: ActionContext
    name: str
    passage: Passage
    pace: Pace
    shuts: bool

    def go_out(self) -> Running | Failed | None:
        """Pulls the door open, and backs in pulling it shut. If it is to stay open, it walks in behind the frame."""
        if outcome := self._refusal() or strokes.wait_for_turn(self.ctx, self.name, self.pace) or self._open():
            return outcome
        if not (self.shuts and self._has_leaf):
            return strokes.let_go(self.ctx) or self._go_through_gap() or self._walk(self._in_the_wings())
        if not self._swings and (outcome := self._go_through_gap()):
            return outcome
        return self._work_from_within(0.0)

    def entrance(self) -> Stance | Running | Failed:
        """Where one who is to come in must start, once it is its turn: behind the leaf, or else behind the wall."""
        if outcome := self._refusal() or strokes.wait_for_turn(self.ctx, self.name, self.pace):
            return outcome
        return self._handle.behind(0) if self._has_leaf and not self._amount else self._in_the_wings()

    def come_in(self) -> Running | Failed | None:
        """Pushes the door open from within, comes through, and closes it from without."""
        ctx, passage = self.ctx, self.passage
        if outcome := self._refusal() or strokes.wait_for_turn(ctx, self.name, self.pace):
            return outcome
        if not passage.is_opened and self._bars_the_way() and (outcome := self._work_from_within(1.0)):
            return outcome
        passage.is_opened = True
        if not passage.is_past and not self._is_clear_of_gap():
            if outcome := strokes.let_go(ctx) or self._cross(-1):
                return outcome
            passage.stroke = None
        passage.is_past = True
        doors.set_presence(ctx.board, ctx.task.actor, Whereabouts.ON_STAGE)
        if (
            self.shuts
            and self._has_leaf
            and not passage.is_closed
            and (outcome := self._work_from_without(opens=False))
        ):
            return outcome
        passage.is_closed = True
        outcome = strokes.let_go(ctx)
        if not outcome:
            doors.end_turn(ctx.board, self.name, ctx.task.actor)
        return outcome

    def break_off(self) -> None:
        """Lets go of the door, for good or until the action is resumed."""
        ctx, actor = self.ctx, self.ctx.task.actor
        self.passage.stroke = None
        strokes.let_go(ctx)
        doors.end_turn(ctx.board, self.name, actor)
        if self.name in ctx.world.records(PROPS) and not (self._is_within or doors.is_off_stage(ctx.board, actor)):
            doors.set_presence(ctx.board, actor, Whereabouts.ON_STAGE)

    @property
    def floor(self) -> float:
        x, y, *_ = pose_of(self.ctx.world, self.name)
        return float(self.ctx.terrain.at_depth(self._plane).floor(np.array(x), y))

    def _refusal(self) -> Failed | None:
        ctx, door = self.ctx, self.ctx.world.records(PROPS)[self.name]
        if not door.doorway:
            return Failed("no_doorway", f"{self.name} has no doorway to go through")
        _, sill, _, lintel = door.doorway
        if ctx[c.HEIGHT] > tuning.TALLEST * (lintel - sill):
            return Failed("too_tall", f"{ctx.task.actor} is too tall for {self.name}")
        if door.solid or pose_of(ctx.world, self.name)[1] + sill - self.floor > tuning.HIGHEST_SILL * ctx[c.HEIGHT]:
            return Failed("unreachable", f"{self.name} is {'solid' if door.solid else 'not on the ground'}")
        if self._has_leaf and self._handle.widest() < 1:
            return Failed("unreachable", f"the handle of {self.name} is too high for {ctx.task.actor}")
        return opening.out_of_use(ctx, self.name)

    def _open(self) -> Running | Failed | None:
        is_to_open = self._has_leaf and not (self.passage.is_opened or self._is_within)
        if is_to_open and (outcome := self._work_from_without(opens=True)):
            return outcome
        self.passage.is_opened = True
        return None

    def _work_from_without(self, *, opens: bool) -> Running | Failed | None:
        if not self._has_stroke_to(float(opens)):
            planned = opening.plan(self._handle, opens=opens)
            if not isinstance(planned, Stroke):
                return planned
            self._begin(planned)
        return self._advance()

    def _work_from_within(self, end: float) -> Running | Failed | None:
        if not self._has_stroke_to(end):
            if self._amount == end:
                return None if self._is_within else self._reopen()
            first, last = self._handle.behind(self._amount), self._handle.behind(end)
            self._begin(Stroke(part=LEAF, start=self._amount, end=end, first=first, last=last))
        assert self.passage.stroke
        if self.passage.stroke.hand is not None:
            doors.set_presence(self.ctx.board, self.ctx.task.actor, Whereabouts.ON_STAGE, self.name)
        return self._advance()

    def _reopen(self) -> Running | Failed | None:
        """For one who finds the door shut, and itself still outside."""
        self.passage.is_opened = False
        return self._open()

    def _has_stroke_to(self, end: float) -> bool:
        stroke = self.passage.stroke
        return bool(
            stroke and stroke.end == end and stroke.hand is not None and not strokes.is_spoilt(self.ctx, stroke)
        )

    def _begin(self, stroke: Stroke) -> None:
        """A hand that is on the handle stays there, if the next stroke starts where the last has ended."""
        before = self.passage.stroke
        if before and before.hand is not None and before.end == stroke.start and before.last == stroke.first:
            stroke.hand, stroke.holds_at = before.hand, self.ctx.world.tick
        self.passage.stroke = stroke

    def _advance(self) -> Running | Failed | None:
        assert self.passage.stroke
        if outcome := strokes.advance(self.ctx, self.name, self.passage.stroke, self.pace):
            return outcome
        opening.announce(self.ctx, self.name, self.passage.stroke)
        return None

    def _go_through_gap(self) -> Running | Failed | None:
        """Inwards, by way of its middle."""
        ctx, passage = self.ctx, self.passage
        if passage.is_past:
            return None
        if outcome := strokes.let_go(ctx) or self._cross(1):
            return outcome
        passage.is_past, passage.stroke = True, None
        return None

    def _cross(self, way: float) -> Running | Failed | None:
        """Goes deeper through the gap, or for a `way` of -1 comes nearer, without going through the wall beside it."""
        ctx, (left, right) = self.ctx, doorway_of(self.ctx, self.name)
        middle, step = (left + right) / 2, way * tuning.BEYOND_DOOR * ctx[c.HEIGHT]
        yaw = headings.AWAY if way > 0 else 0.0
        if abs(ctx.root[0] - middle) > tuning.LINED_UP * (right - left):
            outcome = self._walk(Stance(middle, self._plane - step, yaw))
            return Running(tuning.WATCH_S, settled=True) if isinstance(outcome, Running) else outcome
        doors.set_presence(ctx.board, ctx.task.actor, Whereabouts.ON_STAGE, self.name)
        return self._walk(Stance(middle, self._plane + step, yaw))

    def _bars_the_way(self) -> bool:
        """Whether the leaf must be opened, or opened further, by one who comes in."""
        if not self._has_leaf or self._has_stroke_to(1.0):
            return self._has_leaf
        return self._amount < 1 and self._handle.behind(self._amount).depth > self._plane

    def _is_clear_of_gap(self) -> bool:
        """Whether one who comes in has got as far as that needs."""
        return self.ctx[c.DEPTH] < self._plane - tuning.BEYOND_DOOR * self.ctx[c.HEIGHT] / 2

    def _in_the_wings(self) -> Stance:
        """Behind the wall, on the side of the hinge."""
        (left, right), height = doorway_of(self.ctx, self.name), self.ctx[c.HEIGHT]
        side = -self._handle.side if self._has_leaf else 1.0
        x = (right if side > 0 else left) + side * tuning.OUT_OF_SIGHT * height
        return Stance(x, self._plane + tuning.BEYOND_DOOR * height, side if self.passage.is_opened else -side)

    def _walk(self, stance: Stance) -> Running | Failed | None:
        return strokes.walk_to(self.ctx, self.name, stance, self.pace)

    @property
    def _handle(self) -> Handle:
        return Handle(self.ctx, self.name, LEAF)

    @property
    def _has_leaf(self) -> bool:
        return bool(self.ctx.world.records(PROPS)[self.name].parts)

    @property
    def _swings(self) -> bool:
        return self._handle.part.motion == "swings"

    @property
    def _amount(self) -> float:
        return doors.opening_of(self.ctx.board, self.name).amounts[LEAF]

    @property
    def _plane(self) -> float:
        return depth_of(self.ctx.world, self.name)

    @property
    def _is_within(self) -> bool:
        """Whether the actor has gone in by this door and is behind its frame."""
        came_by = doors.presence_of(self.ctx.board, self.ctx.task.actor).door
        return came_by == self.name and self.ctx[c.DEPTH] > self._plane
