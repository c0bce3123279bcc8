"""Turns and points one bone as its channels say."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.pose import blend
from stickstage.kinematics.creature.solver import place_joint
from stickstage.kinematics.solver.rotations import IDENTITY, Quat, inverse, likeness, normalised, turn_by
from stickstage.kinematics.solver.scalars import TINY, clamp
from stickstage.services.rig.joint_clips.channels import BoneKeys
from stickstage.services.rig.joint_clips.records import Player


@compiled
def aim_share(keys: BoneKeys) -> float:
    """From 0 to 1: how far the bone goes to where the clip points it."""
    return min(math.sqrt(likeness(keys.aim, keys.aim)), 1.0)


@compiled
def pointed(turn: Quat, keys: BoneKeys, parents_keys: BoneKeys, parent: Quat, trunk: Quat) -> Quat:
    """A bone's turn against its parent's once it is freed, turned and pointed. The last two are rotations on the stage.

    As far as it is pointed, its own keyed turn is left for `turned_after`, or the bones below would undo it.
    """
    share = aim_share(keys)
    turn = blend(turn, IDENTITY, clamp(keys.free, 0.0, 1.0)) * turn_by(keys.turn * (1 - share))
    if share <= TINY:
        return turn
    # Against where a pointed parent is going, a joint that unfolds through half a turn keeps to one way round.
    frame = normalised(parents_keys.aim) if aim_share(parents_keys) > TINY else inverse(trunk) * parent
    return blend(turn, inverse(frame) * normalised(keys.aim), share)


@compiled
def turned_after(turn: Quat, keys: BoneKeys) -> Quat:
    """What `pointed` gave, with the rest of its keyed turn."""
    return turn * turn_by(keys.turn * aim_share(keys))


@compiled
def point_bone(player: Player, row: int) -> None:
    """Gives a creature's bone what `pointed` does, and places its joint. Its parent must be in place."""
    body, pose, keys = player.body, player.pose, player.keys
    parent = body.physique.bones[row].parent
    pose.turns[row] = pointed(pose.turns[row], keys[row], keys[parent], body.rotations[parent], pose.trunk.rotation)
    place_joint(body, pose, row)
