"""Joins the ragdoll to the bus."""

from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from stickstage.kinematics import balance
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.geometry.plane import vector
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.kinematics.solver.side_view import FOOTED, PHYSICS, SHOWN, Physics
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes, Records, SetState
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.columns import Motion, State
from stickstage.protocol.manifest import Manifest, Phase, claims
from stickstage.protocol.plugin import Service
from stickstage.protocol.records.acting import PROP_ORDERS
from stickstage.protocol.records.creatures import TRUNKS, creature_rows
from stickstage.protocol.records.doors import PRESENCES, rows_off_stage
from stickstage.protocol.records.falls import BONE_RADII, FALLEN, LAST_POSE
from stickstage.protocol.records.holds import HOLDS, TETHERS
from stickstage.protocol.records.platforms import CARRIED, PLATFORMS
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, SKELETONS
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.tables import CAST, CHECKPOINT, ONLY, PROP_STATES, PROPS, RESIZED, TERRAIN, Table
from stickstage.protocol.world import World
from stickstage.services.ragdoll import columns, drops, platforms, props, proxies, rises, tethers, tuning
from stickstage.services.ragdoll.blows import Blow, Targets, actor_mass
from stickstage.services.ragdoll.body.anatomy import Anatomy, measure
from stickstage.services.ragdoll.contacts import Depths, Kind
from stickstage.services.ragdoll.hanging import catches
from stickstage.services.ragdoll.hanging.state import HANG
from stickstage.services.ragdoll.poses.records import RECOVERY, Recovery
from stickstage.services.ragdoll.simulation import Simulation
from stickstage.services.ragdoll.space import Space, Thing
from stickstage.services.ragdoll.state import FALL, Fall, FallPhase

if TYPE_CHECKING:
    from stickstage.services.ragdoll.creatures.falls import CreatureFalls

OBEYED: Table[int] = Table("obeyed", int)  # by prop, the serial of the last order

_OUTLINE = (c.HEIGHT, c.BONE_LENGTH, c.BONE_RADIUS, c.HEAD_CENTRE, c.FOOT_OFFSET)
_POSES = (SHOWN, FOOTED, TRUNKS)
_KEPT = (FALL, HANG, RECOVERY, PHYSICS, c.PROXIED)


class Ragdoll(Service):
    manifest = Manifest(
        name="ragdoll",
        phase=Phase.MOVE,
        required=True,
        reads=tuple(dict.fromkeys((*balance.READS, c.MOTION, c.DEPTH, c.RISE, BUILD, CARRIED, *_POSES, *_OUTLINE))),
        writes=(*claims(c.ROOT, c.SETTLED, states=(State.RAGDOLL, State.RECOVERING)), *claims(*_KEPT)),
        inputs=(c.PUSH, c.BRACE, c.STRUCK, c.TRIP),
        reads_tables=tuple(
            table.name for table in (TERRAIN, CAST, PROPS, PROP_ORDERS, CHECKPOINT, SKELETONS, ACTORS_SKELETONS)
        ),
        optional_tables=tuple(
            own.name for own in (RESIZED, PLATFORMS, PRESENCES, HOLDS, TETHERS, BONE_RADII, LAST_POSE)
        ),
        writes_tables=(PROP_STATES.name, OBEYED.name, FALLEN.name),
        wakes_on=(c.STATE, c.RISE),
        wakes_on_tables=(PROP_ORDERS.name, TETHERS.name),
        events={
            "collided": "An actor and the `other` have met at `speed` m/s: a prop, a ragdoll, or a blow's `action`",
            "fell_out": "An actor has fallen far below the terrain, and is frozen there",
            **balance.EVENTS,
            **catches.EVENTS,
        },
    )
    late_imports = ("stickstage.services.ragdoll.creatures.falls",)

    def prepare(self, world: World) -> Changes:
        changes = Changes(columns={column.name: np.zeros_like(world[column]) for column in _KEPT})
        changes.busy = _has_loose(world)
        if not world.records(PROP_STATES):
            changes.records = {PROP_STATES.name: {ONLY: props.first_states(world.records(PROPS))}}
        if gone := [name for name in world.records(FALLEN) if name in world.arrivals or name not in world.rows]:
            changes.records |= {FALLEN.name: dict.fromkeys(gone)}
            world.forget([FALLEN.name])
        return changes

    def tick(self, world: World) -> Changes:
        fallen, changes = world[c.STATE] != State.ANIMATED, Changes(records=_obey_orders(world), busy=False)
        if not (fallen.any() or _has_loose(world)):
            return changes
        simulation = world.derived(_simulation, TERRAIN, CAST, PROPS, PROP_ORDERS, CHECKPOINT, FALLEN)
        falls, before = simulation.falls, world.record(PROP_STATES)
        fall, physics = Fall(world[FALL].copy()), world[PHYSICS].copy()

        simulation.space.contacts.set_depths(_depths(world))
        falls.see(terrain_of(world))
        platforms.carry_risers(world)
        catching = catches.Catches(changes, world, fall, physics, simulation.anatomy_of)
        catching.let_go()
        drops.drop(world, falls, fall, physics, simulation.anatomy_of)
        drops.take_blows(world, fall)
        falls.push(fall, world[c.PUSH])
        falls.flex(fall, world.seconds)
        if simulation.creatures:
            simulation.creatures.prepare_step()
        with simulation.platforms.moving(world), tethers.pulling(world, simulation, fall):
            proxied, blows = simulation.step(fall, before, _targets(world, simulation, fall), world.seconds)
        falls.observe(fall, world.seconds)
        prop_states = simulation.props.read(before)

        changes.columns[c.PROXIED.name] = proxied.astype(float)
        if fallen.any():
            columns.show_ragdolls(world, physics, fall, falls)
            catching.reach(falls, tethers.rises(world))
            _follow_falls(changes, world, simulation, fall, physics, prop_states, catching.advance())
            if simulation.creatures:
                simulation.creatures.advance(changes, tethers.rises(world))
            changes.left = int((fallen & (changes.columns[c.SETTLED.name] == 0)).sum())
        if not np.array_equal(prop_states, before):
            changes.records[PROP_STATES.name] = {ONLY: prop_states}
            changes.left += int((props.speeds(prop_states) > tuning.MOVING_PROP_M_S).sum())
        changes.busy = bool(changes.left or simulation.props.loose or proxied.any())
        for blow in blows:
            _deal(changes, world, blow, simulation.props.names)
        return changes


def _follow_falls(
    changes: Changes,
    world: World,
    simulation: Simulation,
    fall: Fall,
    physics: Floats,
    prop_states: Floats,
    pulled_up: Ints,
) -> None:
    """After a step of the space: takes each fallen actor on towards standing, and adds its columns to `changes`.

    `pulled_up` are those who have just got onto a ledge.
    """
    falls, recoveries = simulation.falls, world[RECOVERY]
    changes.events += [{"event": "fell_out", "actor": world.names[row]} for row in falls.give_up_lost(fall)]

    ready = np.union1d(falls.take_out_ready(fall, tethers.rises(world)), pulled_up)
    if len(risers := fall.rows_at(FallPhase.RISING)):
        recoveries = changes.columns[RECOVERY.name] = recoveries.copy()
        if len(ready):
            anatomy = Anatomy.stacked([simulation.anatomy_of(row) for row in ready.tolist()])
            recoveries[ready] = rises.begin(fall[ready], anatomy, Physics.field_in(physics, "side_view")[ready])
        rises.advance(world, recoveries, risers, simulation.anatomy_of, simulation.props.obstacles(prop_states))
        columns.show_risers(physics, recoveries, risers)
        stood = risers[Recovery.field_in(recoveries, "let_go")[risers] == 1]
        fall.stage[stood] = FallPhase.UP
        changes.asks += [SetState(world.names[row], State.RECOVERING) for row in ready]
        changes.asks += [SetState(world.names[row], State.ANIMATED) for row in stood]
        _relocate(changes, recoveries, ready)

    changes.columns |= {
        FALL.name: fall.array,
        PHYSICS.name: physics,
        c.ROOT.name: columns.roots(world, fall, physics, recoveries),
        c.SETTLED.name: columns.settled(fall),
    }


def _relocate(changes: Changes, recoveries: Floats, ready: Ints) -> None:
    """Locomotion stands each up where it will be, for getting up to end on."""
    if len(ready):
        way, place = (Recovery.field_in(recoveries, name)[ready] for name in ("way", "stands_at"))
        relocations = changes.inputs[c.RELOCATE.name] = np.zeros((len(recoveries), *c.RELOCATE.shape))
        relocations[ready] = np.column_stack([np.ones(len(ready)), place * vector(way, 1.0)])


def _targets(world: World, simulation: Simulation, fall: Fall) -> Targets:
    tangible, rising = world.derived(_tangible, CAST, PRESENCES), fall.stage == FallPhase.RISING
    reach, mass, creatures = tuning.PROXY_REACH * world[c.HEIGHT], actor_mass(world[c.HEIGHT]), simulation.creatures
    if creatures:
        own = creature_rows(world)
        reach[own], mass[own], rising[creatures.rising] = creatures.reaches, creatures.weights, True

    def proxy_on(row: int) -> Thing:
        if creatures and row in creatures.anatomies:
            return creatures.proxy_on(row)
        outline = proxies.Outline(*(world[column][row] for column in _OUTLINE))
        known = simulation.space.things[Kind.PROXY].get(row)
        return proxies.put_on(known, outline, world[c.JOINTS][row], world[c.JOINT_VELOCITY][row])

    return Targets(
        world[c.JOINTS],
        world[c.JOINT_VELOCITY],
        reach,
        mass,
        afoot=(world[c.STATE] == State.ANIMATED) & tangible,
        rising=rising & tangible,
        still=world[c.MOTION] == Motion.STANDING,
        proxy_on=proxy_on,
        judge=partial(balance.judge, world, tolerance=balance.COLLISION),
    )


def _obey_orders(world: World) -> Records:
    """Puts props where actions have put them, before anything is built from their states."""
    obeyed = world.records(OBEYED)
    news = {name: order for name, order in world.records(PROP_ORDERS).items() if order.serial != obeyed.get(name, 0)}
    if not news:
        return {}
    states = props.obey(world.record(PROP_STATES), list(world.records(PROPS)), news)
    records: Records = {PROP_STATES.name: {ONLY: states}, OBEYED.name: {name: news[name].serial for name in news}}
    world.keep(Changes(records=records))
    return records


def _props(world: World) -> dict[str, Prop]:
    return props.as_ordered(world.records(PROPS), world.records(PROP_ORDERS))


def _has_loose(world: World) -> bool:
    return world.derived(_any_loose, PROPS, PROP_ORDERS)


def _any_loose(world: World) -> bool:
    return any(prop.loose for prop in _props(world).values())


def _simulation(world: World) -> Simulation:
    anatomy_of, fall = cache(partial(_anatomy, world)), Fall(world[FALL])
    loose = _props(world), world.record(PROP_STATES)
    return Simulation(terrain_of(world), anatomy_of, fall, *loose, _depths(world), partial(_creatures_in, world))


def _creatures_in(world: World, space: Space) -> "CreatureFalls | None":
    if not creature_rows(world):
        return None
    from stickstage.services.ragdoll.creatures.falls import CreatureFalls  # people need not load it

    return CreatureFalls(world, space)


def _anatomy(world: World, row: int) -> Anatomy:
    skeleton = world.records(SKELETONS)[world.records(ACTORS_SKELETONS)[world.names[row]]]
    return measure(Layout(skeleton), rows(world[BUILD], Build)[row], world[c.BONE_RADIUS][row])


def _depths(world: World) -> Depths:
    return Depths(world[c.DEPTH].tolist(), world.derived(_prop_depths, PROPS, PROP_ORDERS).at(world.tick))


def _prop_depths(world: World) -> props.PropDepths:
    return props.PropDepths(world.records(PROPS), world.records(PROP_ORDERS))


def _deal(changes: Changes, world: World, blow: Blow, prop_names: list[str]) -> None:
    name, other = world.names[blow.row], (prop_names if blow.by.kind is Kind.PROP else world.names)[blow.by.row]
    changes.events.append({"event": "collided", "actor": name, "other": other, "speed": round(blow.speed, 3)})
    if blow.upset is balance.Upset.STAGGER:
        changes.events.append({"event": "staggered", "actor": name, "speed": round(float(np.hypot(*blow.jolt)), 3)})
    balance.deal(changes, world, blow.row, blow.jolt, blow.upset, blow.part)
    changes.left += blow.fells


def _tangible(world: World) -> Mask:
    """Nothing collides with scenery, or with one who is off the stage."""
    tangible = np.array([not world.records(CAST)[name].scenery for name in world.names], bool)
    tangible[rows_off_stage(world)] = False
    return tangible
