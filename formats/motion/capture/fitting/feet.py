"""How the performer's foot is turned, in a clip's terms: a heading, then a pitch, then a roll about the shin."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.formats.motion.capture.fitting.angles import heading_of, spells, wrapped
from stickstage.formats.motion.capture.fitting.contacts import Contacts
from stickstage.kinematics.clips import USUAL_ANKLE, USUAL_BALL, USUAL_HEEL
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.geometry.space import X, Y, Z, cross, dot
from stickstage.protocol.codec import Floats

ANKLE_RANGE = (math.radians(-46), math.radians(43))  # toes down from square to the shin; just within a person's
AS_GOOD_AS_FLAT = math.radians(5)  # a planted foot's pitch
LEAST_PIVOT = math.radians(12)  # a planted foot that turns by less is held
OUT_TO_THE_SIDE = (0.45, 0.9)  # the sines of a shin's lift, sideways, at which it starts to lead its foot and does so


class FootTurns(NamedTuple):
    """In radians, for each frame. `pitch` is toes up, and `roll` is about the line from the ankle to the knee."""

    heading: Floats
    pitch: Floats
    roll: Floats

    @property
    def ahead(self) -> Floats:
        return space.about(Y, self.heading)[..., 2]

    def roll_shift(self) -> Floats:
        """How far the ankle of a usual foot has moved from where it would be if that were flat."""
        pivot = np.where(self.pitch > 0, -USUAL_HEEL, USUAL_BALL)
        sine, rest = np.sin(self.pitch), 1 - np.cos(self.pitch)
        forward, up = pivot * rest - USUAL_ANKLE * sine, -pivot * sine - USUAL_ANKLE * rest
        shift: Floats = self.ahead * forward[:, None] + Y * up[:, None]
        return shift


def fit_foot(foot: Floats, shin: Floats, contacts: Contacts) -> FootTurns:
    """`foot` has its rotations, and `shin` the unit vectors from the knee to the ankle."""
    heading = _steadied(_led_by_shin(heading_of(foot), shin), contacts)
    ahead, toes = space.about(Y, heading) @ Z, foot[..., 2]
    square = np.unwrap(np.arctan2(dot(shin, ahead), -shin[:, 1]))
    in_plane = np.maximum(np.hypot(dot(shin, ahead), shin[:, 1]), space.TINY)
    pitch = square - np.clip(np.arcsin(np.clip(dot(toes, shin) / in_plane, -1, 1)), *ANKLE_RANGE)
    flatness = 1 - smoothstep(np.abs(wrapped(pitch)) / AS_GOOD_AS_FLAT - 0.5)
    pitch -= contacts.settled * flatness * wrapped(pitch)

    unrolled = space.rejected(ahead * np.cos(pitch)[:, None] + Y * np.sin(pitch)[:, None], shin)
    roll = np.arctan2(dot(cross(unrolled, toes), -shin), dot(unrolled, toes))
    return FootTurns(heading, pitch, np.unwrap(roll) * (1 - contacts.settled))


def _led_by_shin(heading: Floats, shin: Floats) -> Floats:
    """A foot pitches in an upright plane, which has to hold its shin. One kicked out sideways is headed that way."""
    sideways, led = np.abs(dot(shin, space.about(Y, heading) @ X)), heading.copy()
    for spell in spells(sideways > OUT_TO_THE_SIDE[0]):
        turn = np.unwrap(np.arctan2(shin[spell, 0], shin[spell, 2]) - heading[spell])
        turn -= math.pi * round(float(np.median(turn)) / math.pi)
        led[spell] += turn * smoothstep((sideways[spell] - OUT_TO_THE_SIDE[0]) / np.ptp(OUT_TO_THE_SIDE))
    return led


def _steadied(heading: Floats, contacts: Contacts) -> Floats:
    held = heading.copy()
    for plant in contacts.plants:
        if np.ptp(heading[plant]) < LEAST_PIVOT:
            held[plant] = np.median(heading[plant])
    return heading + contacts.carried_over(held - heading)
