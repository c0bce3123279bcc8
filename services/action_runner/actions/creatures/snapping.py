"""Catching a prop in flight with the mouth."""

from typing import NamedTuple

import numpy as np

from stickstage.kinematics.body.bites import bite_on
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.steering.inputs import Aim
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import Layer
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner import tuning as usual
from stickstage.services.action_runner.actions.arguments import name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.creatures import mouthing
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.handling import catching, flights, tuning
from stickstage.services.action_runner.actions.handling.catching import Catching
from stickstage.services.action_runner.actions.handling.flights import Flight
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome
from stickstage.services.action_runner.state.layers import clip_of

REACH = 0.95  # of its neck's, from its shoulders
LOWEST = 0.45  # of the height of its shoulders
LEEWAY = 0.15  # of its neck's reach, for which it is not worth a step
SETS_OFF_S, TURNS_ROUND_S = 0.25, 0.6
SURE_PACE = 0.6  # of its run, on the whole, from a stand to a stand
LATE_COST = 20.0  # for each metre by which it would be short, against each by which the catch is too high or low
FROM_BEHIND_COST = 2.0  # for each metre of its length, to take a prop that comes over its back
STEP_COST = 0.5  # and each that it has to go


class _Stance(NamedTuple):
    x: float
    depth: float
    way: float


class Snap(catching.Catch):
    """It runs to where the prop will come down to its mouth, and stretches its neck for that."""

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(Catching)
        if memory.is_caught:
            return Done() if memory.layer is None else mouthing.follow_through(ctx, memory.layer)
        memory.prop = name_in(self.target) if self.target else memory.prop or flights.coming(ctx)
        if outcome := self.refusal(ctx, memory.prop):
            return outcome
        if memory.layer is not None and mouthing.closes_on(ctx, memory.prop):
            memory.is_caught = True
            return mouthing.follow_through(ctx, memory.layer)
        flight = flights.flight_of(ctx, memory.prop) if memory.prop else None
        if flight and (memory.has_flown or len(flight.ticks) > tuning.SHORTEST_FLIGHT_S * c.TICK_RATE):
            memory.has_flown = True
            self._go_to_meet(ctx, memory, flight)
            self._stretch(ctx, memory, flight)
            return NEXT_TICK
        return self.missed(ctx, memory) if memory.has_flown else self.wait_for_throw(ctx, memory)

    def cannot_take(self, ctx: ActionContext, name: str) -> Failed | None:
        return mouthing.cannot_take(ctx, ctx.task.actor, name)

    def _go_to_meet(self, ctx: ActionContext, memory: Catching, flight: Flight) -> None:
        """One who sits or lies stays where it is."""
        if ctx.layers.clip(Layer.BODY) or ctx[c.MOTION] == c.Motion.POSED:
            return
        pace = Pace.of(ctx, None, usual.RUN_M_S, run=True)
        if memory.goal is None and memory.meets_at is None and (stance := _best_stance(ctx, flight, pace)):
            memory.goal, ctx[c.GOAL_FACING] = (stance.x, stance.depth), stance.way
        if memory.goal is not None:
            ctx.ensure(Travel(pace, memory.goal[0], None, ctx[c.GOAL_FACING], memory.goal[1], memory.prop, Aim.EXACT))

    def _stretch(self, ctx: ActionContext, memory: Catching, flight: Flight) -> None:
        """Starts the clip so that the jaws close as the prop comes, and keeps it aimed at where that will be."""
        source, tick = mouthing.mouth_clip(ctx, ctx.task.actor, "catch"), ctx.world.tick
        moment = clip_of(ctx.world, source).moment
        if memory.meets_at is None or memory.meets_at < tick:
            if (index := _meeting(ctx, flight)) is None or index > moment * c.TICK_RATE:
                return
            memory.meets_at, memory.layer = tick + index, memory.layer or ctx.layers.free_for_gesture()
            ctx.layers.play(memory.layer, source, at=moment - index / c.TICK_RATE, blend_s=index / c.TICK_RATE / 2)
        if memory.layer is not None and (index := memory.meets_at - tick) < len(flight.ticks):
            bite = np.add(bite_on(ctx.world.records(PROPS)[memory.prop], ctx.side), (flight.x[index], flight.y[index]))
            ctx.layers.aim(memory.layer, bite, float(flight.depth[index]))


def _best_stance(ctx: ActionContext, flight: Flight, pace: Pace) -> _Stance | None:
    """For the easiest catch that it can get to in time, facing either way. None if it stands there."""
    creature, (x, ground) = mouthing.creature_in(ctx), ctx.root
    floor = ctx.terrain.floor(flight.x, flight.y)
    above, shoulders = flight.y - np.where(np.isfinite(floor), floor, ground), creature.shoulders[1]
    ways = np.array([[ctx.side], [-ctx.side]])
    stances = flight.x - ways * mouthing.best_gap(creature, above)
    to_go = np.maximum(np.hypot(stances - x, flight.depth - ctx.depth) - LEEWAY * creature.neck_reach, 0)
    goes = np.where(to_go > 0, np.sign(stances - x), ctx.side)
    turns = (goes != ctx.side).astype(float) + (goes != ways)
    seconds = np.maximum(flight.ticks / c.TICK_RATE - SETS_OFF_S - TURNS_ROUND_S * turns, 0)
    late = np.maximum(to_go + turns * creature.nose - SURE_PACE * pace.m_s * seconds, 0)
    from_behind = (ways != flight.way) * FROM_BEHIND_COST * creature.nose
    cost = np.abs(above - creature.mouth[1]) + from_behind + STEP_COST * to_go + LATE_COST * late
    cost[:, (above < LOWEST * shoulders) | (above > shoulders + REACH * creature.neck_reach)] = np.inf
    side, index = best = np.unravel_index(cost.argmin(), cost.shape)
    if not (np.isfinite(cost[best]) and (to_go[best] or side)):
        return None
    return _Stance(float(stances[best]), float(flight.depth[index]), float(ways[side, 0]))


def _meeting(ctx: ActionContext, flight: Flight) -> int | None:
    """The ticks until the prop is first within reach of the neck, as the creature is now going."""
    creature, neck = mouthing.creature_in(ctx), ctx.board[c.JOINTS][ctx.row, Joint.NECK]
    ahead = ctx.side * (flight.x - neck[0] - flights.travel_in(ctx, (flight.ticks + 1) / c.TICK_RATE))
    distance = np.sqrt(ahead**2 + (flight.y - neck[1]) ** 2 + (flight.depth - ctx.depth) ** 2)
    is_near = (distance < REACH * creature.neck_reach) & (ahead > 0) & (flight.ticks > 0)
    return int(is_near.argmax()) if is_near.any() else None
