"""Version 2 of the clip file as it is written: keys on the whole body. docs/clips.md says what each field means.

Angles are in degrees, and places and directions are [ahead, up, out]. A field that is None is left to other keys.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from stickstage.formats.motion.clip_timing import Length, Share, Time, Timing
from stickstage.kinematics.clips import KeyEase, SeenFrom
from stickstage.kinematics.joint_clips import FootOrigin
from stickstage.protocol.columns import HandShape
from stickstage.protocol.records.skeletons import MOST_JOINTS

CLIP_VERSION = 2

Degrees = Annotated[float, Meta(ge=-360_000, le=360_000)]
Place = Annotated[list[Length], Meta(min_length=2, max_length=3)]
Direction = Place | Literal["ahead", "back", "up", "down", "out", "in"]
Shoulder = tuple[Annotated[float, Meta(ge=-60, le=60)], Annotated[float, Meta(ge=-60, le=60)]]
_Portion = Annotated[float, Meta(ge=0, le=1)]
_Lag = Annotated[float, Meta(ge=0, le=0.5)]
_Spread = Degrees | Annotated[list[Degrees], Meta(min_length=1, max_length=MOST_JOINTS)]
_Toward = Literal["rest"] | Annotated[list[Length | Place], Meta(min_length=1, max_length=MOST_JOINTS)]


class Hand(Struct, kw_only=True, omit_defaults=True):
    """A hand and its arm. `origin`, `palm`, `fingers` and an `elbow` that is a direction all go with `at`."""

    at: Place | None = None
    origin: Literal["shoulder", "neck", "head", "hip", "other_hand", "ground", "target"] | None = field(
        default=None, name="from"
    )
    on: str | None = None
    elbow: Degrees | Direction | None = None
    palm: Direction | None = None
    fingers: Direction | None = None
    roll: Degrees | None = None
    wrist: Degrees | None = None
    wag: Degrees | None = None
    shape: HandShape | None = None
    open: Degrees | None = None
    close: Degrees | None = None


class Foot(Struct, kw_only=True, omit_defaults=True):
    """A foot and its leg. `origin`, and a `knee` that is a direction, go with `at` or `ankle`."""

    at: Place | None = None
    ankle: Place | None = None
    origin: Literal["ground", "hip", "target"] | None = field(default=None, name="from")
    on: str | None = None
    knee: Degrees | Direction | None = None
    pitch: Degrees | None = None
    turn: Degrees | None = None
    roll: Degrees | None = None


class JointTurn(Struct, kw_only=True, omit_defaults=True):
    """How the bone that ends at a joint is turned."""

    bend: Degrees | None = None
    sway: Degrees | None = None
    twist: Degrees | None = None


class ChainPose(Struct, kw_only=True, omit_defaults=True):
    """How a chain is posed. A list runs from its base to its tip. `at` places a foot, with `origin` and `turn`."""

    bend: _Spread | None = None
    sway: _Spread | None = None
    twist: _Spread | None = None
    toward: _Toward | None = None
    free: _Portion | None = None
    at: Place | None = None
    origin: FootOrigin | None = field(default=None, name="from")
    turn: Degrees | None = None


class Reach(Struct, kw_only=True, omit_defaults=True):
    """How far a creature's mouth has gone to the ground, and to an action's target."""

    ground: _Portion | None = None
    target: _Portion | None = None


class ClipPose(Struct, kw_only=True, omit_defaults=True):
    """`hands`, `feet` and `shoulders` set both sides alike, but for what the same key says of one side."""

    hip: Place | None = None
    yaw: Degrees | None = None
    lean: Degrees | None = None
    tilt: Degrees | None = None
    twist: Degrees | None = None
    curl: Degrees | None = None
    bend: Degrees | None = None
    hip_turn: Degrees | None = None
    hip_tilt: Degrees | None = None
    nod: Degrees | None = None
    head_turn: Degrees | None = None
    head_tilt: Degrees | None = None
    shoulders: Shoulder | None = None
    left_shoulder: Shoulder | None = None
    right_shoulder: Shoulder | None = None
    hands: Place | Hand | None = None
    left_hand: Place | Hand | None = None
    right_hand: Place | Hand | None = None
    feet: Place | Foot | None = None
    left_foot: Place | Foot | None = None
    right_foot: Place | Foot | None = None
    mouth: _Portion | None = None
    eyes_shut: _Portion | None = None
    brows: Share | None = None
    smile: Share | None = None


class ClipKey(ClipPose, kw_only=True):
    """A pose at a `time` in seconds. `like` is the time of an earlier key to take the rest from.

    `on` is the mark from which it measures the hip, the feet, and hands that are on the ground. The rest key a
    skeleton's own joints and chains, and a creature's chest and mouth.
    """

    time: Time
    ease: KeyEase = KeyEase.SMOOTH
    like: Time | None = None
    on: str | None = None
    joints: Annotated[dict[str, Degrees | JointTurn], Meta(max_length=MOST_JOINTS)] | None = None
    chains: Annotated[dict[str, ChainPose], Meta(max_length=MOST_JOINTS)] | None = None
    chest: Length | None = None
    reach: Reach | None = None


class Lags(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The seconds by which the head and the arms follow the trunk, the hands the arms, and a chain's tip its base."""

    head: _Lag = 0.0
    arms: _Lag = 0.0
    hands: _Lag = 0.0
    tips: _Lag = 0.0


class ClipFile(Timing, kw_only=True):
    version: int = CLIP_VERSION
    seen_from: SeenFrom = SeenFrom.ANY
    lag: Lags = Lags()
    spares: Literal["left", "both"] | None = None
    props: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    legs: Annotated[int, Meta(ge=0, le=MOST_JOINTS)] | None = None
    marks: dict[str, Place] = field(default_factory=dict)
    keys: list[ClipKey]
