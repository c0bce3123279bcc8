"""Catching a prop in flight. The legs make for the best place on its way, and the hands take it once in reach."""

import math
from typing import Annotated, ClassVar, NamedTuple

import numpy as np
from msgspec import Meta, Struct

from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.acting import FOR_EVER, ClipSource, Layer
from stickstage.protocol.records.holds import AtPlace
from stickstage.protocol.scene import DEFAULT_HEIGHT_M, Point, Seconds
from stickstage.protocol.tables import PROP_STATES, PROPS
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.contact.handling import full_hands
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.going.turning import turn_to, way_to
from stickstage.services.action_runner.actions.handling import loads, tuning
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, done_in
from stickstage.services.action_runner.state import hands, holds, prop_orders
from stickstage.services.action_runner.state.layers import clip_of
from stickstage.services.action_runner.state.locations import prop_rows

_READY = ClipSource(name="catch_ready")


class _Flight(NamedTuple):
    """Where a prop's middle will be at each tick from this one, until it meets the terrain."""

    ticks: Ints  # from now
    x: Floats
    y: Floats
    depth: Floats
    way: float  # that one must face to see it come


class _Catching(Struct):
    prop: str = ""
    layer: Layer | None = None
    has_flown: bool = False
    goal: Point | None = None  # the x and the depth at which to stand
    meets_at: int | None = None  # the tick at which it comes into the hands
    is_caught: bool = False


class Catch(Action):
    """Catches a prop, by default the next that is thrown to it, and runs to meet it if it must. It will `wait` so
    long for the throw.
    """

    target: Named | str | None = None
    wait: Annotated[Seconds, Meta(description="For the prop to be thrown")] = tuning.CATCH_WAIT_S
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False
    name_fields: ClassVar[dict[str, str]] = {"target": "prop"}
    moves_props: ClassVar[bool] = True

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(_Catching)
        if memory.is_caught:
            return Done() if memory.layer is None else done_in(ctx.layers.seconds_left(memory.layer))
        memory.prop = name_in(self.target) if self.target else memory.prop or _coming(ctx)
        if outcome := self._check(ctx, memory.prop):
            return outcome
        if memory.meets_at is not None and ctx.world.tick > memory.meets_at:
            return self._close_hands(ctx, memory)
        if memory.layer is None:
            memory.layer = ctx.layers.free_for_gesture()
            ctx.layers.play(memory.layer, _READY, cycles=FOR_EVER, blend_s=tuning.READY_S)
        flight = _flight_of(ctx, memory.prop) if memory.prop else None
        if flight and (memory.has_flown or len(flight.ticks) > tuning.SHORTEST_FLIGHT_S * c.TICK_RATE):
            memory.has_flown = True
            self._run_to_meet(ctx, memory, flight)
            self._reach(ctx, memory, flight)
            return NEXT_TICK
        return self._missed(ctx, memory) if memory.has_flown else self._wait_for_throw(ctx, memory)

    def stop(self, ctx: ActionContext) -> None:
        memory = ctx.memory(_Catching)
        travel.halt(ctx)
        ctx[c.GOAL_KEEPS_YAW] = False
        holds.let_go(ctx.board, ctx.task.actor, memory.prop)
        if memory.layer is not None:
            ctx.layers.stop(memory.layer)
        memory.layer = memory.goal = memory.meets_at = None

    def _check(self, ctx: ActionContext, name: str) -> Done | Failed | None:
        if not name:
            return None
        if name not in ctx.world.records(PROPS):
            return Failed("target_gone", f"{name} has been removed")
        if prop_orders.order_of(ctx.board, name).holder == ctx.task.actor:
            return Done()
        failure = full_hands(ctx, ctx.task.actor, loads.prop_named(ctx, name))
        return failure or loads.too_heavy(ctx, name, tuning.HEAVIEST_CAUGHT, "catch")

    def _wait_for_throw(self, ctx: ActionContext, memory: _Catching) -> Outcome:
        """It faces whoever has the prop."""
        if not ctx.time_left(self.wait):
            return Failed("missed", f"{memory.prop or 'nothing'} was {'not ' * bool(memory.prop)}thrown")
        holder = prop_orders.order_of(ctx.board, memory.prop).holder if memory.prop else _thrower(ctx)
        if holder and not ctx.layers.clip(Layer.BODY):
            turn_to(ctx, way_to(ctx, ctx.place_of(holder)[0]))
        return NEXT_TICK

    def _missed(self, ctx: ActionContext, memory: _Catching) -> Failed:
        return Failed("missed", f"{ctx.task.actor} could not get to {memory.prop}")

    def _run_to_meet(self, ctx: ActionContext, memory: _Catching, flight: _Flight) -> None:
        """One who sits stays where it is. A short way back is gone without turning."""
        height, (x, _) = ctx[c.HEIGHT], ctx.root
        if ctx.layers.clip(Layer.BODY) or (memory.meets_at is not None and memory.goal is None):
            return
        if memory.goal is None and (goal := _best_stance(ctx, flight)) is not None:
            memory.goal = goal
            ctx[c.GOAL_KEEPS_YAW] = flight.way * (x - goal[0]) < tuning.BACKS_UP_TO * height
        if memory.goal is None:
            turn_to(ctx, flight.way)
            return
        runs = not ctx[c.GOAL_KEEPS_YAW] or flight.way * (memory.goal[0] - x) > tuning.WALKS_UP_TO * height
        pace = Pace((tuning.DASH_M_S if runs else tuning.BACKING_M_S) * height / DEFAULT_HEIGHT_M, runs)
        facing = flight.way if ctx[c.GOAL_KEEPS_YAW] else None
        ctx.ensure(Travel(pace, memory.goal[0], None, facing, memory.goal[1], memory.prop, Aim.EXACT))

    def _reach(self, ctx: ActionContext, memory: _Catching, flight: _Flight) -> None:
        """Once the meeting is near, sends the hands to it, and then keeps them on it."""
        assert memory.layer is not None
        board, actor, prop = ctx.board, ctx.task.actor, loads.prop_named(ctx, memory.prop)
        empty = [hand for hand in holds.BOTH if hand not in hands.contents(board, actor)]
        is_new = memory.meets_at is None
        index = _meeting(ctx, flight) if memory.meets_at is None else memory.meets_at - ctx.world.tick
        if index is None or index >= len(flight.ticks):
            return
        place = float(flight.x[index]), float(flight.y[index]), -float(flight.depth[index])
        handhold = AtPlace(memory.prop, place, min(prop.size) * (tuning.CUPPED if len(empty) > 1 else 0.0))
        if is_new:
            memory.meets_at, seconds = ctx.world.tick + index, index / c.TICK_RATE
            source = ClipSource(name="catch", span=prop_orders.span_of(board, actor, prop))
            moment, swap = clip_of(ctx.world, source).moment, hands.RIGHT not in empty
            ctx.layers.play(memory.layer, source, at=max(moment - seconds, 0.0), swap=swap, blend_s=seconds)
            for hand in hands.empty(board, actor):
                holds.take(board, actor, hand, handhold, (0.0, seconds - tuning.EARLY_S), release_s=tuning.READY_S)
        for hand in empty:
            holds.move(board, actor, hand, handhold)
        ctx.layers.aim(memory.layer, np.array(place[:2]), -place[2])

    def _close_hands(self, ctx: ActionContext, memory: _Catching) -> Outcome:
        """The prop is caught if it has come where it was expected, and a palm is on it there."""
        board, actor, name = ctx.board, ctx.task.actor, memory.prop
        own = {hand: hold.target for hand, hold in holds.of(board, actor).items() if hold.target.other == name}
        middle, radius = (
            ctx.world.record(PROP_STATES)[prop_rows(ctx.world)[name], :2],
            min(loads.prop_named(ctx, name).size) / 2,
        )
        gaps = {
            hand: holds.short_by(board, actor, hand) + math.dist(middle, target.place[:2])
            for hand, target in own.items()
            if isinstance(target, AtPlace)
        }
        met = [hand for hand, gap in gaps.items() if gap < radius + holds.MET_WITHIN_M]
        holds.let_go(board, actor, name)
        if not met or not prop_orders.order_of(board, name).free:
            memory.meets_at, memory.layer = None, memory.layer
            return self._missed(ctx, memory)
        travel.halt(ctx)
        prop_orders.hand_over(board, name, actor, max(met), tuning.CLOSING_S)
        ctx.emit("picked_up", other=name)
        memory.is_caught = True
        return NEXT_TICK


def _flight_of(ctx: ActionContext, name: str) -> _Flight | None:
    """None for a prop that is not in the air."""
    world, order = ctx.world, prop_orders.order_of(ctx.board, name)
    x, y, _, across, up, _ = world.record(PROP_STATES)[prop_rows(world)[name]].tolist()
    is_stale = order.serial > 0 and order.tick == world.tick  # physics has yet to hear of it
    if not order.free or order.hidden or is_stale or math.hypot(across, up) < tuning.LEAST_FLYING_M_S:
        return None
    ticks = np.arange(round(tuning.LONGEST_FLIGHT_S * c.TICK_RATE))
    seconds = (ticks + 1) / c.TICK_RATE
    path = np.column_stack([x + across * seconds, y + up * seconds - GRAVITY_M_S2 * seconds**2 / 2])
    is_down = ctx.terrain.contains(path - (0.0, min(loads.prop_named(ctx, name).size) / 2))
    count = int(is_down.argmax()) if is_down.any() else len(ticks)
    depth = np.array([order.depth_at(world.tick + tick) for tick in range(count)])
    way = -math.copysign(1.0, across) if abs(across) > tuning.LEAST_FLYING_M_S else way_to(ctx, x)
    return _Flight(ticks[:count], path[:count, 0], path[:count, 1], depth, way) if count else None


def _coming(ctx: ActionContext) -> str:
    """The prop in flight that will pass nearest to the actor, if any passes within a run of it."""
    states, (x, y), passes = ctx.world.record(PROP_STATES), ctx.root, {}
    for name, row in prop_rows(ctx.world).items():
        flight = _flight_of(ctx, name) if states[row, 3:5].any() else None
        if flight and len(flight.ticks) > tuning.SHORTEST_FLIGHT_S * c.TICK_RATE:
            gaps = np.hypot(np.hypot(flight.x - x, flight.y - y), flight.depth - ctx.depth)
            passes[name] = float(gaps.min())
    nearest = min(passes, key=passes.__getitem__, default="")
    return nearest if nearest and passes[nearest] < tuning.CATCHING_RANGE * ctx[c.HEIGHT] else ""


def _thrower(ctx: ActionContext) -> str | None:
    """Somebody who is about to throw something at the actor."""
    throws = (task for task in ctx.queues.running.values() if task.action == "throw")
    return min((task.actor for task in throws if ctx.task.actor in task.mentions), default=None)


def _best_stance(ctx: ActionContext, flight: _Flight) -> Point | None:
    """The x and the depth of the easiest catch that the actor can get to in time. None if it is there."""
    height, (x, ground) = ctx[c.HEIGHT], ctx.root
    floor = ctx.terrain.floor(flight.x, flight.y)
    above = (flight.y - np.where(np.isfinite(floor), floor, ground)) / height
    stance = flight.x - flight.way * np.interp(above, *tuning.CATCH_AHEAD) * height
    distance = np.hypot(stance - x, (flight.depth - ctx.depth) / 2) / height
    to_go = np.maximum(distance - tuning.CATCH_LEEWAY, 0)

    is_back = flight.way * (x - stance) > 0
    turns = is_back & (distance > tuning.BACKS_UP_TO)
    seconds = np.maximum(flight.ticks / c.TICK_RATE - tuning.SETS_OFF_S - tuning.TURNS_ROUND_S * turns, 0)
    covered = seconds * np.where(is_back & ~turns, tuning.BACKING_M_S, tuning.SURE_DASH_M_S) / DEFAULT_HEIGHT_M
    cost = (
        np.abs(above - tuning.BEST_CATCH) + tuning.STEP_COST * to_go + tuning.LATE_COST * np.maximum(to_go - covered, 0)
    )
    low, high = tuning.CATCH_HEIGHTS
    cost[(above < low) | (above > high) | (flight.ticks < tuning.SHORTEST_FLIGHT_S * c.TICK_RATE)] = np.inf
    best = int(cost.argmin())
    return (float(stance[best]), float(flight.depth[best])) if np.isfinite(cost[best]) and to_go[best] else None


def _meeting(ctx: ActionContext, flight: _Flight) -> int | None:
    """The ticks until the prop is best taken, if that is soon and within reach as the actor is now going."""
    height, seconds = ctx[c.HEIGHT], (flight.ticks + 1) / c.TICK_RATE
    neck = ctx.board[c.JOINTS][ctx.row, Joint.NECK]
    travelled = ctx.board[c.JOINT_VELOCITY][ctx.row, Joint.HIP, 0] * seconds
    if ctx[c.GOAL_SPEED]:
        to_goal = ctx.board[c.GOAL][ctx.row, 0] - ctx.root[0]
        travelled = np.clip(travelled, min(to_goal, 0), max(to_goal, 0))
    across = np.hypot(flight.x - neck[0] - travelled, flight.depth - ctx.depth) / height
    up = (flight.y - neck[1]) / height
    may_stoop = (
        (up < 0) & (flight.y > ctx.root[1] + tuning.CATCH_HEIGHTS[0] * height * 0.8) & (not ctx.layers.clip(Layer.BODY))
    )
    is_near = (np.hypot(across, up) < tuning.CATCH_REACH) | (may_stoop & (across < tuning.STOOPED_REACH))
    is_near &= flight.ticks >= tuning.QUICKEST_REACH_S * c.TICK_RATE
    if not is_near.any():
        return None
    first = int(is_near.argmax())
    awkwardness = np.abs(np.hypot(across, up) - tuning.EASY_CATCH) + tuning.LATER_COST * (seconds - seconds[first])
    best = int(np.where(is_near, awkwardness, np.inf).argmin())
    return best if best <= tuning.REACHING_S * c.TICK_RATE else None
