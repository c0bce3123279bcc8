"""From a scene's typed parts back to the tree of a file."""

from enum import Enum
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct, structs

from stickstage.protocol.scene.script import ActionCall

_fields = cache(structs.fields)


def as_tree(value: Any) -> Any:
    """A value as a scene file would have it. A struct leaves out the fields that are at their defaults."""
    if isinstance(value, ActionCall):
        if value.cue:
            return {value.name: ({"actions": as_tree(value.parts)} if value.parts else value.args) | as_tree(value.cue)}
        if value.parts:
            return {value.name: as_tree(value.parts)}
        argument = next(iter(value.args.values())) if value.is_short else value.args
        return {value.name: argument} if value.args else value.name
    if isinstance(value, Struct):
        given = ((field, getattr(value, field.name)) for field in _fields(type(value)))
        return {field.encode_name: as_tree(own) for field, own in given if own != _default(field)}
    if isinstance(value, list | tuple):
        return [as_tree(item) for item in value]
    if isinstance(value, dict):
        return {as_tree(key): as_tree(item) for key, item in value.items()}
    return value.name.lower() if isinstance(value, Enum) else value


def _default(field: structs.FieldInfo) -> object:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()
