"""Plays a move of a stagger. One foot swings as planned, and the other stands until the hip drags it off the ground."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import Controls
from stickstage.kinematics.solver.footing import Foothold, hip_joint, rolled_ankle
from stickstage.kinematics.solver.ground import floor
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.scalars import arccos, arch, clamp, lerp, ramp, share_of, smoothstep
from stickstage.kinematics.solver.solve import to_left_hip
from stickstage.kinematics.solver.vectors import (
    DOWN,
    UP,
    ZERO,
    Vec3,
    ahead_of,
    at_height,
    dot,
    length,
    level,
    mix,
    unit,
)
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import footwork, moves
from stickstage.services.locomotion.balancing import tuning
from stickstage.services.locomotion.balancing.state import Balance, Knee, Obstacle, Stage
from stickstage.services.locomotion.state import Walker

PASSES_WITHIN = 1.3  # times NEAREST_FOOT, to either side of the hip: where a foot may be level with it


@compiled
def follow(walker: Walker, balance: Balance) -> None:
    """Puts an actor where its stagger has it at the present tick."""
    gait, move, done = walker.gait, walker.gait.move, moves.share_done(walker.gait.move)
    hip = moves.hip_path(move, done) + UP * (arch(done) * move.bob)
    velocity = level(hip - gait.hip) * float(TICK_RATE)
    moves.turn_body(gait, done)
    for side in range(2):
        plan = move.feet[side]
        if not plan.swings and balance.stage != Stage.CLOSING and _is_left_behind(walker, side, hip, velocity):
            plan.swings = plan.ends_aloft = True
        hold = _dragged(walker, side, hip, velocity) if plan.ends_aloft else _planned(walker, side, done)
        foot = gait.feet[side]
        rate = (_roll(walker, balance, side, hold, hip) - foot.roll) * tuning.ROLLING_PER_S
        rate = lerp(
            clamp(rate, -tuning.FASTEST_ROLL_RAD_S, tuning.FASTEST_ROLL_RAD_S), foot.roll_rate, tuning.ROLL_KEPT
        )
        footwork.put(foot, hold, foot.roll + rate / TICK_RATE)
    moves.put_hip(gait, moves.within_reach_of_the_ground(walker, hip))


@compiled
def _is_left_behind(walker: Walker, side: int, hip: Vec3, velocity: Vec3) -> bool:
    build, foot = walker.build, walker.gait.feet[side]
    leg = hip_joint(build, hip, walker.gait.yaw, side) - rolled_ankle(build, foot.hold, foot.roll)
    behind, stretch = dot(leg, unit(velocity, ZERO)) / build.leg, length(leg) / build.leg
    return behind > tuning.DRAGGED_FROM[0 if stretch >= 1 else 1] or (behind > 0 and stretch > tuning.OVERSTRETCHED)


@compiled
def _planned(walker: Walker, side: int, done: float) -> Foothold:
    """A foot that stands or steps. One that leaves the ground is lifted gently at first."""
    move, plan, hold = walker.gait.move, walker.gait.move.feet[side], footwork.hold_at(walker, side, done)
    if not plan.swings or length(plan.tangent) > 0:
        return hold
    swung = footwork.share_swung(move, done)
    held_down = footwork.lift_at(plan, swung) * (1 - smoothstep(swung / tuning.LIFT_EASES))
    return Foothold(hold.ankle - UP * held_down, hold.yaw, hold.pitch)


@compiled
def _dragged(walker: Walker, side: int, hip: Vec3, velocity: Vec3) -> Foothold:
    """A foot in the air that waits for its turn to step. It gathers the hip's `velocity`, and trails behind that."""
    build, foot = walker.build, walker.gait.feet[side]
    ankle, joint = foot.hold.ankle, hip_joint(build, hip, walker.gait.yaw, side)
    trails = tuning.DRAGGED_AT * build.leg * min(length(velocity) / tuning.ONE_STEP_M_S, 1.0)
    ground = max(floor(walker.ground, ankle.x, hip.y), hip.y - build.leg) + build.ankle_height
    place = at_height(
        joint - unit(velocity, ZERO) * trails, min(ground + tuning.DRAGGED_HEIGHT * build.leg, hip.y - build.leg / 2)
    )
    wanted = velocity + (place - ankle) * (tuning.DRAGGING_PER_S / walker.tempo)
    step = mix(wanted, foot.velocity, tuning.DRAGGED_SPEED_KEPT) * (1 / TICK_RATE)
    leg = rolled_ankle(build, foot.hold, foot.roll) + step - joint
    step -= unit(leg, DOWN) * (max(length(leg) - tuning.DRAGGED_REACH * build.leg, 0.0) * tuning.DRAWN_IN)
    return Foothold(ankle + step, foot.hold.yaw, foot.hold.pitch)


@compiled
def _roll(walker: Walker, balance: Balance, side: int, hold: Foothold, hip: Vec3) -> float:
    """What a foot makes for. One that is left behind peels off the ground, and one that swings turns up to land."""
    move, plan, ahead = walker.gait.move, walker.gait.move.feet[side], ahead_of(hold.yaw)
    if balance.stage == Stage.HOLDING:
        is_toes_first = balance.stopped_by == Obstacle.EDGE and balance.push * ahead.x > 0
        return tuning.TEETER_ROLL * math.sin(math.pi * moves.share_done(move)) * is_toes_first
    behind = dot(hip - hold.ankle, ahead) / walker.build.leg
    is_leaving = dot(hip - hold.ankle, move.velocity_from + move.velocity_to) > 0
    peeled = share_of(abs(behind), tuning.PEELS[0], tuning.PEELS[1]) * is_leaving
    trailing = peeled * (tuning.PUSH_OFF_ROLL if behind > 0 else tuning.HEEL_OFF_ROLL)
    if plan.swings:  # one that was taken over from a run has its toes down already
        trailing = max(trailing, min(tuning.PUSH_OFF_ROLL - hold.pitch, 0.0))
    if plan.ends_aloft or not plan.swings:
        return trailing
    forward = dot(unit(level(move.velocity_to), ZERO), ahead)
    landing = abs(forward) * tuning.LANDING_ROLLS[1 if forward > 0 else 0]
    return lerp(trailing, landing, smoothstep(2 * footwork.share_swung(move, moves.share_done(move)) - 0.5))


@compiled
def feel_knees(walker: Walker, balance: Balance, controls: Controls) -> None:
    """Notes how the knees are bent as a stagger begins."""
    for side in range(2):
        knee, leg = balance.knees[side], controls.feet[side].ankle - _joint(walker, controls, side)
        knee.bend = 2 * arccos(length(leg) / walker.build.leg) + knee.lag


@compiled
def ease_knees(walker: Walker, balance: Balance, controls: Controls, time_passes: bool) -> None:
    """Keeps a leg in the air from snapping straight or whipping under the hip, by moving its foot a little."""
    build, is_stepping = walker.build, balance.stage != Stage.CLOSING
    sharpest = 2 * tuning.SHARPEST_KNEE * build.height / build.thigh
    for side in range(2):
        knee, joint = balance.knees[side], _joint(walker, controls, side)
        leg = controls.feet[side].ankle - joint
        swings = walker.gait.move.feet[side].swings and balance.stage != Stage.STEADY
        leg = _passing_low(leg, tuning.NEAREST_FOOT * build.leg) if swings else leg
        wanted = 2 * arccos(length(leg) / build.leg)
        if time_passes:
            unlocked = max(wanted, tuning.STRAIGHTEST_KNEE * walker.gait.move.vigour * (swings and is_stepping))
            bend = max(_followed(knee, unlocked, sharpest), 0.0 if swings else wanted)
            knee.bend, knee.change, knee.lag = bend, bend - knee.bend, bend - wanted
        controls.feet[side].ankle = joint + unit(leg, DOWN) * (build.leg * math.cos((wanted + knee.lag) / 2))


@compiled
def _followed(knee: Knee, wanted: float, sharpest: float) -> float:
    """As near to that bend as a knee gets in this tick. It folds more sharply than it straightens, but not too far."""
    coasting = min(knee.bend + knee.change, max(knee.bend, wanted) + sharpest)
    goal = wanted + min(knee.lag, 0.0) * tuning.KNEE_LAG_KEPT
    return clamp(goal, coasting - sharpest, coasting + tuning.FOLDS_SHARPER * sharpest)


@compiled
def _joint(walker: Walker, controls: Controls, side: int) -> Vec3:
    return controls.hip + to_left_hip(walker.build, controls) * outward(side)


@compiled
def _passing_low(leg: Vec3, nearest: float) -> Vec3:
    """From the hip to an ankle that is lowered as far as keeps it about so far off."""
    ceiling = -nearest * (1 - (length(level(leg)) / (PASSES_WITHIN * nearest)) ** 2)
    return leg - UP * ramp(leg.y - ceiling, nearest / 5)
