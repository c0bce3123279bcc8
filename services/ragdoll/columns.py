"""The columns of fallen actors: the pose that the rig is to show, the root, and whether each lies still."""

import numpy as np

from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.geometry.plane import vector
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.kinematics.solver.ground import ground_of
from stickstage.kinematics.solver.side_view import PELVIS, SHOWN, Physics, Shown, SideView
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.world import World
from stickstage.services.ragdoll.falls import Falls
from stickstage.services.ragdoll.poses.linkage import Linkage
from stickstage.services.ragdoll.poses.records import Recovery
from stickstage.services.ragdoll.poses.tidying import Tidied, tidy_all
from stickstage.services.ragdoll.space import ANGLE
from stickstage.services.ragdoll.state import Fall, FallPhase


def tidied(world: World, actors: Ints, linkages: Floats, views: Floats | None = None) -> Floats:
    """The side views of the actors of those rows, clear of the terrain: these `views`, or else their latest poses."""
    own = np.zeros((len(actors), Tidied.width))
    if views is not None:
        Tidied.field_in(own, "side_view")[:] = views
    builds, shown = rows(world[BUILD][actors], Build), rows(world[SHOWN][actors], Shown)
    tidy_all(builds, rows(linkages, Linkage), shown, ground_of(terrain_of(world)), rows(own, Tidied), views is None)
    return Tidied.field_in(own, "side_view")


def show_ragdolls(world: World, physics: Floats, fall: Fall, falls: Falls) -> None:
    """Writes the poses of those who are in the space into `physics`, which is that column."""
    if not len(down := falls.down):
        return
    states, way, anatomy = fall.states[down], fall.way[down], falls.anatomy
    views = np.column_stack([way, anatomy.starts(states)[:, PELVIS] * vector(way, 1.0), states[..., ANGLE]])
    Physics.field_in(physics, "side_view")[down] = tidied(world, down, anatomy.slack_linkage(), views)
    Physics.field_in(physics, "weights")[down] = Physics.field_in(physics, "is_down")[down] = 1


def show_risers(physics: Floats, recoveries: Floats, risers: Ints) -> None:
    """Physics has every segment until getting up is nearly over. The rig then turns the body back to its own pose."""
    let_go = Recovery.field_in(recoveries, "let_go")[risers]
    Physics.field_in(physics, "side_view")[risers] = Recovery.field_in(recoveries, "side_view")[risers]
    Physics.field_in(physics, "weights")[risers] = smoothstep(1 - let_go)[:, None]
    Physics.field_in(physics, "is_down")[risers] = let_go < 1


def roots(world: World, fall: Fall, physics: Floats, recoveries: Floats) -> Floats:
    """On the ground under the hip. Getting up moves it to the feet, and from there back to under the hip."""
    fallen, found = np.flatnonzero(world[c.STATE] != c.State.ANIMATED), world[c.ROOT].copy()
    hips = SideView.field_in(Physics.field_in(physics, "side_view"), "hip")
    x = np.where(fall.stage == FallPhase.RISING, Recovery.field_in(recoveries, "root_x"), hips[:, 0])
    for terrain, group in terrain_of(world).by_depth(world[c.DEPTH][fallen]):
        own = fallen[group]
        heights = world[c.JOINTS][own, :, 1]
        ground = terrain.floor(x[own], np.maximum(heights.max(axis=1), hips[own, 1]))
        found[own] = vector(x[own], np.where(np.isfinite(ground), ground, heights.min(axis=1)))
    return found


def settled(fall: Fall) -> Floats:
    """The values of SETTLED."""
    lies_still = (fall.stage == FallPhase.DOWN) & fall.at_rest()
    return np.where(fall.stage == FallPhase.LOST, 1.0, lies_still)
