"""The rig's step that shows the creatures who are down, and rolls those who get up into the clip of that."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.clips import BodyClip
from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many, Record, rows
from stickstage.kinematics.creature.clearing import keep_clear
from stickstage.kinematics.creature.herd import herd_of
from stickstage.kinematics.creature.physique import Part, Physique
from stickstage.kinematics.creature.pose import Body, Pose, Poses, blend, pose_at
from stickstage.kinematics.creature.solver import place_joints, solve
from stickstage.kinematics.solver.ground import Ground, at_depth, ground_of
from stickstage.kinematics.solver.rotations import IDENTITY, Quat, inverse
from stickstage.kinematics.solver.scalars import lerp, share_of, smoothstep, wrap
from stickstage.kinematics.solver.vectors import UP, Vec3, length, mix
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.falls import FALLEN, GET_UP
from stickstage.protocol.records.platforms import CARRIED
from stickstage.protocol.world import World
from stickstage.services.rig.creatures.bodies import Bodies
from stickstage.services.rig.creatures.catching_up import Last, catch_up, deepest_way_out, make_way
from stickstage.services.rig.creatures.clips import play
from stickstage.services.rig.joint_clips.baking import bake

# From when to when, in the seconds of the clip, each part leaves the pose that it lay in.
HEAD_RIGHTS_S = (0.0, 0.55)
TRUNK_ROLLS_S = (0.2, 0.95)
LIMBS_GATHER_S = (0.05, 0.8)
SPRAWLED_LIMBS_S = (0.45, 1.05)  # they stay curled until the body is nearly over
HEAD_LEADS = 0.7  # the share of the way upright that it goes ahead of the trunk


class _Lying(Record):
    row: int
    kind: int
    height: float
    risen_s: float  # 0 until it gets up
    yaw: float
    hip: Vec3


class _Earlier(NamedTuple):
    """For each of those who are down, the rotations that it lies in, and its joints of so many `seconds` ago."""

    lying: Many[Many[Quat]]
    positions: Many[Many[Vec3]]  # taken along by any platform
    rotations: Many[Many[Quat]]
    seconds: float


def show_falls(world: World, poses: Poses, bodies: Bodies) -> None:
    """Changes the poses of the creatures who are down or getting up."""
    fallen = {world.rows[name]: own for name, own in world.records(FALLEN).items() if name in world.rows}
    if not fallen:
        return
    herd, risers = herd_of(world), defaultdict[int, dict[int, float]](dict)
    lying, rotations = np.zeros((len(fallen), _Lying.width)), np.zeros((len(fallen), herd.most_joints, 4))
    for index, (row, own) in enumerate(fallen.items()):
        kind = herd.members[int(herd.rows.searchsorted(row))].kind
        lying[index] = row, kind, world[c.HEIGHT][row], own.risen_s or 0.0, own.yaw, *own.hip
        rotations[index, : len(own.rotations)] = own.rotations
        if own.risen_s:
            risers[kind][row] = own.risen_s
    for kind, times in risers.items():
        channels = _getting_up(world, kind, np.array(list(times.values())))
        play(world, kind, herd.layouts[kind], np.array(list(times)), channels, poses, bodies)
    down = list(fallen)
    positions = world[c.BODY][down] + world[CARRIED][down, None, :3] * bool(world.seconds)
    shown = rows(positions, Many[Vec3]), rows(world[c.ROTATIONS][down], Many[Quat])
    earlier = _Earlier(rows(rotations, Many[Quat]), *shown, float(world.seconds))
    _lay_all(rows(lying, _Lying), earlier, poses, bodies, ground_of(terrain_of(world)))


def _getting_up(world: World, kind: int, seconds: Floats) -> Floats:
    """The channels of the clip for that kind, at each of those times."""
    from stickstage.formats.motion import creature_clips, lookup  # the YAML reader is slow to load

    layout = herd_of(world).layouts[kind]
    clip = lookup.built_in_clip(creature_clips.clip_for(GET_UP, layout.skeleton))
    assert isinstance(clip, BodyClip)
    return bake(clip, layout, 1.0, False).sample(clip, seconds, np.ones(len(seconds)))


@kernel
def _lay_all(all_lying: Many[_Lying], earlier: _Earlier, poses: Poses, bodies: Bodies, ground: Ground) -> None:
    for index in range(len(all_lying)):
        lying = all_lying[index]
        row, pose, near = lying.row, pose_at(poses, lying.row), at_depth(ground, -lying.hip.z)
        body = Body(bodies.physiques[lying.kind], lying.height, bodies.positions[row], bodies.rotations[row])
        pose.trunk.is_posed = True
        if lying.risen_s:
            solve(body, pose)
            keep_clear(body, pose, near)
        _lay(body, pose, lying, earlier.lying[index])
        if lying.risen_s:
            _throw_clear(body, pose, near)
            keep_clear(body, pose, near)
            catch_up(body, pose, Last(earlier.positions[index], earlier.rotations[index]), near, earlier.seconds)
        else:
            make_way(body, pose, near)


@compiled
def _lay(body: Body, pose: Pose, lying: _Lying, lay: Many[Quat]) -> None:
    """Takes a solved pose back towards the one in which the bones had the rotations `lay`."""
    physique, trunk, sprawl = body.physique, pose.trunk, _sprawl(body.physique)
    rolled, righted = _done(lying, TRUNK_ROLLS_S), HEAD_LEADS * _done(lying, HEAD_RIGHTS_S) * (1 - sprawl)
    gathered = lerp(_done(lying, LIMBS_GATHER_S), _done(lying, SPRAWLED_LIMBS_S), sprawl)
    trunk.hip = mix(lying.hip, trunk.hip, rolled)
    trunk.rotation, pose.turns[0] = blend(lay[0], body.rotations[0], rolled), IDENTITY
    trunk.yaw = lerp(lying.yaw, wrap(trunk.yaw, lying.yaw), rolled)
    body.rotations[0] = trunk.rotation
    for row in range(1, physique.joint_count):
        bone = physique.bones[row]
        turn = blend(
            inverse(lay[bone.parent]) * lay[row], pose.turns[row], rolled if bone.part == Part.SPINE else gathered
        )
        parent = body.rotations[bone.parent]
        if bone.part == Part.NECK:
            turn = blend(turn, inverse(parent) * body.rotations[row], righted * (bone.link + 1) / bone.links)
        pose.turns[row], body.rotations[row] = turn, parent * turn
    for index in range(physique.leg_count):
        pose.paws[index].weight = 0.0


@compiled
def _throw_clear(body: Body, pose: Pose, ground: Ground) -> None:
    """One whose legs sprawl turns over on them, and so is lifted as far as any would be in the terrain."""
    pose.trunk.hip += UP * (length(deepest_way_out(body, pose, ground)) * _sprawl(body.physique))
    place_joints(body, pose)


@compiled
def _done(lying: _Lying, between: tuple[float, float]) -> float:
    return smoothstep(share_of(lying.risen_s, between[0], between[1]))


@compiled
def _sprawl(physique: Physique) -> float:
    total = 0.0
    for index in range(physique.leg_count):
        total += physique.legs[index].sprawl
    return total / max(physique.leg_count, 1)
