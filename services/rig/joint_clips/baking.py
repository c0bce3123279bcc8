"""Turns a version 2 clip into curves of channels, for one skeleton, one strength and one side."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from stickstage.kinematics.body.bone_axes import bone_axes, mirror_rows
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.clips import BodyClip, NumberKey, Track
from stickstage.kinematics.geometry.space import ACROSS, X, Y, Z, about_y, norm
from stickstage.kinematics.joint_clips import (
    GROUPS,
    JointClip,
    PartKeys,
    PlaceKey,
    SpreadKey,
    TowardKey,
    chains_named,
    clip_leg,
    side_of,
)
from stickstage.protocol.codec import Floats, Ints
from stickstage.services.rig.joint_clips.aiming import directions_of, rotation_to
from stickstage.services.rig.joint_clips.channels import bone_places, bones_in, overall_in, overall_places, width_for

KEPT = 512
JAW_OPENS = math.radians(35)  # for a `mouth` of 1
NECKS_SHARE = 0.3  # of a turn of the head, which the bones below it take
_OWN_NAME_WINS = 10  # over the narrowness of any group
_TURNS = ("bend", "sway", "twist")  # in the order of a bone's axes
_FIELDS = (*_TURNS, "toward", "free", "places")


@dataclass(frozen=True, eq=False)
class Baked:
    """A row of channels is `fixed`, plus each track's values, so many seconds late, times its matrix."""

    fixed: Floats
    curves: list[tuple[float, Track, Floats]]

    def sample(self, clip: BodyClip, played: Floats, cycles: Floats) -> Floats:
        """A row for each performance that has `played` so many of the clip's seconds, of so many `cycles`."""
        channels = np.tile(self.fixed, (len(played), 1))
        for late, track, matrix in self.curves:
            channels += track.sample(clip.time_at(played - late, cycles)) @ matrix
        return channels


@lru_cache(maxsize=KEPT)
def bake(clip: BodyClip, layout: Layout, strength: float, swap: bool) -> Baked:
    """A person's has only the keys for joints and chains, since the rest are played as people's keys are."""
    baker = _Baker(clip, layout, strength)
    if not layout.skeleton.is_humanoid:
        baker.add_trunk()
        baker.add_head()
    if isinstance(clip, JointClip):
        baker.add_chains(clip)
        baker.add_joints(clip)
    fixed, curves = baker.fixed, []
    for late, added in sorted(baker.curves.items()):
        tracks, matrices = zip(*added, strict=True)
        matrix = np.vstack(matrices)
        curves.append((late, Track.joined(list(tracks)), _mirrored(matrix, layout) if swap else matrix))
    return Baked(_mirrored(fixed[None], layout)[0] if swap else fixed, curves)


class _Baker:
    """Collects curves by their lag. What holds the body up is left as it is at any strength, as a person's is."""

    def __init__(self, clip: BodyClip, layout: Layout, strength: float) -> None:
        self.fixed = np.zeros(width_for(len(layout.rest)))
        self.curves = defaultdict[float, list[tuple[Track, Floats]]](list)
        self._clip, self._layout, self._axes, self._strength = clip, layout, bone_axes(layout), strength
        self._bones = layout.rest - layout.rest[layout.parents]
        self._trunk_strength = 1.0 if clip.is_posture else strength
        self._leg_strength = 1.0 if clip.is_posture or clip.travels else strength

    def add_trunk(self) -> None:
        clip, layout, legs, trunk = self._clip, self._layout, self._leg_strength, self._trunk_strength
        (left, up, ahead), chest = overall_places("hip"), overall_places("chest")
        self._add_number("hip.left", {left: legs})
        self._add_number("hip.ahead", {ahead: legs})
        is_level = "chest" not in clip.numbers
        self._add_number("hip.up", {up: legs, chest[0]: 0.0 if is_level else -legs * clip_leg(layout)}, at_rest=1.0)
        self._add_number("chest", {chest[0]: legs * layout.rest[layout.spine[-1], 1]}, at_rest=1.0)
        for name, gain in (("yaw", 1.0), ("lean", trunk), ("tilt", trunk)):
            self._add_number(name, {overall_places(name)[0]: gain})

        # A curl and a bend leave the line from the hip to the shoulders as it was, so the pelvis turns the other way.
        lengths = norm(self._bones[layout.spine[1:]])
        middles = (np.cumsum(lengths) - lengths / 2) / (lengths.sum() or 1.0)
        shares = np.array([-0.5, *np.diff(middles, prepend=0.0)]) * bool(len(lengths))
        self._add_turn("curl", layout.spine, trunk * shares[:, None] * X)
        self._add_turn("bend", layout.spine, trunk * shares[:, None] * self._axes[layout.spine, 1])
        self._add_turn("twist", layout.spine[1:], trunk * self._axes[layout.spine[1:], 2] / max(len(lengths), 1))

        self.fixed[overall_places("has_legs")] = clip.needs_legs
        if clip.travels or "yaw" in clip.numbers:  # feet that no key places go along
            self.fixed[[bone_places(leg[-1], "carried")[0] for leg in layout.chains("leg")]] = 1

    def add_head(self) -> None:
        neck, strength, late = self._layout.neck[1:], self._strength, self._clip.lag.head
        below = [NECKS_SHARE / (len(neck) - 1) for _ in neck[1:]]
        shares = strength * np.array([*below, 1 - sum(below)])[:, None]
        for name, axis in (("nod", X), ("head_turn", Y), ("head_tilt", -Z)):
            self._add_turn(name, neck, shares * axis, late)
        if jaws := [chain[1] for chain in self._layout.chains("jaw")]:
            self._add_turn("mouth", jaws, strength * JAW_OPENS * self._axes[jaws, 0])
        else:
            self._add_number("mouth", {overall_places("mouth")[0]: strength})
        for name, place in zip(("eyes_shut", "brows", "smile"), overall_places("expression"), strict=True):
            self._add_number(name, {place: 1.0})
        self._add_number("reach.ground", {overall_places("to_ground")[0]: 1.0})
        self._add_number("reach.target", {overall_places("to_target")[0]: 1.0})

    def add_chains(self, clip: JointClip) -> None:
        skeleton = self._layout.skeleton
        for name, part in _parts_by_chain(clip, self._layout).items():
            role, rows = (
                skeleton.chains[name].role,
                [self._layout.rows[own] for own in skeleton.chains[name].joints[1:]],
            )
            if not rows:
                continue
            gain = {"leg": self._leg_strength, "spine": self._trunk_strength}.get(role, self._strength)
            trailing = np.linspace(0, clip.tips_lag, len(rows)) * (role not in ("leg", "spine"))
            lags = (trailing + (clip.lag.head if role == "neck" else 0.0)).tolist()
            out = np.array([side_of(skeleton, name) or 1, 1, 1], float)
            self._add_spreads(part, rows, lags, gain)
            if part.toward:
                self._add_toward(part.toward, rows, lags, out, min(gain, 1.0), is_limb=role in ("leg", "arm", "wing"))
            if part.free:
                track = self._curve(part.free, np.array([key.values for key in part.free]), plain=True)
                self._add(track, [bone_places(row, "free")[0] for row in rows], np.ones((1, len(rows))))
            if part.places and role == "leg":
                self._add_places(part.places, rows[-1], out)

    def add_joints(self, clip: JointClip) -> None:
        for name, part in clip.joints.items():
            if name in self._layout.rows:
                self._add_spreads(part, [self._bone_of(self._layout.rows[name])], [0.0], self._strength)

    def _bone_of(self, row: int) -> int:
        """A joint of no length only gives its parent another name."""
        while row and not self._bones[row].any():
            row = int(self._layout.parents[row])
        return row

    def _add_spreads(self, part: PartKeys, rows: list[int], lags: list[float], gain: float) -> None:
        for axis, name in enumerate(_TURNS):
            if keys := getattr(part, name):
                angles = np.array([_spread(key.values, len(rows)) for key in keys])
                for row, own, late in zip(rows, angles.T, lags, strict=True):
                    track = self._curve(keys, own[:, None])
                    self._add(track, bone_places(row, "turn"), gain * self._axes[row, axis][None], late)

    def _add_toward(
        self, keys: list[TowardKey], rows: list[int], lags: list[float], out: Floats, gain: float, *, is_limb: bool
    ) -> None:
        aims, bones = np.zeros((len(keys), len(rows), 4)), self._bones[rows]
        last = np.tile([0.0, 0.0, 0.0, 1.0], (len(rows), 1))
        for index, key in enumerate(keys):
            if key.ways:
                ways = directions_of(bones, np.array(key.ways) * out, keeps_corners=is_limb)
                own = np.array([rotation_to(*each) for each in zip(bones, ways, self._axes[rows, 0], strict=True)])
                aims[index] = last = own * np.where(np.vecdot(own, last) < 0, -1.0, 1.0)[:, None]
        for index, (row, late) in enumerate(zip(rows, lags, strict=True)):
            self._add(self._curve(keys, aims[:, index]), bone_places(row, "aim"), gain * np.eye(4), late)

    def _add_places(self, keys: list[PlaceKey], tip: int, out: Floats) -> None:
        home = (self._layout.rest[tip] - self._layout.rest[0]) / clip_leg(self._layout)
        offsets = [self._leg_strength * out * key.offset + about_y(key.turn) @ home - home for key in keys]
        origins = [(key.origin == "body", key.origin == "target") for key in keys]
        places = np.concatenate([bone_places(tip, name) for name in ("foot", "carried", "aimed")])
        self._add(self._curve(keys, np.column_stack([offsets, origins]), plain=True), places, np.eye(len(places)))
        self.fixed[bone_places(tip, "carried")] = 0
        self.fixed[bone_places(tip, "from_home")] = self._clip.travels

    def _add_turn(self, name: str, rows: Sequence[int], axes: Floats, late: float = 0.0) -> None:
        """Has one of the clip's numbers turn each of those bones about its own of the `axes`, times that's length."""
        if rows and name in self._clip.numbers:
            places = np.concatenate([bone_places(row, "turn") for row in rows])
            self._add(self._clip.tracks[name], places, axes.reshape(1, -1), late)

    def _add_number(self, name: str, gains: dict[int, float], at_rest: float = 0.0) -> None:
        """Adds how far one of the clip's numbers is from rest to the channels at those places."""
        if name in self._clip.numbers:
            self._add(self._clip.tracks[name], list(gains), np.array([list(gains.values())]))
            self.fixed[list(gains)] -= at_rest * np.array(list(gains.values()))

    def _add(self, track: Track, places: Ints | list[int], gains: Floats, late: float = 0.0) -> None:
        matrix = np.zeros((len(gains), len(self.fixed)))
        matrix[:, places] = gains
        self.curves[late].append((track, matrix))

    def _curve(self, keys: Sequence[SpreadKey | TowardKey | PlaceKey], values: Floats, *, plain: bool = False) -> Track:
        return self._clip.curve([NumberKey(key.time, key.ease, 0.0) for key in keys], values, plain=plain)


def _parts_by_chain(clip: JointClip, layout: Layout) -> dict[str, PartKeys]:
    """The keys of each of the skeleton's chains. Where two words key one thing at one time, the narrower wins."""
    words = sorted(clip.chains, key=lambda word: GROUPS[word].narrowness if word in GROUPS else _OWN_NAME_WINS)
    parts: dict[str, PartKeys] = {}
    for word in words:
        for name in chains_named(layout.skeleton, word):
            part = parts.setdefault(name, PartKeys(mention=clip.chains[word].mention))
            for field in _FIELDS:
                by_time = {key.time: key for key in (*getattr(part, field), *getattr(clip.chains[word], field))}
                getattr(part, field)[:] = [by_time[time] for time in sorted(by_time)]
    return parts


def _spread(angles: tuple[float, ...], count: int) -> Floats:
    """The same curve in so many angles, with the same sum."""
    sums = np.concatenate([[0.0], np.cumsum(angles)])
    return np.array(np.diff(np.interp(np.linspace(0, 1, count + 1), np.linspace(0, 1, len(sums)), sums)))


def _mirrored(channels: Floats, layout: Layout) -> Floats:
    """Rows with their left and right exchanged."""
    mirrored, twins = channels.copy(), mirror_rows(layout)
    overall_in(mirrored, "hip")[:] *= ACROSS
    for name in ("yaw", "tilt"):
        overall_in(mirrored, name)[:] *= -1
    signs = {"turn": -ACROSS, "aim": np.append(-ACROSS, 1.0), "foot": ACROSS}
    for name in ("turn", "free", "aim", "foot", "from_home", "carried", "aimed"):
        bones_in(mirrored, name)[:] = bones_in(channels, name)[:, twins] * signs.get(name, 1.0)
    return mirrored
