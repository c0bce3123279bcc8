"""Leaps made in stride: a runner springs from one foot, and lands on the other to run on."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.footing import Foothold, hip_joint
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp
from stickstage.kinematics.solver.vectors import UP, ZERO, ahead_of, at_height, curve, dot, length, level
from stickstage.services.locomotion import footwork, moves, tuning
from stickstage.services.locomotion.leaping import leaps
from stickstage.services.locomotion.leaping import tuning as leap_tuning
from stickstage.services.locomotion.planning import pacing
from stickstage.services.locomotion.running import tuning as run_tuning
from stickstage.services.locomotion.state import Activity, Walker


@compiled
def is_due(walker: Walker) -> bool:
    """Whether its last step has put a foot on the place to leap from."""
    is_there = abs(pacing.room_ahead(walker)) <= tuning.CLOSING_SLACK[1] * walker.build.leg
    return is_there and pacing.leaps_on(walker) and walker.gait.pace > 0


@compiled
def spring(walker: Walker) -> None:
    """Plans the push from the front foot, while the other knee is driven up."""
    gait, move, ahead = walker.gait, walker.gait.move, ahead_of(walker.gait.yaw)
    standing, free = gait.lead, 1 - gait.lead
    gait.leap, gait.lead = walker.orders.vault, free
    travel = dot(gait.feet[standing].hold.ankle - gait.hip, ahead)
    travel += leaps.launch_reach(walker, pacing.leaping_speed(walker))
    move.feet[standing].roll_to = leap_tuning.TAKE_OFF_ROLL
    place = gait.hip + ahead * travel
    move.hip_to = at_height(place, moves.ceiling_at_end(walker, place, standing, leap_tuning.TAKE_OFF_REACH))
    move.velocity_to = leaps.launch_velocity(walker, move.hip_to)

    passing_s = 2 * abs(travel) / (length(level(gait.velocity + move.velocity_to)) + TINY)
    move.ticks = moves.whole_ticks(
        clamp(passing_s, leap_tuning.SPRING_S[0] * walker.tempo, leap_tuning.SPRING_S[1] * walker.tempo)
    )
    moves.shed_excess_speed(move)
    plan = move.feet[free]
    plan.swings, plan.end = True, _from_hip(walker, free, leap_tuning.DRIVEN_FOOT)
    plan.tangent = (gait.feet[free].velocity - move.velocity_from) * moves.seconds_of(move)
    plan.roll_peak, plan.roll_to = plan.roll_from, leap_tuning.LANDING_ROLL
    move.activity = Activity.CROUCH


@compiled
def choose_landing(walker: Walker) -> None:
    """At the launch. One who has further to run, a soft landing and room for its knees keeps its pace."""
    gait, move, orders, leg = walker.gait, walker.gait.move, walker.orders, walker.build.leg
    way = ahead_of(gait.yaw).x
    runs_on = orders.speed > 0 and orders.runs and (orders.goal.x - gait.leap.x) * way > leap_tuning.VAULT_ONWARD * leg
    runs_on = runs_on and -move.velocity_to.y < leap_tuning.HARDEST_VAULT_M_S * walker.tempo
    for beyond in leap_tuning.KNEE_ROOM:
        rise = surface(walker.ground, gait.leap.x + way * beyond * leg, move.hip_to.y + leg).y - gait.leap.y
        runs_on = runs_on and rise < tuning.HUMP * leg
    gait.pace = length(level(move.velocity_to)) if runs_on else 0.0
    if runs_on:
        trailing = move.feet[1 - gait.lead]
        trailing.end, trailing.roll_to = (
            _from_hip(walker, 1 - gait.lead, leap_tuning.TRAILED_FOOT),
            run_tuning.RUN_PUSH_OFF,
        )
        move.feet[gait.lead].swings, move.toe_off = True, 0.0


@compiled
def driven_foot(walker: Walker) -> Foothold:
    """During the spring, the free foot keeps pace with the hip, which is faster than any swing."""
    gait, move, done = walker.gait, walker.gait.move, moves.share_done(walker.gait.move)
    plan, stance = move.feet[gait.lead], move.feet[1 - gait.lead].start.ankle
    start, end = plan.start.ankle - move.hip_from, plan.end.ankle - move.hip_to
    ankle = gait.hip + curve(start, plan.tangent, end, ZERO, done)
    lowest = lerp(min(plan.start.ankle.y, stance.y), stance.y, done)
    return footwork.turned(plan, at_height(ankle, max(ankle.y, lowest)), done)


@compiled
def _from_hip(walker: Walker, side: int, offset: tuple[float, float]) -> Foothold:
    """A foot that is so many legs ahead of and above its hip, at the move's end."""
    move, build = walker.gait.move, walker.build
    joint = hip_joint(build, move.hip_to, move.yaw_to, side)
    return Foothold(joint + (ahead_of(move.yaw_to) * offset[0] + UP * offset[1]) * build.leg, move.yaw_to, 0.0)
