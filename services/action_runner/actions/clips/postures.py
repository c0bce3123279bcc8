"""Sitting, posing and standing up again."""

from typing import Annotated, ClassVar, Self

import msgspec
import numpy as np
from msgspec import structs

from stickstage.formats.motion.flat_clip import FlatPose
from stickstage.formats.studio.names import POSE_PRESETS, read_name
from stickstage.kinematics.clips import Clip
from stickstage.kinematics.skeleton import Bone
from stickstage.kinematics.steering.inputs import Aim
from stickstage.kinematics.terrain import is_near
from stickstage.protocol import columns as c
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.acting import ClipSource, Layer
from stickstage.protocol.scene.script import SPREAD
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.protocol.schemas import keywords
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.arguments import Named, name_in
from stickstage.services.action_runner.actions.base import Action, ActionContext, StandUp
from stickstage.services.action_runner.actions.clips.gestures import Gesture
from stickstage.services.action_runner.actions.clips.root_motion import leg_length
from stickstage.services.action_runner.actions.going.travel import Pace, Travel
from stickstage.services.action_runner.actions.needs import ANY_BODY, Needs
from stickstage.services.action_runner.actions.outcomes import Failed, Outcome, Running, done_in
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.locations import pose_of, size_of, whole_of


class Sit(Gesture):
    """Sits on the floor, or goes and sits `on` a prop, until told to stand or walk."""

    duration: Seconds | str | None = None  # type: ignore[assignment]
    on: Named | str | None = None
    name_fields: ClassVar[dict[str, str]] = {"on": "prop"}

    class Memory(Gesture.Memory):
        facing: float | None = None  # the way that it will sit

    def normalised(self) -> Self:
        return structs.replace(self, duration=None, on=self.duration) if isinstance(self.duration, str) else self

    def source(self, world: World, name: str) -> ClipSource:
        return ClipSource(name="sit_on") if self.on else super().source(world, name)

    def check_body(self, world: World, actor: str, name: str) -> None:
        creature, prop = creature_of(world, actor), world.records(PROPS).get(whole_of(world, name_in(self.on or "")))
        if creature and prop and not prop.solid and not needs.has(creature.skeleton, "wings"):
            cause = f"sits only where it can stand; make {name_in(self.on or '')} `solid`, or leave out `on`"
            raise needs.unable(creature.skeleton, actor, cause)
        super().check_body(world, actor, name)

    def start_in(self, ctx: ActionContext) -> None:
        if ctx.creature and self.on and not ctx.world.records(PROPS)[whole_of(ctx.world, name_in(self.on))].solid:
            raise InputError("a creature can start only on a prop that is `solid`; have it fly there", ctx.task.path)
        super().start_in(ctx)

    def takes_part(self, argument: str) -> bool:
        return True

    def seat(self, ctx: ActionContext) -> Point | None:
        if not self.on or ctx.creature:
            return None
        prop = ctx.world.records(PROPS).get(name_in(self.on))
        x, y, _, side = pose_of(ctx.world, name_in(self.on))
        across, up = prop.seat or prop.resting_place() if prop else (0, size_of(ctx.world, name_in(self.on))[1] / 2)
        return x + side * across, y + up + float(ctx.board[c.BONE_RADIUS][ctx.row, Bone.LEFT_UPPER_LEG])

    def get_ready(self, ctx: ActionContext, clip: Clip) -> Running | Failed | None:
        if not (self.on and (seat := self.seat(ctx))):
            return super().get_ready(ctx, clip)
        seat_now, depth = ctx.layers[Layer.BODY].seat[0], ctx.depth_of(self.on)
        is_there = np.allclose(seat_now, (*seat, 1), atol=tuning.SAME_SEAT_M) and is_near(depth, ctx.depth)
        if ctx.layers.source(Layer.BODY) and is_there:
            return None
        if outcome := ctx.ensure(StandUp()):
            return outcome
        memory, name = ctx.memory(self.Memory), name_in(self.on)
        if memory.facing is None:  # the way that a chair faces, or away from anything else
            is_chair = ctx.world.records(PROPS)[whole_of(ctx.world, name)].seat
            memory.facing = float(np.sign(pose_of(ctx.world, name)[3] if is_chair else ctx.root[0] - seat[0] or 1))
        hip_when_seated = clip.hip_at(np.array(clip.cycle[:1]))[0, 2]
        x = float(seat[0] - memory.facing * leg_length(ctx) * hip_when_seated)
        return ctx.ensure(Travel(Pace.of(ctx), x, seat[1], memory.facing, depth, name, Aim.EXACT))


class TakePose(Gesture):
    """Takes a studio pose preset, or `markers` as in a clip's key, until told to stand or walk."""

    markers: Annotated[FlatPose | str | None, keywords({SPREAD: True})] = None
    main: ClassVar[str] = "markers"

    def source(self, world: World, name: str) -> ClipSource:
        if isinstance(self.markers, str):
            return ClipSource(preset=read_name(self.markers, "pose", POSE_PRESETS, ()))
        given = msgspec.to_builtins(self.markers or FlatPose())
        if not (key := {name: value for name, value in given.items() if value not in (None, [], {})}):
            raise InputError("say which pose, as in {pose: hands-on-hips} or {pose: {right_hand: [0.7, 0.7]}}")
        return ClipSource(key=key)


class Stand(Action):
    """Gets up from a posture, or leaves a pose."""

    needs_legs: ClassVar[bool] = True
    needs: ClassVar[Needs] = ANY_BODY

    def step(self, ctx: ActionContext) -> Outcome:
        return done_in(ctx.time_left(tuning.BLEND_S))
