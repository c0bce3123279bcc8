"""Finds this tick's blows and landings, from its events and from bodies that meet the ground."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.plane import angle_of, length
from stickstage.kinematics.skeleton import ANKLES, BONE_END, BONE_START, Joint
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Event
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import Column, State
from stickstage.protocol.records.acting import PROP_POSES, PropPoses
from stickstage.protocol.records.effects import HIT_STOPS, STOPPED_COLUMNS, HitStop, Impact, ImpactKind
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World

# In m/s: the speeds at which each kind of impact is at its weakest, and at its strongest.
BLOW_M_S = (0.5, 3.4)
MISSILE_M_S = (3.0, 12.0)
LANDING_M_S = (2.0, 8.0)
FALL_M_S = (1.0, 4.5)
ALWAYS_FELT_M_S = 6.0  # a slower prop or body counts only if it staggers or fells
BLOCK_STRENGTH = 0.3

HIT_STOP_TICKS = (4, 7)  # at the weakest and the strongest
STOPS_UP_TO_KG = 100.0  # a car or a lift goes on
POINTS_ON_A_BONE = 5
DOWN_AT = 0.14  # in heights: how near the ground a hip or a neck is when it raises dust
FALL_STRENGTH = (0.35, 1.0)
_TRUNK = [Joint.HIP, Joint.NECK]


class Blow(NamedTuple):
    spark: Impact
    stops: dict[str, HitStop]  # by actor


def blows(world: World) -> list[Blow]:
    """One for each pair that has met hard enough."""
    upset = {event.get("actor") for event in world.events if event["event"] in ("staggered", "state_changed")}
    found: dict[frozenset[str], Blow] = {}
    for event in world.events:
        if event["event"] not in ("collided", "blocked"):
            continue
        actor, other = str(event.get("actor")), str(event.get("other"))
        if actor not in world.rows or not (other in world.rows or other in world.records(PROPS)):
            continue
        if _is_dealt(event) or _is_felt(world, event, actor in upset):
            found[frozenset((actor, other))] = _blow(world, event, actor, other)
    return list(found.values())


def landings(world: World, solved: Mapping[Column, Floats]) -> Iterator[Impact]:
    """Of those who come down on their feet, and of those who fall."""
    for event in world.events:
        row = world.rows.get(str(event.get("actor")))
        if event["event"] == "landed" and row is not None and event["speed"] >= LANDING_M_S[0]:
            x, y = float(solved[c.JOINTS][row, ANKLES, 0].mean()), float(world[c.ROOT][row, 1])
            yield _dust(world, row, x, y, float(np.interp(event["speed"], LANDING_M_S, (0, 1))))
    if (is_down := world[c.STATE] == float(State.RAGDOLL)).any():
        yield from _falls(world, solved, is_down.nonzero()[0])


def _is_dealt(event: Event) -> bool:
    """Whether somebody struck, as opposed to something flying into somebody."""
    return "action" in event and "at" in event


def _is_felt(world: World, event: Event, upsets: bool) -> bool:
    """A body that tumbles over somebody meets them again and again, and only the first time counts."""
    return (upsets or event["speed"] >= ALWAYS_FELT_M_S) and event["actor"] not in world.records(HIT_STOPS)


def _blow(world: World, event: Event, actor: str, other: str) -> Blow:
    row, is_block = world.rows[actor], event["event"] == "blocked"
    speeds = BLOW_M_S if _is_dealt(event) else MISSILE_M_S
    strength = BLOCK_STRENGTH if is_block else float(np.interp(event["speed"], speeds, (0, 1)))
    # A blow on a prop is its striker's event, and any other is that of whoever is struck.
    source = actor if _is_dealt(event) and other not in world.rows else other
    x, y = event.get("at") or _meeting(world, source, row).tolist()
    spark = Impact(
        kind=ImpactKind.BLOCK if is_block else ImpactKind.HIT,
        tick=world.tick,
        at=(x, y),
        depth=float(world[c.DEPTH][row]),
        height=float(world[c.HEIGHT][row]),
        strength=strength,
        way=float(angle_of((x, y) - _middle(world, source))),
    )
    ticks, met = round(float(np.interp(strength, (0, 1), HIT_STOP_TICKS))), world.records(PROPS).get(other)
    is_ridden = event.get("action") == "ride"
    prop = other if met and met.mass <= STOPS_UP_TO_KG and not (met.solid or is_ridden) else None
    return Blow(spark, {name: _stop(world, name, ticks, prop) for name in (actor, other) if name in world.rows})


def _middle(world: World, name: str) -> Floats:
    """Of an actor's trunk, or of a prop."""
    if name in world.rows:
        middle: Floats = world[c.JOINTS][world.rows[name], _TRUNK].mean(axis=0)
    else:
        middle = PropPoses(world.record(PROP_POSES)).middle[list(world.records(PROPS)).index(name)]
    return middle


def _meeting(world: World, source: str, row: int) -> Floats:
    """Where something has hit an actor, for an event that does not say: the point of its bones that is nearest."""
    joints = world[c.JOINTS][row]
    on_bones: Floats = np.linspace(joints[BONE_START], joints[BONE_END], POINTS_ON_A_BONE).reshape(-1, 2)
    nearest: Floats = on_bones[length(on_bones - _middle(world, source)).argmin()]
    return nearest


def _stop(world: World, actor: str, ticks: int, prop: str | None) -> HitStop:
    """What it holds stops with it, and so does any `prop` that it has met."""
    row, names, poses = world.rows[actor], list(world.records(PROPS)), PropPoses(world.record(PROP_POSES))
    stopped = [*np.flatnonzero(poses.holder == row).tolist(), *([names.index(prop)] if prop else [])]
    return HitStop(
        tick=world.tick,
        ticks=ticks,
        columns={column.name: world[column][row, None].copy() for column in STOPPED_COLUMNS},
        props={names[index]: poses.array[index, None].copy() for index in stopped},
    )


def _falls(world: World, solved: Mapping[Column, Floats], rows: Ints) -> Iterator[Impact]:
    """Dust where the hip or the neck of a ragdoll comes down fast."""
    speeds = -solved[c.JOINT_VELOCITY][rows][:, _TRUNK, 1]
    among, joints = (speeds > FALL_M_S[0]).nonzero()
    if not len(among):
        return
    speeds, rows = speeds[among, joints], rows[among]
    x, y = solved[c.JOINTS][rows, np.take(_TRUNK, joints)].T
    ground = np.empty(len(rows))
    for terrain, own in terrain_of(world).by_depth(world[c.DEPTH][rows]):
        ground[own] = terrain.floor(x[own], y[own])
    above = y - ground - DOWN_AT * world[c.HEIGHT][rows]
    for index in np.flatnonzero((above <= 0) & (above > -speeds * world.seconds)).tolist():
        strength = float(np.interp(speeds[index], FALL_M_S, FALL_STRENGTH))
        yield _dust(world, int(rows[index]), float(x[index]), float(ground[index]), strength)


def _dust(world: World, row: int, x: float, y: float, strength: float) -> Impact:
    depth, height = float(world[c.DEPTH][row]), float(world[c.HEIGHT][row])
    return Impact(kind=ImpactKind.LANDING, tick=world.tick, at=(x, y), depth=depth, height=height, strength=strength)
