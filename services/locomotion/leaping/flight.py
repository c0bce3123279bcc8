"""Plays a move in the air: a hip under gravity and drag, and legs that draw up and reach down again."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import DRAG_PER_S, GRAVITY_M_S2
from stickstage.kinematics.solver.scalars import lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import Vec3, at_height
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import moves
from stickstage.services.locomotion.leaping import tuning
from stickstage.services.locomotion.running import bounds, swings
from stickstage.services.locomotion.running.form import form_for
from stickstage.services.locomotion.running.swings import Hold, Leg, Pelvis, Swing
from stickstage.services.locomotion.state import Gait, Walker

SPREADS = (1.0, 0.5, 0.0)  # shares of their key poses, tried until the legs clear the terrain
MOST_SAMPLES = 120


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
    return share_of(-gait.velocity.y, tuning.FLAIL_M_S[0], tuning.FLAIL_M_S[1])


@compiled
def flail_phase(walker: Walker, side: int) -> float:
    """The left and right limbs go half a cycle apart."""
    turned = walker.gait.move.tick / TICK_RATE * tuning.FLAIL_RAD_S / walker.tempo
    return turned + math.tau * walker.build.seed + math.pi * side


@compiled
def tuck_of(walker: Walker) -> float:
    """From 0 to 1: how fully the planned flight lets the legs take their key poses."""
    leisure = min(moves.seconds_of(walker.gait.move) / (tuning.TUCK_FULL_S * walker.tempo), 1.0)
    return leisure * (1.0 if walker.gait.leap.clearance else tuning.DROP_TUCK)


@compiled
def follow(walker: Walker) -> None:
    """Puts an actor in the air where its move has it at the present tick."""
    gait, move, done = walker.gait, walker.gait.move, moves.share_done(walker.gait.move)
    pelvis, seconds, ease = _pelvis_at(walker, done), move.tick / TICK_RATE, tuning.TUCK_EASE_S * walker.tempo
    wild = flailing(gait) * smoothstep(seconds / ease) * smoothstep((moves.seconds_of(move) - seconds) / ease)
    for side in range(2):
        leg, phase = swings.pose_at(_swing(walker, side), done), flail_phase(walker, side)
        thigh = leg.thigh + math.sin(phase) * tuning.FLAIL_LEG[0] * wild
        knee = leg.knee + math.cos(phase) * tuning.FLAIL_LEG[1] * wild * math.sin(leg.knee)
        swings.put(walker, side, pelvis, Leg(thigh, knee, leg.toes, leg.aside), done)
    moves.put_hip(gait, pelvis.hip)


@compiled
def lift_feet(walker: Walker) -> None:
    """Keeps the feet clear of the terrain in the planned flight, by lifting them, and if need be by drawing them in."""
    move = walker.gait.move
    samples = min(move.ticks, MOST_SAMPLES)
    for spread in SPREADS:
        move.vigour, inside = spread, 0.0
        for side in range(2):
            move.feet[side].early_lift = move.feet[side].late_lift = 0.0
            swing = _swing(walker, side)
            for index in range(1, samples):
                done = index / samples
                leg = swings.pose_at(swing, done)
                inside = max(inside, swings.lift_clear(walker, side, _pelvis_at(walker, done), leg, done))
        if inside == 0:
            return


@compiled
def _pelvis_at(walker: Walker, done: float) -> Pelvis:
    move = walker.gait.move
    return Pelvis(position_at(move.hip_from, move.velocity_from, done * moves.seconds_of(move)), move.yaw_to)


@compiled
def _swing(walker: Walker, side: int) -> Swing:
    """One who will land running splits its legs, as over a hurdle. Any other draws both up, the front one first."""
    gait, seconds, is_front = walker.gait, moves.seconds_of(walker.gait.move), side == walker.gait.lead
    start = swings.first_key(walker, side)
    end = swings.landing_key(walker, side, tuning.VAULT_PAWING if gait.pace > 0 else 0.0)
    if gait.move.feet[side].ends_aloft:
        end = bounds.trailing_key(form_for(walker, gait.pace, 0.0), 0.0)
    poses = tuning.SPLIT if gait.pace > 0 else tuning.TUCK
    thigh, knee = poses[0] if is_front else poses[1]
    # With no spread, the foot is straight under the hip.
    knee = lerp(tuning.TUCK[1][1], knee, gait.move.vigour)
    key = Leg(lerp(knee / 2, thigh, gait.move.vigour), knee, tuning.POINTED_TOES, end.pose.aside)
    middle = swings.mixed(swings.mixed(start.pose, end.pose, 0.5), key, tuck_of(walker))
    arrives = min(tuning.TUCK_EASE_S * walker.tempo / seconds, tuning.TUCKED_AT)
    lag = tuning.REAR_LEG_LAG * arrives * (-1.0 if is_front else 1.0)
    hold = Hold(arrives + lag, 1 - arrives + lag)
    return Swing(start, middle, end, hold, hold, seconds)
