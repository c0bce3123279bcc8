"""Where the hip and the feet are, for a body of the usual proportions whose legs point as the performer's do.

A clip places a foot as if it were flat, and pitches it on its heel or its ball. So a foot whose place is held stays
planted on a figure with any size of foot.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from stickstage.formats.motion.capture.fitting.angles import OUTWARD, within
from stickstage.formats.motion.capture.fitting.channels import Channel, Field, angle_channel, as_written
from stickstage.formats.motion.capture.fitting.contacts import Contacts, find_contacts
from stickstage.formats.motion.capture.fitting.feet import FootTurns, fit_foot
from stickstage.formats.motion.capture.performer import Performer, blurred
from stickstage.kinematics.clips import USUAL_ANKLE, USUAL_BALL, USUAL_HEEL, USUAL_STANCE
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.geometry.space import X, Y, Z, norm, unit
from stickstage.protocol.codec import Floats

# Lengths are in legs.
THIGH = 0.507
NEAR_THE_FLOOR = 0.15  # a foot this low has a say in how high the hip is
SWAY_S, BOUNCE_S = 0.1, 0.025  # over which the hip makes way for the feet: along the floor, and upwards
TRAVEL_S, STANDING_SWAY = 0.5, 0.3  # what the hip does in less time than this, or within so far, is not travel
MOST_PELVIS_DROP = 0.02  # of one hip joint, so that both feet are on the floor
LYING = (0.3, 0.15)  # a hip this low begins to rest on the floor, and does so
PERFORMERS_FLESH = 0.04  # under a hip that rests so. A figure's own is added as it plays.
CLEAR_BEND = 0.08  # a knee this far from the line of its leg shows which way it points
HIGH_BOUND = 0.15  # a hip that rises or falls so far has its highest and lowest points kept

# How much an error shows: by how many radians a limb would have to swing, for each leg or radian of it.
PLACE_WEIGHT, HEIGHT_WEIGHT = 2.0, 4.0
FOOT_WEIGHT, ROLL_WEIGHT, KNEE_WEIGHT = 0.5, 0.25, 2.0
PLANTED_STRICTNESS = 6.0  # how much more it shows in a foot that is planted

_LEVEL = np.array([1.0, 0.0, 1.0])


class _Leg(NamedTuple):
    """With a value for each frame. `thigh` and `reach` are from the hip joint to the knee and to the ankle."""

    contacts: Contacts
    foot: FootTurns
    thigh: Floats
    reach: Floats

    @property
    def clearance(self) -> Floats:
        """How far the sole is to be above the floor."""
        return self.contacts.grounded(self.contacts.clearance)

    @property
    def say(self) -> Floats:
        """From 0 to 1: how far the hip's height must suit this leg."""
        return (1 - smoothstep(self.clearance / NEAR_THE_FLOOR)) ** 2


class Legs:
    """`hip_line` is the unit vector from the right hip joint to the left, in each frame.

    One who is held `in_place` goes as on a treadmill: the hip still sways, but gets nowhere.
    """

    def __init__(self, performer: Performer, *, in_place: bool) -> None:
        self._legs = legs = {side: _leg(performer, side) for side in OUTWARD}
        spans = {side: leg.reach - leg.foot.roll_shift() for side, leg in legs.items()}
        self.hip_line = _hip_line(performer, legs, spans)
        offsets = {side: self.hip_line * out * USUAL_STANCE + spans[side] for side, out in OUTWARD.items()}
        hip = _hip(performer, legs, offsets)
        places = {side: _pinned(hip + offsets[side], leg) for side, leg in legs.items()}
        # The hip goes with the planted feet, so that the legs still point as they did.
        pull = np.mean([places[side] - hip - offsets[side] for side in legs], axis=0)
        hip += blurred(pull * _LEVEL, SWAY_S / performer.frame_s)
        is_held = in_place and np.ptp(hip * _LEVEL, axis=0).max() > STANDING_SWAY
        start = (blurred(hip, TRAVEL_S / performer.frame_s) if is_held else hip[0]) * _LEVEL
        self._hip, self._places = hip - start, {side: own - start for side, own in places.items()}

    def hip_channel(self) -> Channel:
        hip, weights = self._hip, np.array([PLACE_WEIGHT, HEIGHT_WEIGHT, PLACE_WEIGHT])
        extremes = (int(hip[:, 1].argmin()), int(hip[:, 1].argmax())) if np.ptp(hip[:, 1]) > HIGH_BOUND else ()
        return Channel({("hip",): as_written(hip)}, hip, lambda own: norm((own - hip) * weights), extremes=extremes)

    def foot_channels(self, side: str, yaw: Floats) -> list[Channel]:
        """Those of one foot and its knee, in a clip that has this `yaw`."""
        name, out, leg, places = f"{side}_foot", OUTWARD[side], self._legs[side], self._places[side]
        heading = leg.foot.heading - math.tau * round(float(leg.foot.heading[0] - yaw[0]) / math.tau)
        weights = np.where(leg.contacts.is_planted, PLANTED_STRICTNESS, 1.0)

        def errors(values: Floats) -> Floats:
            astray, askew = norm(values[:, :3] - places), np.abs(values[:, 3] - heading)
            worse: Floats = weights * np.maximum(PLACE_WEIGHT * astray, FOOT_WEIGHT * askew)
            return worse

        fields: dict[Field, Floats] = {(name, "at"): as_written(places, out)}
        fields[name, "turn"] = np.degrees(out * (heading - yaw))[:, None]
        edges = tuple(frame for plant in leg.contacts.plants for frame in (plant.start, plant.stop - 1))
        return [
            Channel(fields, np.column_stack([places, heading]), errors, edges),
            angle_channel((name, "pitch"), leg.foot.pitch, FOOT_WEIGHT),
            angle_channel((name, "roll"), out * leg.foot.roll, ROLL_WEIGHT),
            _knee(side, leg),
        ]


def _leg(performer: Performer, side: str) -> _Leg:
    thigh, shin = unit(performer.bone(side, "hip", "knee"), -Y), unit(performer.bone(side, "knee", "ankle"), -Y)
    contacts = find_contacts(performer, side)
    foot = fit_foot(performer.axes[f"{side}_foot"], shin, contacts)
    return _Leg(contacts, foot, THIGH * thigh, THIGH * thigh + (1 - THIGH) * shin)


def _hip_line(performer: Performer, legs: Mapping[str, _Leg], spans: Mapping[str, Floats]) -> Floats:
    """The performer's, tilted so that two straight legs can both stand. `spans` run from each joint to its foot."""
    line, (left, right) = unit(performer.across("hip"), X), legs.values()
    rise = (left.clearance - spans["left"][:, 1]) - (right.clearance - spans["right"][:, 1])
    lacking = np.clip(rise / 2 - USUAL_STANCE * line[:, 1], -MOST_PELVIS_DROP, MOST_PELVIS_DROP)
    straightness = smoothstep(10 * np.minimum(-left.reach[:, 1], -right.reach[:, 1]) - 8.5)
    lift = blurred(lacking * left.say * right.say * straightness, SWAY_S / performer.frame_s)
    return unit(line + np.outer(lift / USUAL_STANCE, Y))


def _hip(performer: Performer, legs: Mapping[str, _Leg], offsets: Mapping[str, Floats]) -> Floats:
    """The performer's, but as high as leaves each low foot as far from the floor as the performer's is.

    `offsets` run from the hip to each foot.
    """
    hip = performer.between("hip")
    lying = smoothstep((hip[:, 1] - LYING[0]) / (LYING[1] - LYING[0]))
    hip[:, 1] -= USUAL_ANKLE + PERFORMERS_FLESH * lying
    wanted = np.array([leg.clearance - offsets[side][:, 1] for side, leg in legs.items()])
    says = np.array([leg.say for leg in legs.values()]) * (1 - lying)
    rise = (says * (wanted - hip[:, 1])).sum(axis=0) / np.maximum(says.sum(axis=0), 1)
    hip[:, 1] += blurred(rise, BOUNCE_S / performer.frame_s)
    return hip


def _pinned(free: Floats, leg: _Leg) -> Floats:
    """A foot's places, held for each plant. One that turns meanwhile does so about its heel or its ball."""
    contacts, ahead, pitch = leg.contacts, leg.foot.ahead, leg.foot.pitch
    on_heel = np.where(np.abs(np.sin(pitch)) < space.TINY, contacts.on_heel, pitch > 0)
    pivots = np.where(on_heel, -USUAL_HEEL, USUAL_BALL)[:, None]
    orbits, pinned = -np.cumsum(np.diff(ahead, axis=0, prepend=ahead[:1]) * pivots, axis=0), free.copy()
    for plant in contacts.plants:
        pinned[plant] = orbits[plant] + np.median(free[plant] - orbits[plant], axis=0)
    places = free + np.column_stack([contacts.carried_over(axis) for axis in (pinned - free).T])
    places[:, 1] = contacts.grounded(free[:, 1])
    return places


def _knee(side: str, leg: _Leg) -> Channel:
    """How far the knee is turned out, about the line of its leg, from pointing as the foot does."""
    facing = space.about(Y, leg.foot.heading)
    aside, rise, ahead = unit(within(facing, leg.reach), -Y).T
    line = facing @ space.about(X, -np.arctan2(ahead, -rise)) @ space.about(Z, np.arcsin(np.clip(aside, -1, 1)))
    left, _, forward = within(line, leg.thigh).T
    bulge = np.hypot(left, forward)
    forward += 2 * np.maximum(CLEAR_BEND - bulge, 0)
    turn = np.unwrap(np.arctan2(OUTWARD[side] * left, forward))[:, None]
    weights = KNEE_WEIGHT * np.maximum(bulge, CLEAR_BEND)
    return Channel({(f"{side}_foot", "knee"): np.degrees(turn)}, turn, lambda own: weights * np.abs(own - turn)[:, 0])
