"""Turns and points one bone as its channels say."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.pose import blend
from stickstage.kinematics.solver.rotations import IDENTITY, Quat, inverse, likeness, normalised, turn_by
from stickstage.kinematics.solver.scalars import TINY, clamp
from stickstage.services.rig.joint_clips.channels import BoneKeys


@compiled
def aim_share(keys: BoneKeys) -> float:
    """From 0 to 1: how far the bone goes to where the clip points it."""
    return min(math.sqrt(likeness(keys.aim, keys.aim)), 1.0)


@compiled
def pointed(turn: Quat, keys: BoneKeys, parent: Quat, trunk: Quat) -> Quat:
    """A bone's turn against its parent's once it is freed, turned and pointed. Those two are rotations on the stage.

    As far as it is pointed, its own keyed turn is left for `turned_after`, or the bones below would undo it.
    """
    share = aim_share(keys)
    turn = blend(turn, IDENTITY, clamp(keys.free, 0.0, 1.0)) * turn_by(keys.turn * (1 - share))
    return blend(turn, inverse(parent) * trunk * normalised(keys.aim), share) if share > TINY else turn


@compiled
def turned_after(turn: Quat, keys: BoneKeys) -> Quat:
    """What `pointed` gave, with the rest of its keyed turn."""
    return turn * turn_by(keys.turn * aim_share(keys))
