"""The rig's step that lays the creatures' clips over their gaits."""

import numpy as np

from stickstage.kinematics.body.bites import mouth_of
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many, blanks, rows
from stickstage.kinematics.creature.herd import herd_of
from stickstage.kinematics.creature.physique import MOST_LEGS, Part
from stickstage.kinematics.creature.pose import Body, Poses, Trunk, pose_at
from stickstage.kinematics.creature.solver import place_joint, place_joints
from stickstage.kinematics.joint_clips import clip_leg
from stickstage.kinematics.skeleton import Bone
from stickstage.kinematics.solver.ground import Ground, at_depth, ground_of
from stickstage.kinematics.solver.rotations import turn_by
from stickstage.kinematics.solver.scalars import clamp
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.acting import AIM_DEPTH, PLAYING, Playing
from stickstage.protocol.records.creatures import TABLES, TRUNKS
from stickstage.protocol.world import World
from stickstage.services.rig.creatures.bodies import Bodies
from stickstage.services.rig.joint_clips import feet, mouthing, tails, trunk
from stickstage.services.rig.joint_clips.channels import BoneKeys, Overall
from stickstage.services.rig.joint_clips.fades import FADES
from stickstage.services.rig.joint_clips.mixing import Mixer
from stickstage.services.rig.joint_clips.records import Cue, Player
from stickstage.services.rig.joint_clips.turning import point_bone, turned_after
from stickstage.services.rig.playing import PLAYED


def play_clips(world: World, poses: Poses, bodies: Bodies, records: Records) -> None:
    """Changes the poses of the creatures who have clips, and adds any fades to `records`."""
    if not (world.has_any(PLAYING) or world.has_any(PLAYED) or world.records(FADES)):
        return
    yaws = Trunk.field_in(world[TRUNKS], "yaw")
    for kind, (layout, of_kind) in enumerate(world.derived(_rows_by_kind, *TABLES)):
        actors, channels = Mixer(world, layout, yaws, records).mix(of_kind)
        if len(actors):
            play(world, kind, layout, actors, channels, poses, bodies)


def play(world: World, kind: int, layout: Layout, actors: Ints, channels: Floats, poses: Poses, bodies: Bodies) -> None:
    """Changes the poses of those actors, who are all of one kind, by a row of channels each."""
    overalls, keys = rows(channels[:, : Overall.width], Overall), rows(channels[:, Overall.width :], Many[BoneKeys])
    cues, ground = rows(_cues(world, kind, layout, actors), Cue), ground_of(terrain_of(world))
    _play_all(cues, overalls, keys, poses, bodies, ground, blanks(float, MOST_LEGS))


def _rows_by_kind(world: World) -> list[tuple[Layout, Ints]]:
    herd = herd_of(world)
    kinds = np.array([herd.members[index].kind for index in range(len(herd.rows))])
    return [(layout, herd.rows[kinds == kind]) for kind, layout in enumerate(herd.layouts)]


def _cues(world: World, kind: int, layout: Layout, actors: Ints) -> Floats:
    heights, depths = world[c.HEIGHT][actors], world[c.DEPTH][actors]
    aims = Playing(world[PLAYING][actors].reshape(-1, Playing.width)).aim.reshape(len(actors), -1, 2)
    top_aim = aims.shape[1] - 1 - np.flip(aims.any(axis=2), axis=1).argmax(axis=1)
    values = {
        "row": actors,
        "kind": kind,
        "height": heights,
        "leg": clip_leg(layout) * heights,
        "trunk_radius": world[c.BONE_RADIUS][actors, Bone.TORSO],
        "root": np.column_stack([world[c.ROOT][actors], -depths]),
        "target": np.column_stack([aims[np.arange(len(actors)), top_aim], -depths - world[AIM_DEPTH][actors, top_aim]]),
        "mouth": (mouth_of(layout) - layout.rest[layout.neck[-2]]) * heights[:, None],
    }
    cues = np.zeros((len(actors), Cue.width))
    for name, value in values.items():
        Cue.field_in(cues, name)[:] = value
    return cues


@kernel
def _play_all(
    cues: Many[Cue],
    overalls: Many[Overall],
    keys: Many[Many[BoneKeys]],
    poses: Poses,
    bodies: Bodies,
    ground: Ground,
    stretches: Many[float],
) -> None:
    for index in range(len(cues)):
        cue, overall = cues[index], overalls[index]
        body = Body(bodies.physiques[cue.kind], cue.height, bodies.positions[cue.row], bodies.rotations[cue.row])
        _play(
            Player(cue, overall, keys[index], body, pose_at(poses, cue.row), at_depth(ground, -cue.root.z)), stretches
        )
        bodies.solved[cue.row].mouth += clamp(overall.mouth, 0.0, 1.0)
        bodies.solved[cue.row].expression += overall.expression


@compiled
def _play(player: Player, stretches: Many[float]) -> None:
    gaits_yaw = player.pose.trunk.yaw
    place_joints(player.body, player.pose)
    feet.note_stretches(player, stretches)
    trunk.place_trunk(player)
    feet.place_feet(player, gaits_yaw)
    _turn_bones(player)
    feet.sink_to_feet(player, stretches)
    goal, reaches = mouthing.goal_of_mouth(player), mouthing.reach_share(player) > 0
    if reaches:
        mouthing.dip_towards(player, goal)
    trunk.lift_out_of_terrain(player)
    if reaches:
        mouthing.bend_neck(player, goal)
    tails.trail_tails(player)
    feet.shape_legs(player)


@compiled
def _turn_bones(player: Player) -> None:
    """All but those of the legs. It leaves the body in place."""
    body, pose, bones = player.body, player.pose, player.body.physique.bones
    pose.turns[0] = pose.turns[0] * turn_by(player.keys[0].turn)
    body.positions[0], body.rotations[0] = pose.trunk.hip, pose.trunk.rotation * pose.turns[0]
    for row in range(1, body.physique.joint_count):
        if bones[row].part != Part.LEG:
            point_bone(player, row)
    for row in range(1, body.physique.joint_count):
        if bones[row].part != Part.LEG:
            pose.turns[row] = turned_after(pose.turns[row], player.keys[row])
        place_joint(body, pose, row)
