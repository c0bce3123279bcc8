"""The handshake."""

import math
from typing import ClassVar, Self

import numpy as np
from msgspec import structs

from stickstage.kinematics.skeleton import Joint
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import ClipSource, Layer
from stickstage.protocol.records.doors import rows_off_stage
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.contact.aiming import Aimed, depth_between, join_in
from stickstage.services.action_runner.actions.contact.positioning import Meet
from stickstage.services.action_runner.actions.outcomes import Done, Outcome, Running
from stickstage.services.action_runner.state import hands
from stickstage.services.action_runner.state.creatures import creatures_layouts
from stickstage.services.action_runner.state.layers import clip_of


class Handshake(Aimed):
    """Goes up to someone, by default whoever is nearest, and shakes hands. The other reaches out unasked."""

    duration: Seconds | str | None = None
    target: Named | str | None = None
    name_fields: ClassVar[dict[str, str]] = {"target": "actor"}
    is_for_people: ClassVar[bool] = True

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
            creatures = (ctx.world.rows[name] for name in creatures_layouts(ctx.world))
            gaps[[ctx.row, *rows_off_stage(ctx.world), *creatures]] = np.inf
            is_near = gaps.min() < tuning.GREETING_RANGE * ctx[c.HEIGHT]
            memory.nearest = ctx.world.names[gaps.argmin()] if is_near else ""
        return memory.nearest if memory.nearest in ctx.world.rows else None
