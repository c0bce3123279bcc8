"""The world, the tick that moves it on, and the changes of cast and of services between ticks."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from msgspec import Struct

from stickstage.protocol.bus import Answer, Call, Changes, Event, Prepare, SetFacing, SetState, Update
from stickstage.protocol.codec import Mask, convert
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.errors import Problem, ServiceGone
from stickstage.protocol.film_time import SLOW_MOTION, SlowMotion
from stickstage.protocol.manifest import Manifest, Phase
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.settings import Scene
from stickstage.protocol.tables import ACTIONS, ASSETS, CAST, EVENTS, ONLY, PROPS, SCRIPT, SETTINGS, TERRAIN, Table
from stickstage.services.facade.core import states
from stickstage.services.facade.core.connections import PendingReply
from stickstage.services.facade.core.dispatcher import Compose, Dispatcher, compose_tick
from stickstage.services.facade.core.drawing import DrawQueue
from stickstage.services.facade.core.store import Contents

LOCKSTEP = (Phase.DIRECT, Phase.MOVE, Phase.POSE, Phase.DRESS)
SOLVING = (Phase.POSE, Phase.DRESS)


class Snapshot(Struct, frozen=True, eq=False):
    """A simulation between two ticks. `unprepared` has, by service, the actors who have come since it was prepared."""

    ticks: int
    events: list[Event]
    contents: Contents
    unprepared: dict[str, list[str]]


class Simulation:
    """Runs ticks and ops on the services, and keeps in `store` what comes of them."""

    def __init__(self, dispatcher: Dispatcher, assets: Mapping[str, bytes]) -> None:
        self.dispatcher, self.store, self.draw_queue = dispatcher, dispatcher.store, DrawQueue(dispatcher)
        self.clock = 0  # every tick that has ever run
        self.ticks = 0  # since play began, which is the number of the next
        self.events: list[Event] = []  # the latest tick's
        self.new_events: list[Event] = []  # all that have not been passed on, those between ticks too
        self.warnings: list[Problem] = []  # likewise
        self.work: dict[str, tuple[int, int]] = {}  # the pieces done and left, by service
        self.lazy = False  # whether an `on_demand` service stays out of a scene until it is wanted
        self._assets = assets
        self._unprepared: dict[str, set[str]] = {}

    @property
    def cast(self) -> dict[str, Actor]:
        return self.store.tables[CAST.name]

    @property
    def latest(self) -> int:
        """The number of the last tick that has run, or 0."""
        return max(0, self.ticks - 1)

    def speed_of(self, tick: int) -> float:
        """How fast the latest tick, or the one that is running, is to be played. It is 1 but in slow motion."""
        record = self.store.tables.get(SLOW_MOTION.name, {}).get(ONLY)
        slow_motion: SlowMotion | None = record and convert(record, SlowMotion)
        return slow_motion.speed_at(tick) if slow_motion else 1.0

    def put(self, table: Table[Any], record: object) -> None:
        """Writes the record of a table that holds only one."""
        self.store.set_records(table.name, {ONLY: record})

    def clear(self) -> None:
        self.restore(Snapshot(0, [], Contents([], {}, {}, {}, []), {}))
        self.work = {}

    def open(self, scene: Scene) -> None:
        """Sets a scene on a stage that is clear."""
        self.store.set_records(PROPS.name, scene.props)
        for table, record in ((SETTINGS, scene.settings), (TERRAIN, scene.terrain), (SCRIPT, scene.script)):
            self.put(table, record)
        self.recast(scene.actors, scene.actors)

    def recast(self, cast: dict[str, Actor], arrivals: dict[str, Actor]) -> None:
        """Replaces the cast. `arrivals` are placed afresh, as given there, and the others stay as they are."""
        before = self.cast
        changed = {name: actor for name, actor in cast.items() if before.get(name) is not actor}
        self.store.set_records(CAST.name, changed | dict.fromkeys(before.keys() - cast.keys()))
        self.store.recast(list(cast), arrivals)
        states.place(self.store, arrivals, self.store.records(SETTINGS)[ONLY].seed)
        for waiting in self._unprepared.values():
            waiting.intersection_update(cast)
            waiting.update(arrivals)
        services = self.dispatcher.registry.services.values()
        wanted = [m.name for m in services if not self._is_dormant(m) or any(map(self.store.has_match, m.starts_on))]
        self.prepare(wanted, arrivals)

    def prepare(self, services: Iterable[str], placed: dict[str, Actor]) -> None:
        """Sends each service the actors who are new to it, and takes its first values for their rows alone.

        Those in `placed` are sent as given there, and the others as they are in the cast.
        """
        cast, wanted = self.cast, set(services)
        arrivals = {name: self._unprepared.get(name, set(cast)) for name in wanted}
        rows = {name: self._mask(actors) for name, actors in arrivals.items()}
        for phase in reversed(LOCKSTEP):
            messages: list[tuple[Manifest, Compose]] = []
            for manifest in (m for m in self.dispatcher.present[phase] if m.name in wanted):
                given = {name: placed.get(name, cast[name]) for name in cast if name in arrivals[manifest.name]}
                whole = manifest.name not in self._unprepared
                if whole:
                    self.store.awake.discard(manifest.name)
                messages.append((manifest, partial(Prepare, arrivals=None if whole else given)))
            replies = self.dispatcher.exchange(messages, self.latest, Changes)
            self._merge(replies, rows)
            self._unprepared |= {manifest.name: set() for manifest, _ in replies}
        # Solve their poses, so that the next tick finds joints wherever it looks for them.
        for phase in SOLVING:
            solvers = [manifest for manifest in self.dispatcher.present[phase] if manifest.name in wanted]
            messages = [(manifest, compose_tick(0.0, [])) for manifest in solvers]
            self._merge(self.dispatcher.exchange(messages, self.latest, Changes), rows)

    def tick(self) -> None:
        self.events = []
        seconds = 1 / TICK_RATE if self.ticks else 0.0  # tick 0 shows the scene as it was placed
        for phase in LOCKSTEP:
            self.events += self._run_phase(phase, seconds)
        self.warnings += self.draw_queue.show(self.clock, self.ticks, seconds, self.speed_of(self.ticks))
        self.ticks += 1
        self.clock += 1

    def show_latest(self) -> None:
        """Sends the tick that has just run to whoever draws, even if none of their frames falls on it."""
        tick = self.ticks - 1
        self.warnings += self.draw_queue.show(self.clock - 1, tick, 1 / TICK_RATE, self.speed_of(tick), to_all=True)

    def emit(self, event: Event) -> None:
        self.store.emit(event)
        self.new_events.append(event)

    def call(self, op: str, args: dict[str, Any]) -> Any:
        """Has the service that offers an op carry it out now, takes what it changes, and returns its result."""
        manifest = self.dispatcher.registry.offering(op)
        self._start_if_dormant(manifest)
        for _, answer in self.dispatcher.exchange([(manifest, self._call(manifest, op, args))], self.latest, Answer):
            self.warnings += answer.warnings
            if answer.changes:
                self._merge([(manifest, answer.changes)])
            return answer.result
        raise ServiceGone(f"the {manifest.name} service failed, and the stage goes on without it")

    def ask(self, manifest: Manifest, op: str, args: dict[str, Any]) -> PendingReply[Answer]:
        """Sends any other op, without waiting. Its answer is to be given to `take_answer`."""
        self._start_if_dormant(manifest)
        return self.dispatcher.send(manifest, self.latest, self._call(manifest, op, args), Answer)

    def take_answer(self, manifest: Manifest, answer: Answer) -> None:
        if answer.watch:
            self.draw_queue.watch(manifest, answer.watch, self.clock)

    def set_service(self, name: str, manifest: Manifest | None, present: bool) -> None:
        """Admits a service, notes that it is away for now, or with no manifest, drops it."""
        dispatcher = self.dispatcher
        dispatcher.registry.replace(name, manifest)
        dispatcher.absent.discard(name)
        if manifest and not present:
            dispatcher.absent.add(name)
        dispatcher.reindex()
        self.store.forget(name)
        self.store.take_events(name)
        self._list_offers()
        if present and self.store.tables[SETTINGS.name]:
            self.prepare([name], {})
        # If it failed to prepare, this has been called again for it meanwhile, and that call has made the note.
        is_registered = manifest is dispatcher.registry.services.get(name)
        if is_registered and (manifest is None or present != (name in dispatcher.absent)):
            dispatcher.journal_notes.append(("~seat", {"name": name, "manifest": manifest, "present": present}))

    def snapshot(self) -> Snapshot:
        contents = self.store.contents()
        contents.tables.pop(ASSETS.name, None)
        unprepared = {service: sorted(names) for service, names in self._unprepared.items()}
        return Snapshot(self.ticks, self.events, contents, unprepared)

    def restore(self, snapshot: Snapshot) -> None:
        self.store.restore(snapshot.contents)
        self.ticks, self.events = snapshot.ticks, snapshot.events
        self._unprepared = {service: set(names) for service, names in snapshot.unprepared.items()}
        self.store.tables[CAST.name] = self.store.records(CAST)
        self.store.set_records(ASSETS.name, self._assets)
        self._list_offers()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Undoes all that the block has done if it raises."""
        before, events, warnings = self.snapshot(), len(self.new_events), len(self.warnings)
        try:
            yield
        except Exception:
            self.restore(before)
            self.dispatcher.resync(*self.dispatcher.registry.services)
            del self.new_events[events:], self.warnings[warnings:]
            raise

    def _run_phase(self, phase: Phase, seconds: float) -> list[Event]:
        """Ticks the phase's services that are awake or have been given an input, and returns their events."""
        store, in_phase = self.store, self.dispatcher.registry.in_phase(phase)
        inputs = {column: manifest.name for manifest in in_phase for column in manifest.inputs if store.has_any(column)}
        due = [m for m in self.dispatcher.present[phase] if m.name in store.awake or m.name in inputs.values()]
        for manifest in due:
            self._start_if_dormant(manifest)
        messages = [(manifest, compose_tick(seconds, store.take_events(manifest.name))) for manifest in due]
        replies = self.dispatcher.exchange(messages, self.ticks, Changes, ticking=True)
        store.awake.difference_update(manifest.name for manifest in due)
        for column in inputs:
            store.set_column(column.name, np.zeros_like(store[column]))
        return self._merge(replies)

    def _is_dormant(self, manifest: Manifest) -> bool:
        """Whether it is an `on_demand` service of the lockstep for which this scene has had no use so far."""
        return self.lazy and manifest.on_demand and manifest.phase in LOCKSTEP and manifest.name not in self._unprepared

    def _start_if_dormant(self, manifest: Manifest) -> None:
        if self._is_dormant(manifest):
            self.prepare([manifest.name], {})

    def _call(self, manifest: Manifest, op: str, args: dict[str, Any]) -> Compose:
        def compose(update: Update) -> Call:
            update.offset = self.draw_queue.offset(manifest.name, self.clock, self.ticks)
            return Call(update, op, args)

        return compose

    def _mask(self, actors: set[str]) -> Mask:
        mask = np.zeros(len(self.store.names), bool)
        mask[[self.store.rows[name] for name in actors]] = True
        return mask

    def _merge(self, replies: list[tuple[Manifest, Changes]], rows: Mapping[str, Mask] | None = None) -> list[Event]:
        """Takes one phase's replies in name order, and only then changes anyone's state."""
        events: list[Event] = []
        asks: list[SetState | SetFacing] = []
        for manifest, changes in replies:
            self.dispatcher.merger.merge(manifest, changes, rows[manifest.name] if rows else None)
            if changes.busy:
                self.store.awake.add(manifest.name)
            self.work[manifest.name] = (changes.done, changes.left)
            self.warnings += changes.warnings
            events += changes.events
            asks += changes.asks
        if asks:
            events += states.grant(self.store, asks)
        for event in events:
            self.emit(event)
        return events

    def _list_offers(self) -> None:
        """Brings the tables of all actions and events up to date, and wakes their readers if they have changed."""
        registry = self.dispatcher.registry
        events = {name: offer.about for name, offer in registry.offers("events").items()}
        lists: dict[Table[Any], Mapping[str, object]] = {ACTIONS: registry.offers("actions"), EVENTS: events}
        for table, offers in lists.items():
            listed = self.store.records(table)
            if listed != offers:
                self.store.set_records(table.name, {**dict.fromkeys(listed), **offers})
                self.store.awake.update(m.name for m in registry if table.name in m.reads_tables)
