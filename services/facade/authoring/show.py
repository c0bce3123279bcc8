"""The stage as a state machine: the same commands at the same ticks always give the same stage."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct, structs

from stickstage.formats.document.native_tree import plain_tree
from stickstage.formats.document.values import coerce
from stickstage.formats.scene.cast import starts_afresh
from stickstage.formats.scene.entries import in_usual_form, read_size
from stickstage.formats.scene.film import Film
from stickstage.formats.scene.reading import read_scene
from stickstage.protocol import codec
from stickstage.protocol.bus import Event
from stickstage.protocol.client import ops
from stickstage.protocol.errors import InputError, Problem
from stickstage.protocol.manifest import Manifest
from stickstage.protocol.tables import (
    ASSETS,
    CHECKPOINT,
    ONLY,
    PROPS,
    REEL,
    SETTINGS,
    STAGE_MODE,
    TERRAIN,
    Mode,
    Reel,
    StageMode,
)
from stickstage.protocol.tasks import TASKS, Task
from stickstage.services.facade.authoring.casting import Casting
from stickstage.services.facade.authoring.draft import Draft, Keys
from stickstage.services.facade.core import trace
from stickstage.services.facade.core.assets import AssetIndex, Assets, digest_of
from stickstage.services.facade.core.dispatcher import Dispatcher
from stickstage.services.facade.core.simulation import Simulation, Snapshot

EMPTY_SCENE: Keys = {"actors": {}}
ALONE = Reel()


class Checkpoint(Struct, frozen=True, kw_only=True, eq=False):
    """All of a show but its blobs, which seldom change: the assets' bytes, and the opening. It has their digests."""

    clock: int
    until: int
    mode: Mode
    paused: bool
    draft: Draft
    now: Snapshot
    opening: str | Snapshot | None  # a Snapshot in a journal of version 1
    assets: AssetIndex
    manifests: list[Manifest]
    absent: list[str]

    def opening_snapshot(self, fetch: Callable[[str], bytes]) -> Snapshot | None:
        return codec.decode(fetch(self.opening), Snapshot) if isinstance(self.opening, str) else self.opening


@dataclass(eq=False)
class _Opening:
    """The stage as it was when play began."""

    snapshot: Snapshot

    @cached_property
    def blob(self) -> bytes:
        return codec.encode(self.snapshot)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.blob)


class Show:
    """A simulation with its mode, its assets and its scene as written. Only a `live` one may have no actors."""

    def __init__(self, dispatcher: Dispatcher, *, live: bool) -> None:
        self.assets = Assets()
        self.simulation = Simulation(dispatcher, self.assets.whole)
        self.live = live
        self.mode: Mode = "edit"
        self.paused = False
        self.until = 0  # the stage's clock is to run this far, even if it is paused or manual
        self._casting = Casting(self.simulation)
        self._opening: _Opening | None = None

    def apply(self, op: str, args: Keys) -> Any:
        """Carries out an op whose effect is on the stage. If it raises, nothing has changed."""
        if op == "upload":
            return self._upload(codec.convert(args, ops.Upload))
        tree = plain_tree(args)
        assert isinstance(tree, dict)
        match op:
            case "load":
                return self._load_one(coerce(tree, ops.Load))
            case "spawn":
                return self._casting.spawn(tree)
            case "update":
                return self._casting.update(tree)
            case "remove":
                return self._casting.remove(coerce(tree, ops.Remove))
            case "set_marker":
                return self._set_marker(coerce(tree, ops.SetMarker))
            case "set_mode":
                return self.set_mode(coerce(tree, ops.SetMode).mode)
            case "pause" | "resume":
                coerce(tree, ops.Pause)
                return self._pause(op == "pause")
            case "step":
                return self._step(coerce(tree, ops.Step))
        return self.simulation.call(op, tree)

    def load(self, order: ops.Load, reel: Reel = ALONE) -> ops.Loaded:
        """Replaces the stage with one whole scene, which stands in its film as `reel` says."""
        offers = self.simulation.dispatcher.registry.offers("actions")
        may_be_empty = self.live or order.scene is EMPTY_SCENE
        size = None if order.size is None else read_size(order.size, ("size",))
        scene = read_scene(order.scene, self.assets.whole, offers, may_be_empty=may_be_empty, size=size)
        with self.simulation.transaction():
            self.simulation.new_events += _cancelled(self.simulation.store.tables.get(TASKS.name, {}))
            self.simulation.clear()
            self.simulation.put(STAGE_MODE, StageMode("edit", self.live))
            self.simulation.put(REEL, reel)
            self.simulation.open(scene)
        self._casting.draft = Draft.of(order.scene, scene.actors)
        self._opening, self.until = None, self.simulation.clock
        self.simulation.new_events.append({"event": "loaded"})
        self._enter("edit")
        return self.loaded()

    def loaded(self) -> ops.Loaded:
        store = self.simulation.store
        return ops.Loaded(store.records(SETTINGS)[ONLY], trace.header(store.records(TERRAIN)[ONLY]).decode())

    def save(self) -> Keys:
        """The stage as a scene's tree. Its actions come from the service that has them, as they were before play."""
        simulation, draft, saved = self.simulation, self._casting.draft, ops.SavedScript()
        tables = self._opening.snapshot.contents.tables if self._opening else simulation.store.tables
        registry = simulation.dispatcher.registry
        for manifest in (manifest for manifest in registry if "save_script" in manifest.ops):
            own = {name: tables.get(name, {}) for name in manifest.writes_tables}
            order = ops.SaveScript(own, list(draft.actors), list(tables[PROPS.name]))
            saved = codec.convert(simulation.call("save_script", structs.asdict(order)), ops.SavedScript)
        scene: Keys = in_usual_form(draft.scene(saved), registry.offers("actions"))
        return scene

    def set_mode(self, mode: Mode) -> None:
        if mode == "play" != self.mode:
            self._opening, self.until = _Opening(self.simulation.snapshot()), self.simulation.clock + 1
        elif self._opening and mode != "play":
            self._rewind(self._opening.snapshot)
            self._opening, self.until = None, self.simulation.clock
        self._enter(mode)

    def mark_checkpoint(self) -> None:
        """Services rebuild their caches now, just as they would if they started from a checkpoint taken here."""
        self.simulation.put(CHECKPOINT, self.simulation.ticks)

    def checkpoint(self) -> Checkpoint:
        dispatcher = self.simulation.dispatcher
        return Checkpoint(
            clock=self.simulation.clock,
            until=self.until,
            mode=self.mode,
            paused=self.paused,
            draft=self._casting.draft,
            now=self.simulation.snapshot(),
            opening=self._opening.digest if self._opening else None,
            assets=self.assets.index,
            manifests=list(dispatcher.registry.services.values()),
            absent=sorted(dispatcher.absent),
        )

    def blobs(self) -> dict[str, bytes]:
        """The blobs that a checkpoint taken now names, by digest."""
        return self.assets.blobs | ({self._opening.digest: self._opening.blob} if self._opening else {})

    def restore(self, saved: Checkpoint, fetch: Callable[[str], bytes]) -> None:
        """Goes back to a checkpoint, whose services must be registered. `fetch` gives a blob by its digest."""
        self.assets.restore(saved.assets, fetch)
        self.simulation.restore(saved.now)
        self.simulation.clock, self.until, self.mode, self.paused = saved.clock, saved.until, saved.mode, saved.paused
        opening = saved.opening_snapshot(fetch)
        self._casting.draft, self._opening = saved.draft, _Opening(opening) if opening else None

    def _load_one(self, order: ops.Load) -> ops.Loaded:
        """A live stage holds one scene of a film at a time."""
        film = Film(order.scene)
        if (number := order.number or 1) > len(film):
            raise InputError(f"there is no scene {number}; the film has {len(film)}", ("number",))
        if len(film) > 1 and not order.number:
            self.simulation.warnings.append(
                Problem("one_scene", f"this is the first of {len(film)} scenes; `number` loads another")
            )
        with film.locating(number - 1):
            return self.load(ops.Load(film.scene(number - 1), order.size))

    def _enter(self, mode: Mode) -> None:
        previous, self.mode = self.mode, mode
        if mode != previous:
            self.simulation.put(STAGE_MODE, StageMode(mode, self.live))
            self.simulation.new_events.append({"event": "mode_changed", "mode": mode, "previous": previous})
            self._pause(False)

    def _rewind(self, opening: Snapshot) -> None:
        """Back to how things stood before play, but with the cast that there is now."""
        simulation, cast, figures = self.simulation, dict(self.simulation.cast), self.assets.index.whole
        queued, authored = simulation.store.tables[TASKS.name], opening.contents.tables[TASKS.name]
        with simulation.transaction():
            simulation.new_events += _cancelled({id: task for id, task in queued.items() if id not in authored})
            simulation.restore(opening)
            # An uploaded figure may have been replaced meanwhile.
            arrivals = {
                name: actor
                for name, actor in cast.items()
                if name not in simulation.cast or starts_afresh(simulation.cast[name], actor) or actor.figure in figures
            }
            simulation.recast(cast, arrivals)

    def _pause(self, paused: bool) -> None:
        if paused and self.mode != "play":
            raise InputError(f"the stage is in {self.mode}, where the clock does not run")
        if paused != self.paused:
            self.paused = paused
            self.simulation.new_events.append({"event": "paused" if paused else "resumed"})

    def _step(self, order: ops.Step) -> ops.Stepped:
        if self.mode != "play":
            raise InputError(f"the stage is in {self.mode}, where the clock does not run; set the mode to play first")
        self.until = max(self.until, self.simulation.clock) + order.ticks
        return ops.Stepped(self.simulation.ticks + self.until - self.simulation.clock - 1)

    def _set_marker(self, move: ops.SetMarker) -> None:
        if self.mode == "play":
            raise InputError("markers are set in edit or direct, and the stage is in play")
        self._casting.set_marker(move)

    def _upload(self, piece: ops.Upload) -> None:
        index, blobs = self.assets.index, self.assets.blobs
        self.assets.add(piece)
        if self.assets.index.whole.get(piece.name) == index.whole.get(piece.name):
            return
        with self.simulation.transaction():
            try:
                self.simulation.store.set_records(ASSETS.name, {piece.name: self.assets.whole.get(piece.name)})
                self._casting.refit(piece.name)
            except Exception:
                self.assets.restore(index, blobs.__getitem__)
                raise


def _cancelled(tasks: dict[str, Any]) -> list[Event]:
    """The events for clients that are waiting on these tasks. No service hears them."""
    typed: list[Task] = codec.convert(list(tasks.values()), list[Task])
    return [{"event": "action_cancelled", "actor": task.actor, "action": task.action, "id": task.id} for task in typed]
