"""Takes a creature's mouth to the ground or to a target: with its neck, and then by dipping and leaning its body."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.physique import Part
from stickstage.kinematics.creature.solver import place_joints
from stickstage.kinematics.solver.rotations import rotate
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp
from stickstage.kinematics.solver.vectors import AHEAD, UP, Vec3, ahead_of, at_height, length, level, mix, unit
from stickstage.services.rig.joint_clips.pulling import pull_chain
from stickstage.services.rig.joint_clips.records import Player
from stickstage.services.rig.joint_clips.trunk import move_ends, rise_of_ground

LONGEST = 0.985  # of its full length: how far a neck stretches
GRAZES_AHEAD = 0.45  # of that, from where the neck starts
ABOVE_THE_GROUND = 0.035  # heights, for the flesh of the muzzle
MOST_DIP, MOST_LEAN = 0.75, 0.25  # legs
HIP_DIPS = 0.12  # of the chest's dip
DIPPING_PASSES = 3


@compiled
def reach_share(player: Player) -> float:
    """From 0 to 1: how far the mouth has gone."""
    return clamp(player.overall.to_ground + player.overall.to_target, 0.0, 1.0)


@compiled
def goal_of_mouth(player: Player) -> Vec3:
    """Where it is to end up. The body must be in place."""
    cue, withers = player.cue, player.body.positions[player.body.physique.withers]
    spot = withers + ahead_of(player.pose.trunk.yaw) * (GRAZES_AHEAD * _neck_length(player))
    ground = cue.root.y + rise_of_ground(player, cue.root.x, spot.x, 0.0, 0.0)
    to_ground, to_target = max(player.overall.to_ground, 0.0), max(player.overall.to_target, 0.0)
    return mix(
        at_height(spot, ground + ABOVE_THE_GROUND * cue.height), cue.target, to_target / (to_ground + to_target + TINY)
    )


@compiled
def dip_towards(player: Player, goal: Vec3) -> None:
    """Brings the neck's base within reach of the goal, by the mouth's share. The body is in place before and after."""
    body, leg, share = player.body, player.cue.leg, reach_share(player)
    longest, away = LONGEST * _neck_length(player), goal - body.positions[body.physique.withers]
    across = length(level(away))
    nearest = math.sqrt(max(longest**2 - away.y**2, (GRAZES_AHEAD * longest) ** 2))
    lean = clamp(across - nearest, 0.0, MOST_LEAN * leg)
    dip = clamp(-away.y - math.sqrt(max(longest**2 - (across - lean) ** 2, 0.0)), 0.0, MOST_DIP * leg)

    start = body.positions[body.physique.withers]
    wanted = start + (unit(level(away), AHEAD) * lean - UP * dip) * share
    move_ends(player, -HIP_DIPS * dip * share, -dip * share)
    player.pose.trunk.hip += wanted - body.positions[body.physique.withers]
    place_joints(body, player.pose)


@compiled
def bend_neck(player: Player, goal: Vec3) -> None:
    """The mouth goes its share of the way, on an arc about the neck's base. The body must be in place."""
    body, head, share = player.body, player.body.physique.head, reach_share(player)
    base, start = body.positions[body.physique.withers], body.positions[body.physique.bones[head].parent]
    now, then = start + rotate(body.rotations[head], player.cue.mouth) - base, goal - base
    way = unit(mix(unit(now, AHEAD), unit(then, AHEAD), share), ahead_of(player.pose.trunk.yaw))
    distance = lerp(length(now), min(length(then), LONGEST * _neck_length(player)), share)
    first = head
    while body.physique.bones[body.physique.bones[first].parent].part == Part.NECK:
        first = body.physique.bones[first].parent
    pull_chain(body, player.pose, first, head, player.cue.mouth, base + way * distance)


@compiled
def _neck_length(player: Player) -> float:
    """In metres, from its base to the mouth."""
    bones, total = player.body.physique.bones, length(player.cue.mouth)
    row = bones[player.body.physique.head].parent
    while bones[row].part == Part.NECK:
        total, row = total + length(bones[row].offset) * player.cue.height, bones[row].parent
    return total
