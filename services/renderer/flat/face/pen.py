"""The strokes that faces are drawn with.

They are laid out in face space: x to the right of an upright head on the screen, y up, in eye radii. A value for each
face is an array of (face, 1), and one for each of its eyes is (face, 2).
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from stickstage.formats.picture.color import read_color
from stickstage.kinematics.geometry.plane import direction, quarter_turn
from stickstage.library import catalog
from stickstage.protocol.codec import Floats
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.palette import INK

PAIR = np.array([-1.0, 1.0])  # the eye on the left of the screen, and the one on its right
PEN_RADIUS = 0.3
FINE_RADIUS = 0.14
ALPHA = mesh.COLOR.stop - 1


class Pen(NamedTuple):
    """What each face is drawn with."""

    ink: Floats  # (face, 1, colour)
    fine: Floats  # the opacity of small details, which would be a smudge on a small face
    ahead: Floats  # 1 where lopsided expressions lean to the screen's right, and -1 to its left
    narrowed: Floats  # from 0 for a face that is seen from the front, to 1 in profile


def arcs(
    centres: Floats,
    reach: ArrayLike,
    slant: ArrayLike,
    top: ArrayLike,
    bottom: ArrayLike,
    color: ArrayLike,
    *,
    radius: ArrayLike = PEN_RADIUS,
    opacity: ArrayLike = 1.0,
) -> Floats:
    """The area between two arcs whose corners are `reach` from each centre, grown by `radius`."""
    half_chord = direction(np.asarray(slant, float)) * np.asarray(reach, float)[..., None]
    drawn = mesh.strokes(centres - half_chord, centres + half_chord, radius, color, top, bottom)
    drawn[..., ALPHA] *= np.asarray(opacity, float)
    return drawn


def glyph(name: str, centres: Floats, size: Floats, angle: ArrayLike = 0.0) -> Floats:
    """(..., stroke, primitive): one of library/faces/glyphs.toml at each centre. One of no size is not drawn."""
    original = _glyphs()[name]
    drawn = np.tile(original, (*centres.shape[:-1], 1, 1))
    across = (direction(np.asarray(angle, float)) * size[..., None])[..., None, :]
    for end in (mesh.A, mesh.B):
        x, y = original[:, end].T[..., None]
        drawn[..., end] = centres[..., None, :] + x * across + y * quarter_turn(across)
    drawn[..., mesh.DETAIL] *= size[..., None, None]
    drawn[..., ALPHA] *= size[..., None] > 0
    return drawn


def feature(*strokes: Floats) -> Floats:
    """Joins strokes of (face, feature, primitive) and glyphs, in order, into (face, feature, stroke, primitive)."""
    return np.concatenate([own if own.ndim == 4 else own[:, :, None] for own in strokes], axis=2)


@cache
def _glyphs() -> dict[str, Floats]:
    glyphs = {}
    for name, entry in catalog.table("faces", "glyphs").items():
        rows = np.array(entry["strokes"], float)
        a, b, radius, rise = rows[:, :2], rows[:, 2:4], rows[:, 4], rows[:, 5]
        layers = (radius + entry["outline"], INK), (radius, read_color(entry["color"], ()))
        glyphs[name] = mesh.join(mesh.strokes(a, b, own, color, rise, rise) for own, color in layers)
    return glyphs
