"""What an arm does that no spring could: it circles its shoulder at an edge, and meets a wall."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import Controls
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.rotations import about_y, rotate
from stickstage.kinematics.solver.scalars import QUARTER_TURN, clamp, lerp, sign, smoothstep, wrap
from stickstage.kinematics.solver.side_view import PALM_BACK
from stickstage.kinematics.solver.solve import aim_arm, upright, wrist_offset
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, left_of, mix
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion.balancing import tuning
from stickstage.services.locomotion.balancing.obstacles import Sighting
from stickstage.services.locomotion.balancing.state import Balance, Obstacle
from stickstage.services.locomotion.state import Walker

CAME_ROUND = 1e-3  # radians
BEHIND = -0.5  # the cosine of the angle from one of the body's axes, beyond which a wall is on the other side


@compiled
def wheel(balance: Balance, forward: float, turns: int) -> None:
    """Sets the arms circling the way that turns back a body which is tipping `forward`, or backward if negative."""
    for side in range(2):
        own = balance.wheels[side]
        own.goal = math.tau * (round(own.angle / math.tau) + turns * (-1 if forward > 0 else 1))


@compiled
def wheeling(walker: Walker, balance: Balance, side: int) -> float:
    """From 0 to 1: how fully that arm is going round."""
    return smoothstep(abs(balance.wheels[side].rate) * walker.tempo / tuning.WHEELING_RAD_S)


@compiled
def aim_at_wall(walker: Walker, balance: Balance, hip: Vec3, face: Sighting) -> None:
    """Chooses where on a wall the hands go, for a hip that will stop there. One with its back to it puts them low."""
    gait, build, way = walker.gait, walker.build, sign(balance.push)
    if face.kind != Obstacle.WALL:
        return
    x, is_behind = gait.hip.x + way * face.distance, way * ahead_of(gait.yaw).x < BEHIND
    for side in range(2):
        shoulder = hip + UP * build.torso + left_of(gait.yaw) * (outward(side) * build.half_shoulders)
        lowest = math.sqrt(max((tuning.HAND_SPAN * build.arm) ** 2 - (x - shoulder.x) ** 2, 0.0))
        y = shoulder.y - (lowest if is_behind else tuning.HANDS_APART * build.leg * (0.5 + outward(side) * way))
        y = max(min(y, face.top - tuning.HAND_BELOW_TOP * build.leg - build.hand), face.bottom)
        balance.on_wall[side] = Vec3(x, y, shoulder.z + ahead_of(gait.yaw).z * build.arm / 4)


@compiled
def advance(walker: Walker, balance: Balance) -> bool:
    """Moves the arms on by a tick. Returns whether either is still wheeling or on a wall."""
    is_busy = False
    for side in range(2):
        own, fastest = balance.wheels[side], tuning.WHEELING_RAD_S / walker.tempo
        hardest = tuning.WHEELING_RAD_S2[side ^ (balance.push < 0)] / walker.tempo**2 / TICK_RATE
        left = own.goal - own.angle
        wanted = min(abs(left) * tuning.WHEEL_CLOSES_PER_S, math.sqrt(abs(left) * hardest * TICK_RATE), fastest)
        own.rate += clamp(math.copysign(wanted, left) - own.rate, -hardest, hardest)
        own.angle += own.rate / TICK_RATE
        if abs(left) < CAME_ROUND:
            own.angle = own.rate = own.goal = 0.0

        is_far_side = outward(side) * sign(balance.push) * left_of(walker.gait.yaw).x < BEHIND
        reaches = balance.stopped_by == Obstacle.WALL and not is_far_side
        seconds = tuning.REACHES_IN_S if reaches else -tuning.LETS_GO_IN_S
        balance.reaching[side] = clamp(balance.reaching[side] + 1 / (seconds * walker.tempo * TICK_RATE), 0.0, 1.0)
        is_busy = is_busy or own.goal != own.angle or balance.reaching[side] > 0
    return is_busy


@compiled
def pose(walker: Walker, balance: Balance, controls: Controls) -> None:
    """Lays both over the arms of `controls`."""
    for side in range(2):
        arm, own = controls.arms[side], balance.wheels[side]
        weight = wheeling(walker, balance, side)
        arm.swing += wrap(own.angle, 0.0)
        arm.plane *= 1 - weight
        arm.spread = lerp(
            arm.spread, lerp(tuning.WHEELING_SPREAD[0], tuning.WHEELING_SPREAD[1], controls.frontal), weight
        )
        if balance.reaching[side] > 0:
            _reach_for_wall(walker, controls, side, balance.on_wall[side], balance.reaching[side])


@compiled
def _reach_for_wall(walker: Walker, controls: Controls, side: int, spot: Vec3, reaching: float) -> None:
    """The arm turns into the plane that is square to the wall, and its palm turns to lie on that before it is there."""
    arm, build, weight, palm = controls.arms[side], walker.build, smoothstep(reaching), smoothstep(2 * reaching)
    chest = upright(about_y(controls.yaw), controls.lean, controls.tilt, controls.chest_turn)
    shoulder = controls.hip + rotate(chest, Vec3(outward(side) * build.half_shoulders, build.torso, 0.0))
    way = sign(spot.x - controls.hip.x)
    is_behind = way * ahead_of(controls.yaw).x < BEHIND
    wrist = mix(
        wrist_offset(controls, side, build.arm), spot - shoulder + Vec3(way * tuning.PRESSES_M, 0.0, 0.0), weight
    )
    arm.plane = lerp(
        arm.plane, outward(side) * wrap((-way if is_behind else way) * QUARTER_TURN - controls.yaw, 0.0), weight
    )
    aim_arm(controls, side, wrist, build.arm)
    flop = tuning.FINGERS_ON_WALL[0 if is_behind else 1] - wrap(arm.swing, 0.0) - arm.fold / 2
    arm.swivel, arm.wrist = lerp(arm.swivel, tuning.ELBOWS_OUT * is_behind, weight), arm.wrist * (1 - palm)
    arm.roll, arm.flop = PALM_BACK * palm, clamp(flop, -tuning.MOST_WRIST, tuning.MOST_WRIST) * palm
