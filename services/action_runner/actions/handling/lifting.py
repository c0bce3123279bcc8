"""The two halves of carrying a prop: lifting it from the knees, and setting it down at a place."""

import math
from typing import ClassVar

import numpy as np

from stickstage.kinematics.loads import overhang
from stickstage.kinematics.skeleton import Bone, Limb, limb_lengths
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import ClipSource
from stickstage.protocol.records.holds import AtPlace
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.arguments import Named, Target, name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.contact.aiming import Aimed
from stickstage.services.action_runner.actions.contact.positioning import StepUpTo
from stickstage.services.action_runner.actions.handling import destinations, loads, tuning
from stickstage.services.action_runner.actions.handling.destinations import Destination
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome
from stickstage.services.action_runner.state import holds, prop_orders
from stickstage.services.action_runner.state.layers import clip_of
from stickstage.services.action_runner.state.locations import pose_of

STRENGTH_DECIMALS = 2  # so that like lifts share a clip


def squat_for(ctx: ActionContext, y: float) -> float:
    """The strength at which a clip with a full squat brings the hands down to that height."""
    return round(float(np.interp((y - ctx.root[1]) / ctx[c.HEIGHT], *tuning.SQUATS)), STRENGTH_DECIMALS)


class _AtLoad(Aimed):
    """Steps up to where a prop is, or is to be, and squats with its hands on its grips."""

    target: Named
    stands_first: ClassVar[bool] = True

    def middle(self, ctx: ActionContext) -> Point:
        """The prop's, there."""
        raise NotImplementedError

    def prop(self, ctx: ActionContext) -> Prop:
        return loads.prop_named(ctx, name_in(self.target))

    def step_up(self, ctx: ActionContext, owner: str) -> Outcome | None:
        gap = max(self.prop(ctx).size[0] / 2 / ctx[c.HEIGHT] + tuning.TOE_ROOM, tuning.NEAREST_LOAD)
        return ctx.ensure(StepUpTo(*self.middle(ctx), gap, False, self.aim_depth(ctx), owner))

    def source(self, ctx: ActionContext) -> ClipSource:
        span = prop_orders.span_of(ctx.board, ctx.task.actor, self.prop(ctx))
        return ClipSource(name=self.clip_name(ctx), span=span, strength=squat_for(ctx, self.aim(ctx)[1]))

    def aim(self, ctx: ActionContext) -> Floats:
        """Where the palms are on it, or would be if it were held there."""
        prop, board, (x, y) = self.prop(ctx), ctx.board, self.middle(ctx)
        x += (ctx.side if prop.turns else prop.facing) * prop.grip[0]
        if prop.carry == "hugged":
            arm = limb_lengths(board[c.BONE_LENGTH][ctx.row])[Limb.RIGHT_ARM]
            beyond = overhang(prop.size[0], arm, board[c.BONE_RADIUS][ctx.row, Bone.TORSO])
            x -= math.sin(ctx[c.YAW]) * float(beyond)
        return np.array([x, y + min(prop.grip[1], tuning.HIGHEST_GRIP * ctx[c.HEIGHT] - prop.size[1] / 2)])

    def hands(self, ctx: ActionContext) -> tuple[int, ...]:
        return holds.BOTH if self.prop(ctx).carry == "hugged" else (self.choose_hand(ctx),)

    def grip(self, ctx: ActionContext) -> AtPlace:
        prop, (x, y) = self.prop(ctx), self.aim(ctx).tolist()
        span = (prop.span or prop.size[0]) * (prop.carry == "hugged")
        return AtPlace(name_in(self.target), (x, y, -self.aim_depth(ctx)), span)

    def take_grips(self, ctx: ActionContext, by_s: float, until_s: float) -> None:
        for hand in self.hands(ctx):
            reaching = (tuning.REACHES_FROM_S, by_s)
            holds.take(ctx.board, ctx.task.actor, hand, self.grip(ctx), reaching, until_s, tuning.RISING_S)

    def is_out_of_reach(self, ctx: ActionContext) -> bool:
        short = max(holds.short_by(ctx.board, ctx.task.actor, hand) for hand in self.hands(ctx))
        return short > tuning.GRIP_SLACK * ctx[c.HEIGHT]

    def stop(self, ctx: ActionContext) -> None:
        super().stop(ctx)
        holds.let_go(ctx.board, ctx.task.actor, name_in(self.target))


class Lift(_AtLoad):
    """Takes up a prop that needs both arms. One that is too heavy is tugged at, and then given up."""

    strains: int = 0  # how often the actor gathers itself before the load moves

    def step(self, ctx: ActionContext) -> Outcome:
        if (memory := ctx.memory(self.Memory)).layer is not None and not memory.has_acted:
            for hand in holds.BOTH:
                holds.move(ctx.board, ctx.task.actor, hand, self.grip(ctx))
        return super().step(ctx)

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        name = name_in(self.target)
        if prop_orders.order_of(ctx.board, name).holder == ctx.task.actor:
            return Done()
        return loads.out_of_play(ctx, name) or loads.lacks_both_hands(ctx) or self.step_up(ctx, name)

    def middle(self, ctx: ActionContext) -> Point:
        return pose_of(ctx.world, name_in(self.target))[:2]

    def clip_name(self, ctx: ActionContext) -> str:
        return "strain" if self._too_heavy(ctx) else "heft"

    def on_clip_start(self, ctx: ActionContext) -> None:
        """The clip's loop is the time for which the hands are on the load before it moves."""
        first, last = clip_of(ctx.world, self.source(ctx)).cycle
        self.take_grips(ctx, first - tuning.SETTLING_S, first + self.strains * (last - first))

    def cycles(self) -> float:
        return self.strains

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        name = name_in(self.target)
        if failure := self._too_heavy(ctx) or loads.out_of_play(ctx, name):
            return failure
        if self.is_out_of_reach(ctx):
            return Failed("unreachable", f"{name} is out of reach")
        tip_off(ctx, name)
        prop_orders.hand_over(ctx.board, name, ctx.task.actor, 1)
        ctx.emit("picked_up", other=name)
        return None

    def _too_heavy(self, ctx: ActionContext) -> Failed | None:
        return loads.too_heavy(ctx, name_in(self.target), tuning.HEAVIEST_CARRIED, "lift")


class SetDown(_AtLoad):
    """Takes a prop that the actor holds `to` a place, an actor's feet or the top of another prop, and puts it there."""

    to: Target
    depth: float | None = None

    class Memory(Aimed.Memory):
        place: Destination | None = None

    def step(self, ctx: ActionContext) -> Outcome:
        name = name_in(self.target)
        if not ctx.memory(self.Memory).has_acted and prop_orders.order_of(ctx.board, name).holder != ctx.task.actor:
            return Failed("not_holding", f"{ctx.task.actor} is no longer holding {name}")
        return super().step(ctx)

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        memory = ctx.memory(self.Memory)
        if memory.place is None or isinstance(self.to, Named):
            if isinstance(place := self._find_place(ctx), Failed):
                return place
            memory.place = place
        return self.step_up(ctx, "")

    def middle(self, ctx: ActionContext) -> Point:
        x, y, _ = self._place(ctx)
        return x, y + self.prop(ctx).size[1] / 2

    def aim_depth(self, ctx: ActionContext) -> float:
        return self._place(ctx).depth

    def clip_name(self, ctx: ActionContext) -> str:
        return "set_down" if self.prop(ctx).carry == "hugged" else "set_down_small"

    def choose_hand(self, ctx: ActionContext) -> int:
        return prop_orders.order_of(ctx.board, name_in(self.target)).hand

    def on_clip_start(self, ctx: ActionContext) -> None:
        moment = clip_of(ctx.world, self.source(ctx)).moment
        self.take_grips(ctx, moment - tuning.SETTLING_S, moment + tuning.SETTLING_S)

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        name, under = name_in(self.target), self._under(ctx)
        if self.is_out_of_reach(ctx):
            return Failed("unreachable", f"{ctx.task.actor} cannot reach where {name} is to go")
        is_free = self.prop(ctx).loose and (under is None or prop_orders.order_of(ctx.board, under).free)
        prop_orders.put_at(ctx.board, name, self.middle(ctx), self.aim_depth(ctx), tuning.SETTLING_S, free=is_free)
        ctx.emit("dropped", other=name)
        return None

    def _place(self, ctx: ActionContext) -> Destination:
        place = ctx.memory(self.Memory).place
        assert place is not None
        return place

    def _under(self, ctx: ActionContext) -> str | None:
        """The prop that it goes on, if `to` is one that has a top or a seat."""
        prop = ctx.world.records(PROPS).get(name_in(self.to)) if isinstance(self.to, Named) else None
        return name_in(self.to) if isinstance(self.to, Named) and prop and (prop.top or prop.seat) else None

    def _find_place(self, ctx: ActionContext) -> Destination | Failed:
        width, height = self.prop(ctx).size
        if (under := self._under(ctx)) is None:
            return destinations.on_the_ground(ctx, self.to, self.depth, width / 2)
        if place := ctx.memory(self.Memory).place:
            return place
        x, y = prop_orders.room_on(ctx.board, under, name_in(self.target), ctx.root[0])
        return Destination(x, y - height / 2, ctx.depth_of(self.to))


def tip_off(ctx: ActionContext, name: str) -> None:
    """Leaves whatever stands on a prop to physics, as that is about to be moved from under it."""
    for other in prop_orders.standing_on(ctx.board, name):
        prop_orders.set_free(ctx.board, other)
