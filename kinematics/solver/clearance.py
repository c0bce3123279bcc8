"""The last step of a pose, whatever drove it: limbs are kept out of the terrain."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.ground import Ground, distance_to_walls, floor, surface, way_out
from stickstage.kinematics.solver.rigging import Body, bone_length, place, place_all
from stickstage.kinematics.solver.rotations import IDENTITY, Quat, about, about_x, arc, inverse, rotate
from stickstage.kinematics.solver.scalars import TINY, arcsin, clamp, ramp, smoothstep
from stickstage.kinematics.solver.solve import reach_for, turn_foot
from stickstage.kinematics.solver.vectors import DOWN, UP, ZERO, Vec3, at_height, cross, dot, length, level, unit

NEGLIGIBLE_M = 1e-6
ON_A_TREAD_M = 0.002
SPLAY = 0.4  # how much a hand or toes that point straight into the ground prefer to give way in one direction
FEELS_AHEAD = 0.9  # of its own length
WIDEST_SWING = math.radians(75)
WELL_BENT = 0.5  # of a thigh: how far the knee is then from the line of the leg
PASSES = 2  # a foot in a corner may be in the floor and the wall at once


@compiled
def keep_clear(body: Body, build: Build, ground: Ground) -> None:
    has_moved = False
    for side in range(2):
        arm, leg = body.rigging.arms[side], body.rigging.legs[side]
        knee = body.positions[leg.knee]
        knee_swing = _clear_middle(body, ground, leg.knee, leg.ankle, build.knee_radius / 2)
        if length(body.positions[leg.knee] - knee) > 0:
            turn_foot(body, side, knee_swing * body.rotations[leg.ball])
            has_moved = True
        if _is_foot_sunk(body, ground, side):
            _clear_foot(body, build, ground, side)
            has_moved = True
        if _is_hand_near(body, ground, side):
            _clear_hand(body, ground, side)
            has_moved = True
        elbow = body.positions[arm.elbow]
        _clear_middle(body, ground, arm.elbow, arm.wrist, build.arm_radius / 2)
        has_moved |= length(body.positions[arm.elbow] - elbow) > 0
    if has_moved:
        place_all(body)


@compiled
def _is_foot_sunk(body: Body, ground: Ground, side: int) -> bool:
    rows, deepest = body.rigging.legs[side], 0.0
    for joint in (rows.heel, rows.ball, rows.toe):
        point = body.positions[joint]
        deepest = max(deepest, surface(ground, point.x, point.y).y - point.y)
    return deepest >= NEGLIGIBLE_M


@compiled
def _is_hand_near(body: Body, ground: Ground, side: int) -> bool:
    """Whether it is in the terrain, or its fingers are within their own length of what is under them."""
    rows = body.rigging.arms[side]
    wrist, tip, span = body.positions[rows.wrist], body.positions[rows.hand], bone_length(body, rows.hand)
    if surface(ground, tip.x, max(wrist.y, tip.y) + span).y > tip.y - span:
        return True
    return surface(ground, wrist.x, wrist.y).y > wrist.y


@compiled
def _clear_foot(body: Body, build: Build, ground: Ground, side: int) -> None:
    """Toes bend to lie on the ground. For anything deeper, the leg moves the whole foot out."""
    rows = body.rigging.legs[side]
    for _ in range(PASSES):
        move = _longer(_way_out(body, ground, rows.heel), _way_out(body, ground, rows.ball))
        if length(move) < NEGLIGIBLE_M:
            _bend_toes(body, ground, side)
            move = _way_out(body, ground, rows.toe)
        if length(move) < NEGLIGIBLE_M:
            return
        reach_for(body, rows.knee, rows.ankle, body.positions[rows.ankle] + move, -build.knee_flags[side])
        place(body, rows.heel, body.rotations[rows.ball])
        place(body, rows.ball, body.rotations[rows.ball])
        place(body, rows.toe, body.rotations[rows.toe])
    _bend_toes(body, ground, side)
    # A leg at full stretch cannot draw its toes back from a wall, so the ankle has to.
    toe, move = body.positions[rows.toe] - body.positions[rows.ankle], _way_out(body, ground, rows.toe)
    if length(move) > NEGLIGIBLE_M:
        turn = arc(unit(toe, DOWN), unit(toe + move, DOWN))
        for joint in (rows.heel, rows.ball, rows.toe):
            place(body, joint, turn * body.rotations[joint])


@compiled
def _bend_toes(body: Body, ground: Ground, side: int) -> None:
    rows, foot = body.rigging.legs[side], body.rotations[body.rigging.legs[side].ball]
    for _ in range(PASSES):
        toe, ball, rise = body.positions[rows.toe], body.positions[rows.ball], _way_out(body, ground, rows.toe).y
        if ball.y - floor(ground, ball.x, ball.y) < ON_A_TREAD_M:  # they lie on it too, however near its edge is
            rise = max(rise, floor(ground, toe.x, ball.y) - toe.y)
        if rise < NEGLIGIBLE_M:
            return
        toes = rotate(inverse(foot), _lifted(body, rows.toe, rise, rotate(foot, UP * SPLAY)))
        bone = body.rigging.bones[rows.toe]
        place(body, rows.toe, foot * about_x(clamp(math.atan2(-toes.y, toes.z), bone.least_bend, bone.most_bend)))


@compiled
def _clear_hand(body: Body, ground: Ground, side: int) -> None:
    """A hand bends at the wrist to lie along what it touches, and the arm moves it out of anything deeper."""
    rows, neck = body.rigging.arms[side], body.positions[body.rigging.spine_end]
    outwards, headwards = unit(body.positions[rows.shoulder] - neck, ZERO), unit(neck - body.positions[0], ZERO)
    splay, wrist, tip = (outwards + headwards) * SPLAY, body.positions[rows.wrist], body.positions[rows.hand]
    # Fingers that come straight down begin to give way before they touch, or they would flick.
    span = bone_length(body, rows.hand)
    near = ramp(min(floor(ground, tip.x, wrist.y + span), wrist.y) - tip.y, span * FEELS_AHEAD)
    near *= smoothstep((wrist.y - tip.y) / span) * smoothstep(distance_to_walls(ground, tip.x, tip.y) / span / 2)
    if near > NEGLIGIBLE_M:
        _turn_hand(body, side, _lifted(body, rows.hand, near, splay))
    for _ in range(PASSES):
        move = _way_out(body, ground, rows.hand)
        if length(move) < NEGLIGIBLE_M:
            break
        hand = body.positions[rows.hand] - body.positions[rows.wrist]
        aimed = _lifted(body, rows.hand, move.y, splay) if move.y > 0 else hand + move
        _turn_hand(body, side, aimed)
    move = _longer(_way_out(body, ground, rows.wrist), _way_out(body, ground, rows.hand))
    if length(move) > NEGLIGIBLE_M:
        reach_for(body, rows.elbow, rows.wrist, body.positions[rows.wrist] + move, _folds_forwards(body, side))


@compiled
def _turn_hand(body: Body, side: int, towards: Vec3) -> None:
    rows = body.rigging.arms[side]
    hand = unit(body.positions[rows.hand] - body.positions[rows.wrist], DOWN)
    place(body, rows.hand, arc(hand, unit(towards, DOWN)) * body.rotations[rows.hand])


@compiled
def _clear_middle(body: Body, ground: Ground, middle: int, end: int, radius: float) -> Quat:
    """Swings an elbow or a knee outwards, about the line between its limb's ends, until it lies on the ground.

    The swing fades out near a step, where the ground's height jumps. Returns as much of it as a foot should share,
    which is none if the leg is straight: any angle then does as little for the knee.
    """
    at, bones = body.positions, body.rigging.bones
    base = bones[middle].parent
    rise = way_out(ground, at[middle] - UP * radius, at[base]).y
    if rise < NEGLIGIBLE_M:
        return IDENTITY
    rise *= smoothstep(distance_to_walls(ground, at[middle].x, at[middle].y) / bone_length(body, end) * 4)
    axis, upper = unit(at[end] - at[base], DOWN), at[middle] - at[base]
    bulge = upper - axis * dot(upper, axis)
    onward = cross(axis, bulge)
    way = math.copysign(1.0, dot(onward, at[base] - at[bones[base].parent]))
    # Swung by an angle, the joint's height over the axis is a sine wave of it.
    amplitude, phase = math.hypot(bulge.y, onward.y), math.atan2(bulge.y, way * onward.y)
    angle = arcsin(min(bulge.y + rise, 0.0) / (amplitude + TINY)) - phase
    angle = way * clamp(angle, 0.0, WIDEST_SWING)
    swing = about(axis, angle)
    place(body, middle, swing * body.rotations[middle])
    place(body, end, swing * body.rotations[end])
    return about(axis, angle * smoothstep(length(bulge) / (WELL_BENT * bone_length(body, middle))))


@compiled
def _way_out(body: Body, ground: Ground, joint: int) -> Vec3:
    return way_out(ground, body.positions[joint], body.positions[body.rigging.bones[joint].parent])


@compiled
def _lifted(body: Body, joint: int, rise: float, splay: Vec3) -> Vec3:
    """A bone, from its start to its end, once that is so much higher. It slides as it points, and towards `splay`."""
    bone, span = body.positions[joint] - body.positions[body.rigging.bones[joint].parent], bone_length(body, joint)
    height, onward = min(bone.y + rise, span), unit(level(bone + splay * span), ZERO)
    along, wanted = dot(level(bone), onward), span * span - height * height
    slide = math.sqrt(max(along * along + wanted - dot(level(bone), level(bone)), 0.0)) - along
    return at_height(bone + onward * slide, height)


@compiled
def _folds_forwards(body: Body, side: int) -> float:
    rows = body.rigging.arms[side]
    upper = body.rotations[rows.elbow] * inverse(body.rigging.bones[rows.elbow].hanging)
    return math.copysign(1.0, rotate(inverse(upper), body.positions[rows.wrist] - body.positions[rows.elbow]).z)


@compiled
def _longer(a: Vec3, b: Vec3) -> Vec3:
    return a if length(a) >= length(b) else b
