"""The scene as its authors have written it so far, without its actions. It is the facade's part of `save`."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from stickstage.formats.document.keys import respelt
from stickstage.formats.document.scalars import is_empty
from stickstage.formats.scene.entries import ACTOR_KEYS, SCENE_KEYS
from stickstage.protocol.client.ops import SavedScript
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.settings import VERSION

Keys = dict[str, Any]

_NOT_IN_REST = ("version", "actors", "script", "rules")


class Draft(Struct, frozen=True):
    """`actors` holds each one's keys but `do`, and `rest` the scene's other keys but its script and rules."""

    rest: Keys = {}
    actors: dict[str, Keys] = {}

    @classmethod
    def of(cls, tree: object, cast: Mapping[str, Actor]) -> "Draft":
        """From the tree of a scene that has been read without error, into that cast."""
        keys = respelt(tree, SCENE_KEYS)
        entries = respelt(keys.get("actors"), ()).values()
        actors = {name: _pinned(entry, actor) for (name, actor), entry in zip(cast.items(), entries, strict=True)}
        return cls({key: value for key, value in keys.items() if key not in _NOT_IN_REST}, actors)

    def with_actor(self, name: str, keys: Keys, actor: Actor) -> "Draft":
        """With these keys for an actor, which have been read as that `actor`."""
        return Draft(self.rest, self.actors | {name: _pinned(keys, actor)})

    def without(self, name: str) -> "Draft":
        return Draft(self.rest, {other: keys for other, keys in self.actors.items() if other != name})

    def scene(self, saved: SavedScript) -> Keys:
        """The tree of the whole scene."""
        actors = self.actors | {name: self.actors[name] | {"do": actions} for name, actions in saved.own.items()}
        script = {key: part for key, part in (("script", saved.beats), ("rules", saved.rules)) if part}
        return {"version": VERSION, **self.rest, "actors": actors, **script}


def _pinned(keys: object, actor: Actor) -> Keys:
    """An actor's keys, with the place that it was given if it had none, so that others' coming does not move it."""
    given = {key: value for key, value in respelt(keys, ACTOR_KEYS).items() if key != "do" and not is_empty(value)}
    return {"at": actor.x} | given
