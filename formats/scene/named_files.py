"""The files, kits and voices that a scene names. A stage never opens a file: the client uploads it under that name.

They are the values whose types in `protocol.scene` say so. A tree need not be valid to be searched.
"""

import re
from pathlib import Path
from typing import NamedTuple

from stickstage.formats.model.kit.storage import race_and_face
from stickstage.formats.scene.cast import names_a_file
from stickstage.formats.scene.entries import PLAIN_ACTOR, PLAIN_SCENE, SceneReader, names_a_document
from stickstage.protocol.errors import KeyPath
from stickstage.protocol.scene.script import ActionFiles
from stickstage.protocol.scene.theme import ThemeName
from stickstage.protocol.schemas import Schema, schema_of

# What the arguments of any op may hold: a whole scene, a scene's keys, an actor's, or files as an action names them.
_COMMAND: Schema = {
    "properties": {
        **schema_of(ActionFiles)["properties"],
        **PLAIN_SCENE["properties"],
        **PLAIN_ACTOR["properties"],
        "scene": {"format": "scene"},
    }
}
# Only the casts, without what is in their entries, and the themes, which is much quicker to read.
_INCLUDES: Schema = {
    "properties": {
        "actors": PLAIN_SCENE["properties"]["actors"] | {"additionalProperties": {}},
        "theme": schema_of(ThemeName),
        "scenes": PLAIN_SCENE["properties"]["scenes"],
    }
}

_EXTENSION = re.compile(r"\.[A-Za-z]\w{1,4}$")


class NamedFile(NamedTuple):
    """`kind` is figure, picture, sound, clip, style, subtitles or actor. `path` is where the scene names it."""

    kind: str
    path: KeyPath


class Names:
    """All that a scene, an actor's entry or an op's arguments name.

    `mentions` has each time that a file is named. `files` has those to upload, by the name as it is written, each with
    the first place that names it. `races` has the figures' names that may be those of kits.
    """

    def __init__(self, tree: object) -> None:
        self.mentions: list[tuple[str, NamedFile]] = []
        self.files: dict[str, NamedFile] = {}
        self.races: set[str] = set()
        self.voices: set[str] = set()
        for name, kind, path in _named(tree, _COMMAND):
            if kind == "voice":
                self.voices.add(name)
            elif kind == "figure" and (parts := race_and_face(name)):
                self.races.add(parts[0])
            elif names_a_file(name) if kind == "figure" else has_extension(name):
                self.mentions.append((name, NamedFile(kind, path)))
                if kind != "actor":
                    self.files.setdefault(name, NamedFile(kind, path))


def named_includes(tree: object) -> list[tuple[str, NamedFile]]:
    """The names of the files that stand in place of actors' entries and of themes' keys."""
    return [(name, NamedFile(kind, path)) for name, kind, path in _named(tree, _INCLUDES) if names_a_document(name)]


def has_extension(name: str) -> bool:
    return _EXTENSION.search(name) is not None


def file_path(name: str, folder: Path) -> Path:
    """Where a file is, for a scene in `folder`. The name may have been written on Windows."""
    return folder / name.replace("\\", "/")


def _named(tree: object, schema: Schema) -> list[tuple[str, str, KeyPath]]:
    reader = SceneReader(lenient=True)
    reader.scene(tree, schema)
    return reader.named
