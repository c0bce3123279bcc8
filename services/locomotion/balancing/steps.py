"""Plans a stagger, a step at a time.

Each foot goes for the capture point, x + v·√(h/g): the place over which a body of that speed would come to rest. While
that is out of reach the foot falls short, the step takes only some of the speed away, and another has to follow.
"""

import math
from typing import NamedTuple

from stickstage.kinematics.balance import SHOVE
from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.controls import Controls, Foot, frontal_at
from stickstage.kinematics.solver.feet import roll_shift
from stickstage.kinematics.solver.footing import Foothold
from stickstage.kinematics.solver.ground import floor, surface
from stickstage.kinematics.solver.rigging import LEFT, RIGHT, outward
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp, share_of
from stickstage.kinematics.solver.vectors import ZERO, Vec3, ahead_of, at_height, dot, left_of, length, level, mix, unit
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import moves
from stickstage.services.locomotion import tuning as gait_tuning
from stickstage.services.locomotion.balancing import hands, obstacles, tuning
from stickstage.services.locomotion.balancing.obstacles import Sighting
from stickstage.services.locomotion.balancing.state import Balance, Obstacle, Stage
from stickstage.services.locomotion.state import NO_LEAP, Activity, Walker
from stickstage.services.locomotion.stepping import footfalls, goals, senses, stands

BRAKING_M_S2 = tuning.LOSS_PER_STEP_M_S / tuning.STEP_S[1]


class Stride(NamedTuple):
    """One step, on the level."""

    seconds: float
    travel: Vec3  # of the hip
    velocity: Vec3  # of the hip, as the foot lands
    reach: Vec3  # from the hip to that foot, then


@compiled
def can_begin(walker: Walker, balance: Balance) -> bool:
    """Whether it has a jolt to answer, and its feet are free to.

    One who is leaping answers it as it lands, and a runner once its free foot has come through under the hip.
    """
    gait, activity = walker.gait, walker.gait.move.activity
    is_leaping = activity == Activity.CROUCH or activity == Activity.FLY or walker.orders.leap.clearance > 0
    is_about_to = goals.leaps_on(walker) and goals.room_ahead(walker) < tuning.LEAP_WITHIN_S * gait.pace
    is_sinking = activity == Activity.LAND and gait.velocity.y < 0
    swung = dot(gait.feet[gait.lead].hold.ankle - gait.hip, ahead_of(gait.yaw))
    has_heel_up = activity == Activity.BOUND and swung < 0 and length(gait.feet[gait.lead].velocity) > 0
    must_wait = is_leaping or is_about_to or is_sinking or has_heel_up or balance.stage == Stage.TOPPLING
    return balance.jolt != 0 and not must_wait


@compiled
def begin(walker: Walker, balance: Balance, shown: Controls) -> None:
    """Breaks off the move that is under way for the first step of a stagger. `shown` is the last tick's pose."""
    gait = walker.gait
    for side in range(2):
        _take_over_foot(walker, side, shown.feet[side])
    if balance.stage == Stage.STEADY or balance.stage == Stage.REJOINING:
        balance.pace = 0.0 if gait.backs else gait.pace
    balance.push, balance.jolt, balance.steps_taken, balance.stopped_by = balance.jolt, 0.0, 0, Obstacle.NONE
    gait.pace, gait.backs, gait.leap, gait.is_turning, gait.move.spin_to = 0.0, False, NO_LEAP, False, 0.0
    _start_move(walker)
    velocity = _bearable(walker, level(gait.velocity) + Vec3(balance.push, 0.0, 0.0))
    _step(walker, balance, _first_foot(walker, velocity), velocity)
    forward = balance.push * ahead_of(gait.yaw).x
    has_room = _look(walker, velocity).kind == Obstacle.NONE
    if abs(forward) > tuning.WHEELS_FROM_M_S * walker.tempo and balance.stage == Stage.STEPPING and has_room:
        hands.wheel(balance, forward, 1)


@compiled
def go_on(walker: Walker, balance: Balance) -> None:
    """Plans what follows a stagger's move. After its last, the move is left as it ended for the usual planner."""
    gait, stage = walker.gait, balance.stage
    gait.velocity, gait.feet[gait.last_stepped].velocity = gait.move.velocity_to, ZERO
    is_over = stage == Stage.CLOSING and balance.stopped_by == Obstacle.NONE
    if is_over or stage == Stage.REJOINING:
        balance.stage = Stage.STEADY
        if stage == Stage.REJOINING:
            gait.pace, gait.lead = dot(gait.velocity, ahead_of(gait.yaw)), gait.last_stepped
        return
    _start_move(walker)
    if stage == Stage.STEPPING:
        _step(walker, balance, 1 - gait.last_stepped, level(gait.velocity))
    elif stage == Stage.CATCHING:
        _close(walker, balance)
    elif stage == Stage.CLOSING:
        _hold(walker, balance)
    else:
        _rebound(walker, balance)


@compiled
def _start_move(walker: Walker) -> None:
    moves.begin(walker.gait)
    senses.look_around(walker)
    walker.gait.move.activity, walker.gait.move.frontal_to = Activity.STAGGER, frontal_at(walker.gait.yaw)


@compiled
def _take_over_foot(walker: Walker, side: int, shown: Foot) -> None:
    """Goes on from where a foot is seen, since a gait's flourishes have it elsewhere than its plain path does."""
    build, foot, is_aloft = walker.build, walker.gait.feet[side], _is_aloft(walker, side)
    yaw, pitch = foot.hold.yaw, foot.hold.pitch
    rolled = roll_shift(build, yaw, pitch, foot.roll) - roll_shift(
        build, yaw, pitch, foot.roll - foot.roll_rate / TICK_RATE
    )
    foot.velocity = foot.velocity + rolled * float(TICK_RATE) if is_aloft else ZERO
    foot.roll = shown.pitch - pitch
    if is_aloft:
        foot.hold, foot.roll, foot.roll_rate = Foothold(shown.ankle, yaw, shown.pitch), 0.0, 0.0


@compiled
def _is_aloft(walker: Walker, side: int) -> bool:
    move, foot = walker.gait.move, walker.gait.feet[side]
    gap = foot.hold.ankle.y - walker.build.ankle_height - floor(walker.ground, foot.hold.ankle.x, foot.hold.ankle.y)
    is_free = (move.feet[side].swings or move.feet[side].ends_aloft) and move.activity != Activity.STAND
    return is_free and (length(foot.velocity) > tuning.ALOFT_M_S or gap > gait_tuning.GROUNDED_M)


@compiled
def _bearable(walker: Walker, velocity: Vec3) -> Vec3:
    forward = max(dot(unit(velocity, ZERO), ahead_of(walker.gait.yaw)), 0.0)
    fastest = lerp(tuning.FASTEST_LEGS_S[0], tuning.FASTEST_LEGS_S[1], forward) * walker.build.leg / walker.tempo
    fastest = max(fastest, length(level(walker.gait.velocity)))
    return velocity * min(fastest / (length(velocity) + TINY), 1.0)


@compiled
def _first_foot(walker: Walker, velocity: Vec3) -> int:
    """One that is in the air already. Otherwise the rear one, unless that would cross or one short step will do."""
    feet, course = walker.gait.feet, unit(velocity, ahead_of(walker.gait.yaw))
    leading = LEFT if dot(feet[LEFT].hold.ankle - feet[RIGHT].hold.ankle, course) > 0 else RIGHT
    left_is_aloft, right_is_aloft = length(feet[LEFT].velocity) > 0, length(feet[RIGHT].velocity) > 0
    if left_is_aloft != right_is_aloft:
        return LEFT if left_is_aloft else RIGHT
    is_short = length(velocity) < tuning.ONE_STEP_M_S * walker.tempo
    return leading if left_is_aloft or is_short or _crosses(walker, 1 - leading, course) else 1 - leading


@compiled
def _crosses(walker: Walker, side: int, course: Vec3) -> bool:
    """Whether that foot has to cross the other to step that way."""
    return -outward(side) * dot(course, left_of(walker.gait.yaw)) > tuning.SIDEWAYS_FROM


@compiled
def _step(walker: Walker, balance: Balance, side: int, velocity: Vec3) -> None:
    """Plans a step of a body that has that level velocity, once all of the push has reached it."""
    leg, way = walker.build.leg, 1 if velocity.x > 0 else -1
    sighting = _look(walker, velocity)
    velocity = velocity * _share_left_by_slope(walker, velocity)
    onward = _onward(walker, balance, velocity) if sighting.kind == Obstacle.NONE else ZERO
    stride = _free_stride(walker, side, velocity, onward)
    balance.steps_taken += 1
    balance.stage = _stage_of(walker, balance, side, stride, onward)

    room = sighting.distance - obstacles.room_before(walker, sighting.kind, way)
    is_stopped = way * (stride.travel + stride.reach).x > room - tuning.STOPS_WITHIN * leg
    if is_stopped and _goes_over(balance, velocity, sighting):
        _step_over(walker, balance, side, velocity, sighting)
        return
    if is_stopped or balance.stage == Stage.CATCHING:
        balance.stage = Stage.CATCHING
        _lead_with(walker, side, stride.velocity)
    if is_stopped:
        rest = Vec3(way * max(room, 0.0), 0.0, 0.0)
        stride = _arrested(walker, side, velocity, stride, rest)
        balance.stopped_by, balance.push = sighting.kind, way * abs(balance.push)
        hands.aim_at_wall(walker, balance, walker.gait.hip + rest, sighting)
    hold = _foothold(walker, side, walker.gait.hip + stride.travel + stride.reach)
    _send(walker, side, hold, stride, _hurry(walker, velocity))


@compiled
def _look(walker: Walker, velocity: Vec3) -> Sighting:
    stops_in = velocity.x**2 / (2 * BRAKING_M_S2)
    return obstacles.look(walker, 1 if velocity.x > 0 else -1, stops_in + tuning.LOOKS_BEYOND * walker.build.leg)


@compiled
def _hurry(walker: Walker, velocity: Vec3) -> float:
    return share_of(length(velocity) / walker.tempo, 0.0, tuning.HURRIED_M_S)


@compiled
def _to_capture_point(walker: Walker, velocity: Vec3) -> Vec3:
    return velocity * math.sqrt(tuning.CENTRE_OF_MASS * walker.build.leg / GRAVITY_M_S2)


@compiled
def _free_stride(walker: Walker, side: int, velocity: Vec3, onward: Vec3) -> Stride:
    """The step that it would take with nothing in its way. All of its velocity but `onward` is being braked."""
    gait, leg, tempo = walker.gait, walker.build.leg, walker.tempo
    seconds = lerp(tuning.STEP_S[0], tuning.STEP_S[1], _hurry(walker, velocity)) * tempo
    if length(gait.feet[LEFT].velocity) > 0 and length(gait.feet[RIGHT].velocity) > 0:
        seconds = tuning.FLYING_STEP_S * tempo
    kept = max(1 - tuning.LOSS_PER_STEP_M_S * tempo / (length(velocity - onward) + TINY), tuning.LEAST_KEPT)
    after = mix(onward, velocity, kept)
    lag = (velocity - level(gait.velocity)) * (tuning.PUSH_EASES_S * tempo)

    course = unit(after, ahead_of(gait.yaw))
    reach = course * min(length(_to_capture_point(walker, after)), tuning.LONGEST_REACH * leg)
    if _crosses(walker, side, course):
        reach = reach * tuning.CROSSING_REACH + ahead_of(gait.yaw) * (tuning.CROSSES_IN_FRONT * leg)
    return Stride(seconds, (velocity + after) * (seconds / 2) - lag, after, reach)


@compiled
def _stage_of(walker: Walker, balance: Balance, side: int, stride: Stride, onward: Vec3) -> Stage:
    """Whether that is the last step, or more must follow."""
    if length(onward) > 0:
        has_stumbled = balance.steps_taken >= abs(balance.push) / tuning.STEP_FOR_EACH_M_S + 0.5
        is_on_pace = length(stride.velocity - onward) < tuning.REJOINS_WITHIN_M_S * walker.tempo
        return Stage.REJOINING if has_stumbled and is_on_pace else Stage.STEPPING
    is_in_reach = length(_to_capture_point(walker, stride.velocity)) <= tuning.LONGEST_REACH * walker.build.leg
    crosses = _crosses(walker, side, unit(stride.velocity, ZERO))
    return Stage.CATCHING if is_in_reach and not crosses else Stage.STEPPING


@compiled
def _goes_over(balance: Balance, velocity: Vec3, sighting: Sighting) -> bool:
    if sighting.kind != Obstacle.EDGE or abs(balance.push) <= SHOVE.safe:
        return False
    return velocity.x**2 - 2 * BRAKING_M_S2 * sighting.distance > tuning.GOES_OVER_M_S**2


@compiled
def _arrested(walker: Walker, side: int, velocity: Vec3, free: Stride, rest: Vec3) -> Stride:
    """In place of a `free` stride, one after which the hip can stop at `rest` from where it is."""
    closing_s, fastest = tuning.CLOSING_S[0] * walker.tempo, tuning.ARRESTED_M_S * walker.tempo
    left = unit(rest, ZERO) * min(fastest * closing_s / 2, tuning.LEFT_TO_CLOSING * length(rest))
    after = left * (2 / closing_s)
    seconds = 2 * length(rest - left) / (length(velocity + after) + TINY)
    seconds = clamp(seconds, tuning.ARRESTING_S[0] * walker.tempo, tuning.ARRESTING_S[1] * walker.tempo)
    beside = Vec3(stands.stance_offset(walker, side).x, 0.0, 0.0)
    return Stride(seconds, rest - left + Vec3(0.0, 0.0, free.travel.z), after, left + beside)


@compiled
def _share_left_by_slope(walker: Walker, velocity: Vec3) -> float:
    """Of its speed. Steep ground shortens a step, or the legs could not keep up with it."""
    hip, leg = walker.gait.hip, walker.build.leg
    step = abs(velocity.x) * tuning.STEP_S[1] * walker.tempo
    ahead, here = math.copysign(step + leg / 2, velocity.x), senses.root_at(walker, hip).y
    slope = (surface(walker.ground, hip.x + ahead, here + 2 * leg).y - here) / ahead
    is_obstacle = abs(slope) >= 1
    return 1.0 if is_obstacle else 1 / (1 + tuning.SLOWING_ON_SLOPES * slope**2 * min(step / leg, 1.0))


@compiled
def _onward(walker: Walker, balance: Balance, velocity: Vec3) -> Vec3:
    """The part of its velocity that it means to keep, being on its way somewhere."""
    ahead = ahead_of(walker.gait.yaw)
    speed = min(dot(velocity, ahead), balance.pace)
    has_far_to_go = goals.room_ahead(walker) > dot(velocity, ahead) * tuning.STEP_S[0] + walker.build.leg
    return ahead * speed if has_far_to_go and speed > tuning.SLOWEST_REJOINING_M_S * walker.tempo else ZERO


@compiled
def _lead_with(walker: Walker, side: int, course: Vec3) -> None:
    """Makes the stance that it will end in one that has this foot on the side that it is going to."""
    walker.gait.lead = side if dot(course, ahead_of(walker.gait.yaw)) >= 0 else 1 - side


@compiled
def _foothold(walker: Walker, side: int, spot: Vec3) -> Foothold:
    """Even ground at about the x of `spot`, and beside its z as that foot stands."""
    leg, here = walker.build.leg, senses.root_at(walker, walker.gait.hip).y
    ground = surface(walker.ground, spot.x, here + 1.5 * leg).y
    root = at_height(spot, ground if ground > here - 1.5 * leg else here)
    return stands.home(walker, root - Vec3(stands.stance_offset(walker, side).x, 0.0, 0.0), side)


@compiled
def _send(walker: Walker, side: int, hold: Foothold, stride: Stride, hurry: float) -> None:
    """Has a foot swing to `hold`, while the hip makes that stride on bent knees."""
    move, build, place = walker.gait.move, walker.build, walker.gait.hip + stride.travel
    move.ticks, move.feet[side].end = moves.whole_ticks(stride.seconds), hold
    move.feet[1 - side].ends_aloft = move.feet[1 - side].swings = length(walker.gait.feet[1 - side].velocity) > 0
    behind = senses.root_at(walker, walker.gait.hip).y + build.ankle_height
    lift = lerp(tuning.STEP_LIFT[0], tuning.STEP_LIFT[1], hurry) * build.leg
    footfalls.send(walker, side, clamp(lift + behind - move.feet[side].start.ankle.y, 0.0, lift))
    move.velocity_from = at_height(move.velocity_from, max(move.velocity_from.y, -tuning.FASTEST_SINKING_M_S))
    between = lerp(behind, hold.ankle.y, gait_tuning.HIP_BETWEEN_FEET)
    height = between + lerp(tuning.HIP_HEIGHT[0], tuning.HIP_HEIGHT[1], hurry) * build.leg
    height = max(height, hold.ankle.y + tuning.LOWEST_HIP * build.leg)
    move.hip_to = at_height(place, min(height, moves.ceiling_at_end(walker, place, side, tuning.LANDING_REACH)))
    climb = (hold.ankle.y - behind) / moves.seconds_of(move)
    move.velocity_to = at_height(stride.velocity, climb / 2)
    move.bob, move.vigour = -lerp(tuning.DIP[0], tuning.DIP[1], hurry) * build.leg, hurry
    moves.shed_excess_speed(move)


@compiled
def _step_over(walker: Walker, balance: Balance, side: int, velocity: Vec3, edge: Sighting) -> None:
    """Plans a step onto nothing. The foot that is left behind has braked it as well as it could."""
    gait, leg = walker.gait, walker.build.leg
    way = math.copysign(1.0, velocity.x)
    speed = max(abs(velocity.x) - 2 * tuning.LOSS_PER_STEP_M_S * walker.tempo, tuning.GOES_OVER_M_S)
    distance = edge.distance + tuning.STEPS_OVER * leg
    seconds = max(2 * distance / (abs(velocity.x) + speed), tuning.ARRESTING_S[0] * walker.tempo)
    stride, start = (
        Stride(seconds, Vec3(way * distance, 0.0, 0.0), Vec3(way * speed, 0.0, 0.0), ZERO),
        gait.feet[side].hold,
    )
    ankle = Vec3(
        gait.hip.x + way * (distance + tuning.STEPS_OVER * leg), edge.top - walker.build.ankle_height, start.ankle.z
    )
    _send(walker, side, Foothold(ankle, start.yaw, 0.0), stride, 1.0)
    balance.stage, balance.stopped_by = Stage.TOPPLING, Obstacle.EDGE
    hands.wheel(balance, way * ahead_of(gait.yaw).x, 1)


@compiled
def _close(walker: Walker, balance: Balance) -> None:
    """The hip comes to rest beside the foot that has caught it, and the other foot comes up to its place."""
    gait, move, caught = walker.gait, walker.gait.move, walker.gait.last_stepped
    place = Vec3(gait.feet[caught].hold.ankle.x - stands.stance_offset(walker, caught).x, 0.0, gait.hip.z)
    slowing_s = 2 * length(level(place - gait.hip)) / (length(level(gait.velocity)) + TINY)
    move.ticks = moves.whole_ticks(
        clamp(slowing_s, tuning.CLOSING_S[0] * walker.tempo, tuning.CLOSING_S[1] * walker.tempo)
    )
    move.lift_off = footfalls.lift_off(walker, 1 - caught) / 2
    stands.step_to(
        walker, 1 - caught, stands.home(walker, senses.root_at(walker, place), 1 - caught), place, tuning.CLOSING_LIFT
    )
    balance.stage = Stage.CLOSING
    if balance.stopped_by == Obstacle.EDGE:
        hands.wheel(balance, balance.push * ahead_of(gait.yaw).x, tuning.WHEELS)


@compiled
def _hold(walker: Walker, balance: Balance) -> None:
    seconds = tuning.TEETERS_S if balance.stopped_by == Obstacle.EDGE else tuning.LEANS_S
    walker.gait.move.ticks, balance.stage = moves.whole_ticks(seconds * walker.tempo), Stage.HOLDING


@compiled
def _rebound(walker: Walker, balance: Balance) -> None:
    """Steps away from what has stopped it, if there is room to."""
    way = -1 if balance.push > 0 else 1
    balance.stopped_by, balance.pace = Obstacle.NONE, 0.0
    if obstacles.look(walker, way, walker.build.leg).kind != Obstacle.NONE:
        balance.stage = Stage.STEADY
        return
    velocity = Vec3(way * tuning.REBOUND_M_S * walker.tempo, 0.0, 0.0)
    balance.push = velocity.x
    _step(walker, balance, _first_foot(walker, velocity), velocity)
