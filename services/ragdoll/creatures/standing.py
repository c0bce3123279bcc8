"""Finds where a fallen creature is to get up: the nearest place with ground for its feet and room for its body."""

import numpy as np

from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats
from stickstage.services.ragdoll.creatures import tuning
from stickstage.services.ragdoll.creatures.anatomy import Anatomy

POINTS_ALONG = 13  # of the body, at which the terrain is looked at
MARGIN = 0.08  # of its length, beyond its feet and its ends
HEADROOM = 0.8  # heights
FAULT_COSTS = 10.0  # body lengths of going, for each of those points that is wrong


def way_of(anatomy: Anatomy, positions: Floats) -> float:
    """1 if one who lies so is to stand facing the screen's right, and else -1."""
    return 1.0 if positions[anatomy.back_end, 0] >= positions[0, 0] else -1.0


def place_to_stand(terrain: Terrain, anatomy: Anatomy, positions: Floats, way: float) -> tuple[float, float]:
    """The root, for one whose joints lie at those positions and who is to face that way."""
    size, spine, margin = anatomy.size, anatomy.layout.spine, MARGIN * anatomy.length
    middle_x, middle_y = positions[spine, :2].mean(axis=0)
    lies_on = float(terrain.surface(np.array(middle_x), middle_y))
    if not np.isfinite(lies_on):
        lies_on = float(positions[:, 1].min())
    ahead_of_root = float((anatomy.layout.rest[spine, 2] - anatomy.layout.rest[0, 2]).mean()) * anatomy.height
    shifts = np.linspace(-1, 1, tuning.PLACES_TRIED) * tuning.FURTHEST_PLACE * (size.ahead + size.behind)
    roots = middle_x - way * ahead_of_root + shifts

    along = np.linspace(-size.behind - margin, size.ahead + margin, POINTS_ALONG)
    xs = roots[:, None] + way * along
    rises = terrain.surface(xs, lies_on + HEADROOM * size.height) - lies_on
    allowed = size.highest_step + np.abs(xs - middle_x)
    is_under_feet = (size.hind_feet - 2 * margin <= along) & (along <= size.fore_feet + 2 * margin)
    steps = np.diff(np.maximum(rises, -size.height - allowed), axis=1)
    is_wrong = (rises > allowed) | (is_under_feet & (rises < -allowed))
    is_ledge = (np.abs(steps) > size.highest_step) & (is_under_feet[1:] & is_under_feet[:-1])
    is_wall = steps * np.sign(along[1:]) > size.highest_step
    faults = is_wrong.sum(axis=1) + (is_ledge | is_wall).sum(axis=1)
    x = float(roots[(FAULT_COSTS * anatomy.length * faults + np.abs(shifts)).argmin()])
    y = float(terrain.surface(np.array(x), lies_on + HEADROOM * size.height))
    return x, y if np.isfinite(y) else lies_on
