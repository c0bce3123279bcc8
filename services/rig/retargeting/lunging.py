"""Fits a fighter's clip to how far off and how low its target is. Animators call this motion warping."""

from stickstage.kinematics import lunges
from stickstage.kinematics.solver.rigging import LEFT, outward
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import Lunge
from stickstage.services.rig.posing.keys import Keys

SNAP, SNAP_BETWEEN_BLOWS = 0.62, 0.33  # a fist may stop at 24 g, or in a move that has no moment at 20 g
HEAD_WITH_STOOP = 0.6


def add_lunge(keys: Floats, lunge: Lunge, played: Floats, moment: float) -> None:
    """Changes rows of Keys, one for each of the times `played`. The left foot is the front one."""
    Keys.field_in(keys, "snap")[:] = SNAP if moment else SNAP_BETWEEN_BLOWS
    hip, share = Keys.field_in(keys, "hip"), lunges.hip_share(lunge, played)
    hip[:, 0] += lunge.left * share
    hip[:, 2] += lunge.ahead * share
    for side in range(2):
        place, stride = Keys.field_in(keys, "feet", side, "place"), lunges.stride(lunge, played, is_front=side == LEFT)
        place[:, 0] += outward(side) * lunge.left * stride.share
        place[:, 1] += stride.lift
        place[:, 2] += stride.ahead
    if lunge.sink:
        stoop = lunges.stoop_share(played, moment)
        hip[:, 1] -= lunge.sink * stoop
        Keys.field_in(keys, "lean")[:] += lunge.lean * stoop
        Keys.field_in(keys, "head", "lean")[:] += HEAD_WITH_STOOP * lunge.lean * stoop
