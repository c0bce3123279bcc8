"""Blows, and the handshake."""

import math
from typing import Annotated, ClassVar, Self

import numpy as np
from msgspec import Meta, structs

from stickstage.kinematics import balance
from stickstage.kinematics.skeleton import Bone, Joint, Limb, limb_lengths
from stickstage.protocol import columns as c
from stickstage.protocol import limits
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import ClipSource, Layer
from stickstage.protocol.scene import Point, Seconds
from stickstage.protocol.tables import CAST, PROPS
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.contact.aiming import WRISTS, Aimed, depth_between, join_in
from stickstage.services.action_runner.actions.contact.positioning import Meet
from stickstage.services.action_runner.actions.falling import upset
from stickstage.services.action_runner.actions.outcomes import Done, Failed, Outcome, Running
from stickstage.services.action_runner.state import hands, prop_orders
from stickstage.services.action_runner.state.layers import clip_of
from stickstage.services.action_runner.state.locations import pose_of

_SPINE = [Joint.HIP, Joint.NECK, Joint.HEAD]
_SPINE_SAMPLES = 13
_HEAD_FROM = 1.3  # along the spine, as in BlowTuning.part
_ANKLES = (Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE)


class _Blow(Aimed):
    """Its clip and its tuning have its action's name."""

    target: Named | str
    force: Annotated[float, Meta(gt=0, le=10, description="times the usual")] = 1.0
    strikes_with: ClassVar[tuple[Joint, Joint]] = WRISTS

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        if (other := ctx.world.records(CAST).get(name_in(self.target))) and other.scenery:
            return Failed("missed", f"{name_in(self.target)} is scenery, which nothing touches")
        gap = tuning.BLOWS[ctx.task.action].gap * self._limb(ctx)[1] / ctx[c.HEIGHT]
        return self.step_into_range(ctx, gap, may_sit=False)

    def _limb(self, ctx: ActionContext) -> tuple[float, float]:
        """Of the limb that strikes, in metres: the height from which it hangs in one who stands, and its length."""
        bones = ctx.board[c.BONE_LENGTH][ctx.row]
        arm, leg = limb_lengths(bones)[[Limb.RIGHT_ARM, Limb.RIGHT_LEG]].tolist()
        return (leg + float(bones[Bone.TORSO]), arm) if self.strikes_with == WRISTS else (leg, leg)

    def aim(self, ctx: ActionContext) -> Floats:
        """The near side of the part that the blow is for, or of the highest that it can reach."""
        board, name, blow = ctx.board, name_in(self.target), tuning.BLOWS[ctx.task.action]
        hangs_from, length = self._limb(ctx)
        highest = ctx.root[1] + hangs_from + blow.highest * length
        if (row := ctx.world.rows.get(name)) is None:
            x, y, *_ = pose_of(ctx.world, name)
            radius = ctx.world.records(PROPS)[name].size[0] / 2
        else:
            spine, parts = board[c.JOINTS][row, _SPINE], np.linspace(0, blow.part, _SPINE_SAMPLES)
            points = np.column_stack([np.interp(parts, range(len(_SPINE)), axis) for axis in spine.T])
            chosen = (points[:, 1] <= highest).nonzero()[0].max(initial=0)
            x, y = points[chosen]
            radius = board[c.BONE_RADIUS][row, Bone.HEAD if parts[chosen] > _HEAD_FROM else Bone.TORSO]
        return np.array([x - np.copysign(radius, x - ctx.root[0]), min(y, highest)])

    def take_effect(self, ctx: ActionContext) -> Failed | None:
        name, blow = name_in(self.target), tuning.BLOWS[ctx.task.action]
        if self.misses(ctx, self.strikes_with):
            return Failed("missed", f"{name} was out of reach")
        strike = _strike_actor if name in ctx.world.rows else _strike_prop
        strike(ctx, name, np.array([ctx.side, blow.lift]), blow.m_s * self.force)
        return None


class Punch(_Blow):
    """Steps into range and punches. The usual `force` staggers, and 2 knocks down."""


class Kick(_Blow):
    """Steps into range and kicks. The usual `force` knocks down, and 0.3 only staggers."""

    strikes_with: ClassVar[tuple[Joint, Joint]] = _ANKLES


class Push(_Blow):
    """Steps into range and shoves with both hands. The usual `force` knocks down, and 0.3 only staggers."""


def _strike_actor(ctx: ActionContext, name: str, way: Floats, speed: float) -> None:
    board, row, along = ctx.board, ctx.world.rows[name], tuning.BLOWS[ctx.task.action].part
    speed *= float(np.clip(ctx[c.HEIGHT] / board[c.HEIGHT][row], *tuning.HEIGHT_ADVANTAGE))
    board.emit("collided", actor=name, other=ctx.task.actor, speed=round(speed, 3), action=ctx.task.action)
    upset(ctx, row, way * speed, balance.BLOW, c.BodyPart.HEAD if along > _HEAD_FROM else c.BodyPart.TRUNK)


def _strike_prop(ctx: ActionContext, name: str, way: Floats, speed: float) -> None:
    ctx.emit("collided", other=name, speed=round(speed, 3), action=ctx.task.action)
    prop = ctx.world.records(PROPS)[name]
    if not (prop.solid or prop.screen or prop.mass > tuning.HEAVIEST_STRUCK_KG):
        lightness = np.sqrt(tuning.STRUCK_KG / max(prop.mass, tuning.LIGHTEST_STRUCK_KG))
        velocity = way * min(speed * float(lightness), limits.PUSH_M_S / 2)
        prop_orders.set_free(ctx.board, name, tuple(velocity.tolist()), -way[0] * tuning.THROW_SPIN_RAD_S / 2)


class Handshake(Aimed):
    """Goes up to someone, by default whoever is nearest, and shakes hands. The other reaches out unasked."""

    duration: Seconds | str | None = None
    target: Named | str | None = None
    name_fields: ClassVar[dict[str, str]] = {"target": "actor"}

    class Memory(Aimed.Memory):
        nearest: str | None = None  # who was nearest when it began, or "" if nobody was near
        joined: bool = False  # the other began it, and is playing both halves
        meeting: Point | None = None  # of the two hands

    def normalised(self) -> Self:
        return structs.replace(self, duration=None, target=self.duration) if isinstance(self.duration, str) else self

    def get_ready(self, ctx: ActionContext) -> Outcome | None:
        memory = ctx.memory(self.Memory)
        for layer in (Layer.GESTURE, Layer.SECOND_GESTURE):
            if ctx.layers.source(layer) == ClipSource(name="handshake"):
                memory.joined = True
                return Running(ctx.layers.seconds_left(layer))
        if memory.joined:
            return Done()
        return ctx.ensure(Meet(other, tuning.HANDSHAKE_GAP)) if (other := self._other(ctx)) else None

    def on_clip_start(self, ctx: ActionContext) -> None:
        if other := self._other(ctx):
            source = self.source(ctx)
            their_hand = hands.leading_hand(ctx.board, other, clip_of(ctx.world, source))
            ctx.memory(self.Memory).meeting = join_in(ctx, other, source, their_hand, self.cycles())

    def cycles(self) -> float:
        seconds = self.duration if isinstance(self.duration, float) else tuning.HANDSHAKE_S
        return max(round((seconds - tuning.HANDSHAKE_ENDS_S) / tuning.HANDSHAKE_CYCLE_S), 1)

    def aim(self, ctx: ActionContext) -> Floats:
        if self._other(ctx) and (meeting := ctx.memory(self.Memory).meeting):
            return np.array(meeting)
        across = math.sin(ctx[c.YAW]) - math.cos(ctx[c.YAW]) / 2  # from the front, to its own right
        ahead = (across * tuning.HANDSHAKE_GAP / 2, -tuning.MEETING_BELOW_NECKS)
        place: Floats = ctx.board[c.JOINTS][ctx.row, Joint.NECK] + np.array(ahead) * ctx[c.HEIGHT]
        return place

    def aim_depth(self, ctx: ActionContext) -> float:
        if other := self._other(ctx):
            return depth_between(ctx, other)
        return ctx.depth - math.cos(ctx[c.YAW]) * tuning.HANDSHAKE_GAP / 2 * ctx[c.HEIGHT]

    def _other(self, ctx: ActionContext) -> str | None:
        """Whose hand it shakes, if anyone's."""
        if self.target:
            return name_in(self.target)
        memory = ctx.memory(self.Memory)
        if memory.nearest is None:
            gaps = np.hypot(np.hypot(*(ctx.board[c.ROOT] - ctx.root).T), ctx.board[c.DEPTH] - ctx.depth)
            gaps[ctx.row] = np.inf
            is_near = gaps.min() < tuning.GREETING_RANGE * ctx[c.HEIGHT]
            memory.nearest = ctx.world.names[gaps.argmin()] if is_near else ""
        return memory.nearest if memory.nearest in ctx.world.rows else None
