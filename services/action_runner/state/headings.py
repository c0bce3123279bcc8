"""Yaws in quarter turns, as GOAL_FACING has them: 0 faces the viewer, 1 right, -1 left and 2 away."""

import math

from stickstage.kinematics.stance import FRONTAL_BEYOND
from stickstage.services.action_runner import tuning

QUARTER_TURN = math.pi / 2
AWAY = 2.0


def heading(across: float, deeper: float) -> float:
    """The yaw that faces a place so many metres to the right and so many deeper, to a whole degree."""
    return tidy(math.atan2(across, -deeper) / QUARTER_TURN)


def tidy(yaw: float) -> float:
    """To a whole degree, so that one who is side-on is exactly so."""
    return round(yaw * 90) / 90


def turn_between(yaw: float, other: float) -> float:
    """The shorter turn from one to the other, from -2 to 2. A turn to one's own left is positive."""
    return math.remainder(other - yaw, 4)


def is_same(yaw: float, other: float) -> bool:
    return abs(turn_between(yaw, other)) < tuning.SAME_YAW


def side_of(yaw: float) -> float:
    """-1 for one who is turned at all to the screen's left, and otherwise 1."""
    return -1.0 if -AWAY < turn_between(0, yaw) < 0 else 1.0


def is_frontal(yaw: float) -> bool:
    """Whether a body is seen nearly square from its front or its back. At three quarters it acts as from the side."""
    return abs(math.cos(yaw * QUARTER_TURN)) > FRONTAL_BEYOND


def opened(bearing: float) -> float:
    """The yaw of one who talks with somebody that way, and so turns a little from them towards the viewer."""
    from_front = abs(turn_between(0, bearing))
    return side_of(bearing) * tidy(max(from_front - tuning.OPENING, min(from_front, tuning.MOST_OPEN)))


def faces(yaw: float, bearing: float) -> bool:
    """Whether one is turned to somebody that way, squarely or as in conversation."""
    return is_same(yaw, bearing) or is_same(yaw, opened(bearing))
