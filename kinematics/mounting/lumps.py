"""The geometry of a creature's solids, each of which is some balls and the cones between them."""

import numpy as np
from msgspec.structs import replace

from stickstage.protocol.codec import Floats
from stickstage.protocol.creature_looks import Lump

TINY = 1e-12


def box(lump: Lump) -> Floats:
    """Its lowest and its highest corner."""
    centres, radii = lump.balls[:, :3], lump.balls[:, 3:]
    points = np.concatenate([centres - radii, centres + radii, *lump.sheet])
    return np.array([points.min(axis=0), points.max(axis=0)])


def moved(lump: Lump, origin: Floats, scale: float) -> Lump:
    """Measured from `origin`, and scaled."""
    markings = [
        replace(marking, rings=[(ring - origin * (1 - np.abs(marking.facing))) * scale for ring in marking.rings])
        for marking in lump.markings
    ]
    balls, sheet = (lump.balls - (*origin, 0.0)) * scale, [(ring - origin) * scale for ring in lump.sheet]
    return replace(lump, balls=balls, sheet=sheet, markings=markings)


def sampled(lump: Lump, count: int) -> Floats:
    """(ball, xyz and radius): so many along each link, from one end to the other."""
    ends = lump.balls[np.array(lump.links, np.intp).reshape(-1, 2)]
    return np.linspace(ends[:, 0], ends[:, 1], count, axis=1).reshape(-1, 4)


def along_segments(points: Floats, starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """(point, segment): the share of the way along each segment that is nearest to each point, and the distance."""
    spans, offsets = ends - starts, points[:, None] - starts
    shares = np.clip(np.vecdot(offsets, spans) / np.maximum(np.vecdot(spans, spans), TINY), 0, 1)
    return shares, np.linalg.norm(offsets - shares[..., None] * spans, axis=2)
