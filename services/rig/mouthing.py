"""Where creatures' mouths are once they are solved, and how a prop rides in one."""

import cmath
import math
from collections.abc import Mapping

import numpy as np

from stickstage.kinematics.body.bites import bite_on, lies_level, mouth_of
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.geometry.curves import lerp
from stickstage.kinematics.geometry.plane import wrap
from stickstage.kinematics.geometry.space import Z, rotation_of
from stickstage.kinematics.skeleton import Joint
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.columns import Column
from stickstage.protocol.records.acting import PLAYING, Playing, PropPoses
from stickstage.protocol.records.creatures import creature_rows
from stickstage.protocol.records.mounts import MOUTHS
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.rig.builds import Riggings

FOLLOWS_HEAD = 0.5  # the share of the head's pitch that a prop takes
TRAIL_S_PER_M, MOST_TRAIL = 0.12, 0.6  # what hangs trails behind a mouth that moves


def mouth_at(world: World, columns: Mapping[Column, Floats], layout: Layout, row: int) -> Floats:
    """On the stage, for the creature in that row of the `columns` that have just been solved."""
    head = layout.neck[-1]
    offset = (mouth_of(layout) - layout.rest[head]) * world[c.HEIGHT][row]
    mouth: Floats = columns[c.BODY][row, head] + rotation_of(columns[c.ROTATIONS][row, head]) @ offset
    return mouth


def aimed_mouths(world: World, columns: Mapping[Column, Floats], riggings: Riggings) -> Records:
    """The changes to MOUTHS."""
    if not (creature_rows(world) or world.records(MOUTHS)):
        return {}
    rows = np.array(creature_rows(world), np.intp)
    aims = Playing(world[PLAYING][rows].reshape(-1, Playing.width)).aim.reshape(len(rows), PLAYING.shape[0] * 2)
    mouths: dict[str, object] = dict.fromkeys(world.records(MOUTHS))
    for row in rows[aims.any(axis=1)].tolist():
        layout = riggings.layouts[riggings.of_actors[row]]
        mouths[world.names[row]] = tuple(mouth_at(world, columns, layout, row).tolist())
    return {MOUTHS.name: mouths} if mouths else {}


def put_in_mouths(
    world: World, columns: Mapping[Column, Floats], riggings: Riggings, poses: PropPoses, was: Floats, arrived: Floats
) -> Mask:
    """Places each prop that a creature holds, and returns which those are.

    Each settles from the Pose at which it `was` into the mouth, by the share that has `arrived`.
    """
    if not (creatures := creature_rows(world)):
        return np.zeros(len(poses), bool)
    in_mouths, props = np.isin(poses.holder, creatures), list(world.records(PROPS).values())
    for index in np.flatnonzero(in_mouths).tolist():
        row, side = int(poses.holder[index]), math.copysign(1, was[index, 3])
        middle, angle = _in_mouth(world, columns, riggings.layouts[riggings.of_actors[row]], row, props[index], side)
        poses.middle[index] = lerp(was[index, :2], middle, arrived[index])
        poses.angle[index] = angle + wrap(was[index, 2] - angle) * (1 - arrived[index])
        poses.side[index], poses.hand[index] = side, 1
    return in_mouths


def _in_mouth(
    world: World, columns: Mapping[Column, Floats], layout: Layout, row: int, prop: Prop, side: float
) -> tuple[Floats, float]:
    """The prop's middle and its angle. A long one is across the jaws, and is drawn lying towards its own `side`."""
    along = math.sin(columns[c.YAW][row])
    if prop.carry == "hanging":
        tip = -MOST_TRAIL * math.tanh(TRAIL_S_PER_M * columns[c.JOINT_VELOCITY][row, Joint.HEAD, 0] / MOST_TRAIL)
    else:
        muzzle = rotation_of(columns[c.ROTATIONS][row, layout.neck[-1]]) @ Z
        tip = FOLLOWS_HEAD * along * math.atan2(muzzle[1], math.hypot(muzzle[0], muzzle[2]))
    turn, thickness = (-side * math.pi / 2, prop.size[0]) if lies_level(prop) else (0.0, prop.size[1])
    x, y, _ = mouth_at(world, columns, layout, row)
    middle = complex(x, y) - complex(*bite_on(prop, along)) * cmath.exp(1j * tip)
    lowest = -math.inf if world[c.MOTION][row] == c.Motion.AIRBORNE else world[c.ROOT][row, 1] + thickness / 2
    return np.array([middle.real, max(middle.imag, lowest)]), turn + tip
