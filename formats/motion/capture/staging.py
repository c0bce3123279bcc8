"""Puts a capture's performer on our floor, at the origin and facing +z, and sets a walk on the spot going."""

import math
from collections.abc import Mapping

import numpy as np

from stickstage.formats.humanoid.mapping import PARTS
from stickstage.formats.humanoid.names import SIDES
from stickstage.formats.motion.capture.casting import find_performer
from stickstage.formats.motion.capture.performer import SOLES, Performer, blurred
from stickstage.formats.motion.capture.recording import Capture
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.space import Y, Z, cross, norm, unit
from stickstage.protocol.codec import Floats

# Lengths are in legs.
FLESH = 0.05  # under a joint of the trunk or the limbs
FLOOR_PERCENTILE = 10  # the lowest point of the body is under the floor in this many frames in a hundred
NEAR_ITS_FLOOR = (-0.2, 0.6)  # a body that is further below or above the file's own floor pays no heed to that
LONGEST_FLIGHT_S = 0.9  # in a capture, one who is off the floor for longer is standing on something
JITTER_S = 0.02
OPENING_S = 0.3  # over which the way that the performer starts facing is taken
SETTING_OFF = 1.0, 3.0  # one who goes at least the first of these has their path taken over up to the second
ALONG_THE_PATH = math.radians(40)  # one who starts facing within this of the path is seen square to the path
FACING_THE_FRONT = math.radians(75)  # and one on a set, within this of its front or back, square to those

ON_THE_SPOT = 0.6  # the hips stay within this
ON_THE_BELT = 0.05  # a sole this near to its lowest goes with the ground
STRAIGHT_AHEAD = 0.1  # sideways, of the speed
SLOWEST_BELT_PER_S = 0.25
STEADY, STEADY_SHARE = 0.5, 0.6  # in that share of the frames, the lower foot's velocity is within so much of the usual

_LEVEL = np.array([1.0, 0.0, 1.0])


def staged_performer(capture: Capture, joints: Mapping[str, str]) -> Performer:
    """The person in a capture. `joints` maps parts to the file's joint names, where the user has given any."""
    performer, own_floor = find_performer(capture, joints)
    performer = started(performer, is_on_a_set=capture.is_staged)
    lowest = lowest_point(performer)
    if not capture.is_staged:
        return _travelling(performer.shifted(-_drifting_floor(lowest, performer.frame_s)[:, None] * Y))
    usual = float(np.percentile(lowest, FLOOR_PERCENTILE))
    if own_floor is not None and NEAR_ITS_FLOOR[0] < usual - own_floor < NEAR_ITS_FLOOR[1]:
        return _travelling(performer.shifted(-own_floor * Y))
    if own_floor is not None and usual < own_floor:  # a swimmer, whose feet push on nothing
        return performer.shifted(-lowest.min() * Y)
    return _travelling(performer.shifted(-usual * Y))


def started(performer: Performer, *, is_on_a_set: bool) -> Performer:
    """The performer, moved and turned so as to start over the origin and facing +z."""
    ahead = _opening_heading(performer, is_on_a_set)
    return performer.shifted(-performer.between("hip")[0] * _LEVEL).turned(space.frame(Y, ahead).T)


def looped(performer: Performer) -> Performer:
    """The performer, changed little by little so as to end in the opening pose, wherever the hips have got to."""
    gone = (performer.between("hip")[-1] - performer.between("hip")[0]) * _LEVEL
    shares = np.linspace(0, 1, len(performer))

    def closed(values: Floats) -> Floats:
        correction: Floats = np.multiply.outer(shares, values[0] - values[-1])
        return values + correction

    travel = np.outer(shares, gone) * (norm(gone) > ON_THE_SPOT)
    return performer.changed(closed, performer.frame_s).shifted(travel)


def lowest_point(performer: Performer) -> Floats:
    """The height of the body's underside, in each frame."""
    fleshed = (path[:, 1] - FLESH for name, path in performer.parts.items() if name in PARTS and "ankle" not in name)
    heights = [*fleshed, *(performer.parts[point][:, 1] for point in SOLES)]
    lowest: Floats = np.min(heights, axis=0)
    return lowest


def _drifting_floor(lowest: Floats, frame_s: float) -> Floats:
    """The floor's height in each frame, as the body's lowest point shows it. It drifts under an inertial suit."""
    reach = max(round(LONGEST_FLIGHT_S / frame_s / 2), 1)

    def around(values: Floats) -> Floats:
        padded: Floats = np.pad(values, reach, mode="reflect")
        return np.lib.stride_tricks.sliding_window_view(padded, 2 * reach + 1)

    without_flights = around(around(blurred(lowest, JITTER_S / frame_s)).min(axis=1)).max(axis=1)
    return blurred(without_flights, reach / 4)


def _travelling(performer: Performer) -> Performer:
    """One who walks or runs on the spot, as in a game's loop, carried along so that the feet stay where they land."""
    if np.ptp(performer.between("hip") * _LEVEL, axis=0).max() > ON_THE_SPOT:
        return performer
    heights = np.array([performer.parts[point][:, 1] for point in SOLES])
    lowest, is_down = heights.argmin(axis=0), heights.min(axis=0) < min(heights.min() + ON_THE_BELT, ON_THE_BELT)
    velocities = np.array([performer.velocity(point) * _LEVEL for point in SOLES])[lowest, np.arange(len(performer))]
    if len({SOLES[point].partition("_")[0] for point in lowest[is_down]}) < len(SIDES):
        return performer
    belt = np.median(velocities[is_down], axis=0)
    is_steady = norm(velocities[is_down] - belt) < STEADY * norm(belt)
    if norm(belt) < SLOWEST_BELT_PER_S or is_steady.mean() < STEADY_SHARE:
        return performer
    belt *= np.abs(belt) > STRAIGHT_AHEAD * norm(belt)
    return performer.shifted(-belt * performer.frame_s * np.arange(len(performer))[:, None])


def _opening_heading(performer: Performer, is_on_a_set: bool) -> Floats:
    opening = slice(max(round(OPENING_S / performer.frame_s), 1))
    left = (performer.across("hip") + performer.across("shoulder"))[opening].mean(axis=0)
    facing = unit(cross(left, Y), Z)
    if is_on_a_set and abs(facing[2]) > math.cos(FACING_THE_FRONT):
        return np.array([0.0, 0.0, math.copysign(1.0, facing[2])])
    path = (performer.between("hip") - performer.between("hip")[0]) * _LEVEL
    gone = norm(path)
    way = path[np.minimum(gone, SETTING_OFF[1]).argmax()]
    if _is_straight(path):
        way = path[-1]
    return unit(way) if norm(way) > SETTING_OFF[0] and space.angle_between(way, facing) < ALONG_THE_PATH else facing


def _is_straight(path: Floats) -> bool:
    """Whether a path from the origin ends at its farthest, and keeps within a tenth of that from the line there."""
    whole = float(norm(path[-1]))
    return bool(norm(path).max() < 1.1 * whole and norm(space.rejected(path, unit(path[-1]))).max() < 0.1 * whole)
