"""How fast the next step is, and so whether it is a walk's or a run's."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.scalars import clamp
from stickstage.services.locomotion import moves, tuning
from stickstage.services.locomotion.leaping import vaults
from stickstage.services.locomotion.running import strides as running
from stickstage.services.locomotion.running import tuning as run_tuning
from stickstage.services.locomotion.state import Activity, Walker
from stickstage.services.locomotion.stepping import goals
from stickstage.services.locomotion.walking import hops, strides
from stickstage.services.locomotion.walking import tuning as walk_tuning


@compiled
def too_fast_to_stop(walker: Walker) -> bool:
    return walker.gait.pace > tuning.FASTEST_WALK_M_S * walker.tempo


@compiled
def stride(walker: Walker) -> bool:
    """Plans a step towards the move's `yaw_to`. Returns False, with nothing planned, if there is nowhere to step."""
    gait, orders, room = walker.gait, walker.orders, goals.room_ahead(walker)
    if room <= tuning.CLOSING_SLACK[1] * walker.build.leg:
        room = math.inf  # with none left, it can only overshoot

    pace = _next_pace(walker, room)
    if _only_walks(walker) and not too_fast_to_stop(walker):
        fastest = walk_tuning.FASTEST_BACKWARD_M_S if gait.backs else tuning.FASTEST_WALK_M_S
        pace = min(pace, fastest * walker.tempo)
    last_step = run_tuning.LAST_STEP * walker.build.leg
    if pace > tuning.FASTEST_WALK_M_S * walker.tempo and room > 2 * last_step and not goals.leaps_on(walker):
        room -= last_step  # it must not come to the goal too fast to stop
    is_fast = pace > run_tuning.SLOWEST_BOUND_M_S * walker.tempo and (_means_to_run(walker) or too_fast_to_stop(walker))
    runs = is_fast or (orders.runs and gait.pace > 0 and pace > 0.6 * orders.speed)
    is_hurried = runs or orders.runs or too_fast_to_stop(walker)
    if not (runs and running.stride(walker, pace, room)):
        if not ((not is_hurried and hops.stride(walker, pace, room)) or strides.stride(walker, pace, room)):
            return False
        gait.move.activity = Activity.RUN if is_hurried else Activity.WALK
    gait.lead, gait.is_turning = 1 - gait.lead, False
    return True


@compiled
def _means_to_run(walker: Walker) -> bool:
    is_too_fast = walker.orders.speed > tuning.FASTEST_WALK_M_S * walker.tempo
    return walker.orders.runs or (is_too_fast and not _only_walks(walker))


@compiled
def _only_walks(walker: Walker) -> bool:
    return walker.gait.backs or walker.style.stepping.only_walks


@compiled
def _next_pace(walker: Walker, room: float) -> float:
    """As near to the speed asked for as one step allows, and slow enough to brake in the room that is left."""
    gait, tempo = walker.gait, walker.tempo
    is_running = _means_to_run(walker) or too_fast_to_stop(walker)
    last = (run_tuning.LAST_STEP_M_S if is_running else tuning.LAST_STEP_M_S) * tempo
    if room == math.inf:
        return max(gait.pace - tuning.LOSS_PER_STEP_M_S * tempo, last)
    last = max(last, vaults.leaping_speed(walker) if goals.leaps_on(walker) else 0.0)
    if is_running:
        step, braking = running.step_length(walker, gait.pace, 0.0), running.braking_pace(walker, room, last)
    else:
        step = strides.step_length(walker, gait.pace)
        braking = math.sqrt(last * last + 2 * tuning.BRAKING_M_S2 * max(room - step - 0.3 * walker.build.leg, 0.0))
    wanted = min(_fastest_pace(walker), braking, _careful_pace(walker, step, room))
    # A runner who is told to slow down, or is given a goal too near to stop at, cannot do so at once.
    return max(wanted, gait.pace - run_tuning.MOST_LOSS_PER_STEP_M_S * tempo)


@compiled
def _fastest_pace(walker: Walker) -> float:
    """The speed asked for, or as much of it as one more step can gather."""
    pace, speed, tempo = walker.gait.pace, walker.orders.speed, walker.tempo
    if pace == 0:
        return min(speed * tuning.FIRST_STEP_PACE, run_tuning.FIRST_STEP_M_S * tempo)
    return min(speed, pace + run_tuning.GAIN_PER_STEP_M_S * (tempo - pace / run_tuning.TOP_M_S))


@compiled
def _careful_pace(walker: Walker, step: float, room: float) -> float:
    """The fastest at which to end this `step`, so as to have slowed in time for any steep ground within `room`."""
    gait, speed, leg = walker.gait, walker.orders.speed, walker.build.leg
    walking = tuning.NATURAL_WALK_M_S * walker.tempo
    if speed <= walking:
        return speed
    spacing, way = run_tuning.LOOK_SPACING * leg, moves.course(gait).x
    x, y = gait.feet[gait.lead].hold.ankle.x, gait.feet[gait.lead].hold.ankle.y - walker.build.ankle_height
    sight = min(room, step + leg + gait.pace**2 / (2 * run_tuning.BRAKING_M_S2))
    careful = speed
    for index in range(int(sight / spacing)):
        rise = clamp(surface(walker.ground, x + way * spacing * (index + 1), y + leg).y - y, -leg, leg)
        slowing = run_tuning.SLOWING * abs(rise) / math.hypot(spacing, rise) / (tuning.NATURAL_RUN_M_S * walker.tempo)
        there, between = max(1 / (1 / speed + slowing), walking), max(spacing * (index - 1) - step, 0.0)
        careful, y = min(careful, math.sqrt(there**2 + 2 * run_tuning.BRAKING_M_S2 * between)), y + rise
    return careful
