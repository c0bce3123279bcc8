"""Which of a prop's keys belong to which types, and what a new prop of each type starts with."""

from collections.abc import Container, Mapping
from functools import cache
from operator import attrgetter
from typing import Any

from msgspec import structs

from stickstage.protocol.errors import InputError, KeyPath
from stickstage.protocol.scene.props import PropEntry

_LETTERS = ("font", "font_size", "bold", "italic")
_LINES = ("line_width", "dashed")

OWN_KEYS: Mapping[str, tuple[str, ...]] = {
    "text": ("text", *_LETTERS, "align", "width", "markup", "fill"),
    "list": ("items", "text", "bullet", "shown", *_LETTERS, "align", "width", "markup", "fill"),
    "counter": ("value", "format", "text", *_LETTERS, "align", "markup", "fill"),
    "timer": ("value", "kind", "format", "running", "text", *_LETTERS, "markup", "fill"),
    "formula": ("text", "font_size", "align", "fill"),
    "chart": (
        *("kind", "data", "text", "format", "labels", "series", "range", "colors", "values", "grows"),
        *("font", "font_size", "markup", "fill", "line_width"),
    ),
    "shape": ("kind", "text", "fill", *_LINES, "tip", *_LETTERS, "markup"),
    "connector": ("from", "to", "label", "text", "arrow", "bend", *_LINES, *_LETTERS, "markup"),
    "angle": ("joint", "label", "text", "format", "line_width", *_LETTERS),
}
"""By type, the most important first. But for `text`, no other type of prop has any of these."""

HANDED_DOWN = ("font", "font_size", "align")  # by a group, to those of its members that have such keys
GROUP_KEYS: Mapping[str, tuple[str, ...]] = {
    "group": ("members", *HANDED_DOWN),
    "row": ("members", "gap", *HANDED_DOWN),
    "column": ("members", "gap", *HANDED_DOWN),
    "grid": ("members", "gap", "columns", *HANDED_DOWN),
}

KINDS: Mapping[str, tuple[str, ...]] = {
    "chart": ("bar", "line", "pie"),
    "shape": ("circle", "box", "line", "brace", "tick", "cross"),
    "timer": ("ring", "digits"),
}

FOLLOWERS: Mapping[str, tuple[str, ...]] = {
    "connector": ("type", "color", "hidden", "opacity"),
    "angle": ("type", "color", "hidden", "opacity", "size"),
}
"""These have no place of their own, and so only these of the keys that other props have."""

STARTERS: Mapping[str, Mapping[str, Any]] = {
    "text": {"text": "Text"},
    "list": {"items": ["First", "Second", "Third"]},
    "counter": {"value": 100},
    "timer": {"value": 10},
    "formula": {"text": "a^2 + b^2 = c^2"},
    "chart": {"kind": "bar", "data": {"A": 3, "B": 5, "C": 8}},
    "shape": {"kind": "circle"},
    "connector": {"from": [-0.7, 0.7], "to": [0.7, 1.2]},
}
"""Enough keys for a prop of each type to be seen. An angle needs an actor."""

_SPECIAL = frozenset(key for keys in OWN_KEYS.values() for key in keys) - {"text"}
_OF_GROUPS = frozenset(GROUP_KEYS["grid"])
_FIELDS = structs.fields(PropEntry)
_special_values = attrgetter(*(field.name for field in _FIELDS if field.encode_name in _SPECIAL))
_SPECIAL_DEFAULTS = _special_values(PropEntry(type=""))


def own_keys(kind: str) -> tuple[str, ...]:
    """Those of a type that most others do not have."""
    return OWN_KEYS.get(kind) or GROUP_KEYS.get(kind, ())


@cache
def keys_for(kind: str) -> tuple[str, ...]:
    """All the keys that a prop of that type may have, its own first."""
    shared = (field.encode_name for field in _FIELDS if field.encode_name not in _SPECIAL | _OF_GROUPS)
    return tuple(dict.fromkeys([*own_keys(kind), *FOLLOWERS.get(kind, shared)]))


def has_own_keys(entry: PropEntry) -> bool:
    """Whether it has any key that is only for some types."""
    return _special_values(entry) != _SPECIAL_DEFAULTS


def check_keys(entry: PropEntry, kind: str, assets: Container[str], path: KeyPath) -> None:
    """Raises InputError for a key that is not its type's. `kind` is empty for a picture of the user's own."""
    if not (kind in FOLLOWERS or has_own_keys(entry)):
        return
    if not kind and "." not in entry.type and entry.type not in assets:
        return  # its type is unknown, which is the error to report
    for field in _FIELDS:
        key = field.encode_name
        is_checked = key in _SPECIAL or kind in FOLLOWERS
        if is_checked and getattr(entry, field.name) != field.default and key not in keys_for(kind):
            owners = [other for other, keys in {**OWN_KEYS, **GROUP_KEYS}.items() if key in keys and key in _SPECIAL]
            advice = f"it is for these types: {', '.join(owners)}" if owners else "it goes with what it follows"
            raise InputError(f"{_with_article(kind or 'picture')} has no `{key}`; {advice}", (*path, key))


def _with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
