"""Poses one who rides a creature bareback.

It takes hold of the withers, springs up, lies forward while its far leg swings over the rump, and sits up. Places
are (left, up, ahead) from the creature's hip, as a Perch has them.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.clips import Track
from stickstage.kinematics.solver.build import Build
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.perches import Grasp, Perch, Tread
from stickstage.protocol.records.solids import Vector
from stickstage.services.action_runner.actions.riding.limbs import OUTWARD, eased, vector
from stickstage.services.action_runner.state.creatures import Creature
from stickstage.services.action_runner.state.ongoing.mounts import Mount

# Shares of getting on: from and to which something happens, and the one at which the far leg goes behind the creature.
TAKES_HOLD, LEAVES_GROUND, SETTLES = (0.0, 0.2), (0.3, 0.4), (0.72, 1.0)
ASTRIDE_AT = 0.66

# Keys, by the share of getting on. A place is (out to the near side, up, ahead) in the rider's legs, from an anchor.
HIP_KEYS: dict[float, tuple[str, Vector]] = {
    0.0: ("standing", (0.0, 0.0, 0.0)),
    0.12: ("standing", (0.0, 0.0, 0.0)),
    0.28: ("standing", (0.0, -0.22, -0.1)),
    0.52: ("flank", (0.1, 0.06, -0.1)),
    0.7: ("seated", (0.1, 0.16, -0.12)),
    0.9: ("seated", (0.0, 0.0, 0.0)),
    1.0: ("seated", (0.0, 0.0, 0.0)),
}
NEAR_FOOT_KEYS = {0.55: (0.22, -0.8, -0.2), 0.75: (0.12, -0.7, -0.15)}  # from the flank
FAR_FOOT_KEYS = {0.5: (0.05, -0.5, -0.7), ASTRIDE_AT: (-0.2, 0.2, -0.98), 0.8: (-0.7, -0.4, -0.6)}  # likewise
# In degrees: the lean, the tilt and the twist towards the creature, the head's lean, and the droop of the toes.
ANGLE_KEYS: dict[float, tuple[float, ...]] = {
    0.0: (0, 0, 28, 0, 0),
    0.28: (17, 0, 28, 0, 0),
    0.46: (20, 13, 24, 6, 25),
    0.64: (57, 12, 4, 17, 80),
    0.78: (43, 3, 0, 12, 50),
    0.93: (-4, 0, 0, 0, 0),
    1.0: (0, 0, 0, 0, 0),
}
NEAR_TOES = 0.4  # of that droop

# In the rider's legs.
SITS_ABOVE = 0.07  # from the back to the hip
STANDING_HIP = 0.99
STANDS_OFF, STANDS_AHEAD = 0.3, 0.1  # from the flank, and from the seat
FOOT = (0.05, -0.76, 0.1)  # out from the flank, and up and ahead from the hip
WIDEST_STRADDLE = 0.55
GALLOPING_HIP, GALLOPING_FOOT = (0.0, 0.07, 0.04), (0.0, 0.1, -0.08)  # what is added to each then
HAND = (0.07, 0.13, 0.46)  # out from the midline, up from the back, and ahead of the seat

LEANS = (math.radians(4), math.radians(34))  # at a stand, and at a gallop
LEAN_PER_HEAVE = math.radians(7)  # for each m/s at which the seat rises
MOST_HEAVE_M_S = 1.5
CURL, HEAD_WITH_LEAN = math.radians(10), -0.1
KNEES_OUT, TOES_UP, TOES_OUT = math.radians(28), math.radians(4), math.radians(15)
ELBOWS_OUT, PALMS_DOWN = 0.3, math.radians(-50)


class Rider(NamedTuple):
    """One rider on one creature. `girth` is the radius of the creature's trunk, and `above` its back's height now."""

    mount: Mount
    creature: Creature
    girth: float
    build: Build
    above: float = math.inf

    @property
    def back(self) -> Floats:
        """The place on the creature's skin that is sat on."""
        back: Floats = self.creature.seat - self.creature.rest[0] + np.array([0.0, self.girth, 0.0])
        return back

    @property
    def standing_place(self) -> Floats:
        """The root of one who is about to get on, or has got off."""
        leg = self.build.leg
        out = self.mount.outward * (self.girth + STANDS_OFF * leg)
        return np.array([out, -self.creature.hip, self.back[2] + STANDS_AHEAD * leg])

    def legs(self, out: float, up: float, ahead: float, outward: float | None = None) -> Floats:
        """In metres, a way that is given in the rider's legs. `outward` is 1 for the left; by default the near side."""
        leg = self.build.leg
        return np.array([out * (outward or self.mount.outward) * leg, up * leg, ahead * leg])

    def phase(self, start: float, end: float) -> float:
        """From 0 to 1, eased, as getting on goes from one share to the other."""
        return eased((self.mount.boarded - start) / (end - start))

    def keyed(self, keys: Mapping[float, Floats | tuple[float, ...]]) -> Floats:
        """The value now of what has those values at those shares of getting on."""
        if self.mount.boarded == 1:
            return np.array(keys[1.0], float)
        curve = Track.through(np.array(list(keys)), np.array(list(keys.values()), float))
        return curve.sample(np.array(self.mount.boarded))


def pose(rider: Rider) -> Perch:
    mount, anchors = rider.mount, _anchors(rider)
    lean, tilt, twist, head_lean, droop = np.radians(rider.keyed(ANGLE_KEYS)).tolist()
    heave = min(max(mount.heave, -MOST_HEAVE_M_S), MOST_HEAVE_M_S)
    riding_lean = (float(np.interp(mount.urgency, (0, 1), LEANS)) + LEAN_PER_HEAVE * heave) * rider.phase(*SETTLES)
    hip = rider.keyed({share: anchors[anchor] + rider.legs(*way) for share, (anchor, way) in HIP_KEYS.items()})
    left_foot, right_foot = (_foot(rider, anchors, outward, droop) for outward in OUTWARD)
    left_hand, right_hand = (_hand(rider, outward) for outward in OUTWARD)
    return Perch(
        on=mount.on,
        trunk=rider.phase(*TAKES_HOLD),
        hip=vector(hip),
        lean=lean + riding_lean,
        tilt=-mount.outward * tilt,
        curl=CURL,
        twist=-mount.outward * twist,
        head_lean=head_lean + HEAD_WITH_LEAN * riding_lean,
        feet=(left_foot, right_foot),
        hands=(left_hand, right_hand),
    )


def _anchors(rider: Rider) -> dict[str, Floats]:
    """Places of the hip: standing beside the creature, seated on it, and as high as that over its near flank."""
    seated = rider.back + rider.legs(0.0, SITS_ABOVE, 0.0) + rider.legs(*GALLOPING_HIP) * rider.mount.urgency
    standing = rider.standing_place + rider.legs(0.0, STANDING_HIP + rider.build.ankle_height / rider.build.leg, 0.0)
    flank = np.array([rider.mount.outward * rider.girth, max(seated[1], standing[1]), seated[2]])
    return {"standing": standing, "seated": seated, "flank": flank}


def _foot(rider: Rider, anchors: dict[str, Floats], outward: float, droop: float) -> Tread:
    """The one on that side of the rider. The nearer hangs down the flank, and the farther goes over the rump."""
    build, is_near, settled = rider.build, outward == rider.mount.outward, rider.phase(*SETTLES)
    out = min(rider.girth / build.leg + FOOT[0], WIDEST_STRADDLE)
    seated = anchors["seated"] + rider.legs(out, *FOOT[1:], outward) + rider.legs(*GALLOPING_FOOT) * rider.mount.urgency
    seated[1] = max(seated[1], rider.back[1] - rider.above + 2 * build.ankle_height)
    planted = rider.standing_place + np.array([outward * build.half_hips, build.ankle_height, 0.0])
    swing = NEAR_FOOT_KEYS if is_near else FAR_FOOT_KEYS
    on_the_way = {share: anchors["flank"] + rider.legs(*way) for share, way in swing.items()}
    return Tread(
        ankle=vector(rider.keyed({0.0: planted, LEAVES_GROUND[0]: planted, **on_the_way, 1.0: seated})),
        yaw=outward * TOES_OUT * settled,
        pitch=TOES_UP * settled - droop * (NEAR_TOES if is_near else 1.0),
        knee=KNEES_OUT * settled,
        weight=rider.phase(*LEAVES_GROUND),
    )


def _hand(rider: Rider, outward: float) -> Grasp:
    """It presses on the withers to get up, and then holds the mane."""
    palm = rider.back + rider.legs(HAND[0], HAND[1] * rider.phase(*SETTLES), HAND[2], outward)
    return Grasp(palm=vector(palm), swivel=ELBOWS_OUT, roll=PALMS_DOWN, weight=rider.phase(*TAKES_HOLD))
