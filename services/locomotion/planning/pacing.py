"""How fast the next step is, and so whether it is a walk's or a run's."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.vectors import ahead_of, dot
from stickstage.kinematics.stance import STAGGER
from stickstage.services.locomotion import moves, tuning
from stickstage.services.locomotion.leaping import flight
from stickstage.services.locomotion.leaping import tuning as leap_tuning
from stickstage.services.locomotion.planning import senses, strides
from stickstage.services.locomotion.running import strides as running
from stickstage.services.locomotion.running import tuning as run_tuning
from stickstage.services.locomotion.state import Activity, Walker, point_at
from stickstage.services.locomotion.walking import hops


@compiled
def room_ahead(walker: Walker) -> float:
    """How far the front foot is from where it will stand at the goal; negative if it is past that, or has no goal."""
    gait = walker.gait
    if walker.orders.speed <= 0:
        return -math.inf
    room = dot(point_at(walker.orders.goal) - gait.feet[gait.lead].hold.ankle, moves.course(gait))
    return room if leaps_on(walker) else room + STAGGER * walker.build.leg


@compiled
def leaps_on(walker: Walker) -> bool:
    """Whether it is to leap from the goal, the way that it is going."""
    orders = walker.orders
    return orders.vault.clearance > 0 and (orders.vault.x - orders.goal.x) * ahead_of(walker.gait.move.yaw_to).x > 0


@compiled
def leaping_speed(walker: Walker) -> float:
    """The hip's, sideways. It covers less than the leap does, since it leaves ahead of a foot and lands behind one."""
    vault, goal = walker.orders.vault, walker.orders.goal
    return abs(vault.x - goal.x) / (
        flight.flight_time(vault.y - goal.y, vault.clearance) + 2 * leap_tuning.LAUNCH_REACH_S
    )


@compiled
def too_fast_to_stop(walker: Walker) -> bool:
    return walker.gait.pace > tuning.FASTEST_WALK_M_S * walker.tempo


@compiled
def stride(walker: Walker) -> bool:
    """Plans a step towards the move's `yaw_to`. Returns False, with nothing planned, if there is nowhere to step."""
    gait, orders, room = walker.gait, walker.orders, room_ahead(walker)
    if room <= tuning.CLOSING_SLACK[1] * walker.build.leg:
        room = math.inf  # with none left, it can only overshoot

    pace = _next_pace(walker, room)
    if (gait.backs or walker.style.stepping.only_walks) and not too_fast_to_stop(walker):
        pace = min(pace, tuning.FASTEST_WALK_M_S * walker.tempo)
    runs = pace > tuning.FASTEST_WALK_M_S * walker.tempo or (orders.runs and pace > 0.6 * orders.speed)
    is_hurried = runs or orders.runs or too_fast_to_stop(walker)
    flies = runs and gait.pace > 0 and running.stride(walker, pace, room)
    if not (flies or (not is_hurried and hops.stride(walker, pace, room)) or strides.stride(walker, pace, room)):
        return False
    gait.move.activity = Activity.RUN if is_hurried else Activity.WALK
    gait.lead, gait.is_turning = 1 - gait.lead, False
    return True


@compiled
def _next_pace(walker: Walker, room: float) -> float:
    """As near to the speed asked for as one step allows, and slow enough to brake in the room that is left."""
    gait, speed, tempo = walker.gait, walker.orders.speed, walker.tempo
    last = max(tuning.LAST_STEP_M_S * tempo, leaping_speed(walker) if leaps_on(walker) else 0.0)
    if room == math.inf:
        return max(gait.pace - tuning.LOSS_PER_STEP_M_S * tempo, last)
    step = (
        running.step_length(walker, gait.pace) if too_fast_to_stop(walker) else strides.step_length(walker, gait.pace)
    )
    after = room - step - 0.3 * walker.build.leg
    braking = math.sqrt(last * last + 2 * tuning.BRAKING_M_S2 * max(after, 0.0))
    slowing = run_tuning.RUN_SLOWING * senses.steepness_ahead(gait) / (tuning.NATURAL_RUN_M_S * tempo)
    careful = max(1 / (1 / speed + slowing), tuning.NATURAL_WALK_M_S * tempo)
    # The drop that it is leaping, or has just leapt, is no reason to slow down.
    careful = max(careful, gait.pace if gait.leap.clearance > 0 else last)
    wanted = speed if gait.pace > 0 else speed * tuning.FIRST_STEP_PACE
    return min(wanted, braking, careful, gait.pace + tuning.GAIN_PER_STEP_M_S * tempo)
