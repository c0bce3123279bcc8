"""The pose studio from Python. The scene is kept here, and travels with every request."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from copy import deepcopy
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

import msgspec

from stickstage.clients.python.output.drafts import check_writable
from stickstage.clients.python.output.extensions import extension_of
from stickstage.clients.python.output.recordings import Size, frames_from, is_numbered, target_of
from stickstage.clients.python.output.writer import Inputs, named_file, writing
from stickstage.clients.python.reporting import report
from stickstage.clients.python.stack.local import LocalStack
from stickstage.clients.python.uploads import read_named, with_its_parts
from stickstage.formats.document.json_layout import laid_out
from stickstage.formats.document.tree import Document, parse_document, read_document
from stickstage.formats.document.values import coerce
from stickstage.formats.motion.capture.reading import CAPTURE_EXTENSIONS
from stickstage.formats.scene.entries import read_size
from stickstage.formats.scene.named_files import NamedFile
from stickstage.formats.studio.reading import is_figure, split_bare
from stickstage.protocol.client import studio as wire
from stickstage.protocol.errors import InputError, Problem, StageWarning, unknown
from stickstage.protocol.records.solids import Pass

T = TypeVar("T")

Output = str | os.PathLike[str]
StudioSource = str | os.PathLike[str] | Mapping[str, Any] | Document
"""A file, a preset's name, JSON as text, or a scene as a dict."""

# A request draws about this much, so that it is answered within seconds. A figure costs as much as so many pixels.
REQUEST_PIXELS, FIGURE_PIXELS = 16_000_000, 250_000

FRAME_KINDS: dict[str, tuple[Pass, wire.Format]] = {
    "png": ("color", "png"),
    "depth": ("depth", "png"),
    "controlnet": ("openpose", "png"),
    "openpose": ("color", "openpose"),
    "coco": ("color", "coco"),
}


class Requester(Protocol):
    def request(self, op: str, args: msgspec.Struct | None, result: type[T]) -> T: ...


class Studio:
    """A scene, a selected figure, and the services that solve and draw them.

    It uses `stage` if given one. Otherwise it starts services of its own when first they are needed, and stops them on
    `close` or at the end of a `with` block. A call that fails leaves the scene as it was.
    """

    def __init__(self, scene: StudioSource | None = None, *, stage: Requester | None = None) -> None:
        self._stage, self._resources = stage, ExitStack()
        self._opened: wire.Opened | None = None
        self._document: Document | None = None  # what errors and warnings are about just now
        self._source = Document.of({}, "scene")
        self._selected = 0
        self._scene_files: list[Path] = []  # those that have been loaded, which only `save` may replace
        self._captures: list[Path] = []
        self._warned: set[str] = set()
        if isinstance(stage, LocalStack):
            stage.on_warning = self._on_warning
        if scene is not None:
            with ExitStack() as unless_loaded:
                unless_loaded.callback(self.close)
                self.load_scene(scene)
                unless_loaded.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    @property
    def figures(self) -> list[str]:
        """Their ids, in order."""
        return list(self._open().ids)

    @property
    def selected(self) -> str | None:
        return self._open().ids[self._selected] if self._open().ids else None

    @property
    def frames(self) -> int:
        return self._open().frames

    def load_scene(self, spec: StudioSource) -> None:
        """A document without `figures` is a pose for the selected figure, or for a default one in an empty studio."""
        if isinstance(spec, str | os.PathLike) and os.fspath(spec).lower().endswith(CAPTURE_EXTENSIONS):
            return self.load_capture(spec)
        document = _document_of(spec)
        self._scene_files.append(Path(document.name))
        self._warned.clear()
        opened = self._ask("studio_open", wire.Open(document.tree), wire.Opened, document)
        settings, bare = split_bare(opened.scene)
        if bare is None or is_figure(bare) or not (self._opened and self._opened.ids):
            self._opened, self._source, self._selected = opened, document, 0
        else:
            self._edit("studio_apply_pose", wire.ApplyPose(self._opened.scene | settings, bare, self._selected))
        return None

    def load_capture(
        self,
        file: str | os.PathLike[str],
        params: object = None,
        joints: Mapping[str, str] | None = None,
        *,
        name: str = "",
        data: bytes | None = None,
    ) -> None:
        """A BVH file, or the glTF animation of that `name`, as a sequence for a body preset or parameters.

        `data` is the file's content, if that has been read.
        """
        data = read_named(Path(file), NamedFile("capture", ()), print) if data is None else data
        self._captures += with_its_parts(Path(file))
        order = wire.OpenCapture(data, os.fspath(file), params, dict(joints or {}), name)
        opened = self._ask("studio_open_capture", order, wire.Opened)
        self._opened, self._source, self._selected = opened, Document.of(opened.scene, os.fspath(file)), 0

    def load_scene_preset(self, name: str) -> None:
        opened = self._ask("studio_open", wire.Open(str(name)), wire.Opened)
        self._opened, self._source, self._selected = opened, Document.of(opened.scene, name), 0

    def scene_to_json(self) -> dict[str, Any]:
        """The scene as it was written, with the edits made since."""
        return deepcopy(self._open().scene)

    def save(self, output: Output) -> None:
        with named_file(Path(output), Inputs(self._captures)) as file:
            file.write(laid_out(self._open().scene).encode())

    def select(self, figure: str | int) -> None:
        """By its id, its name or its index."""
        self._selected = self._index(figure)

    def apply_pose(self, pose: str | Mapping[str, Any], figure_index: str | int | None = None) -> None:
        """A preset's name, or a pose as a file has it. Like every edit, it goes to the selected figure by default."""
        tree = Document.of(pose, "pose").tree
        self._edit("studio_apply_pose", wire.ApplyPose(self._open().scene, tree, self._index(figure_index)))

    def mirror(self, figure_index: str | int | None = None) -> None:
        self._edit("studio_mirror", wire.Mirror(self._open().scene, self._index(figure_index)))

    def release(self, key: str, figure_index: str | int | None = None) -> None:
        """Drops an IK entry, such as handL, and keeps the angles that it was solved to."""
        self._edit("studio_release", wire.Release(self._open().scene, key, self._index(figure_index)))

    def shape_hand(self, hand: str, shape: str, figure_index: str | int | None = None) -> None:
        self._edit("studio_shape_hand", wire.ShapeHand(self._open().scene, hand, shape, self._index(figure_index)))

    def solve(self, *, at: float | None = None) -> dict[str, Any]:
        """What `stickstage studio solve` prints. `at` is a time in a sequence."""
        order = wire.Solve(self._open().scene, _moment(at))
        return msgspec.structs.asdict(self._ask("studio_solve", order, wire.Solution, self._source))

    def picture(self, *, render_pass: str = "color", at: float | None = None, **look: Any) -> bytes:
        """A PNG. It takes the same options as `render`."""
        order = wire.Render(self._open().scene, _look(**look), coerce(render_pass, Pass, ("pass",)), _moment(at))
        return self._ask("studio_render", order, wire.Rendered, self._source).files[0]

    def render(
        self,
        output: Output,
        *,
        render_pass: str = "color",
        at: float | None = None,
        progress: Callable[[float, float], None] | None = None,
        **look: Any,
    ) -> None:
        """Draws a `.png`; or a sequence as an `.mp4`, or as a PNG a frame, as in `f%04d.png`.

        `render_pass` is color, depth, normal or openpose. The other options are the fields of `protocol.studio.Look`:
        lod, view, only, colors, aids, size, camera, orthographic and frame_all.
        """
        path = _output(output, ".png", ".mp4")
        video = path.suffix.lower() == ".mp4"
        if not video and not is_numbered(path):
            self._write(path, self.picture(render_pass=render_pass, at=at, **look))
            return
        if at is not None:
            raise InputError(f'only a single .png can show one moment, and the output is "{path}"', ("at",))
        if video and self.frames == 1:
            raise InputError("a video needs a scene with keyframes; draw this one as a .png", file=str(path))
        which = coerce(render_pass, Pass, ("pass",))
        files = self._draw(
            wire.Render(self._open().scene, _look(**look), which, format="mp4" if video else "png"), progress
        )
        if video:
            _write_video(path, files, self._inputs())
            return
        with writing(self._inputs()) as writer:
            for index, data in enumerate(files):
                with writer.named(target_of(path, index)) as file:
                    file.write(data)
            writer.remove(frames_from(path, self.frames))

    def each_frame(
        self, kind: str, *, at: float | None = None, progress: Callable[[float, float], None] | None = None, **look: Any
    ) -> Iterator[bytes]:
        """A file for every frame, or for the moment `at`. `kind` is png, or a format of `stickstage.export`."""
        render_pass, format = FRAME_KINDS[kind]
        order = wire.Render(self._open().scene, _look(**look), render_pass, _moment(at), format=format)
        if at is None:
            return self._draw(order, progress)
        return iter(self._ask("studio_render", order, wire.Rendered, self._source).files)

    def export(
        self,
        output: Output,
        *,
        lod: str | None = None,
        only: str | None = None,
        colors: str | None = None,
        at: float | None = None,
    ) -> None:
        """Writes the posed scene as a `.glb`."""
        path, look = _output(output, ".glb"), _look(lod=lod, only=only, colors=colors)
        order = wire.Export(self._open().scene, look.lod, look.only, look.colors, _moment(at))
        self._write(path, self._ask("studio_export", order, wire.Exported, self._source).glb)

    def fit(
        self,
        *,
        height: float | None = None,
        chest: float | None = None,
        waist: float | None = None,
        hips: float | None = None,
        params: str | Mapping[str, Any] | None = None,
    ) -> dict[str, dict[str, float]]:
        """The `params` of a body with these measurements in centimetres, and its `stats`.

        `params` is a body preset to start from, or the parameters that are known and must stay.
        """
        given = {"height": height, "chest": chest, "waist": waist, "hips": hips, "params": params}
        self._warned.clear()
        order = coerce(Document.of(given, "fit").tree, wire.Fit)
        return msgspec.structs.asdict(self._ask("studio_fit", order, wire.Fitted))

    def presets(self) -> dict[str, list[str]]:
        """The names of the `bodies`, `poses`, `hands` and `scenes`."""
        return msgspec.structs.asdict(self._ask("studio_presets", None, wire.Presets))

    def _draw(self, order: wire.Render, progress: Callable[[float, float], None] | None) -> Iterator[bytes]:
        opened = self._open()
        width, height = order.look.size or opened.size
        affordable = REQUEST_PIXELS // (width * height + FIGURE_PIXELS * len(opened.ids))
        step = min(max(affordable, 1), wire.FRAMES_PER_REQUEST)
        for first in range(0, opened.frames, step):
            count = min(step, opened.frames - first)
            piece = msgspec.structs.replace(order, first=first, count=count)
            yield from self._ask("studio_render", piece, wire.Rendered, self._source).files
            if progress:
                progress((first + count) / opened.frames, (first + count) / opened.fps)

    def _inputs(self) -> Inputs:
        return Inputs([*self._scene_files, *self._captures])

    def _write(self, path: Path, data: bytes) -> None:
        with named_file(path, self._inputs()) as file:
            file.write(data)

    def _open(self) -> wire.Opened:
        if self._opened is None:
            self.load_scene({"figures": [{}]})
        assert self._opened is not None
        return self._opened

    def _edit(self, op: str, order: msgspec.Struct) -> None:
        self._opened = self._ask(op, order, wire.Opened)
        self._source = Document.of(self._opened.scene, "scene")  # its lines are no longer the file's

    def _index(self, figure: str | int | None) -> int:
        opened = self._open()
        if figure is None:
            return self._selected
        if isinstance(figure, str):
            for known in (opened.ids, opened.names):
                if figure in known:
                    return known.index(figure)
            raise InputError(unknown("figure", figure, [*opened.ids, *opened.names]))
        if not 0 <= figure < len(opened.ids):
            raise InputError(f"there is no figure {figure}: the scene has {len(opened.ids)}, counted from 0")
        return int(figure)

    def _ask(self, op: str, order: msgspec.Struct | None, result: type[T], about: Document | None = None) -> T:
        """Errors and warnings gain the file and line of the document that they are `about`."""
        self._document = about
        try:
            return self._connected().request(op, order, result)
        except InputError as error:
            raise about.locate(error) if about else error from None

    def _connected(self) -> Requester:
        if self._stage is None:
            stack = self._resources.enter_context(LocalStack(expect=["draw_solids"]))
            self._resources.callback(setattr, self, "_stage", None)
            stack.on_warning = self._on_warning
            self._stage = stack
        return self._stage

    def _on_warning(self, problem: Problem) -> None:
        warning = InputError(problem.message, problem.path)
        # Every request reads the scene again, and so meets its faults again.
        if str(warning) not in self._warned:
            self._warned.add(str(warning))
            located = self._document.locate(warning) if self._document else warning
            report(StageWarning(str(located), about=located))


def _document_of(spec: StudioSource) -> Document:
    if isinstance(spec, Document):
        return spec
    if isinstance(spec, Mapping):
        return Document.of(spec, "scene")
    text = os.fspath(spec)
    if isinstance(spec, str) and text.lstrip().startswith("{"):
        return parse_document(text.encode(), "scene")
    if any(mark in text for mark in "./\\") or os.path.isfile(text):  # noqa: PTH113 (it never raises)
        document = read_document(Path(text))
        if isinstance(document.tree, str):  # or it would pass for a preset's name
            raise InputError("expected a scene or a pose, in JSON or YAML", file=text)
        return document
    return Document.of(text, text)


def _look(*, size: Size | None = None, aids: str | Iterable[str] = (), **look: Any) -> wire.Look:
    names = aids.split(",") if isinstance(aids, str) else list(aids)
    given = {"size": None if size is None else read_size(size, ("size",)), "aids": [name for name in names if name]}
    return coerce(Document.of(look | given, "look").tree, wire.Look)


def _moment(at: float | None) -> float | None:
    moment: float | None = coerce(at, wire.Seconds | None, ("at",))
    return moment


def _output(output: Output, *extensions: str) -> Path:
    path = Path(output)
    extension_of(path, extensions)
    check_writable(path)
    return path


def _write_video(path: Path, pieces: Iterable[bytes], inputs: Inputs) -> None:
    from stickstage.clients.python.output.splicing import splice  # only a video pays for loading FFmpeg

    with tempfile.TemporaryDirectory(prefix="stickstage-") as folder:
        splice(pieces, joined := Path(folder, "joined.mp4"))
        with joined.open("rb") as video, named_file(path, inputs) as file:
            shutil.copyfileobj(video, file)
