"""The renderer on the bus: a picture at once; or `record`, the ticks that it asked for, `finish`, then `download`."""

import threading
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stickstage.protocol.bus import NO_WATCH, Answer, Changes
from stickstage.protocol.client import recording as wire
from stickstage.protocol.client.studio import DrawPreview, DrawSolids, Rendered, StudioPreview
from stickstage.protocol.codec import convert
from stickstage.protocol.errors import InputError, StickstageError
from stickstage.protocol.loading import loading
from stickstage.protocol.manifest import Effect, Manifest, Offer, Phase
from stickstage.protocol.plugin import Service
from stickstage.protocol.world import World
from stickstage.services.renderer.state import inputs
from stickstage.services.renderer.state.in_betweens import InBetweens

if TYPE_CHECKING:
    from stickstage.services.renderer.recording import Recording


class Renderer(Service):
    manifest = Manifest(
        name="renderer",
        phase=Phase.DRAW,
        on_demand=True,
        reads=inputs.INTERPOLATED + inputs.STEPPED,
        reads_tables=tuple(table.name for table in inputs.TABLES),
        optional_tables=tuple(table.name for table in inputs.OPTIONAL_TABLES),
        ops={
            "screenshot": Offer.of(wire.Screenshot, bytes),
            "preview": Offer.of(wire.Preview, wire.Previewed),
            "sound": Offer.of(wire.FetchSound, wire.Piece),
            "record": Offer.of(wire.Record, None, Effect.SERVICE),
            "finish": Offer.of(wire.Finish, wire.Recorded, Effect.SERVICE),
            "download": Offer.of(wire.Download, wire.Piece),
            "draw_solids": Offer.of(DrawSolids, Rendered),
            "draw_preview": Offer.of(DrawPreview, StudioPreview),
        },
    )

    def __init__(self, scratch: Path) -> None:
        super().__init__(scratch)
        self._recording: Recording | None = None
        self._in_betweens = InBetweens()
        self._files: dict[str, Path] = {}
        self._fetched: str | None = None  # the file whose last piece went out last
        self._loader = threading.Thread(target=_load_drawing, daemon=True)
        self._loader.start()

    def tick(self, world: World) -> Changes:
        if self._recording:
            try:
                return Changes(warnings=self._recording.show(world))
            except StickstageError:
                self._discard()
                raise
        return Changes()

    def call(self, op: str, args: dict[str, Any], world: World) -> Answer:
        self._loader.join()  # two threads that import one package may each see it half made
        from stickstage.services.renderer import preview, studio_ops

        match op:
            case "screenshot":
                return preview.screenshot(convert(args, wire.Screenshot), world)
            case "preview":
                return Answer(result=preview.preview(convert(args, wire.Preview), world, self._in_betweens))
            case "sound":
                return Answer(result=preview.piece_of_sound(convert(args, wire.FetchSound), world))
            case "record":
                return self._record(convert(args, wire.Record), world)
            case "finish":
                return self._finish(world)
            case "download":
                return Answer(result=self._download(convert(args, wire.Download)))
            case "draw_solids":
                return Answer(result=studio_ops.draw_solids(convert(args, DrawSolids), self.scratch))
            case "draw_preview":
                return Answer(result=studio_ops.draw_preview(convert(args, DrawPreview)))
        return super().call(op, args, world)

    def _record(self, order: wire.Record, world: World) -> Answer:
        from stickstage.services.renderer.recording import Recording

        if self._recording and not order.replace:
            raise InputError("the stage is being recorded already; `finish` that, or pass replace: true")
        self._discard()
        self._recording = Recording(order, world, self.scratch)
        return Answer(watch=self._recording.watch)

    def _finish(self, world: World) -> Answer:
        if not self._recording:
            raise InputError("nothing is being recorded")
        try:
            recorded, files, warnings = self._recording.finish(world)
        except StickstageError:
            self._discard()
            raise
        self._recording, self._files = None, {path.name: path for path in files}
        return Answer(result=recorded, watch=NO_WATCH, warnings=warnings)

    def _download(self, wanted: wire.Download) -> wire.Piece:
        if wanted.name not in self._files:
            raise InputError(f'no recorded file is named "{wanted.name}"', ("name",))
        with self._files[wanted.name].open("rb") as file:
            piece = wire.Piece.read(file, wanted.offset)
        # A piece may be asked for again if its reply is lost, so a file goes only when the client has moved on.
        if self._fetched and self._fetched != wanted.name:
            self._files.pop(self._fetched).unlink()
        self._fetched = wanted.name if piece.last else None
        return piece

    def _discard(self) -> None:
        if self._recording:
            self._recording.abandon()
        for path in self._files.values():
            path.unlink()
        self._recording, self._files, self._fetched = None, {}, None


def _load_drawing() -> None:
    """While the other services start, and the scene is set."""
    with loading():
        import_module("stickstage.services.renderer.recording")
