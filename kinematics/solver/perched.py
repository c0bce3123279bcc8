"""Finds where on the stage each perched actor is to be, for locomotion and the rig alike."""

from collections.abc import Mapping
from typing import NamedTuple

from stickstage.kinematics.solver.controls import Drive
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.perches import PERCHES, Perch
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.world import World


class Back(NamedTuple):
    """How a creature's back lies: as it would if all of it were at rest, but for that hip, yaw and pitch."""

    hip: Vector
    yaw: float
    pitch: float


def perches_by_row(world: World, drives: Floats, backs: Mapping[int, Back] | None = None) -> dict[int, Perch]:
    """In the stage's terms. `drives` is this tick's DRIVE, which says where those are whom others are `on`.

    `backs` says so in its place, by row, for creatures that have been solved.
    """
    found = {}
    for name, perch in world.records(PERCHES).items():
        if name not in world.rows or (perch.on and perch.on not in world.rows):
            continue
        if perch.on and backs and world.rows[perch.on] in backs:
            perch = perch.on_stage(*backs[world.rows[perch.on]])
        elif perch.on:
            bearer = drives[world.rows[perch.on]]
            x, y, z = Drive.field_in(bearer, "controls", "hip").tolist()
            perch = perch.on_stage((x, y, z), float(Drive.field_in(bearer, "controls", "yaw")))
        found[world.rows[name]] = perch
    return found
