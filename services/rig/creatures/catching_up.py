"""Has a creature that is getting up follow its clip from where it last was, giving way to the terrain as it goes.

The clip's pose may pass a limb through a stair, or find another way round one from tick to tick. The body cannot, so it
moves towards that pose only so fast, and catches up once it is free.
"""

from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many
from stickstage.kinematics.creature.clearing import TOLERATED_M, aim_bone
from stickstage.kinematics.creature.physique import Part
from stickstage.kinematics.creature.pose import Body, Pose, blend
from stickstage.kinematics.creature.solver import place_joint, place_joints
from stickstage.kinematics.solver.ground import Ground, way_out
from stickstage.kinematics.solver.rotations import IDENTITY, Quat, inverse, normalised, signed_like, turn_by, turn_of
from stickstage.kinematics.solver.scalars import TINY
from stickstage.kinematics.solver.vectors import UP, ZERO, Vec3, length, mix
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M

FASTEST_TURN_RAD_S = 14.0  # of a bone against its parent
# In heights a second, though a small creature is as quick as a person is tall.
FASTEST_END = 1.1  # of a bone against its parent
FASTEST_JOINT = 1.3  # on the stage
SLOWING_PASSES = 4
YIELDING_PASSES = 24
SEAM_M = 0.002


class Last(NamedTuple):
    """A body's joints as they were last shown."""

    positions: Many[Vec3]
    rotations: Many[Quat]


@compiled
def catch_up(body: Body, pose: Pose, last: Last, ground: Ground, seconds: float) -> None:
    """Holds the pose back to what so many seconds allow. Its root must have no turn of its own."""
    scale = max(body.height, DEFAULT_HEIGHT_M) * seconds
    for row in range(1, body.physique.joint_count):
        bone = body.physique.bones[row]
        most = min(seconds * FASTEST_TURN_RAD_S, scale * FASTEST_END / (length(bone.offset) * body.height + TINY))
        pose.turns[row] = _towards(inverse(last.rotations[bone.parent]) * last.rotations[row], pose.turns[row], most)
    place_joints(body, pose)
    _slow_down(body, pose, last, scale * FASTEST_JOINT)
    for _ in range(SLOWING_PASSES):
        make_way(body, pose, ground)
        if not _slow_down(body, pose, last, scale * FASTEST_JOINT):
            return
    make_way(body, pose, ground)


@compiled
def make_way(body: Body, pose: Pose, ground: Ground) -> None:
    """Takes joints out of the terrain by small steps, which cannot flip a limb over. It leaves the body in place.

    Each bone turns as far as that helps, and the whole body moves for the rest, as it would if it leant on that bone.
    """
    for _ in range(YIELDING_PASSES):
        if length(deepest_way_out(body, pose, ground)) < TOLERATED_M:
            return
        for row in range(1, body.physique.joint_count):
            place_joint(body, pose, row)
            out = _way_out(body, ground, row)
            if body.physique.bones[row].part != Part.NONE and length(out) > 0:
                aim_bone(body, pose, row, body.positions[row] + out)
        pose.trunk.hip += deepest_way_out(body, pose, ground)
    place_joints(body, pose)


@compiled
def deepest_way_out(body: Body, pose: Pose, ground: Ground) -> Vec3:
    """Puts the body in place, and returns the move that would take its deepest joint out of the terrain."""
    place_joints(body, pose)
    deepest = ZERO
    for row in range(body.physique.joint_count):
        out = _way_out(body, ground, row)
        deepest = out if length(out) > length(deepest) else deepest
    return deepest


@compiled
def _way_out(body: Body, ground: Ground, row: int) -> Vec3:
    """It looks a little higher too, or a foot could slide along the ground into a block that stands on it."""
    joint, hip = body.positions[row], body.positions[0]
    out = way_out(ground, joint, hip)
    return out + way_out(ground, joint + out + UP * SEAM_M, hip)


@compiled
def _slow_down(body: Body, pose: Pose, last: Last, most_m: float) -> bool:
    """Takes the whole pose back towards the last, if any joint has gone further than that, and says whether one had."""
    furthest = 0.0
    for row in range(body.physique.joint_count):
        furthest = max(furthest, length(body.positions[row] - last.positions[row]))
    if furthest <= most_m + TOLERATED_M:
        return False
    trunk, share = pose.trunk, most_m / furthest
    trunk.hip, trunk.rotation = (
        mix(last.positions[0], trunk.hip, share),
        blend(last.rotations[0], trunk.rotation, share),
    )
    for row in range(1, body.physique.joint_count):
        was = inverse(last.rotations[body.physique.bones[row].parent]) * last.rotations[row]
        pose.turns[row] = blend(was, pose.turns[row], share)
    return True


@compiled
def _towards(start: Quat, end: Quat, most: float) -> Quat:
    """The rotation that is no more than so many radians from `start`, on the way to `end`."""
    turn = turn_of(signed_like(inverse(start) * end, IDENTITY))
    return normalised(start * turn_by(turn * (most / length(turn)))) if length(turn) > most else end
