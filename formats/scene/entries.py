"""The one reader of a scene's tree. It goes by the types in `protocol.scene`, and gives their entries.

What a type cannot say, such as that a beat's keys are actors, is read here by the `format` that the type names.
"""

import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from stickstage.formats.document.keys import fold, lookup, respelt
from stickstage.formats.document.reader import FAULTY, Reader, as_map
from stickstage.formats.document.scalars import is_empty, read_text, show
from stickstage.formats.document.values import coerce
from stickstage.formats.picture.color import read_color
from stickstage.formats.scene.actions import ActionReader, offered_to
from stickstage.formats.scene.graphics.ends import split_name
from stickstage.formats.scene.props.building import STAND_IN
from stickstage.formats.scene.props.wording import schema_for
from stickstage.formats.scene.to_tree import as_tree
from stickstage.protocol import limits
from stickstage.protocol.errors import InputError, KeyPath, unknown
from stickstage.protocol.manifest import Offer
from stickstage.protocol.scene.actors import ActorEntry
from stickstage.protocol.scene.settings import SIZES, SceneEntry
from stickstage.protocol.scene.values import Side
from stickstage.protocol.schemas import NAMES, Schema, schema_of
from stickstage.protocol.tasks import CREW

EVERYONE = "everyone"
RESERVED_NAMES = (*CREW, EVERYONE)
PLACEHOLDERS = ("$actor", "$other")
SMALLEST_SCENE = "actors: {ann: {at: 0}}"
SCENE_KEYS = SceneEntry.__struct_fields__
ACTOR_KEYS = ActorEntry.__struct_fields__

PLAIN_SCENE = schema_of(SceneEntry)
PLAIN_ACTOR = schema_of(ActorEntry)

Offers = Mapping[str, Offer]
"""The actions that a stage offers, by name."""

_DIMENSIONS = re.compile(r"\s*(\d+)\s*[xX×]\s*(\d+)\s*")


class SceneReader(Reader):
    """Reads a scene, or any part of one. Without `offers`, any action passes.

    `named` gathers each text that names a file or something built in: the text, its kind and its path. A part that is
    read on its own is among these `actors` and `props`, and may use these `gestures`.
    """

    def __init__(
        self,
        offers: Offers | None = None,
        *,
        lenient: bool = False,
        actors: Collection[str] = (),
        props: Collection[str] = (),
        gestures: Collection[str] = (),
    ) -> None:
        super().__init__(lenient=lenient)
        self.named: list[tuple[str, str, KeyPath]] = []
        self._offers, self._actors, self._props, self._gestures = offers, actors, props, gestures
        self._action_readers: dict[str, ActionReader] = {}
        self._is_in_rule = False
        self._scene_schema = PLAIN_SCENE
        self.formats = {
            "size": self._size,
            "color": self._color,
            "background": self._background,
            "actors": self._cast,
            "props": self._prop_entries,
            "beat": self._beat,
            "rule": self._rule,
            "actions": lambda value, _, path: self.actions(value, "actor", path),
            "action": self._posture,
            "scene": self._scene_of_film,
        }

    def scene(self, tree: object, schema: Schema, path: KeyPath = ()) -> Any:
        """A whole scene, by a schema of SceneEntry. Its actions may use the names that it gives, wherever it does."""
        given, self._scene_schema = respelt(tree, SCENE_KEYS), schema
        self._actors = dict.fromkeys([*self._actors, *_names_in(given.get("actors"))])
        self._props = dict.fromkeys([*self._props, *_names_in(given.get("props"))])
        gestures = _names_in(given.get("gestures"))
        self._gestures = [*self._gestures, *gestures]
        self._check_gestures(gestures, (*path, "gestures"))
        return self.read(tree, schema, path)

    def actions(self, value: object, role: str, path: KeyPath) -> list[Any]:
        """One action or a list of them, for a performer of that role, as ActionCalls."""
        if role not in self._action_readers:
            schemas = offered_to(role, self._offers, self._gestures) if self._offers else None
            self._action_readers[role] = ActionReader(self, schemas, role)
        return self._action_readers[role].read(value, path)

    def read_text(self, value: object, schema: Schema, path: KeyPath) -> str:
        text = read_text(value, schema, path)
        if NAMES not in schema:
            return text
        self.named.append((text.strip(), schema[NAMES], path))
        return text.strip()

    def _size(self, value: object, schema: Schema, path: KeyPath) -> object:
        return self.read_by_type(value, schema, path) if self.lenient else read_size(value, path)

    def _color(self, value: object, schema: Schema, path: KeyPath) -> object:
        return self.read_text(value, schema, path) if self.lenient else read_color(value, path)

    def _background(self, value: object, schema: Schema, path: KeyPath) -> str:
        if not isinstance(value, str):
            read_color(value, path)  # which says how a colour is written
        return self.read_text(value, schema, path)

    def _posture(self, value: object, _: Schema, path: KeyPath) -> object:
        """As a tree, since an actor's record keeps it for whenever the actor is placed again."""
        calls = self.actions(value, "actor", path)
        return None if is_empty(value) else as_tree(calls[0] if len(calls) == 1 else calls)

    def _scene_of_film(self, value: object, _: Schema, path: KeyPath) -> object:
        """Only a lenient reader sees one. To be played, a film is first cut into whole scenes."""
        own = SceneReader(self._offers, lenient=True, actors=self._actors, props=self._props, gestures=self._gestures)
        own.named = self.named
        return own.scene(value, self._scene_schema, path)

    def _cast(self, value: object, schema: Schema, path: KeyPath) -> dict[str, Any]:
        value = {} if value == [] else value
        if not isinstance(value, dict):
            example = f"as in {SMALLEST_SCENE}, not {show(value)}"
            raise InputError(f"expected a map from names to actors, {example}", path)
        _check_count(len(value), limits.ACTORS, "actors", path)
        cast = {}
        for name, entry, place in self.entries(value, path, lambda key: actor_name(key, path)):
            if isinstance(entry, dict) or is_empty(entry):
                cast[name] = self.read(entry, schema["additionalProperties"], place)
            elif self.lenient and names_a_document(entry):
                cast[name] = self.read_text(entry, {NAMES: "actor"}, place)
            else:
                cause = f"expected the actor's keys, such as {{at: 0, color: teal}}, not {show(entry)}"
                cast[name] = self.refuse(InputError(cause, place), entry)
        return {name: ActorEntry() if entry is FAULTY else entry for name, entry in cast.items()}

    def _prop_entries(self, value: object, schema: Schema, path: KeyPath) -> dict[str, Any]:
        def name_of(key: str) -> str:
            name = read_text(key.strip(), {}, (*path, key))
            if name in self._actors or lookup(name, RESERVED_NAMES):
                raise InputError(f'the name "{name}" is taken; call the prop something else', (*path, key))
            return name

        given = as_map(value, schema, path)
        _check_count(len(given), limits.PROPS, "props", path)
        props = {
            name: self.read(entry, schema_for(entry, schema["additionalProperties"]), place)
            for name, entry, place in self.entries(given, path, name_of)
        }
        return {name: STAND_IN if entry is FAULTY else entry for name, entry in props.items()}

    def _rule(self, value: object, schema: Schema, path: KeyPath) -> object:
        self._is_in_rule = True
        try:
            return self.read_by_type(value, schema, path)
        finally:
            self._is_in_rule = False

    def _beat(self, value: object, _: Schema, path: KeyPath) -> dict[str, Any]:
        """An empty beat stays, so that every beat's index is the one in the file."""
        if not (self._is_in_rule or isinstance(path[-1], int)):
            path = (*path, 0)  # it stands for a list of one
        if not isinstance(value, dict) and not is_empty(value):
            example = f"{{{next(iter(self._performers))}: {{wait: 1}}}}"
            raise InputError(f"a beat maps actors to their actions, as in {example}; this is {show(value)}", path)
        beat = {}
        for name, actions, place in self.entries(as_map(value, {}, path), path, lambda key: self._performer(key, path)):
            role = "prop" if name in self._props else name if name in CREW else "actor"
            beat[name] = self.actions(actions, role, place)
        return beat

    def _performer(self, key: str, beat_path: KeyPath) -> str:
        """The one whom a beat's key names. In a rule, that may be a placeholder."""
        name = key.strip()
        if name in self._performers:
            return name
        if self._is_in_rule and (placeholder := lookup(name, PLACEHOLDERS)):
            return placeholder
        match self._lookalikes.get(fold(name), []):
            case [only]:
                return only
            case _ if self.lenient:
                return name
            case [first, second, *_]:
                raise InputError(f'"{key}" could be "{first}" or "{second}"; write the name exactly', (*beat_path, key))
        if found := split_name(name, self._props):
            example = f"{{{found[0]}: {{highlight: {{part: {found[1]}}}}}}}"
            raise InputError(f"a part takes no actions, but its prop can light it: {example}", (*beat_path, key))
        raise InputError(unknown("actor", key, self._performers), (*beat_path, key))

    @cached_property
    def _performers(self) -> dict[str, None]:
        return dict.fromkeys([*self._actors, *self._props, *RESERVED_NAMES])

    @cached_property
    def _lookalikes(self) -> dict[str, list[str]]:
        """The performers by what all spellings of a name share. Names keep their case, so there may be several."""
        lookalikes: dict[str, list[str]] = {}
        for name in self._performers:
            lookalikes.setdefault(fold(name), []).append(name)
        return lookalikes

    def _check_gestures(self, names: list[str], path: KeyPath) -> None:
        """A scene's own gesture may replace an action that gives way, as built-in gestures do, but no other."""
        firm = {name: offer for name, offer in (self._offers or {}).items() if not offer.gives_way}
        taken = offered_to("actor", firm) if names else {}
        for name in names:
            if lookup(name, taken):
                cause = f'"{name}" is already an action; call the gesture something else'
                self.refuse(InputError(cause, (*path, name)), name)


def in_usual_form(tree: object, offers: Offers | None, schema: Schema = PLAIN_SCENE) -> Any:
    """A scene's tree with the usual spelling of every key, and with numbers and switches as such.

    What is wrong stays as it is, for a stage to refuse. With another `schema`, the tree is that part of a scene.
    """
    return as_tree(SceneReader(offers, lenient=True).scene(tree, schema))


def read_size(value: object, path: KeyPath = ()) -> tuple[int, int]:
    """A frame's width and height in pixels, from a name such as 720p, from "WxH" or from [w, h]."""
    if isinstance(value, str) and (name := lookup(value, SIZES)):
        return SIZES[name]
    if isinstance(value, str) and (sides := _DIMENSIONS.fullmatch(value)):
        return coerce(sides[1], Side, path), coerce(sides[2], Side, path)
    if isinstance(value, list | tuple):
        return coerce(value, tuple[Side, Side], path)
    if isinstance(value, str | int) and not is_empty(value):
        raise InputError(unknown("size", str(value), [*SIZES, "WIDTHxHEIGHT"]), path)
    raise InputError(f"expected {', '.join(SIZES)} or [width, height], not {show(value)}", path)


def actor_name(key: str, cast_path: KeyPath) -> str:
    """The name that a key of the cast gives an actor."""
    if not key.strip():
        raise InputError("an actor needs a name", cast_path)
    name = read_text(key, {}, cast_path).strip()
    if lookup(name, RESERVED_NAMES):
        raise InputError(f'"{name}" is a reserved name; call the actor something else', (*cast_path, key))
    return name


def names_a_document(entry: object) -> bool:
    return isinstance(entry, str) and entry.strip().lower().endswith((".json", ".yaml", ".yml"))


def _names_in(entries: object) -> list[str]:
    return [str(key).strip() for key in entries] if isinstance(entries, dict) else []


def _check_count(count: int, limit: int, what: str, path: KeyPath) -> None:
    if count > limit:
        raise InputError(f"{count:,} {what} are over the limit of {limit:,}", path)
