"""The first states of a ragdoll's segments."""

import numpy as np

from stickstage.kinematics.skeleton import BONE_END, BONE_START, Bone, Joint
from stickstage.kinematics.solver.side_view import FEET, SHINS, THIGHS
from stickstage.protocol.codec import Floats
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.body.anatomy import (
    PARENTS,
    Anatomy,
    bends_of,
    by_segment,
    summed_outwards,
    swept,
    turned,
)
from stickstage.services.ragdoll.space import ANGLE, SPIN, VELOCITY

_KNEES, _THIGHS = list(SHINS), list(THIGHS)

# The bone of JOINTS that each segment turns with.
_FOREARMS, _SHINS = (Bone.LEFT_LOWER_ARM, Bone.RIGHT_LOWER_ARM), (Bone.LEFT_LOWER_LEG, Bone.RIGHT_LOWER_LEG)
_BONES = by_segment(
    spine=Bone.TORSO,
    head=Bone.HEAD,
    arm=((Bone.LEFT_UPPER_ARM, Bone.RIGHT_UPPER_ARM), _FOREARMS, _FOREARMS),
    leg=((Bone.LEFT_UPPER_LEG, Bone.RIGHT_UPPER_LEG), _SHINS, _SHINS),
).astype(np.intp)


def hand_off(anatomy: Anatomy, hip: Floats, turns: Floats, joints: Floats, joint_velocity: Floats) -> Floats:
    """States for the pose with that hip and those turns. Each segment turns as fast as its bone in `joints`."""
    bones, sweeps = (values[BONE_END] - values[BONE_START] for values in (joints, joint_velocity))
    across = (swept(bones, np.ones(len(bones))) * sweeps).sum(axis=1)
    rates = (across / np.maximum((bones * bones).sum(axis=1), (tuning.SHORTEST_SEEN * anatomy.leg) ** 2))[_BONES]
    rates[list(FEET)] = 0

    turns = _bias_knees(anatomy, turns)
    anchors, centres = turned(anatomy.anchors, turns[PARENTS]), turned(anatomy.centres, turns)
    positions = hip + summed_outwards(anchors) + centres
    velocities = joint_velocity[Joint.HIP] + summed_outwards(swept(anchors, rates[PARENTS])) + swept(centres, rates)
    return np.column_stack([positions, turns, velocities, rates])


def buckled(anatomy: Anatomy, states: Floats) -> Floats:
    """The states once straight knees have begun to give. The body's momentum is as it was."""
    way, change = knee_ways(anatomy), np.zeros_like(states)
    rates = way * tuning.KNEES_GIVE_RAD_S * (way * bends_of(states[:, ANGLE])[_KNEES] < tuning.STRAIGHT_KNEE)
    change[_THIGHS, SPIN], change[_KNEES, SPIN] = -rates, rates
    change[_THIGHS, VELOCITY] = change[_KNEES, VELOCITY] = swept(
        turned(anatomy.centres, states[:, ANGLE])[_THIGHS], -rates
    )
    change[:, VELOCITY] -= anatomy.mean(change[:, VELOCITY])
    return states + change


def knee_ways(anatomy: Anatomy) -> Floats:
    """1 for each knee that folds as a person's does, and -1 for one that folds the other way."""
    ways: Floats = np.sign(anatomy.limits[..., _KNEES, :].sum(axis=-1))
    return ways


def _bias_knees(anatomy: Anatomy, turns: Floats) -> Floats:
    """Thigh and shin each take half of the added bend, which leaves the ankle where it was."""
    way, turns = knee_ways(anatomy), turns.copy()
    short = np.maximum(tuning.KNEE_BIAS - way * bends_of(turns)[_KNEES], 0)
    turns[_THIGHS] -= way * short / 2
    turns[_KNEES] += way * short / 2
    return turns
