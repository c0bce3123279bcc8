"""Decides what an actor does next, whenever its last move has ended."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.rigging import LEFT, RIGHT
from stickstage.kinematics.solver.scalars import QUARTER_TURN, clamp, wrap
from stickstage.kinematics.solver.vectors import ZERO, Vec3, ahead_of, dot, length, level, yaw_towards
from stickstage.services.locomotion import moves, tuning
from stickstage.services.locomotion.leaping import flight, leaps, vaults
from stickstage.services.locomotion.planning import pacing
from stickstage.services.locomotion.running import skids
from stickstage.services.locomotion.state import NO_LEAP, Activity, Gait, Walker, point_at
from stickstage.services.locomotion.stepping import goals, senses, stands
from stickstage.services.locomotion.walking import sidesteps

SAME_YAW = 1e-6  # radians
FEET_TOGETHER_M = 0.02


@compiled
def is_due(walker: Walker) -> bool:
    """Whether it needs a plan: its move is over, and it does not already stand as it was told to."""
    gait, orders = walker.gait, walker.orders
    if gait.move.tick < gait.move.ticks or gait.move.activity == Activity.LOST:
        return False
    is_going = orders.speed > 0 and length(_to_goal(walker)) > tuning.ARRIVED_M
    must_leap = orders.leap.clearance != 0
    must_turn = turn_to(gait, orders.quarter_turns * QUARTER_TURN) != 0
    return gait.move.activity != Activity.STAND or is_going or must_leap or must_turn


@compiled
def plan(walker: Walker) -> None:
    gait, last = walker.gait, walker.gait.move.activity
    is_springing = (last == Activity.BOUND or last == Activity.RUN) and vaults.is_due(walker)
    _finish(gait)
    gait.backs = gait.backs and gait.pace > 0
    moves.begin(gait)
    senses.look_around(walker)
    if is_springing:
        vaults.spring(walker)
    elif last == Activity.STAND and walker.orders.leap.clearance > 0:
        leaps.crouch(walker)
    elif last == Activity.CROUCH:
        leaps.launch(walker)
        vaults.choose_landing(walker)
        flight.lift_feet(walker)
    elif last == Activity.FLY and gait.pace == 0:
        leaps.land(walker)
    else:
        if gait.pace > 0:
            _go_on(walker)
        else:
            _set_off(walker)
        gait.leap = NO_LEAP


@compiled
def turn_to(gait: Gait, yaw: float) -> float:
    """The angle of the shorter turn to `yaw`. A half turn goes by way of the front, unless it `turns_upstage`."""
    angle = wrap(yaw - gait.yaw, 0.0)
    if abs(angle) < SAME_YAW:
        return 0.0
    if abs(angle) < math.pi - SAME_YAW:
        return angle
    return math.pi if (ahead_of(gait.yaw).x < 0) != gait.turns_upstage else -math.pi


@compiled
def lead_with_front_foot(gait: Gait, yaw: float) -> None:
    """A walk starts with the rear foot. With the feet together, the one that led last stands."""
    apart = dot(gait.feet[LEFT].hold.ankle - gait.feet[RIGHT].hold.ankle, ahead_of(yaw))
    if abs(apart) > FEET_TOGETHER_M:
        gait.lead = LEFT if apart > 0 else RIGHT


@compiled
def _go_on(walker: Walker) -> None:
    """One who is on its way steers for the goal, or stops if that is reached or lies too far round."""
    gait, leg = walker.gait, walker.build.leg
    to_goal, is_hurrying = _to_goal(walker), pacing.too_fast_to_stop(walker)
    angle = turn_to(gait, _yaw_for_going(to_goal, gait.backs)) if walker.orders.speed > 0 else 0.0
    can_steer = abs(angle) <= tuning.SHARPEST_BEND and gait.backs == _is_to_back(walker)
    if abs(angle) > tuning.SHARPEST_BEND and not gait.backs and skids.skid(walker, angle):
        return
    if can_steer and length(to_goal) > tuning.STEERS_BEYOND * leg:
        most = tuning.RUNNING_STEER if is_hurrying else tuning.WALKING_STEER
        gait.move.yaw_to = gait.yaw + clamp(angle, -most, most)
    has_room = can_steer and goals.room_ahead(walker) > tuning.CLOSING_SLACK[1] * leg
    if not ((has_room or is_hurrying) and pacing.stride(walker)):
        gait.move.yaw_to = gait.yaw
        stands.close(walker)


@compiled
def _set_off(walker: Walker) -> None:
    """One who is standing turns to a far goal and walks, or else takes the yaw and the place that it was told to."""
    gait, orders, to_goal = walker.gait, walker.orders, _to_goal(walker)
    is_far = orders.speed > 0 and length(to_goal) > tuning.SHUFFLE * walker.build.leg
    gait.backs = is_far and _is_to_back(walker)
    if is_far and sidesteps.are_called_for(walker) and sidesteps.step(walker):
        gait.backs = False
        return
    yaw = _yaw_for_going(to_goal, gait.backs) if is_far else orders.quarter_turns * QUARTER_TURN
    gait.turns_upstage = gait.turns_upstage and ahead_of(yaw).z == 0
    angle = turn_to(gait, yaw)
    if is_far and abs(angle) <= tuning.WALKING_STEER:
        gait.move.yaw_to = gait.yaw + angle
        lead_with_front_foot(gait, yaw_towards(to_goal))
        if pacing.stride(walker):
            return
        gait.move.yaw_to, is_far = gait.yaw, False
    if angle:
        stands.turn(walker, angle, is_far)
    else:
        stands.shuffle(walker)


@compiled
def _is_to_back(walker: Walker) -> bool:
    """Whether its orders are to go backwards: its style does, or the goal is behind one who is not to turn."""
    orders = walker.orders
    if orders.keeps_yaw:
        return dot(_to_goal(walker), ahead_of(orders.quarter_turns * QUARTER_TURN)) < 0
    return walker.style.stepping.backward


@compiled
def _yaw_for_going(way: Vec3, backs: bool) -> float:
    return yaw_towards(way * (-1.0 if backs else 1.0))


@compiled
def _finish(gait: Gait) -> None:
    """Takes the exact end of the last move in place of differences between ticks."""
    move = gait.move
    gait.velocity = move.velocity_to
    for side in range(2):
        if not move.feet[side].ends_aloft:
            gait.feet[side].velocity = ZERO


@compiled
def _to_goal(walker: Walker) -> Vec3:
    return level(point_at(walker.orders.goal) - walker.gait.hip)
