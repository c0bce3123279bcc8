"""A scene in; a video, pictures or a trace out. Each call runs the services for as long as it lasts."""

import math
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO, Annotated

from msgspec import Meta, structs

from stickstage.clients.python.digests import digest_of
from stickstage.clients.python.output.drafts import check_writable, made_folder
from stickstage.clients.python.output.extensions import extension_of
from stickstage.clients.python.output.recordings import (
    Overlay,
    Size,
    frames_from,
    is_numbered,
    kind_of,
    layers_of,
    subtitles_for,
    target_of,
)
from stickstage.clients.python.output.sidecars import sidecars_of, write_sidecars
from stickstage.clients.python.output.writer import Inputs, named_file, writing
from stickstage.clients.python.reporting import raising_faults
from stickstage.clients.python.stack.local import LocalStack
from stickstage.clients.python.stack.player import JournalPlayer, Playable, Player, SceneSource, open_scene
from stickstage.formats.document.values import coerce
from stickstage.formats.scene.entries import read_size
from stickstage.protocol import limits
from stickstage.protocol.client.ops import Ran
from stickstage.protocol.client.recording import Record, Recorded
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.settings import MAX_FPS

Progress = Callable[[float, float], None]
"""Told now and then what share of the work is done, roughly, and how many seconds of the film have been played."""

SHEET_WIDTH_PX = 1920

Seconds = Annotated[float, Meta(ge=0, le=limits.RENDER_SECONDS)]
Rate = Annotated[float, Meta(gt=0, le=MAX_FPS)]
_Count = Annotated[int, Meta(ge=1, le=400)]


def render(
    scene: SceneSource,
    output: str | os.PathLike[str],
    *,
    size: Size | None = None,
    fps: float | None = None,
    at: float | None = None,
    start: float | None = None,
    end: float | None = None,
    overlay: Overlay = False,
    lenient: bool = False,
    progress: Progress | None = None,
) -> None:
    """Renders a scene to a video, to subtitles, to a `.png` of the moment `at`, or to a PNG a frame, as in `f%04d.png`.

    `start` and `end` keep a part. `size` and `fps` replace the scene's own.
    `overlay` is True for all of the debug overlay, or names its layers.
    If the film is not as written, this raises SceneFaults once it is saved, or if `lenient`, only warns.
    """
    with raising_faults(lenient=lenient):
        render_on(
            _playing(scene), output, size=size, fps=fps, at=at, start=start, end=end, overlay=overlay, progress=progress
        )


def replay(
    journal: str | os.PathLike[str],
    output: str | os.PathLike[str] | IO[bytes],
    *,
    size: Size | None = None,
    fps: float | None = None,
    at: float | None = None,
    start: float | None = None,
    end: float | None = None,
    overlay: Overlay = False,
    progress: Progress | None = None,
) -> None:
    """Plays a live stage's journal again: as `render` would, or into a trace if `output` is a `.jsonl` or open file.

    `journal` is the stage's data folder, or the database in it. The stage may be running.
    """
    if isinstance(output, str | os.PathLike) and not is_trace(Path(output)):
        render_on(
            _replaying(Path(journal)),
            output,
            size=size,
            fps=fps,
            at=at,
            start=start,
            end=end,
            overlay=overlay,
            progress=progress,
        )
    else:
        _trace(_replaying(Path(journal), expect=()), output, progress)


def is_trace(path: Path) -> bool:
    return path.suffix.lower() in (".jsonl", ".ndjson", ".json", "")


def sheet(
    scene: SceneSource,
    output: str | os.PathLike[str],
    *,
    frames: int = 16,
    columns: int | None = None,
    start: float = 0.0,
    end: float | None = None,
    size: Size | None = None,
    overlay: Overlay = False,
    lenient: bool = False,
    progress: Progress | None = None,
) -> None:
    """Writes a contact sheet: a PNG with a grid of frames, evenly spaced from `start` to `end`, and their times.

    `size` is that of one frame. By default the frames have the scene's proportions and fill a sheet 1920 px wide.
    Faults are raised, or if `lenient` warned of, as by `render`.
    """
    with raising_faults(lenient=lenient):
        sheet_on(
            _playing(scene),
            output,
            frames=frames,
            columns=columns,
            start=start,
            end=end,
            size=size,
            overlay=overlay,
            progress=progress,
        )


def sheet_on(
    playing: AbstractContextManager[Playable],
    output: str | os.PathLike[str],
    *,
    frames: int = 16,
    columns: int | None = None,
    start: float = 0.0,
    end: float | None = None,
    size: Size | None = None,
    overlay: Overlay = False,
    progress: Progress | None = None,
) -> None:
    """`sheet`, on any stack."""
    path = Path(output)
    extension_of(path, [".png"])
    frames, (start, end), layers = coerce(frames, _Count, ("frames",)), span_of(start, end), layers_of(overlay)
    columns = None if columns is None else coerce(columns, _Count, ("columns",))
    pixels = None if size is None else read_size(size, ("size",))
    check_writable(path)

    with playing as player:
        player.inputs.protect(path)
        width, height = player.load(pixels, to_its_end=end is None).settings.size
        # The times depend on when the scene ends, which only playing it can tell.
        ran = _play(player, end, progress, (0.0, 0.4))
        _check_within(start, ran, "start")
        span = min(math.inf if end is None else end, ran.latest) - start
        frames = frames if span > 0 else 1
        columns = min(frames, columns or max(1, round(math.sqrt(frames * height / width * 16 / 9))))
        cell_width = min(width, SHEET_WIDTH_PX // columns)
        cell = pixels or (cell_width, min(limits.FRAME_SIDE_PX, max(1, round(cell_width * height / width))))
        fps = (frames - 1) / span if frames > 1 else 1.0
        player.load(pixels, to_its_end=False)
        record = Record(
            kind="sheet", size=cell, fps=fps, start=start, count=frames, columns=columns, overlay=layers, replace=True
        )
        [name] = record_on(player, record, progress, (0.4, 1.0)).files
        with named_file(path, player.inputs) as file:
            player.download(name, file)


def simulate(
    scene: SceneSource, output: str | os.PathLike[str] | IO[bytes], *, progress: Progress | None = None
) -> None:
    """Writes a scene's trace, as JSON Lines, to a path or an open binary file. It needs no OpenGL."""
    _trace(_playing(scene, expect=()), output, progress)


def render_on(
    playing: AbstractContextManager[Playable],
    output: str | os.PathLike[str],
    *,
    size: Size | None = None,
    fps: float | None = None,
    at: float | None = None,
    start: float | None = None,
    end: float | None = None,
    overlay: Overlay = False,
    progress: Progress | None = None,
) -> None:
    """`render`, on any stack. All that can be refused is, before `playing` is entered."""
    kind = kind_of(path := Path(output))
    still = kind == "png" and not is_numbered(path)
    if at is not None and not still:
        raise InputError(f'only a single .png can show one moment, and the output is "{path}"', ("at",))
    if still and (start, end) != (None, None):
        raise InputError(
            "a single .png shows one moment; for every frame, name it like f%04d.png", ("start" if start else "end",)
        )
    start, end = (coerce(at or 0.0, Seconds, ("at",)), None) if still else span_of(start, end)
    layers, rate = layers_of(overlay), None if fps is None else coerce(fps, Rate, ("fps",))
    pixels = None if size is None else read_size(size, ("size",))

    with _room_for(path), playing as player:
        player.inputs.protect(target_of(path, 0))
        settings = player.load(pixels, to_its_end=end is None and not still).settings
        rate = rate or settings.fps
        record = Record(
            kind=kind,
            size=settings.size,
            fps=rate,
            start=start,
            count=1 if still else None,
            overlay=layers,
            replace=True,
        )
        recorded = record_on(player, record, progress, end=end)
        with writing(player.inputs) as writer:
            for index, name in enumerate(recorded.files):
                with writer.named(target_of(path, index), take_of(player, record, end)) as file:
                    player.download(name, file)
            writer.remove(frames_from(path, len(recorded.files)))
            if kind == "review":
                with writer.named(path) as file:
                    file.write(subtitles_for(path, recorded))
            sidecars = sidecars_of(path) if settings.captions else []
            write_sidecars(writer, path, {sidecar: subtitles_for(sidecar, recorded) for sidecar in sidecars})


def take_of(player: Playable, record: Record, end: float | None) -> str:
    """A label that is the same for recordings that show the same thing frame for frame, whatever their kind."""
    return digest_of(player.digest, record.size, record.fps, record.start, record.count, end)


@contextmanager
def _room_for(path: Path) -> Iterator[None]:
    """Numbered pictures are given their folder. A single file's is more likely to be mistyped than wanted."""
    with made_folder(path.parent) if is_numbered(path) else nullcontext():
        check_writable(path)
        yield


@contextmanager
def _playing(scene: SceneSource, expect: Iterable[str] = ("record",)) -> Iterator[Playable]:
    opened = open_scene(scene)
    with LocalStack(expect=expect) as stack:
        yield Player(stack, opened)


@contextmanager
def _replaying(journal: Path, expect: Iterable[str] = ("record",)) -> Iterator[Playable]:
    with LocalStack(expect=expect, journal=journal) as stack:
        yield JournalPlayer(stack, Inputs([journal, *journal.glob("journal.*")]))


def _trace(
    playing: AbstractContextManager[Playable], output: str | os.PathLike[str] | IO[bytes], progress: Progress | None
) -> None:
    def opened(inputs: Inputs) -> AbstractContextManager[IO[bytes]]:
        return named_file(Path(output), inputs) if isinstance(output, str | os.PathLike) else nullcontext(output)

    with playing as player, opened(player.inputs) as file:
        file.write(player.load().trace_header.encode())
        for ran in player.play(trace=True):
            file.write(ran.trace)
            if progress:
                progress(ran.progress, ran.seconds)


def record_on(
    player: Playable,
    record: Record,
    progress: Progress | None,
    share: tuple[float, float] = (0, 1),
    end: float | None = None,
) -> Recorded:
    until = record.start + (record.count - 1) / record.fps if record.count and record.fps else None
    if end is not None:
        record = structs.replace(record, end=_whole_ticks(end) / TICK_RATE)
        until = (_whole_ticks(end) - 1) / TICK_RATE
    player.stack.request("record", record, object)
    _check_within(record.start, _play(player, until, progress, share), "at" if record.count else "start")
    return player.stack.request("finish", None, Recorded)


def _play(player: Playable, until: float | None, progress: Progress | None, share: tuple[float, float]) -> Ran:
    """Plays to the end or `until` that second of the film, while progress goes through its `share` of the whole."""
    for ran in player.play(until=until):
        if progress:
            done = max(ran.progress, min(ran.latest / until, 1) if until else float(ran.reaches(until)))
            progress(share[0] + done * (share[1] - share[0]), ran.seconds)
    return ran


def _whole_ticks(seconds: float) -> int:
    return math.ceil(round(seconds * TICK_RATE, 6))


def _check_within(seconds: float, ran: Ran, argument: str) -> None:
    if _whole_ticks(seconds) > _whole_ticks(ran.seconds):
        raise InputError(f"there is no frame at {seconds:g} s: the scene ends at {ran.seconds:.2f} s", (argument,))


def span_of(start: float | None, end: float | None) -> tuple[float, float | None]:
    start, end = coerce(start or 0.0, Seconds, ("start",)), coerce(end, Seconds | None, ("end",))
    if end is not None and end <= start:
        raise InputError(f"must be later than the start, at {start:g} s", ("end",))
    return start, end
