"""Keeps a table, which may be someone else's, from naming files outside the batch's own folders."""

from contextlib import suppress
from pathlib import Path

from stickstage.clients.python.output.drafts import real_path
from stickstage.clients.python.stack.player import OpenScene
from stickstage.formats.document.tree import Document, read_document
from stickstage.formats.scene.includes import with_includes
from stickstage.formats.scene.named_files import Names, file_path
from stickstage.protocol.errors import InputError


class Confinement:
    """A filled template may name the files that the template itself does, and any under its folder or the table's."""

    def __init__(self, template: OpenScene, table: Path) -> None:
        self._folder = template.folder
        self._roots = (real_path(template.folder), real_path(table.parent))
        self._own_names = {name for name, _ in template.names.mentions}
        with suppress(InputError):  # then every row fails for that reason
            self._own_names |= {name for name, _ in Names(_with_own_includes(template).tree).mentions}

    def check(self, document: Document) -> None:
        """Raises InputError for a name that leads elsewhere, by its path or through a link. It opens no file."""
        for name, file in Names(document.tree).mentions:
            if name not in self._own_names and not self._is_inside(name):
                cause = f'"{name}" is outside the folders of the scene and the table, so a cell cannot name it'
                raise document.locate(InputError(cause, file.path))

    def _is_inside(self, name: str) -> bool:
        with suppress(ValueError):  # no file can have such a name
            return any(map(real_path(file_path(name, self._folder)).is_relative_to, self._roots))
        return False


def _with_own_includes(template: OpenScene) -> Document:
    """An actor's or a theme's file whose name is still a placeholder counts as empty."""

    def read(path: Path, kind: str) -> Document:
        return read_document(path, kind) if path.is_file() else Document(str(path), {})

    return with_includes(template.document, template.folder, read)
