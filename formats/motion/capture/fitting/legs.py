"""Where the hip and the feet are, for a body of the usual proportions whose legs point as the performer's do.

A clip places a foot as if it were flat, and pitches it on its heel or its ball. So a foot whose place is held stays
planted on a figure with any size of foot.
"""

import math
from typing import NamedTuple

import numpy as np

from stickstage.formats.motion.capture.fitting.angles import OUTWARD, heading_of, within
from stickstage.formats.motion.capture.fitting.channels import Channel, angle_channel, as_written
from stickstage.formats.motion.capture.fitting.contacts import Contacts, find_contacts
from stickstage.formats.motion.capture.performer import Performer, blurred
from stickstage.kinematics.clips import USUAL_STANCE
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.kinematics.geometry.space import X, Y, Z, dot, norm, unit
from stickstage.protocol.codec import Floats, Mask

# Lengths are in legs.
THIGH, ANKLE_HEIGHT, HEEL, BALL = 0.507, 0.085, 0.06, 0.135
ANKLE_RANGE = (math.radians(-46), math.radians(43))  # toes down from square to the shin; just within a person's
AS_GOOD_AS_FLAT = math.radians(5)  # a planted foot's pitch
LEAST_PIVOT = math.radians(12)  # a planted foot that turns by less is held
NEAR_THE_FLOOR = 0.15  # a foot this low has a say in how high the hip is
SETTLING_S = 0.1  # over which a foot comes down to where it is planted, and the hip makes way for it
CLEAR_BEND = 0.08  # a knee this far from the line of its leg shows which way it points
HIGH_BOUND = 0.15  # a hip that rises or falls so far has its highest and lowest points kept

# How much an error shows: by how many radians a limb would have to swing, for each leg or radian of it.
PLACE_WEIGHT, HEIGHT_WEIGHT, PLANTED_WEIGHT = 2.0, 4.0, 8.0
FOOT_WEIGHT, KNEE_WEIGHT = 0.5, 2.0

_LEVEL = np.array([1.0, 0.0, 1.0])


class _Leg(NamedTuple):
    """With a value for each frame. `place` is the foot's from the hip, and `reach` the ankle's from its hip joint."""

    contacts: Contacts
    is_planted: Mask
    settled: Floats  # from 0 in the air to 1 where the foot is planted
    heading: Floats
    pitch: Floats
    thigh: Floats
    reach: Floats
    place: Floats


def fit_legs(performer: Performer, yaw: Floats) -> list[Channel]:
    """The channels of the hip and of both feet, for a clip that has this `yaw`."""
    legs = {side: _leg(performer, side, yaw) for side in OUTWARD}
    hip = _hip(performer, list(legs.values()))
    places = {side: _pinned(hip + leg.place, leg) for side, leg in legs.items()}
    # The hip goes with the planted feet, so that the legs still point as they did.
    pulls = [(places[side] - hip - leg.place) * _LEVEL for side, leg in legs.items()]
    hip += blurred(sum(pulls, np.zeros(3)) / len(pulls), SETTLING_S / performer.frame_s)
    start = hip[0] * _LEVEL
    channels = [_hip_channel(hip - start)]
    for side, leg in legs.items():
        channels += _foot_channels(side, leg, places[side] - start, yaw)
    return channels


def _leg(performer: Performer, side: str, yaw: Floats) -> _Leg:
    contacts, foot = find_contacts(performer, side), performer.axes[f"{side}_foot"]
    thigh, shin = unit(performer.bone(side, "hip", "knee"), -Y), unit(performer.bone(side, "knee", "ankle"), -Y)
    is_planted = np.zeros(len(performer), bool)
    for plant in contacts.plants:
        is_planted[plant] = True
    settled = 1 - smoothstep(_frames_from(is_planted) * performer.frame_s / SETTLING_S)

    heading = heading_of(foot)
    heading -= math.tau * round(float(heading[0] - yaw[0]) / math.tau)
    held = heading.copy()
    for plant in contacts.plants:
        if np.ptp(heading[plant]) < LEAST_PIVOT:
            held[plant] = np.median(heading[plant])
    heading += _carried_over(held - heading, is_planted)
    ahead = space.about(Y, heading) @ Z
    pitch = _pitch(foot[..., 2], shin, ahead, settled)

    reach = THIGH * thigh + (1 - THIGH) * shin
    joint = unit(performer.across("hip"), X) * OUTWARD[side] * USUAL_STANCE
    place = joint + reach - _roll_shift(ahead, pitch)
    return _Leg(contacts, is_planted, settled, heading, pitch, THIGH * thigh, reach, place)


def _pitch(toes: Floats, shin: Floats, ahead: Floats, settled: Floats) -> Floats:
    """Toes up, as far as an ankle allows. A planted foot that is nearly flat is quite so."""
    square = np.unwrap(np.arctan2(dot(shin, ahead), -shin[:, 1]))
    pitch = np.arctan2(toes[:, 1], dot(toes, ahead))
    bend = np.mod(square - pitch + math.pi, math.tau) - math.pi
    pitch = square - np.clip(bend, *ANKLE_RANGE)
    tipped = np.mod(pitch + math.pi, math.tau) - math.pi
    flattened: Floats = pitch - settled * tipped * (1 - smoothstep(np.abs(tipped) / AS_GOOD_AS_FLAT - 0.5))
    return flattened


def _roll_shift(ahead: Floats, pitch: Floats) -> Floats:
    """How far the ankle of a flat foot moves when that pitches on its heel or its ball."""
    pivot, sine, rest = np.where(pitch > 0, -HEEL, BALL), np.sin(pitch), 1 - np.cos(pitch)
    forward, up = pivot * rest - ANKLE_HEIGHT * sine, -pivot * sine - ANKLE_HEIGHT * rest
    return ahead * forward[:, None] + Y * up[:, None]


def _hip(performer: Performer, legs: list[_Leg]) -> Floats:
    """The performer's own, but as high as leaves each low foot as far from the floor as the performer's is."""
    hip = performer.between("hip") - ANKLE_HEIGHT * Y
    clearances = np.array([_clearance(leg) for leg in legs])
    wanted = clearances - np.array([leg.place[:, 1] for leg in legs])
    weights = (1 - smoothstep(clearances / NEAR_THE_FLOOR)) ** 2 * smoothstep(hip[:, 1] / NEAR_THE_FLOOR - 1)
    rise = (weights * (wanted - hip[:, 1])).sum(axis=0) / np.maximum(weights.sum(axis=0), 1)
    hip[:, 1] += blurred(rise, SETTLING_S / 4 / performer.frame_s)
    return hip


def _clearance(leg: _Leg) -> Floats:
    return np.maximum(leg.contacts.clearance, 0) * (1 - leg.settled)


def _pinned(free: Floats, leg: _Leg) -> Floats:
    """A foot's places, held for each plant. One that turns meanwhile does so about its heel or its ball."""
    ahead, pinned = space.about(Y, leg.heading) @ Z, free.copy()
    on_heel = np.where(np.abs(np.sin(leg.pitch)) < space.TINY, leg.contacts.on_heel, leg.pitch > 0)
    orbits = -np.cumsum(np.diff(ahead, axis=0, prepend=ahead[:1]) * np.where(on_heel, -HEEL, BALL)[:, None], axis=0)
    for plant in leg.contacts.plants:
        pinned[plant] = orbits[plant] + np.median(free[plant] - orbits[plant], axis=0)
    places = free + np.column_stack([_carried_over(axis, leg.is_planted) for axis in (pinned - free).T])
    places[:, 1] = np.maximum(lerp(free[:, 1], 0.0, leg.settled), 0)
    return places


def _carried_over(corrections: Floats, is_planted: Mask) -> Floats:
    """Those of the planted frames, with each changing evenly into the next between them."""
    if not is_planted.any():
        return np.zeros_like(corrections)
    return np.interp(np.arange(len(corrections)), np.flatnonzero(is_planted), corrections[is_planted])


def _frames_from(mask: Mask) -> Floats:
    """How far each frame is from the nearest in which something is so."""
    frames, marked = np.arange(len(mask)), np.concatenate([[-np.inf], np.flatnonzero(mask), [np.inf]])
    after = np.searchsorted(marked, frames)
    distances: Floats = np.minimum(marked[after] - frames, frames - marked[after - 1])
    return distances


def _hip_channel(hip: Floats) -> Channel:
    weights = np.array([PLACE_WEIGHT, HEIGHT_WEIGHT, PLACE_WEIGHT])
    heights = hip[:, 1]
    extremes = (int(heights.argmin()), int(heights.argmax())) if np.ptp(heights) > HIGH_BOUND else ()
    return Channel({("hip",): as_written(hip)}, hip, lambda values: norm((values - hip) * weights), extremes=extremes)


def _foot_channels(side: str, leg: _Leg, places: Floats, yaw: Floats) -> list[Channel]:
    name, out = f"{side}_foot", OUTWARD[side]
    curve = np.column_stack([places, leg.heading])
    weights = np.where(leg.is_planted, PLANTED_WEIGHT, PLACE_WEIGHT)

    def errors(values: Floats) -> Floats:
        return np.maximum(weights * norm(values[:, :3] - places), FOOT_WEIGHT * np.abs(values[:, 3] - leg.heading))

    fields = {(name, "at"): as_written(places, out), (name, "turn"): np.degrees(out * (leg.heading - yaw))[:, None]}
    edges = tuple(frame for plant in leg.contacts.plants for frame in (plant.start, plant.stop - 1))
    return [
        Channel(fields, curve, errors, edges),
        angle_channel((name, "pitch"), leg.pitch, FOOT_WEIGHT),
        _knee(side, leg),
    ]


def _knee(side: str, leg: _Leg) -> Channel:
    """How far the knee is turned out, about the line of its leg, from pointing as the foot does."""
    facing = space.about(Y, leg.heading)
    aside, rise, ahead = unit(within(facing, leg.reach), -Y).T
    line = facing @ space.about(X, -np.arctan2(ahead, -rise)) @ space.about(Z, np.arcsin(np.clip(aside, -1, 1)))
    left, _, forward = within(line, leg.thigh).T
    bulge = np.hypot(left, forward)
    forward += 2 * np.maximum(CLEAR_BEND - bulge, 0)
    turn = np.unwrap(np.arctan2(OUTWARD[side] * left, forward))[:, None]
    weights = KNEE_WEIGHT * np.maximum(bulge, CLEAR_BEND)
    return Channel({(f"{side}_foot", "knee"): np.degrees(turn)}, turn, lambda own: weights * np.abs(own - turn)[:, 0])
