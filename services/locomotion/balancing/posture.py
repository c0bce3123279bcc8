"""What the upper body does in a stagger: the trunk goes ahead of the feet, and the arms are flung out against them."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import Controls
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.scalars import clamp, lerp, ramp, share_of, sign, smoothstep
from stickstage.kinematics.solver.vectors import ahead_of, left_of
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import moves
from stickstage.services.locomotion.balancing import flinches, hands, tuning
from stickstage.services.locomotion.balancing.state import Balance, Obstacle, Stage
from stickstage.services.locomotion.state import Posture, Walker


@compiled
def rouse(walker: Walker, balance: Balance) -> None:
    """Moves the `alarm` on by a tick. It is up for as long as the weight is not caught, and then dies away."""
    is_alarmed = (
        balance.stopped_by != Obstacle.NONE or balance.stage == Stage.STEPPING or balance.stage == Stage.CATCHING
    )
    severity, tick_s = 0.0, 1 / (walker.tempo * TICK_RATE)
    if is_alarmed or (balance.stage == Stage.REJOINING and balance.steps_taken == 1):
        severity = share_of(abs(balance.push), 0.0, tuning.FULL_PUSH_M_S)
        severity = 1.0 if balance.stopped_by != Obstacle.NONE else lerp(tuning.LEAST_ALARM, 1.0, severity**2)
    balance.alarm += clamp(severity - balance.alarm, -tick_s / tuning.CALMS_IN_S, tick_s / tuning.ROUSED_IN_S)


@compiled
def take_over(walker: Walker, balance: Balance, target: Posture) -> None:
    """Draws the posture's targets towards those of a stagger, as far as the actor is alarmed."""
    yaw, alarm = walker.gait.yaw, balance.alarm
    if alarm > 0 or flinches.is_flinching(walker, balance):
        target.at_ease = 0.0
    forward, leftward = sign(balance.push) * ahead_of(yaw).x, sign(balance.push) * left_of(yaw).x
    target.effort *= 1 - alarm
    _throw_trunk(walker, balance, target, forward, leftward)
    for side in range(2):
        _fling_arm(walker, balance, target, side, forward, leftward)


@compiled
def _throw_trunk(walker: Walker, balance: Balance, target: Posture, forward: float, leftward: float) -> None:
    """`forward` and `leftward` are the push's direction in the body's own axes."""
    alarm, which, done = balance.alarm, 1 if forward > 0 else 0, moves.share_done(walker.gait.move)
    lean, tilt = tuning.LEAN[which], tuning.TILT
    if balance.stopped_by == Obstacle.EDGE:
        out = _teetering(balance.stage, done)
        lean, tilt = tuning.TEETER_LEAN[which] * out, tuning.TILT * out
        target.sway -= tuning.TEETER_HIP * out * forward * (1.0 if forward > 0 else 0.5)
        target.side_sway -= tuning.TEETER_HIP * out * leftward / 2
    elif balance.stopped_by != Obstacle.NONE:
        lean, tilt = tuning.WALL_LEAN[which], tuning.WALL_TILT
    elif balance.stage == Stage.CLOSING:
        recoil = lerp(1.0, tuning.RECOIL, smoothstep(2 * done))
        lean, tilt = lean * recoil, tilt * recoil
    target.lean = lerp(target.lean, lean * abs(forward), alarm)
    target.curl = lerp(target.curl, tuning.CURL[which] * abs(forward), alarm)
    target.head_lean = lerp(target.head_lean, tuning.HEAD_LEAN[which] * abs(forward), alarm)
    target.tilt = lerp(target.tilt, tilt * leftward, alarm)
    target.side_curl = lerp(target.side_curl, tuning.SIDE_CURL * leftward, alarm)
    if balance.stopped_by == Obstacle.NONE:
        target.hip_turn = lerp(target.hip_turn, tuning.HIP_TURN * leftward * walker.gait.move.vigour, alarm)
        target.chest_turn = lerp(target.chest_turn, tuning.CHEST_TURN * _lead(walker, forward), alarm)


@compiled
def _teetering(stage: Stage, done: float) -> float:
    """From 0 to 1: how far the trunk is out over the edge. It goes out and back, and each time less far."""
    if stage != Stage.HOLDING:
        return 0.8
    return (1 - done**3) * (0.7 + 0.3 * math.cos(math.tau * tuning.TEETER_SWAYS * done))


@compiled
def _lead(walker: Walker, forward: float) -> float:
    """From -1 to 1: how far the left foot is coming to be ahead of the right."""
    return (
        outward(walker.gait.last_stepped)
        * forward
        * math.sin(math.pi * (moves.share_done(walker.gait.move) - 0.25) / 1.5)
    )


@compiled
def _fling_arm(walker: Walker, balance: Balance, target: Posture, side: int, forward: float, leftward: float) -> None:
    which, alarm, aside = 1 if forward > 0 else 0, balance.alarm, leftward**2
    is_flailing = balance.stopped_by == Obstacle.NONE and balance.stage != Stage.CLOSING
    against_leg = -outward(side) * _lead(walker, 1.0 if forward >= 0 else -1.0) * is_flailing
    against_leg *= 1 - hands.wheeling(walker, balance, side)
    along = tuning.ARMS[which] + tuning.ARM_FLAIL[which] * against_leg
    across = tuning.SIDEWAYS_ARMS[0 if outward(side) * leftward > 0 else 1] + tuning.SIDEWAYS_FLAIL * against_leg
    elbow = lerp(tuning.ELBOWS[0], tuning.ELBOWS[1], (against_leg + 1) / 2)
    target.upper_arms[side] = lerp(target.upper_arms[side], along * (1 - aside), alarm)
    target.elbows[side] = lerp(target.elbows[side], elbow, alarm)
    target.swivels[side] -= tuning.ELBOWS_DOWN * aside * alarm
    target.spreads[side] = lerp(target.spreads[side], lerp(tuning.ARM_SPREAD, across, aside), alarm)


@compiled
def keep_head_off_walls(walker: Walker, controls: Controls) -> None:
    """Straightens a trunk that would put its head through one."""
    build, ahead, left = walker.build, ahead_of(controls.yaw).x, left_of(controls.yaw).x
    neck = controls.hip.x + build.torso * (ahead * math.sin(controls.lean) + left * math.sin(controls.tilt))
    head = neck + build.head_centre * (ahead * math.sin(controls.head_lean) + left * math.sin(controls.head_tilt))
    for index in range(2):
        wall, way = walker.gait.walls[index], 2 * index - 1
        if wall.y > controls.hip.y + build.torso:
            back = way * ramp(way * (head - wall.x) + build.head_radius, build.head_radius / 2) / build.torso
            controls.lean -= back * ahead
            controls.tilt -= back * left
