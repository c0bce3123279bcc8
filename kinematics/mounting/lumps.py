"""The geometry of a creature's solids, each of which is some balls and the cones between them."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from stickstage.protocol.codec import Floats
from stickstage.protocol.creature_looks import Lump

TINY = 1e-12


class Surface(NamedTuple):
    """Points on a lump, each as the ball that it lies on and the way out from that ball's middle."""

    centres: Floats
    radii: Floats
    normals: Floats

    @property
    def points(self) -> Floats:
        return self.centres + self.radii[:, None] * self.normals


def box(lump: Lump) -> Floats:
    """Its lowest and its highest corner."""
    centres, radii = lump.balls[:, :3], lump.balls[:, 3:]
    points = np.concatenate([centres - radii, centres + radii, *lump.sheet])
    return np.array([points.min(axis=0), points.max(axis=0)])


def moved(lump: Lump, origin: Floats, scale: float) -> Lump:
    """Measured from `origin`, and scaled."""
    markings = [
        replace(
            marking,
            points=(marking.points - origin[marking.plane]) * scale,
            radii=[radius * scale for radius in marking.radii],
            holes=[(hole - origin[marking.plane]) * scale for hole in marking.holes],
        )
        for marking in lump.markings
    ]
    balls, sheet = (lump.balls - (*origin, 0.0)) * scale, [(ring - origin) * scale for ring in lump.sheet]
    return replace(lump, balls=balls, sheet=sheet, markings=markings)


def sampled(lump: Lump, count: int) -> Floats:
    """(ball, xyz and radius): so many along each link, from one end to the other."""
    ends = lump.balls[np.array(lump.links, np.intp).reshape(-1, 2)]
    return np.linspace(ends[:, 0], ends[:, 1], count, axis=1).reshape(-1, 4)


def cast_onto(lump: Lump, points: Floats, axis: int, end: int) -> Surface:
    """Where rays along an axis, from one end of it, meet a lump. `points` are in the other two axes.

    One that misses lands on the nearest point of the lump's rim, or else on its sheet if that lies across the ray.
    """
    plane, facing = [own for own in range(3) if own != axis], np.eye(3)[axis] * end
    centres, radii, normals = np.zeros((len(points), 3)), np.zeros(len(points)), np.tile(facing, (len(points), 1))
    is_hit = np.zeros(len(points), bool)
    if lump.links:
        balls, rows = _candidates(lump, points, plane, facing), np.arange(len(points))
        distances = np.hypot(points[:, :1] - balls[..., plane[0]], points[:, 1:] - balls[..., plane[1]])
        rises = np.sqrt(np.maximum(balls[..., 3] ** 2 - distances**2, 0))
        is_hit, heights = rises.any(axis=1), np.where(rises > 0, end * balls[..., axis] + rises, -np.inf)
        ball = np.where(is_hit, heights.argmax(axis=1), (distances - balls[..., 3]).argmin(axis=1))
        centres, radii = balls[rows, ball, :3], balls[rows, ball, 3]
        normals *= rises[rows, ball, None] + TINY
        normals[:, plane] = points - centres[:, plane]
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    if lump.sheet and (thinnest_axis(lump.sheet[0]) == axis or not lump.links):
        outline, missed = lump.sheet[0], ~is_hit
        nearest = np.linalg.norm(points[missed, None] - outline[:, plane], axis=2).argmin(axis=1)
        centres[missed] = np.insert(points[missed], axis, outline[nearest, axis], axis=1)
        radii[missed], normals[missed] = 0.0, facing
    return Surface(centres, radii, normals)


def _candidates(lump: Lump, points: Floats, plane: list[int], facing: Floats) -> Floats:
    """(point, ball, xyz and radius): the lump's own balls, and on each link the one that a point's ray meets first.

    At the share t of a link, a ray is inside the ball for twice the root of a t² + b t + c.
    """
    start, stop = lump.balls[np.array(lump.links).T]
    span, offsets = stop - start, points[:, None] - start[:, plane]
    a = span[:, 3] ** 2 - np.vecdot(span[:, plane], span[:, plane])
    a = np.where(np.abs(a) < TINY, -TINY, a)
    b = 2 * (start[:, 3] * span[:, 3] + np.vecdot(offsets, span[:, plane]))
    c = start[:, 3] ** 2 - np.vecdot(offsets, offsets)
    climb = span[:, :3] @ facing
    rise = np.sqrt(np.maximum(b**2 - 4 * a * c, 0) / np.maximum(4 * (climb**2 - a), TINY))
    shares = np.clip((-2 * climb * rise - b) / (2 * a), 0, 1)
    own = np.broadcast_to(lump.balls, (len(points), *lump.balls.shape))
    return np.concatenate([own, start + shares[..., None] * span], axis=1)


def thinnest_axis(ring: Floats) -> int:
    """The axis along which a sheet shows most of itself."""
    return int(np.abs(np.cross(ring - ring[0], np.roll(ring, -1, axis=0) - ring[0]).sum(axis=0)).argmax())


def along_segments(points: Floats, starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """(point, segment): the share of the way along each segment that is nearest to each point, and the distance."""
    spans, offsets = ends - starts, points[:, None] - starts
    shares = np.clip(np.vecdot(offsets, spans) / np.maximum(np.vecdot(spans, spans), TINY), 0, 1)
    return shares, np.linalg.norm(offsets - shares[..., None] * spans, axis=2)
