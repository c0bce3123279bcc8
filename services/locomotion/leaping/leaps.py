"""Plans leaving the ground and coming back to it: the crouch, the flight and the landing."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import FALL_OUT_M, GRAVITY_M_S2
from stickstage.kinematics.solver.ground import floor
from stickstage.kinematics.solver.scalars import clamp, lerp
from stickstage.kinematics.solver.vectors import Vec3, at_height, length, mix
from stickstage.kinematics.stance import STANDING_REACH
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import moves
from stickstage.services.locomotion.leaping import flight, tuning
from stickstage.services.locomotion.running import swings
from stickstage.services.locomotion.state import NO_LEAP, Activity, Walker
from stickstage.services.locomotion.stepping import senses, stands


@compiled
def fall(walker: Walker, root: Vec3) -> None:
    """Plans a fall from rest, straight down from `root`."""
    gait, move = walker.gait, walker.gait.move
    landing = at_height(root, max(floor(walker.ground, root.x, root.y), walker.ground.lowest - FALL_OUT_M))
    _aim_feet(walker, landing, 0.0)
    height = max(gait.hip.y - moves.hip_over(walker, root, STANDING_REACH).y, 0.0)
    move.ticks = max(math.ceil(math.sqrt(2 * height / GRAVITY_M_S2) * TICK_RATE), 1)
    _fly(walker)


@compiled
def crouch(walker: Walker) -> None:
    """Plans the move that ends at launch speed. To get up to that speed the hip must first go down, and back."""
    gait, move = walker.gait, walker.gait.move
    gait.leap = walker.orders.leap
    seconds = flight.flight_time(gait.leap.y - senses.root_at(walker, gait.hip).y, gait.leap.clearance)
    move.feet[0].roll_to = move.feet[1].roll_to = tuning.TAKE_OFF_ROLL
    place = gait.hip + Vec3(launch_reach(walker, (gait.leap.x - gait.hip.x) / seconds), 0.0, 0.0)
    move.hip_to = moves.hip_over(walker, place, tuning.TAKE_OFF_REACH)
    move.velocity_to = launch_velocity(walker, move.hip_to)
    effort = min(length(move.velocity_to) / (tuning.STRONG_LAUNCH_M_S * walker.tempo), 1.0)
    move.ticks = moves.whole_ticks(lerp(tuning.CROUCH_S[0], tuning.CROUCH_S[1], effort) * walker.tempo)
    move.activity = Activity.CROUCH


@compiled
def launch(walker: Walker) -> None:
    gait, move = walker.gait, walker.gait.move
    move.velocity_from, move.ticks = launch_velocity(walker, gait.hip), _flight_ticks(walker)
    _aim_feet(walker, Vec3(gait.leap.x, gait.leap.y, gait.hip.z), tuning.LANDING_ROLL)
    _fly(walker)


@compiled
def land(walker: Walker) -> None:
    """Plans the move that takes the hip's speed away. The knees give in proportion to it."""
    gait, move = walker.gait, walker.gait.move
    place = Vec3(gait.leap.x, 0.0, gait.hip.z) if gait.leap.clearance > 0 else gait.hip
    move.hip_to = moves.hip_over(walker, place, STANDING_REACH)
    impact = min(length(gait.velocity) / (tuning.STRONG_LAUNCH_M_S * walker.tempo), 1.0)
    move.ticks = moves.whole_ticks(lerp(tuning.LANDING_S[0], tuning.LANDING_S[1], impact) * walker.tempo)
    move.activity, gait.leap = Activity.LAND, NO_LEAP


@compiled
def launch_velocity(walker: Walker, hip: Vec3) -> Vec3:
    """For the leap that it is gathering for, if the hip leaves from there. The move's plan is left as it was."""
    gait, left, right = walker.gait, walker.gait.move.feet[0], walker.gait.move.feet[1]
    kept = (left.end, left.roll_to, right.end, right.roll_to)
    seconds = _flight_ticks(walker) / TICK_RATE
    _aim_feet(walker, Vec3(gait.leap.x, gait.leap.y, hip.z), tuning.LANDING_ROLL)
    x = gait.leap.x - launch_reach(walker, (gait.leap.x - hip.x) / seconds)
    arrival = moves.hip_over(walker, Vec3(x, 0.0, hip.z), tuning.LANDING_REACH)
    left.end, left.roll_to, right.end, right.roll_to = kept
    return flight.launch_velocity(arrival - hip, seconds)


@compiled
def launch_reach(walker: Walker, speed: float) -> float:
    most = tuning.LONGEST_LAUNCH_REACH * walker.build.leg
    return clamp(speed * tuning.LAUNCH_REACH_S * walker.tempo, -most, most)


@compiled
def _flight_ticks(walker: Walker) -> int:
    gait = walker.gait
    left, right = gait.feet[0].hold.ankle, gait.feet[1].hold.ankle
    lower = left if left.y < right.y else right
    start = senses.root_at(walker, lower if gait.pace > 0 else mix(left, right, 0.5))
    return moves.whole_ticks(flight.flight_time(gait.leap.y - start.y, gait.leap.clearance))


@compiled
def _aim_feet(walker: Walker, root: Vec3, roll: float) -> None:
    for side in range(2):
        plan = walker.gait.move.feet[side]
        plan.end, plan.roll_to = stands.home(walker, root, side), roll


@compiled
def _fly(walker: Walker) -> None:
    move = walker.gait.move
    move.hip_to = flight.position_at(move.hip_from, move.velocity_from, moves.seconds_of(move))
    move.velocity_to = flight.velocity_at(move.velocity_from, moves.seconds_of(move))
    move.activity, move.vigour = Activity.FLY, 1.0
    for side in range(2):
        swings.carry_on(walker, side)
