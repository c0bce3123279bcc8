"""Goals that bring an actor within reach of something, before it acts on it."""

import math
from dataclasses import replace
from typing import ClassVar, NamedTuple

import numpy as np
from msgspec import Struct

from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import Layer
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tasks import Task
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.base import Action, ActionContext, ActionNames, StandUp
from stickstage.services.action_runner.actions.going import approaching, travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.going.turning import turn_to, untwist, way_to
from stickstage.services.action_runner.actions.needs import ANY_BODY, Needs
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running
from stickstage.services.action_runner.actions.together import unfinished_parts
from stickstage.services.action_runner.state import headings
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.footprints import furniture_at
from stickstage.services.action_runner.state.layers import Layers
from stickstage.services.action_runner.state.tasks import Queues

PATIENCE_S = 30.0  # for another who is busy


class _Stance(NamedTuple):
    """Where to stand to reach a point: so many metres from it in x, at a depth."""

    gap: float
    depth: float
    is_clear: bool = True  # of furniture


class StepUpTo(Action):
    """The goal of facing a point side-on from about `gap` heights, or if it `may_sit`, of sitting within reach.

    If the point's `owner` is making for the actor too, the two meet on the way.
    """

    x: float
    y: float
    gap: float
    may_sit: bool = True
    depth: float = 0.0
    owner: str = ""
    needs: ClassVar[Needs] = ANY_BODY

    class Memory(Struct):
        way: float | None = None  # that it will face
        place: Point | None = None  # where it will stand

    def step(self, ctx: ActionContext) -> Outcome:
        if self.may_sit and self._reaches_from_seat(ctx):
            return Done()
        if outcome := ctx.ensure(StandUp()):
            return outcome
        coming = approaching.still_to_come(ctx, self.owner, self.gap * ctx[c.HEIGHT], Pace.of(ctx))
        if any(coming) and self._is_in_range(ctx, self.x, self.depth, way := way_to(ctx, self.x)):
            travel.halt(ctx)  # or each would go on mending its place by the other's
            turn_to(ctx, way)
            return Running(tuning.REAIM_S)
        if any(coming) and ctx.world.rows[self.owner] < ctx.row:
            ctx.memory(self.Memory).way = None  # the first of the two chooses its side, and this one takes the other
        outcome = self._go(ctx, self.x + coming.x, self.depth + coming.depth)
        return outcome or (Running(tuning.REAIM_S) if any(coming) else Done())

    def _go(self, ctx: ActionContext, x: float, depth: float) -> Running | Failed | None:
        """Returns None once the actor stands before the point, as it would be at that x and that depth."""
        memory, height = ctx.memory(self.Memory), ctx[c.HEIGHT]
        x, floor = approaching.footing_of(ctx, self.owner, (x, self.y + height / 10), depth)
        way = memory.way = memory.way or self._best_way(ctx, (x, floor), depth)
        if self._is_in_range(ctx, x, depth, way) and abs(floor - ctx.root[1]) < height and not ctx[c.GOAL_SPEED]:
            return turn_to(ctx, way)

        nav_graph = ctx.board.nav_graph(ctx.row, depth)
        if not travel.is_travelling(ctx, self.owner):
            way = memory.way = approaching.way_with_ground(nav_graph, (x, floor), way, self.gap * height)
        stance = self._stance(ctx, (x, floor), depth, way)
        place = nav_graph.beside((x, floor), -way * stance.gap) if math.isfinite(floor) else None
        if place is None:
            return approaching.out_of_reach(ctx, self.owner, f"x = {x:.2f}")
        if memory.place is None or math.dist(place, memory.place) > tuning.REPLAN * height:
            memory.place = place
        facing = way if stance.depth == depth else headings.heading(way * stance.gap, depth - stance.depth)
        if outcome := ctx.ensure(Travel(Pace.of(ctx), *memory.place, facing, stance.depth, self.owner, Aim.EXACT)):
            return replace(outcome, seconds=tuning.REAIM_S) if isinstance(outcome, Running) else outcome
        travel.halt(ctx)
        return None

    def _best_way(self, ctx: ActionContext, point: Point, depth: float) -> float:
        """The way that it is facing as it comes, unless only the far side of a prop has room to stand on."""
        way = way_to(ctx, point[0])
        if self.owner in ctx.world.rows or self._is_in_range(ctx, point[0], depth, way):
            return way
        is_better_round = not self._has_room(ctx, point, depth, way) and self._has_room(ctx, point, depth, -way)
        return -way if is_better_round else way

    def _has_room(self, ctx: ActionContext, point: Point, depth: float, way: float) -> bool:
        """Whether it can face that way from level ground at the point's depth, clear of furniture and of others."""
        board, height, stance = ctx.board, ctx[c.HEIGHT], self._stance(ctx, point, depth, way)
        x = point[0] - way * stance.gap
        place = board.nav_graph(ctx.row, depth).beside(point, -way * stance.gap) if math.isfinite(point[1]) else None
        if place is None or abs(place[0] - x) > tuning.ARRIVED_M or stance.depth != depth or not stance.is_clear:
            return False
        is_going = board[c.GOAL_SPEED] > 0
        ends = np.where(is_going[:, None], board[c.GOAL], board[c.ROOT])
        end_depths = np.where(is_going, board[c.GOAL_DEPTH], board[c.DEPTH])
        gaps = np.hypot(np.hypot(*(ends - place).T), end_depths - depth)
        gaps[ctx.row] = np.inf
        return bool(gaps.min() > 2 * tuning.HALF_BODY * height)

    def _stance(self, ctx: ActionContext, point: Point, depth: float, way: float) -> _Stance:
        """At the best gap. If furniture is there, it reaches over that from its end, or else from behind it."""
        height = ctx[c.HEIGHT]
        gap, margin = self.gap * height, tuning.OFF_FURNITURE * height
        if not (piece := furniture_at(ctx.world, (point[0] - way * gap, point[1]), depth, 0.0, self.owner)):
            return _Stance(gap, depth)
        to_end = point[0] - piece.left if way > 0 else piece.right - point[0]
        furthest = max(tuning.GOOD_RANGE[1] * gap, tuning.REACHES_OVER * height)
        if to_end < furthest:
            return _Stance(min(to_end + margin, furthest), depth)
        behind = piece.far + margin - depth
        if behind > tuning.SIDE_REACH * height:
            return _Stance(gap, depth, is_clear=False)
        return _Stance(math.sqrt(max(gap**2 - behind**2, (tuning.LEAST_AHEAD * gap) ** 2)), depth + behind)

    def _is_in_range(self, ctx: ActionContext, x: float, depth: float, way: float) -> bool:
        fore = ctx.size.fore  # what a long body has ahead of its root neither stretches nor shrinks
        nearest, furthest = (fore + share * (self.gap * ctx[c.HEIGHT] - fore) for share in tuning.GOOD_RANGE)
        return (
            nearest < way * (x - ctx.root[0]) < furthest and abs(depth - ctx.depth) < tuning.SAME_DEPTH * ctx[c.HEIGHT]
        )

    def _reaches_from_seat(self, ctx: ActionContext) -> bool:
        hip, height = ctx.board[c.JOINTS][ctx.row, Joint.HIP], ctx[c.HEIGHT]
        is_near = math.dist((*hip, ctx.depth), (self.x, self.y, self.depth)) < tuning.SEATED_REACH * height
        return bool(ctx.layers.clip(Layer.BODY)) and is_near and self.y > hip[1] - tuning.SEATED_DIP * height


class Meet(Action):
    """The goal of being `gap` of their mean height from another actor. If that one only stands, it turns round."""

    other: str
    gap: float
    needs: ClassVar[Needs] = ANY_BODY

    def step(self, ctx: ActionContext) -> Outcome:
        board, row = ctx.board, ctx.world.rows[self.other]
        if board[c.STATE][row] != c.State.ANIMATED:
            return Failed("unreachable", f"{self.other} is down")
        x, y = board[c.JOINTS][row, Joint.NECK].tolist()
        gap = self.gap * (1 + float(board[c.HEIGHT][row]) / ctx[c.HEIGHT]) / 2
        if outcome := ctx.ensure(StepUpTo(x, y, gap, depth=ctx.depth_of(self.other), owner=self.other)):
            return outcome
        if board[c.GOAL_SPEED][row] or Layers(board, row).clip(Layer.BODY):
            return Done()
        return have_stand(ctx, self.other, float(np.sign(ctx.root[0] - x)) or 1.0) or Done()


def have_stand(ctx: ActionContext, other: str, yaw: float | None = None) -> Running | None:
    """Has another actor leave any posture, and turn to that yaw. Returns None once it stands so."""
    board, row = ctx.board, ctx.world.rows[other]
    if (layers := Layers(board, row)).clip(Layer.BODY):
        layers.leave_loop(Layer.BODY)
        return Running(tuning.REAIM_S)
    if yaw is None:
        return None
    board.edit(c.GOAL_FACING)[row] = yaw
    untwist(board, row)
    has_turned = headings.is_same(board[c.YAW][row] / headings.QUARTER_TURN, yaw)
    return None if has_turned and board[c.SETTLED][row] else NEXT_TICK


def is_occupied(
    board: Blackboard, queues: Queues, registry: ActionNames, actor: str, but_for: Task | None = None
) -> bool:
    """Whether an actor is doing something that takes its legs. The other half of the task `but_for` does not count."""
    for part in unfinished_parts(task) if (task := queues.running.get(actor)) else ():
        action = registry.action_of(part)
        if but_for and part.action == but_for.action and set(action.names()) <= {but_for.actor}:
            continue
        if action.takes_legs(ActionContext(board, queues, part, registry)):
            return True
    return False


def wait_until_free(ctx: ActionContext, other: str) -> Running | Failed | None:
    """Returns None if another actor has its legs free. Until then the actor keeps near, but not for ever."""
    if not is_occupied(ctx.board, ctx.queues, ctx.registry, other, but_for=ctx.task):
        return None
    if not ctx.time_left(PATIENCE_S):
        return Failed("busy", f"{other} has been doing something else for too long")
    outcome = approaching.approach(ctx, Pace.of(ctx), other, tuning.TALKING_DISTANCE)
    return outcome if isinstance(outcome, Failed) else Running(tuning.REAIM_S)
