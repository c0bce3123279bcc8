"""The ops that change the cast, of which the facade is the only writer. Each is carried out whole or not at all."""

import math

from msgspec import structs

from stickstage.formats.document.keys import respelt
from stickstage.formats.document.scalars import is_empty
from stickstage.formats.document.values import coerce
from stickstage.formats.figure.lookup import natural_height
from stickstage.formats.scene.cast import WAYS_TO_FACE, facing_at, markers_for_height, overridden, starts_afresh
from stickstage.formats.scene.entries import ACTOR_KEYS, SceneReader
from stickstage.formats.scene.reading import read_actor
from stickstage.protocol import columns as c
from stickstage.protocol import limits
from stickstage.protocol.client.ops import Remove, SetMarker, Spawn, Spawned
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.tables import ASSETS, ONLY, PROPS, SETTINGS, TERRAIN
from stickstage.services.facade.authoring.draft import Draft, Keys
from stickstage.services.facade.core.simulation import Simulation

YAW_DECIMALS = 6


class Casting:
    """Keeps the simulation's cast and the `draft` of its entries in step."""

    def __init__(self, simulation: Simulation) -> None:
        self.draft = Draft()
        self._simulation = simulation

    def spawn(self, args: Keys) -> Spawned:
        name, keys = _name_and_keys(args)
        cast = self._simulation.cast
        order = coerce({"name": name, "if_exists": keys.pop("if_exists", None)}, Spawn)
        if name in cast and order.if_exists == "keep":
            return Spawned(name, created=False)
        if name in cast:
            raise InputError(f'there is already an actor named "{name}"; to use it, pass if_exists: keep', ("name",))
        if name in self._simulation.store.tables[PROPS.name]:
            raise InputError(f'there is already a prop named "{name}"', ("name",))
        if len(cast) >= limits.ACTORS:
            raise InputError(f"the stage is at its limit of {limits.ACTORS:,} actors")
        actions = {} if is_empty(do := keys.pop("do", None)) else {"do": do}
        actor = self._read(name, keys)
        return Spawned(name, True, self._change("spawned", name, keys, actor, actor, actions))

    def update(self, args: Keys) -> list[int]:
        """Returns the ids of the actions that its `do` has queued."""
        name, given = _name_and_keys(args)
        return self._update(self._known(name, "name"), given)

    def set_marker(self, move: SetMarker) -> None:
        name = self._known(move.actor, "actor")
        self._update(name, self._simulation.call("marker_keys", structs.asdict(move)))

    def remove(self, order: Remove) -> None:
        name, simulation = self._known(order.name, "name"), self._simulation
        with simulation.transaction():
            simulation.recast({other: actor for other, actor in simulation.cast.items() if other != name}, {})
            simulation.emit({"event": "removed", "actor": name})
        self.draft = self.draft.without(name)

    def refit(self, figure: str) -> None:
        """Has those who wear a figure take on its new file."""
        cast = dict(self._simulation.cast)
        if wearers := [name for name, actor in cast.items() if actor.figure == figure]:
            # One who is given no height has its file's.
            cast |= {name: self._at_its_height(name, cast[name]) for name in wearers}
            self._simulation.recast(cast, {name: self._as_it_stands(name, cast[name], {}) for name in wearers})

    def _at_its_height(self, name: str, actor: Actor) -> Actor:
        if not is_empty(self.draft.actors[name].get("height")):
            return actor
        return structs.replace(actor, height=natural_height(actor.figure, self._simulation.store.records(ASSETS)))

    def _known(self, name: str, key: str) -> str:
        if name not in self._simulation.cast:
            raise InputError(unknown("actor", name, self._simulation.cast), (key,))
        return name

    def _update(self, name: str, given: Keys) -> list[int]:
        actions = {"do": given.pop("do")} if "do" in given else {}
        before, keys = self._simulation.cast[name], overridden(self.draft.actors[name], given)
        actor = self._read(name, keys)
        if "markers" not in given and (markers := markers_for_height(before, actor.height)):
            keys["markers"] = markers
            actor = self._read(name, keys)
        is_placed_again = starts_afresh(before, actor) or any(key in given for key in ("at", "depth", *WAYS_TO_FACE))
        arrival = self._as_it_stands(name, actor, given) if is_placed_again else None
        return self._change("updated", name, keys, actor, arrival, actions)

    def _change(
        self, event: str, name: str, keys: Keys, actor: Actor, arrival: Actor | None, actions: Keys
    ) -> list[int]:
        """Places the actor as `arrival`, if there is one. The `do` of `actions`, if it has one, replaces its queue."""
        ids, simulation = [], self._simulation
        with simulation.transaction():
            simulation.recast(simulation.cast | {name: actor}, {name: arrival} if arrival else {})
            simulation.emit({"event": event, "actor": name})
            if actions:
                ids = simulation.call("act", {"actor": name, "when": "replace", **actions})
        self.draft = self.draft.with_actor(name, keys, actor)
        return ids

    def _read(self, name: str, keys: Keys) -> Actor:
        simulation, store = self._simulation, self._simulation.store
        offers, gestures = simulation.dispatcher.registry.offers("actions"), store.records(SETTINGS)[ONLY].gestures
        others = (actor.x for actor in simulation.cast.values())
        reader = SceneReader(offers, gestures=gestures)
        return read_actor(name, keys, store.records(TERRAIN)[ONLY], others, reader, store.records(ASSETS))

    def _as_it_stands(self, name: str, actor: Actor, given: Keys) -> Actor:
        """In play, an actor who is changed stays where it has got to, unless the `given` keys say otherwise."""
        store, row = self._simulation.store, self._simulation.store.rows[name]
        if self._simulation.ticks and "at" not in given:
            x, y = store[c.ROOT][row].tolist()
            actor = structs.replace(actor, x=x, y=y)
        if self._simulation.ticks and "depth" not in given:
            actor = structs.replace(actor, depth=float(store[c.DEPTH][row]))
        if self._simulation.ticks and not any(key in given for key in WAYS_TO_FACE):
            yaw = round(math.degrees(store[c.YAW][row]), YAW_DECIMALS)
            actor = structs.replace(actor, facing=facing_at(yaw), yaw=None if yaw == 90 * facing_at(yaw) else yaw)
        return actor


def _name_and_keys(args: Keys) -> tuple[str, Keys]:
    keys = respelt(args, ACTOR_KEYS)
    name = coerce({"name": keys.pop("name", None)}, Remove).name.strip()
    if not 0 < len(name) <= limits.NAME_CHARACTERS:
        raise InputError(f"a name has from 1 to {limits.NAME_CHARACTERS} characters", ("name",))
    return name, keys
