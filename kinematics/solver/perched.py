"""Finds where on the stage each perched actor is to be, for locomotion and the rig alike."""

from stickstage.kinematics.solver.controls import Drive
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.perches import PERCHES, Perch
from stickstage.protocol.world import World


def perches_by_row(world: World, drives: Floats) -> dict[int, Perch]:
    """In the stage's terms. `drives` is this tick's DRIVE, which says where those are whom others are `on`."""
    found = {}
    for name, perch in world.records(PERCHES).items():
        if name not in world.rows or (perch.on and perch.on not in world.rows):
            continue
        if perch.on:
            bearer = drives[world.rows[perch.on]]
            x, y, z = Drive.field_in(bearer, "controls", "hip").tolist()
            perch = perch.on_stage((x, y, z), float(Drive.field_in(bearer, "controls", "yaw")))
        found[world.rows[name]] = perch
    return found
