"""Plays a scene, or a journal, on a private stack."""

import io
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from msgspec import structs

from stickstage.clients.python.digests import digest_of
from stickstage.clients.python.output.writer import Inputs
from stickstage.clients.python.reporting import report
from stickstage.clients.python.stack.local import LocalStack
from stickstage.clients.python.uploads import named_kits, pieces, read_named_files, with_its_parts
from stickstage.formats.document.tree import Document, read_document
from stickstage.formats.model.kit import storage
from stickstage.formats.scene.includes import included_files, with_includes
from stickstage.formats.scene.named_files import Names, file_path
from stickstage.protocol.client.ops import Load, Loaded, Ran, Run
from stickstage.protocol.client.recording import Download, Piece
from stickstage.protocol.errors import InputError, Problem, StageWarning, locating

SceneSource = str | os.PathLike[str] | Mapping[str, Any]
"""A scene file, or a scene as a dict. In a dict, paths are relative to the current folder."""

TICKS_PER_REQUEST = 60


@dataclass(frozen=True)
class OpenScene:
    document: Document
    folder: Path  # from which its paths start
    files: Mapping[str, bytes] | None = None  # those that it names, if they have come with it
    file: Path | None = None  # that it was read from

    @cached_property
    def names(self) -> Names:
        return Names(self.document.tree)

    def paths_read(self) -> list[Path]:
        """Every file on this machine that playing it reads, itself included."""
        named = [part for name in self.names.files for part in with_its_parts(file_path(name, self.folder))]
        kits = [file for race in self.names.races for file in (storage.kits_folder() / race).rglob("*")]
        return [*filter(None, [self.file]), *included_files(self.document), *named, *kits]


def open_scene(scene: SceneSource) -> OpenScene:
    if isinstance(scene, Mapping):
        return OpenScene(with_includes(Document.of(scene, "scene"), Path()), Path())
    file = Path(scene)
    return OpenScene(with_includes(read_document(file), file.parent), file.parent, file=file)


class Playable(ABC):
    """`inputs` holds the files that it reads. `digest` changes whenever what it plays does."""

    def __init__(self, stack: LocalStack, inputs: Inputs) -> None:
        self.stack, self.inputs, self.digest = stack, inputs, ""
        self._warned: set[str] = set()
        stack.on_warning = self._on_warning

    @abstractmethod
    def load(self, size: tuple[int, int] | None = None, *, to_its_end: bool = True) -> Loaded:
        """Goes back to the start. A scene that is too long is refused only if it is to be played `to_its_end`."""

    @abstractmethod
    def _located(self, error: InputError) -> InputError: ...

    def play(self, ticks: int | None = None, *, trace: bool = False, until: float | None = None) -> Iterator[Ran]:
        """Runs from the start in short stretches: to the end, for so many ticks, or `until` that second of the film."""
        ran = Ran(ticks=0, ended=False, progress=0.0)
        while not ran.ended and ran.ticks != ticks and not ran.reaches(until):
            stretch = TICKS_PER_REQUEST if ticks is None else min(TICKS_PER_REQUEST, ticks - ran.ticks)
            with locating(self._located):
                ran = self.stack.request("run", Run(stretch, trace, until), Ran)
            yield ran

    def download(self, name: str, file: IO[bytes]) -> None:
        offset, last = 0, False
        while not last:
            piece = self.stack.request("download", Download(name, offset), Piece)
            file.write(piece.data)
            offset, last = offset + len(piece.data), piece.last

    def fetch(self, name: str) -> bytes:
        self.download(name, file := io.BytesIO())
        return file.getvalue()

    def _on_warning(self, problem: Problem) -> None:
        self._report_once(StageWarning.of(problem, self._located))

    def _report_once(self, warning: StageWarning) -> None:
        # A contact sheet plays the scene twice.
        if str(warning) not in self._warned:
            self._warned.add(str(warning))
            report(warning)


class Player(Playable):
    """Plays a scene. Every error and warning that passes through it gains the scene's file and line."""

    def __init__(self, stack: LocalStack, scene: SceneSource | OpenScene) -> None:
        opened = scene if isinstance(scene, OpenScene) else open_scene(scene)
        super().__init__(stack, Inputs(opened.paths_read()))
        self._document, files, names = opened.document, opened.files, opened.names
        if files is None:
            with locating(self._located):
                files = read_named_files(names, opened.folder, lambda text: self._report_once(StageWarning(text)))
                files |= named_kits(names.races)
        self.digest = digest_of(self._document.tree, files)
        for name, data in files.items():
            for piece in pieces(name, data):
                stack.request("upload", piece, object)

    def load(self, size: tuple[int, int] | None = None, *, to_its_end: bool = True) -> Loaded:
        with locating(self._located):
            return self.stack.request("load", Load(self._document.tree, size, in_part=not to_its_end), Loaded)

    def _located(self, error: InputError) -> InputError:
        return self._document.locate(error)


class JournalPlayer(Playable):
    """Plays the journal that its stack was started with."""

    def load(self, size: tuple[int, int] | None = None, *, to_its_end: bool = True) -> Loaded:
        with locating(self._located):
            loaded = self.stack.request("replay", None, Loaded)
        return structs.replace(loaded, settings=structs.replace(loaded.settings, size=size or loaded.settings.size))

    def _located(self, error: InputError) -> InputError:
        return InputError(str(error), file="")  # the stage has named the journal already
