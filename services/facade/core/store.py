"""The truth: every column and table, and what each service has yet to be sent of them.

Arrays and records are replaced and never changed in place, so a snapshot need not copy them.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct

from stickstage.protocol.bus import Event, Records, Update
from stickstage.protocol.codec import Floats, convert
from stickstage.protocol.columns import PER_JOINT, Column
from stickstage.protocol.manifest import EVERY_EVENT, Manifest, Match
from stickstage.protocol.tables import Table
from stickstage.protocol.tasks import ERRANDS
from stickstage.protocol.world import NonZero
from stickstage.services.facade.core.registry import Registry, owned_columns

# What is kept for a service that is seldom spoken to. Beyond so many records it is sent the whole world instead.
UNSENT_EVENTS = 100_000
UNSENT_REMOVALS = 10_000

T = TypeVar("T")


class Contents(Struct, frozen=True, eq=False):
    """All that a store holds. `events` has those that each service has yet to be sent."""

    names: list[str]
    columns: dict[str, Floats]
    tables: Records
    events: dict[str, list[Event]]
    awake: list[str]


@dataclass
class _Unsent:
    """What has changed since a service was last sent an Update."""

    everything: bool = True
    recast: bool = False
    columns: set[str] = field(default_factory=set)
    records: Records = field(default_factory=dict)


class Store:
    """Columns and tables by name. `names` has the actors by row, and `awake` the services that are due a tick."""

    def __init__(self, registry: Registry, names: list[str]) -> None:
        self._registry = registry
        self._non_zero = NonZero()
        self.restore(Contents(names, {}, {}, {}, []))

    def __getitem__(self, column: Column) -> Floats:
        return self.columns[column.name]

    def records(self, table: Table[T]) -> dict[str, T]:
        """A table's records by key, converted to its type."""
        return convert(self.tables.get(table.name, {}), dict[str, table.record])  # type: ignore[name-defined]

    def has_match(self, match: Match) -> bool:
        records = self.tables.get(match.table, {})
        values = (_field_of(record, match.field) for record in records.values()) if match.field else records
        texts = {value for value in values if isinstance(value, str)}
        return any(re.search(match.pattern, text, re.IGNORECASE) for text in texts)

    def contents(self) -> Contents:
        tables = {name: dict(records) for name, records in self.tables.items()}
        events = {name: list(events) for name, events in self._events.items() if events}
        return Contents(self.names, dict(self.columns), tables, events, sorted(self.awake))

    def restore(self, contents: Contents) -> None:
        """Every service will be sent the whole world."""
        self.names, self.rows = contents.names, {name: row for row, name in enumerate(contents.names)}
        self.columns = dict(contents.columns)
        self.tables: Records = {name: dict(records) for name, records in contents.tables.items()}
        self.awake = set(contents.awake)
        self._events: dict[str, deque[Event]] = defaultdict(lambda: deque(maxlen=UNSENT_EVENTS))
        for service, events in contents.events.items():
            self._events[service].extend(events)
        self._unsent: dict[str, _Unsent] = defaultdict(_Unsent)
        self.index()

    def index(self) -> None:
        """Follows a change in the registry. What a service that has left had written stays, for those who read it."""
        for name, column in self._registry.columns().items():
            if name not in self.columns or not column.fits(self.columns[name].shape[1:]):
                shape = [0 if size == PER_JOINT else size for size in column.shape]
                self.columns[name] = np.full((len(self.names), *shape), column.default)
        for manifest in self._registry:
            for table in manifest.writes_tables:
                self.tables.setdefault(table, {})

        self._readers = self._services_by(lambda m: [column.name for column in (*m.reads, *owned_columns(m))])
        self._table_readers = self._services_by(lambda m: m.reads_tables + m.optional_tables + m.writes_tables)
        self._wakers = self._services_by(lambda m: [column.name for column in m.wakes_on])
        self._table_wakers = self._services_by(lambda m: m.wakes_on_tables)
        self._hearers = self._services_by(lambda m: m.hears)

    def _services_by(self, keys_of: Callable[[Manifest], Iterable[str]]) -> dict[str, set[str]]:
        services: dict[str, set[str]] = defaultdict(set)
        for name, manifest in self._registry.services.items():
            for key in keys_of(manifest):
                services[key].add(name)
        return services

    def recast(self, names: list[str], anew: Collection[str]) -> None:
        """Reorders the rows to `names`. Unsent events are dropped if their actor has left, or starts `anew`."""
        sources = np.array([self.rows.get(name, len(self.names)) for name in names], np.intp)
        defaults = {name: column.default for name, column in self._registry.columns().items()}
        for name, values in self.columns.items():
            blank = np.full((1, *values.shape[1:]), defaults.get(name, 0.0))
            self.columns[name] = np.concatenate([values, blank])[sources]
        stale = {*anew, *self.names} - (set(names) - set(anew))
        self.names, self.rows = names, {name: row for row, name in enumerate(names)}
        for unsent in self._unsent.values():
            unsent.recast = True
        for events in self._events.values():
            kept = [event for event in events if str(event.get("actor")) not in stale]
            events.clear()
            events.extend(kept)

    def has_any(self, column: Column) -> bool:
        """Whether any number in the column is not zero."""
        return self._non_zero(column, self[column])

    def set_column(self, name: str, values: Floats, known_to: str | None = None) -> None:
        """`known_to` is the service that wrote it, which is neither sent it nor woken by it."""
        self.columns[name] = values
        for reader in self._readers[name]:
            if reader != known_to:
                self._unsent[reader].columns.add(name)
        self.awake.update(waker for waker in self._wakers[name] if waker != known_to)

    def set_records(self, table: str, records: Mapping[str, Any], known_to: str | None = None) -> None:
        """A record of None removes its key. `known_to` is as for `set_column`."""
        stored = self.tables[table]
        for key, record in records.items():
            if record is None:
                stored.pop(key, None)
            else:
                stored[key] = record
        for reader in self._table_readers[table]:
            if reader != known_to and not self._unsent[reader].everything:
                unsent = self._unsent[reader].records.setdefault(table, {})
                unsent.update(records)
                if len(unsent) > len(stored) + UNSENT_REMOVALS:
                    self.forget(reader)
        wakers = self._table_readers[table] if table == ERRANDS.name else self._table_wakers[table]
        self.awake.update(waker for waker in wakers if waker != known_to)

    def emit(self, event: Event) -> None:
        for hearer in self._hearers[event["event"]] | self._hearers[EVERY_EVENT]:
            self._events[hearer].append(event)
            self.awake.add(hearer)

    def take_events(self, service: str) -> list[Event]:
        return list(self._events.pop(service, ()))

    def forget(self, service: str) -> None:
        """The service will be sent the whole world next."""
        self._unsent.pop(service, None)

    def take_update(self, service: str, tick: int) -> Update:
        """The columns and records that the service has not been sent, which it is now taken to have."""
        unsent, self._unsent[service] = self._unsent[service], _Unsent(everything=False)
        if not (unsent.everything or unsent.recast):
            columns = {name: self.columns[name] for name in unsent.columns}
            return Update(tick=tick, columns=columns, records=unsent.records)
        columns = {name: values for name, values in self.columns.items() if service in self._readers[name]}
        if not unsent.everything:
            return Update(tick=tick, names=self.names, recast=True, columns=columns, records=unsent.records)
        records = {name: records for name, records in self.tables.items() if service in self._table_readers[name]}
        return Update(tick=tick, names=self.names, columns=columns, records=records)


def _field_of(record: object, path: str) -> object:
    """A record is a struct if the facade wrote it, and a dict if it came over the bus."""
    for name in path.split("."):
        record = record.get(name) if isinstance(record, dict) else getattr(record, name, None)
    return record
