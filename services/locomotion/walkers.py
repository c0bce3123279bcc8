"""The ways in to locomotion's compiled code: placing actors, and moving them all on by a tick."""

import math
from enum import IntEnum
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many, Record, numbers_of
from stickstage.kinematics.geometry.arcs import FALL_OUT_M, HARD_LANDING_M_S
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.controls import Drive, frontal_at
from stickstage.kinematics.solver.footing import Foothold
from stickstage.kinematics.solver.ground import Ground, at_depth
from stickstage.kinematics.solver.vectors import UP, ZERO, Vec3, ahead_of
from stickstage.kinematics.stance import STANDING_REACH
from stickstage.protocol.columns import Motion
from stickstage.services.locomotion import bearing, drive, moves, posture, tuning
from stickstage.services.locomotion.balancing import legs, upsets
from stickstage.services.locomotion.balancing import posture as balancing
from stickstage.services.locomotion.balancing.state import Balance
from stickstage.services.locomotion.leaping import flight, leaps, squats, vaults
from stickstage.services.locomotion.planning import planner
from stickstage.services.locomotion.running import bounds, skids
from stickstage.services.locomotion.state import (
    NO_LEAP,
    Activity,
    Clock,
    Gait,
    Orders,
    Point,
    Posture,
    Springs,
    Walker,
    walker_of,
)
from stickstage.services.locomotion.stepping import senses, stands
from stickstage.services.locomotion.styling import mixing
from stickstage.services.locomotion.styling.table import Styles
from stickstage.services.locomotion.walking import hops, standing
from stickstage.services.locomotion.walking import posture as walking

_MOTION_OF = {
    Activity.STAND: Motion.STANDING,
    Activity.WALK: Motion.WALKING,
    Activity.RUN: Motion.RUNNING,
    Activity.TURN: Motion.TURNING,
    Activity.BOUND: Motion.RUNNING,
    Activity.SKID: Motion.RUNNING,
    Activity.STAGGER: Motion.POSED,
    Activity.CROUCH: Motion.POSED,
    Activity.FLY: Motion.AIRBORNE,
    Activity.LAND: Motion.LANDING,
    Activity.LOST: Motion.AIRBORNE,
}
_MOTIONS = tuple(int(_MOTION_OF[activity]) for activity in Activity)
_RUNNING = int(Motion.RUNNING)


class Placing(IntEnum):
    STAYS = 0
    SPAWNS = 1  # on the ground, in exactly its spawn pose
    SPAWNS_ALOFT = 2
    RELOCATES = 3  # it keeps its posture, and turns by the cue's yaw


class Cue(Record):
    """What is to happen to an actor in this call. The `root` and `yaw` are for one that is being placed."""

    is_animated: bool
    is_creature: bool  # `creatures/` moves it instead
    placing: Placing
    root: Vec3
    yaw: float


class Touchdown(IntEnum):
    """How a flight ends: on its feet, too hard for them, or far below the world. Or it has gone over an edge."""

    NONE = 0
    LANDED = 1
    CRASHED = 2
    LOST = 3
    TOPPLED = 4


class Footfall(NamedTuple):
    """Where a runner's step will land, and how fast it will then be going. Both are 0 for one who does not run."""

    x: float
    m_s: float


class Report(Record):
    """What others are told of an actor. Most fields are the columns of their names."""

    root: Point
    depth: float
    motion: int
    style: int
    facing: float
    footfall: Footfall
    is_standing: bool
    is_busy: bool
    touchdown: Touchdown
    impact_speed: float


class Walkers(NamedTuple):
    """A row of each for every actor."""

    builds: Many[Build]
    orders: Many[Orders]
    cues: Many[Cue]
    gaits: Many[Gait]
    springs: Many[Springs]
    balances: Many[Balance]
    drives: Many[Drive]
    reports: Many[Report]


@kernel
def move_all(
    walkers: Walkers, styles: Styles, ground: Ground, clock: Clock, time_passes: bool, targets: Many[Posture]
) -> None:
    """Places those who have that cue, and moves the animated on by a tick. `targets` is room for one posture."""
    for row in range(len(walkers.gaits)):
        cue, springs, report = walkers.cues[row], walkers.springs[row], walkers.reports[row]
        if cue.is_creature:
            continue
        z = walkers.gaits[row].hip.z if cue.placing == Placing.STAYS else cue.root.z
        style = mixing.style_of(styles, walkers.orders[row], springs.posture.stillness, clock.seconds)
        walker = walker_of(walkers.gaits[row], walkers.builds[row], walkers.orders[row], at_depth(ground, -z), style)
        balance = walkers.balances[row]
        if balance.is_upset and (cue.placing != Placing.STAYS or not cue.is_animated):
            upsets.forget(balance, cue.is_animated and cue.placing == Placing.RELOCATES)
        if cue.placing != Placing.STAYS:
            place(walker, springs, cue)
        if cue.placing == Placing.RELOCATES and not cue.is_animated:  # it will be at rest by the time that it is up
            _aim_posture(walker, balance, springs, springs.posture, clock)
        if cue.is_animated and time_passes and walker.gait.move.activity != Activity.LOST:
            if balance.is_upset:
                upsets.advance(walker, balance, springs, walkers.drives[row])
            advance(walker, balance, springs, targets[0], clock)
            report.touchdown, report.impact_speed = _touch_down(walker, balance), abs(walker.gait.move.velocity_to.y)
        drive.fill(walker, springs.posture, walkers.drives[row])
        if balance.is_upset:
            upsets.pose(walker, balance, walkers.drives[row].controls, time_passes)
        _report(walker, cue.is_animated, report)
        report.style = mixing.shown_style(walker.orders, style, report.is_busy, clock.seconds) * cue.is_animated


@compiled
def place(walker: Walker, springs: Springs, cue: Cue) -> None:
    """Stands an actor at its cue's root, or hangs it in the air there."""
    gait, move = walker.gait, walker.gait.move
    if cue.placing == Placing.RELOCATES:
        gait.yaw += cue.yaw
        planner.lead_with_front_foot(gait, gait.yaw)
    else:
        gait.yaw, gait.lead, gait.turns_upstage = cue.yaw, 0, ahead_of(cue.yaw).x == -1
    gait.velocity, gait.frontal, gait.leap, gait.backs = ZERO, frontal_at(gait.yaw), NO_LEAP, False
    gait.pace = move.spin_to = 0.0
    moves.begin(gait)
    for side in range(2):
        hold = stands.home(walker, cue.root, side)
        if cue.placing == Placing.SPAWNS_ALOFT:
            ankle = cue.root + stands.stance_offset(walker, side) + UP * walker.build.ankle_height
            hold = Foothold(ankle, hold.yaw, 0.0)
        foot = gait.feet[side]
        foot.hold, foot.velocity, foot.roll, foot.roll_rate, move.feet[side].end = hold, ZERO, 0.0, 0.0, hold
    gait.hip = moves.hip_over(walker, cue.root, STANDING_REACH)
    moves.begin(gait)
    senses.look_around(walker)

    if cue.placing != Placing.RELOCATES:
        posture.follow_legs(walker, springs.posture)
    for index in range(len(numbers_of(springs.rate))):
        numbers_of(springs.rate)[index] = 0.0
    if cue.placing == Placing.SPAWNS_ALOFT:
        leaps.fall(walker, cue.root)


@compiled
def advance(walker: Walker, balance: Balance, springs: Springs, target: Posture, clock: Clock) -> None:
    gait, move = walker.gait, walker.gait.move
    if planner.is_due(walker):
        planner.plan(walker)

    move.tick = min(move.tick + 1, move.ticks)
    if move.activity == Activity.FLY:
        flight.follow(walker)
    elif move.activity == Activity.CROUCH and gait.pace > 0:
        vaults.follow_spring(walker)
    elif move.activity >= Activity.CROUCH:
        squats.follow(walker)
    elif move.activity == Activity.BOUND:
        bounds.follow(walker)
    elif move.activity == Activity.SKID:
        skids.follow(walker)
    elif move.activity == Activity.STAGGER:
        legs.follow(walker, balance)
    elif move.hop:
        hops.follow(walker)
    else:
        moves.follow(walker)

    _aim_posture(walker, balance, springs, target, clock)
    posture.settle(springs, target, walker.tempo)


@compiled
def _aim_posture(walker: Walker, balance: Balance, springs: Springs, target: Posture, clock: Clock) -> None:
    posture.follow_legs(walker, target)
    walking.trail_hands(walker, springs, target)
    bearing.wear_style(walker, target, clock)
    target.head_lean += tuning.HEAD_WITH_LEAN * target.lean
    bearing.twist(walker, target)
    if walker.orders.gazing:
        bearing.look(walker, target)
    if balance.is_upset:
        balancing.take_over(walker, balance, target)
    posture.lean_clear_of_walls(walker, target)
    standing.idle(walker, target, clock)


@compiled
def _touch_down(walker: Walker, balance: Balance) -> Touchdown:
    gait, move = walker.gait, walker.gait.move
    if upsets.has_gone_over(walker, balance):
        return Touchdown.TOPPLED
    if move.activity != Activity.FLY:
        return Touchdown.NONE
    has_ground = min(move.feet[0].end.ankle.y, move.feet[1].end.ankle.y) > walker.ground.lowest - FALL_OUT_M / 2
    if has_ground and abs(move.velocity_to.y) > HARD_LANDING_M_S:
        # A crash is called a tick early, so that the ragdoll meets the ground with all of its speed.
        return Touchdown.CRASHED if move.tick >= move.ticks - 1 else Touchdown.NONE
    if move.tick < move.ticks:
        return Touchdown.NONE
    if has_ground:
        return Touchdown.LANDED
    gait.velocity = ZERO
    moves.begin(gait)
    move.activity = Activity.LOST
    return Touchdown.LOST


@compiled
def _report(walker: Walker, is_animated: bool, report: Report) -> None:
    gait, move = walker.gait, walker.gait.move
    is_aloft = move.activity == Activity.FLY or move.activity == Activity.LOST
    # In the air, the root is where the ground would be.
    report.root = Point(gait.hip.x, senses.sole_level(walker) if is_aloft else senses.root_at(walker, gait.hip).y)
    report.depth, report.motion = -gait.hip.z, _MOTIONS[move.activity if is_animated else 0]
    if is_animated and move.hop:  # a gait with flight counts as a run
        report.motion = _RUNNING
    runs = is_animated and (move.activity == Activity.BOUND or move.activity == Activity.RUN)
    report.footfall = Footfall(move.feet[gait.lead].end.ankle.x, gait.pace) if runs else Footfall(0.0, 0.0)
    report.is_standing = is_animated and move.activity == Activity.STAND
    report.is_busy = is_animated and move.activity != Activity.STAND and move.activity != Activity.LOST
    # A turn about goes straight from one facing to the other, though it passes the third.
    yaw = move.yaw_to + move.turn_left if moves.share_done(move) >= 0.5 or move.spin_from else move.yaw_from
    ahead = ahead_of(yaw)
    report.facing = 0.0 if ahead.z > abs(ahead.x) else math.copysign(1.0, ahead.x)
