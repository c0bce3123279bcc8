"""The creatures' share of locomotion's tick: gathers their orders, has them moved, and returns their state."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.compiling.records import Many, blanks, rows
from stickstage.kinematics.compiling.threads import share_rows
from stickstage.kinematics.creature.herd import Members, herd_of
from stickstage.kinematics.creature.pose import Paw, Trunk, poses_in
from stickstage.kinematics.solver.ground import ground_of
from stickstage.kinematics.solver.perched import perches_by_row
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.kinematics.steering.state import Mode as SteeringMode
from stickstage.kinematics.steering.state import Steering
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.creatures import (
    FEET,
    FLIGHTS,
    MOTORS,
    PAWS,
    ROOSTS,
    TABLES,
    TRUNKS,
    TURNS,
    rolled,
    unrolled,
)
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.records.platforms import CARRIED
from stickstage.protocol.world import World
from stickstage.services.locomotion.creatures.movers import Scratch, Setting, Stable, move_herd
from stickstage.services.locomotion.creatures.repertoire import Library, library_for
from stickstage.services.locomotion.creatures.state import Errand, Foot, Manner, Motor
from stickstage.services.locomotion.state import Clock
from stickstage.services.locomotion.walkers import Walkers


class Tick(NamedTuple):
    """`drives` and `steerings` are those columns, as people have left them in this tick."""

    walkers: Walkers
    drives: Floats
    steerings: Floats
    clock: Clock
    time_passes: bool


def move_creatures(world: World, tick: Tick) -> tuple[Floats, Records]:
    """Returns TRUNKS and the rolls. Also fills in the creatures' rows of the walkers' gaits, drives and reports."""
    herd, terrain = herd_of(world), terrain_of(world)
    widths = {
        MOTORS: Motor.width,
        FEET: Foot.width * herd.most_legs,
        TURNS: len(Quat._fields) * herd.most_joints,
        PAWS: Paw.width * herd.most_legs,
    }
    own = {table: unrolled(world, table, width) for table, width in widths.items()}
    trunks = world[TRUNKS].copy() if world[TRUNKS].size else np.zeros((len(world), Trunk.width))
    poses, errands = poses_in(trunks, herd.slots, own[TURNS], own[PAWS]), rows(_errands(world, tick), Errand)
    stable = Stable(rows(own[MOTORS], Motor), rows(own[FEET], Many[Foot]), errands, poses, herd.physiques)
    library, is_level = world.derived(_library, *TABLES), terrain.level is not None
    setting = Setting(library, ground_of(terrain), is_level, tick.clock, tick.time_passes)

    def move(some: Members) -> None:
        scratch = Scratch(blanks(Vec3, herd.most_joints), blanks(Quat, herd.most_joints), blanks(Manner))
        move_herd(some.members, tick.walkers, stable, setting, scratch)

    share_rows(move, Members(herd.members))
    records: Records = {}
    for table, numbers in own.items():
        records |= rolled(world, table, numbers)
    return trunks, records


def _library(world: World) -> Library:
    return library_for(herd_of(world), len(world))


def _errands(world: World, tick: Tick) -> Floats:
    errands = world.derived(_flights, FLIGHTS, ROOSTS, *TABLES).copy()
    Errand.field_in(errands, "is_diverted")[:] = Steering.field_in(tick.steerings, "mode") == float(
        SteeringMode.DIVERTED
    )
    if not tick.time_passes:
        return errands
    if world.has_any(c.JOLT) or world.has_any(c.FLINCH):
        jolts, blows = world[c.JOLT][:, 0], world[c.FLINCH].sum(axis=1)
        Errand.field_in(errands, "jolt")[:] = jolts
        Errand.field_in(errands, "flinch")[:] = np.where(jolts, jolts, np.copysign(np.hypot(*blows.T), blows[:, 0]))
    if world.has_any(CARRIED):
        Errand.field_in(errands, "carried")[:] = world[CARRIED]
    for row, perch in (perches_by_row(world, tick.drives) if world.records(PERCHES) else {}).items():
        errand = rows(errands, Errand)[row]
        errand.borne = perch.trunk * perch.weight_at(world.tick)
        errand.borne_hip, errand.borne_yaw = Vec3(*perch.hip), perch.yaw
    return errands


def _flights(world: World) -> Floats:
    """Errands that have only their flights. A roost is where the rig last saw it, and a tick further on."""
    errands = np.zeros((len(world), Errand.width))
    for name, flight in world.records(FLIGHTS).items():
        roost = world.records(ROOSTS).get(name) if flight.on else None
        if name not in world.rows or (flight.on and flight.on not in world.rows):
            continue
        errand = rows(errands, Errand)[world.rows[name]]
        errand.flies, errand.m_s, errand.perches = True, flight.m_s, flight.perches or bool(flight.on)
        errand.to, errand.yaw = Vec3(*flight.to), math.nan if flight.yaw is None else flight.yaw
        errand.hovers = flight.hovers
        errand.waits = bool(flight.on) and (roost is None or roost.on != flight.on)
        if roost and not errand.waits:
            errand.to, errand.to_velocity = Vec3(*roost.at) + Vec3(*roost.step), Vec3(*roost.step) * c.TICK_RATE
            errand.roosts, errand.yaw = True, roost.yaw if flight.yaw is None else flight.yaw
    return errands
