"""Turns the joints that a person's clips key by name, such as a tail's, once the body has been solved."""

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.compiling.jit import kernel
from stickstage.kinematics.compiling.records import Many, Record, blanks, rows
from stickstage.kinematics.solver.rotations import Quat, inverse, rotate, turn_by
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.creatures import TABLES
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, SKELETONS
from stickstage.protocol.world import World
from stickstage.services.rig.joint_clips.channels import BoneKeys, Overall
from stickstage.services.rig.joint_clips.mixing import Mixer
from stickstage.services.rig.joint_clips.turning import pointed, turned_after
from stickstage.services.rig.posing.records import Solved


class _Bone(Record):
    """Room to work in."""

    offset: Vec3  # from its parent, at rest
    turn: Quat


def turn_named_joints(world: World, body: Floats, rotations: Floats, solved: Floats, records: Records) -> None:
    """Changes the people's rows of this tick's BODY, ROTATIONS and Solved, and adds any fades to `records`."""
    for layout, people in world.derived(_people_by_layout, *TABLES):
        actors, channels = Mixer(world, layout, world[c.YAW], records).mix(people)
        is_keyed = channels[:, Overall.width :].any(axis=1)
        if not len(actors := actors[is_keyed]):
            continue
        positions, turned, keys = body[actors], rotations[actors], channels[is_keyed, Overall.width :]
        parents, scratch = rows(layout.parents.astype(float), int), blanks(_Bone, len(layout.rest))
        _turn_all(parents, rows(keys, Many[BoneKeys]), rows(positions, Many[Vec3]), rows(turned, Many[Quat]), scratch)
        body[actors], rotations[actors] = positions, turned
        Solved.field_in(solved, "joints")[actors] = positions[:, layout.side_view, :2].reshape(len(actors), -1)


def _people_by_layout(world: World) -> list[tuple[Layout, Ints]]:
    names = np.array([world.records(ACTORS_SKELETONS)[name] for name in world.names])
    humanoids = {name: own for name, own in world.records(SKELETONS).items() if own.is_humanoid}
    return [(Layout(skeleton), np.flatnonzero(names == name)) for name, skeleton in humanoids.items()]


@kernel
def _turn_all(
    parents: Many[int],
    all_keys: Many[Many[BoneKeys]],
    all_positions: Many[Many[Vec3]],
    all_rotations: Many[Many[Quat]],
    bones: Many[_Bone],
) -> None:
    for index in range(len(all_keys)):
        keys, positions, rotations = all_keys[index], all_positions[index], all_rotations[index]
        for row in range(1, len(parents)):
            bones[row].offset = rotate(inverse(rotations[row]), positions[row] - positions[parents[row]])
            bones[row].turn = inverse(rotations[parents[row]]) * rotations[row]
        trunk = rotations[0]
        rotations[0] = trunk * turn_by(keys[0].turn)
        for row in range(1, len(parents)):
            parent = parents[row]
            bones[row].turn = pointed(bones[row].turn, keys[row], keys[parent], rotations[parent], trunk)
            rotations[row] = rotations[parent] * bones[row].turn
        for row in range(1, len(parents)):
            rotations[row] = rotations[parents[row]] * turned_after(bones[row].turn, keys[row])
            positions[row] = positions[parents[row]] + rotate(rotations[row], bones[row].offset)
