"""Plays a move in the air: a hip under gravity and drag, and legs that draw up and reach down again."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import DRAG_PER_S, GRAVITY_M_S2
from stickstage.kinematics.solver.scalars import lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, at_height, mix
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import footwork, moves, tuning
from stickstage.services.locomotion.leaping import tuning as leap_tuning
from stickstage.services.locomotion.state import Gait, Walker


@compiled
def position_at(start: Vec3, velocity: Vec3, seconds: float) -> Vec3:
    return start + at_height(velocity * _coasting(seconds), (velocity.y - GRAVITY_M_S2 / 2 * seconds) * seconds)


@compiled
def velocity_at(velocity: Vec3, seconds: float) -> Vec3:
    return at_height(velocity * math.exp(-DRAG_PER_S * seconds), velocity.y - GRAVITY_M_S2 * seconds)


@compiled
def flight_time(rise: float, clearance: float) -> float:
    """How long an arc takes to end `rise` higher than it began, if it peaks `clearance` above its higher end."""
    up = max(rise, 0.0) + clearance
    return math.sqrt(2 * up / GRAVITY_M_S2) + math.sqrt(2 * (up - rise) / GRAVITY_M_S2)


@compiled
def launch_velocity(travel: Vec3, seconds: float) -> Vec3:
    """The velocity that carries a body by `travel` in that time."""
    return at_height(travel * (1 / _coasting(seconds)), travel.y / seconds + GRAVITY_M_S2 / 2 * seconds)


@compiled
def _coasting(seconds: float) -> float:
    return -math.expm1(-DRAG_PER_S * seconds) / DRAG_PER_S


@compiled
def flailing(gait: Gait) -> float:
    """From 0 to 1, by how fast an actor in the air is falling."""
    return share_of(-gait.velocity.y, leap_tuning.FLAIL_M_S[0], leap_tuning.FLAIL_M_S[1])


@compiled
def flail_phase(walker: Walker, side: int) -> float:
    """The left and right limbs go half a cycle apart."""
    turned = walker.gait.move.tick / TICK_RATE * leap_tuning.FLAIL_RAD_S / walker.tempo
    return turned + math.tau * walker.build.seed + math.pi * side


@compiled
def follow(walker: Walker) -> None:
    """Puts an actor in the air where its move has it at the present tick."""
    gait, move, leg = walker.gait, walker.gait.move, walker.build.leg
    seconds, total, done = move.tick / TICK_RATE, moves.seconds_of(move), moves.share_done(move)
    hip = position_at(move.hip_from, move.velocity_from, seconds)

    ease = leap_tuning.TUCK_EASE_S * walker.tempo
    aloft = smoothstep(seconds / ease) * smoothstep((total - seconds) / ease)
    tuck = min(total / (leap_tuning.TUCK_FULL_S * walker.tempo), 1.0) * (
        1.0 if gait.leap.clearance else leap_tuning.DROP_TUCK
    )
    for side in range(2):
        plan, phase, wild = move.feet[side], flail_phase(walker, side), flailing(gait)
        below = mix(plan.start.ankle - move.hip_from, plan.end.ankle - move.hip_to, smoothstep(done))
        forward = tuck * leap_tuning.TUCK[0] + math.sin(phase) * leap_tuning.FLAIL_FOOT[0] * wild
        up = tuck * leap_tuning.TUCK[1] + math.cos(phase) * leap_tuning.FLAIL_FOOT[1] * wild
        up = min(up, -below.y / leg - tuning.NEAREST_FOOT)  # a knee that is up already has less far to go
        ankle = hip + below + (ahead_of(gait.yaw) * forward + UP * up) * (aloft * leg)
        roll = lerp(plan.roll_from, plan.roll_to, smoothstep(done))
        footwork.put(gait.feet[side], footwork.turned(plan, ankle, done), roll)
    moves.put_hip(gait, hip)
