"""Plans the steps that bring an actor to a stand: closing a walk, turning, and shuffling the feet into place."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import frontal_at, sideways_yaw
from stickstage.kinematics.solver.footing import Foothold, hip_ceiling, hip_joint, rolled_ankle, set_foot
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.rigging import LEFT, RIGHT, outward
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp, sign
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, at_height, dot, left_of, length, level
from stickstage.kinematics.stance import STAGGER, STANDING_REACH, STRADDLE, UNEVENNESS
from stickstage.services.locomotion import moves, tuning
from stickstage.services.locomotion.state import Activity, Walker, point_at
from stickstage.services.locomotion.stepping import footfalls, goals, senses

SHIFT = 0.035  # in legs, between the places that a foot tries when its own is on rough ground
SHIFTS_TRIED = 15
SHIFT_COST = 0.05
STEEPEST_FLAT_STAND, RAISED_HEEL_PITCH = math.radians(30), math.radians(23)
OUTSTRETCHED = 0.45  # in legs from the hip: such a foot, as after a skid, is no pivot


@compiled
def stance_offset(walker: Walker, side: int) -> Vec3:
    """From the root to where that foot stands at the move's end. From the side one is ahead, so that both are seen."""
    build, yaw, frontal = walker.build, walker.gait.move.yaw_to, walker.gait.move.frontal_to
    own = build.own.stance[side]
    if not math.isnan(own):
        under_hip = left_of(yaw) * (outward(side) * build.half_hips * (1 - frontal))
        return under_hip + ahead_of(sideways_yaw(yaw, frontal)) * own
    aside = outward(side) * lerp(build.half_hips, max(STRADDLE * build.leg, build.half_hips), frontal)
    stagger = STAGGER * build.leg * (1 - frontal)
    return left_of(yaw) * aside + ahead_of(yaw) * (stagger if side == walker.gait.lead else -stagger)


@compiled
def toe_yaw(walker: Walker, side: int) -> float:
    move = walker.gait.move
    return move.yaw_to + outward(side) * lerp(tuning.TOE_OUT[0], tuning.TOE_OUT[1], move.frontal_to)


@compiled
def home(walker: Walker, root: Vec3, side: int) -> Foothold:
    """Where a foot belongs for standing at `root`, or as near to that as the ground allows."""
    leg, offset, yaw = walker.build.leg, stance_offset(walker, side), toe_yaw(walker, side)
    best, least_cost = Foothold(root + offset + UP * walker.build.ankle_height, yaw, 0.0), math.inf
    inward = -sign(offset.x) if abs(offset.x) > TINY else -sign(ahead_of(yaw).x)
    for index in range(SHIFTS_TRIED):
        shift = inward * SHIFT * leg * ((index + 1) // 2) * (1 if index % 2 else -1)
        x = root.x + offset.x + shift
        y = surface(walker.ground, x, root.y + leg).y
        if abs(y - root.y) > UNEVENNESS * leg or SHIFT_COST * index >= least_cost:
            continue
        footing = set_foot(walker.ground, walker.build, Vec3(x, y, root.z + offset.z), yaw)
        if footing.roughness + SHIFT_COST * index < least_cost:
            best, least_cost = footing.hold, footing.roughness + SHIFT_COST * index
    if best.pitch > STEEPEST_FLAT_STAND:  # with its heel down, the ankle would be at its limit, and the knee would give
        return Foothold(rolled_ankle(walker.build, best, RAISED_HEEL_PITCH - best.pitch), yaw, RAISED_HEEL_PITCH)
    return best


@compiled
def close(walker: Walker) -> None:
    """Ends a walk: the rear foot comes up, and the hip stops just behind the front one, or at a goal about there."""
    gait, move, leg = walker.gait, walker.gait.move, walker.build.leg
    ahead, room = moves.course(gait), goals.room_ahead(walker)
    slack = room if tuning.CLOSING_SLACK[0] * leg <= room <= tuning.CLOSING_SLACK[1] * leg else 0.0
    place = gait.hip + ahead * (dot(gait.feet[gait.lead].hold.ankle - gait.hip, ahead) + slack - STAGGER * leg)
    slowing_s = 2 * length(level(place - gait.hip)) / max(length(level(gait.velocity)), 1e-3)
    move.ticks = moves.whole_ticks(clamp(slowing_s, tuning.CLOSING_TIME_RANGE_S[0], tuning.CLOSING_TIME_RANGE_S[1]))

    side = 1 - gait.lead
    move.lift_off = footfalls.lift_off(walker, side)
    if gait.backs:  # the foot that closes is the one in front
        gait.lead, move.feet[side].roll_peak = side, max(tuning.BACKWARD_PUSH_OFF / 2, move.feet[side].roll_from)
    else:
        move.feet[side].roll_peak = min(tuning.CLOSING_PUSH_OFF, move.feet[side].roll_from)
    step_to(walker, side, home(walker, senses.root_at(walker, place), side), place, tuning.CLOSING_LIFT)
    _rise_onto(walker, 1 - side)
    move.activity, gait.pace = Activity.WALK, 0.0


@compiled
def _rise_onto(walker: Walker, side: int) -> None:
    """Has that leg straighten by the middle of the move, and not only at its end."""
    move, build = walker.gait.move, walker.build
    hip = moves.hip_path(move, 0.5)
    joint = hip_joint(build, hip, move.yaw_to, side)
    headroom = hip_ceiling(joint, move.feet[side].end.ankle, tuning.CLOSING_REACH * build.leg) - hip.y
    move.bob = clamp(headroom, 0.0, tuning.HIGHEST_CLOSING_BOB * build.leg)


@compiled
def turn(walker: Walker, angle: float, walks_on: bool) -> None:
    """Plans a step of a turn by `angle`. The foot on the inside steps out first, while the other pivots on its heel.

    A large turn takes two steps. One who `walks_on` leaves the last of the turn to its first stride.
    """
    gait, move = walker.gait, walker.gait.move
    if walks_on:
        now = math.copysign(min(abs(angle) - tuning.TURN_IN_STRIDE, tuning.LARGEST_TURN), angle)
    else:
        now = angle if abs(angle) <= tuning.ONE_STEP_TURN else angle / 2
    goes_on = abs(move.spin_from) > 0
    gait.lead = LEFT if angle > 0 else RIGHT
    side = 1 - gait.last_stepped if goes_on else gait.lead
    if length(level(gait.feet[1 - side].hold.ankle - gait.hip)) > OUTSTRETCHED * walker.build.leg:
        side = 1 - side
    move.ticks = moves.whole_ticks(lerp(tuning.TURN_S[0], tuning.TURN_S[1], abs(now) / math.pi) * walker.tempo)
    move.lift_off = footfalls.lift_off(walker, side) / 2

    # The stepping foot goes most of the way to where it will finally stand.
    place = _shuffle_goal(walker)
    move.yaw_to, move.frontal_to = gait.yaw + lerp(now, angle, tuning.FOOT_LEADS_TURN), frontal_at(gait.yaw + angle)
    to = home(walker, senses.root_at(walker, place), side)
    move.yaw_to, move.turn_left = gait.yaw + now, angle - now
    move.frontal_to = lerp(gait.frontal, move.frontal_to, now / angle)
    move.spin_to = math.copysign(min(abs(now), abs(move.turn_left)), angle) / moves.seconds_of(move)
    move.feet[side].end = to
    footfalls.pivot(walker, 1 - side, toe_yaw(walker, 1 - side) - move.turn_left * tuning.FOOT_LAGS_TURN)
    step_to(walker, side, to, place, tuning.SHUFFLE_LIFT)
    move.bob = -tuning.TURN_DIP * walker.build.leg
    move.activity, gait.is_turning = Activity.TURN, True


@compiled
def shuffle(walker: Walker) -> None:
    """Moves whichever foot is further from its place. With both in place, the actor stands."""
    gait, move, leg = walker.gait, walker.gait.move, walker.build.leg
    move.frontal_to = frontal_at(gait.yaw)
    place = _shuffle_goal(walker)
    root, travel = senses.root_at(walker, place), level(place - gait.hip)
    homes = (home(walker, root, LEFT), home(walker, root, RIGHT))
    away = (_misfit(walker, LEFT, homes[LEFT]), _misfit(walker, RIGHT, homes[RIGHT]))
    if length(travel) <= tuning.ARRIVED_M and max(away) <= tuning.AT_HOME * leg and move.frontal_to == gait.frontal:
        move.spin_from, gait.is_turning = 0.0, False
        return

    # Between equals, the foot that leads the way goes first.
    leading = dot(homes[LEFT].ankle - homes[RIGHT].ankle, travel) / leg + 1e-4 * outward(gait.lead)
    side = LEFT if away[LEFT] + leading > away[RIGHT] else RIGHT
    move.ticks = moves.whole_ticks(tuning.SHUFFLE_S * walker.tempo)
    move.lift_off = footfalls.lift_off(walker, side) / 2
    step_to(walker, side, homes[side], place, tuning.SHUFFLE_LIFT)
    move.activity = Activity.TURN if gait.is_turning else Activity.WALK


@compiled
def step_to(walker: Walker, side: int, to: Foothold, place: Vec3, lift: float) -> None:
    """Sends one foot to a foothold, lifted by so many legs, and the hip to stand over `place`."""
    move = walker.gait.move
    move.feet[side].end = to
    footfalls.send(walker, side, lift * walker.build.leg)
    plan = move.feet[side]
    height = (max(plan.early_lift, plan.late_lift) + abs(to.ankle.y - plan.start.ankle.y)) / walker.build.leg
    if height > 2 * lift:  # the ground is in its way, and it takes its time
        move.ticks = max(
            move.ticks, moves.whole_ticks((tuning.QUICKEST_STEP_S + tuning.HIGH_STEP_S * height) * walker.tempo)
        )
    move.hip_to = moves.hip_over(walker, place, STANDING_REACH)
    moves.shed_excess_speed(move)


@compiled
def _misfit(walker: Walker, side: int, hold: Foothold) -> float:
    """How far a foot is from that foothold, at its ankle or at its toe."""
    now = walker.gait.feet[side].hold
    return max(length(hold.ankle - now.ankle), abs(hold.yaw - now.yaw) * walker.build.toe)


@compiled
def _shuffle_goal(walker: Walker) -> Vec3:
    """The goal, if it is near enough to shuffle to, and otherwise where the actor is."""
    hip, goal = walker.gait.hip, point_at(walker.orders.goal)
    is_near = walker.orders.speed > 0 and length(level(goal - hip)) <= tuning.SHUFFLE * walker.build.leg
    return at_height(goal, hip.y) if is_near else hip
