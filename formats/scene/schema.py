"""The JSON Schema of a scene file, from the types that declare its keys. The reader forgives more than this allows."""

from collections.abc import Mapping
from typing import Any

from stickstage.formats.scene.actions import CUES, TOGETHER, arguments_of, cues_of
from stickstage.formats.scene.entries import PLAIN_SCENE
from stickstage.formats.scene.film import FILM_ONLY
from stickstage.library import catalog
from stickstage.protocol.manifest import Offer
from stickstage.protocol.schemas import SYNONYMS, Schema

DIALECT = "https://json-schema.org/draft/2020-12/schema"
DEFINED_FORMATS = ("scene", "beat", "rule", "actions", "action")  # each is written once, under $defs


def scene_schema(actions: Mapping[str, Offer]) -> Schema:
    """The schema for a stage that offers these actions. Its `$defs` include `actor`, `prop` and `rule`."""
    top = _published(PLAIN_SCENE)
    keys = top["properties"]
    actor, prop = (keys[key]["additionalProperties"] for key in ("actors", "props"))
    keys["actors"]["additionalProperties"] = {"anyOf": [_ref("actor"), {"type": ["string", "null"]}]}
    keys["props"]["additionalProperties"] = _ref("prop")
    keys["script"]["items"] = {"anyOf": [_ref("beat"), {"type": "null"}]}
    keys["background"]["examples"] = list(catalog.names("sets"))
    keys["theme"]["examples"] = list(catalog.names("themes"))
    prop["properties"]["type"]["examples"] = list(catalog.names("props"))
    definitions = {
        "scene": top | {"properties": {key: {"$ref": f"#/properties/{key}"} for key in keys if key not in FILM_ONLY}},
        "actor": actor,
        "prop": prop,
        "rule": _published(PLAIN_SCENE["properties"]["rules"]["items"] | {"format": None}),
        "beat": {"type": "object", "additionalProperties": _ref("actions")},
        "actions": {"anyOf": [_ref("action"), {"type": "array", "items": _ref("actions")}, {"type": "null"}]},
        "action": _action(actions),
        **CUES,
    }
    return {"$schema": DIALECT, "title": "Stickstage scene", **top, "$defs": definitions}


def _published(node: Any) -> Any:
    """A copy in which records take no other keys, and the reader's own formats are references or are left out."""
    if isinstance(node, list):
        return [_published(item) for item in node]
    if not isinstance(node, dict):
        return node
    if node.get("format") in DEFINED_FORMATS:
        return _ref(node["format"]) | {key: node[key] for key in node.keys() & {"description"}}
    kept = (key for key, own in node.items() if key != SYNONYMS and (key != "format" or _is_kept(own)))
    schema = {key: _published(node[key]) for key in kept}
    return schema | {"additionalProperties": False} if "properties" in node else schema


def _is_kept(format: object) -> bool:
    """Whether it is a format that others know, or is no format at all but the schema of a key of that name."""
    return format == "color" or isinstance(format, dict)


def _action(actions: Mapping[str, Offer]) -> Schema:
    """A scene's own gestures may have any name, so one that is not known here is let through."""
    ways: dict[str, list[Schema]] = {}
    for offered, offer in actions.items():
        arguments: Schema = {"type": "object"} | arguments_of(offer) | {"additionalProperties": False}
        main = next(iter(arguments["properties"].values()), {"type": "boolean"})
        arguments["properties"] |= {name: _ref(name) for name in cues_of(arguments)}
        options = [{"type": "null"}, main, arguments]
        ways.setdefault(offered.rpartition(".")[2], []).append({"description": offer.about, "anyOf": options})
    named = {name: own[0] if len(own) == 1 else {"anyOf": own} for name, own in ways.items()}
    parts = {"type": "array", "items": _ref("actions")}
    cued = {"type": "object", "properties": {"actions": parts} | {name: _ref(name) for name in CUES}}
    named[TOGETHER] = {"description": actions[TOGETHER].about, "anyOf": [parts, cued | {"additionalProperties": False}]}
    bare = [name for name, offer in actions.items() if not offer.schema.get("required") and "." not in name]
    one_key = {"type": "object", "properties": named, "minProperties": 1, "maxProperties": 1}
    return {"anyOf": [{"type": "string", "examples": bare}, one_key]}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
