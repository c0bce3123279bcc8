"""Goes on from a snapshot that an earlier release took, whose services kept other things between ticks.

What a service keeps is its own affair, so nothing is converted: it prepares every actor again, where that one stood.
Queues, rules, orders and props stay as they were.
"""

import math
from collections.abc import Collection, Iterable

import numpy as np
from msgspec import structs

from stickstage.protocol import columns as c
from stickstage.protocol.bus import SetState
from stickstage.protocol.columns import Facing, Motion, State
from stickstage.protocol.manifest import Manifest, Phase
from stickstage.protocol.scene.actors import Actor
from stickstage.services.facade.core import states
from stickstage.services.facade.core.registry import Registry, owned_columns
from stickstage.services.facade.core.simulation import Simulation, Snapshot
from stickstage.services.facade.core.store import Store

LEAST_DROP_M = 0.2  # for one who has yet to leave the ground, so that its leap still ends in a landing


def outdated(snapshot: Snapshot, services: Iterable[Manifest]) -> list[str]:
    """The services that would not find in the snapshot what they keep.

    One that directs has kept orders, which still hold. An order that is new to it starts at its default.
    """
    columns, tables = snapshot.contents.columns, snapshot.contents.tables

    def is_outdated(manifest: Manifest) -> bool:
        owned = owned_columns(manifest)
        if any(column.name in columns and not column.fits(columns[column.name].shape[1:]) for column in owned):
            return True
        is_whole = {column.name for column in owned} <= columns.keys() and set(manifest.writes_tables) <= tables.keys()
        return not is_whole and manifest.phase is not Phase.DIRECT

    return [manifest.name for manifest in services if is_outdated(manifest)]


def with_everyone_unprepared(snapshot: Snapshot, services: Collection[str], registry: Registry) -> Snapshot:
    """The whole cast is new to those services, and the columns that nobody has now are gone."""
    known = registry.columns()
    columns = {name: values for name, values in snapshot.contents.columns.items() if name in known}
    unprepared = snapshot.unprepared | {name: list(snapshot.contents.names) for name in services}
    return structs.replace(
        snapshot, contents=structs.replace(snapshot.contents, columns=columns), unprepared=unprepared
    )


def place_again(simulation: Simulation, services: Collection[str]) -> None:
    """Has the services prepare a cast that is new to them. Everyone starts from standing.

    So a walker sets off again, and one who was down falls again.
    """
    store, cast = simulation.store, simulation.cast
    arrivals = {name: _where_it_is(store, name, actor) for name, actor in cast.items()} if simulation.ticks else cast
    rising = [name for name, state in zip(store.names, store[c.STATE], strict=True) if state == State.RECOVERING]
    for event in states.grant(store, [SetState(name, State.ANIMATED) for name in rising]):
        simulation.emit(event)
    state = store[c.STATE]
    store.set_column(c.STATE.name, np.full_like(state, State.ANIMATED))
    simulation.prepare(services, arrivals)
    store.set_column(c.STATE.name, state)  # with no event, which rules would take for a second fall


def _where_it_is(store: Store, name: str, actor: Actor) -> Actor:
    """One in the air is let drop from there. In a leap, which may be over a gap, that is onto its landing place."""
    row = store.rows[name]
    (x, y), leap = store[c.ROOT][row].tolist(), store[c.LEAPING][row].tolist()
    if any(leap):
        x, y = leap[0], leap[1] + LEAST_DROP_M * (store[c.MOTION][row] != Motion.LANDING).item()
    if store[c.STATE][row] == State.ANIMATED and store[c.MOTION][row] == Motion.AIRBORNE:
        y = max(y, float(store[c.JOINTS][row, :, 1].min() - store[c.FOOT_OFFSET][row]))
    facing, yaw = Facing(int(store[c.FACING][row])), math.degrees(math.remainder(store[c.YAW][row], math.tau))
    return structs.replace(actor, x=x, y=y, depth=float(store[c.DEPTH][row]), facing=facing, yaw=yaw)
