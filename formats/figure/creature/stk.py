"""Reads and writes a creature's `.stk` file."""

import json
from typing import Any

import msgspec

from stickstage.formats.document.keys import lookup, respelt
from stickstage.formats.document.values import coerce
from stickstage.formats.figure.creature.entries import ChainEntry, CreatureFile
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.records.skeletons import PERSON, Chain, Skeleton

VERSION = 2

_KEYS = CreatureFile.__struct_fields__


def is_creature(tree: dict[str, Any]) -> bool:
    """Whether a file has a skeleton, or names one, that is not built as a person's is."""
    skeleton = respelt(tree, _KEYS).get("skeleton")
    if isinstance(skeleton, str):
        return skeleton.strip().casefold() not in ("", "null", PERSON)
    if not isinstance(skeleton, dict) or not skeleton:
        return False
    try:
        entries = coerce(respelt(skeleton, ["chains"]).get("chains") or {}, dict[str, ChainEntry])
    except InputError:
        return True  # whose reader reports it
    chains = {name: Chain(role=own.role, joints=(*own.joints,), sole=(*own.sole,)) for name, own in entries.items()}
    return not Skeleton(name="", joints={}, chains=chains).is_humanoid


def read_creature(tree: dict[str, Any]) -> tuple[CreatureFile, list[str]]:
    """The file's entries, and a warning for each key at its top that a creature has no use for."""
    unused = [key for key in tree if not lookup(str(key), ["version", *_KEYS])]
    known = {key: value for key, value in tree.items() if lookup(str(key), _KEYS)}
    return coerce(known, CreatureFile), [f"in a creature's file: {unknown('key', key, _KEYS)}" for key in unused]


def write_creature(file: CreatureFile) -> bytes:
    """With a line for each joint, each chain and each shape."""
    tree = {"version": VERSION} | _whole_numbers(msgspec.json.decode(msgspec.json.encode(file)))
    lines = [f" {_inline(key)}: {_lay_out(key, value)}" for key, value in tree.items()]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _lay_out(key: str, value: Any) -> str:
    if key == "parts":
        parts = (f'{_inline(name)}: {{"shapes": {_rows(part.get("shapes", []))}}}' for name, part in value.items())
        return "{\n  " + ",\n  ".join(parts) + "\n }"
    if key == "skeleton" and isinstance(value, dict):
        return "{\n  " + ",\n  ".join(f"{_inline(name)}: {_rows(own)}" for name, own in value.items()) + "\n }"
    return _inline(value)


def _rows(value: object) -> str:
    if isinstance(value, dict):
        return "{\n   " + ",\n   ".join(f"{_inline(key)}: {_inline(own)}" for key, own in value.items()) + "}"
    return "[\n   " + ",\n   ".join(map(_inline, value)) + "]" if isinstance(value, list) else _inline(value)


def _inline(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _whole_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _whole_numbers(own) for key, own in value.items()}
    if isinstance(value, list | tuple):
        return [_whole_numbers(own) for own in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
