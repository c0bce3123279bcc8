"""Leaps made in stride: a runner springs from one foot, and lands on the other to run on."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.scalars import TINY, clamp
from stickstage.kinematics.solver.vectors import ahead_of, at_height, dot, length, level
from stickstage.services.locomotion import footwork, moves
from stickstage.services.locomotion import tuning as gait_tuning
from stickstage.services.locomotion.leaping import flight, leaps, tuning
from stickstage.services.locomotion.running import bounds, swings
from stickstage.services.locomotion.running.swings import Key, Leg, Pelvis
from stickstage.services.locomotion.state import Activity, Walker
from stickstage.services.locomotion.stepping import goals


@compiled
def is_due(walker: Walker) -> bool:
    """Whether its last step has put a foot on the place to leap from."""
    is_there = abs(goals.room_ahead(walker)) <= gait_tuning.CLOSING_SLACK[1] * walker.build.leg
    return is_there and goals.leaps_on(walker) and walker.gait.pace > 0


@compiled
def leaping_speed(walker: Walker) -> float:
    """The hip's, sideways. It covers less than the leap does, since it leaves ahead of a foot and lands behind one."""
    vault, goal = walker.orders.vault, walker.orders.goal
    across, seconds = abs(vault.x - goal.x), flight.flight_time(vault.y - goal.y, vault.clearance)
    least_flown = across - 2 * tuning.LONGEST_LAUNCH_REACH * walker.build.leg
    return max(across / (seconds + 2 * tuning.LAUNCH_REACH_S * walker.tempo), least_flown / seconds)


@compiled
def spring(walker: Walker) -> None:
    """Plans the push from the front foot, while the other knee is driven up."""
    gait, move, ahead = walker.gait, walker.gait.move, ahead_of(walker.gait.yaw)
    standing, free = gait.lead, 1 - gait.lead
    gait.leap, gait.lead = walker.orders.vault, free
    travel = dot(gait.feet[standing].hold.ankle - gait.hip, ahead)
    speed = leaping_speed(walker)
    # A sprinter's foot is left further behind, so that it has time to push.
    hurried = min(speed * tuning.SPRING_S[0] * walker.tempo - travel, tuning.LONGEST_SPRING_REACH * walker.build.leg)
    travel += max(leaps.launch_reach(walker, speed), hurried)
    move.feet[standing].roll_to = tuning.TAKE_OFF_ROLL
    place = gait.hip + ahead * travel
    move.hip_to = at_height(place, moves.ceiling_at_end(walker, place, standing, tuning.TAKE_OFF_REACH))
    move.velocity_to = leaps.launch_velocity(walker, move.hip_to)

    passing_s = 2 * abs(travel) / (length(level(gait.velocity + move.velocity_to)) + TINY)
    move.ticks = moves.whole_ticks(
        clamp(passing_s, tuning.SPRING_S[0] * walker.tempo, tuning.SPRING_S[1] * walker.tempo)
    )
    moves.shed_excess_speed(move)
    swings.carry_on(walker, free)
    move.activity, move.feet[free].ends_aloft = Activity.CROUCH, True
    for tick in range(1, move.ticks + 1):
        done = tick / move.ticks
        swings.lift_clear(
            walker, free, Pelvis(moves.hip_path(move, done), move.yaw_to), _driven_leg(walker, done), done
        )


@compiled
def choose_landing(walker: Walker) -> None:
    """At the launch. One who has further to run, a soft landing and room for its knees keeps its pace."""
    gait, move, orders, leg = walker.gait, walker.gait.move, walker.orders, walker.build.leg
    way = ahead_of(gait.yaw).x
    runs_on = orders.speed > 0 and orders.runs and (orders.goal.x - gait.leap.x) * way > tuning.VAULT_ONWARD * leg
    runs_on = runs_on and -move.velocity_to.y < tuning.HARDEST_VAULT_M_S * walker.tempo
    for beyond in tuning.KNEE_ROOM:
        rise = surface(walker.ground, gait.leap.x + way * beyond * leg, move.hip_to.y + leg).y - gait.leap.y
        runs_on = runs_on and rise < gait_tuning.HUMP * leg
    gait.pace = length(level(move.velocity_to)) if runs_on else 0.0
    if runs_on:
        move.feet[1 - gait.lead].ends_aloft = True


@compiled
def follow_spring(walker: Walker) -> None:
    """Puts an actor where its spring has it at the present tick."""
    gait, move, done = walker.gait, walker.gait.move, moves.share_done(walker.gait.move)
    standing = 1 - gait.lead
    footwork.put(gait.feet[standing], move.feet[standing].start, bounds.roll_at(move, standing, done))
    hip = moves.within_reach_of_the_ground(walker, moves.hip_path(move, done))
    swings.put(walker, gait.lead, Pelvis(hip, gait.yaw), _driven_leg(walker, done), done)
    moves.put_hip(gait, hip)


@compiled
def _driven_leg(walker: Walker, done: float) -> Leg:
    """The free knee is thrown up and forward, and is still rising at the launch."""
    spring_s, start = moves.seconds_of(walker.gait.move), swings.first_key(walker, walker.gait.lead)
    seconds = max(spring_s, tuning.DRIVES_IN_S * walker.tempo)
    pose = Leg(tuning.DRIVEN_LEG[0], tuning.DRIVEN_LEG[1], tuning.POINTED_TOES, 0.0)
    end = Key(pose, Leg((pose.thigh - start.pose.thigh) / seconds / 2, 0.0, 0.0, 0.0))
    return swings.between(start, end, seconds, done * spring_s / seconds)
