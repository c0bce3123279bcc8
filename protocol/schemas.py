"""JSON Schemas of typed records, as people write them: with names where an enum has numbers.

msgspec has its own, but like `msgspec.convert` it corrupts memory on a union of a bounded number and a struct, which
is what an action's target is.
"""

from collections.abc import Callable
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import NODEFAULT, Meta, Struct

Schema = dict[str, Any]

BUILD = "x-build"
"""Only in a `reading_schema`: the function that makes the declared type from a plain value that fits."""

NAMES = "x-names"
"""The schema's keyword for text that names a file or something built in. Its value says of what kind."""

SYNONYMS = "x-synonyms"
"""The keyword for other words that people write for a record's keys, or for choices, each with the usual one.

A struct gives its own in the class variable `synonyms`.
"""

Color = tuple[float, float, float, float]
"""Red, green, blue and straight alpha, each from 0 to 1, in sRGB."""
CssColor = Annotated[Color, Meta(extra={"schema": {"type": "string", "format": "color"}})]

_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}
_LENGTHS = {"string": "Length", "array": "Items", "object": "Properties"}
_SCALARS = {float: "number", int: "integer", str: "string", bool: "boolean", NoneType: "null"}


def keywords(extra: Schema) -> Meta:
    """An annotation that adds these keywords to a type's schema."""
    return Meta(extra_json_schema=extra)


def written_as(schema: Schema) -> Meta:
    """An annotation for a type that people write in another form, as a colour is text. This replaces its schema."""
    return Meta(extra={"schema": schema})


def without_defaults(record: Schema) -> Schema:
    """The schema of a record whose keys, if they are left out, are taken from another."""
    fields = record["properties"].items()
    return record | {"properties": {name: {k: v for k, v in own.items() if k != "default"} for name, own in fields}}


def schema_of(kind: Any) -> Schema:
    """The schema to publish. A type that JSON Schema cannot tell, or a struct within itself, is left open."""
    return _Describer(for_reading=False).describe(kind)


def reading_schema(kind: Any) -> Schema:
    """The schema by which a reader builds a `kind`. It has BUILD functions, and may contain itself."""
    return _Describer(for_reading=True).describe(kind)


class _Describer:
    def __init__(self, *, for_reading: bool) -> None:
        self._for_reading = for_reading
        self._enclosing: dict[type, Schema] = {}

    def describe(self, kind: Any) -> Schema:
        origin, arguments = get_origin(kind) or kind, get_args(kind)
        if origin is Annotated:
            return _annotated(self.describe(arguments[0]), [note for note in arguments if isinstance(note, Meta)])
        if origin in (Union, UnionType):
            return {"anyOf": [self.describe(member) for member in arguments]}
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin is list or (origin is tuple and ... in arguments):
            return self._built({"type": "array", "items": self.describe(arguments[0]) if arguments else {}}, origin)
        if origin is tuple:
            items = [self.describe(item) for item in arguments]
            row = {"type": "array", "prefixItems": items, "minItems": len(items), "maxItems": len(items)}
            return self._built(row, tuple)
        if origin is dict:
            key, entry = arguments or (str, Any)
            names = {} if key is str else {"propertyNames": self.describe(key)}
            return {"type": "object", "additionalProperties": self.describe(entry), **names}
        if origin is float:
            return self._built({"type": "number"}, float)
        if origin in _SCALARS:
            return {"type": _SCALARS[origin]}
        if isinstance(kind, type) and issubclass(kind, Enum):
            members = {member.name.lower(): member for member in kind}
            return self._built({"enum": list(members)}, members.__getitem__)
        if isinstance(kind, type) and issubclass(kind, Struct):
            return self._record(kind)
        if self._for_reading and origin not in (Any, object):
            raise TypeError(f"{kind!r} cannot be read from a document")
        return {"type": "string", "format": "binary"} if origin is bytes else {}

    def _record(self, kind: type[Struct]) -> Schema:
        if kind in self._enclosing:
            return self._enclosing[kind] if self._for_reading else {}
        hints, fields = get_type_hints(kind, include_extras=True), msgspec.structs.fields(kind)
        attributes = {field.encode_name: field.name for field in fields}

        def build(given: dict[str, Any]) -> Struct:
            return kind(**{attributes[key]: value for key, value in given.items()})

        required = [field.encode_name for field in fields if field.required]
        self._enclosing[kind] = schema = self._built({"type": "object", "properties": {}, "required": required}, build)
        if synonyms := getattr(kind, "synonyms", None):
            schema[SYNONYMS] = synonyms
        for field in fields:
            has_default = field.default is not NODEFAULT and field.default is not None
            default = {"default": _written(field.default)} if has_default else {}
            schema["properties"][field.encode_name] = self.describe(hints[field.name]) | default
        return self._enclosing.pop(kind)

    def _built(self, schema: Schema, build: Callable[[Any], object]) -> Schema:
        return schema | {BUILD: build} if self._for_reading else schema


def _annotated(schema: Schema, notes: list[Meta]) -> Schema:
    for note in notes:
        length = _LENGTHS.get(schema.get("type", ""), "Length")
        meanings = _BOUNDS | {"min_length": f"min{length}", "max_length": f"max{length}", "description": "description"}
        given = {keyword: value for field, keyword in meanings.items() if (value := getattr(note, field)) is not None}
        schema = (note.extra or {}).get("schema", schema) | given | (note.extra_json_schema or {})
    return schema


def _written(value: object) -> object:
    return value.name.lower() if isinstance(value, Enum) else msgspec.json.decode(msgspec.json.encode(value))
