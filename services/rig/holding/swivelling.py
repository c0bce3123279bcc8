"""Takes a ragdoll that is dragged or carried out of the plane in which it fell."""

import numpy as np

from stickstage.kinematics.geometry.space import about_y, quaternion, rotation_of
from stickstage.kinematics.solver.side_view import SHOWN, Shown
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Column, State
from stickstage.protocol.records.holds import TETHERS
from stickstage.protocol.world import World


def swivel_tethered(world: World, columns: dict[Column, Floats]) -> None:
    """Changes `columns`, which have just been solved. Each such body goes to its actor's depth, and is turned."""
    for actor, tether in world.records(TETHERS).items():
        row = world.rows.get(actor)
        if row is None or world[c.STATE][row] == State.ANIMATED:
            continue
        Shown.field_in(columns[SHOWN], "fell_at_z")[row] = -world[c.DEPTH][row]
        if tether.turn:
            body, bones, turn = columns[c.BODY][row], columns[c.ROTATIONS][row], about_y(tether.turn)
            body[:] = body[0] + (body - body[0]) @ turn.T
            bones[:] = np.array([quaternion(bone) for bone in turn @ rotation_of(bones)])
