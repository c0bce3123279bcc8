"""Writes a version 2 clip as YAML that is pleasant to edit: the settings first, and then a key to a paragraph."""

import textwrap
from enum import Enum

from msgspec import Struct, structs

from stickstage.formats.motion.clip_keys import ClipFile, ClipKey, Foot, Hand

LINE_CHARACTERS = 120
DECIMALS = 4

_UNBREAKABLE = "\0"  # stands for the spaces within one entry while a key is being wrapped


def clip_yaml(file: ClipFile, comment: str = "") -> str:
    """The text of a file that reads back as this one, to four decimals. `comment` goes on its first line."""
    settings = {"version": file.version} | _given(file)
    del settings["keys"]
    lines = [f"# {' '.join(comment.split())}"] if comment else []
    lines += [f"{name}: {_flow(value)}" for name, value in settings.items()]
    return "\n".join([*lines, "keys:", *map(_key_text, file.keys), ""])


def _key_text(key: ClipKey) -> str:
    entries = [f"{name}: {_flow(value)}" for name, value in ({"time": key.time} | _given(key)).items()]
    text = "{" + ", ".join(entry.replace(" ", _UNBREAKABLE) for entry in entries) + "}"
    wrapped = textwrap.fill(
        text,
        LINE_CHARACTERS,
        initial_indent="  - ",
        subsequent_indent="     ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return wrapped.replace(_UNBREAKABLE, " ")


def _given(record: Struct) -> dict[str, object]:
    """The fields that are not at their defaults, by the names that a file has for them."""
    values = ((field, getattr(record, field.name)) for field in structs.fields(record))
    return {field.encode_name: value for field, value in values if value != field.default}


def _flow(value: object) -> str:
    match value:
        case Hand() | Foot() if _given(value).keys() == {"at"}:
            return _flow(value.at)
        case Struct():
            return "{" + ", ".join(f"{name}: {_flow(own)}" for name, own in _given(value).items()) + "}"
        case list() | tuple():
            return "[" + ", ".join(map(_flow, value)) + "]"
        case Enum():
            return value.name.lower()
        case bool():
            return str(value).lower()
        case float():
            return f"{round(value, DECIMALS) + 0.0:.{DECIMALS}f}".rstrip("0").rstrip(".")
    return str(value)
