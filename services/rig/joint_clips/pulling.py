"""Draws the end of a posed chain to a place, changing its shape as little as it can. It is FABRIK."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.pose import Body, Pose
from stickstage.kinematics.creature.solver import place_joint
from stickstage.kinematics.solver.rotations import arc, inverse, rotate
from stickstage.kinematics.solver.vectors import DOWN, Vec3, length, unit

MOST_PASSES = 48
CLOSE_ENOUGH_M = 1e-5


@compiled
def pull_chain(body: Body, pose: Pose, first: int, last: int, end: Vec3, goal: Vec3) -> None:
    """Turns the bones from `first` to `last`, which must be in place, so that a point on the last is at `goal`.

    `end` is that point at rest, in metres from where the last bone starts.
    """
    bones, at = body.physique.bones, body.positions
    base = at[bones[first].parent]
    at[last] = at[bones[last].parent] + rotate(body.rotations[last], end)
    swing, row = arc(unit(at[last] - base, DOWN), unit(goal - base, DOWN)), first
    while row:
        at[row], row = base + rotate(swing, at[row] - base), bones[row].next

    for _ in range(MOST_PASSES):
        if length(at[last] - goal) < CLOSE_ENOUGH_M:
            break
        at[last], row = goal, last
        while row != first:
            parent = bones[row].parent
            at[parent] = at[row] + unit(at[parent] - at[row], DOWN) * length(_offset(body, row, last, end))
            row = parent
        while row:
            start = at[bones[row].parent]
            at[row] = start + unit(at[row] - start, DOWN) * length(_offset(body, row, last, end))
            row = bones[row].next

    frame, row = body.rotations[bones[first].parent], first
    pose.turns[first] = inverse(frame) * swing * frame * pose.turns[first]
    while row:
        parent, now = bones[row].parent, unit(rotate(pose.turns[row], _offset(body, row, last, end)), DOWN)
        wanted = unit(rotate(inverse(body.rotations[parent]), at[row] - at[parent]), now)
        pose.turns[row] = arc(now, wanted) * pose.turns[row]
        place_joint(body, pose, row)
        row = bones[row].next


@compiled
def _offset(body: Body, row: int, last: int, end: Vec3) -> Vec3:
    return end if row == last else body.physique.bones[row].offset * body.height
