"""Hands the people who have just become ragdolls over to physics."""

from collections.abc import Callable

import numpy as np

from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.solver.side_view import Physics, SideView
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.creatures import creature_rows
from stickstage.protocol.world import World
from stickstage.services.ragdoll.body import injuries
from stickstage.services.ragdoll.body.anatomy import Anatomy
from stickstage.services.ragdoll.body.hand_off import hand_off
from stickstage.services.ragdoll.body.reflexes import Reflex
from stickstage.services.ragdoll.columns import tidied
from stickstage.services.ragdoll.falls import Falls
from stickstage.services.ragdoll.state import Fall, FallPhase


def drop(world: World, falls: Falls, fall: Fall, physics: Floats, anatomy_of: Callable[[int], Anatomy]) -> None:
    """Starts their falls, and notes in `physics` the poses that they start from."""
    is_out = (fall.stage == FallPhase.UP) | (fall.stage == FallPhase.RISING)
    is_out[creature_rows(world)] = False
    dropped = np.flatnonzero((world[c.STATE] == c.State.RAGDOLL) & is_out)
    if not len(dropped):
        return
    views = tidied(world, dropped, np.array([anatomy_of(row).linkage for row in dropped.tolist()]))
    Physics.field_in(physics, "entry")[dropped] = views
    Physics.field_in(physics, "hand_offs")[dropped] += 1
    fall.way[dropped] = SideView.field_in(views, "way")

    for row, view in zip(dropped.tolist(), views, strict=True):
        mirror = np.array([fall.way[row], 1.0])
        # What a limb was doing across the body's own plane is lost as it turns side-on.
        velocity = world[c.JOINT_VELOCITY][row] * mirror
        velocity = velocity[Joint.HIP] + (velocity - velocity[Joint.HIP]) * abs(np.sin(world[c.YAW][row]))
        hip, turns = SideView.field_in(view, "hip") * mirror, SideView.field_in(view, "turns")
        states = hand_off(anatomy_of(row), hip, turns, world[c.JOINTS][row] * mirror, velocity)
        falls.drop(fall, row, states, world[c.PUSH][row] * mirror, braced=world[c.BRACE][row] > 0)
        if world[c.TRIP][row]:
            falls.trip(fall, row)


def take_blows(world: World, fall: Fall) -> None:
    """Notes where those who are down have been struck, and which of them are to stop fighting their falls."""
    fall.reflex[world[c.BRACE] < 0] = Reflex.LIMP
    for row in np.flatnonzero(world[c.STRUCK].any(axis=1)).tolist():
        hardness, hurt = injuries.worst_blow(world[c.STRUCK][row])
        if hardness > fall.hardness[row]:
            fall.hardness[row], fall.hurt[row] = hardness, hurt
