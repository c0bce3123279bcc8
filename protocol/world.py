"""A service's view of the stage."""

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from stickstage.protocol.bus import Changes, Event, Update
from stickstage.protocol.codec import Floats, convert
from stickstage.protocol.columns import Column
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.tables import CAST, ONLY, PROPS, RESIZED, STAGE_MODE, StageMode, Table

T = TypeVar("T")
R = TypeVar("R")


class NonZero:
    """Says whether any number in a column is not zero, and keeps each answer for as long as its array is the same."""

    def __init__(self) -> None:
        self._answers: dict[str, tuple[Floats, bool]] = {}

    def __call__(self, column: Column, values: Floats) -> bool:
        known, answer = self._answers.get(column.name, (None, False))
        if values is not known:
            self._answers[column.name] = values, (answer := bool(values.any()))
        return answer


class World:
    """The columns and tables that a service's manifest names, kept in step with the facade by the host."""

    def __init__(self) -> None:
        self.tick = 0
        self.offset = 0  # as in Update
        self.seconds = 0.0  # since the last tick
        self.placing: Mapping[str, Actor] | None = None  # the arrivals of the latest Prepare
        self.events: list[Event] = []  # those it hears, since it was last called
        self._stacked: tuple[list[Floats], Floats] = [], np.zeros(0)  # the last arrays set side by side, and the result
        self._non_zero = NonZero()
        self._recast([])
        self._clear()

    @property
    def arrivals(self) -> Mapping[str, Actor]:
        """While preparing: those who are to be placed, as they are to be now. The service must read CAST."""
        return self.records(CAST) if self.placing is None else self.placing

    @property
    def stage_mode(self) -> StageMode:
        return self.records(STAGE_MODE).get(ONLY, StageMode())

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, column: Column) -> Floats:
        """The column, read-only. An array once handed out never changes."""
        return self._columns[column.name]

    def side_by_side(self, columns: tuple[Column, ...]) -> Floats:
        """A new array with the numbers of all these columns in each row. It is quick while none of them changes."""
        arrays = [self._columns[column.name] for column in columns]
        sources, stacked = self._stacked
        if len(sources) != len(arrays) or not all(map(operator.is_, sources, arrays)):
            self._stacked = arrays, (stacked := np.column_stack(arrays))
        return stacked.copy()

    def has_any(self, column: Column) -> bool:
        """Whether any number in the column is not zero."""
        return self._non_zero(column, self[column])

    def changed(self, columns: Mapping[Column, Floats]) -> dict[Column, Floats]:
        """Those of the `columns` that differ from the world's. The others need not cross the bus."""
        return {column: values for column, values in columns.items() if values.tobytes() != self[column].tobytes()}

    def records(self, table: Table[T]) -> Mapping[str, T]:
        """A table's records by key. Each is converted to its type when it is first asked for."""
        typed = self._typed.setdefault(table.name, {})
        for key, plain in self._arrived.pop(table.name, {}).items():
            if plain is None:
                typed.pop(key, None)
            else:
                typed[key] = convert(plain, table.record)
        return typed

    def record(self, table: Table[T]) -> T:
        """The record of a table that holds only one."""
        return self.records(table)[ONLY]

    def derived(self, build: Callable[["World"], R], *tables: Table[Any]) -> R:
        """`build(world)`, kept until someone else changes one of `tables`, or the world starts afresh.

        What depends on the actors' rows must name CAST.
        """
        if build not in self._derived:
            self._derived[build] = (build(self), {table.name for table in tables})
        value: R = self._derived[build][0]
        return value

    def receive(self, update: Update, seconds: float = 0.0) -> None:
        if update.names is not None:
            self._recast(update.names)
            if not update.recast:
                self._clear()
        self.tick, self.offset, self.seconds, self.events = update.tick, update.offset, seconds, update.events
        self._columns |= update.columns
        for table, records in update.records.items():
            self._arrived.setdefault(table, {}).update(records)
        if update.records:
            self.forget(update.records)
            self._resize(update.records.get(RESIZED.name))

    def keep(self, changes: Changes) -> None:
        """Notes the service's own writes, which the facade does not echo."""
        for name, values in changes.columns.items():
            self._columns[name] = values.astype(float, copy=False)  # as the facade has it
            self._columns[name].flags.writeable = False
        for table, records in changes.records.items():
            typed, arrived = self._typed.setdefault(table, {}), self._arrived.get(table, {})
            for key, record in records.items():
                arrived.pop(key, None)
                if record is None:
                    typed.pop(key, None)
                else:
                    typed[key] = record
        self._resize(changes.records.get(RESIZED.name))

    def _resize(self, resized: Mapping[str, Any] | None) -> None:
        """Puts those records of RESIZED in the place of the scene's own, so that no reader of PROPS can miss them."""
        if resized and self.records(PROPS):
            self._typed[PROPS.name] |= {name: self.records(RESIZED)[name] for name in resized}
            self.forget([PROPS.name])

    def _recast(self, names: list[str]) -> None:
        self.names = names
        self.rows = {name: row for row, name in enumerate(names)}
        self._columns: dict[str, Floats] = {}

    def _clear(self) -> None:
        self._arrived: dict[str, dict[str, Any]] = {}
        self._typed: dict[str, dict[str, Any]] = {}
        self._derived: dict[object, tuple[Any, set[str]]] = {}

    def forget(self, tables: Iterable[str]) -> None:
        """Drops what was derived from these tables. A service does this itself for a table that it writes."""
        self._derived = {build: kept for build, kept in self._derived.items() if kept[1].isdisjoint(tables)}
