"""Starts a move, and plays one that is on the ground: the paths of the hip and the feet, and the turn."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.footing import Foothold, hip_ceiling, hip_joint, rolled_ankle
from stickstage.kinematics.solver.scalars import TINY, arch, hermite, lerp, smoothstep, wrap
from stickstage.kinematics.solver.vectors import UP, ZERO, Vec3, ahead_of, at_height, curve, length, level
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import footwork, tuning
from stickstage.services.locomotion.state import Activity, Gait, Move, Walker


@compiled
def begin(gait: Gait) -> None:
    """Clears the plan to one of standing still, for a planner to fill in."""
    move = gait.move
    gait.yaw = wrap(gait.yaw, 0.0)
    move.yaw_from = move.yaw_to = gait.yaw
    move.spin_from, move.spin_to, move.turn_left = move.spin_to, 0.0, 0.0
    clear(gait)


@compiled
def clear(gait: Gait) -> None:
    """Withdraws all of a plan but its turn."""
    move = gait.move
    move.activity, move.tick, move.ticks = Activity.STAND, 0, 0
    move.hip_from = move.hip_to = gait.hip
    move.velocity_from, move.velocity_to = gait.velocity, ZERO
    move.frontal_from = move.frontal_to = gait.frontal
    move.bob = move.bob_skew = move.slope = move.lift_off = move.pointing = move.hop = 0.0
    move.detour = ZERO
    move.toe_off = 1.0
    for side in range(2):
        foot, plan = gait.feet[side], move.feet[side]
        foot.hold = Foothold(foot.hold.ankle, wrap(foot.hold.yaw, gait.yaw), foot.hold.pitch)
        plan.start = plan.end = foot.hold
        plan.swings = plan.ends_aloft = False
        plan.tangent, plan.early_lift, plan.late_lift = ZERO, 0.0, 0.0
        plan.roll_from, plan.roll_tangent, plan.roll_peak, plan.roll_to = foot.roll, 0.0, 0.0, 0.0
        plan.roll_rest = 0.0


@compiled
def whole_ticks(seconds: float) -> int:
    return max(round(seconds * TICK_RATE), 1)


@compiled
def seconds_of(move: Move) -> float:
    return move.ticks / TICK_RATE


@compiled
def share_done(move: Move) -> float:
    return move.tick / move.ticks if move.ticks else 1.0


@compiled
def course(gait: Gait) -> Vec3:
    """The way that the next step goes."""
    return ahead_of(gait.move.yaw_to) * (-1.0 if gait.backs else 1.0)


@compiled
def shed_excess_speed(move: Move) -> None:
    """A hip that entered a move too fast for its length would overshoot and swing back."""
    most = 3 * length(level(move.hip_to - move.hip_from)) / seconds_of(move)
    move.velocity_from = move.velocity_from * min(1.0, most / (length(level(move.velocity_from)) + TINY))


@compiled
def hip_path(move: Move, done: float) -> Vec3:
    seconds = seconds_of(move)
    return curve(move.hip_from, move.velocity_from * seconds, move.hip_to, move.velocity_to * seconds, done)


@compiled
def yaw_at(move: Move, done: float) -> float:
    seconds = seconds_of(move)
    return hermite(move.yaw_from, move.spin_from * seconds, move.yaw_to, move.spin_to * seconds, done)


@compiled
def follow(walker: Walker) -> None:
    """Puts an actor on the ground where its move has it at the present tick."""
    move, done = walker.gait.move, share_done(walker.gait.move)
    follow_hip(walker, hip_path(move, done) + UP * (arch(done) * (move.bob + move.bob_skew * (2 * done - 1))))


@compiled
def follow_hip(walker: Walker, hip: Vec3) -> None:
    """As `follow`, for a hip that has a path of its own."""
    gait, move, done = walker.gait, walker.gait.move, share_done(walker.gait.move)
    turn_body(gait, done)
    for side in range(2):
        footwork.put(gait.feet[side], footwork.hold_at(walker, side, done), footwork.roll_at(move, side, done))
    put_hip(gait, within_reach_of_the_ground(walker, hip))


@compiled
def turn_body(gait: Gait, done: float) -> None:
    move = gait.move
    gait.yaw, gait.frontal = yaw_at(move, done), lerp(move.frontal_from, move.frontal_to, smoothstep(done))


@compiled
def put_hip(gait: Gait, hip: Vec3) -> None:
    gait.hip, gait.velocity = hip, (hip - gait.hip) * float(TICK_RATE)


@compiled
def within_reach_of_the_ground(walker: Walker, hip: Vec3) -> Vec3:
    """A walker's hip gives way to the legs that it stands on."""
    gait, build, y = walker.gait, walker.build, hip.y
    for side in range(2):
        if not gait.move.feet[side].swings:
            ankle = rolled_ankle(build, gait.feet[side].hold, gait.feet[side].roll)
            y = min(y, hip_ceiling(hip_joint(build, hip, gait.yaw, side), ankle, tuning.FULL_REACH * build.leg))
    return at_height(hip, y)


@compiled
def hip_over(walker: Walker, place: Vec3, reach: float) -> Vec3:
    """The hip at the move's end, over `place` and as high as both legs allow. `reach` is in legs."""
    return at_height(place, min(ceiling_at_end(walker, place, 0, reach), ceiling_at_end(walker, place, 1, reach)))


@compiled
def ceiling_at_end(walker: Walker, place: Vec3, side: int, reach: float) -> float:
    """The highest that the hip can be over `place`, with that foot as it is at the move's end."""
    move, build = walker.gait.move, walker.build
    ankle = rolled_ankle(build, move.feet[side].end, move.feet[side].roll_to)
    return hip_ceiling(hip_joint(build, place, move.yaw_to, side), ankle, reach * build.leg)
