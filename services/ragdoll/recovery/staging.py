"""Lays a getting-up clip on the ground where a figure has fallen, at that figure's size."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from stickstage.kinematics import ik
from stickstage.kinematics.clips import FlatClip, Track
from stickstage.kinematics.facing import BEND_FLAGS
from stickstage.kinematics.geometry.curves import ramp, smoothstep
from stickstage.kinematics.geometry.plane import TINY, length, rising, vector
from stickstage.kinematics.pose import Markers, solve
from stickstage.kinematics.skeleton import HANDS, LIMB_MARKERS, Bone, Marker, limb_lengths
from stickstage.kinematics.stance import ankle_height, plant_feet, standing_hip
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Facing
from stickstage.services.ragdoll.build import Build
from stickstage.services.ragdoll.recovery.patch import Patch

_CONTACT_EASE_S = 0.08
_TIGHTEST = np.array([0.3, 0.3, 0.26, 0.26])  # of each limb's reach
_FEET = (Marker.LEFT_FOOT, Marker.RIGHT_FOOT)


@dataclass(frozen=True)
class Staged:
    """By frame: the joints, where each hand and foot should be, and how firmly (0 to 1) it is planted there."""

    joints: Floats
    ends: Floats
    planted: Floats


@dataclass(frozen=True)
class Staging:
    """`way` is -1 to mirror the clip. `origin` is the x that the clip's own root goes on."""

    terrain: Terrain
    patch: Patch
    build: Build
    clip: FlatClip
    way: float
    origin: float

    def play(self, times: Floats, stance: Floats) -> Staged:
        """The clip at those times, ending with the feet at the offsets `stance` from the root."""
        ankles, hip = self._standing(stance)
        points = np.empty((len(times), len(Marker), 2))
        torso, lean = self._torso(hip), self._lean()
        points[:, Marker.TORSO] = torso.sample(times)
        leans = lean.sample(times)[:, 0]
        neck = points[:, Marker.TORSO] + rising(leans) * self.build.length[Bone.TORSO]
        points[:, Marker.HEAD] = neck + self.clip.markers[Marker.HEAD].sample(times) * (self.way, 1)
        for marker, ankle in zip(_FEET, ankles, strict=True):
            points[:, marker] = self._foot(marker, ankle).sample(times)
        planted = np.column_stack([self._planted(Marker(marker), times) for marker in range(2, len(Marker))])
        for marker in (Marker.LEFT_HAND, Marker.RIGHT_HAND):
            points[:, marker] = self._hand(marker, times, neck, torso, lean)

        ends = points[:, LIMB_MARKERS].copy()
        bases = np.stack([neck, neck, points[:, Marker.TORSO], points[:, Marker.TORSO]], axis=1)
        reach = limb_lengths(self.build.length)
        # A hand that passed right by the neck would spin its elbow round.
        span = length(ends - bases)
        ends += (ends - bases) * (ramp(_TIGHTEST * reach - span, 0.1 * _TIGHTEST * reach) / (span + TINY))[..., None]
        points[:, LIMB_MARKERS] = ik.target_for(bases, ends, reach)
        # A hand that this figure's arm is too short to put on the ground only reaches for it.
        planted[:, :2] *= 1 - smoothstep((span[:, :2] / reach[:2] - 1.05) / 0.25)
        bend = np.multiply(BEND_FLAGS[Facing.RIGHT], self.way)
        return Staged(solve(Markers(points, leans, bend), self.build.length), ends, planted)

    def _x(self, track: Track) -> Floats:
        """A track's keys on the stage. Short of room, the clip slides along as it goes, to end where there is some."""
        x = self.origin + self.way * self.build.leg * track.values[:, 0]
        end = self.origin + self.way * self.build.leg * self.clip.markers[Marker.TORSO].values[-1, 0]
        slid: Floats = x + (np.clip(end, *self.patch.room) - end) * smoothstep(track.times / (0.6 * self.clip.duration))
        return slid

    def _standing(self, stance: Floats) -> tuple[Floats, Floats]:
        leg, foot_offset = np.array([self.build.leg]), np.array([self.build.foot_offset])
        root = self.patch.point(self._x(self.clip.markers[Marker.TORSO])[-1:])
        ankles = plant_feet(self.terrain, root, stance[None], leg, foot_offset)
        return ankles[0], standing_hip(root[:, 0], ankles, leg)[0]

    def _torso(self, standing: Floats) -> Track:
        track, build = self.clip.markers[Marker.TORSO], self.build
        x = self.patch.keep_within(self._x(track), 0.15 * build.leg)
        above = np.maximum(track.values[:, 1] * build.leg + build.foot_offset, build.capsule_radius[Bone.TORSO])
        keys = vector(x, self.patch.height(x) + above)
        keys += (standing - keys[-1]) * smoothstep(2 * track.values[:, 1:] - 1)
        keys[-1] = standing
        return Track.through(track.times, keys)

    def _lean(self) -> Track:
        """The nearer the torso is to lying, the more it follows the slope."""
        track = self.clip.lean
        assert track is not None
        lean = self.way * track.values[:, 0]
        hip = self.origin + self.way * self.build.leg * self.clip.markers[Marker.TORSO].sample(track.times)[:, 0]
        across = -np.sign(lean) * self.build.length[Bone.TORSO]
        slope = np.arctan((self.patch.height(hip + across) - self.patch.height(hip)) / np.where(across, across, 1))
        return Track.through(track.times, (lean + slope * np.sin(lean) ** 2)[:, None])

    def _foot(self, marker: Marker, standing: Floats) -> Track:
        track, build = self.clip.markers[marker], self.build
        x = self.patch.keep_within(self._x(track), 0.08 * build.leg)
        for run in self._runs(marker):
            x[run] = x[run[-1]]
        ground = self.patch.height(x)
        y = ankle_height(self.terrain, x, ground, np.full(len(x), build.foot_offset))
        keys = vector(x, y + track.values[:, 1] * build.leg)
        keys[self._runs(marker)[-1]] = standing
        return Track.through(track.times, keys)

    def _hand(self, marker: Marker, times: Floats, neck: Floats, torso: Track, lean: Track) -> Floats:
        """A hand moves with the neck, except that it stays on the spot where it is planted."""
        track, arm = self.clip.markers[marker], marker - HANDS.start
        reach = limb_lengths(self.build.length)[arm] * np.array([self.way, 1])
        radius = self.build.capsule_radius[Bone.LEFT_LOWER_ARM]
        necks = torso.sample(track.times) + rising(lean.sample(track.times)[:, 0]) * self.build.length[Bone.TORSO]
        keys = necks + track.values * reach
        for run in self._runs(marker):
            x = self.patch.keep_within(keys[run, 0].mean(), radius)
            keys[run] = self.patch.point(x) + np.array([0, radius])
        carried = neck + Track.through(track.times, keys - necks).sample(times)
        return (
            carried + (Track.through(track.times, keys).sample(times) - carried) * self._planted(marker, times)[:, None]
        )

    def _runs(self, marker: Marker) -> list[list[int]]:
        """The indices of the marker's keys, for each spell in which it stays planted."""
        times, planted = self.clip.markers[marker].times, self.clip.planted[marker]
        spells = groupby(range(len(times)), key=lambda index: times[index] in planted)
        return [list(indices) for is_planted, indices in spells if is_planted]

    def _planted(self, marker: Marker, times: Floats) -> Floats:
        keys, firmness = self.clip.markers[marker].times, np.zeros(len(times))
        for run in self._runs(marker):
            outside = np.maximum(keys[run[0]] - times, times - keys[run[-1]])
            firmness = np.maximum(firmness, 1 - smoothstep(outside / _CONTACT_EASE_S))
        return firmness
