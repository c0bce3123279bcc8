"""`move_to`: a prop glides to a place."""

from collections.abc import Callable
from typing import Self

from msgspec import Struct

from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.arguments import Target, TargetDepth
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.going.ferrying import Trip, drive
from stickstage.services.action_runner.actions.outcomes import Done, Outcome, Running
from stickstage.services.action_runner.actions.props import moves
from stickstage.services.action_runner.actions.props.animating import Animate, check_members_follow
from stickstage.services.action_runner.state import prop_orders, tweens
from stickstage.services.action_runner.state.locations import pose_of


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

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        check_members_follow(world.records(PROPS)[actor], world)
        return self

    def least_seconds(self) -> float:
        return self.duration

    def step(self, ctx: ActionContext) -> Outcome:
        name, memory, left = ctx.task.actor, ctx.memory(self.Memory), ctx.time_left(self.duration)
        if memory.place is None and (animation := self._as_animation(ctx)):
            return ctx.do("animate", animation) or Done()
        if memory.place is None:
            memory.depth = ctx.depth_of(self.target, self.depth)
            memory.place, memory.was_free = (
                moves.place_on_stage(ctx, self.target, memory.depth),
                prop_orders.order_of(ctx.board, name).free,
            )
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
            lift, _ = tweens.added_to_order(ctx.board, name)
            prop_orders.put_at(ctx.board, name, (x, y - lift), ctx.depth, 0.0, free=memory.was_free)
        if not ctx.task.children:
            ctx.forget()

    def _as_animation(self, ctx: ActionContext) -> Animate | None:
        """For a prop that is on the screen, or is to stay in its group. What is no place on the screen leaves it be."""
        if not ctx.world.records(PROPS)[ctx.task.actor].screen:
            stays = moves.keeps_to_leader(ctx.board, ctx.task.actor) and self.depth is None
            return Animate(at=self.target, duration=self.duration) if stays else None
        try:
            return Animate(at=moves.read_screen_target(self.target), duration=self.duration)
        except InputError:
            return Animate(duration=self.duration)
