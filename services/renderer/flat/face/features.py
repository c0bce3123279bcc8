"""Lays out the features of each face on its turning head, as strokes in the space of the head's bone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache

import numpy as np

from stickstage.formats.figure.expressions import Expression
from stickstage.formats.speech.lips import Lips
from stickstage.kinematics.geometry.curves import clamp, lerp, smoothstep
from stickstage.kinematics.geometry.plane import quarter_turn, vector
from stickstage.kinematics.mounting.morphs import PACE_BEHIND, QUARTER, eased
from stickstage.kinematics.mounting.turning import share_of
from stickstage.protocol.codec import Floats, Mask
from stickstage.services.renderer.flat.face import marks
from stickstage.services.renderer.flat.face.eyes import brows, eyes
from stickstage.services.renderer.flat.face.mouth import mouth
from stickstage.services.renderer.flat.face.pen import ALPHA, PAIR, Pen
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.palette import CHALK, INK, luma
from stickstage.services.renderer.state.figure_meshes import (
    EYES,
    FACE_COLOR,
    HAS_SIDE,
    MOUTH,
    RIM,
    SHIFT,
    SIDE_SPACING,
    SIZE,
    SPACING,
)

BROW_LEVEL, EYE_LEVEL, MOUTH_LEVEL = range(3)  # of the rim
TIP_TRAVEL = 1.1  # eye radii
SIDE_MOUTH_SHIFT = 0.9  # the head is narrower down there

# Past the side view a face goes on round the head, and each feature narrows to nothing as it meets the outline.
GONE_AT = math.radians(140)
LEAVES_FROM = math.radians(45)  # round the head, after which a feature slows no more, so that it passes the rim
RIM_INSET = 0.15  # eye radii
# A lopsided expression is the other way round on one who faces left. It changes over between these angles.
MIRRORED_AT = (math.radians(-60), math.radians(-25))

FAR = 100.0  # eye radii: off any head
LIGHT_INK_BELOW_LUMA = 0.36


@dataclass(frozen=True, eq=False)
class Faces:
    """A row for each face. Two of these are equal if they would be drawn alike."""

    layout: Floats  # as in FigureMeshes.face
    expression: Floats
    angle: Floats  # the head's, like a yaw
    tip: Floats  # 1 for a face that is lifted, and -1 for one that is lowered
    closed: Floats  # 1 in the middle of a blink
    gaze: Floats  # the way that the eyes are turned in face space, as a vector up to 1 long
    lips: Floats
    flash: Floats  # 1 at the height of a brow's flash
    cycle: Floats  # from 0 to 1 as a drop runs down, or 0 if there is none
    skin: Floats
    opacity: Floats
    fine: Floats  # the opacity of small details

    @cached_property
    def _key(self) -> bytes:
        return b"".join(getattr(self, field.name).tobytes() for field in fields(self))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Faces) and self._key == other._key


@lru_cache(maxsize=1)  # in most frames no face has changed
def strokes(faces: Faces) -> Floats:
    """(face, stroke, primitive). A stroke that a face lacks is transparent."""
    layout, look = faces.layout, Expression(*faces.expression.T[..., None])
    size, angle = layout[:, SIZE, None], faces.angle[:, None]
    slid, narrowed = _towards_side(angle, layout[:, HAS_SIDE, None] > 0)
    ink = np.where(luma(faces.skin)[:, None] < LIGHT_INK_BELOW_LUMA, CHALK, INK)
    ink = np.where(np.isnan(layout[:, FACE_COLOR]), ink, layout[:, FACE_COLOR])
    pen = Pen(ink[:, None], faces.fine[:, None], ahead_at(angle), narrowed)

    shift, tip = layout[:, SHIFT, None] / size * slid, vector(0.0, TIP_TRAVEL * faces.tip)
    between_eyes, lips = (quarter_turn(layout[:, feature]) / size + tip for feature in (EYES, MOUTH))
    spread = PAIR * layout[:, SPACING, None] / size / 2 * lerp(1.0, SIDE_SPACING, narrowed)
    sockets = vector(between_eyes[:, :1] * pen.ahead + shift + spread, between_eyes[:, 1:])
    mouth_centre = vector(lips[:, :1] * pen.ahead + shift * SIDE_MOUTH_SHIFT, lips[:, 1:])

    rim, drawn = _rim(layout[:, RIM] / size, angle), []
    for level, features in _features(faces, look, pen, sockets, mouth_centre):
        _go_behind(features, rim[:, EYE_LEVEL, None, None], angle[..., None])
        _go_round(features, rim[:, level, None], angle)
        drawn.append(features.reshape(len(layout), -1, mesh.WIDTH))
    joined = np.concatenate(drawn, axis=1)
    joined[..., ALPHA] *= faces.opacity[:, None]
    return _to_bone(joined, size)


def ahead_at(angle: Floats) -> Floats:
    """The side of the screen that a lopsided expression takes for ahead, from -1 to 1, on a head at that angle."""
    return np.interp(angle, MIRRORED_AT, (-1, 1))


def _features(
    faces: Faces, look: Expression, pen: Pen, sockets: Floats, mouth_centre: Floats
) -> Iterator[tuple[int, Floats]]:
    """Back to front, each kind that any face has: its level, and (face, feature, stroke, primitive)."""
    closed, cycle = faces.closed[:, None], faces.cycle[:, None]
    if look.blush.any() or look.nausea.any():
        yield MOUTH_LEVEL, marks.cheeks(look, pen, sockets)
    yield EYE_LEVEL, eyes(look, pen, sockets, faces.gaze, closed)
    yield BROW_LEVEL, brows(look, pen, sockets, faces.gaze, closed, faces.flash[:, None])
    yield MOUTH_LEVEL, mouth(look, pen, mouth_centre, Lips(*faces.lips.T[..., None]))
    if look.tears.any():
        yield MOUTH_LEVEL, marks.tears(look, sockets, cycle)
    if look.sweat.any():
        yield EYE_LEVEL, marks.sweat(look, pen, sockets, cycle)


def _towards_side(angle: Floats, has_side: Mask) -> tuple[Floats, Floats]:
    """How far the face has slid, from -1 to 1, and how far it has narrowed, from 0 to 1.

    On a head that changes into a side view it keeps pace with what is drawn there, such as glasses or a nose.
    """
    share = np.where(has_side, share_of(np.abs(angle)), np.minimum(np.abs(angle) / QUARTER, 1))
    return np.sign(angle) * np.where(has_side, share, np.sin(share * QUARTER)), eased(share)


def _go_behind(strokes: Floats, radius: Floats, angle: Floats) -> None:
    """Past the side view, features go round the head as the shapes do that its back lacks."""
    way, onward = np.sign(angle), PACE_BEHIND * QUARTER * share_of(np.abs(angle) - QUARTER)
    if not onward.any():
        return

    def across(bearing: Floats) -> Floats:
        return np.sin(np.minimum(bearing, LEAVES_FROM)) + math.cos(LEAVES_FROM) * np.maximum(bearing - LEAVES_FROM, 0)

    for end in (strokes[..., mesh.A], strokes[..., mesh.B]):
        bearing = np.arcsin(clamp(way * end[..., 0] / np.maximum(radius, 1e-9), -1, 1))
        end[..., 0] += way * radius * (across(bearing + onward) - across(bearing))


def _rim(views: Floats, angle: Floats) -> Floats:
    """(face, level): how far the skin reaches on the side that the face has turned to."""
    front, side, back = np.split(views, 3, axis=1)
    return lerp(np.where(np.abs(angle) < math.pi / 2, front, back), side, np.sin(angle) ** 2)


def _go_round(features: Floats, rim: Floats, angle: Floats) -> None:
    """Shrinks each feature, with all of its strokes, by as much of it as has passed the rim."""
    way, a, b = np.sign(angle), features[..., mesh.A], features[..., mesh.B]
    is_drawn, radius = features[..., ALPHA] > 0, features[..., mesh.RADIUS]
    ends = way[..., None] * a[..., 0], way[..., None] * b[..., 0]
    inner = np.min(np.minimum(*ends) - radius, axis=2, where=is_drawn, initial=FAR)
    outer = np.max(np.maximum(*ends) + radius, axis=2, where=is_drawn, initial=-FAR)
    left = 1 - clamp((outer - rim + RIM_INSET) / np.maximum(outer - inner, 1e-9), 0, 1) * np.abs(way)
    if (left == 1).all():
        return
    level = np.sum((a[..., 1] + b[..., 1]) / 2, axis=2, where=is_drawn) / np.maximum(is_drawn.sum(axis=2), 1)
    anchor, left = vector(way * inner, level)[:, :, None], left[..., None]
    for end in (a, b):
        end += (anchor - end) * (1 - left[..., None])
    features[..., mesh.DETAIL] *= left[..., None]
    features[..., ALPHA] *= smoothstep(3 * left - 0.5)


def _to_bone(strokes: Floats, size: Floats) -> Floats:
    for end in (mesh.A, mesh.B):
        strokes[..., end] = -quarter_turn(strokes[..., end]) * size[..., None]
    strokes[..., mesh.DETAIL] *= size[..., None]
    return strokes
