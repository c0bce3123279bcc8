"""Hands over to physics those who have only been let fall, and pass a ledge that they can catch."""

import numpy as np

from stickstage.kinematics import balance
from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes
from stickstage.protocol.codec import Floats
from stickstage.protocol.tables import CAST
from stickstage.protocol.world import World
from stickstage.services.locomotion.state import Activity, Gait


def grab_at_ledges(changes: Changes, world: World, gaits: Floats, motions: Floats) -> None:
    """Of this tick's GAIT and MOTION. One who has leapt knows where it will land, and grabs at nothing."""
    if terrain_of(world).level is not None:
        return
    for row in np.flatnonzero(motions == float(c.Motion.AIRBORNE)).tolist():
        gait, build = rows(gaits, Gait)[row], rows(world[BUILD], Build)[row]
        if gait.move.activity != Activity.FLY or gait.leap.clearance or world.records(CAST)[world.names[row]].stay_down:
            continue
        terrain, hip, velocity = (
            terrain_of(world).at_depth(-gait.hip.z),
            np.array(gait.hip[:2]),
            np.array(gait.velocity[:2]),
        )
        if balance.ledge_to_catch(terrain, hip, velocity, build.torso + build.arm, build.height):
            balance.deal(changes, world, row, np.zeros(2), balance.Upset.FALL)
