"""Works out the arm that puts a hand where each key of a version 2 clip says, so that it swings on arcs between them.

All here is as for a left arm, in the torso's axes and in legs, with the shoulder at the origin. The spine is taken to
be straight: `posing.arms` makes up the difference as it plays, by the anchors.
"""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.clips import BodyClip, HandKey, NumberKey, Origin
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.rotations import (
    IDENTITY,
    Quat,
    about_x,
    about_y,
    about_z,
    arc,
    inverse,
    likeness,
    rotate,
    signed_like,
)
from stickstage.kinematics.solver.scalars import arccos, arcsin, wrap
from stickstage.kinematics.solver.solve import upright
from stickstage.kinematics.solver.vectors import DOWN, UP, ZERO, Vec3, length, unit
from stickstage.services.rig.posing.keys import ANCHORS
from stickstage.services.rig.retargeting.shape import Curves, Shape

# An arm gets to any place by the least turn from this way, which leaves its elbow where a person's would be.
MID_REACH = unit(Vec3(0.45, -0.4, 0.8), DOWN)
LONG_WAY_ROUND = math.cos(math.radians(215) / 2)  # between keys whose likeness is less, an arm goes the other way
USUAL_ROLL = math.radians(-20)  # a forearm's is within half a turn of this
HANGING = (0.0, -1.0, 0.0)  # in arms


class _Frame(NamedTuple):
    """The axes and the unit of one Origin."""

    start: Vec3
    axes: Quat
    unit: float

    def point(self, place: Vec3) -> Vec3:
        return self.start + rotate(self.axes, place) * self.unit

    def place(self, point: Vec3) -> Vec3:
        return rotate(inverse(self.axes), point - self.start) * (1 / self.unit)


def arm_curves(clip: BodyClip, shape: Shape, side: int) -> Curves:
    keys, name = clip.hands[side], ("left_hand", "right_hand")[side]
    frames = _frames(clip, shape, side, keys, _other_palms(clip, shape, side))
    points = [own[key.origin].point(Vec3(*key.place)) for key, own in zip(keys, frames, strict=True)]
    folds = [2 * arccos(length(point) / shape.arm) for point in points]
    lines = _lines(keys, points)
    swing = clip.curve(keys, np.column_stack([lines, folds]))
    curves: Curves = {("arms", side, "line"): swing, ("hands", side, "line"): swing}

    for origin in {key.origin for key in keys} - {Origin.SHOULDER}:
        weights = np.array([[float(key.origin is origin)] for key in keys])
        places = np.array([own[origin].place(point) for own, point in zip(frames, points, strict=True)])
        curves["arms", side, "anchors", int(origin), "weight"] = clip.curve(keys, weights, plain=True)
        curves["arms", side, "anchors", int(origin), "place"] = clip.curve(keys, places, plain=True)

    angles = {own: list(clip.numbers.get(f"{name}.{own}", ())) for own in ("elbow", "roll", "wrist", "wag")}
    times = np.array([key.time for key in keys])
    swivels, rolls = clip.number_at(f"{name}.elbow", times), clip.number_at(f"{name}.roll", times)
    roll = USUAL_ROLL
    for key, line, fold, swivel, keyed_roll in zip(keys, lines, folds, swivels, rolls, strict=True):
        forearm = line * about_y(0.0 if key.elbow else -swivel) * about_x(-fold / 2)
        if key.elbow and f"{name}.elbow" in clip.numbers:
            angles["elbow"].append(NumberKey(key.time, key.ease, 0.0))
        if key.palm:
            roll = wrap(_roll_for(forearm, key), roll if key.elbow else USUAL_ROLL)
            angles["roll"].append(NumberKey(key.time, key.ease, roll))
        if key.fingers:
            hand = forearm * about_y(roll if key.palm else keyed_roll)
            fingers = unit(rotate(inverse(hand), Vec3(*key.fingers)), DOWN)
            angles["wag"].append(NumberKey(key.time, key.ease, arcsin(fingers.z)))
            angles["wrist"].append(NumberKey(key.time, key.ease, math.atan2(-fingers.x, -fingers.y)))
    fields = {
        "elbow": ("arms", "swivel"),
        "roll": ("hands", "roll"),
        "wrist": ("hands", "flex"),
        "wag": ("hands", "wag"),
    }
    for own, (part, field) in fields.items():
        if in_order := sorted(angles[own], key=lambda key: key.time):
            curves[part, side, field] = clip.curve(in_order, np.array([[key.value] for key in in_order]))
    return curves


def _roll_for(forearm: Quat, key: HandKey) -> float:
    """The roll that turns the palm as the key says, once the wrist has bent the hand along its `fingers`."""
    assert key.palm
    palm = rotate(inverse(forearm), Vec3(*key.palm))
    if key.fingers:
        palm = rotate(arc(unit(rotate(inverse(forearm), Vec3(*key.fingers)), DOWN), DOWN), palm)
    return math.atan2(palm.z, -palm.x)


def _lines(keys: list[HandKey], points: list[Vec3]) -> list[Quat]:
    """Each key's `arm_line`, signed so that the way from one to the next is the way that an arm would go."""
    lines: list[Quat] = []
    for key, point in zip(keys, points, strict=True):
        line = arc(MID_REACH, unit(point, DOWN)) * arc(DOWN, MID_REACH)
        if key.elbow:
            elbow = rotate(inverse(line), Vec3(*key.elbow))
            line = line * about_y(math.atan2(-elbow.x, -elbow.z))
        if lines and (key.elbow or likeness(line, lines[-1]) < LONG_WAY_ROUND):
            line = signed_like(line, lines[-1])
        lines.append(line)
    return lines


def _frames(clip: BodyClip, shape: Shape, side: int, keys: list[HandKey], others: list[Vec3]) -> list[list[_Frame]]:
    """For each key, the frame of each Origin. `others` has where the other hand is at each."""
    times, out = np.array([key.time for key in keys]), outward(side)
    neck, from_shoulder = Vec3(-shape.half_shoulders, 0.0, 0.0), _Frame(ZERO, IDENTITY, shape.arm)
    if all(key.origin is Origin.SHOULDER for key in keys):
        return [[from_shoulder] * (ANCHORS + 1)] * len(keys)
    mirrored = [out * clip.number_at(name, times) for name in ("yaw", "tilt", "twist", "head_turn", "head_tilt")]
    angles = np.column_stack([*mirrored, clip.number_at("lean", times), clip.number_at("nod", times)]).tolist()
    hips = (clip.hip_at(times) * (out, 1, 1) + (0, shape.ankle_height - shape.arm_radius, 0)).tolist()
    frames = []
    for other, hip_place, (yaw, tilt, twist, look, cock, lean, nod) in zip(others, hips, angles, strict=True):
        head, hip = about_y(look) * about_x(nod) * about_z(-cock), neck - UP * shape.torso
        level = inverse(upright(about_y(yaw), lean, tilt, twist))
        by_origin = {
            Origin.NECK: _Frame(neck, IDENTITY, shape.arm),
            Origin.HEAD: _Frame(neck + rotate(head, UP) * shape.head_centre, head, shape.head_radius),
            Origin.HIP: _Frame(hip, IDENTITY, shape.arm),
            Origin.OTHER_HAND: _Frame(other, IDENTITY, shape.arm),
            Origin.GROUND: _Frame(hip - rotate(level, Vec3(*hip_place)), level, 1.0),
            # Nobody knows yet where that is, so the key's place is where the arm would be without one.
            Origin.TARGET: _Frame(ZERO, IDENTITY, shape.arm),
            Origin.SHOULDER: from_shoulder,
        }
        frames.append([by_origin[origin] for origin in Origin])
    return frames


def _other_palms(clip: BodyClip, shape: Shape, side: int) -> list[Vec3]:
    """Roughly where the other hand is at each of this one's keys."""
    times = [key.time for key in clip.hands[side]]
    keys = [key for key in clip.hands[1 - side] if key.origin is not Origin.OTHER_HAND]
    points = np.array([HANGING]) * shape.arm
    if keys:
        frames = _frames(clip, shape, 1 - side, keys, [ZERO] * len(keys))
        points = np.array([own[key.origin].point(Vec3(*key.place)) for key, own in zip(keys, frames, strict=True)])
    x, y, z = (np.interp(times, [key.time for key in keys] or [0.0], axis).tolist() for axis in points.T)
    return [Vec3(-2 * shape.half_shoulders - out, up, ahead) for out, up, ahead in zip(x, y, z, strict=True)]
