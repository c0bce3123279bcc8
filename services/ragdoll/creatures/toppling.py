"""Brings down a creature that has come to a stop on end.

In a plane, a head and two legs are a steady stand. A real body would fall off it, towards the viewer or away.
"""

import math

import numpy as np

from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.geometry.plane import length, quarter_turn
from stickstage.protocol.codec import Floats
from stickstage.services.ragdoll import tuning as peoples_tuning
from stickstage.services.ragdoll.creatures import tuning
from stickstage.services.ragdoll.creatures.anatomy import Anatomy
from stickstage.services.ragdoll.creatures.records import Tumble


def way_to_topple(tumble: Tumble, anatomy: Anatomy, positions: Floats, velocities: Floats) -> float:
    """1 if it is to tip anticlockwise, -1 if clockwise, and 0 if it is not on end. It keeps to its first way."""
    across, up = (positions[anatomy.back_end] - positions[0])[:2]
    is_on_end = abs(up) > math.tan(tuning.ON_END) * abs(across)
    is_slow = length(anatomy.mean(velocities[:, :2])) < peoples_tuning.TUMBLING_M_S
    is_down = tumble.fallen_s > tumble.keel.seconds and 0 < tumble.grounded_s < tuning.TOPPLES_FOR_S
    if not (is_on_end and is_slow and is_down):
        return 0.0
    return tumble.topples or -math.copysign(1.0, across * up)


def toppled(anatomy: Anatomy, positions: Floats, velocities: Floats, way: float, seconds: float) -> Floats:
    """The velocities after so many seconds of tipping that way, about its lowest joint."""
    wanting = max(peoples_tuning.TIPPING_OVER_RAD_S - way * float(anatomy.mean(velocities)[2]), 0.0)
    spin = way * min(wanting, tuning.TOPPLING * GRAVITY_M_S2 / anatomy.length * seconds)
    arms = anatomy.middles(positions) - positions[positions[:, 1].argmin(), :2]
    return np.array(velocities + np.column_stack([quarter_turn(arms) * spin, np.full(len(arms), spin)]))
