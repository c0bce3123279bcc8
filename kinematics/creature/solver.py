"""From a creature's pose to the place and the rotation of every joint."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.legs import reach
from stickstage.kinematics.creature.physique import Part
from stickstage.kinematics.creature.pose import Body, Pose, blend
from stickstage.kinematics.solver.rotations import inverse, rotate


@compiled
def solve(body: Body, pose: Pose) -> None:
    """Fills in the body. The turns that the paws have given the legs are left in the pose."""
    physique = body.physique
    place_joints(body, pose)
    for index in range(physique.leg_count):
        if pose.paws[index].weight > 0:
            reach(body, pose, physique.legs[index], pose.paws[index])
    for row in range(1, physique.joint_count):
        bone = physique.bones[row]
        if bone.part == Part.SOLE:
            paw = pose.paws[bone.chain]
            pose.turns[row] = blend(pose.turns[row], inverse(body.rotations[bone.parent]) * paw.rotation, paw.weight)
        place_joint(body, pose, row)


@compiled
def place_joints(body: Body, pose: Pose) -> None:
    """Fills in the body from the trunk and the turns alone."""
    body.positions[0], body.rotations[0] = pose.trunk.hip, pose.trunk.rotation * pose.turns[0]
    for row in range(1, body.physique.joint_count):
        place_joint(body, pose, row)


@compiled
def place_joint(body: Body, pose: Pose, row: int) -> None:
    """Its parent must be in place."""
    bone = body.physique.bones[row]
    rotation = body.rotations[bone.parent] * pose.turns[row]
    body.rotations[row] = rotation
    body.positions[row] = body.positions[bone.parent] + rotate(rotation, bone.offset * body.height)
