"""Takes along the gait of an actor whom something else moves, so that it goes on as if that stood still."""

import numpy as np

from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.kinematics.solver.perched import perches_by_row
from stickstage.kinematics.terrain import is_near, terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.records.platforms import CARRIED, PLATFORMS, Platform
from stickstage.protocol.world import World
from stickstage.services.locomotion.state import Activity, Gait
from stickstage.services.locomotion.walkers import Cue, Report

LOST_FOOTING = 0.04  # in legs, between a sole and the ground

_PLACES: tuple[tuple[str | int, ...], ...] = (
    ("hip",),
    ("move", "hip_from"),
    ("move", "hip_to"),
    *(("feet", side, "hold") for side in range(2)),
    *(("move", "feet", side, end) for side in range(2) for end in ("start", "end")),
)
"""The fields of Gait that begin with a point of the stage."""


def follow_platforms(world: World, gaits: Floats, cues: Floats) -> None:
    """Before the gaits are moved on: gives each that is CARRIED its step, and each leap that of where it is to land."""
    platforms = [platform for platform in world.records(PLATFORMS).values() if any(platform.step)]
    if not platforms:
        return
    steps, leaps = world[CARRIED], Gait.field_in(gaits, "leap")
    carried = np.flatnonzero(steps.any(axis=1))
    _shift(gaits, carried, steps[carried])
    Cue.field_in(cues, "root")[:] += steps
    for platform in platforms:
        is_level = is_near(world[c.DEPTH], platform.block.depth)
        leaps[platform.had_on_top(leaps) & is_level & (leaps[:, 2] > 0), :2] += platform.step[:2]
        _mend_footing(world, gaits, platform, is_level)


def _mend_footing(world: World, gaits: Floats, platform: Platform, is_level: Mask) -> None:
    """One who stands across an end of the platform, and is losing the ground under a foot, steps again."""
    (left, _, right, _), activity = platform.box, Gait.field_in(gaits, "move", "activity")
    x, leg = Gait.field_in(gaits, "hip")[:, 0], Build.field_in(world[BUILD], "leg")
    at_an_end = np.minimum(np.abs(x - left), np.abs(x - right)) < leg
    if len(rows := np.flatnonzero(at_an_end & is_level & (activity == Activity.STAND))):
        terrain = terrain_of(world).at_depth(platform.block.depth)
        for side in range(2):
            ankle_x, ankle_y = Gait.field_in(gaits, "feet", side, "hold")[rows, :2].T
            sole = ankle_y - Build.field_in(world[BUILD], "ankle_height")[rows]
            is_lost = np.abs(terrain.surface(ankle_x, ankle_y) - sole) > LOST_FOOTING * leg[rows]
            activity[rows[is_lost]] = Activity.WALK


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
