"""What a body that fights its fall does with its muscles, and how strong those are."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from stickstage.services.ragdoll.body.anatomy import Sides, by_segment


class Reflex(IntEnum):
    LIMP = 0
    RIGHTING = 1  # in a long fall, it brings its feet under it
    REACHING = 2  # falling forward, it puts its hands out
    PROPPING = 3  # and once they are down, takes its weight on them
    DIVING = 4  # with speed, it goes for the ground with its hips high
    ROLLING = 5  # tucks its head, and goes over its shoulders
    CROUCHING = 6  # and comes up onto its feet
    SITTING = 7  # falling backward, it folds, to land on its seat
    ROCKING = 8  # and rolls onto a rounded back, with its chin on its chest
    SAGGING = 9  # one that is not to get up lets itself down


class Skid(IntEnum):
    """What slides on the ground. Whatever gripped it at speed would be swept under the body, or whip its head down."""

    NOT = 0
    ON_HANDS = 1
    ALL_OVER = 2


class Stance(NamedTuple):
    """The bends that a reflex makes for, in degrees and with the signs of a skeleton's.

    `aims` is 1 if the first of `arm` is from straight down, whichever way the trunk leans. It turns its whole trunk
    towards `lean` with up to `turning_n_m`. No body can do that in a plane, but a real one twists and windmills.
    """

    spine: float
    head: float
    arm: tuple[Sides, Sides, Sides]
    leg: tuple[Sides, Sides, Sides]
    aims: float = 0.0
    lean: float = 0.0
    turning_n_m: float = 0.0


STANCES = {
    Reflex.LIMP: Stance(0, 0, (0, 0, 0), (0, 0, 0)),
    Reflex.RIGHTING: Stance(8, 15, ((-115, -100), (-35, -50), 0), ((-45, -28), (50, 38), 5), lean=12, turning_n_m=150),
    Reflex.REACHING: Stance(3, -30, ((-48, -36), (-22, -28), -60), ((-55, -5), (70, 45), 10), 1, 58, 100),
    Reflex.PROPPING: Stance(-5, -35, ((-25, -15), (-25, -30), -65), ((-45, -20), (70, 55), 20), 1, 60, 100),
    Reflex.DIVING: Stance(18, -12, ((-62, -52), (-3, -5), -60), ((-57, -27), (3, 12), 30), 1, 162, 200),
    Reflex.ROLLING: Stance(24, 60, ((-55, -40), (-88, -98), -50), ((-135, -115), (70, 45), 10), turning_n_m=250),
    Reflex.CROUCHING: Stance(18, 5, ((-65, -45), (-35, -45), 0), ((-125, -110), (125, 135), -25), 1, 35, 120),
    Reflex.SITTING: Stance(18, 35, ((-75, 35), (-30, -20), 0), ((-85, -60), (65, 85), -10), 1, -35, 40),
    Reflex.ROCKING: Stance(22, 50, ((-60, 35), (-45, -25), 0), ((-60, -35), (60, 35), 5), 1, -50, 160),
    Reflex.SAGGING: Stance(0, 0, (0, 0, 0), (0, 0, 0), lean=85, turning_n_m=250),
}
BENDS = np.radians([by_segment(*STANCES[reflex][:4]) for reflex in Reflex])
AIMS = np.array([STANCES[reflex].aims for reflex in Reflex])
LEANS = np.radians([STANCES[reflex].lean for reflex in Reflex])
FLAILS = np.radians(by_segment(0, 0, ((55, -55), (15, -15), 0), ((-14, 14), (12, -12), 0)))  # to and fro, in the air
TURNING_N_M = np.array([STANCES[reflex].turning_n_m for reflex in Reflex], dtype=float)

# A person's, by the segment that the joint moves: the greatest torque, and the torque for a radian from the stance.
STRENGTH_N_M = by_segment(spine=200, head=50, arm=(100, 60, 15), leg=(200, 150, 90))
STIFFNESS_N_M = by_segment(spine=1000, head=100, arm=(400, 300, 30), leg=(500, 500, 400))
DAMPING_S = 0.1  # the torque for a radian a second, over the stiffness
