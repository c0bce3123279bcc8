"""Puts a creature's feet where its clip says, keeps the others planted, and has the trunk make way for them."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many
from stickstage.kinematics.creature.legs import reach
from stickstage.kinematics.creature.physique import Leg, Part
from stickstage.kinematics.creature.pose import Paw, blend
from stickstage.kinematics.creature.solver import place_joint, place_joints
from stickstage.kinematics.solver.ground import way_out
from stickstage.kinematics.solver.rotations import about_y, inverse, rotate
from stickstage.kinematics.solver.scalars import TINY, clamp, share_of
from stickstage.kinematics.solver.vectors import UP, dot, length, level, mix
from stickstage.services.rig.joint_clips.pulling import pull_chain
from stickstage.services.rig.joint_clips.records import Player
from stickstage.services.rig.joint_clips.trunk import move_ends, rise_of_ground
from stickstage.services.rig.joint_clips.turning import aim_share, point_bone, turned_after

LONGEST = 0.99  # of its full reach: how far a leg stretches before the trunk comes down to it
LIFTED = (0.02, 0.2)  # legs: as a foot is lifted from the one to the other, it stops bearing weight
CURLS_FROM = (0.4, 0.8)  # legs: as the hip rises from the one to the other, a lifted foot has room to curl
MOST_SINKING = 0.5  # legs
FLATTEST = 0.4  # the sine of a leg's slope, below which sinking would bring it little nearer to its foot
SINKING_PASSES = 3
CLEARS_STAIRS = 2.0  # a lifted foot takes the ground's height over so many times its lift, to either side


@compiled
def note_stretches(player: Player, stretches: Many[float]) -> None:
    """How long each leg may be. The gait may stretch one further than a clip does. The body must be in place."""
    body = player.body
    for index in range(body.physique.leg_count):
        leg = body.physique.legs[index]
        now = length(player.pose.paws[index].at - body.positions[leg.base])
        stretches[index] = max(LONGEST * leg.reach * body.height, now)


@compiled
def place_feet(player: Player, yaw: float) -> None:
    """Moves the paws' targets. `yaw` is the gait's, and the trunk must have been placed."""
    cue, trunk = player.cue, player.pose.trunk
    for index in range(player.body.physique.leg_count):
        leg, paw = player.body.physique.legs[index], player.pose.paws[index]
        keys, home = player.keys[leg.tip], leg.home * cue.height
        at_home = cue.root + rotate(about_y(yaw), home)
        at_home += UP * rise_of_ground(player, cue.root.x, at_home.x, 0.0, 0.0)
        start = mix(paw.at, at_home, clamp(keys.from_home, 0.0, 1.0))
        lift = max(keys.foot.y, 0.0) * cue.leg
        at = start + rotate(about_y(yaw), level(keys.foot) * cue.leg)
        at += UP * (lift + rise_of_ground(player, start.x, at.x, 0.0, CLEARS_STAIRS * lift))

        from_hip = home + keys.foot * cue.leg - UP * (player.body.physique.hip_height * cue.height)
        carried = clamp(keys.carried, 0.0, 1.0)
        at = mix(
            mix(at, trunk.hip + rotate(trunk.rotation, from_hip), carried), cue.target, clamp(keys.aimed, 0.0, 1.0)
        )
        paw.at = at + way_out(player.ground, at, trunk.hip)
        paw.rotation = blend(paw.rotation, trunk.rotation, carried)
        has_room = share_of((trunk.hip.y - cue.root.y) / cue.leg, CURLS_FROM[0], CURLS_FROM[1])
        paw.curl = max(paw.curl, has_room * (1 - _bearing(player, leg)))


@compiled
def sink_to_feet(player: Player, stretches: Many[float]) -> None:
    """Lowers either end of the trunk until its legs reach the feet that bear weight. The body must be in place."""
    body, sunk = player.body, 0.0
    for _ in range(SINKING_PASSES):
        hind, fore, has_forelegs = 0.0, 0.0, False
        for index in range(body.physique.leg_count):
            leg, paw = body.physique.legs[index], player.pose.paws[index]
            span = body.positions[leg.base] - paw.at
            highest = math.sqrt(
                max(stretches[index] ** 2 - dot(level(span), level(span)), (FLATTEST * stretches[index]) ** 2)
            )
            bearing = paw.weight * _bearing(player, leg) * (1 - clamp(player.keys[leg.tip].free, 0.0, 1.0))
            excess = clamp(span.y - highest, 0.0, max(MOST_SINKING * player.cue.leg - sunk, 0.0)) * bearing
            hind, fore = max(hind, excess * min(2 - 2 * leg.fore, 1.0)), max(fore, excess * min(2 * leg.fore, 1.0))
            has_forelegs |= leg.fore > 0.75
        withers = body.positions[body.physique.withers]
        move_ends(player, -hind, -fore if has_forelegs else -hind)
        if fore > hind:  # or the pitch would draw the shoulders back from their feet
            player.pose.trunk.hip += level(withers - body.positions[body.physique.withers])
            place_joints(body, player.pose)
        sunk += max(hind, fore)


@compiled
def shape_legs(player: Player) -> None:
    """Poses each leg whose bones the clip keys, with its foot kept on its target as far as the leg is not free.

    The body must be in place. Other legs are left to the solver.
    """
    body, pose = player.body, player.pose
    for index in range(body.physique.leg_count):
        leg, paw = body.physique.legs[index], pose.paws[index]
        if not _is_keyed(player, leg):
            continue
        reach(body, pose, leg, paw)
        row = leg.first
        while row:
            point_bone(player, row)
            row = body.physique.bones[row].next
        row = leg.first
        while row:
            pose.turns[row] = turned_after(pose.turns[row], player.keys[row])
            place_joint(body, pose, row)
            row = body.physique.bones[row].next
        held = paw.weight * (1 - clamp(player.keys[leg.tip].free, 0.0, 1.0))
        end = body.physique.bones[leg.tip].offset * body.height
        pull_chain(body, pose, leg.first, leg.tip, end, mix(body.positions[leg.tip], paw.at, held))
        _level_sole(player, leg, paw, held)
        paw.weight = 0.0


@compiled
def _bearing(player: Player, leg: Leg) -> float:
    """From 1 for a foot that the clip has on the ground to 0 for one that it has in the air."""
    keys = player.keys[leg.tip]
    return (1 - share_of(keys.foot.y, LIFTED[0], LIFTED[1])) * (1 - clamp(keys.carried + keys.aimed, 0.0, 1.0))


@compiled
def _is_keyed(player: Player, leg: Leg) -> bool:
    row, amount = leg.first, 0.0
    while row:
        keys = player.keys[row]
        amount, row = (
            amount + abs(keys.free) + length(keys.turn) + aim_share(keys),
            player.body.physique.bones[row].next,
        )
    return amount > TINY


@compiled
def _level_sole(player: Player, leg: Leg, paw: Paw, share: float) -> None:
    physique, turns = player.body.physique, player.pose.turns
    for row in range(leg.tip + 1, physique.joint_count):
        if physique.bones[row].part == Part.SOLE and physique.bones[row].parent == leg.tip:
            turns[row] = blend(turns[row], inverse(player.body.rotations[leg.tip]) * paw.rotation, share)
