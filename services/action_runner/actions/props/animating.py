"""`animate`: a prop's place, size, angle, opacity and colour, over a time."""

import math
from collections.abc import Callable
from typing import Annotated, ClassVar, Self

import numpy as np
from msgspec import Meta, Struct, structs

from stickstage.formats.picture.color import read_color
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.easing import Ease
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.tweens import Channel
from stickstage.protocol.scene.graphics import ChartGraphic, Follower
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Angle, Point, Seconds
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.arguments import Named, Target, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.going.ferrying import Trip, drive
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running
from stickstage.services.action_runner.actions.props import moves, sizes
from stickstage.services.action_runner.platforms import gliding, loads
from stickstage.services.action_runner.state import prop_orders, tweens
from stickstage.services.action_runner.state.locations import pose_of

_Side = Annotated[float, Meta(ge=0, le=100, description="in metres")]
Arc = Annotated[
    bool | Annotated[float, Meta(ge=-100, le=100)],
    Meta(description="How far its path bows upwards, in metres; true is a quarter of the way"),
]


class Animate(Action):
    """Takes a prop to a place (`at`), a `size`, an `angle`, an `opacity` and a `color`, or to any of them, over a
    `duration` and with an `ease`. It goes in a line, or along an `arc`.
    """

    at: Target | None = None
    size: _Side | tuple[_Side, _Side] | None = None
    angle: Angle | None = None
    opacity: Annotated[float, Meta(ge=0, le=1)] | None = None
    color: Annotated[str | None, Meta(description="As in CSS")] = None
    duration: Seconds = tuning.GLIDE_S
    ease: Ease = "smooth"
    arc: Arc = False

    class Memory(Struct):
        since: int | None = None  # the tick at which its tweens began
        channels: list[tuple[Channel, str]] = []  # those that it has begun, each with its prop
        gliders: list[str] = []  # the props that it has given orders
        was_free: bool = False  # then it is left to physics again afterwards
        trip: Trip | None = None  # of one that is solid, to `place` and `depth`
        place: Point = (0.0, 0.0)
        depth: float = 0.0
        seconds: float = 0.0

    name_fields: ClassVar[dict[str, str]] = {"at": "thing"}

    def word(self) -> str | None:
        """Once it is resolved, an `at` that is still text is a place on the screen."""
        return self.at if isinstance(self.at, str) else None

    def least_seconds(self) -> float:
        return self.duration

    def check(self, world: World, name: str) -> None:
        if all(value is None for value in (self.at, self.size, self.angle, self.opacity, self.color)):
            raise InputError("say what changes, as in {animate: {at: [2, 1], size: 0.5}}")
        if self.arc and self.at is None:
            raise InputError("an arc is the way to a place; say which with `at`")
        if self.color is not None:
            read_color(self.color)

    def resolved(self, world: World, actor: str, find_actor: Callable[[str], str]) -> Self:
        props = world.records(PROPS)
        if props[actor].solid and self.angle is not None:
            raise InputError(f"{actor} is solid, so it cannot be tilted; a slope is a piece of terrain")
        if props[actor].round and isinstance(self.size, tuple) and self.size[0] != self.size[1]:
            raise InputError(f"a {props[actor].kind}'s size is one number, its diameter")
        if self._changes_outline:
            check_members_follow(props[actor], world)
        if self.at is not None and props[actor].screen:
            return structs.replace(self, at=moves.read_screen_target(self.at))
        return structs.replace(self, at=Named(name_in(self.at))) if isinstance(self.at, str) else self

    def step(self, ctx: ActionContext) -> Outcome:
        name, memory, left = ctx.task.actor, ctx.memory(self.Memory), ctx.time_left(self.duration)
        if memory.since is None:
            self._begin(ctx, left)
        is_growing = bool(left and self.size is not None and ctx.world.records(PROPS)[name].solid)
        if is_growing and (other := sizes.in_the_way(ctx.board, name)):
            return Failed("blocked", f"{name} cannot grow with {other} in the way")
        if memory.trip and (outcome := drive(ctx, memory.trip, memory.place, memory.depth, memory.seconds)):
            return outcome
        if left:
            return NEXT_TICK if is_growing else Running(left)
        if memory.was_free and (ticks := _ticks_until_still(ctx)):
            return Running(ticks / TICK_RATE)
        return Done()

    def stop(self, ctx: ActionContext) -> None:
        """One that is interrupted leaves the prop as it has got to be. What another has since taken over goes on."""
        board, name, memory = ctx.board, ctx.task.actor, ctx.memory(self.Memory)
        if memory.since is not None and name in ctx.world.records(PROPS):
            for channel, prop in memory.channels:
                tweens.freeze(board, channel, prop, memory.since)
            if memory.trip:
                prop_orders.halt(board, name, prop_orders.order_of(board, name).tick)
            for prop in memory.gliders:
                prop_orders.halt(board, prop, memory.since)
            if self.size is not None:
                sizes.stop_resizing(board, name, memory.since)
            if memory.was_free and not prop_orders.order_of(board, name).holder:
                prop_orders.free_where_it_is(board, name)
        ctx.forget()

    @property
    def _changes_outline(self) -> bool:
        return not (self.at is None and self.size is None and self.angle is None)

    def _begin(self, ctx: ActionContext, seconds: float) -> None:
        board, name, memory = ctx.board, ctx.task.actor, ctx.memory(self.Memory)
        memory.since, before = ctx.world.tick, tweens.prop_now(board, name)
        if self._changes_outline and prop_orders.order_of(board, name).free:
            memory.was_free = True
            prop_orders.take_hold(board, name)
        is_growing_platform = before.solid and self.size is not None
        load = loads.standing_on(board, name, gliding.platform_of(board, name)) if is_growing_platform else []
        if self.size is not None:
            sizes.begin_resizing(board, name, self.size, seconds, self.ease)
        if self.at is not None:
            self._move(ctx, self.at, seconds)
        if load:
            self._carry(ctx, load, seconds)
        if self.angle is not None:
            turn = math.radians(self.angle) - prop_orders.own_angle(board, name)
            self._tween(ctx, Channel.ANGLE, name, (), (turn,), seconds)
        if self.opacity is not None:
            self._tween(ctx, Channel.OPACITY, name, (before.opacity,), (self.opacity,), seconds)
        for own in tweens.family_of(board, name) if self.color is not None else ():
            self._tween(ctx, Channel.COLOR, own, (), (*read_color(self.color), 1.0), seconds)

    def _tween(
        self, ctx: ActionContext, channel: Channel, name: str, usual: tweens.Numbers, to: tweens.Numbers, seconds: float
    ) -> None:
        """From what the channel has come to, or if it has had no tween, from its `usual` numbers."""
        tweens.begin(
            ctx.board, channel, name, (tweens.value_of(ctx.board, channel, name, usual), to), seconds, self.ease
        )
        ctx.memory(self.Memory).channels.append((channel, name))

    def _move(self, ctx: ActionContext, target: Target, seconds: float) -> None:
        board, name, memory = ctx.board, ctx.task.actor, ctx.memory(self.Memory)
        prop = tweens.prop_now(board, name)
        if prop.screen:
            memory.channels.append((moves.move_on_screen(ctx, target, seconds, self.ease, self.arc), name))
            return
        memory.depth = ctx.depth_of(target)
        memory.place = moves.place_on_stage(ctx, target, memory.depth)
        if moves.keeps_to_leader(board, name):
            memory.channels.append((moves.move_in_group(ctx, memory.place, seconds, self.ease, self.arc), name))
            return
        bow = moves.bow_of(prop_orders.take_hold(board, name).middle_at(ctx.world.tick), memory.place, self.arc)
        if prop.solid:
            memory.trip, memory.seconds = Trip(ease=self.ease, bow=bow), seconds
        else:
            prop_orders.glide(board, name, memory.place, memory.depth, seconds, self.ease, bow)
            memory.gliders.append(name)

    def _carry(self, ctx: ActionContext, load: list[str], seconds: float) -> None:
        """Has the props on a solid one that is changing its size go with its top."""
        board, name, memory = ctx.board, ctx.task.actor, ctx.memory(self.Memory)
        prop = tweens.prop_now(board, name)
        x, y = memory.place if memory.trip else prop_orders.order_of(board, name).at[:2]
        step = x - pose_of(ctx.world, name)[0], y + prop.resting_place()[1] - gliding.platform_of(board, name).box[3]
        for other in (own for own in load if not ctx.world.records(PROPS)[own].solid):
            order = prop_orders.take_hold(board, other)
            x, y = np.add(order.middle_at(ctx.world.tick), step).tolist()
            prop_orders.glide(board, other, (x, y), order.depth, seconds, self.ease)
            memory.gliders.append(other)


def check_members_follow(prop: Prop, world: World) -> None:
    """Raises InputError for a group that would leave one of its members behind, and for what cannot move at all."""
    if prop.solid and isinstance(prop.graphic, ChartGraphic):
        raise InputError("a solid chart stays where it is; only set_data moves its bars")
    if isinstance(prop.graphic, Follower):
        raise InputError(f"this {prop.kind} goes with what it follows, so move that instead")
    for name in prop.members:
        member = world.records(PROPS)[name]
        apart = {
            "solid": member.solid,
            "loose": member.loose,
            "on the screen by itself": member.screen and not prop.screen,
        }
        if why := next((why for why, is_so in apart.items() if is_so), None):
            raise InputError(f"its member {name} is {why}, so this group cannot move, turn or change its size as one")
        if member.members:
            check_members_follow(member, world)


def _ticks_until_still(ctx: ActionContext) -> int:
    """Until any other animation of the performer's outline has ended."""
    order = prop_orders.order_of(ctx.board, ctx.task.actor)
    tweened = (tweens.ticks_left(ctx.board, channel, ctx.task.actor) for channel in (Channel.ANGLE, Channel.SCALE))
    return max(order.tick + round(order.seconds * TICK_RATE) - ctx.world.tick, *tweened, 0)
