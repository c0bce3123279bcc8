"""Plays a built-in gesture, or one of the user's own clips."""

from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

from stickstage.kinematics.clips import BodyClip, Clip, FlatClip, Front, SeenFrom
from stickstage.protocol import columns as c
from stickstage.protocol.columns import Mood
from stickstage.protocol.errors import InputError, Problem
from stickstage.protocol.records.acting import FOR_EVER, ClipSource, Layer
from stickstage.protocol.scene.props import WhichHand
from stickstage.protocol.scene.values import Point, Seconds
from stickstage.protocol.tables import SETTINGS
from stickstage.protocol.tasks import Lane
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.actions import needs
from stickstage.services.action_runner.actions.attention import set_mood
from stickstage.services.action_runner.actions.base import Action, ActionContext, StandUp
from stickstage.services.action_runner.actions.clips import root_motion
from stickstage.services.action_runner.actions.clips.schedule import Schedule
from stickstage.services.action_runner.actions.going import travel
from stickstage.services.action_runner.actions.needs import ANY_BODY, Needs
from stickstage.services.action_runner.actions.outcomes import (
    UNTIL_SETTLED,
    Done,
    Failed,
    Outcome,
    Running,
    done_in,
    in_whole_ticks,
)
from stickstage.services.action_runner.state import hands, headings
from stickstage.services.action_runner.state.creatures import creature_of, skeleton_of
from stickstage.services.action_runner.state.layers import clip_of, source_for

Repeat = Annotated[int, Meta(ge=1, le=10_000)]


class Gesture(Action):
    """A gesture lasts for `duration`, or `repeat` cycles, or `until` the rest of the beat is done.

    `speed` and `strength` multiply its pace and its size, and `hand: left` mirrors it. Without a `hand`, it
    suits what the actor holds.
    """

    duration: Seconds | None = None
    repeat: Repeat | None = None
    until: Literal["beat"] | None = None
    speed: Annotated[float, Meta(ge=0.1, le=10)] = 1.0
    strength: Annotated[float, Meta(ge=0, le=2)] = 1.0
    hand: WhichHand | None = None
    needs_legs: ClassVar[bool] = True
    stands_first: ClassVar[bool] = False
    opens_in_pose: ClassVar[bool] = False  # a scene that begins with this shows its first key, as a capture wants
    needs: ClassVar[Needs] = ANY_BODY

    class Memory(Struct):
        layer: Layer | None = None  # once the clip is playing
        began: int = 0  # the tick at which it did, or its latest pass
        beat: int | None = None  # that was under way then
        mood_before: Mood | None = None  # if the clip has set its own
        mood_strength_before: float = 1.0
        passes: int = 0  # that have ended
        leaving: bool = False  # it is playing what comes after its loop
        hand: int | None = None  # that plays the clip's right, once that is chosen

    def source(self, world: World, name: str) -> ClipSource:
        """The clip for the action of that name."""
        return ClipSource(name=world.record(SETTINGS).gestures.get(name, name))

    def seat(self, ctx: ActionContext) -> Point | None:
        """Where the hip is to come down, if the clip does not choose."""
        return None

    def check(self, world: World, name: str) -> None:
        if sum(length is not None for length in (self.duration, self.repeat, self.until)) > 1:
            raise InputError("give only one of duration, repeat and until")
        clip_of(world, self.source(world, name))

    def check_body(self, world: World, actor: str, name: str) -> None:
        from stickstage.formats.motion import suiting  # it is slow to load

        super().check_body(world, actor, name)
        if (skeleton := skeleton_of(world, actor)) is None:
            return
        clip = clip_of(world, source_for(world, actor, self.source(world, name)))
        verb = "play this clip" if name == "play" else name
        if part := suiting.lacking(clip, skeleton):
            raise needs.lacks(skeleton, actor, part, verb)
        if skeleton.is_humanoid and suiting.is_for_creatures(clip):
            raise needs.unable(skeleton, actor, f"is not built to {verb}, which is for creatures")
        try:
            suiting.check_suits(clip, skeleton, actor)
        except InputError as error:
            raise needs.Unable(str(error)) from None

    def takes_legs(self, ctx: ActionContext) -> bool:
        return self._clip(ctx).needs_legs

    def least_seconds(self) -> float:
        return self.duration if isinstance(self.duration, float) else 0.0

    def step(self, ctx: ActionContext) -> Outcome:
        clip, memory = self._clip(ctx), ctx.memory(self.Memory)
        if memory.layer is None:
            if clip.needs_legs and (outcome := self.get_ready(ctx, clip)):
                return outcome
            memory.layer = Layer.BODY if clip.needs_legs else ctx.layers.free_for_gesture()
            memory.began, memory.beat = ctx.world.tick, ctx.queues.beat
            self._play(ctx, clip, memory.layer)
            if clip.mood is not None:
                memory.mood_before = Mood(int(ctx[c.MOOD]))
                memory.mood_strength_before = float(ctx.board[c.MOOD_STRENGTH][ctx.row, 0])
                set_mood(ctx, clip.mood, min(clip.mood_strength * self.strength, c.STRONGEST_MOOD))
        schedule = self._schedule(ctx, clip)
        left = in_whole_ticks(schedule.length() - (ctx.world.tick - memory.began) / c.TICK_RATE)
        if schedule.by_passes:
            return Running(left) if left else self._end_pass(ctx, schedule, memory.layer)
        if not memory.leaving:
            ctx.task.idle = schedule.until_beat and not left
            if left or self._waits_for_beat(ctx):
                return Running(left or None, listens=schedule.until_beat)
            if not schedule.until_beat or clip.is_posture or schedule.seamless:
                return Done()
            memory.leaving, ctx.task.idle = True, False
            root_motion.move_root(ctx, clip)
            ctx.layers.leave_loop(memory.layer)
        return done_in(ctx.layers.seconds_left(memory.layer))

    def stop(self, ctx: ActionContext) -> None:
        """A posture is kept. A gesture that is interrupted starts again."""
        clip, memory = self._clip(ctx), ctx.memory(self.Memory)
        if memory.mood_before is not None:
            set_mood(ctx, memory.mood_before, memory.mood_strength_before)
        if memory.layer is None:
            travel.halt(ctx)
        elif not clip.is_posture:
            root_motion.move_root(ctx, clip)
            closes_the_loop = ctx.world.record(SETTINGS).loop and ctx.queues.count == 1
            if not closes_the_loop:
                leave = ctx.layers.leave_loop if clip.needs_legs else ctx.layers.stop
                leave(memory.layer)
        ctx.forget()

    def start_in(self, ctx: ActionContext) -> None:
        """Puts the actor in this posture at once, as a scene opens."""
        clip, seat = self._clip(ctx), self.seat(ctx)
        if not clip.is_posture:
            raise InputError(f"{ctx.task.action} is not a posture, such as sit, lie, kneel or crouch", ctx.task.path)
        self._start(ctx, Layer.BODY, cycles=FOR_EVER, speed=self.speed, at=_well_into_loop(clip), seat=seat, blend_s=0)

    def get_ready(self, ctx: ActionContext, clip: Clip) -> Running | Failed | None:
        """Has the actor stand still, turned so that a clip that needs the legs can be seen. None once it does."""
        now, wanted = ctx.layers.source(Layer.BODY), self._source(ctx)
        if now and clip.is_posture and (self._is_in_posture(ctx) or not (now.name or wanted.name)):
            return None  # one pose blends straight into the next
        if outcome := ctx.ensure(StandUp()):
            return outcome
        if (yaw := _yaw_for(clip, ctx[c.GOAL_FACING])) != ctx[c.GOAL_FACING]:
            ctx[c.GOAL_FACING] = yaw
            if ctx.world.record(SETTINGS).loop:
                message = "this is seen from the side, and the turn is a seam in the loop; start facing left or right"
                ctx.board.changes.warnings.append(Problem("seam", message, ctx.task.path))
        opens_ready = not ctx.world.tick and yaw == ctx.world[c.GOAL_FACING][ctx.row] and not travel.is_airborne(ctx)
        if not (opens_ready or ctx.is_at_rest()):
            return UNTIL_SETTLED
        return root_motion.check_room(ctx, clip, ctx.root, swap=self._is_mirrored(ctx))

    def _source(self, ctx: ActionContext) -> ClipSource:
        source = source_for(ctx.world, ctx.task.actor, self.source(ctx.world, ctx.task.action))
        return msgspec.structs.replace(source, strength=self.strength)

    def _is_mirrored(self, ctx: ActionContext) -> bool:
        if self.hand:
            return self.hand == "left"
        memory = ctx.memory(self.Memory)
        if memory.hand is None and self._clip(ctx).reclines and creature_of(ctx.world, ctx.task.actor):
            return bool(ctx[c.GOAL_FACING] < 0)  # one on its side shows its belly, whichever way it faces
        if memory.hand is None:
            memory.hand = hands.leading_hand(ctx.board, ctx.task.actor, self._clip(ctx))
        return memory.hand == hands.LEFT

    def _is_in_posture(self, ctx: ActionContext) -> bool:
        """Whether the actor's body is playing this very clip already."""
        is_same_side = bool(ctx.layers[Layer.BODY].swap[0]) == self._is_mirrored(ctx)
        return is_same_side and ctx.layers.source(Layer.BODY) == self._source(ctx)

    def _start(self, ctx: ActionContext, layer: Layer, **how: Any) -> None:
        """`how` is as in `Layers.play`."""
        ctx.layers.play(layer, self._source(ctx), swap=self._is_mirrored(ctx), **how)

    def _clip(self, ctx: ActionContext) -> Clip:
        return clip_of(ctx.world, self._source(ctx))

    def _schedule(self, ctx: ActionContext, clip: Clip) -> Schedule:
        """In a scene that loops, an actor's last gesture fills the rest of the scene, unless it is told how long."""
        settings, seconds = ctx.world.record(SETTINGS), self.duration if isinstance(self.duration, float) else None
        seamless = bool(settings.loop)
        by_passes = not clip.loop and (seconds is not None or not seamless)
        fills_scene = seamless and seconds is None and not self.repeat and ctx.queues.size(ctx.task.actor) == 1
        if fills_scene and settings.duration:
            seconds = settings.duration - ctx.memory(self.Memory).began / c.TICK_RATE
        return Schedule(clip, seconds, self.repeat or clip.repeat, bool(self.until), seamless, by_passes, self.speed)

    def _play(self, ctx: ActionContext, clip: Clip, layer: Layer, origin: Point | None = None) -> None:
        layers, source, seat, loop_start = ctx.layers, self._source(ctx), self.seat(ctx), clip.cycle[0]
        schedule = self._schedule(ctx, clip)
        cycles, speed = schedule.cycles_and_speed()
        if clip.is_posture and self._is_in_posture(ctx) and layers[layer].cycles[0] == FOR_EVER:
            if not schedule.seconds:  # the actor is in this posture already, so the way into it counts as played
                ctx.memory(self.Memory).began -= round(min(layers.played(layer), loop_start) / self.speed * c.TICK_RATE)
        elif schedule.seamless:
            cycles, blend_s = 1 if schedule.by_passes else FOR_EVER, tuning.BLEND_S if ctx.world.tick else 0.0
            at = loop_start if schedule.by_passes else _well_into_loop(clip)
            self._start(ctx, layer, cycles=cycles, speed=speed, at=at, seat=seat, blend_s=blend_s)
        else:
            blend_s = tuning.POSE_BLEND_S if source.preset or source.key else tuning.BLEND_S
            if not ctx.world.tick and self.opens_in_pose and isinstance(clip, BodyClip) and clip.needs_legs:
                blend_s = 0.0
            self._start(ctx, layer, cycles=cycles, speed=speed, origin=origin, seat=seat, blend_s=blend_s / self.speed)

    def _end_pass(self, ctx: ActionContext, schedule: Schedule, layer: Layer) -> Outcome:
        """Ends the gesture, or starts the next pass of its clip from wherever the actor has got to."""
        clip, memory = schedule.clip, ctx.memory(self.Memory)
        memory.passes += 1
        enough = schedule.seconds is not None or memory.passes >= schedule.times
        if enough and not self._waits_for_beat(ctx):
            return Done()
        origin = root_motion.move_root(ctx, clip)
        if failure := root_motion.check_room(ctx, clip, origin or ctx.root, swap=self._is_mirrored(ctx)):
            return failure
        memory.began, ctx.task.idle = ctx.world.tick, enough
        self._play(ctx, clip, layer, origin)
        return Running(max(in_whole_ticks(schedule.length()), 1 / c.TICK_RATE))

    def _waits_for_beat(self, ctx: ActionContext) -> bool:
        return bool(self.until) and beat_goes_on(ctx, ctx.memory(self.Memory).beat)


def beat_goes_on(ctx: ActionContext, began_in: int | None) -> bool:
    """For an action that lasts until the beat's end. Others who only wait for that do not keep it going."""
    queues, task = ctx.queues, ctx.task
    if ctx.accompanied:
        return True
    if task.lane is not Lane.BEAT and queues.beat is not None:
        return queues.beat == began_in
    others = (queues.front(actor) for actor in queues.actors_in_beat() if actor != task.actor)
    return any(other and not other.idle for other in others)


def _well_into_loop(clip: Clip) -> float:
    """A time at which the loop begins, and at which the parts that lag are in it too."""
    return clip.cycle[1] if any(clip.lag) else clip.cycle[0]


def _yaw_for(clip: Clip, yaw: float) -> float:
    """The nearest at which a clip that needs the legs reads well. A flat one that travels does so along x."""
    if isinstance(clip, BodyClip):
        if clip.seen_from is SeenFrom.SIDE and headings.is_frontal(yaw):
            return headings.side_of(yaw)
        return 0.0 if clip.seen_from is SeenFrom.FRONT and not headings.is_frontal(yaw) else yaw
    assert isinstance(clip, FlatClip)
    if not headings.is_frontal(yaw):
        return headings.side_of(yaw) if clip.travels else yaw
    if clip.front is not Front.SAME:
        return headings.side_of(yaw)
    return round(yaw / headings.AWAY) * headings.AWAY if clip.travels else yaw


class Play(Gesture):
    """Plays a clip file, a BVH motion capture, or the animation of that `name` in a glTF file."""

    clip: str = ""
    name: str = ""
    view: Literal["side", "front"] | None = None
    joints: dict[str, str] = msgspec.field(default_factory=dict)
    in_place: bool = False
    opens_in_pose: ClassVar[bool] = True
    main: ClassVar[str] = "clip"

    def source(self, world: World, name: str) -> ClipSource:
        if not (clip := self.clip.strip()):
            raise InputError("say which clip, as in {play: dance.bvh}")
        name = world.record(SETTINGS).gestures.get(clip, clip)
        view, animation = self.view or "", self.name.strip()
        return ClipSource(name=name, view=view, joints=self.joints, animation=animation, in_place=self.in_place)
