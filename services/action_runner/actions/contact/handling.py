"""Picking props up, handing them over, putting them down and throwing them."""

import math
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.geometry.plane import direction, quarter_turn
from stickstage.protocol import columns as c
from stickstage.protocol import limits
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import ClipSource, Layer
from stickstage.protocol.scene.props import Prop, WhichHand
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, Target, TargetDepth, name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.contact.aiming import WRISTS, Aimed, depth_between, join_in, point_of
from stickstage.services.action_runner.actions.contact.positioning import Meet, StepUpTo
from stickstage.services.action_runner.actions.going.turning import bearing_of, turn_to
from stickstage.services.action_runner.actions.needs import Needs
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome
from stickstage.services.action_runner.state import hands, prop_orders
from stickstage.services.action_runner.state.locations import pose_of


class PickUp(Aimed):
    """Goes to a prop and takes it, even out of someone's hand. Its `hand` is the right, unless that is in use."""

    target: Named | str
    hand: WhichHand | None = None
    name_fields: ClassVar[dict[str, str]] = {"target": "prop"}
    moves_props: ClassVar[bool] = True
    needs: ClassVar[Needs] = ("hand or jaw",)

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        name = name_in(self.target)
        order, prop = prop_orders.order_of(ctx.board, name), _prop(ctx, name)
        if order.holder == ctx.task.actor:
            return Done()
        if order.hidden or prop.screen:
            return Failed("unreachable", f"{name} is {'hidden' if order.hidden else 'on the screen'}")
        if failure := full_hands(ctx, ctx.task.actor, prop, self.hand):
            return failure
        return self.step_into_range(ctx, tuning.GRAB_GAP + order.free * prop.size[0] / 2 / ctx[c.HEIGHT])

    def source(self, ctx: ActionContext) -> ClipSource:
        return handling_clip(ctx, ctx.task.actor, name_in(self.target))

    def choose_hand(self, ctx: ActionContext) -> int:
        return hands.free_hand(ctx.board, ctx.task.actor, self.hand) or 0

    def aim(self, ctx: ActionContext) -> Floats:
        x, y, angle, side = pose_of(ctx.world, name_in(self.target))
        across, (right, up) = direction(np.array(angle)), _prop(ctx, name_in(self.target)).grip
        grip: Floats = (x, y) + across * right * side + quarter_turn(across) * up
        return grip

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        name = name_in(self.target)
        if self.misses(ctx):
            return Failed("unreachable", f"{name} is out of reach")
        prop_orders.hand_over(ctx.board, name, ctx.task.actor, ctx.memory(self.Memory).hand)
        ctx.emit("picked_up", other=name)
        return None


class _WithProp(Aimed, kw_only=True):
    """It acts on the prop that it names, or on the one in its `hand`, or else on the one that the actor took last."""

    hand: WhichHand | None = None
    prop_field: ClassVar[str] = "prop"

    class Memory(Aimed.Memory):
        prop: str = ""

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        if not memory.has_acted:
            wanted = dict(self.named()).get(self.prop_field)
            held = [name for name in prop_orders.held_by(ctx.board, ctx.task.actor) if wanted in (None, name)]
            held = [name for name in held if self._is_in_hand(ctx, name)]
            if not held:
                where = f" in its {self.hand} hand" if self.hand else ""
                return Failed("not_holding", f"{ctx.task.actor} is not holding {wanted or 'anything'}{where}")
            memory.prop = held[0]
        return super().step(ctx)

    def held(self, ctx: ActionContext) -> str:
        """The name of the prop that it acts on."""
        return ctx.memory(self.Memory).prop

    def _is_in_hand(self, ctx: ActionContext, name: str) -> bool:
        own = hands.NAMES[prop_orders.order_of(ctx.board, name).hand]
        return self.hand in (None, own) or _prop(ctx, name).carry == "hugged"

    def source(self, ctx: ActionContext) -> ClipSource:
        return handling_clip(ctx, ctx.task.actor, self.held(ctx))

    def choose_hand(self, ctx: ActionContext) -> int:
        return prop_orders.order_of(ctx.board, self.held(ctx)).hand


class Give(_WithProp):
    """Goes up to someone and hands over a `prop`, by default the last one taken. The other reaches out unasked."""

    target: Named | str
    prop: Named | str | None = None
    name_fields: ClassVar[dict[str, str]] = {"target": "actor", "prop": "prop"}
    needs: ClassVar[Needs] = ("hand or jaw",)

    class Memory(_WithProp.Memory):
        their_hand: int = 0
        meeting: Point | None = None  # of the two hands

    def check_body(self, world: World, actor: str, name: str) -> None:
        super().check_body(world, actor, name)
        needs.require(world, name_in(self.target), self.needs, "take what it is given")

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        other, prop = name_in(self.target), _prop(ctx, self.held(ctx))
        return full_hands(ctx, other, prop) or ctx.ensure(Meet(other, tuning.GIVING_GAP + prop.size[0] / 8))

    def on_clip_start(self, ctx: ActionContext) -> None:
        other, memory = name_in(self.target), ctx.memory(self.Memory)
        memory.their_hand = hands.free_hand(ctx.board, other) or 0
        memory.meeting = join_in(ctx, other, handling_clip(ctx, other, memory.prop), memory.their_hand)

    def aim(self, ctx: ActionContext) -> Floats:
        return np.array(ctx.memory(self.Memory).meeting)

    def aim_depth(self, ctx: ActionContext) -> float:
        return depth_between(ctx, name_in(self.target))

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        other, memory = name_in(self.target), ctx.memory(self.Memory)
        their_wrist = ctx.board[c.JOINTS][ctx.world.rows[other], WRISTS[memory.their_hand]]
        if self.misses(ctx) or math.dist(their_wrist, self.aim(ctx)) > tuning.CONTACT * ctx[c.HEIGHT]:
            return Failed("unreachable", f"{other} did not take {memory.prop}")
        prop_orders.hand_over(ctx.board, memory.prop, other, memory.their_hand)
        ctx.emit("gave", other=other, prop=memory.prop)
        return None


class Drop(_WithProp):
    """Lets a prop fall, by default the last one taken, or goes and puts it down `on` another."""

    target: Named | str | None = None
    on: Named | str | None = None
    name_fields: ClassVar[dict[str, str]] = {"target": "prop", "on": "prop"}
    prop_field: ClassVar[str] = "target"
    needs: ClassVar[Needs] = ("hand or jaw",)

    class Memory(_WithProp.Memory):
        x: float | None = None  # where the hand would have reached when it set out
        spot: Point | None = None  # for the prop's middle, from the middle of the one that it goes on

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        if self.on:
            ctx.memory(self.Memory).spot = None
            return self.step_into_range(ctx, tuning.GRAB_GAP)
        prop_orders.set_free(ctx.board, self.held(ctx))
        ctx.emit("dropped", other=self.held(ctx))
        return Done()

    def aim(self, ctx: ActionContext) -> Floats:
        prop = _prop(ctx, self.held(ctx))
        facing = ctx.goal(StepUpTo).memory(StepUpTo.Memory).way or ctx.side
        side = facing if prop.turns else prop.facing
        return np.add(self.place(ctx), (side * prop.grip[0], prop.grip[1]))

    def aim_depth(self, ctx: ActionContext) -> float:
        return ctx.depth_of(self.on)

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        assert self.on
        name, under = self.held(ctx), name_in(self.on)
        if self.misses(ctx):
            return Failed("unreachable", f"the top of {under} is out of reach")
        physical = prop_orders.order_of(ctx.board, under).free and _prop(ctx, name).loose and _prop(ctx, under).loose
        place = prop_orders.room_on(ctx.board, under, name, self.place(ctx)[0])  # another hand may have been quicker
        prop_orders.put_at(ctx.board, name, place, self.aim_depth(ctx), tuning.SETTLING_S, free=physical)
        ctx.emit("dropped", other=name)
        return None

    def place(self, ctx: ActionContext) -> Point:
        """The prop's middle, on the nearest part of the top that had room for it when the hand set out."""
        assert self.on
        memory, (x, y, *_) = ctx.memory(self.Memory), pose_of(ctx.world, name_in(self.on))
        if memory.x is None:
            memory.x = ctx.root[0] + math.sin(ctx[c.YAW]) * tuning.GRAB_GAP * ctx[c.HEIGHT]
        if memory.spot is None:
            room_x, room_y = prop_orders.room_on(ctx.board, name_in(self.on), memory.prop, memory.x)
            memory.spot = room_x - x, room_y - y
        return x + memory.spot[0], y + memory.spot[1]


class Throw(_WithProp):
    """Throws a `prop`, by default the last one taken, at someone or something. `speed` is along the way there."""

    target: Target | None = None
    prop: Named | str | None = None
    speed: Annotated[float, Meta(ge=1, le=limits.PUSH_M_S / 2, description="in metres a second")] = tuning.THROW_M_S
    depth: TargetDepth = None
    name_fields: ClassVar[dict[str, str]] = {"target": "thing", "prop": "prop"}

    def takes_legs(self, ctx: ActionContext) -> bool:
        return False

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        if ctx.layers.clip(Layer.BODY) or ctx[c.GOAL_SPEED]:
            return None
        return turn_to(ctx, bearing_of(ctx, self.aim(ctx)[0], self.aim_depth(ctx)))

    def source(self, ctx: ActionContext) -> ClipSource:
        return handling_clip(ctx, ctx.task.actor, self.held(ctx), ("throw", "heave"))

    def aim(self, ctx: ActionContext) -> Floats:
        if isinstance(self.target, float):
            return np.array([self.target, ctx.root[1]])
        if self.target is None or (isinstance(self.target, Named) and self.target.actor == self.held(ctx)):
            return np.add(ctx.root, (ctx.side * tuning.IDLE_THROW * ctx[c.HEIGHT], 0))
        return point_of(ctx, self.target)

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        name = self.held(ctx)
        way = self.aim(ctx) - pose_of(ctx.world, name)[:2]
        depth = self.aim_depth(ctx)
        seconds = max(math.hypot(*way, depth - ctx.depth) / self.speed, tuning.SHORTEST_FLIGHT_S)
        velocity = way / seconds + (0, GRAVITY_M_S2 * seconds / 2)
        velocity *= min(limits.PUSH_M_S / float(np.hypot(*velocity)), 1)
        spin = -math.copysign(tuning.THROW_SPIN_RAD_S, way[0])
        prop_orders.throw(ctx.board, name, tuple(velocity.tolist()), spin, depth, seconds)
        ctx.emit("threw", other=name)
        return None


def _prop(ctx: ActionContext, name: str) -> Prop:
    return ctx.world.records(PROPS)[name]


def handling_clip(ctx: ActionContext, actor: str, name: str, clips: tuple[str, str] = ("grab", "lift")) -> ClipSource:
    """The first of the `clips` for a prop that takes one hand, and the second for one that takes both."""
    span = prop_orders.span_of(ctx.board, actor, _prop(ctx, name))
    return ClipSource(name=clips[span > 0], span=span)


def full_hands(ctx: ActionContext, actor: str, prop: Prop, hand: WhichHand | None = None) -> Failed | None:
    """Fails if that actor cannot take the prop, in that `hand` if one is given."""
    needs_both = prop.carry == "hugged"
    if hands.free_hand(ctx.board, actor) is None or (needs_both and hands.full(ctx.board, actor)):
        return Failed("hands_full", f"{actor} has no hand to spare")
    is_full = hands.free_hand(ctx.board, actor, hand) is None
    return Failed("hands_full", f"{actor}'s {hand} hand is full") if is_full else None
