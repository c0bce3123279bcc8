"""Takes along the gait of an actor whom something else moves, so that it goes on as if that stood still."""

import numpy as np

from stickstage.kinematics.solver.perched import perches_by_row
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.world import World
from stickstage.services.locomotion.state import Gait
from stickstage.services.locomotion.walkers import Report

_PLACES: tuple[tuple[str | int, ...], ...] = (
    ("hip",),
    ("move", "hip_from"),
    ("move", "hip_to"),
    *(("feet", side, "hold") for side in range(2)),
    *(("move", "feet", side, end) for side in range(2) for end in ("start", "end")),
)
"""The fields of Gait that begin with a point of the stage."""


def follow_perches(world: World, gaits: Floats, drives: Floats, reports: Floats) -> None:
    """Reports each perched actor's root as under its hip. The gait of one who is wholly aloft is taken there too."""
    if not world.records(PERCHES):
        return
    for row, perch in perches_by_row(world, drives).items():
        if not (weight := perch.trunk * perch.weight_at(world.tick)):
            continue
        hip, root = Gait.field_in(gaits, "hip")[row], Report.field_in(reports, "root")[row]
        step = (perch.hip - hip) * weight
        x, y, z = (hip + step).tolist()
        ground = float(terrain_of(world).at_depth(-z).floor(np.array(x), y))
        step[1] = ground - root[1] if np.isfinite(ground) else 0.0
        root[:], Report.field_in(reports, "depth")[row] = (x, root[1] + step[1]), -z
        if perch.is_aloft(world.tick):
            _shift(gaits, np.array([row]), step[None])


def _shift(gaits: Floats, rows: Ints, steps: Floats) -> None:
    """Moves all of those gaits, with their plans and what they have seen, each by its own x, y and z."""
    for path in _PLACES:
        Gait.field_in(gaits, *path)[rows, :3] += steps
    for name in ("probes", "walls"):
        points = Gait.field_in(gaits, name)
        points[rows] += np.tile(steps[:, :2], points.shape[1] // 2)
