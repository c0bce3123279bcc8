"""Puts the props that follow an actor's joint, another prop or a group where that has them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from stickstage.formats.graphics.props.parts import part_box
from stickstage.kinematics.geometry.plane import direction, quarter_turn, tilt_of, vector
from stickstage.kinematics.geometry.space import rotation_of
from stickstage.kinematics.skeleton import Bone
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.columns import Column
from stickstage.protocol.records.acting import PropPoses
from stickstage.protocol.records.graphics import CHANGES
from stickstage.protocol.scene.graphics import ChartGraphic, ListGraphic
from stickstage.protocol.scene.props import Attachment
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import ASSETS, CAST, PROPS
from stickstage.protocol.world import World
from stickstage.services.rig.builds import riggings_of
from stickstage.services.rig.props.family import Family, Generation, family_of, joint_named
from stickstage.services.rig.props.looks import Looks

OVERHEAD = 0.05  # of an actor's height: the gap under a prop that floats over it
BESIDE_AN_ITEM = 1.5  # of its own half width: from the end of a list's item to a prop that is attached to it
TURNS_OVER = 0.25  # the sine of the yaw, to the left of the viewer, by which a prop has become its mirror image


class _Joints(NamedTuple):
    """For each prop that is attached to an actor on the stage."""

    rows: Ints
    actors: Ints
    joints: Ints
    up: Floats  # in the rest pose, the way that is up for its bone while the body stands at ease
    floats: Mask  # over the head

    def only(self, kept: Mask) -> "_Joints":
        return _Joints(self.rows[kept], self.actors[kept], self.joints[kept], self.up[kept], self.floats[kept])


def follow_leaders(
    world: World, columns: Mapping[Column, Floats], poses: PropPoses, looks: Looks, is_ordered: Mask
) -> None:
    """Changes `poses`. `columns` have just been solved. A prop that `is_ordered` has left its leader's side."""
    family = family_of(world)
    follows = (family.givens.follows > 0) & ~is_ordered
    if family.worn:
        joints = world.derived(_read_joints, PROPS, CAST)
        orphans = np.setdiff1d(list(family.worn), joints.rows)
        poses.presence[orphans[follows[orphans]]] = 0
        _follow_joints(world, columns, poses, looks, joints.only(follows[joints.rows]))
    for row, attachment in family.on_parts.items():
        looks.offset[row] += _to_part(world, attachment, family.givens.size[row] * poses.scale[row] / 2)
    for rows, leaders in family.generations:
        shares_opacity = follows[rows] | (family.givens.is_member[rows] > 0)
        poses.opacity[rows] *= np.where(shares_opacity, poses.opacity[leaders], 1)
        _follow_props(family, poses, looks, Generation(rows[follows[rows]], leaders[follows[rows]]))


def _follow_joints(world: World, columns: Mapping[Column, Floats], poses: PropPoses, looks: Looks, on: _Joints) -> None:
    rows, givens = on.rows, family_of(world).givens[on.rows]
    up = np.einsum("nij,nj->ni", rotation_of(columns[c.ROTATIONS][on.actors, on.joints]), on.up)
    tilt, sine = tilt_of(up[:, :2]) * givens.turns, np.sin(columns[c.YAW][on.actors])
    side = np.where(givens.turns, np.clip(1 + 2 * sine / TURNS_OVER, -1, 1), 1)
    offset = looks.offset[rows] * vector(side, 1.0)
    clearance = world[c.BONE_RADIUS][on.actors, Bone.HEAD] + OVERHEAD * world[c.HEIGHT][on.actors]
    clearance += givens.size[:, 1] * poses.scale[rows, 1] / 2
    offset[:, 1] += on.floats * clearance
    poses.middle[rows] = columns[c.BODY][on.actors, on.joints, :2] + _turned(offset, tilt)
    poses.angle[rows] = tilt + givens.angle * side + looks.turn[rows]
    poses.side[rows] = givens.facing * np.where(givens.mirrors, side, 1)
    poses.depth[rows], poses.host[rows] = world[c.DEPTH][on.actors] + givens.deeper, on.actors


def _follow_props(family: Family, poses: PropPoses, looks: Looks, generation: Generation) -> None:
    rows, leaders = generation
    givens, leader = family.givens[rows], poses[leaders]
    tilt = leader.angle * givens.turns
    side = np.where(givens.turns, leader.side * family.givens.facing[leaders], 1)
    offset = looks.offset[rows] * leader.scale * vector(side, 1 - leader.shortening * givens.turns)
    poses.middle[rows] = leader.middle + _turned(offset, tilt)
    poses.angle[rows] = tilt + givens.angle * side + looks.turn[rows]
    poses.side[rows] = givens.facing * np.where(givens.mirrors, side, 1)
    poses.depth[rows], poses.host[rows] = leader.depth + givens.deeper, np.maximum(leader.holder, leader.host)

    # A group's members are each shown and hidden for themselves, but what is attached comes and goes with its leader.
    goes_along = (givens.is_member == 0) & (leader.presence < poses.presence[rows])
    rows, leader = rows[goes_along], leader[goes_along]
    poses.presence[rows], poses.effect[rows] = leader.presence, leader.effect
    poses.entry[rows] = leader.entry + (leader.middle - poses.middle[rows]) * (leader.effect[:, None] == 0)


def _to_part(world: World, attachment: Attachment, half_size: Floats) -> Point:
    """From a graphic's middle to that of a prop of that half size which is on top of its bar, or after its item."""
    graphic, change = world.records(PROPS)[attachment.to].graphic, world.records(CHANGES).get(attachment.to)
    box = graphic and part_box(graphic, attachment.joint or "", change, world.tick, world.records(ASSETS))
    if not box:
        return 0.0, 0.0
    left, bottom, right, top = box
    if isinstance(graphic, ListGraphic):
        return right + BESIDE_AN_ITEM * half_size[0], (bottom + top) / 2
    is_slice = isinstance(graphic, ChartGraphic) and graphic.kind == "pie"
    return (left + right) / 2, (bottom + top) / 2 if is_slice else top + half_size[1]


def _turned(offsets: Floats, angles: Floats) -> Floats:
    across = direction(angles)
    return across * offsets[:, :1] + quarter_turn(across) * offsets[:, 1:]


def _read_joints(world: World) -> _Joints:
    riggings, found, hanging = world.derived(riggings_of, CAST), [], []
    for row, attachment in family_of(world).worn.items():
        if (actor := world.rows.get(attachment.to)) is None:
            continue
        figure = riggings.of_actors[actor]
        layout = riggings.layouts[figure]
        if name := joint_named(attachment, layout.skeleton):
            found.append((row, actor, layout.rows[name], attachment.joint is None))
            hanging.append(riggings.all[figure].bones[layout.rows[name]].hanging)
    rows, actors, joints, floats = np.array(found, np.intp).reshape(-1, 4).T
    quaternions = np.array(hanging, float).reshape(-1, 4)
    quaternions[~quaternions.any(axis=1), 3] = 1
    return _Joints(rows, actors, joints, rotation_of(quaternions)[:, 1], floats > 0)
