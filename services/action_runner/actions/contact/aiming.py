"""Actions whose clip has a hand or a foot aimed at something, and which take effect at the clip's `moment`."""

import math
from typing import ClassVar

import numpy as np
from msgspec import Struct

from stickstage.kinematics.skeleton import Joint
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import ClipSource, Layer
from stickstage.protocol.scene.props import WhichHand
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, Target, TargetDepth, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.contact.positioning import StepUpTo
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.going.turning import bearing_of, turn_to
from stickstage.services.action_runner.actions.outcomes import NEXT_TICK, Done, Failed, Outcome, Running, done_in
from stickstage.services.action_runner.state import hands, headings
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.layers import Layers, clip_of
from stickstage.services.action_runner.state.locations import pose_of

WRISTS = (Joint.LEFT_WRIST, Joint.RIGHT_WRIST)


class Aimed(Action):
    """Gets ready, plays a clip, aims it every tick until its moment, takes effect, and lets the clip run out."""

    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False

    class Memory(Struct):
        layer: Layer | None = None  # while the clip is playing
        hand: int = 1  # the left is 0
        moment: float = 0.0  # in the clip's seconds
        has_acted: bool = False

    def check_body(self, world: World, actor: str, name: str) -> None:
        super().check_body(world, actor, name)
        if hand := getattr(self, "hand", None):
            needs.require(world, actor, ("hand",), f"{name} with; leave out `hand: {hand}`")

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        """Returns None once the clip can begin."""
        return None

    def clip_name(self, ctx: ActionContext) -> str:
        return ctx.task.action

    def source(self, ctx: ActionContext) -> ClipSource:
        return ClipSource(name=self.clip_name(ctx))

    def choose_hand(self, ctx: ActionContext) -> int:
        """Which hand does what the clip's right one does. The left is 0."""
        return hands.leading_hand(ctx.board, ctx.task.actor, clip_of(ctx.world, self.source(ctx)))

    def cycles(self) -> float:
        """How often the clip goes round its loop."""
        return 1

    def on_clip_start(self, ctx: ActionContext) -> None:
        """Called as the clip begins, and again if it begins afresh after a pause."""

    def aim(self, ctx: ActionContext) -> Floats:
        """The point that the hand or the foot goes to."""
        raise NotImplementedError

    def aim_depth(self, ctx: ActionContext) -> float:
        """The depth of that point: by default, that of its `target`."""
        return ctx.depth_of(getattr(self, "target", None), getattr(self, "depth", None))

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        """Does what the action is for, once, at the clip's moment."""
        return None

    def step(self, ctx: ActionContext) -> Outcome:
        memory, layers = ctx.memory(self.Memory), ctx.layers
        if memory.layer is None:
            if outcome := Done() if memory.has_acted else self.get_ready(ctx):
                return outcome
            self.on_clip_start(ctx)
            source = self.source(ctx)
            clip = clip_of(ctx.world, source)
            memory.layer = Layer.BODY if clip.needs_legs else layers.free_for_gesture()
            memory.hand, memory.moment = self.choose_hand(ctx), clip.moment
            blend_s = min(tuning.BLEND_S, tuning.BLEND_BEFORE_MOMENT * clip.moment)
            layers.play(memory.layer, source, cycles=self.cycles(), swap=not memory.hand, blend_s=blend_s)
        if not memory.has_acted:
            layers.aim(memory.layer, self.aim(ctx), self.aim_depth(ctx))
            if layers.played(memory.layer) < memory.moment:
                return NEXT_TICK
            memory.has_acted = True
            if failure := self.take_effect(ctx):
                return failure
        return done_in(layers.seconds_left(memory.layer))

    def stop(self, ctx: ActionContext) -> None:
        memory = ctx.memory(self.Memory)
        if memory.layer is not None:
            ctx.layers.stop(memory.layer)
            memory.layer = None
        elif self.takes_legs(ctx):
            travel.halt(ctx)

    def step_into_range(self, ctx: ActionContext, gap: float, *, may_sit: bool = True) -> Running | Failed | None:
        """Returns None once the actor faces what it aims at, from about `gap` heights."""
        x, y = self.aim(ctx).tolist()
        return ctx.ensure(StepUpTo(x, y, gap, may_sit, self.aim_depth(ctx), next(self.names(), "")))

    def misses(self, ctx: ActionContext, ends: tuple[Joint, Joint] = WRISTS) -> bool:
        """Whether the hand, or that side's one of a left and a right joint, is not where it was aimed."""
        place = ctx.board[c.JOINTS][ctx.row, ends[ctx.memory(self.Memory).hand]]
        too_deep = abs(self.aim_depth(ctx) - ctx.depth) > tuning.REACH_IN_DEPTH * ctx[c.HEIGHT]
        return too_deep or math.dist(place, self.aim(ctx)) > tuning.CONTACT * ctx[c.HEIGHT]


def point_of(ctx: ActionContext, target: Target) -> Floats:
    """A person's chest, a creature's head, a prop's middle, or a place. A bare x is at the actor's shoulder."""
    world, joints = ctx.world, ctx.board[c.JOINTS]
    if not isinstance(target, Named | str):
        return np.array(target if isinstance(target, tuple) else (target, joints[ctx.row, Joint.NECK, 1]))
    if (row := world.rows.get(name_in(target))) is None:
        return np.array(pose_of(world, name_in(target))[:2])
    if creature_of(world, name_in(target)):
        return np.array(joints[row, Joint.HEAD])
    chest: Floats = 0.8 * joints[row, Joint.NECK] + 0.2 * joints[row, Joint.HIP]
    return chest


def depth_between(ctx: ActionContext, other: str) -> float:
    """At which the hands of two actors meet."""
    return (ctx.depth + ctx.depth_of(other)) / 2


def join_in(ctx: ActionContext, other: str, source: ClipSource, hand: int, cycles: float = 1) -> Point:
    """Has another actor play its half of a clip, whatever else it is doing. Returns where their hands will meet."""
    rows = [ctx.row, ctx.world.rows[other]]
    heights = ctx.board[c.HEIGHT][rows]
    between_necks = np.average(ctx.board[c.JOINTS][rows, Joint.NECK], axis=0, weights=heights[::-1])
    meeting = between_necks - (0, tuning.MEETING_BELOW_NECKS * heights.min())
    layers = Layers(ctx.board, rows[1])
    layer = layers.free_for_gesture()
    layers.play(layer, source, cycles=cycles, swap=not hand)
    layers.aim(layer, meeting, depth_between(ctx, other))
    return float(meeting[0]), float(meeting[1])


class _HoldAim(Aimed):
    """The hand stays aimed for `duration`, and follows a target that moves."""

    target: Target
    duration: Seconds = tuning.AIM_S
    hand: WhichHand | None = None
    depth: TargetDepth = None

    class Memory(Aimed.Memory):
        way: float | None = None  # the yaw that it is turning to

    def takes_legs(self, ctx: ActionContext) -> bool:
        return False

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        """One who stands with its back to the target turns round."""
        memory = ctx.memory(self.Memory)
        x, depth = float(self.aim(ctx)[0]), self.aim_depth(ctx)
        is_far = math.hypot(x - ctx.root[0], depth - ctx.depth) > tuning.LEAST_TO_TURN * ctx[c.HEIGHT]
        behind = is_far and abs(self._turn_to_target(ctx)) > tuning.BEHIND
        if behind and memory.way is None and not (ctx.layers.clip(Layer.BODY) or ctx[c.GOAL_SPEED]):
            memory.way = bearing_of(ctx, x, depth)
        return None if memory.way is None else turn_to(ctx, memory.way)

    def choose_hand(self, ctx: ActionContext) -> int:
        """The right, unless the target is well to the actor's left. An empty hand comes before a full one."""
        if self.hand:
            return int(self.hand == "right")
        nearer = int(not tuning.TO_THE_LEFT[0] < self._turn_to_target(ctx) < tuning.TO_THE_LEFT[1])
        return 1 - nearer if hands.contents(ctx.board, ctx.task.actor).keys() == {nearer} else nearer

    def _turn_to_target(self, ctx: ActionContext) -> float:
        return headings.turn_between(ctx[c.GOAL_FACING], bearing_of(ctx, self.aim(ctx)[0], self.aim_depth(ctx)))

    def cycles(self) -> float:
        return self.duration  # these clips' loops last a second

    def aim(self, ctx: ActionContext) -> Floats:
        return point_of(ctx, self.target)

    def step(self, ctx: ActionContext) -> Outcome:
        outcome, layer = super().step(ctx), ctx.memory(self.Memory).layer
        if isinstance(outcome, Running) and layer is not None and isinstance(self.target, Named | str):
            ctx.layers.aim(layer, self.aim(ctx), self.aim_depth(ctx))
            return NEXT_TICK
        return outcome


class PointAt(_HoldAim):
    """Points at someone, a prop or a place, for `duration`. One who wields something points with that."""

    def clip_name(self, ctx: ActionContext) -> str:
        return "point_at" if self._wielding_hand(ctx) is None else "thrust"

    def choose_hand(self, ctx: ActionContext) -> int:
        return super().choose_hand(ctx) if (hand := self._wielding_hand(ctx)) is None else hand

    def _wielding_hand(self, ctx: ActionContext) -> int | None:
        held = hands.contents(ctx.board, ctx.task.actor)
        allowed = (hand for hand in held if self.hand in (None, hands.NAMES[hand]))
        return max((hand for hand in allowed if held[hand].carry == "wielded"), default=None)


class ReachFor(_HoldAim):
    """Puts a hand on someone, a prop or a point for `duration`, stooping if it must. It does not walk there."""
