"""Clips: keyframes in units that fit any figure. `formats.motion.clip` reads them, and docs/clips.md has the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from stickstage.kinematics.geometry.curves import clamp
from stickstage.kinematics.skeleton import Marker
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import HandShape, Mood
from stickstage.protocol.records.solids import Vector

STILL_S = 1.0  # the length of a clip that has only one key, or of a capture of one frame
STANDING_HIP = (0.0, 1.0, 0.0)  # from the root, in legs
USUAL_STANCE = 0.1  # of a leg: how far a foot stands out from the midline, on hips of the usual width
USUAL_ANKLE, USUAL_HEEL, USUAL_BALL = 0.06, 0.04, 0.11  # of a leg: a foot's height, and its reach behind and ahead


class Ease(Enum):
    """How a value passes through a key."""

    SMOOTH = auto()  # without slowing, unless it turns back or holds there
    STOP = auto()  # slowing to a halt, and setting off again
    LINEAR = auto()  # at the steady speed of the way in, and then of the way out


@dataclass(frozen=True)
class Track:
    """Values (keys, channels) at increasing times, with the rate at which each key is reached and left."""

    times: Floats
    values: Floats
    rates_in: Floats
    rates_out: Floats
    eases: list[Ease] | None = None

    @classmethod
    def through(
        cls, times: Floats, values: Floats, eases: list[Ease] | None = None, loop: tuple[float, float] | None = None
    ) -> "Track":
        """The keys at the two ends of a `loop` are one moment, and are passed at one rate."""
        if len(times) == 1:
            return cls.through(times[0] + np.arange(2.0), np.repeat(values, 2, axis=0))
        still = np.zeros_like(values[:1])
        slopes = np.diff(values, axis=0) / np.diff(times)[:, None]
        before, after = np.concatenate([still, slopes]), np.concatenate([slopes, still])
        if loop and (ends := np.isin(times, loop).nonzero()[0]).size == 2:
            before[ends], after[ends] = before[ends[1]], after[ends[0]]
        # The harmonic mean of the two slopes never overshoots a key, so a foot that two keys hold stays exactly still.
        onward = before * after > 0
        smooth = np.where(onward, 2 * before * after / np.where(onward, before + after, 1), 0)
        kinds = eases or [Ease.SMOOTH] * len(times)
        linear, stop = (np.array([[ease is kind] for ease in kinds]) for kind in (Ease.LINEAR, Ease.STOP))
        smooth = np.where(stop, 0, smooth)
        return cls(times, values, np.where(linear, before, smooth), np.where(linear, after, smooth), eases)

    def with_values(self, values: Floats, loop: tuple[float, float] | None) -> "Track":
        return self.through(self.times, values, self.eases, loop)

    @classmethod
    def joined(cls, tracks: list["Track"]) -> "Track":
        """One track with all their channels side by side, and with the same values at every time."""
        times = np.unique(np.concatenate([track.times for track in tracks]))
        values = np.hstack([track.sample(times) for track in tracks])
        rates_in = np.hstack([track._rates(times, "left") for track in tracks])
        return cls(times, values, rates_in, np.hstack([track._rates(times, "right") for track in tracks]))

    def _rates(self, time: Floats, side: Literal["left", "right"]) -> Floats:
        """The rates of change just before each time, or just after it."""
        cubic = self._cubics[self.times.searchsorted(time, side=side)]
        since = (time - cubic[..., 4, 0])[..., None]
        return cubic[..., 1, :] + since * (2 * cubic[..., 2, :] + 3 * since * cubic[..., 3, :])

    def sample(self, time: Floats) -> Floats:
        """The values at each time. The first and last keys hold beyond the ends."""
        cubic = self._cubics[self.times.searchsorted(time, side="right")]
        since = (time - cubic[..., 4, 0])[..., None]
        values: Floats = cubic[..., 0, :] + since * (
            cubic[..., 1, :] + since * (cubic[..., 2, :] + since * cubic[..., 3, :])
        )
        return values

    @cached_property
    def _cubics(self) -> Floats:
        """For each span, and for before and after them all: four coefficients in seconds, and when it starts."""
        span, leaving, arriving = np.diff(self.times)[:, None], self.rates_out[:-1], self.rates_in[1:]
        slope = np.diff(self.values, axis=0) / span
        cubics = np.zeros((len(self.times) + 1, 5, self.values.shape[1]))
        cubics[0, 0], cubics[1:, 0], cubics[1:, 4] = self.values[0], self.values, self.times[:, None]
        cubics[1:-1, 1] = leaving
        cubics[1:-1, 2], cubics[1:-1, 3] = (
            (3 * slope - 2 * leaving - arriving) / span,
            (leaving + arriving - 2 * slope) / span**2,
        )
        return cubics


class Front(Enum):
    """Where a hand that goes forward in the side view goes when the figure faces the viewer."""

    OUTWARD = auto()
    INWARD = auto()  # in front of the body
    SAME = auto()  # to the screen's right, as the whole clip then does


class KeyEase(Enum):
    """How a value comes to a key of a BodyClip. The first three are those of Ease, and the rest end at a halt."""

    SMOOTH = auto()
    STOP = auto()
    LINEAR = auto()
    SNAP = auto()  # most of the way at once, and the rest slowly
    OVERSHOOT = auto()  # past the key, and back to it
    ANTICIPATE = auto()  # away from it first
    WHIP = auto()  # both of those


class SeenFrom(Enum):
    """Which way an actor turns before it plays a clip that needs the legs."""

    ANY = auto()
    SIDE = auto()
    FRONT = auto()


class Origin(IntEnum):
    """What a hand's or a foot's place is measured from."""

    NECK = 0
    HEAD = 1
    HIP = 2
    OTHER_HAND = 3
    GROUND = 4
    TARGET = 5
    SHOULDER = 6


class Lag(NamedTuple):
    """The seconds by which the head and the arms follow the trunk, and the hands the arms."""

    head: float = 0.0
    arms: float = 0.0
    hands: float = 0.0


class NumberKey(NamedTuple):
    time: float
    ease: KeyEase
    value: float
    mark: str = ""  # that the hip is measured from


class HandKey(NamedTuple):
    """Vectors are (out, up, ahead). The last three are directions in the torso's axes, where the key gives them."""

    time: float
    ease: KeyEase
    place: Vector
    origin: Origin
    elbow: Vector | None
    palm: Vector | None
    fingers: Vector | None
    mark: str = ""


class FootKey(NamedTuple):
    """Vectors are (out, up, ahead). One that `rolls` is placed as if it were flat, and pitches on its heel or ball."""

    time: float
    ease: KeyEase
    place: Vector
    origin: Origin
    rolls: bool
    knee: Vector | None
    mark: str = ""


Marks = dict[Marker, frozenset[float]]
"""By hand and foot, the times of the keys at which something is so of it."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Clip:
    """What clips of either version have. `shapes` has each hand's shapes by the time from which they hold."""

    duration: float
    shapes: dict[Marker, dict[float, HandShape]] = field(default_factory=dict)
    loop: tuple[float, float] | None = None
    repeat: int = 1
    moment: float = 0.0
    lag: Lag = field(default_factory=Lag)
    mood: Mood | None = None
    mood_strength: float = 1.0
    is_posture: bool = False
    reclines: bool = False  # it is a posture in which the torso lies
    points: bool = False
    travels: bool = False
    spares: Literal["left", "right", "both"] | None = None  # the hands that ignore their keys while they are full
    props: tuple[str, ...] = ()  # the types of prop that its right hand is meant to hold

    @property
    def needs_legs(self) -> bool:
        """Any other can be played over a walk or a posture."""
        raise NotImplementedError

    @property
    def is_aimed(self) -> bool:
        """Whether a hand or a foot goes to an action's target."""
        raise NotImplementedError

    @property
    def rests_on_hands(self) -> bool:
        raise NotImplementedError

    def hip_at(self, times: Floats) -> Floats:
        """The hip at those times, as (left, up, ahead) from where the clip begins, in legs."""
        raise NotImplementedError

    @property
    def cycle(self) -> tuple[float, float]:
        return self.loop or (0.0, self.duration)

    def length(self, cycles: Floats | float) -> Floats | float:
        first, last = self.cycle
        return self.duration + (cycles - 1) * (last - first)

    def time_at(self, played: Floats, cycles: Floats) -> Floats:
        """The time among the keys, so many seconds into a performance that goes round the loop so often."""
        first, last = self.cycle
        rounds = clamp((played - first) // max(last - first, 1e-9), 0, cycles - 1)  # with no cycles, -1 skips the loop
        return played - np.where(played < first, 0, rounds) * (last - first)


@dataclass(frozen=True, eq=False, kw_only=True)
class FlatClip(Clip):
    """Version 1: markers in a side view, of a figure that faces right. `lean` is in radians, anticlockwise."""

    markers: dict[Marker, Track]
    lean: Track | None
    face: Track | None = None
    planted: Marks = field(default_factory=dict)
    flipped: Marks = field(default_factory=dict)
    on_head: Marks = field(default_factory=dict)
    aimed: Marks = field(default_factory=dict)
    front: Front = Front.OUTWARD

    @property
    def needs_legs(self) -> bool:
        return self.is_posture or Marker.LEFT_FOOT in self.markers or Marker.RIGHT_FOOT in self.markers

    @property
    def is_aimed(self) -> bool:
        return any(self.aimed.values())

    @property
    def rests_on_hands(self) -> bool:
        return any(self.planted.get(hand) for hand in (Marker.LEFT_HAND, Marker.RIGHT_HAND))

    def hip_at(self, times: Floats) -> Floats:
        hips = np.tile(STANDING_HIP, (len(times), 1))
        if torso := self.markers.get(Marker.TORSO):
            hips[:, 2], hips[:, 1] = torso.sample(times).T
        return hips


@dataclass(frozen=True, eq=False, kw_only=True)
class BodyClip(Clip):
    """Version 2: the whole body, in three dimensions. Pairs are left, then right.

    `numbers` has the keys of each single number by its name, such as "lean", "hip.up" or "left_hand.roll". Angles are
    in radians. `marks` are as (left, up, ahead). A key that is on one has that added to its place already.
    """

    numbers: dict[str, list[NumberKey]]
    hands: tuple[list[HandKey], list[HandKey]]
    feet: tuple[list[FootKey], list[FootKey]]
    seen_from: SeenFrom = SeenFrom.ANY
    marks: dict[str, Vector] = field(default_factory=dict)
    paths: Floats | None = None  # of a stunt: the hip and the two ankles at each tick, in place of their keys

    @property
    def needs_legs(self) -> bool:
        return self.is_posture or self.travels or any(self.feet) or "yaw" in self.numbers

    @cached_property
    def is_aimed(self) -> bool:
        return any(key.origin is Origin.TARGET for keys in (*self.hands, *self.feet) for key in keys)

    @cached_property
    def rests_on_hands(self) -> bool:
        return any(key.origin is Origin.GROUND for keys in self.hands for key in keys)

    def hip_at(self, times: Floats) -> Floats:
        axes = zip(("hip.left", "hip.up", "hip.ahead"), STANDING_HIP, strict=True)
        return np.column_stack([self.number_at(name, times, usual) for name, usual in axes])

    def number_at(self, name: str, times: Floats, otherwise: float = 0.0) -> Floats:
        """One of the `numbers` at those times, or `otherwise` if no key sets it."""
        track = self.tracks.get(name)
        return track.sample(times)[:, 0] if track else np.full(len(times), otherwise)

    @cached_property
    def tracks(self) -> dict[str, Track]:
        """The curve through each of the `numbers`."""
        return {name: self.curve(keys, np.array([[key.value] for key in keys])) for name, keys in self.numbers.items()}

    def curve(self, keys: Sequence[NumberKey | HandKey | FootKey], values: Floats, *, plain: bool = False) -> Track:
        """The curve that has a row of `values` at each key. A `plain` one never goes beyond them, whatever the ease."""
        points: list[tuple[float, Floats, Ease]] = []
        for index, key in enumerate(keys):
            for when, how_far, ease in _ON_THE_WAY.get(key.ease, ()) if index else ():
                time = keys[index - 1].time + when * (key.time - keys[index - 1].time)
                share = min(max(how_far, 0.0), 1.0) if plain else how_far
                points.append((time, values[index - 1] + share * (values[index] - values[index - 1]), ease))
            points.append((key.time, values[index], Ease.__members__.get(key.ease.name, Ease.STOP)))
        times, rows, eases = zip(*points, strict=True)
        return Track.through(np.array(times), np.array(rows), list(eases), self.loop)


# The keys that an ease adds on the way to its own: the share of the time, the share of the way, and how each is passed.
_ON_THE_WAY = {
    KeyEase.SNAP: ((0.4, 0.8, Ease.SMOOTH),),
    KeyEase.OVERSHOOT: ((0.64, 1.1, Ease.STOP),),
    KeyEase.ANTICIPATE: ((0.3, -0.1, Ease.STOP),),
    KeyEase.WHIP: ((0.24, -0.08, Ease.STOP), (0.72, 1.08, Ease.STOP)),
}
