"""How a held prop lies in its holder's hands, in three dimensions, and what the viewer sees of that."""

from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.kinematics.geometry.space import X, Y, Z, about, dot, norm, unit
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Packed, Part

PALM = 0.45  # of the way from the wrist to the fingertips

# What hangs takes a share of the hand's own tilt, and trails behind a hand that swings.
HANGING_FOLLOWS = 0.15
TRAIL_S_PER_M, MOST_TRAIL = 0.22, 0.5
AT_THE_HEAD = (0.25, 0.5)  # in arms from the scalp: from where a hand tips what is upright, to where it keeps it level
END_ON_LIFT = 0.25  # what points at the viewer is drawn as if it pointed so much higher, or its angle would spin
SHORTEST, NARROWEST = 0.3, 0.45  # of a drawing's length and width, when it is seen end on or edge on
OUTWARD_BIAS = 0.2  # from the front, a prop faces away from the body until the sine of the yaw is about this
BEARING_M = 0.04  # of two hands, one that is lower by a few times this bears the load alone


class Grips(Packed):
    """How each prop is held. Of the ways to carry, it has 1 for its own."""

    place = Part(2)  # in metres from its middle
    handle = Part()  # radians
    size = Part(2)
    span = Part()  # metres between the two hands of one that is hugged
    hangs = Part()
    is_wielded = Part()
    is_hugged = Part()
    tips_at_head = Part()


class Holders(NamedTuple):
    """For each held prop, its holder and the hand that has it. Rotations are from hanging, with the thumb ahead."""

    yaw: Floats
    outward: Floats  # 1 for a left hand, and -1 for a right
    forearm: Floats
    hand: Floats
    swing: Floats  # the wrist's velocity along x, less the hip's
    from_head: Floats  # arms, from the palm to the scalp


class Seen(NamedTuple):
    """As in PropPoses."""

    angle: Floats
    side: Floats
    shortening: Floats


def seen_in_hand(grips: Grips, holders: Holders) -> Seen:
    """How each drawing is turned, mirrored and foreshortened."""
    near, far = AT_THE_HEAD
    at_head = grips.tips_at_head * smoothstep((far - holders.from_head) / (far - near))
    right, up = _axes(grips, holders, at_head)
    shown = np.hypot(up[:, 0], up[:, 1])
    shortest = np.clip(grips.size[:, 0] / grips.size[:, 1], SHORTEST, 1)
    outward = holders.outward * (1 - 2 * at_head)  # a cup turns in, to meet the mouth
    facing = np.sin(holders.yaw) + OUTWARD_BIAS * outward * np.cos(holders.yaw)
    width = np.where(grips.hangs, np.hypot(right[:, 0], right[:, 1]), 1)
    return Seen(
        angle=np.arctan2(-up[:, 0], up[:, 1] + END_ON_LIFT * up[:, 2] ** 4),
        side=np.copysign(np.maximum(width, NARROWEST), facing),
        shortening=1 - np.maximum(shown, shortest),
    )


def between_hands(palms: Floats, leftward: Floats, span: Floats) -> Floats:
    """The point midway between where two hands hold each prop. If one has let go, it is found from the lower.

    `palms` is (prop, left and right, xyz), and `leftward` the direction from the right shoulder to the left.
    """
    half = leftward * span[:, None] / 2
    by_left, by_right = palms[:, 0] - half, palms[:, 1] + half
    right_bears = (1 + np.tanh((by_left[:, 1] - by_right[:, 1]) / BEARING_M)) / 2
    return lerp(by_left, by_right, right_bears[:, None])


def _axes(grips: Grips, holders: Holders, at_head: Floats) -> tuple[Floats, Floats]:
    """The directions on the stage of each drawing's right and its top. `at_head` is from 0 to 1."""
    thumb, fingers = holders.hand @ Z, holders.hand @ -Y
    cos, sin = np.cos(grips.handle)[:, None], np.sin(grips.handle)[:, None]
    right, up = sin * thumb + cos * fingers, cos * thumb - sin * fingers

    trail = MOST_TRAIL * np.tanh(TRAIL_S_PER_M * holders.swing / MOST_TRAIL)
    hanging = Y + HANGING_FOLLOWS * up + X * trail[:, None]

    # What is upright is aimed by the wrist alone, as if the forearm were level and ahead.
    thumb_on_forearm = dot(holders.forearm.mT, thumb[:, None])
    level_forearm = about(Y, holders.yaw) @ about(X, -np.pi / 2)
    upright = lerp(np.matvec(level_forearm, thumb_on_forearm), up, at_head[:, None])

    ways = [own[:, None] > 0 for own in (grips.is_wielded, grips.hangs, grips.is_hugged)]
    return right, unit(np.select(ways, [up, hanging, Y], upright))


def from_scalp(palm: Floats, neck: Floats, crown: Floats, centre: Floats, radius: Floats) -> Floats:
    """Metres from each palm to a head whose middle is `centre` along the way from its neck to its crown."""
    return norm(palm - neck - unit(crown - neck) * centre[:, None]) - radius
