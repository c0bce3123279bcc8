"""What is kept between ticks of each actor's fall."""

from enum import IntEnum

import numpy as np

from stickstage.kinematics.solver.side_view import SEGMENTS
from stickstage.protocol.codec import Ints, Mask
from stickstage.protocol.columns import Packed, Part
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.space import SPIN


class FallPhase(IntEnum):
    UP = 0
    DOWN = 1  # in the physics space
    RISING = 2
    LOST = 3  # fallen out of the world
    HANGING = 4  # from a ledge, or reaching for it
    PULLING_UP = 5


class Fall(Packed):
    stage = Part()
    way = Part()  # 1 if it fell facing the screen's right, and else -1
    states = Part(SEGMENTS, SPIN + 1)  # in its own frame
    whiplash = Part()  # its strength ahead
    whiplash_s = Part()  # how long that has still to act
    reflex = Part()
    sagging_s = Part()  # for which it has been letting itself down
    snag_s = Part()  # how long a tripped foot is still to be held
    snagged = Part()  # that foot's segment
    snag_at = Part(2)  # and where, on the stage
    supported = Part()  # 1 while something is holding it up
    fallen_s = Part()  # since the hand-off
    still_s = Part()
    grounded_s = Part()
    hardness = Part()  # the m/s of the worst knock that it has taken
    hurt = Part()  # and where that was

    def at_rest(self) -> Mask:
        return (self.still_s >= tuning.REST_S - 1e-9) | (self.grounded_s >= tuning.TIMEOUT_S)

    def rows_at(self, stage: FallPhase) -> Ints:
        return np.flatnonzero(self.stage == stage)


FALL = Fall.column("fall")
