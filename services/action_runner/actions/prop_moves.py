"""What a prop can be told in a beat."""

from typing import ClassVar

import numpy as np
from msgspec import Struct

from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol.scene import Point, Seconds
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.arguments import Named, Target, TargetDepth, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.going.ferrying import Trip, drive
from stickstage.services.action_runner.actions.outcomes import Done, Outcome, Running, done_in
from stickstage.services.action_runner.state import prop_orders
from stickstage.services.action_runner.state.locations import locate, pose_of


class ShowProp(Action):
    """Makes a hidden prop appear."""

    hides: ClassVar[bool] = False
    moves_props: ClassVar[bool] = True

    def step(self, ctx: ActionContext) -> Outcome:
        prop_orders.set_hidden(ctx.board, ctx.task.actor, self.hides)
        return done_in(ctx.time_left(tuning.APPEAR_S))


class HideProp(ShowProp):
    """Makes a prop vanish."""

    hides: ClassVar[bool] = True


class MoveProp(Action):
    """Glides a prop to an x, a point, an actor's feet or the top of another prop, and to their depth or to `depth`.
    A solid one takes along whoever and whatever is on it.
    """

    target: Target
    duration: Seconds = tuning.GLIDE_S
    depth: TargetDepth = None

    class Memory(Struct):
        place: Point | None = None  # that its middle is gliding to
        depth: float = 0.0
        was_free: bool = False  # then it is left to physics again afterwards
        trip: Trip | None = None  # of one that is solid

    def least_seconds(self) -> float:
        return self.duration

    def step(self, ctx: ActionContext) -> Outcome:
        name, memory, left = ctx.task.actor, ctx.memory(self.Memory), ctx.time_left(self.duration)
        if memory.place is None:
            memory.place, memory.was_free = self._place(ctx), prop_orders.order_of(ctx.board, name).free
            memory.depth = ctx.depth_of(self.target, self.depth)
            if ctx.world.records(PROPS)[name].solid:
                memory.trip = Trip()
            else:
                prop_orders.put_at(ctx.board, name, memory.place, memory.depth, left)
        if memory.trip:
            if outcome := drive(ctx, memory.trip, memory.place, memory.depth, self.duration):
                return outcome
        elif left:
            return Running(left)
        if memory.was_free:
            prop_orders.put_at(ctx.board, name, memory.place, memory.depth, 0.0, free=True)
        ctx.forget()
        return Done()

    def stop(self, ctx: ActionContext) -> None:
        """A glide that is interrupted leaves the prop where it has got to."""
        name, memory = ctx.task.actor, ctx.memory(self.Memory)
        if memory.place is not None and name in ctx.world.records(PROPS):
            x, y, *_ = pose_of(ctx.world, name)
            prop_orders.put_at(ctx.board, name, (x, y), ctx.depth, 0.0, free=memory.was_free)
        ctx.forget()

    def _place(self, ctx: ActionContext) -> Point:
        """Where its middle goes. A point is for its underside, like `at`; an x keeps its height over the ground,
        or for a solid prop, which may be bridging a gap, its level.
        """
        world = ctx.world
        props, (x, y, *_) = world.records(PROPS), pose_of(world, ctx.task.actor)
        half = props[ctx.task.actor].size[1] / 2
        if isinstance(self.target, float) and props[ctx.task.actor].solid:
            return self.target, y
        if isinstance(self.target, float):
            terrain = terrain_of(world).at_depth(ctx.depth_of(self.target, self.depth))
            here, there = ctx.terrain.floor(np.array(x), y), terrain.floor(np.array(self.target), np.inf)
            return self.target, y + float(there - here if np.isfinite([here, there]).all() else 0)
        if not isinstance(self.target, Named | str):
            return self.target[0], self.target[1] + half
        name = name_in(self.target)
        if name in props:
            return prop_orders.room_on(ctx.board, name, ctx.task.actor)
        x, y = locate(world, name).base
        return x, y + half
