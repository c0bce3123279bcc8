"""Keeps the gait of an actor in a stunt waiting where that will end, and has it take over there, even at a run."""

import math

import numpy as np

from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.solver.footing import Foothold
from stickstage.kinematics.solver.vectors import UP, ZERO, Vec3, length, level
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Event
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.stunts import PARKED_AT, STUNTS, Stride, Stunt
from stickstage.protocol.world import World
from stickstage.services.locomotion.balancing.state import Balance
from stickstage.services.locomotion.state import NO_LEAP, Activity, Gait, Orders, Point
from stickstage.services.locomotion.walkers import Cue, Placing, Report


def direct(world: World, cues: Floats, orders: Floats, gaits: Floats, balances: Floats | None) -> None:
    """Before the gaits move on: changes those of actors in a stunt. `balances` is None if everyone is steady."""
    for row, stunt in _stunts(world).items():
        gait, age = rows(gaits, Gait)[row], world.tick - stunt.start
        if not stunt.is_over(world.tick):
            own = rows(orders, Orders)[row]
            own.speed, own.leap, own.quarter_turns = 0.0, NO_LEAP, stunt.yaw / (math.pi / 2)
            if balances is not None:  # a push that does not fell it makes it flinch, but takes no steps
                rows(balances, Balance)[row].jolt = 0.0
        if age == PARKED_AT:
            _park(rows(cues, Cue)[row], gait, stunt)
        elif age == stunt.ticks and stunt.stride:
            _run_on(gait, stunt, stunt.stride)


def report(world: World, reports: Floats) -> list[Event]:
    """After that: has each one's root follow its stunt. Returns the events of those who land."""
    events: list[Event] = []
    for row, stunt in _stunts(world).items():
        own, age = rows(reports, Report)[row], world.tick - stunt.start
        if stunt.is_over(world.tick):
            continue
        own.root, own.is_busy = Point(*stunt.roots[min(age, len(stunt.roots) - 1)]), age < stunt.ticks
        own.is_standing = not own.is_busy
        speeds = (speed for tick, speed in stunt.landings if tick == age)
        events += ({"event": "landed", "actor": world.names[row], "speed": speed} for speed in speeds)
    return events


def _stunts(world: World) -> dict[int, Stunt]:
    by_row = {world.rows[name]: stunt for name, stunt in sorted(world.records(STUNTS).items()) if name in world.rows}
    return {row: stunt for row, stunt in by_row.items() if world[c.STATE][row] == c.State.ANIMATED}


def _park(cue: Cue, gait: Gait, stunt: Stunt) -> None:
    cue.placing, cue.root, cue.yaw = Placing.RELOCATES, Vec3(*stunt.end, -stunt.depth), stunt.yaw - gait.yaw
    gait.lead, gait.feet[1].hold = stunt.lead, gait.feet[0].hold  # with its feet together, it keeps that lead


def _run_on(gait: Gait, stunt: Stunt, stride: Stride) -> None:
    """Leaves the gait as a running step does that has just put its foot down."""
    front, rear, move = gait.feet[stunt.lead], gait.feet[1 - stunt.lead], gait.move
    ankle, yaw, pitch = front.hold
    further = stunt.end[0] - ankle.x
    rise = math.tan(pitch) * further * np.sign(math.sin(yaw))
    front.hold = Foothold(ankle + Vec3(further, 0.0, 0.0) + UP * float(rise), yaw, pitch)
    front.velocity, front.roll = ZERO, 0.0
    rear.hold = Foothold(Vec3(*stride.rear_ankle), rear.hold.yaw, stride.rear_pitch)
    rear.velocity, rear.roll = Vec3(*stride.rear_velocity), 0.0
    gait.hip, gait.lead = Vec3(*stride.hip), stunt.lead
    gait.velocity = move.velocity_to = Vec3(*stride.velocity)
    gait.pace = length(level(gait.velocity))
    move.activity, move.tick = Activity.BOUND, move.ticks
    move.feet[1 - stunt.lead].ends_aloft = True
