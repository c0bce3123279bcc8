"""Puts the actors and the themes that are kept in files of their own into a scene's tree."""

import posixpath
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from stickstage.formats.document.keys import follow, value_at
from stickstage.formats.document.tree import Document, read_document
from stickstage.formats.scene.named_files import Names, file_path, named_includes
from stickstage.formats.scene.themes import NOT_A_THEME
from stickstage.protocol.errors import InputError, KeyPath

_EXPECTED = {"actor": 'expected an actor\'s keys, as in {"figure": "human/02"}', "theme": NOT_A_THEME}


@dataclass(frozen=True)
class Gathered(Document):
    """A scene with the `parts` that came from other files, by path. An error in one gets that file's name and line."""

    parts: Mapping[KeyPath, Document] = field(default_factory=dict)

    def locate(self, error: InputError) -> InputError:
        written = follow(self.tree, error.path)
        for path, part in self.parts.items():
            if error.file is None and written[: len(path)] == path:
                return part.locate(InputError(error.cause, error.path[len(path) :]))
        return super().locate(error)


def with_includes(document: Document, folder: Path, read: Callable[[Path, str], Document] = read_document) -> Document:
    """The scene with those files read in. The files that such a file names are found from its own folder.

    `read` takes a file, and what to call it in an error.
    """
    named = named_includes(document.tree)
    if not named:
        return document
    tree, parts = deepcopy(document.tree), {}
    for written, (kind, path) in named:
        name = written.replace("\\", "/")
        try:
            parts[path] = part = read(file_path(name, folder), f"{kind}'s file")
        except InputError as error:
            raise error if error.line else document.locate(InputError(str(error), path)) from None
        if not isinstance(part.tree, dict):
            raise InputError(_EXPECTED[kind], file=part.name)
        entry = deepcopy(part.tree)
        keys = {"theme": entry} if kind == "theme" else entry
        for own, file in Names(keys).mentions:
            value_at(keys, file.path[:-1])[file.path[-1]] = posixpath.join(posixpath.dirname(name), own)
        value_at(tree, path[:-1])[path[-1]] = entry
    return Gathered(document.name, tree, document.lines, parts)


def included_files(document: Document) -> list[Path]:
    """The files that `with_includes` has read for a scene."""
    return [Path(part.name) for part in document.parts.values()] if isinstance(document, Gathered) else []
