"""A foot that rolls: over its heel with the toes up, or over its ball with the heel up."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.controls import Foot
from stickstage.kinematics.solver.ground import Ground, floor
from stickstage.kinematics.solver.rigging import Body, place_all
from stickstage.kinematics.solver.scalars import clamp, share_of, smoothstep, wrap
from stickstage.kinematics.solver.solve import solve_leg
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, at_height, dot, level, unit

UPSIDE_DOWN = math.radians(120)  # beyond this angle from standing, a shin lets its foot go slack
IN_THE_AIR = 0.6  # of the distance from ankle to ball: a sole this far above the ground turns about its ankle
LYING_LEG = (0.55, 0.8)  # the sine of the line from ankle to hip at which a leg lies, and at which it stands
TUCKED_ROLL = math.radians(-25)  # from which a lying leg has its toes tucked under, as in a push-up
TUCKED_BALL = 0.15  # of its distance from the ankle: how much further back the ball then is
RELAXING_PASSES = 2


@compiled
def sole_offset(build: Build, yaw: float, pitch: float, ahead: float) -> Vec3:
    """From the ankle to the point of the sole that is so far ahead of it."""
    sine, cosine = math.sin(pitch), math.cos(pitch)
    forward, up = ahead * cosine + build.ankle_height * sine, ahead * sine - build.ankle_height * cosine
    return at_height(ahead_of(yaw) * forward, up)


@compiled
def roll_shift(build: Build, yaw: float, pitch: float, roll: float) -> Vec3:
    """How far an ankle moves when its foot rolls from `pitch` by so much, toes up, without sliding."""
    pivot = -build.heel if roll > 0 else build.ball
    return sole_offset(build, yaw, pitch, pivot) - sole_offset(build, yaw, pitch + roll, pivot)


@compiled
def ankle_bend(body: Body, side: int, yaw: float, pitch: float) -> float:
    """How far a foot with that yaw and pitch would point its toes down from square to the shin."""
    rows = body.rigging.legs[side]
    shin = body.positions[rows.ankle] - body.positions[rows.knee]
    return wrap(math.atan2(dot(shin, ahead_of(yaw)), -shin.y) - pitch, 0.0)


@compiled
def allowed_bend(body: Body, side: int, bend: float) -> float:
    """As much of an `ankle_bend` as the skeleton's limits allow."""
    bone = body.rigging.bones[body.rigging.legs[side].ball]
    slackness = smoothstep(share_of(abs(bend), UPSIDE_DOWN, math.pi))
    return clamp(bend, bone.least_bend, bone.most_bend) * (1 - slackness)


@compiled
def relax_ankle(body: Body, build: Build, ground: Ground, foot: Foot, side: int, may_lie: bool) -> None:
    """Rolls a solved leg's foot until its ankle is within its limits, as a heel rises in a deep squat.

    The ball stays where it is. For a lying leg that place is further back, so that the leg stays as straight as it was.
    Unless it `may_lie`, a leg stands however it slopes, as the one behind does on the way down a tall step.
    """
    flat, pitch, hip = foot.ankle, foot.pitch, body.positions[body.rigging.legs[side].hip]
    standing = smoothstep(share_of(unit(hip - flat, UP).y, LYING_LEG[0], LYING_LEG[1])) if may_lie else 1.0
    gap = flat.y - build.ankle_height - floor(ground, flat.x, flat.y)
    if not may_lie:  # its heel may be up already
        ball = flat + sole_offset(build, foot.yaw, pitch, build.ball)
        gap = min(gap, abs(ball.y - floor(ground, ball.x, flat.y)))
    contact = 1 - smoothstep(gap / (IN_THE_AIR * build.ball))
    for _ in range(RELAXING_PASSES):
        bend = ankle_bend(body, side, foot.yaw, pitch)
        roll = bend - allowed_bend(body, side, bend)
        if roll == 0 and foot.pitch == pitch:
            return
        shift = roll_shift(build, foot.yaw, pitch, roll)
        tucked = smoothstep(roll / TUCKED_ROLL)
        set_back = ahead_of(foot.yaw) * (TUCKED_BALL * build.ball + build.ankle_height)
        along = level(shift) * standing + (level(shift) - set_back) * (tucked * (1 - standing))
        foot.ankle = flat + (along + UP * max(shift.y, 0.0)) * (contact * math.cos(foot.twist))
        foot.pitch = pitch + roll
        solve_leg(body, foot, side, build.knee_flags[side])
        place_all(body)
