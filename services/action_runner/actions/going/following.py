"""The `follow` action."""

import math
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from stickstage.kinematics.creature.sizes import FLIGHT_FROUDE
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import Layer
from stickstage.protocol.records.creatures import FLIGHTS, Flight
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.protocol.tables import PROPS, ROUTES
from stickstage.protocol.tasks import Lane, Task
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext, StandUp
from stickstage.services.action_runner.actions.going import approaching, travel
from stickstage.services.action_runner.actions.going.moving import InStyle, Speed, StyleChoice
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.needs import has
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running
from stickstage.services.action_runner.actions.together import unfinished_parts
from stickstage.services.action_runner.state import headings, prop_orders
from stickstage.services.action_runner.state.locations import exists, goal_depth_of, locate
from stickstage.services.action_runner.state.ongoing import doors, flights
from stickstage.services.action_runner.state.ongoing.perches import is_borne_by

WATCH_S = 0.1  # how often it looks where its leader is
STEADIES = 0.35  # the share of the way to the leader's speed that its own idea of that goes at each look
CLOSES_IN_S = 1.0  # it goes faster than its leader by what would make up its lag in this time
LEAD_S = 1.2  # it makes for where its place will be by then, so that it does not brake
MOVING_M_S = 0.15
SLACK = 0.25  # of its height: one who stands lets the gap grow by so much before it sets off
OVERRUN = 0.3  # of the gap: one who has come so much too near stops
GAP = 0.9  # of their mean height, as in `approaching.stand_off`
HEADWAY_S = 0.2  # by which the gap grows with the leader's speed
FLIES_FROM = 2.5  # of its height, by which one with wings has fallen behind
SLOWEST, RUNS_FROM = 0.4, 1.75  # times its usual walk
SPEED_STEP_M_S = 0.05  # routes are kept by speed, so speeds are rounded

Distance = Annotated[float, Meta(ge=0.05, le=100, description="in metres")]


class Follow(InStyle):
    """Keeps a `distance` behind someone, at their pace or up to `speed`, and waits when they do. It lasts for
    `duration`, or else until they have nowhere more to go.
    """

    target: Named | str
    duration: Seconds | None = None
    distance: Distance | None = None
    speed: Speed | None = None
    style: StyleChoice = None
    stands_first: ClassVar[bool] = False

    class Memory(Struct):
        leader_m_s: float = 0.0  # along x, steadied
        is_going: bool = False

    def least_seconds(self) -> float:
        return self.duration or 0.0

    def go(self, ctx: ActionContext) -> Outcome:
        leader, memory = name_in(self.target), ctx.memory(self.Memory)
        left = math.inf if self.duration is None else ctx.time_left(self.duration)
        if not left:
            return Done()
        if is_borne_by(ctx.board, ctx.task.actor, leader):
            goes_on = self.duration is not None or _has_more_to_go(ctx, leader, {ctx.task.actor})
            return Running(min(left, WATCH_S)) if goes_on else Done()
        memory.leader_m_s += STEADIES * (locate(ctx.world, leader).speed - memory.leader_m_s)
        is_moving = abs(memory.leader_m_s) > MOVING_M_S or travel.is_travelling(ctx, leader)
        outcome = self._keep_up(ctx, leader, is_moving)
        if isinstance(outcome, Failed) and not is_moving:
            return outcome
        if outcome or is_moving or self.duration is not None:
            soonest = outcome.seconds if isinstance(outcome, Running) else None
            return Running(min(left, WATCH_S, soonest or WATCH_S))
        if _has_more_to_go(ctx, leader, {ctx.task.actor}):
            return Running(WATCH_S if _is_busy(ctx, leader) else None, listens=True)
        ctx.emit("arrived", other=leader)
        return Done()

    def _keep_up(self, ctx: ActionContext, leader: str, is_moving: bool) -> Running | Failed | None:
        """Returns None while it stands near enough, facing the leader."""
        memory, there, (x, _) = ctx.memory(self.Memory), locate(ctx.world, leader), ctx.root
        way, depth = math.copysign(1, there.base[0] - x), goal_depth_of(ctx.world, leader)
        gap = self._gap(ctx, leader, way) + HEADWAY_S * max(way * memory.leader_m_s, 0.0) * (self.distance is None)
        lag, receding = math.hypot(there.base[0] - x, depth - ctx.depth) - gap, way * memory.leader_m_s
        is_level = abs(there.base[1] - ctx.root[1]) < max(ctx[c.HEIGHT], there.height or 0.0) / 2
        is_oncoming = receding < -MOVING_M_S and lag < -receding * LEAD_S
        is_near = lag < (-OVERRUN * gap if memory.is_going else SLACK * ctx[c.HEIGHT])
        if (is_oncoming or is_near) and is_level and not travel.is_airborne(ctx):
            memory.is_going = False
            return self._wait(ctx, there.base[0], there.depth, is_moving)
        if outcome := ctx.ensure(StandUp()):
            return outcome
        footing = approaching.footing_of(ctx, leader, (there.base[0], there.base[1] + ctx[c.HEIGHT] / 4), depth)
        lead = max(min(receding * LEAD_S, _still_to_go(ctx, leader, way)), 0.0)
        if (place := ctx.board.nav_graph(ctx.row, depth).beside(footing, way * (lead - gap))) is None:
            return approaching.out_of_reach(ctx, leader, leader)
        if outcome := self._fly(ctx, place, depth, way, lag):
            return outcome
        if is_level and way * (place[0] - x) < 0:  # it has overrun its place, and does not go back for that
            place = ctx.root
        outcome = ctx.ensure(Travel(self._pace(ctx, receding, lag), *place, way, depth, leader))
        memory.is_going = isinstance(outcome, Running)
        if not memory.is_going:
            travel.halt(ctx)
        return outcome

    def _fly(self, ctx: ActionContext, place: Point, depth: float, way: float, lag: float) -> Running | None:
        """One with wings takes to them when it has fallen behind. Returns None while it keeps to its legs."""
        flight, creature = ctx.board.get(FLIGHTS, ctx.task.actor), ctx.creature
        is_flying = flight is not None and not (flight.perches or ctx[c.SETTLED])
        if not (creature and has(creature.skeleton, "wings") and (is_flying or lag > FLIES_FROM * creature.height)):
            return None
        travel.halt(ctx)
        ctx[c.GOAL_FACING], ctx[c.GOAL_DEPTH] = way, depth
        keeping_up = min(abs(ctx.memory(self.Memory).leader_m_s) + lag / CLOSES_IN_S, tuning.FASTEST_M_S)
        m_s = self.speed or max(creature.measures.speed_at(FLIGHT_FROUDE), keeping_up)
        flights.order(ctx.board, ctx.task.actor, Flight(to=(*place, -depth), m_s=m_s, yaw=way * headings.QUARTER_TURN))
        return Running(WATCH_S)

    def _wait(self, ctx: ActionContext, x: float, depth: float, is_moving: bool) -> Running | None:
        """It turns to its leader, unless it sits or they are going by."""
        travel.halt(ctx)
        return None if is_moving or ctx.layers.clip(Layer.BODY) else travel.face(ctx, x, depth)

    def _gap(self, ctx: ActionContext, leader: str, way: float) -> float:
        """The metres from root to root. A `distance` is that between the two bodies' nearer ends."""
        there = locate(ctx.world, leader)
        if self.distance is None:
            return approaching.stand_off(ctx, leader, way, GAP)
        return self.distance + ctx.size.nose + abs(there.base[0] - there.span[way < 0])

    def _pace(self, ctx: ActionContext, receding: float, lag: float) -> Pace:
        walk, run = Pace.of(ctx).m_s, Pace.of(ctx, None, tuning.RUN_M_S, run=True)
        fastest = self.speed or min(max(run.m_s, receding + walk * run.run), tuning.FASTEST_M_S)
        m_s = min(max(max(receding, 0.0) + lag / CLOSES_IN_S, SLOWEST * walk), fastest)
        m_s = max(round(m_s / SPEED_STEP_M_S), 1) * SPEED_STEP_M_S
        return Pace(m_s, run.run and m_s > RUNS_FROM * walk)


def _still_to_go(ctx: ActionContext, name: str, way: float) -> float:
    """The metres that way to where an actor's route ends. Nobody knows that of a prop, a rider or one who flies."""
    if not (route := ctx.board.get(ROUTES, name)):
        return math.inf
    return way * (route[-1][0] - locate(ctx.world, name).base[0])


def _has_more_to_go(ctx: ActionContext, name: str, followers: set[str]) -> bool:
    """Whether an actor or a prop has yet to be taken somewhere, by anything that does not wait for this action.

    Those who only follow the `followers`, even through others, have not.
    """
    if name in followers or not exists(ctx.world, name) or doors.is_off_stage(ctx.board, name):
        return False
    holder = prop_orders.order_of(ctx.board, name).holder if name in ctx.world.records(PROPS) else None
    if holder and _has_more_to_go(ctx, holder, followers | {name}):
        return True
    parts = (part for task in ctx.queues.of(name) if _may_run_meanwhile(ctx, task) for part in unfinished_parts(task))
    return any(_takes_somewhere(ctx, ctx.registry.action_of(part), followers | {name}) for part in parts)


def _may_run_meanwhile(ctx: ActionContext, task: Task) -> bool:
    """A later beat does not begin until this one has ended."""
    waits_for_beat = any(own.lane is Lane.BEAT and own.rank <= task.rank for own in ctx.queues.of(ctx.task.actor))
    return task.lane is not Lane.BEAT or task.rank == ctx.queues.beat or not waits_for_beat


def _takes_somewhere(ctx: ActionContext, action: Action, followers: set[str]) -> bool:
    if isinstance(action, Follow):
        return _has_more_to_go(ctx, name_in(action.target), followers)
    return action.moves_props or (action.needs_legs and (action.stands_first or any(action.names())))


def _is_busy(ctx: ActionContext, name: str) -> bool:
    """Whether it may set off without an event to say so."""
    task = ctx.queues.running.get(name)
    return task is not None and task.action != "wait_for"
