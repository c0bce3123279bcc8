"""What the camera can be told in a beat."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct, structs

from stickstage.protocol import film_time
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.scene.values import Seconds
from stickstage.protocol.tables import ONLY
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions.arguments import Named, Target
from stickstage.services.action_runner.actions.base import Action, ActionContext
from stickstage.services.action_runner.actions.outcomes import Outcome, done_in
from stickstage.services.action_runner.state.shots import SHAKE, SHOT, VIEWPOINT, CameraShot, Shake, ShotKind

SLOWEST = 0.05  # at which a live stage still shows three ticks a second


class _CameraMove(Action):
    """Glides the camera into a shot. Each has a `duration` field, after its main argument."""

    kind: ClassVar[ShotKind]

    class Memory(Struct):
        seconds: float | None = None  # of the glide, once it has begun

    def shot(self, ctx: ActionContext, was: tuple[float, ...]) -> CameraShot:
        """The shot to glide into, from the viewpoint that the camera `was` at."""
        return CameraShot(kind=self.kind, subject=next(self.names(), ""))

    def step(self, ctx: ActionContext) -> Outcome:
        memory, tick = ctx.memory(self.Memory), ctx.world.tick
        if memory.seconds is None:
            is_opening_shot = not tick and self.kind != "pan"  # which is there from the first frame
            memory.seconds = 0.0 if is_opening_shot else float(structs.asdict(self)["duration"])
            was = ctx.board.get(VIEWPOINT, ONLY) or (0.0, 0.0, 1.0)
            ctx.board.put(SHOT, ONLY, structs.replace(self.shot(ctx, was), was=was, tick=tick, seconds=memory.seconds))
        return done_in(ctx.time_left(memory.seconds))


class Follow(_CameraMove):
    """Keeps one actor or prop in the picture, and no other. Each move takes `duration`, and 0 is a cut."""

    target: Named | str
    duration: Seconds = tuning.CAMERA_MOVE_S
    kind: ClassVar[ShotKind] = "follow"


class CloseUp(Follow):
    """Moves in on an actor's head and chest, or on a prop."""

    kind: ClassVar[ShotKind] = "close_up"


class Wide(_CameraMove):
    """Pulls back to show every actor and prop."""

    duration: Seconds = tuning.CAMERA_MOVE_S
    kind: ClassVar[ShotKind] = "wide"


class Auto(Wide):
    """Goes back to the scene's own camera."""

    kind: ClassVar[ShotKind] = "auto"


class Pan(_CameraMove):
    """Slides to an x, a point or someone, at the same size, and holds still there."""

    target: Target
    duration: Seconds = tuning.PAN_S
    kind: ClassVar[ShotKind] = "pan"

    def shot(self, ctx: ActionContext, was: tuple[float, ...]) -> CameraShot:
        x, y = ctx.place_of(self.target)
        return CameraShot(kind="pan", place=(x, was[1] if y is None else y, was[2]))


class ShakeCamera(Action):
    """Shakes the picture."""

    duration: Seconds = tuning.SHAKE_FOR_S
    strength: Annotated[float, Meta(ge=0, le=10)] = 1.0

    class Memory(Struct):
        begun: bool = False

    def step(self, ctx: ActionContext) -> Outcome:
        memory = ctx.memory(self.Memory)
        if not memory.begun:
            memory.begun = True
            ctx.board.put(SHAKE, ONLY, Shake(ctx.world.tick, self.duration, self.strength))
        return done_in(ctx.time_left(self.duration))


class SlowMotion(Action):
    """Plays the picture and the sound at `speed`, for `duration` of the stage's time. The film gets longer."""

    speed: Annotated[float, Meta(ge=SLOWEST, le=1, description="times the usual")] = 0.25
    duration: Seconds = 1.0

    class Memory(Struct):
        begun: bool = False

    def least_seconds(self) -> float:
        return self.duration

    def step(self, ctx: ActionContext) -> Outcome:
        memory, tick, left = ctx.memory(self.Memory), ctx.world.tick, ctx.time_left(self.duration)
        if not memory.begun:
            memory.begun = True
            slowed = film_time.SlowMotion(tick, tick + round(left * TICK_RATE), self.speed)
            ctx.board.put(film_time.SLOW_MOTION, ONLY, slowed)
        return done_in(left)
