"""What a real hand has beyond the body's one bone and its shape's name: fingers, a palm, and a forearm that rolls.

Arrays start with (actor, side), and lengths are in those of the hand. `heights` are the wrists' above the ground. A
roll is an angle about a hand's own Y. A touch is a vector towards what a hand lies on, of length 1 when it is firm.
"""

import math

import numpy as np

from stickstage.formats.studio.names import HAND_SHAPES
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.curves import clamp, lerp, smoothstep
from stickstage.kinematics.geometry.space import TINY, Y, arc, dot, norm, square_to, unit
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import HandShape
from stickstage.services.mannequin.anatomy import Body
from stickstage.services.mannequin.posing.fingers import JOINTS_A_DIGIT, hand_joints, shape_hand
from stickstage.services.mannequin.skeleton import SIDES

PRONATION_AT_EASE = math.radians(14)
ON_THE_GROUND, CLEAR_OF_IT = 0.5, 1.5  # heights
SIDEWAYS_BENDS = math.radians(15), math.radians(50)  # a wrist's: as far as is easy, and too far
STAYS_ON_ITS_BACK = math.radians(60)  # a hand that lies within this of it does not roll all the way over
BEND_SPEED, ROLL_SPEED = math.radians(900), math.radians(540)  # a second, at most
FIRM_TOUCH = math.radians(20)  # by which a wrist is bent back
SLIDE = 1.5  # how much the way onward counts in a firm touch, against the way that the hand points

_SIGNS = np.array(list(SIDES.values()))


def left_hand_shapes(body: Body) -> list[tuple[Floats, Floats]]:
    """The rotations and the positions of `hand_joints` from the wrist, in each HandShape."""
    rest = body.rest[hand_joints("L")] - body.at("wristL")
    return [shape_hand(rest, HAND_SHAPES[shape.name.lower().replace("_", "-")]) for shape in HandShape]


class Fingers:
    """One body's fingers in each HandShape, and in any mixture of them."""

    def __init__(self, body: Body) -> None:
        frames = np.array([turns for turns, _ in left_hand_shapes(body)]).reshape(-1, JOINTS_A_DIGIT, 3, 3)
        # A finger curls through more than half a turn, so it is each joint's own bend that is mixed.
        frames[:, 1:] = frames[:, :-1].mT @ frames[:, 1:]
        self._bends = np.array([space.turn_of(own) for own in frames.reshape(-1, 3, 3)]).reshape(len(HandShape), -1)

    def shaped(self, shares: Floats, heights: Floats) -> Floats:
        """The rotations of `hand_joints` from the wrist. A relaxed hand is pressed flat by the ground."""
        shares, pressed = shares.copy(), shares[..., HandShape.RELAXED] * _grounded(heights)
        shares[..., HandShape.RELAXED] -= pressed
        shares[..., HandShape.FLAT] += pressed
        frames = space.turn((shares @ self._bends).reshape(*heights.shape, -1, JOINTS_A_DIGIT, 3))
        for joint in range(1, JOINTS_A_DIGIT):
            frames[..., joint, :, :] = frames[..., joint - 1, :, :] @ frames[..., joint, :, :]
        frames[:, 1] = space.mirrored(frames[:, 1])
        return frames.reshape(*heights.shape, -1, 3, 3)


def laid_on(hands: Floats, to_middle: Floats, radius: Floats | float, onward: Floats) -> tuple[Floats, Floats]:
    """Bends each hand at the wrist until it lies on a ball, and no longer in it. Returns the hands and their touch.

    `to_middle` runs from the wrist to the ball's middle. A hand that points straight at that slides `onward`.
    """
    distance, inward, fingers = np.maximum(norm(to_middle), TINY), unit(to_middle), -hands[..., 1]
    reach = np.sqrt(clamp(distance**2 - radius**2, TINY, 1.0))  # to where it would touch: its tip, or short of that
    least = np.arccos(
        clamp((distance**2 + reach**2 - np.minimum(radius, distance) ** 2) / (2 * distance * reach), -1, 1)
    )
    angle = np.arccos(clamp(dot(fingers, inward), -1.0, 1.0))
    firmness = smoothstep((least - angle) / FIRM_TOUCH)[..., None]
    angle = np.maximum(angle, least)[..., None]
    aside = square_to(fingers + SLIDE * firmness * onward, inward)
    return arc(fingers, inward * np.cos(angle) + aside * np.sin(angle)) @ hands, inward * firmness


def ground_touch(heights: Floats) -> Floats:
    touch: Floats = -Y * _grounded(heights)[..., None]
    return touch


def free_roll(forearms: Floats, hands: Floats) -> Floats:
    """The roll of a hand that touches nothing. A wrist bends far only towards its palm or its back, so one that the
    body has bent rolls a quarter turn.
    """
    bend = np.arcsin(np.minimum(np.abs(dot(hands[..., 1], forearms[..., 2])), 1.0))
    roll: Floats = _SIGNS * lerp(
        -PRONATION_AT_EASE, -math.pi / 2, smoothstep(np.interp(bend, SIDEWAYS_BENDS, (0.0, 1.0)))
    )
    return roll


def touching_roll(hands: Floats, touch: Floats, free: Floats) -> Floats:
    """The roll that turns each palm to what it touches, or else the `free` one."""
    with_palm, with_thumb = -_SIGNS * dot(hands[..., 0], touch), dot(hands[..., 2], touch)
    over = np.arctan2(with_thumb, with_palm)
    over *= smoothstep((math.pi - np.abs(over)) / STAYS_ON_ITS_BACK)
    return lerp(free, _SIGNS * over, smoothstep(np.hypot(with_palm, with_thumb)))


def bend_between(hands: Floats, bent: Floats) -> Floats:
    """The least turn that points each hand as the `bent` one does: its axis in the hand's frame, times its angle."""
    way = np.vecmat(bent[..., 1], hands)
    bend: Floats = unit(space.cross(Y, way)) * np.arccos(clamp(way[..., 1:2], -1.0, 1.0))
    return bend


def limited(before: Floats, wanted: Floats, most: Floats) -> Floats:
    """Turns, each an axis times an angle, that have gone towards those `wanted` by an angle of at `most`."""
    step = wanted - before
    reached: Floats = before + step * np.minimum(most[:, None] / np.maximum(norm(step), TINY), 1.0)[..., None]
    return reached


def _grounded(heights: Floats) -> Floats:
    return smoothstep((CLEAR_OF_IT - heights) / (CLEAR_OF_IT - ON_THE_GROUND))
