"""The rig's share in what moves under its own power: platforms, and the props that are ridden."""

import math

from stickstage.kinematics.solver.side_view import SHOWN, Shown
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import PropPoses, carried_layers
from stickstage.protocol.records.platforms import CARRIED
from stickstage.protocol.records.vehicles import VEHICLES
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.rig.playing import PLAYED


def carry_memory(world: World) -> None:
    """Before a tick is solved, takes along what is remembered of those whom a platform carries.

    Its step is then no change of clip, and JOINT_VELOCITY comes out as it is seen from the platform.
    """
    if not (world.seconds and world.has_any(CARRIED)):
        return
    steps, shown = world[CARRIED], world[SHOWN].copy()
    Shown.field_in(shown, "fell_at_z")[:] += steps[:, 2]
    moved = {SHOWN: shown, c.JOINTS: world[c.JOINTS] + steps[:, None, :2], PLAYED: carried_layers(world[PLAYED], steps)}
    world.keep(Changes(columns={column.name: values for column, values in moved.items()}))


def place_vehicles(world: World, prop_poses: Floats) -> None:
    """Puts each prop that has been ridden where the action runner has driven it."""
    if not (vehicles := world.records(VEHICLES)):
        return
    poses, props = PropPoses(prop_poses), world.records(PROPS)
    for row, name in enumerate(props):
        if vehicle := vehicles.get(name):
            poses.middle[row], poses.depth[row] = vehicle.middle(props[name].size[1])[:2], -vehicle.base[2]
            poses.side[row] = math.sin(vehicle.yaw)
            poses.angle[row] = (vehicle.pitch + vehicle.rock) * poses.side[row]
