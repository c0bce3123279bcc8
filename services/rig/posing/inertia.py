"""Gives the arms mass, so that no elbow or hand changes its pace more sharply than a person's can.

Clips are laid on bodies that their authors never saw, over one another, and against the head and the ground. Where that
makes an arm jump, the arm falls behind instead, and catches up over a few ticks. Any other motion passes unchanged.
"""

import math
from typing import Annotated

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.solver.ground import Ground, way_out
from stickstage.kinematics.solver.rigging import Body, bone_length, place, place_all
from stickstage.kinematics.solver.rotations import arc
from stickstage.kinematics.solver.vectors import DOWN, ZERO, Vec3, dot, length, unit

HARDEST_CHANGE = 0.022  # of the actor's height, in a joint's step from one tick to the next: 15 g for a grown person
LAG_KEPT = 0.72  # from one tick to the next
CAUGHT_UP = 1e-4  # of the height
GROUND_PASSES = 3
WARM_UP_TICKS = 2  # until a joint's place and its step are known


class Trail(Record):
    """Where a joint was in the last tick, from the hip; the step that took it there; and how far it lagged its goal."""

    place: Vec3
    step: Vec3
    lag: Vec3


class Inertia(Record):
    ticks: int  # for which the arms have been followed, up to WARM_UP_TICKS
    arms: Pair[Annotated[Many[Trail], 3]]  # the elbow, the wrist and the hand


INERTIA = Inertia.column("inertia")


@compiled
def is_catching_up(inertia: Inertia) -> bool:
    lag = 0.0
    for side in range(2):
        for index in range(len(inertia.arms[side])):
            lag += length(inertia.arms[side][index].lag)
    return inertia.ticks > 0 and lag > 0


@compiled
def follow_with_arms(body: Body, ground: Ground, inertia: Inertia, snap: float) -> None:
    """Turns the bones of a solved body's arms back, as far as keeps each joint within HARDEST_CHANGE.

    A hand may change its pace by `snap` of that more, and the joints above it by less, as along a whip.
    """
    is_warm, at = inertia.ticks >= WARM_UP_TICKS, body.positions
    for side in range(2):
        rows = body.rigging.arms[side]
        joints, goals = (rows.elbow, rows.wrist, rows.hand), (at[rows.elbow], at[rows.wrist], at[rows.hand])
        base_goal = at[rows.shoulder]
        for index in range(len(joints)):
            joint, goal, trail = joints[index], goals[index], inertia.arms[side][index]
            if is_warm:
                vigour = 1 + snap * (index + 1) / len(joints)
                wanted = at[0] + _within_reach(trail, goal - at[0], vigour * body.height)
                bone = _bone_towards(body, ground, joint, wanted)
                place(body, joint, arc(unit(goal - base_goal, DOWN), unit(bone, DOWN)) * body.rotations[joint])
            lag, base_goal = at[joint] - goal, goal
            trail.step, trail.place = at[joint] - at[0] - trail.place, at[joint] - at[0]
            trail.lag = lag if length(lag) > CAUGHT_UP * body.height else ZERO
    inertia.ticks = min(inertia.ticks + 1, WARM_UP_TICKS)
    place_all(body)


@compiled
def _within_reach(trail: Trail, goal: Vec3, height: float) -> Vec3:
    """As near to its goal as a joint gets in this tick."""
    coasting = trail.place + trail.step
    change = goal + trail.lag * LAG_KEPT - coasting
    return coasting + change * (HARDEST_CHANGE * height / max(length(change), HARDEST_CHANGE * height))


@compiled
def _bone_towards(body: Body, ground: Ground, joint: int, wanted: Vec3) -> Vec3:
    """The bone that ends at a joint, from where its start now is, to as near that place as is out of the terrain."""
    start, span = body.positions[body.rigging.bones[joint].parent], bone_length(body, joint)
    bone = unit(wanted - start, DOWN) * span
    for _ in range(GROUND_PASSES):
        move = way_out(ground, start + bone, start)
        if length(move) == 0:
            break
        along = unit(move, DOWN)
        rise = min(dot(bone, along) + length(move), span)
        bone = unit(bone - along * dot(bone, along), ZERO) * math.sqrt(span * span - rise * rise) + along * rise
    return bone
