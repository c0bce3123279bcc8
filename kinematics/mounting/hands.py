"""A drawing of a hand in each of its shapes, for figures that leave their hands to the renderer.

It is seen flat on, since that is how a shape reads. Lengths are in hands: x from the wrist, and y towards the thumb.
"""

from typing import NamedTuple

import numpy as np

from stickstage.protocol.columns import HandShape
from stickstage.protocol.figure import BoneHands, BonePart, BoneShape
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color

PALM = ((0.2, 0.0), (0.38, 0.0))
PALM_WIDTH, FINGER_WIDTH, THUMB_WIDTH, CREASE_WIDTH = 0.5, 0.145, 0.175, 0.018
CREASE: Color = (0.1, 0.02, 0.0, 0.3)
EDGE_WIDTH, EDGE_SHADE = 0.04, 0.84  # of a darker rim round the digits, so that they show against the face
KNUCKLES = ((0.46, 0.178), (0.48, 0.06), (0.47, -0.06), (0.44, -0.178))  # from the index finger to the little one
THUMB_ROOT = (0.2, 0.14)
EDGE_ON = 0.3  # what is left of its width
TOUCHING = 1.1  # finger widths between the tips of two fingers, within which a crease parts them

Digit = tuple[Point, ...]


class Digits(NamedTuple):
    """Each one's points after its knuckle."""

    thumb: Digit
    first: Digit
    middle: Digit
    ring: Digit
    little: Digit


_FIST = Digits(((0.46, 0.25),), ((0.62, 0.178),), ((0.645, 0.06),), ((0.63, -0.06),), ((0.585, -0.178),))
SHAPES = {
    HandShape.RELAXED: Digits(((0.55, 0.33),), ((0.81, 0.165),), ((0.86, 0.045),), ((0.82, -0.075),), ((0.72, -0.19),)),
    HandShape.FLAT: Digits(((0.5, 0.36),), ((0.88, 0.178),), ((0.93, 0.06),), ((0.89, -0.06),), ((0.78, -0.178),)),
    HandShape.FIST: _FIST,
    HandShape.SPREAD: Digits(((0.38, 0.5),), ((0.85, 0.33),), ((0.93, 0.1),), ((0.88, -0.15),), ((0.73, -0.36),)),
    HandShape.GRIP: Digits(
        ((0.4, 0.31), (0.58, 0.33)), ((0.7, 0.178),), ((0.72, 0.06),), ((0.7, -0.06),), ((0.65, -0.178),)
    ),
    HandShape.POINT: _FIST._replace(thumb=((0.45, 0.29),), first=((1.0, 0.178),)),
    HandShape.PEACE: _FIST._replace(first=((0.93, 0.29),), middle=((0.98, -0.01),)),
    HandShape.THUMBS_UP: _FIST._replace(thumb=((0.33, 0.36), (0.32, 0.62))),
    HandShape.OK: Digits(
        ((0.3, 0.38), (0.43, 0.51), (0.58, 0.53)),
        ((0.67, 0.2), (0.77, 0.34), (0.69, 0.49)),
        ((0.95, 0.07),),
        ((0.9, -0.14),),
        ((0.75, -0.33),),
    ),
}


def draw_hand(hands: BoneHands, shape: HandShape, length: float) -> BonePart:
    """Its side has the thumb ahead. From the front and from behind it is edge on."""
    thumb, *fingers = SHAPES[shape]
    lines = [(PALM, PALM_WIDTH, hands.color), ((THUMB_ROOT, *thumb), THUMB_WIDTH, hands.color)]
    lines += [
        ((knuckle, *finger), FINGER_WIDTH, hands.color) for knuckle, finger in zip(KNUCKLES, fingers, strict=True)
    ]
    if hands.color is not None and hands.color[3] == 1:
        red, green, blue = (channel * EDGE_SHADE for channel in hands.color[:3])
        lines[:0] = [(points, width + EDGE_WIDTH, (red, green, blue, 1.0)) for points, width, _ in lines[1:]]
    lines += [(crease, CREASE_WIDTH, CREASE) for crease in _creases(fingers)]

    def view(narrowing: float) -> list[BoneShape]:
        scale = np.array([1.0, hands.thickness * narrowing]) * length
        return [
            BoneShape(
                points=np.multiply(points, scale), closed=False, color=color, width=width * hands.thickness * length
            )
            for points, width, color in lines
        ]

    return BonePart(view(EDGE_ON), view(1.0), view(-EDGE_ON))


def _creases(fingers: list[Digit]) -> list[Digit]:
    """Between neighbours that lie together, as far as the shorter goes."""
    creases: list[Digit] = []
    for index in range(len(fingers) - 1):
        (x, y), (next_x, next_y) = fingers[index][0], fingers[index + 1][0]
        if y - next_y <= TOUCHING * FINGER_WIDTH:
            end, start_y = min(x, next_x) + FINGER_WIDTH / 4, (KNUCKLES[index][1] + KNUCKLES[index + 1][1]) / 2
            creases.append((((KNUCKLES[index][0] + end) / 2 - FINGER_WIDTH / 3, start_y), (end, (y + next_y) / 2)))
    return creases
