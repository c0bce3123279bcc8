"""Shapes as primitives: the rows of numbers that the mesh shaders draw. A mesh is an array of them, back to front.

The first four numbers are two points, a and b. The next four, the detail, depend on the kind:

FILL     a triangle, whose third corner is the detail
FRINGE   the pixel outside a polygon's edge, over which it fades; the detail is the outward mitre at a, and at b
STROKE   all within a radius of the area between two circular arcs from a to b; the detail is that radius, and how far
         the upper and the lower arc rise to the left of the chord. With no rise it is a line with round caps.
STENCIL  a stroke that paints nothing, and only notes how much of each pixel it would cover (see painter.py)

A primitive may change as its placement's `change` goes from 0 to 1: a and b by their SHIFT, a triangle's third corner
and a stroke's radius by the rest of the detail, and its alpha by FADE.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from stickstage.kinematics.geometry.plane import length, quarter_turn
from stickstage.protocol.codec import Floats
from stickstage.protocol.figure import BoneShape
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl import scanlines
from stickstage.services.renderer.gl.polygons import Region, UntangleError, is_tangle, without_repeats
from stickstage.services.renderer.gl.thinning import thinned

A, B, DETAIL, COLOR = slice(0, 2), slice(2, 4), slice(4, 8), slice(8, 12)
RADIUS, UPPER_RISE, LOWER_RISE = 4, 5, 6
KIND = 12
TINTED = 13  # 1 multiplies the colour by the placement's. On a figure, twice the shape's Binding is added.
STARTS_SHAPE = 14  # 1 on a shape's first primitive. A MeshStore counts them up.
FADE = 15
FADES_WITHIN = 0.15  # of a change: a shape that goes fades only at its end, and one that comes at its start
C, C_SHIFT, RADIUS_CHANGE = slice(4, 6), slice(6, 8), 7
A_SHIFT, B_SHIFT = slice(16, 18), slice(18, 20)
WIDTH = 20

TOLERANCE_PX = 0.15
SCANLINE_PX = 0.5
MITRE_LIMIT_PX = 2.0


class PrimitiveKind(IntEnum):
    FILL = 0
    FRINGE = 1
    STROKE = 2
    STENCIL = 3


def join(meshes: Iterable[Floats]) -> Floats:
    return np.concatenate([np.empty((0, WIDTH)), *meshes])


def tessellate(shape: BoneShape, pixel: float) -> Floats:
    """A shape's primitives, with the detail that shows where a pixel is no smaller than `pixel`."""
    points, *holes = (thinned(ring, TOLERANCE_PX * pixel) for ring in (shape.points, *shape.holes))
    if not shape.closed:
        return line(points, shape.width / 2, shape.color)
    return area(points, holes, shape.color, pixel)


def area(
    points: Floats,
    holes: list[Floats],
    color: Color | None,
    pixel: float,
    refine: Callable[[Region], Region] | None = None,
) -> Floats:
    """A polygon less its holes, however tangled. `refine` may cut its region into other triangles."""
    ring, holes = without_repeats(points), [hole for hole in holes if len(hole) >= 3]
    if len(ring) < 3:
        return join([])
    region = None if holes else Region.plain(ring)
    if region is None and not is_tangle([ring, *holes]):
        with suppress(UntangleError):
            region = Region.enclosed([ring], less=holes)
    if region is None:
        return _scanned(*scanlines.spans(ring, holes, SCANLINE_PX * pixel), color)
    return polygon(refine(region) if refine else region, color)


def strokes(
    a: Floats, b: Floats, radius: ArrayLike, color: ArrayLike | None, upper: ArrayLike = 0.0, lower: ArrayLike = 0.0
) -> Floats:
    """A stroke from each `a` to its `b`, each a shape of its own. The other arguments broadcast against them."""
    mesh = _primitives(PrimitiveKind.STROKE, a, b, color)
    mesh[..., RADIUS], mesh[..., UPPER_RISE], mesh[..., LOWER_RISE] = radius, upper, lower
    mesh[..., STARTS_SHAPE] = 1
    return mesh


def line(points: Floats, radius: float, color: Color | None) -> Floats:
    """One shape, with round caps and joins. A single point is a dot."""
    if len(points) <= 2:
        return strokes(points[:1], points[-1:], radius, color)
    return merged(strokes(points[:-1], points[1:], radius, color))


def merged(pieces: Floats) -> Floats:
    """Makes one shape of several strokes, so that no pixel is painted twice where they overlap."""
    stencils = pieces.copy()
    stencils[:, KIND] = PrimitiveKind.STENCIL
    return _one_shape(join([stencils, pieces]))


def polygon(region: Region, color: Color | None) -> Floats:
    """A filled region. It is smoothed outwards only, so that nothing shows through between shapes that abut."""
    return _one_shape(join([fill(region.triangles, color), fringes(region.rings, color)]))


def fringes(rings: list[Floats], color: Color | None) -> Floats:
    """What smooths the hard edges of a fill."""
    return _one_shape(join(_fringe(ring, color) for ring in rings))


def fill(triangles: Floats, color: Color | None) -> Floats:
    """Triangles with hard edges, as one shape."""
    mesh = _primitives(PrimitiveKind.FILL, triangles[:, 0], triangles[:, 1], color)
    mesh[:, C] = triangles[:, 2]
    return _one_shape(mesh)


def bounds(mesh: Floats) -> tuple[Floats, Floats]:
    """The lower left and the upper right corner of a box around each primitive."""
    kind = mesh[:, KIND, None]
    corners = np.stack([mesh[:, A], mesh[:, B], np.where(kind == PrimitiveKind.FILL, mesh[:, C], mesh[:, A])])
    margin = np.where(kind >= PrimitiveKind.STROKE, np.abs(mesh[:, DETAIL]).sum(axis=1, keepdims=True), 0.0)
    return corners.min(axis=0) - margin, corners.max(axis=0) + margin


def _scanned(low: Floats, high: Floats, color: Color | None) -> Floats:
    """Boxes, smoothed by a hairline through each."""
    upper_left, lower_right = np.where((True, False), low, high), np.where((True, False), high, low)
    halves = [fill(np.stack([low, high, corner], axis=1), color) for corner in (upper_left, lower_right)]
    return _one_shape(join([*halves, merged(strokes((low + upper_left) / 2, (high + lower_right) / 2, 0.0, color))]))


def _fringe(ring: Floats, color: Color | None) -> Floats:
    following = np.roll(ring, -1, axis=0)
    along = following - ring
    outward = -quarter_turn(along) / length(along)[:, None]
    bisector = (outward + np.roll(outward, 1, axis=0)) / 2
    cosine = np.maximum(length(bisector)[:, None], 1e-9)  # of half the turn at each corner
    mitre = bisector / cosine * np.minimum(1 / cosine, MITRE_LIMIT_PX)
    mesh = _primitives(PrimitiveKind.FRINGE, ring, following, color)
    mesh[:, DETAIL] = np.hstack([mitre, np.roll(mitre, -1, axis=0)])
    return mesh


def _primitives(kind: PrimitiveKind, a: Floats, b: Floats, color: ArrayLike | None) -> Floats:
    mesh = np.zeros((*a.shape[:-1], WIDTH))
    mesh[..., A], mesh[..., B], mesh[..., KIND] = a, b, kind
    mesh[..., COLOR], mesh[..., TINTED] = (1.0, 1.0) if color is None else (color, 0.0)
    return mesh


def _one_shape(mesh: Floats) -> Floats:
    mesh[:, STARTS_SHAPE] = 0
    mesh[:1, STARTS_SHAPE] = 1
    return mesh
