"""Steps in any direction without a turn: the foot on that side steps out, and the other closes up to it."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.rigging import LEFT, RIGHT
from stickstage.kinematics.solver.scalars import QUARTER_TURN, clamp, wrap
from stickstage.kinematics.solver.vectors import ZERO, Vec3, dot, length, level, mix, unit, yaw_towards
from stickstage.services.locomotion import moves
from stickstage.services.locomotion.state import Activity, Walker, point_at
from stickstage.services.locomotion.stepping import footfalls, senses, stands
from stickstage.services.locomotion.walking import tuning as walk_tuning


@compiled
def are_called_for(walker: Walker) -> bool:
    """Whether one who stands should reach its goal in sidesteps: it is told not to turn, or a turn is not worth it."""
    gait, orders = walker.gait, walker.orders
    to_goal = level(point_at(orders.goal) - gait.hip)
    aside = abs(wrap(yaw_towards(to_goal) - gait.yaw, 0.0))
    is_near = length(to_goal) <= walk_tuning.NO_TURN_WITHIN * walker.build.leg
    ends_turned = abs(wrap(orders.quarter_turns * QUARTER_TURN - gait.yaw, 0.0)) > walk_tuning.NO_TURN_YAW
    if aside < walk_tuning.STRAIGHT_ON or ends_turned:
        return False
    return is_near or (orders.keeps_yaw and aside < math.pi - walk_tuning.STRAIGHT_ON)


@compiled
def step(walker: Walker) -> bool:
    """Plans the next step towards the goal. Returns False, with nothing planned, if there is nowhere to step."""
    gait, move, leg, goal = walker.gait, walker.gait.move, walker.build.leg, point_at(walker.orders.goal)
    course = unit(level(goal - gait.hip), ZERO)
    offsets = (stands.stance_offset(walker, LEFT), stands.stance_offset(walker, RIGHT))
    leading = LEFT if dot(offsets[LEFT] - offsets[RIGHT], course) > 0 else RIGHT
    # Where the root would be, by each foot alone.
    front, rear = (
        gait.feet[leading].hold.ankle - offsets[leading],
        gait.feet[1 - leading].hold.ankle - offsets[1 - leading],
    )
    closes = gait.last_stepped == leading and dot(front - rear, course) > 2 * walk_tuning.LEAST_SIDESTEP * leg

    if closes:
        side, root, place = 1 - leading, front, front
    else:
        steps_left = math.ceil(
            length(level(goal - front)) / (walk_tuning.SIDESTEP * leg) - walk_tuning.SIDESTEP_STRETCH
        )
        side, root = leading, front + level(goal - front) * (1 / max(steps_left, 1))
        place = mix(rear, root, 0.5)
    hold = stands.home(walker, senses.root_at(walker, root), side)
    if dot(hold.ankle - gait.feet[side].hold.ankle, course) < walk_tuning.LEAST_SIDESTEP * leg:
        return False

    _time_step(walker, place, walk_tuning.SIDESTEP_FLOW[1 if closes else 0])
    move.lift_off = footfalls.lift_off(walker, side) / 2
    move.feet[side].roll_peak = min(walk_tuning.SIDESTEP_ROLLS[0], move.feet[side].roll_from)
    move.feet[side].roll_to = 0.0 if closes else walk_tuning.SIDESTEP_ROLLS[1]
    stands.step_to(walker, side, hold, place, walk_tuning.SIDESTEP_LIFT)
    move.activity = Activity.WALK
    return True


@compiled
def _time_step(walker: Walker, place: Vec3, flow: float) -> None:
    """The hip passes through `place` at that share of its mean speed, unless the goal is there."""
    gait, move = walker.gait, walker.gait.move
    travel, onward = level(place - gait.hip), level(point_at(walker.orders.goal) - place)
    quickest, slowest = walk_tuning.SIDESTEP_S[0] * walker.tempo, walk_tuning.SIDESTEP_S[1] * walker.tempo
    move.ticks = moves.whole_ticks(clamp(length(travel) / walker.orders.speed, quickest, slowest))
    move.velocity_to = unit(onward, ZERO) * (flow * min(length(travel), length(onward)) / moves.seconds_of(move))
