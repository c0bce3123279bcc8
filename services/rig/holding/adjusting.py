"""The way in: makes this tick's adjustments, and brings the columns that follow from the bodies up to date."""

from functools import partial

from stickstage.kinematics.skeleton import END_JOINTS, LIMB_MARKERS, Joint, Marker
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Column
from stickstage.protocol.records.holds import HOLDS, POURS, REACHES, TETHERS, TOWS
from stickstage.protocol.world import World
from stickstage.services.rig.builds import Riggings
from stickstage.services.rig.carrying import prop_poses
from stickstage.services.rig.holding.hands import HELD_INERTIAS, meet_holds
from stickstage.services.rig.holding.swivelling import swivel_tethered

READ = (HOLDS, TETHERS, TOWS, POURS)  # the last two for where the props are
WRITTEN = (REACHES, HELD_INERTIAS)


def adjust_bodies(world: World, columns: dict[Column, Floats], riggings: Riggings) -> Records:
    """Changes `columns`, which have just been solved, and returns the records to keep for the next tick."""
    actors = {*world.records(HOLDS), *world.records(HELD_INERTIAS), *world.records(TETHERS)}
    if not actors:
        return {}
    swivel_tethered(world, columns)
    records = meet_holds(world, columns, riggings, partial(prop_poses, world, columns, riggings))
    for row in (world.rows[actor] for actor in actors if actor in world.rows):
        _restate_side_view(world, columns, riggings, row)
    return records


def _restate_side_view(world: World, columns: dict[Column, Floats], riggings: Riggings, row: int) -> None:
    joints, markers = columns[c.JOINTS][row], columns[c.MARKERS][row]
    moved = columns[c.BODY][row, riggings.layouts[riggings.of_actors[row]].side_view, :2] - joints
    joints += moved
    markers[LIMB_MARKERS] += moved[END_JOINTS]
    markers[Marker.HEAD] += moved[Joint.HEAD]
    if world.seconds:
        columns[c.JOINT_VELOCITY][row] += moved / world.seconds
