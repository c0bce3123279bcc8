"""Fits a drawn part to its bone.

A *mounted* part is still in px with y down, but has its joint at the origin and its bone along +y. The head and a foot
keep their drawn size and direction, so the head rises along -y. `to_bone_space` goes on from there.
"""

import math
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from stickstage.kinematics.mounting.drawing import FOOT_NAMES, Part, Shape
from stickstage.protocol.codec import Floats
from stickstage.protocol.figure import BoneShape
from stickstage.protocol.scene.values import Point

FLIP_BEYOND_DEG = 135.0
SHORTEST_PART_PX = 0.0001
ANKLE_FROM_HEEL = 0.25  # of the length of a foot that is drawn from the side, and has no anchor

# Each takes a mounted point, as a row, to bone space.
LIMB_AXES = np.array([[0.0, 1.0], [1.0, 0.0]])
HEAD_AXES = -LIMB_AXES


class Placement(Struct, frozen=True, eq=False):
    """The affine map from a part's drawn points to its mounted ones."""

    anchor: Floats
    matrix: Floats

    def __call__(self, points: Floats | Point) -> Floats:
        return np.subtract(points, self.anchor, dtype=np.float64) @ self.matrix.T

    def of_shapes(self, shapes: list[Shape]) -> list[Shape]:
        return [
            replace(shape, points=self(shape.points), holes=[self(hole) for hole in shape.holes if len(hole)])
            for shape in shapes
            if len(shape.points)
        ]


class Views(NamedTuple):
    """A part's mounted shapes. A view that is not drawn is None."""

    front: list[Shape]
    side: list[Shape] | None = None
    back: list[Shape] | None = None

    @property
    def profile(self) -> list[Shape]:
        """What is seen from the side."""
        return self.side or self.front


def mount_part(part: Part, bone: str, length: float) -> list[Shape]:
    """The part from the front."""
    return [] if part.is_empty else placement(part, bone, length).of_shapes(part.shapes)


def mount_views(part: Part, bone: str, length: float) -> Views:
    if part.is_empty:
        return Views([])
    side, back = (
        None if view is None or view.is_empty else view_placement(part, view, bone, length).of_shapes(view.shapes)
        for view in (part.side, part.back)
    )
    return Views(mount_part(part, bone, length), side, back)


def placement(part: Part, bone: str, length: float) -> Placement:
    """The mounting rule, for a part that is not empty.

    Scale and rotation act about the centre of the bounding box, but everything is then measured from the anchor, which
    moves with them, so the centre drops out.
    """
    own, (near, far) = _own_transform(part), _drawn_ends(part, bone)
    if abs(math.remainder(part.rotation, 360)) > FLIP_BEYOND_DEG and bone not in FOOT_NAMES:
        near, far = far, near

    long_x, long_y = own @ (far - near)
    drawn = math.hypot(long_x, long_y)
    if bone in ("head", *FOOT_NAMES) or drawn <= SHORTEST_PART_PX:
        return Placement(near, own)
    onto_bone = np.array([[long_y, -long_x], [long_x, long_y]]) / drawn
    return Placement(near, np.diag([1.0, length / drawn]) @ onto_bone @ own)


def view_placement(part: Part, view: Part | None, bone: str, length: float) -> Placement:
    """That of the part's side or back, which has the front's ends unless it gives its own."""
    if view is None or view.is_empty:
        return placement(part, bone, length)
    near, far = _drawn_ends(part, bone)
    return placement(replace(view, anchor=view.anchor or tuple(near), tip=view.tip or tuple(far)), bone, length)


def drawn_length(part: Part, bone: str) -> float:
    """From the anchor to the tip of a part that is not empty, once it is scaled."""
    near, far = _drawn_ends(part, bone)
    return float(np.linalg.norm(_own_transform(part) @ (far - near)))


def bone_axes(bone: str) -> Floats:
    return HEAD_AXES if bone == "head" else LIMB_AXES


def to_bone_space(shape: Shape, bone: str, height: float) -> BoneShape:
    """For a mounted shape of a figure that is `height` px tall."""
    axes = bone_axes(bone) / height
    return BoneShape(
        points=shape.points @ axes,
        closed=shape.closed,
        color=shape.color,
        width=2 * shape.margin / height,
        holes=[hole @ axes for hole in shape.holes] if shape.closed else [],
    )


def _own_transform(part: Part) -> Floats:
    """The rotation is clockwise on screen, since y is down."""
    radians = math.radians(math.remainder(part.rotation, 360))
    cos, sin = math.cos(radians), math.sin(radians)
    own: Floats = np.array([[cos, -sin], [sin, cos]]) * part.scale
    return own


def _drawn_ends(part: Part, bone: str) -> tuple[Floats, Floats]:
    """The drawn points meant for the bone's first joint and for its second."""
    points = np.concatenate([shape.points for shape in part.shapes])
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    x, y = (left + right) / 2, (top + bottom) / 2
    if bone in ("torso", "head"):
        near, far = (x, bottom), (x, top)
    elif bone in FOOT_NAMES:
        near, far = (x if part.side else left + ANKLE_FROM_HEEL * (right - left), top), (x, bottom)
    elif bottom - top >= right - left:
        near, far = (x, top), (x, bottom)
    elif bone.startswith("left_"):
        near, far = (left, y), (right, y)
    else:
        near, far = (right, y), (left, y)
    return np.array(part.anchor or near, dtype=float), np.array(part.tip or far, dtype=float)
