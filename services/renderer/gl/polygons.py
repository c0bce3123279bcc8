"""From outlines that may cross themselves and each other to regions that can be cut into triangles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import mapbox_earcut
import numpy as np
import pathops

from stickstage.protocol.codec import Floats, Mask

# Skia works in float32, with tolerances meant for coordinates of about this size.
SKIA_EXTENT = 1024.0
SKIA_AREA_ERROR = 1e-4

# Its time grows with the square of each. At these it is a few tenths of a second.
MOST_POINTS = 3000
MOST_CROSSINGS = 1500
SAMPLED_EDGES = 256


class UntangleError(Exception):
    """Skia or earcut has failed, as each does on a few outlines that touch themselves."""


@dataclass(frozen=True)
class Region:
    """An area, as the rings around it and the triangles that fill it."""

    rings: list[Floats]  # each has the inside on its left: outlines run anticlockwise, and holes clockwise
    triangles: Floats  # (triangle, corner, xy)

    @classmethod
    def of(cls, rings: list[Floats]) -> "Region":
        """For rings that do not cross."""
        islands = [[outline] for outline in sorted((ring for ring in rings if area(ring) >= 0), key=area)]
        for hole in (ring for ring in rings if area(ring) < 0):
            # A hole may touch its outline at a corner, but not along an edge. The smallest one around it is its own.
            on_edge = (hole[0] + hole[1]) / 2
            next((island for island in islands if encloses(island[0], on_edge)), []).append(hole)
        return cls(rings, np.concatenate([np.empty((0, 3, 2)), *map(_earcut, islands)]))

    @classmethod
    def enclosed(
        cls, outlines: Sequence[Floats], less: Sequence[Floats] = (), within: Sequence[Floats] = ()
    ) -> "Region":
        """What `outlines` together enclose by the non-zero rule, without what lies inside any ring of `less`.

        If there are rings to be `within`, it is also without what lies outside them all.
        """
        outlines = [ring for ring in map(without_repeats, outlines) if len(ring) >= 3]
        less = [ring for ring in map(without_repeats, less) if len(ring) >= 3]
        try:
            region = cls.of(_untangle(outlines, less, within) if outlines else [])
        except pathops.PathOpsError as error:
            raise UntangleError from error
        if not region.adds_up(SKIA_AREA_ERROR):
            raise UntangleError
        return region

    @classmethod
    def plain(cls, ring: Floats) -> "Region | None":
        """The inside of a ring that needs no untangling, as most do not, or else None."""
        if len(ring) > SAMPLED_EDGES and _crossings([ring]):
            return None  # earcut would take very long to fail
        region = cls.of([anticlockwise(ring)])
        return region if len(region.triangles) and region.adds_up(1e-9) else None

    def adds_up(self, tolerance: float) -> bool:
        """Whether the triangles have the area of the rings, which is how to tell that earcut was not misled."""
        a, b, c = self.triangles.transpose(1, 0, 2)
        return math.isclose(np.abs(_cross(b - a, c - a)).sum() / 2, sum(map(area, self.rings)), rel_tol=tolerance)


def is_tangle(rings: Sequence[Floats]) -> bool:
    """Whether these are too much for `Region.enclosed`."""
    return sum(map(len, rings)) > MOST_POINTS or _crossings(rings) > MOST_CROSSINGS


def _crossings(rings: Sequence[Floats]) -> float:
    """How many pairs of edges cross, as estimated from a sample of them."""
    start, end = np.concatenate(rings), np.concatenate([np.roll(ring, -1, axis=0) for ring in rings])
    stride = len(start) // SAMPLED_EDGES + 1
    start, end = start[::stride], end[::stride]
    along, origin = (end - start)[:, None], start[:, None]
    straddles = _cross(along, start - origin) * _cross(along, end - origin) < 0  # (this edge's line, by that edge)
    return float(np.count_nonzero(straddles & straddles.T)) / 2 * stride**2


def area(ring: Floats) -> float:
    """Positive for a ring that runs anticlockwise."""
    x, y = (ring - ring[0]).T
    return float(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


def anticlockwise(ring: Floats) -> Floats:
    return ring if area(ring) >= 0 else ring[::-1]


def encloses(ring: Floats, point: Floats) -> bool:
    """For a ring that does not cross itself."""
    start, end = ring - point, np.roll(ring, -1, axis=0) - point
    straddles = (start[:, 1] > 0) != (end[:, 1] > 0)
    to_the_right = (_cross(start, end) > 0) == (end[:, 1] > start[:, 1])
    return bool(np.count_nonzero(straddles & to_the_right) % 2)


def without_repeats(ring: Floats) -> Floats:
    moved: Mask = np.any(ring != np.roll(ring, 1, axis=0), axis=1)
    return ring[moved]


def _cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def _earcut(rings: list[Floats]) -> Floats:
    corners = np.concatenate(rings)
    ends = np.cumsum([len(ring) for ring in rings]).astype(np.uint32)
    return corners[mapbox_earcut.triangulate_float64(corners, ends)].reshape(-1, 3, 2)


def _untangle(outlines: list[Floats], less: list[Floats], within: Sequence[Floats]) -> list[Floats]:
    corners = np.concatenate(outlines)
    low = corners.min(axis=0)
    scale = SKIA_EXTENT / np.ptp(corners, axis=0).max()

    def path_of(rings: list[Floats]) -> pathops.Path:
        path = pathops.Path(fillType=pathops.FillType.WINDING)
        for ring in rings:
            first, *rest = ((ring - low) * scale).tolist()
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            path.close()
        return path

    if less:
        holes = path_of([anticlockwise(ring) for ring in less])
        path = pathops.op(path_of(outlines), holes, pathops.PathOp.DIFFERENCE, keep_starting_points=False)
    else:
        path = pathops.simplify(path_of(outlines), keep_starting_points=False)
    if within:
        bounds = path_of([anticlockwise(ring) for ring in within])
        path = pathops.op(path, bounds, pathops.PathOp.INTERSECTION, keep_starting_points=False)
    rings = (without_repeats(np.array(contour.points) / scale + low) for contour in path.contours)
    return [ring for ring in rings if len(ring) >= 3]
