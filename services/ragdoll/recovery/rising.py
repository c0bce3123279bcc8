"""Works out a whole getting-up, frame by frame, at the moment when it begins.

It picks the clip and the key that are most like the fallen pose, lays the clip on the ground, joins its two ends to the
fallen and the remembered pose, and fits the result to the terrain.
"""

from dataclasses import astuple
from functools import cache

import numpy as np

from stickstage.kinematics.clips import FlatClip
from stickstage.kinematics.facing import BEND_FLAGS
from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.kinematics.geometry.plane import angle_of, wrap
from stickstage.kinematics.ik import solve_limbs, target_for
from stickstage.kinematics.pose import bone_angles, joints_at
from stickstage.kinematics.skeleton import LEGS, LOWER_BONES, Bone, Joint, Marker
from stickstage.kinematics.terrain import Terrain
from stickstage.library import catalog
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE, Facing
from stickstage.services.ragdoll import anatomy, tuning
from stickstage.services.ragdoll.build import Build
from stickstage.services.ragdoll.recovery import fitting
from stickstage.services.ragdoll.recovery.patch import Patch
from stickstage.services.ragdoll.recovery.staging import Staged, Staging

MOST_FRAMES = round(tuning.LONGEST_RISE_S * TICK_RATE)

_LATEST_START = 0.66  # of a clip
_MISMATCH_WEIGHTS = np.array([0, 3.0, 3.0, 0, *[0.05] * 4, *[0.35] * 4])  # hip (in legs), torso, head, arms, legs
_ARMS = slice(2 + Bone.LEFT_UPPER_ARM, 2 + Bone.LEFT_UPPER_LEG)
_BLUR = np.hanning(13) / np.hanning(13).sum()
_SPARE_RANGE = np.radians([-25, 25])  # muscles take a joint further than a fall does, except for knees and elbows


class Plans:
    """Keeps the latest, so that a rebuilt space need not plan again for those who are on their way up."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._kept: dict[bytes, Floats] = {}

    def of(self, build: Build, fallen: Floats, remembered: Floats, stance: Floats, depth: float) -> Floats:
        key = np.hstack([*astuple(build), fallen, remembered, stance, depth]).tobytes()
        if key not in self._kept:
            self._kept[key] = plan_rise(self._terrain.at_depth(depth), build, fallen, remembered, stance)
            if len(self._kept) > tuning.KEPT_PLANS:
                del self._kept[next(iter(self._kept))]
        return self._kept[key]


def plan_rise(terrain: Terrain, build: Build, fallen: Floats, remembered: Floats, stance: Floats) -> Floats:
    """The frames that lead from `fallen` to standing. A frame, like `fallen`, is the hip and then ten bone angles.

    They end with the upper body at the `remembered` angles and the feet at the offsets `stance` from the hip.
    """
    way = build.way
    limits = anatomy.ranges(way, np.multiply(BEND_FLAGS[Facing.RIGHT], way))
    patch = Patch.under(terrain, joints_at(fallen[:2], fallen[2:], build.length), build.leg)
    fallen = np.concatenate([fallen[:2], anatomy.unwound(fallen[2:], limits)])

    staging, start = _nearest_start(terrain, patch, build, fallen, limits, stance)
    times = _clip_times(start, staging.clip.duration)
    staged = staging.play(times, stance)
    frames = _frames(staged.joints, limits)
    frames[:, _ARMS] = _blurred(frames[:, _ARMS])

    seconds = np.arange(len(frames)) / TICK_RATE
    gather_s = np.interp(np.abs(fallen - frames[0])[2:].max(), *tuning.GATHER)
    gathering = 1 - smoothstep(seconds / min(gather_s, 0.6 * seconds[-1]))[:, None]
    straightening = 1 - smoothstep(seconds[::-1] / tuning.STRAIGHTEN_S)[:, None]
    standing = _standing(build, staged, anatomy.unwound(remembered, limits))
    frames += (fallen - frames[0]) * gathering + _wrap_angles(standing - frames[-1]) * straightening

    planted = staged.planted * (1 - gathering) ** 2
    # A joint that the fall has left past its range comes back into it as the body gathers itself.
    ranges = _fitting_limits(build, limits)
    ranges = lerp(ranges, anatomy.widened(ranges, fallen[2:]), gathering[..., None])
    return fitting.fit(frames, fitting.Demands(terrain, patch, build, staged.ends, planted, ranges))


def _blurred(values: Floats) -> Floats:
    """Over a few frames, which takes the whip out of an arm that the clip's keys suit badly."""
    padded = np.pad(values, ((len(_BLUR) // 2,) * 2, (0, 0)), mode="edge")
    blurred: Floats = np.lib.stride_tricks.sliding_window_view(padded, len(_BLUR), axis=0) @ _BLUR
    return blurred


def _wrap_angles(frame: Floats) -> Floats:
    return np.concatenate([frame[:2], wrap(frame[2:])])


@cache
def _clips() -> list[FlatClip]:
    from stickstage.formats.motion.clip import (
        read_clip,  # the YAML reader is slow to load, and most scenes have no falls
    )

    clips = (read_clip(catalog.path_of("recoveries", name)) for name in catalog.names("recoveries"))
    return [clip for clip in clips if isinstance(clip, FlatClip)]  # physics is in a plane


def _nearest_start(
    terrain: Terrain, patch: Patch, build: Build, fallen: Floats, limits: Floats, stance: Floats
) -> tuple[Staging, float]:
    """Each clip is tried from each of its early keys, with its hip there put on the fallen one."""
    options, way = [], build.way
    for clip in _clips():
        torso = clip.markers[Marker.TORSO]
        for start, (x, _) in zip(torso.times, torso.values, strict=True):
            if start <= _LATEST_START * clip.duration:
                staging = Staging(terrain, patch, build, clip, way, fallen[0] - way * build.leg * x)
                gap = _frames(staging.play(np.array([start]), stance).joints, limits)[0] - fallen
                gap[:2] /= build.leg
                options.append((float(_MISMATCH_WEIGHTS @ gap**2), staging, float(start)))
    _, staging, start = min(options, key=lambda option: option[0])
    return staging, start


def _clip_times(start: float, duration: float) -> Floats:
    """The clip's time at each frame. One that is joined in mid-motion is eased into, so that it starts from rest."""
    lead = max(tuning.LATE_START_S, tuning.SHORTEST_RISE_S - (duration - start)) if start else 0.0
    total = min(duration - start + lead, tuning.LONGEST_RISE_S - 1 / TICK_RATE)
    lead = total - (duration - start)
    seconds = np.linspace(0, total, round(total * TICK_RATE) + 1)
    easing = np.minimum(seconds, 2 * lead)
    return start + (seconds - easing + easing**2 / (4 * lead) if lead > 0 else seconds * (duration - start) / total)


def _frames(joints: Floats, limits: Floats) -> Floats:
    angles = np.unwrap(bone_angles(joints), axis=0)
    return np.hstack([joints[:, Joint.HIP], angles + (anatomy.unwound(angles[0], limits) - angles[0])])


def _standing(build: Build, staged: Staged, remembered: Floats) -> Floats:
    """The remembered upper body, on legs that reach the clip's last footholds and bend as the actor's own do."""
    hip, ankles = staged.joints[-1, Joint.HIP], staged.ends[-1, LEGS]
    thigh, shin = build.length[anatomy.THIGHS], build.length[anatomy.SHINS]
    knees, ankles = solve_limbs(hip, target_for(hip, ankles, thigh + shin), thigh, shin, build.bend[LEGS])
    angles = remembered.copy()
    angles[anatomy.THIGHS], angles[anatomy.SHINS] = angle_of(knees - hip), angle_of(ankles - knees)
    return np.concatenate([hip, angles])


def _fitting_limits(build: Build, side_limits: Floats) -> Floats:
    """A joint may go wherever the clip's bend flags or the actor's own let it."""
    limits: Floats = np.column_stack(
        [np.minimum(side_limits, build.limits)[:, 0], np.maximum(side_limits, build.limits)[:, 1]]
    )
    spare: Floats = np.tile(_SPARE_RANGE, (len(Bone), 1))
    spare[LOWER_BONES] = 0
    spare[[Bone.LEFT_LOWER_ARM, Bone.RIGHT_LOWER_ARM]] = np.radians([-15, 15]) * (limits[LOWER_BONES][:2] != 0)
    return limits + spare
