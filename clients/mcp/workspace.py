"""The one folder that an agent may read and write, and the scenes that it gives by name or in full."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from stickstage.clients.python.exporting import as_written, with_actors
from stickstage.clients.python.output.drafts import made_folder
from stickstage.clients.python.output.writer import Inputs, named_file
from stickstage.clients.python.stack.player import OpenScene
from stickstage.formats.document.tree import Document, parse_document
from stickstage.formats.scene.named_files import Names, file_path, named_includes
from stickstage.formats.scene.writing import write_scene
from stickstage.protocol.errors import InputError, KeyPath

Written = str | Mapping[str, Any]

IN_FULL = "scene"  # what errors call one that has no file
SCENE_EXTENSIONS = (".yaml", ".yml", ".json")

_NAME = re.compile(r"(?![{\[#])(?:[^\n:]|:(?!\s))+")  # one line that YAML would not read as a map


class Workspace:
    """Paths are relative to the folder, which must be the current one, so that messages name files as agents do."""

    def __init__(self) -> None:
        self.root = Path.cwd().resolve()

    def inside(self, name: str, folder: Path = Path(), path: KeyPath = ()) -> Path:
        """Refuses what is outside, be it by its path or through a link."""
        try:
            place = Path(os.path.realpath(file := file_path(name.strip(), folder)))
        except ValueError as error:
            raise InputError(f"this is not the name of a file: {error}", path) from None
        if not place.is_relative_to(self.root):
            cause = f'"{name}" is outside the folder that this server may use, {self.root}; give a path within it'
            raise InputError(cause, path)
        return file

    @contextmanager
    def writing(self, name: str) -> Iterator[Path]:
        """A file's path, in a folder that exists. Subtitles and numbered frames may be written beside it."""
        file = self.inside(name, path=("output",))
        self.inside(str(file.parent), path=("output",))
        self._check_links(file.parent, file.stem.partition("%")[0])
        with made_folder(file.parent):
            yield file

    def folder(self, name: str) -> Path:
        """One to fill with files."""
        self._check_links(folder := self.inside(name, path=("output",)), "")
        return folder

    def scene(self, written: Written) -> OpenScene:
        """From a file's name, a studio preset's, text or a map. Every file that it names is in the folder."""
        if isinstance(written, Mapping):
            opened = OpenScene(Document.of(written, IN_FULL), Path())
        elif is_a_name(written):
            opened = as_written(self.inside(written, path=("scene",)))
        else:
            opened = OpenScene(parse_document(written.encode(errors="replace"), IN_FULL), Path())
        try:
            for name, (_, path) in named_includes(opened.document.tree):
                self.inside(name, opened.folder, path)
            opened = with_actors(opened)
            self.check_named_files(opened.names, opened.folder)
        except InputError as error:
            raise opened.document.locate(error) from None
        return opened

    def check_named_files(self, names: Names, folder: Path = Path()) -> None:
        for name, file in names.files.items():
            self.inside(name, folder, file.path)

    def save(self, written: Written, name: str) -> Path:
        """Text is kept as it is, with its comments."""
        if (extension := Path(name).suffix.lower()) not in SCENE_EXTENSIONS:
            raise InputError("a scene's name must end in .yaml or .json", ("save_as",))
        if isinstance(written, Mapping):
            data = write_scene(dict(written), as_json=extension == ".json")
        elif is_a_name(written):
            raise InputError("only a scene that is given in full can be saved", ("save_as",))
        else:
            data = written.encode(errors="replace")
        with self.writing(name) as path, named_file(path, Inputs(self.scene(written).paths_read())) as file:
            file.write(data)
        return path

    def _check_links(self, folder: Path, prefix: str) -> None:
        for neighbour in folder.iterdir() if folder.is_dir() else ():
            if neighbour.name.startswith(prefix) and neighbour.is_symlink():
                self.inside(str(neighbour), path=("output",))


def is_a_name(written: str) -> bool:
    return _NAME.fullmatch(written.strip()) is not None
