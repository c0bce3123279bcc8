"""Puts a creature's trunk where its clip says, as far as the terrain allows."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.physique import Part
from stickstage.kinematics.creature.solver import place_joints
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.rotations import about, about_x, about_y, about_z, rotate
from stickstage.kinematics.solver.scalars import TINY, arcsin, lerp
from stickstage.kinematics.solver.vectors import LEFTWARD, UP, ZERO, Vec3, cross, length, level, unit
from stickstage.services.rig.joint_clips.records import Player

GROUND_SAMPLES = 15
HIGHEST_LEDGE = 0.6  # legs: ground that rises or drops by more than this, and the way gone, is not followed
FOLLOWS_OVER = 0.6  # legs to either side, over which the trunk takes the ground's height
STEEPEST = 0.98  # the sine of the greatest pitch that raising one end gives
TOO_STEEP_TO_PITCH = 0.3  # the level part of a spine's length
LIFTING_PASSES = 3
POSED_BELOW = 0.02  # legs under its standing height: a hip that is lower counts as posed, as a person's does


@compiled
def place_trunk(player: Player) -> None:
    """By the clip's hip, chest, yaw, lean and tilt. It rises and pitches with the ground that it is taken over."""
    cue, overall, trunk = player.cue, player.overall, player.pose.trunk
    spine = _spine_at_rest(player)
    hip, withers = trunk.hip, trunk.hip + rotate(trunk.rotation, spine)
    rest_pitch = math.atan2(spine.y, length(level(spine)))
    raised = arcsin(min(math.sin(rest_pitch) + overall.chest * cue.height / (length(spine) + TINY), 1.0))
    pitch = overall.lean + rest_pitch - raised

    trunk.hip += rotate(about_y(trunk.yaw), overall.hip * cue.leg)
    turned = about_y(overall.yaw) * trunk.rotation
    trunk.rotation, trunk.yaw = turned * about_x(pitch) * about_z(-overall.tilt), trunk.yaw + overall.yaw
    trunk.is_posed = trunk.is_posed or overall.has_legs > TINY or overall.hip.y < -POSED_BELOW
    spread, moved_withers = FOLLOWS_OVER * cue.leg, trunk.hip + rotate(turned, spine)
    under_hip = rise_of_ground(player, hip.x, trunk.hip.x, spread, spread)
    _raise_ends(player, rotate(trunk.rotation, spine), under_hip, under_hip)
    under_withers = rise_of_ground(player, withers.x, moved_withers.x, spread, spread)
    _raise_ends(player, rotate(trunk.rotation, spine), 0.0, under_withers - under_hip)


@compiled
def move_ends(player: Player, hip_up: float, withers_up: float) -> None:
    """Raises the two ends of the spine by so many metres, or lowers them. The body is in place before and after."""
    if hip_up or withers_up:
        at = player.body.positions
        _raise_ends(player, at[player.body.physique.withers] - at[0], hip_up, withers_up)
        place_joints(player.body, player.pose)


@compiled
def lift_out_of_terrain(player: Player) -> None:
    """Has a trunk that the clip takes too low lie on the ground instead."""
    body = player.body
    bones, spine = body.physique.bones, length(_spine_at_rest(player)) + TINY
    for _ in range(LIFTING_PASSES):
        under_hip, under_withers = _depth_sunk(player, 0), 0.0
        for row in range(1, body.physique.joint_count):
            if bones[row].part == Part.SPINE:
                along, sunk = length(body.positions[row] - body.positions[0]) / spine, _depth_sunk(player, row)
                under_hip = max(under_hip, sunk * min(2 - 2 * along, 1.0))
                under_withers = max(under_withers, sunk * min(2 * along, 1.0))
        move_ends(player, under_hip, under_withers)


@compiled
def rise_of_ground(player: Player, start_x: float, end_x: float, start_spread: float, end_spread: float) -> float:
    """How much higher the ground is at the end, each taken over so many metres to either side, so that stairs slope."""
    if start_x == end_x and start_spread == end_spread:
        return 0.0
    root, rise = player.cue.root, 0.0
    for index in range(GROUND_SAMPLES):
        side = 2 * index / (GROUND_SAMPLES - 1) - 1
        start, end = start_x + side * start_spread, end_x + side * end_spread
        rise += _ground_near(player, end, root) - _ground_near(player, start, root)
    return rise / GROUND_SAMPLES


@compiled
def _ground_near(player: Player, x: float, root: Vec3) -> float:
    """A wall's top and a cliff's foot count as level with the root."""
    within = HIGHEST_LEDGE * player.cue.leg + abs(x - root.x)
    height = surface(player.ground, x, max(root.y, player.pose.trunk.hip.y) + player.cue.trunk_radius).y
    return height if abs(height - root.y) < within else root.y


@compiled
def _depth_sunk(player: Player, row: int) -> float:
    """How far the trunk's flesh is in the ground under a joint of the spine. Its round side rides over a stair."""
    joint, deepest = player.body.positions[row], 0.0
    radius = min(player.cue.trunk_radius, rest_height(player, row))
    for index in range(GROUND_SAMPLES):
        side = 2 * index / (GROUND_SAMPLES - 1) - 1
        underside = joint.y - radius * math.sqrt(max(1 - side * side, 0.0))
        deepest = max(deepest, _ground_near(player, joint.x + side * radius, player.cue.root) - underside)
    return deepest


@compiled
def rest_height(player: Player, row: int) -> float:
    """Of a joint, in metres."""
    physique, height = player.body.physique, player.body.physique.hip_height
    while row:
        height, row = height + physique.bones[row].offset.y, physique.bones[row].parent
    return height * player.cue.height


@compiled
def _spine_at_rest(player: Player) -> Vec3:
    """From the hip to the withers, in metres."""
    bones, spine, row = player.body.physique.bones, ZERO, player.body.physique.withers
    while row:
        spine, row = spine + bones[row].offset, bones[row].parent
    return spine * player.cue.height


@compiled
def _raise_ends(player: Player, spine: Vec3, hip_up: float, withers_up: float) -> None:
    """A spine that is near to upright cannot do so by pitching, and moves as a whole."""
    trunk, size = player.pose.trunk, length(spine) + TINY
    pitches = min(length(level(spine)) / size / TOO_STEEP_TO_PITCH, 1.0) ** 2
    trunk.hip += UP * lerp(hip_up if abs(hip_up) > abs(withers_up) else withers_up, hip_up, pitches)
    sine = spine.y / size
    steepest = max(STEEPEST, abs(sine))
    wanted = min(max(sine + (withers_up - hip_up) / size, -steepest), steepest)
    turn = about(unit(cross(spine, UP), LEFTWARD), pitches * (arcsin(wanted) - arcsin(sine)))
    trunk.rotation = turn * trunk.rotation
