"""Shapes as the primitives of gl/mesh.py. Each is cut up for the size at which it is seen, in steps, and then kept."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np

from stickstage.formats.graphics.drawing import Shape
from stickstage.formats.graphics.inks import Inks
from stickstage.formats.graphics.paths import Contour, flattened
from stickstage.protocol.codec import Floats
from stickstage.services.renderer.gl import mesh, polygons
from stickstage.services.renderer.gl.palette import WHITE
from stickstage.services.renderer.gl.polygons import Region, UntangleError

TOLERANCE_PX = 0.1
HAIRLINE_RADIUS_PX = 0.5  # as in primitives.glsl. A thinner line is drawn this wide, and fainter.
ALPHA = mesh.COLOR.stop - 1


def pixel_for(px_per_unit: float) -> float:
    """A power of two that is no longer than a pixel, in the drawing's unit."""
    return float(2.0 ** -math.ceil(math.log2(px_per_unit)))


@lru_cache(maxsize=2048)
def mesh_of(shapes: tuple[Shape, ...], inks: Inks, pixel: float) -> Floats:
    """The shapes' primitives, in the drawing's unit."""
    layers = []
    for shape in shapes:
        if shape.fill is not None and shape.fill_opacity > 0:
            layers.append((_filled(shape.contours, shape.even_odd, pixel), shape.fill, shape.fill_opacity))
        if shape.stroke is not None and shape.width > 0 and shape.stroke_opacity > 0:
            layers.append((_stroked(shape.contours, shape.width, pixel), shape.stroke, shape.stroke_opacity))
    joined = mesh.join(primitives for primitives, _, _ in layers)
    colors = np.array([np.multiply(inks.color_of(paint), (1, 1, 1, opacity)) for _, paint, opacity in layers])
    joined[:, mesh.COLOR] = colors.reshape(-1, 4).repeat([len(layer[0]) for layer in layers], axis=0)
    return joined


def in_pixels(primitives: Floats, matrix: Floats, origin_px: Floats, opacity: float) -> Floats:
    """A copy of a mesh in which each point p has become `matrix @ p + origin_px`."""
    placed, kind = primitives.copy(), primitives[:, mesh.KIND]
    scale = math.sqrt(abs(matrix[0, 0] * matrix[1, 1] - matrix[0, 1] * matrix[1, 0]))
    points = primitives[:, :6].reshape(-1, 3, 2) @ matrix.T
    placed[:, :4] = (points[:, :2] + origin_px).reshape(-1, 4)
    fills, fringes = kind == mesh.PrimitiveKind.FILL, kind == mesh.PrimitiveKind.FRINGE
    placed[fills, mesh.C] = points[fills, 2] + origin_px
    mitres = primitives[fringes, mesh.DETAIL].reshape(-1, 2)  # which stay a pixel long, however the mesh is stretched
    placed[fringes, mesh.DETAIL] = (mitres @ (matrix / np.hypot(*matrix)).T).reshape(-1, 4)
    strokes = ~(fills | fringes)
    placed[strokes, mesh.RADIUS] *= scale
    placed[strokes, ALPHA] *= np.minimum(placed[strokes, mesh.RADIUS] / HAIRLINE_RADIUS_PX, 1)
    placed[:, ALPHA] *= opacity
    return placed


@lru_cache(maxsize=4096)
def _filled(contours: tuple[Contour, ...], even_odd: bool, pixel: float) -> Floats:
    rings = [polygons.without_repeats(flattened(contour, TOLERANCE_PX * pixel)) for contour in contours]
    rings = [ring for ring in rings if len(ring) >= 3 and np.ptp(ring, axis=0).all()]
    if len(rings) > 1 and not polygons.is_tangle(rings):
        with suppress(UntangleError):
            return mesh.polygon(Region.enclosed(_alternating(rings) if even_odd else rings), WHITE)
    if len(rings) <= 1:
        return mesh.join(mesh.area(ring, [], WHITE, pixel) for ring in rings)
    return _filled_one_by_one(_alternating(rings) if even_odd else rings, pixel)


def _filled_one_by_one(rings: Sequence[Floats], pixel: float) -> Floats:
    """For rings that cannot be untangled together. Those that run against the largest are taken for holes."""
    way = max(map(polygons.area, rings), key=abs)
    holes = [ring for ring in rings if polygons.area(ring) * way < 0]
    return mesh.join(
        mesh.area(ring, [hole for hole in holes if polygons.encloses(ring, hole[0])], WHITE, pixel)
        for ring in rings
        if polygons.area(ring) * way >= 0
    )


def _alternating(rings: Sequence[Floats]) -> list[Floats]:
    """The rings turned so that the non-zero rule fills what the even-odd rule would: each against the one round it."""
    turned = []
    for ring in rings:
        depth = sum(polygons.encloses(other, (ring[0] + ring[1]) / 2) for other in rings if other is not ring)
        turned.append(polygons.anticlockwise(ring)[:: -1 if depth % 2 else 1])
    return turned


@lru_cache(maxsize=4096)
def _stroked(contours: tuple[Contour, ...], width: float, pixel: float) -> Floats:
    lines = [flattened(contour, TOLERANCE_PX * pixel) for contour in contours]
    starts, ends = np.concatenate([line[:-1] for line in lines]), np.concatenate([line[1:] for line in lines])
    pieces = mesh.strokes(starts, ends, width / 2, WHITE)
    return mesh.merged(pieces) if len(pieces) > 1 else pieces
