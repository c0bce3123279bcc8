"""What actions read and write during one tick."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

import numpy as np

from stickstage.kinematics.terrain import Terrain, terrain_of
from stickstage.protocol.bus import Changes, Event
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Column
from stickstage.protocol.tables import ONLY, TERRAIN, Table
from stickstage.protocol.world import World
from stickstage.services.action_runner.routes.ladders import Ladder
from stickstage.services.action_runner.routes.nav_graph import NavGraph
from stickstage.services.action_runner.routes.sizes import Size
from stickstage.services.action_runner.state.creatures import size_of
from stickstage.services.action_runner.state.ladders import ladders_near
from stickstage.services.action_runner.state.tasks import RUNNER_STATE, RunnerState

T = TypeVar("T")


class Blackboard:
    """The world with this tick's `changes` laid over it. Only the columns that were edited go back to the facade."""

    def __init__(self, world: World, heard: Iterable[Event] = ()) -> None:
        self.world = world
        self.events = list(heard)  # what others raised since the last tick, then what this tick has
        self.changes = Changes()

    def __getitem__(self, column: Column) -> Floats:
        return self.changes.columns.get(column.name, self.world[column])

    def edit(self, column: Column) -> Floats:
        if column.name not in self.changes.columns:
            self.changes.columns[column.name] = self.world[column].copy()
        return self.changes.columns[column.name]

    def input(self, column: Column) -> Floats:
        """The array, to change in place, that this tick adds to another service's input."""
        if column.name not in self.changes.inputs:
            self.changes.inputs[column.name] = np.zeros((len(self.world), *column.shape))
        return self.changes.inputs[column.name]

    def put(self, table: Table[T], key: str, record: T | None) -> None:
        self.changes.records.setdefault(table.name, {})[key] = record

    def get(self, table: Table[T], key: str) -> T | None:
        record: T | None = self.changes.records.get(table.name, {}).get(key, self.world.records(table).get(key))
        return record

    def records(self, table: Table[T]) -> dict[str, T]:
        merged = {**self.world.records(table), **self.changes.records.get(table.name, {})}
        return {key: record for key, record in merged.items() if record is not None}

    def runner_state(self) -> RunnerState:
        """The runner's own record, to change in place."""
        state = self.world.record(RUNNER_STATE)
        self.put(RUNNER_STATE, ONLY, state)
        return state

    def emit(self, event: str, **fields: Any) -> None:
        self.events.append({"event": event, **fields})
        self.changes.events.append(self.events[-1])

    def nav_graph(self, row: int, *depths: float) -> NavGraph:
        """For the actor in that row: over the land, and the solid props and ladders near each of those depths."""
        terrain, ladders = terrain_of(self.world).at_depth(*depths), ladders_near(self.world, *depths)
        return self.world.derived(_nav_graphs, TERRAIN)(terrain, size_of(self.world, row), ladders)


def _nav_graphs(_: World) -> Callable[[Terrain, Size, tuple[Ladder, ...]], NavGraph]:
    return cache(NavGraph)
