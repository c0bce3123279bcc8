"""What the action runner has actors perform and props do, for the rig and the ragdoll to carry out."""

from enum import IntEnum
from typing import Any, Literal

from msgspec import Struct

from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE, Column, Packed, Part
from stickstage.protocol.easing import Ease, bowed, progress_of
from stickstage.protocol.records.stunts import Fit
from stickstage.protocol.tables import Table

FOR_EVER = 1e9  # cycles


class Layer(IntEnum):
    """An actor plays up to one clip on each. A later one goes over an earlier, but for CARRY, which is under all."""

    BODY = 0  # a posture, or a clip that needs the legs
    CARRY = 1
    GESTURE = 2
    SECOND_GESTURE = 3


class Playing(Packed):
    """One clip on one layer. The pose follows from this and the tick, so it is written only when something changes."""

    clip = Part()  # its key in CLIPS, or 0 for none
    start = Part()  # the tick of the clip's time 0
    speed = Part()
    cycles = Part()  # of its loop
    swap = Part()  # 1 to exchange left and right
    origin = Part(2)  # the root when it began
    seat = Part(3)  # where the hip is to come down, and 1 if there is such a place
    aim = Part(2)  # where its aimed hands and feet go. Only this may change without a blend.


def carried_layers(layers: Floats, steps: Floats) -> Floats:
    """A copy of a column of Playings, in which each actor's clips are moved by its own step in x and y."""
    moved = Playing(layers.reshape(-1, Playing.width).copy())
    own_steps = steps[:, :2].repeat(layers.shape[1], axis=0) * (moved.clip != 0)[:, None]
    moved.origin += own_steps
    moved.aim += own_steps
    moved.seat[:, :2] += own_steps * moved.seat[:, 2:]
    return moved.array.reshape(layers.shape)


PLAYING = Column("playing", (len(Layer), Playing.width))
AIM_DEPTH = Column("aim_depth", (len(Layer),))  # how much deeper than the actor each layer's aim is
SET_OUT = Column("set_out", (2,))  # the depth and the yaw from which the clip on the BODY layer began
ASKED_SHAPES = Column("asked_shapes", (2,))  # the HandShape that each hand keeps; RELAXED leaves it to the clips
BLEND_S = Column("blend_s")  # how long the pose takes to follow the next change of clip; 0 is a cut


LungeGait = Literal["step", "leap", "skid"]


class Lunge(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What is added to a fighter's clip for it to meet its target. Lengths are in legs, and times in its seconds.

    It goes so far `ahead` and to its `left` from `start` to `end`. At its moment it also `sinks`, and leans further.
    On stairs the front and the back foot have `shifts` ahead, before it and after, and one may be `climbing` a riser.
    """

    ahead: float = 0.0
    left: float = 0.0
    start: float = 0.0
    end: float = 1.0
    gait: LungeGait = "step"
    sink: float = 0.0
    lean: float = 0.0
    shifts: tuple[tuple[float, float], tuple[float, float]] | None = None
    climbing: tuple[bool, bool] = (False, False)


class ClipSource(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One of: a built-in's or an asset's `name`, a studio pose `preset`, or the `key` of a pose.

    The rest say how to read a motion capture, as the arguments of `play` do. `animation` is one in a glTF file.
    The last two fit a built-in clip to what the actor holds.
    """

    name: str = ""
    preset: str = ""
    key: dict[str, Any] = {}
    view: str = ""
    joints: dict[str, str] = {}
    animation: str = ""
    in_place: bool = False
    strength: float = 1.0  # how large it is played
    span: float = 0.0  # in the actor's heights: how far apart its hands are, where it measures them from the neck
    off_hand: str = ""  # another built-in, whose right hand this one's left plays
    fit: Fit | None = None  # a stunt's, in place of all the rest
    lunge: Lunge | None = None  # with one, `name` is that of a blow or another move of a fight


CLIPS: Table[ClipSource] = Table("clips", ClipSource)

Pose = tuple[float, float, float, float]
"""A prop's middle and angle, and -1 if it is mirrored."""


class PropOrder(Struct, frozen=True, kw_only=True):
    """The latest word on a prop that an action has touched.

    At `tick` it was at `was`. It takes `seconds` from there to its `holder`'s hand, or else to `at`. A `free` one is
    left to physics instead, from `was` with that `velocity`. `serial` counts the orders that moved it. On its way
    to `at` it keeps to an `ease`, and half way it is off the straight line by `bow`.

    Physics has no depth, so unless it is held it takes `drift_s` from `was_depth` to `depth`, at an even pace.
    """

    serial: int = 0
    tick: int = 0
    seconds: float = 0.0
    was: Pose
    at: Pose
    holder: str | None = None
    hand: int = 0  # the left is 0
    free: bool = False
    velocity: tuple[float, float, float] = (0.0, 0.0, 0.0)  # and spin
    hidden: bool = False
    shown_at: int | None = None  # the tick at which it last appeared or vanished
    was_depth: float = 0.0
    depth: float = 0.0
    drift_s: float = 0.0
    ease: Ease = "smooth"
    bow: tuple[float, float] = (0.0, 0.0)

    def middle_at(self, tick: int) -> tuple[float, float]:
        """Of a prop that is neither held nor free."""
        share = progress_of(self.ease, (tick - self.tick) / TICK_RATE / self.seconds) if self.seconds else 1.0
        left, aside = 1 - share, float(bowed(share))
        x, y = (self.at[axis] + (self.was[axis] - self.at[axis]) * left + self.bow[axis] * aside for axis in range(2))
        return x, y

    def depth_at(self, tick: int) -> float:
        seconds = (tick - self.tick) / TICK_RATE
        if seconds >= self.drift_s:
            return self.depth
        return self.was_depth + (self.depth - self.was_depth) * seconds / self.drift_s


PROP_ORDERS: Table[PropOrder] = Table("prop_orders", PropOrder)  # by name


class PropPoses(Packed):
    """Where the props are seen, a row for each of PROPS."""

    middle = Part(2)
    angle = Part()
    side = Part()  # 1 as drawn and -1 mirrored; in between while it turns
    presence = Part()  # from 0, hidden, to 1
    holder = Part()  # an actor's row, or -1
    depth = Part()  # its holder's, while it has one
    shortening = Part()  # the share of its drawing's height that is lost, as it points towards the viewer or away
    hand = Part()  # of its holder: the left is 0
    scale = Part(2)  # across and up, of the size that the scene gave it
    pulse = Part()  # the factor in that which is only a pulse
    opacity = Part()
    paint = Part(4)  # the colour that it has been given, times `repainted`
    repainted = Part()  # from 0, for its own colour, to 1
    effect = Part()  # the Entrance that its `presence` is the progress of
    entry = Part(2)  # for a slide, the way to where it is hidden; for a pop, from its middle to the point it grows from
    host = Part()  # the row of the actor whom it goes with without being held, or -1
    screen_point = Part(2)  # the one that it has been moved to, in shares of the picture, times `off_place`
    off_place = Part()  # from 0, for one that is at its own `screen`, to 1

    @classmethod
    def plain(cls, rows: int) -> "PropPoses":
        """Of props that nothing has been done to, with their places yet to be filled in."""
        poses = cls.zeros(rows)
        poses.scale, poses.pulse, poses.opacity, poses.host = 1, 1, 1, -1
        return poses

    @classmethod
    def widened(cls, array: Floats) -> "PropPoses":
        """From an array that has only the first parts, as an earlier release kept it."""
        poses = cls.plain(len(array))
        poses.array[:, : array.shape[1]] = array
        return poses


PROP_POSES: Table[Floats] = Table("prop_poses", Floats)  # the rig's
