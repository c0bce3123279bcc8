"""Catching a prop in flight. The legs make for the best place on its way, and the hands take it once in reach."""

import math
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, structs

from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import FOR_EVER, ClipSource, Layer
from stickstage.protocol.records.holds import AtPlace
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.protocol.tables import PROP_STATES, PROPS
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.contact.handling import full_hands
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.going.turning import turn_to, way_to
from stickstage.services.action_runner.actions.handling import flights, loads, tuning
from stickstage.services.action_runner.actions.handling.flights import Flight
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, done_in
from stickstage.services.action_runner.state import hands, holds, prop_orders
from stickstage.services.action_runner.state.layers import clip_of
from stickstage.services.action_runner.state.locations import prop_rows

_READY = ClipSource(name="catch_ready")


class Catching(Struct):
    prop: str = ""
    layer: Layer | None = None
    has_flown: bool = False
    goal: Point | None = None  # the x and the depth at which to stand
    meets_at: int | None = None  # the tick at which it comes into the hands
    low_layer: Layer | None = None  # on which it dips for the catch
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
    needs: ClassVar[Needs] = ("hand or jaw",)

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(Catching)
        if memory.is_caught:
            return Done() if memory.layer is None else done_in(ctx.layers.seconds_left(memory.layer))
        memory.prop = name_in(self.target) if self.target else memory.prop or flights.coming(ctx)
        if outcome := self.refusal(ctx, memory.prop):
            return outcome
        if memory.meets_at is not None and ctx.world.tick > memory.meets_at:
            return self._close_hands(ctx, memory)
        if memory.layer is None:
            memory.layer = ctx.layers.free_for_gesture()
            ctx.layers.play(memory.layer, _READY, cycles=FOR_EVER, blend_s=tuning.READY_S)
        flight = flights.flight_of(ctx, memory.prop) if memory.prop else None
        if flight and (memory.has_flown or len(flight.ticks) > tuning.SHORTEST_FLIGHT_S * c.TICK_RATE):
            memory.has_flown = True
            self._run_to_meet(ctx, memory, flight)
            self._reach(ctx, memory, flight)
            return NEXT_TICK
        return self.missed(ctx, memory) if memory.has_flown else self.wait_for_throw(ctx, memory)

    def stop(self, ctx: ActionContext) -> None:
        memory = ctx.memory(Catching)
        travel.halt(ctx)
        ctx[c.GOAL_KEEPS_YAW] = False
        holds.let_go(ctx.board, ctx.task.actor, memory.prop)
        for layer in (memory.layer, memory.low_layer):
            if layer is not None:
                ctx.layers.stop(layer)
        memory.layer = memory.low_layer = memory.goal = memory.meets_at = None

    def refusal(self, ctx: ActionContext, name: str) -> Done | Failed | None:
        if not name:
            return None
        if name not in ctx.world.records(PROPS):
            return Failed("target_gone", f"{name} has been removed")
        if prop_orders.order_of(ctx.board, name).holder == ctx.task.actor:
            return Done()
        return self.cannot_take(ctx, name)

    def cannot_take(self, ctx: ActionContext, name: str) -> Failed | None:
        failure = full_hands(ctx, ctx.task.actor, loads.prop_named(ctx, name))
        return failure or loads.too_heavy(ctx, name, tuning.HEAVIEST_CAUGHT, "catch")

    def wait_for_throw(self, ctx: ActionContext, memory: Catching) -> Outcome:
        """It faces whoever has the prop."""
        if not ctx.time_left(self.wait):
            return Failed("missed", f"{memory.prop or 'nothing'} was {'not ' * bool(memory.prop)}thrown")
        holder = prop_orders.order_of(ctx.board, memory.prop).holder if memory.prop else _thrower(ctx)
        if holder and not ctx.layers.clip(Layer.BODY):
            turn_to(ctx, way_to(ctx, ctx.place_of(holder)[0]))
        return NEXT_TICK

    def missed(self, ctx: ActionContext, memory: Catching) -> Failed:
        return Failed("missed", f"{ctx.task.actor} could not get to {memory.prop}")

    def _run_to_meet(self, ctx: ActionContext, memory: Catching, flight: Flight) -> None:
        """One who sits stays where it is. A short way back is gone without turning."""
        height, (x, _) = ctx[c.HEIGHT], ctx.root
        if ctx.layers.clip(Layer.BODY) or (memory.meets_at is not None and memory.goal is None):
            return
        if memory.goal is None and (goal := flights.best_stance(ctx, flight)) is not None:
            memory.goal = goal
            ctx[c.GOAL_KEEPS_YAW] = flight.way * (x - goal[0]) < tuning.BACKS_UP_TO * height
        if memory.goal is None:
            turn_to(ctx, flight.way)
            return
        runs = not ctx[c.GOAL_KEEPS_YAW] or flight.way * (memory.goal[0] - x) > tuning.WALKS_UP_TO * height
        pace = Pace((tuning.DASH_M_S if runs else tuning.BACKING_M_S) * height / DEFAULT_HEIGHT_M, runs)
        facing = flight.way if ctx[c.GOAL_KEEPS_YAW] else None
        ctx.ensure(Travel(pace, memory.goal[0], None, facing, memory.goal[1], memory.prop, Aim.EXACT))

    def _reach(self, ctx: ActionContext, memory: Catching, flight: Flight) -> None:
        """Once the meeting is near, sends the hands to it, and then keeps them on it."""
        board, actor, prop = ctx.board, ctx.task.actor, loads.prop_named(ctx, memory.prop)
        index = flights.meeting(ctx, flight) if memory.meets_at is None else memory.meets_at - ctx.world.tick
        if index is None or index >= len(flight.ticks):
            return
        empty, seconds = hands.empty(board, actor), index / c.TICK_RATE
        place = float(flight.x[index]), float(flight.y[index]), -float(flight.depth[index])
        handhold = AtPlace(memory.prop, place, min(prop.size) * (tuning.CUPPED if len(empty) > 1 else 0.0))
        if memory.meets_at is None:
            memory.meets_at = ctx.world.tick + index
            self._play_catch(ctx, memory, place[:2], seconds)
            for hand in empty:
                holds.take(board, actor, hand, handhold, (0.0, seconds - tuning.EARLY_S), release_s=tuning.READY_S)
        for hand in empty:
            holds.move(board, actor, hand, handhold)

    def _play_catch(self, ctx: ActionContext, memory: Catching, place: Point, seconds: float) -> None:
        """Starts the clips so that their moment comes after so many seconds, when the prop is at that place."""
        assert memory.layer is not None
        span = prop_orders.span_of(ctx.board, ctx.task.actor, loads.prop_named(ctx, memory.prop))
        source, swap = ClipSource(name="catch", span=span), hands.RIGHT in hands.full(ctx.board, ctx.task.actor)
        start = max(clip_of(ctx.world, source).moment - seconds, 0.0)
        ctx.layers.play(memory.layer, source, at=start, swap=swap, blend_s=tuning.REACHING_S)
        low = ClipSource(name="catch_far" if ctx[c.MOTION] == c.Motion.RUNNING else "catch_low")
        if strength := flights.dip_for(ctx, clip_of(ctx.world, low), place, seconds):
            memory.low_layer = Layer.SECOND_GESTURE if memory.layer is Layer.GESTURE else Layer.GESTURE
            low = structs.replace(low, strength=strength)
            ctx.layers.play(memory.low_layer, low, at=start, blend_s=tuning.REACHING_S)

    def _close_hands(self, ctx: ActionContext, memory: Catching) -> Outcome:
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
            return self.missed(ctx, memory)
        travel.halt(ctx)
        prop_orders.hand_over(board, name, actor, max(met), tuning.CLOSING_S)
        ctx.emit("picked_up", other=name)
        memory.is_caught = True
        return NEXT_TICK


def _thrower(ctx: ActionContext) -> str | None:
    """Somebody who is about to throw something at the actor."""
    throws = (task for task in ctx.queues.running.values() if task.action == "throw")
    return min((task.actor for task in throws if ctx.task.actor in task.mentions), default=None)
