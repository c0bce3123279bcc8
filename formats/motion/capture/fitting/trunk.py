"""The way that the performer faces, and the angles of the spine, the shoulders and the head."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stickstage.formats.motion.capture.fitting.angles import OUTWARD, heading_of, spells, upright, within
from stickstage.formats.motion.capture.fitting.channels import Channel, angle_channel
from stickstage.formats.motion.capture.fitting.reduction import fewest_keys
from stickstage.formats.motion.capture.performer import Performer, blurred
from stickstage.kinematics.clips import Track
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.geometry.space import cross, unit
from stickstage.protocol.codec import Floats

YAW_BLUR_S = 0.12
YAW_TOLERANCE = math.radians(10)  # the twists of the hips and the chest make up for this
LEAST_TURN = math.radians(50)  # one who never turns further than this only twists
SQUARE_ENOUGH = math.radians(30)  # one who ends this near to a quarter turn from the start is left facing just so
ON_ITS_SIDE = 0.45  # the cosine of a tilt beyond which a lean loses its meaning
CURL_RANGE, MOST_BEND, MOST_SHRUG = (math.radians(-45), math.radians(80)), math.radians(45), math.radians(25)
# How much an error shows, where one in the direction of a limb has 1.
TURN_WEIGHT, CURVE_WEIGHT, HEAD_WEIGHT, PELVIS_WEIGHT = 0.7, 0.4, 0.6, 0.4


class Trunk(NamedTuple):
    """With a value for each frame. `torso` is the rotation in whose axes the hands are placed."""

    yaw: Floats
    torso: Floats
    channels: list[Channel]


def fit_trunk(performer: Performer, hips: Floats) -> Trunk:
    """`hips` is the unit vector from the right hip joint to the left, in each frame."""
    spine = unit(performer.between("shoulder") - performer.between("hip"))
    shoulders = unit(performer.across("shoulder"), space.X)
    middle = space.frame(spine, cross(hips + shoulders, spine))
    yaw, yaw_channels = _yaw(middle, performer.frame_s)
    lean, tilt = _lean_and_tilt(space.about(space.Y, -yaw) @ middle)
    untwisted = upright(yaw, lean, tilt, np.zeros_like(yaw))
    (hip_turn, hip_tilt), (twist, shoulder_tilt) = (_line(within(untwisted, own)) for own in (hips, shoulders))
    twist -= math.tau * round(float(twist[0] - hip_turn[0]) / math.tau)
    curl, bend = _curves(performer, untwisted)
    angles = {
        "lean": (lean, 1.0),
        "tilt": (tilt, 1.0),
        "twist": (twist, TURN_WEIGHT),
        "hip_turn": (hip_turn, PELVIS_WEIGHT),
        "hip_tilt": (hip_tilt + bend / 2, PELVIS_WEIGHT),
        "curl": (curl, CURVE_WEIGHT),
        "bend": (bend, CURVE_WEIGHT),
    }
    torso = upright(yaw, lean, tilt, twist)
    angles |= {name: (own, HEAD_WEIGHT) for name, own in _head(torso.swapaxes(1, 2) @ performer.axes["head"]).items()}
    channels = [angle_channel((name,), *own) for name, own in angles.items()]
    left_shrug = np.clip(bend / 3 - shoulder_tilt, -MOST_SHRUG, MOST_SHRUG)  # the chest has a third of the bend
    for side, out in OUTWARD.items():
        shoulder = np.column_stack([np.zeros_like(yaw), out * left_shrug])
        channels.append(angle_channel((f"{side}_shoulder",), shoulder, PELVIS_WEIGHT))
    return Trunk(yaw, torso, yaw_channels + channels)


def _yaw(body: Floats, frame_s: float) -> tuple[Floats, list[Channel]]:
    """A smooth heading from 0, of few keys. It is only as exact as it need be, since all else is measured from it."""
    heading = blurred(heading_of(body), YAW_BLUR_S / frame_s)
    heading -= heading[0]
    if np.abs(heading).max() < LEAST_TURN:
        return np.zeros_like(heading), []
    off_square = math.remainder(heading[-1], math.pi / 2)
    heading -= np.linspace(0, off_square * (abs(off_square) < SQUARE_ENOUGH), len(heading))
    keys = fewest_keys([angle_channel(("yaw",), heading)], np.arange(len(heading)), YAW_TOLERANCE)
    track = Track.through(keys.astype(float), np.radians(np.degrees(heading[keys, None]).round()))
    yaw = track.sample(np.arange(len(heading), dtype=float))
    return yaw[:, 0], [Channel({("yaw",): np.degrees(yaw)}, yaw, lambda _: np.zeros(len(yaw)), tuple(keys.tolist()))]


def _lean_and_tilt(body: Floats) -> tuple[Floats, Floats]:
    """Of a torso with these rotations. A somersault is all lean, and a cartwheel all tilt."""
    left, rise, ahead = body[..., 1].T
    off_side = np.hypot(rise, ahead)
    passes = [spell.start + int(off_side[spell].argmin()) for spell in spells(off_side < ON_ITS_SIDE)]
    way_up = np.ones(len(body))
    for start, stop in pairwise([0, *passes, len(body)]):
        way_up[start:stop] = 1 if body[start:stop, 0, 0].sum() >= 0 else -1
    lean = np.unwrap(np.arctan2(ahead * way_up, rise * way_up) * smoothstep(off_side / ON_ITS_SIDE))
    return lean, np.unwrap(np.arctan2(left, rise * np.cos(lean) + ahead * np.sin(lean)))


def _line(leftward: Floats) -> tuple[Floats, Floats]:
    """How far a line across the body is turned to the left, and tilted so that its left end is down."""
    return np.unwrap(np.arctan2(-leftward[:, 2], leftward[:, 0])), -np.arcsin(np.clip(leftward[:, 1], -1, 1))


def _curves(performer: Performer, untwisted: Floats) -> tuple[Floats, Floats]:
    """How far the spine bends forward and to the left, from the pelvis to the chest."""
    pelvis, chest = (within(untwisted, performer.axes[part][..., 1]) for part in ("pelvis", "chest"))
    curl, bend = (np.arctan2(chest[:, way], chest[:, 1]) - np.arctan2(pelvis[:, way], pelvis[:, 1]) for way in (2, 0))
    return np.clip(curl, *CURL_RANGE), np.clip(bend, -MOST_BEND, MOST_BEND)


def _head(on_torso: Floats) -> dict[str, Floats]:
    """The head turns, then nods, and then tilts."""
    return {
        "head_turn": np.unwrap(np.arctan2(on_torso[:, 0, 2], on_torso[:, 2, 2])),
        "nod": np.arcsin(np.clip(-on_torso[:, 1, 2], -1, 1)),
        "head_tilt": np.unwrap(np.arctan2(-on_torso[:, 1, 0], on_torso[:, 1, 1])),
    }
