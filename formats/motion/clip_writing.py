"""Writes the plain values of a clip file as YAML that a person can read and edit, with a line for each limb."""

from collections.abc import Mapping
from typing import Any

WIDEST_LINE = 120
_FIRST_INDENT, _INDENT = "  - {", "     "


def clip_yaml(tree: Mapping[str, Any], about: str) -> str:
    """`about` becomes the comment on the first line. Any text in `tree` must be a word that needs no quotes."""
    comment = "".join(letter if letter.isprintable() else " " for letter in about)
    top = (f"{name}: {_flow(value)}" for name, value in tree.items() if name != "keys")
    return "\n".join([f"# {comment}", *top, "keys:", *map(_key, tree["keys"]), ""])


def _key(key: Mapping[str, Any]) -> str:
    if len(line := f"  - {_flow(key)}") <= WIDEST_LINE:
        return line
    lines: list[str] = []
    for name, value in key.items():
        entry = f"{name}: {_flow(value)}"
        if lines and not isinstance(value, Mapping) and len(f"{_INDENT}{lines[-1]}, {entry},") <= WIDEST_LINE:
            lines[-1] += f", {entry}"
        else:
            lines.append(entry)
    return _FIRST_INDENT + f",\n{_INDENT}".join(lines) + "}"


def _flow(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{name}: {_flow(own)}" for name, own in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)
