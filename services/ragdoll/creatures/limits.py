"""Works out how far each of a creature's joints turns, where its skeleton does not say."""

import math

import numpy as np

from stickstage.kinematics.body.bone_axes import bone_axes
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.creature.physique import Bone, Part, Physique
from stickstage.kinematics.geometry.space import cross, norm, unit
from stickstage.protocol.codec import Floats, Mask

BEND, SWAY, TWIST = range(3)

# Degrees to either side of rest, as a bend, a sway and a twist.
WHOLE_CHAIN = {Part.SPINE: (60, 75, 60), Part.NECK: (110, 110, 100), Part.TAIL: (150, 150, 90)}  # shared by its bones
MOST_FOR_A_BONE = 55
AT_THE_BASE = {Part.LEG: (85, 45, 45), Part.ARM: (120, 90, 60)}
FURTHER_OUT = {Part.LEG: (0, 12, 12), Part.ARM: (110, 20, 30)}
LOOSE = (40, 40, 20)  # for the trunk of one with no legs, and for a run of bones that is in no chain
PLAY = math.radians(4)  # beyond straight


def joint_axes(layout: Layout, physique: Physique) -> Floats:
    """As `bone_axes`, but that a leg bends about the hinge on which it walks."""
    axes = bone_axes(layout)
    for index, rows in enumerate(layout.chains("leg")):
        hinge, own = np.array(physique.legs[index].hinge), rows[1:]
        axes[own, BEND], axes[own, SWAY] = hinge, unit(cross(axes[own, TWIST], hinge), axes[own, SWAY])
    return axes


def joint_limits(layout: Layout, physique: Physique) -> Floats:
    """(joint, axis, least and most), in radians from rest. They are all zeros for a bone that is rigid.

    Ears, a jaw and wings are so, unless the skeleton says otherwise. They only ease into their lying pose.
    """
    limits, is_loose = np.zeros((len(layout.rest), 3, 2)), _in_a_free_run(layout, physique)
    has_length = norm(layout.rest - layout.rest[layout.parents]) > 0
    for row, joint in enumerate(layout.skeleton.joints.values()):
        bone = physique.bones[row]
        if not has_length[row]:
            continue
        limits[row] = np.outer(np.radians(_usual(bone, bool(physique.leg_count), is_loose[row])), (-1, 1))
        if bone.part == Part.LEG and bone.link:
            ends = (0.0, -bone.bend, bone.fold + bone.curl)
            limits[row, BEND] = min(ends) - PLAY, max(ends) + PLAY
        if any(joint.bend):
            limits[row, BEND] = np.sort(np.radians(joint.bend))
        if joint.sway:
            limits[row, SWAY] = np.radians([-abs(joint.sway), abs(joint.sway)])
    return limits


def _usual(bone: Bone, has_legs: bool, is_loose: bool) -> tuple[float, ...]:
    if is_loose or (bone.part in WHOLE_CHAIN and not has_legs):
        return LOOSE
    if bone.part in WHOLE_CHAIN:
        return tuple(min(whole / bone.links, MOST_FOR_A_BONE) for whole in WHOLE_CHAIN[bone.part])
    return (FURTHER_OUT if bone.link else AT_THE_BASE).get(bone.part, (0, 0, 0))


def _in_a_free_run(layout: Layout, physique: Physique) -> Mask:
    """The bones in no chain that hang from another such, as a feeler's do. One that only bears a limb is rigid."""
    is_free = np.array([row > 0 and physique.bones[row].part == Part.NONE for row in range(len(layout.rest))])
    bears_a_chain = ~is_free
    for row in range(len(is_free) - 1, 0, -1):
        bears_a_chain[layout.parents[row]] |= bears_a_chain[row]
    return np.array(~bears_a_chain & ~bears_a_chain[layout.parents])
