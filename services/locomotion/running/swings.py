"""A leg that is off the ground. It is posed by its angles, as an animator would, so a knee neither snaps nor whips.

A `Swing` goes from how the leg left the ground, by way of a key pose, to how it must land. Its foot is then lifted
over whatever terrain is in its way.
"""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.feet import roll_shift, sole_offset
from stickstage.kinematics.solver.footing import Foothold, hip_joint, rolled_ankle
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.scalars import TINY, arccos, arcsin, clamp, hermite, lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import UP, ZERO, Vec3, ahead_of, dot, left_of, length
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import footwork, moves
from stickstage.services.locomotion.running import tuning
from stickstage.services.locomotion.state import Activity, FootMove, Walker

OVERSHOOT = 4 / 27  # `coast` goes as far as its first rate would take it in this share of its time
STEEPEST_TANGENT = 2.2  # of a cubic, as a multiple of its mean slope, beyond which it would hardly move at its far end


class Leg(NamedTuple):
    """In radians, or as a rate, in radians a second."""

    thigh: float  # forward from hanging
    knee: float  # from straight
    toes: float  # pointed down from square to the shin
    aside: float  # of the whole leg, to the body's left


STILL = Leg(0.0, 0.0, 0.0, 0.0)


class Key(NamedTuple):
    pose: Leg
    rate: Leg


class Hold(NamedTuple):
    """The shares of a swing between which a joint rests in its key pose."""

    arrives: float
    leaves: float


class Swing(NamedTuple):
    """The thigh and the knee each come to rest in the `middle` pose, at their own times."""

    start: Key
    middle: Leg
    end: Key
    thigh: Hold
    knee: Hold
    seconds: float


class Pelvis(NamedTuple):
    hip: Vec3
    yaw: float


@compiled
def leg_on(walker: Walker, side: int, pelvis: Pelvis, hold: Foothold, roll: float) -> Leg:
    """The pose of a leg whose foot has rolled so far on that foothold."""
    build = walker.build
    offset = rolled_ankle(build, hold, roll) - hip_joint(build, pelvis.hip, pelvis.yaw, side)
    knee = 2 * arccos(length(offset) / build.leg)
    thigh = math.atan2(dot(offset, ahead_of(pelvis.yaw)), -offset.y) + knee / 2
    aside = arcsin(dot(offset, left_of(pelvis.yaw)) / (length(offset) + TINY))
    return Leg(thigh, knee, thigh - knee - hold.pitch - roll, aside)


@compiled
def key_after(before: Leg, pose: Leg) -> Key:
    """A pose, with the rate of a leg that was in another a tick before."""
    thigh, knee = pose.thigh - before.thigh, pose.knee - before.knee
    toes, aside = pose.toes - before.toes, pose.aside - before.aside
    return Key(pose, Leg(thigh * TICK_RATE, knee * TICK_RATE, toes * TICK_RATE, aside * TICK_RATE))


@compiled
def carry_on(walker: Walker, side: int) -> None:
    """Has a foot begin the planned move at the speed that it has, for `first_key`."""
    foot, plan, seconds = walker.gait.feet[side], walker.gait.move.feet[side], moves.seconds_of(walker.gait.move)
    plan.swings, plan.tangent, plan.roll_tangent = True, foot.velocity * seconds, foot.roll_rate * seconds


@compiled
def first_key(walker: Walker, side: int) -> Key:
    """A leg as the move begins."""
    move, plan = walker.gait.move, walker.gait.move.feet[side]
    pelvis = Pelvis(move.hip_from - move.velocity_from * (1 / TICK_RATE), move.yaw_from)
    hold = Foothold(plan.start.ankle - plan.tangent * (1 / move.ticks), plan.start.yaw, plan.start.pitch)
    rolling = plan.roll_tangent if length(plan.tangent) > 0 else 0.0  # toes that flipped off the ground would flick
    before = leg_on(walker, side, pelvis, hold, plan.roll_from - rolling / move.ticks)
    return key_after(before, leg_on(walker, side, Pelvis(move.hip_from, move.yaw_from), plan.start, plan.roll_from))


@compiled
def landing_key(walker: Walker, side: int, pawing: float) -> Key:
    """A leg as the move ends. It is being drawn back at the share `pawing` of the speed that would hold it still."""
    move, plan = walker.gait.move, walker.gait.move.feet[side]
    earlier = Pelvis(move.hip_to - move.velocity_to * (pawing / TICK_RATE), move.yaw_to)
    pose = leg_on(walker, side, Pelvis(move.hip_to, move.yaw_to), plan.end, plan.roll_to)
    return key_after(leg_on(walker, side, earlier, plan.end, plan.roll_to), pose)


@compiled
def mixed(start: Leg, end: Leg, share: float) -> Leg:
    thigh, knee = lerp(start.thigh, end.thigh, share), lerp(start.knee, end.knee, share)
    return Leg(thigh, knee, lerp(start.toes, end.toes, share), lerp(start.aside, end.aside, share))


@compiled
def coast(rate: float, seconds: float, lasting: float) -> float:
    """How far something has gone that set off at `rate`, and is back and at rest once `lasting` seconds are over."""
    return rate * seconds * max(1 - seconds / lasting, 0.0) ** 2


@compiled
def between(start: Key, end: Key, seconds: float, share: float) -> Leg:
    """The pose at a share of the way from one key straight to another."""
    a, ra, b, rb = start.pose, _unlocked(start, 1.0).rate, end.pose, _unlocked(end, -1.0).rate
    return Leg(
        _ease(a.thigh, ra.thigh, b.thigh, rb.thigh, seconds, share),
        _ease(a.knee, ra.knee, b.knee, rb.knee, seconds, share),
        _ease(a.toes, ra.toes, b.toes, rb.toes, seconds, share),
        _ease(a.aside, ra.aside, b.aside, rb.aside, seconds, share),
    )


@compiled
def pose_at(swing: Swing, share: float) -> Leg:
    thigh, knee = _by_the_middle(swing, swing.thigh, share), _by_the_middle(swing, swing.knee, share)
    return Leg(thigh.thigh, knee.knee, knee.toes, thigh.aside)


@compiled
def _by_the_middle(swing: Swing, hold: Hold, share: float) -> Leg:
    middle, arrives, leaves = Key(swing.middle, STILL), hold.arrives, hold.leaves
    if share < arrives:
        return between(swing.start, middle, swing.seconds * arrives, share / arrives)
    return between(middle, swing.end, swing.seconds * (1 - leaves), share_of(share, leaves, 1.0))


@compiled
def _ease(start: float, start_rate: float, end: float, end_rate: float, seconds: float, share: float) -> float:
    """A cubic between two angles. Any speed that would make it overshoot is soon lost instead."""
    steepest, lasting = STEEPEST_TANGENT * (end - start) / seconds, min(tuning.COASTING_S, seconds)
    first = clamp(start_rate, min(steepest, 0.0), max(steepest, 0.0))
    last = clamp(end_rate, min(steepest, 0.0), max(steepest, 0.0))
    spare = coast(start_rate - first, share * seconds, lasting) - coast(end_rate - last, (1 - share) * seconds, lasting)
    return hermite(start, first * seconds, end, last * seconds, share) + spare


@compiled
def _unlocked(key: Key, way: float) -> Key:
    """A key at the start (`way` 1) or the end (-1) of a swing, with its knee slowed so that it cannot lock.

    The line from the hip to the ankle turns as fast as it did, and so does the foot.
    """
    fastest = max(key.pose.knee - tuning.STRAIGHTEST_KNEE, 0.0) / (OVERSHOOT * tuning.COASTING_S)
    rate, excess = key.rate, way * min(way * key.rate.knee + fastest, 0.0)
    return Key(key.pose, Leg(rate.thigh - excess / 2, rate.knee - excess, rate.toes + excess / 2, rate.aside))


@compiled
def put(walker: Walker, side: int, pelvis: Pelvis, leg: Leg, share: float) -> None:
    """Puts a foot where that pose has it, with the lift that is planned for that share of its swing."""
    plan, foot = walker.gait.move.feet[side], _foot(walker, side, pelvis, leg, share)
    flat = footwork.turned(plan, ZERO, share)
    roll = foot.pitch - flat.pitch
    ankle = foot.ankle - roll_shift(walker.build, flat.yaw, flat.pitch, roll)
    footwork.put(walker.gait.feet[side], Foothold(ankle, flat.yaw, flat.pitch), roll)


@compiled
def lift_clear(walker: Walker, side: int, pelvis: Pelvis, leg: Leg, share: float) -> float:
    """Adds to a foot's planned lift, so that it clears the terrain at that share of its swing.

    Returns the metres by which the leg is still inside it. Shares are to be given in order.
    """
    plan = walker.gait.move.feet[side]
    highest = min(tuning.LIFT_PER_S * moves.seconds_of(walker.gait.move), tuning.HIGHEST_LIFT) * walker.build.leg
    midway = share if plan.ends_aloft else 4 * share * (1 - share)
    if share < 0.5 and walker.gait.move.activity != Activity.FLY and length(plan.tangent) > 0:
        midway = max(midway, tuning.UNDER_WAY)
    margin = tuning.CLEARANCE * walker.build.leg * midway
    short = _short_of_clearing(walker, _foot(walker, side, pelvis, leg, share), pelvis.hip.y, midway) + margin
    kneeling = _knee_inside(walker, side, pelvis, leg)  # which no lift can help
    if short <= TINY:
        return kneeling
    early, late = _lift_profiles(plan, leg, share)
    if early >= late:
        more = min(short / (early + TINY), highest - plan.early_lift)
        plan.early_lift += more
    else:
        more = min(short / late, highest - plan.late_lift)
        plan.late_lift += more
    return max(short - margin - more * max(early, late), kneeling)


@compiled
def _knee_inside(walker: Walker, side: int, pelvis: Pelvis, leg: Leg) -> float:
    build = walker.build
    thigh = (ahead_of(pelvis.yaw) * math.sin(leg.thigh) - UP * math.cos(leg.thigh)) * build.thigh
    knee = hip_joint(build, pelvis.hip, pelvis.yaw, side) + thigh
    return max(surface(walker.ground, knee.x, pelvis.hip.y).y + build.knee_radius - knee.y, 0.0)


@compiled
def _lift_profiles(plan: FootMove, leg: Leg, share: float) -> tuple[float, float]:
    """The shares of its early and its late lift that a foot has. One that is close under the hip can go no higher."""
    room = smoothstep(share_of(math.cos(leg.knee / 2), tuning.FOLDED_LEG[0], tuning.FOLDED_LEG[1]))
    if plan.ends_aloft:
        return room * (1 - (1 - share) ** 3), 0.0
    return room * footwork.lift_profile(share), room * footwork.lift_profile(1 - share)


@compiled
def _foot(walker: Walker, side: int, pelvis: Pelvis, leg: Leg, share: float) -> Foothold:
    """The ankle itself, and the yaw and the pitch that the foot has."""
    build, plan, line = walker.build, walker.gait.move.feet[side], leg.thigh - leg.knee / 2
    in_plane = ahead_of(pelvis.yaw) * math.sin(line) - UP * math.cos(line)
    direction = in_plane * math.cos(leg.aside) + left_of(pelvis.yaw) * math.sin(leg.aside)
    ankle = hip_joint(build, pelvis.hip, pelvis.yaw, side) + direction * (build.leg * math.cos(leg.knee / 2))
    early, late = _lift_profiles(plan, leg, share)
    lift = plan.early_lift * early + plan.late_lift * late
    return Foothold(ankle + UP * lift, footwork.turned(plan, ZERO, share).yaw, leg.thigh - leg.knee - leg.toes)


@compiled
def _short_of_clearing(walker: Walker, foot: Foothold, ceiling: float, midway: float) -> float:
    """How far a sole is below the terrain. Away from `midway`, its toes may bend to lie on the ground."""
    build, ground = walker.build, walker.ground
    heel = foot.ankle + sole_offset(build, foot.yaw, foot.pitch, -build.heel)
    ball = foot.ankle + sole_offset(build, foot.yaw, foot.pitch, build.ball)
    toe = foot.ankle + sole_offset(build, foot.yaw, foot.pitch, build.toe)
    toe_y = lerp(max(toe.y, ball.y + (build.toe - build.ball) / 2), toe.y, min(2 * midway, 1.0))
    short = max(surface(ground, heel.x, ceiling).y - heel.y, surface(ground, ball.x, ceiling).y - ball.y)
    for aside in (-1.0, 1.0):
        beside = aside * tuning.CLEARANCE * build.leg * midway
        short = max(short, surface(ground, toe.x + beside, ceiling).y - toe_y)
        short = max(short, surface(ground, foot.ankle.x + beside, ceiling).y - foot.ankle.y)
    return short
