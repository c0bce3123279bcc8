"""A stage or studio scene in; keypoints, ControlNet pictures, COCO annotations or depth maps out."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, structs

from stickstage.clients.python import films
from stickstage.clients.python.digests import digest_of
from stickstage.clients.python.output.drafts import made_folder
from stickstage.clients.python.output.export_folder import ExportFolder, Series
from stickstage.clients.python.output.recordings import Size
from stickstage.clients.python.output.writer import Inputs, writing
from stickstage.clients.python.reporting import raising_faults
from stickstage.clients.python.stack.local import LocalStack
from stickstage.clients.python.stack.player import OpenScene, SceneSource, open_scene
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.clients.python.studio import Studio
from stickstage.clients.python.uploads import read_named
from stickstage.formats.document.tree import Document, read_document
from stickstage.formats.document.values import coerce
from stickstage.formats.motion.capture.reading import CAPTURE_EXTENSIONS
from stickstage.formats.scene.entries import read_size
from stickstage.formats.scene.includes import with_includes
from stickstage.formats.scene.kinds import is_studio_scene
from stickstage.formats.scene.named_files import NamedFile
from stickstage.protocol.client.recording import PoseKind, Record
from stickstage.protocol.client.studio import View
from stickstage.protocol.errors import InputError


class _Take(NamedTuple):
    """A scene that is ready to be exported. `label` is the same for any that agrees with it frame for frame."""

    label: str
    frames: Callable[[Series, films.Progress | None], Iterator[bytes]]


class Framing(Struct, frozen=True, kw_only=True):
    """Which frames, and how large. What is None is left to the scene."""

    size: tuple[int, int] | None = None
    fps: films.Rate | None = None
    at: films.Seconds | None = None
    start: films.Seconds | None = None
    end: films.Seconds | None = None
    view: View | None = None

    @classmethod
    def of(cls, *, size: Size | None = None, **others: object) -> "Framing":
        framing = coerce({"size": None if size is None else read_size(size, ("size",)), **others}, cls)
        films.span_of(framing.start, framing.end)
        if framing.at is not None and (framing.start, framing.end) != (None, None):
            raise InputError("one moment has no start or end; leave out one or the other", ("at",))
        return framing

    def refuse_what_the_stage_lacks(self) -> None:
        self.refuse("view", because="only a studio scene has views")

    def refuse_what_the_studio_lacks(self) -> None:
        self.refuse("fps", "start", "end", because="a studio scene has the frames that its file gives it")

    def refuse(self, *names: str, because: str) -> None:
        for name in names:
            if getattr(self, name) is not None:
                raise InputError(because, (name,))


def export(
    scene: SceneSource,
    folder: str | os.PathLike[str],
    *,
    format: str = "openpose",
    images: bool = False,
    size: Size | None = None,
    fps: float | None = None,
    at: float | None = None,
    start: float | None = None,
    end: float | None = None,
    view: str | None = None,
    lenient: bool = False,
    progress: films.Progress | None = None,
) -> list[Path]:
    """Writes a scene's pose data into a folder, and returns the files: one a frame, or for COCO one in all.

    `format` is openpose, controlnet, coco or depth. `images` adds the rendered frames that they describe.
    `scene` may also be a studio scene, a motion capture or a preset's name, and `view` then one of the studio's views.
    Faults are raised, or if `lenient` warned of, as by `render`.
    """
    kind: PoseKind = coerce(format, PoseKind, ("format",))
    framing, opened = Framing.of(size=size, fps=fps, at=at, start=start, end=end, view=view), open_either(scene)
    with raising_faults(lenient=lenient), WarmStack() as stack:
        return export_on(stack, opened, Path(folder), kind, framing, images=images, progress=progress)


def open_either(scene: SceneSource) -> OpenScene:
    """A stage scene or a studio scene."""
    return open_scene(scene) if isinstance(scene, Mapping) else with_actors(as_written(scene))


def as_written(file: str | os.PathLike[str]) -> OpenScene:
    """No other file is read yet. For a studio preset, or a motion capture, the tree is only its name."""
    if re.fullmatch(r"[\w-]+", name := os.fspath(file)) and not os.path.lexists(name):
        return OpenScene(Document(name, name), Path())
    if name.lower().endswith(CAPTURE_EXTENSIONS):
        capture = read_named(Path(name), NamedFile("capture", ()), print)
        return OpenScene(Document(name, name), Path(), {name: capture}, Path(name))
    if isinstance((document := read_document(Path(name))).tree, str):  # or it would pass for a preset's name
        raise InputError("expected a scene, in YAML or JSON", file=name)
    return OpenScene(document, Path(name).parent, file=Path(name))


def with_actors(scene: OpenScene) -> OpenScene:
    return replace(scene, document=with_includes(scene.document, scene.folder))


def studio_of(scene: OpenScene, services: LocalStack) -> Studio:
    if not (scene.files and isinstance(name := scene.document.tree, str)):
        return Studio(scene.document, stage=services)
    studio = Studio(stage=services)
    studio.load_capture(name, data=scene.files[name])
    return studio


def export_on(
    stack: WarmStack,
    scene: OpenScene,
    folder: Path,
    kind: Series,
    framing: Framing,
    *,
    images: bool = False,
    progress: films.Progress | None = None,
) -> list[Path]:
    """`export`, on any stack."""
    wanted: list[Series] = [kind, "png"] if images else [kind]
    opening = _studio_take if is_studio_scene(scene.document.tree) else _stage_take
    written: list[Path] = []
    with made_folder(folder), opening(stack, scene, framing) as take, writing(Inputs(scene.paths_read())) as writer:
        export_folder = ExportFolder(folder, take.label, scene.file)
        export_folder.check_room_for(wanted)
        for index, series in enumerate(wanted):
            told = partial(_tell_share, progress, index, len(wanted)) if progress else None
            written += export_folder.write(writer, series, take.frames(series, told))
    return written


@contextmanager
def _stage_take(stack: WarmStack, scene: OpenScene, framing: Framing) -> Iterator[_Take]:
    framing.refuse_what_the_stage_lacks()
    to_its_end = framing.at is None and framing.end is None

    def frames(series: Series, progress: films.Progress | None) -> Iterator[bytes]:
        player.load(framing.size, to_its_end=to_its_end)
        recorded = films.record_on(player, structs.replace(record, kind=series), progress, end=framing.end)
        return map(player.fetch, recorded.files)

    with stack.playing(scene) as player:
        settings = player.load(framing.size, to_its_end=to_its_end).settings
        record = Record(
            size=settings.size,
            fps=framing.fps or settings.fps,
            start=framing.at or framing.start or 0.0,
            count=None if framing.at is None else 1,
            replace=True,
            effects=False,
        )
        yield _Take(films.take_of(player, record, framing.end), frames)


@contextmanager
def _studio_take(stack: WarmStack, scene: OpenScene, framing: Framing) -> Iterator[_Take]:
    framing.refuse_what_the_studio_lacks()

    def frames(series: Series, progress: films.Progress | None) -> Iterator[bytes]:
        return studio.each_frame(series, at=framing.at, size=framing.size, view=framing.view, progress=progress)

    with stack.using() as services:
        studio = studio_of(scene, services)
        yield _Take(digest_of(scene.document.tree, scene.files, framing), frames)


def _tell_share(progress: films.Progress, part: int, parts: int, share: float, seconds: float) -> None:
    progress((part + share) / parts, seconds)
