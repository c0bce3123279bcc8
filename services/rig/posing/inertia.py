"""Gives the limbs and the hip mass, so that no joint changes its pace more sharply than a person's can.

Clips are laid on bodies that their authors never saw, over one another, and against the head and the ground. Where that
makes a joint jump, it falls behind instead, and catches up over a few ticks. Any other motion passes unchanged.
"""

import math
from typing import Annotated

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.clearance import keep_clear
from stickstage.kinematics.solver.ground import Ground, way_out
from stickstage.kinematics.solver.rigging import Body, bone_length, place, place_all
from stickstage.kinematics.solver.rotations import arc, inverse, rotate
from stickstage.kinematics.solver.solve import reach_for
from stickstage.kinematics.solver.vectors import AHEAD, DOWN, ZERO, Vec3, cross, dot, length, unit

HARDEST_CHANGE = 0.022  # of the actor's height, in a joint's step from one tick to the next: 15 g for a grown person
HARDEST_IN_THE_LEGS = 0.026  # likewise
MOST_SPURT = 1.22  # times HARDEST_CHANGE, in gathering speed. A fist that also stops sharply would otherwise pop.
MOST_IN_FOOTWORK = 1.12  # times HARDEST_IN_THE_LEGS. A foot that darts and stops would otherwise pop.
KICKS_FROM = 0.06  # of the height, between the two ankles
HARDEST_AT_THE_HIP = 0.01
LEAST_FORWARD = 0.6  # how far a knee that is held back still points its own way, for each length that it is to the side
PLACED_ANEW = 0.5  # of the height: a hip that goes so far in a tick has not moved there
LAG_KEPT = 0.72  # from one tick to the next
CAUGHT_UP = 1e-4  # of the height
GROUND_PASSES = 3
WARM_UP_TICKS = 2  # until a joint's place and its step are known


class Trail(Record):
    """Where a joint was in the last tick, the step that took it there, and how far it lagged its goal."""

    place: Vec3
    step: Vec3
    lag: Vec3


class Inertia(Record):
    ticks: int  # for which the arms have been followed, up to WARM_UP_TICKS
    arms: Pair[Annotated[Many[Trail], 3]]  # the elbow, the wrist and the hand, from the hip
    leg_ticks: int  # likewise for the next two, which are on the stage
    hip: Trail
    legs: Pair[Annotated[Many[Trail], 3]]  # the knee, the ankle and the toe


INERTIA = Inertia.column("inertia")


@compiled
def is_catching_up(inertia: Inertia) -> bool:
    lag = length(inertia.hip.lag)
    for side in range(2):
        for index in range(len(inertia.arms[side])):
            lag += length(inertia.arms[side][index].lag) + length(inertia.legs[side][index].lag)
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
                if dot(goal - at[0] - trail.place - trail.step, trail.step) > 0:
                    vigour = min(vigour, MOST_SPURT)
                wanted = at[0] + _within_reach(trail, goal - at[0], vigour * HARDEST_CHANGE * body.height)
                bone = _bone_towards(body, ground, joint, wanted)
                place(body, joint, arc(unit(goal - base_goal, DOWN), unit(bone, DOWN)) * body.rotations[joint])
            _note(trail, at[joint] - at[0], at[joint] - goal, body.height)
            base_goal = goal
    inertia.ticks = min(inertia.ticks + 1, WARM_UP_TICKS)
    place_all(body)


@compiled
def follow_with_legs(body: Body, build: Build, ground: Ground, inertia: Inertia, is_held: bool, snap: float) -> None:
    """Holds back the hip and the legs of a solved body. If it is not `held`, they only finish catching up.

    The hip and the feet may change their pace by `snap` more than usual. A knee, which is what jumps, may not.
    """
    at, legs = body.positions, body.rigging.legs
    hip_goal, goals = at[0], (_leg_joints(body, 0), _leg_joints(body, 1))
    if length(hip_goal - inertia.hip.place) > PLACED_ANEW * body.height:
        inertia.leg_ticks = 0
    if inertia.leg_ticks >= WARM_UP_TICKS:
        at_knee, vigour = HARDEST_IN_THE_LEGS * body.height if is_held else body.height, 1 + snap
        is_kicking = abs(goals[0][1].y - goals[1][1].y) > KICKS_FROM * body.height
        at_foot = at_knee * (vigour if is_kicking else min(vigour, MOST_IN_FOOTWORK))
        hardest = (at_knee, at_foot, at_foot)
        hip = _within_reach(inertia.hip, hip_goal, (HARDEST_AT_THE_HIP * vigour if is_held else 1.0) * body.height)
        lag = length(hip - hip_goal)
        for side in range(2):
            for index in range(len(goals[side])):
                goal = goals[side][index]
                lag = max(lag, length(_within_reach(inertia.legs[side][index], goal, hardest[index]) - goal))
        if lag > CAUGHT_UP * body.height:
            at[0] = hip
            place_all(body)
            for side in range(2):
                _hold_back_leg(body, build, ground, side, inertia.legs[side], goals[side], hardest)
            keep_clear(body, build, ground)
    _note(inertia.hip, at[0], at[0] - hip_goal, body.height)
    for side in range(2):
        joints = (legs[side].knee, legs[side].ankle, legs[side].toe)
        for index in range(len(joints)):
            _note(inertia.legs[side][index], at[joints[index]], at[joints[index]] - goals[side][index], body.height)
    inertia.leg_ticks = min(inertia.leg_ticks + 1, WARM_UP_TICKS)


@compiled
def forget_legs(inertia: Inertia) -> None:
    if inertia.leg_ticks == 0:
        return
    inertia.leg_ticks, inertia.hip.lag = 0, ZERO
    for side in range(2):
        for index in range(len(inertia.legs[side])):
            inertia.legs[side][index].lag = ZERO


@compiled
def _leg_joints(body: Body, side: int) -> tuple[Vec3, Vec3, Vec3]:
    rows = body.rigging.legs[side]
    return body.positions[rows.knee], body.positions[rows.ankle], body.positions[rows.toe]


@compiled
def _hold_back_leg(
    body: Body,
    build: Build,
    ground: Ground,
    side: int,
    trails: Many[Trail],
    goals: tuple[Vec3, Vec3, Vec3],
    hardest: tuple[float, float, float],
) -> None:
    """The knee goes where it can and the foot stays where it should, so far as both can be had."""
    rows, at = body.rigging.legs[side], body.positions
    ankle = _within_reach(trails[1], goals[1], hardest[1])
    ankle += way_out(ground, ankle, at[rows.knee])
    reach_for(body, rows.knee, rows.ankle, ankle, -build.knee_flags[side])
    knee = _bent_its_own_way(body, side, build.knee_flags[side], _within_reach(trails[0], goals[0], hardest[0]))
    _turn_bone(body, rows.knee, _bone_towards(body, ground, rows.knee, knee))
    _turn_bone(body, rows.ankle, ankle - at[rows.knee])
    place_all(body)

    toe = _within_reach(trails[2], goals[2], hardest[2])
    turn = arc(unit(at[rows.toe] - at[rows.ankle], DOWN), unit(toe - at[rows.ankle], DOWN))
    for joint in (rows.heel, rows.ball, rows.toe):
        place(body, joint, turn * body.rotations[joint])


@compiled
def _bent_its_own_way(body: Body, side: int, flag: float, knee: Vec3) -> Vec3:
    """A place for the knee of a solved leg, brought forward if the leg would bend backwards or sideways to it."""
    rows, at = body.rigging.legs[side], body.positions
    axis, thigh = unit(at[rows.ankle] - at[rows.hip], DOWN), knee - at[rows.hip]
    front = rotate(body.rotations[rows.knee] * inverse(body.rigging.bones[rows.knee].hanging), AHEAD) * flag
    aside = unit(cross(axis, front), ZERO)
    forward = cross(aside, axis)
    return knee + forward * max(LEAST_FORWARD * abs(dot(thigh, aside)) - dot(thigh, forward), 0.0)


@compiled
def _turn_bone(body: Body, joint: int, way: Vec3) -> None:
    bone = rotate(body.rotations[joint], body.rigging.bones[joint].offset)
    place(body, joint, arc(unit(bone, DOWN), unit(way, DOWN)) * body.rotations[joint])


@compiled
def _note(trail: Trail, now: Vec3, lag: Vec3, height: float) -> None:
    trail.step, trail.place = now - trail.place, now
    trail.lag = lag if length(lag) > CAUGHT_UP * height else ZERO


@compiled
def _within_reach(trail: Trail, goal: Vec3, hardest: float) -> Vec3:
    """As near to its goal as a joint gets in this tick, if its step changes by no more than `hardest`."""
    coasting = trail.place + trail.step
    change = goal + trail.lag * LAG_KEPT - coasting
    return coasting + change * (hardest / max(length(change), hardest))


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
