"""Brings the tables of effects up to date after each tick."""

from collections.abc import Mapping
from typing import Any

from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Column
from stickstage.protocol.records.acting import PropPoses
from stickstage.protocol.records.effects import CATCH_UP_TICKS, HIT_STOPS, IMPACTS, SMEAR_TICKS, SMEARS
from stickstage.protocol.tables import Table
from stickstage.protocol.world import World
from stickstage.services.rig.effects import impacts, smears

HEARS = ("collided", "blocked", "landed", "staggered", "state_changed")
TABLES: tuple[Table[Any], ...] = (IMPACTS, HIT_STOPS, SMEARS)


def effects_of_tick(world: World, solved: Mapping[Column, Floats], props: PropPoses) -> Records:
    """The changes to the tables. `world` still has the last tick's poses, and `solved` and `props` have this one's."""
    if not world.seconds:
        return {}
    blows = impacts.blows(world)
    begun = [*(blow.spark for blow in blows), *impacts.landings(world, solved)]
    stops = {name: stop for blow in blows for name, stop in blow.stops.items()}
    records = _expired(world)
    records[IMPACTS.name] |= {f"{world.tick} {number}": impact for number, impact in enumerate(begun)}
    records[HIT_STOPS.name] |= stops
    records[SMEARS.name] |= smears.extended(world, solved, props, {**world.records(HIT_STOPS), **stops})
    return {table: changes for table, changes in records.items() if changes}


def no_effects(world: World) -> Records:
    """The changes that empty the tables, for when the cast has changed."""
    return {table.name: dict.fromkeys(world.records(table)) for table in TABLES if world.records(table)}


def _expired(world: World) -> Records:
    last_ticks = {
        IMPACTS.name: {key: own.tick + own.ticks for key, own in world.records(IMPACTS).items()},
        HIT_STOPS.name: {key: own.tick + own.ticks + CATCH_UP_TICKS for key, own in world.records(HIT_STOPS).items()},
        SMEARS.name: {key: own.tick + SMEAR_TICKS for key, own in world.records(SMEARS).items()},
    }
    return {table: {key: None for key, last in own.items() if last < world.tick} for table, own in last_ticks.items()}
