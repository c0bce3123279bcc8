"""What teaches a model to write scenes. The prose is beside this, and every key and name comes from the product."""

import json
import re
from collections.abc import Iterable, Mapping
from importlib.resources import files

from stickstage.clients.mcp.schema_words import fields, kind, table
from stickstage.clients.python import vocabulary
from stickstage.formats.document.keys import fold, lookup
from stickstage.formats.document.reader import members_of
from stickstage.formats.scene.actions import cues_of
from stickstage.formats.scene.graphics.keys import GROUP_KEYS, KINDS, OWN_KEYS, STARTERS, keys_for
from stickstage.formats.studio.bodies import BODY_PRESETS, RANGES
from stickstage.formats.studio.freedoms import FREEDOMS
from stickstage.formats.studio.names import HAND_SHAPES, POSE_PRESETS
from stickstage.library import catalog
from stickstage.protocol.client.ops import Description
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.manifest import Offer
from stickstage.protocol.schemas import Schema

NAMED_KINDS: tuple[vocabulary.Kind, ...] = (
    "styles",
    "moods",
    "poses",
    "figures",
    "props",
    "sets",
    "themes",
    "fonts",
    "sounds",
    "events",
)
LEADING_KEYS = ("version", "type", "at", "on", "do")
TOPICS = ("scenes", "studio", *(kind for kind in vocabulary.KINDS if kind != "ops"))


def lesson(topic: str, ask: vocabulary.Ask) -> str:
    """On one of TOPICS, on a type of prop that has keys of its own, or on an action."""
    match next((own for own in TOPICS if fold(topic) in (own, own[:-1])), None):
        case "scenes":
            return scene_guide(ask)
        case "studio":
            return studio_guide()
        case None if name := lookup(topic, [*OWN_KEYS, *GROUP_KEYS]):
            return _about_type(name, ask)
        case None:
            return _about_action(topic, ask("describe", Description).actions)
        case listed:
            entries = vocabulary.listing(next(own for own in vocabulary.KINDS if own == listed), ask)
            return "\n".join(f"{name}: {about}" for name, about in entries.items())


def scene_guide(ask: vocabulary.Ask) -> str:
    schema, actions = vocabulary.schema(ask), ask("describe", Description).actions
    plain = [name for name in actions if vocabulary.is_plain_gesture(name)]
    rows = ([f"`{name}`", own.about, fields(own.schema, "; ")] for name, own in actions.items() if name not in plain)
    return _filled(
        "scene_guide.md",
        scene=_keys(schema),
        actor=_keys(schema["$defs"]["actor"]),
        prop=_keys(schema["$defs"]["prop"]),
        own_keys=_names({kind: [f"`{key}`" for key in keys] for kind, keys in {**OWN_KEYS, **GROUP_KEYS}.items()}),
        actions=table(["Action", "Does", "Arguments"], rows),
        gesture_arguments=fields(actions[plain[0]].schema, "; "),
        gestures=_names(catalog.gesture_families() | {"For creatures": catalog.names_of_creature_gestures()}),
        names=_names({kind: vocabulary.listing(kind, ask) for kind in NAMED_KINDS}),
    )


def studio_guide() -> str:
    joints = ([f"`{joint}`", _ranges(ranges)] for joint, ranges in FREEDOMS.items() if not joint.endswith("R"))
    return _filled(
        "studio_guide.md",
        params=_ranges(RANGES),
        joints=table(["Joint", "Angles"], joints),
        names=_names({"bodies": BODY_PRESETS, "poses": POSE_PRESETS, "hand shapes": HAND_SHAPES}),
    )


def _about_type(name: str, ask: vocabulary.Ask) -> str:
    shared = vocabulary.schema(ask)["$defs"]["prop"]["properties"]
    own = {key: {"enum": KINDS[name]} if key == "kind" else shared[key] for key in keys_for(name)}
    example = f"As in {json.dumps({'type': name, **STARTERS[name]})}\n" if name in STARTERS else ""
    return f"{name}: {vocabulary.listing('props', ask)[name]}\n{example}{_keys({'properties': own})}"


def _about_action(topic: str, actions: Mapping[str, Offer]) -> str:
    found = {name: own for name, own in actions.items() if fold(topic) in (fold(name), fold(name.rpartition(".")[2]))}
    if not found:
        complaint = unknown("topic", topic, [*TOPICS, *OWN_KEYS, *GROUP_KEYS, *actions])
        raise InputError(f"{complaint} (an action, a type of prop, or one of {', '.join(TOPICS)})")
    return "\n\n".join(
        f"{name}: {own.about}\nArguments: {json.dumps(own.schema)}\nTo start later: {json.dumps(cues_of(own.schema))}"
        for name, own in found.items()
    )


def _keys(schema: Schema) -> str:
    def value(own: Schema) -> str:
        has_default = own.get("default") and isinstance(own["default"], str | int | float)
        return kind(own) + (f" = {json.dumps(own['default'])}" if has_default else "")

    keys = sorted(schema["properties"].items(), key=lambda entry: entry[0] not in LEADING_KEYS)
    rows = ([f"`{key}`", value(own), _description(own)] for key, own in keys)
    return table(["Key", "Value", "Means"], rows)


def _description(schema: Schema) -> str:
    return next((str(own["description"]) for own in (schema, *members_of(schema)) if "description" in own), "")


def _names(kinds: Mapping[str, Iterable[str]]) -> str:
    return table(["Kind", "Names"], ([kind, ", ".join(names)] for kind, names in kinds.items()))


def _ranges(ranges: Mapping[str, tuple[float, float]]) -> str:
    return ", ".join(f"`{name}` {low:g} to {high:g}" for name, (low, high) in ranges.items())


def _filled(page: str, **parts: str) -> str:
    template = (files("stickstage.clients.mcp") / page).read_text("utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda gap: parts[gap[1]], template)
