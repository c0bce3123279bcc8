"""The schema by which one prop's entry is read: with the words that people use for its type's keys and kinds.

All types share one record of keys, in which a timer's length is its `value`. Here that may be its `duration` too, and
a mistyped key or kind is compared only with those that the type has.
"""

from collections.abc import Mapping

from stickstage.formats.document.keys import lookup, respelt
from stickstage.formats.scene.graphics.keys import GROUP_KEYS, KINDS, OWN_KEYS, keys_for
from stickstage.protocol.schemas import SYNONYMS, Schema

_OF_A_GROUP = {"items": "members", "children": "members", "props": "members", "spacing": "gap"}
_CAPTIONED = {"title": "text", "label": "text"}

KEY_SYNONYMS: Mapping[str, Mapping[str, str]] = {
    **dict.fromkeys(GROUP_KEYS, _OF_A_GROUP),
    "text": {"wrap": "width"},
    "list": {**_CAPTIONED, "wrap": "width"},
    "counter": {**_CAPTIONED, "from": "value"},
    "timer": {**_CAPTIONED, "from": "value", "duration": "value", "seconds": "value"},
    "formula": {"latex": "text"},
    "chart": _CAPTIONED,
    "shape": {"label": "text", "shape": "kind"},
    "angle": {"attach": "joint"},
}
KIND_SYNONYMS: Mapping[str, Mapping[str, str]] = {
    "chart": {"column": "bar"},
    "shape": {"rectangle": "box", "rect": "box", "ellipse": "circle", "check": "tick"},
}

_TYPES = (*OWN_KEYS, *GROUP_KEYS)


def schema_for(entry: object, shared: Schema) -> Schema:
    """`entry` is as it was written, and `shared` is the schema of a PropEntry.

    A key of another type stays in it if the entry has it, since a later error says whose it is.
    """
    if not isinstance(entry, dict):
        return shared
    fields = shared["properties"]
    kind = lookup(str(respelt(entry, ["type"]).get("type", "")).strip(), _TYPES) or ""
    if not kind and entry.keys() <= fields.keys():
        return shared
    written = (name for key in entry if (name := lookup(str(key), fields)))
    own = {name: fields[name] for name in (*keys_for(kind), *written)}
    if kind in KINDS:
        own["kind"] = {"enum": list(KINDS[kind]), SYNONYMS: KIND_SYNONYMS.get(kind)}
    return shared | {"properties": own, SYNONYMS: KEY_SYNONYMS.get(kind)}
