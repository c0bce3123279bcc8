"""Fits a clip that sits down to a seat that is too high for the actor's legs."""

import numpy as np

from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.solver.build import Build
from stickstage.protocol.codec import Floats
from stickstage.services.rig.posing.keys import Performance

# Both in legs, from the ankle up to the hip.
HIGHEST_PERCH = 0.8  # on a seat up to this, the feet stay on the ground
DANGLING = 0.56  # on a higher one they hang so far down, which keeps the thighs on top of it


def with_feet_dangling(performances: Floats, builds: Floats) -> Floats:
    """Raises the feet in those rows of Performance whose seat is too high, as far as the hip has come onto it."""

    def field(*path: str | int) -> Floats:
        return Performance.field_in(performances, *path)

    above_ground = field("seat")[:, 1] - field("origin")[:, 1]
    seat = (above_ground - Build.field_in(builds, "ankle_height")) / Build.field_in(builds, "leg")
    descent = (1 - field("keys", "hip")[:, 1]) / np.maximum(1 - field("keys", "lowest_hip")[:, 1], 1e-9)
    lift = np.where(seat > HIGHEST_PERCH, seat - DANGLING, 0) * smoothstep(descent)
    for side in range(2):
        field("keys", "feet", side, "place")[:, 1] += lift
    return performances
