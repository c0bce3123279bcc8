"""Takes along what the rig remembers of an actor whom a platform carries, so that the platform's step is no change."""

from stickstage.kinematics.solver.side_view import SHOWN, Shown
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes
from stickstage.protocol.records.acting import carried_layers
from stickstage.protocol.records.platforms import CARRIED
from stickstage.protocol.world import World
from stickstage.services.rig.playing import PLAYED


def carry_memory(world: World) -> None:
    """Before a tick is solved. JOINT_VELOCITY then comes out as it is seen from the platform."""
    steps = world[CARRIED]
    if not (world.seconds and steps.any()):
        return
    shown = world[SHOWN].copy()
    Shown.field_in(shown, "fell_at_z")[:] += steps[:, 2]
    moved = {SHOWN: shown, c.JOINTS: world[c.JOINTS] + steps[:, None, :2], PLAYED: carried_layers(world[PLAYED], steps)}
    world.keep(Changes(columns={column.name: values for column, values in moved.items()}))
