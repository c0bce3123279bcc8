"""Has an actor who is at ease stand as its figure or its scene says. That is a picture, so it holds on the screen."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.controls import Controls, Drive, sideways_yaw
from stickstage.kinematics.solver.rigging import Body
from stickstage.kinematics.solver.scalars import QUARTER_TURN, TINY, lerp, wrap
from stickstage.kinematics.solver.solve import aim_arm, solve_trunk
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, dot
from stickstage.services.rig.posing.flat_arms import RAISED_BY_WAY_OF


@compiled
def take_own_pose(body: Body, build: Build, drive: Drive, controls: Controls) -> None:
    own, weight, frontal = build.own, drive.at_ease, controls.frontal
    if weight < TINY:
        return
    if not math.isnan(own.lean):
        lean, tilt = own.lean * (1 - frontal), own.lean * frontal
        controls.lean, controls.tilt = (
            lerp(controls.lean, lean + drive.breath, weight),
            lerp(controls.tilt, tilt, weight),
        )
        controls.head_lean += lean * weight
        controls.head_tilt += tilt * weight
    if math.isnan(own.head.x) and math.isnan(own.hands[0].x) and math.isnan(own.hands[1].x):
        return

    solve_trunk(body, build, controls)
    if not math.isnan(own.head.x):
        aim = _towards(controls, own.head, body.positions[body.rigging.spine_end])
        more = math.atan2(dot(aim, _across(controls)), aim.y) - (0.0 if math.isnan(own.lean) else own.lean)
        controls.head_lean += more * (1 - frontal) * weight
        controls.head_tilt += more * frontal * weight
    for side in range(2):
        if not math.isnan(own.hands[side].x):
            shoulder = body.positions[body.rigging.arms[side].shoulder]
            _reach(build, controls, side, _towards(controls, own.hands[side], shoulder), weight)


@compiled
def _across(controls: Controls) -> Vec3:
    return ahead_of(sideways_yaw(controls.yaw, controls.frontal))


@compiled
def _towards(controls: Controls, place: Offset, start: Vec3) -> Vec3:
    """From `start` to a place of the pose, in the upright plane through `start`."""
    across, offset = _across(controls), start - controls.hip
    return across * (place.x - dot(offset, across)) + UP * (place.y - offset.y)


@compiled
def _reach(build: Build, controls: Controls, side: int, offset: Vec3, weight: float) -> None:
    """From the front the arm's plane is turned inwards, so that its elbow points out as that of a hanging arm does."""
    arm = controls.arms[side]
    swing, fold, plane, spread = arm.swing, arm.fold, arm.plane, arm.spread
    arm.plane = -controls.frontal * QUARTER_TURN
    aim_arm(controls, side, offset, build.arm)
    raised = wrap(arm.swing, RAISED_BY_WAY_OF * (1 - 2 * controls.frontal))
    arm.swing, arm.fold = lerp(swing, raised, weight), lerp(fold, arm.fold, weight)
    arm.plane, arm.spread = lerp(plane, arm.plane, weight), lerp(spread, arm.spread, weight)
    arm.swivel *= 1 - weight
