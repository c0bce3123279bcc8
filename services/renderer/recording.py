"""One recording: turns the ticks that it is shown into frames at its own rate, and those into files."""

import math
from pathlib import Path

from stickstage.formats.scene.entries import read_size
from stickstage.protocol.bus import Watch
from stickstage.protocol.client.recording import POSE_KINDS, Record, Recorded
from stickstage.protocol.client.video_formats import VIDEO_FORMATS
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.errors import InputError, Problem
from stickstage.protocol.film_time import DECIMALS, SLOW_MOTION, FilmClock, SlowMotion
from stickstage.protocol.records.sound import SOUNDS
from stickstage.protocol.scene.settings import Settings
from stickstage.protocol.tables import ONLY, REEL, SETTINGS
from stickstage.protocol.world import World
from stickstage.services.renderer.audio.dubbing import dub
from stickstage.services.renderer.audio.soundtrack import Soundtrack
from stickstage.services.renderer.encode.encoders import Encoder, ThreadedEncoder, open_video, write_errors
from stickstage.services.renderer.encode.png import PngEncoder
from stickstage.services.renderer.flat import transitions
from stickstage.services.renderer.flat.picture import Picture
from stickstage.services.renderer.gl.pixels import Pixels
from stickstage.services.renderer.pose_data.stage import PoseFiles
from stickstage.services.renderer.review.contact_sheet import ContactSheet
from stickstage.services.renderer.review.dry_run import CHECKS_PER_S, DryRun
from stickstage.services.renderer.review.missing_glyphs import MissingGlyphs
from stickstage.services.renderer.state.hit_stop import with_effects
from stickstage.services.renderer.state.moment import Moment

MOST_FPS = 100_000  # a contact sheet of one instant has a high rate


class Recording:
    """Takes the world tick after tick through `show`, and writes the files that a `record` op asked for."""

    def __init__(self, order: Record, world: World, folder: Path) -> None:
        _check(order)
        settings, self._video = world.record(SETTINGS), VIDEO_FORMATS.get(order.kind)
        size, self._fps = frame_size(order.size, settings), order.fps or settings.fps
        if self._video:
            size, self._fps = self._video.fitted(size), min(self._fps, self._video.max_fps)
        self._picture = self._encoder = self._dry_run = self._poses = None
        if order.kind == "review":
            self._dry_run, self._fps = DryRun(size), CHECKS_PER_S
        elif order.kind in POSE_KINDS:
            self._poses = PoseFiles(order.kind, size, folder)
        else:
            keep_alpha = self._video.has_alpha if self._video else order.kind == "png"
            self._picture = Picture(size, keep_alpha=keep_alpha, overlay=order.overlay)
            self._encoder = ThreadedEncoder(_encoder(order, size, self._fps, folder))
        self._moment_of = with_effects if self._picture and order.effects else Moment.of
        every = TICK_RATE / self._fps
        if (loop := world.record(REEL).loop_ticks) and order.kind != "sheet":
            every = loop / max(round(loop / every), 1)  # a hair faster or slower, so that the seam falls on a frame
        self.watch = Watch(order.start * TICK_RATE, every, order.count)
        self._end = math.inf if order.end is None else round(order.end * TICK_RATE, DECIMALS)
        self._film, with_sound = FilmClock(), bool(self._video and self._video.audio_codec)
        self._soundtrack = Soundtrack(folder / "sounds", self._film, with_sound=with_sound)
        self._glyphs = MissingGlyphs(size)
        self._missing: list[Problem] = []
        self._frames = 0
        self._last: Moment | None = None
        self._outgoing: Moment | Pixels | None = None  # the end of the scene before, drawn once a frame needs it
        self._offset = 0  # from the stage's ticks to ours, which a rewind does not set back

    def show(self, world: World) -> list[Problem]:
        """Draws every frame that is due by the world's tick, and returns what has been found amiss."""
        speed = world.records(SLOW_MOTION).get(ONLY, SlowMotion()).speed_at(world.tick)
        self._film.set_speed(world.tick + world.offset, speed)
        self._advance(world)
        return self._findings()

    def finish(self, world: World) -> tuple[Recorded, list[Path], list[Problem]]:
        """Returns the op's result, the files, and the last warnings.

        The last tick lasts as long as any other, and is held for the frames that fall in it.
        """
        now = self._advance(world)
        end = now.tick + 1
        while (due := self._due()) < end or (due == end and self.watch.count is not None):
            self._draw(now.held_until(due))
        if self._dry_run:
            self._dry_run.finish()
        writer = self._encoder or self._poses
        files, seconds = writer.finish() if writer else [], self._frames / self._fps
        if files and self._video and not self._soundtrack.is_silent:
            with write_errors():
                dub(files[0], self._video, self._fps, self._soundtrack.mix(self.watch.first, seconds))
        self._soundtrack.discard()
        subtitles = self._soundtrack.subtitles(self.watch.first, seconds)
        return Recorded([path.name for path in files], self._frames, subtitles), files, self._findings()

    def abandon(self) -> None:
        self._soundtrack.discard()
        if writer := self._encoder or self._poses:
            writer.abandon()

    def _advance(self, world: World) -> Moment:
        with write_errors():
            self._soundtrack.collect(world)
        now, last = self._moment_of(world), self._last if world.offset == self._offset else None
        if self._last and self._last.reel.first_tick != now.reel.first_tick:
            self._outgoing = self._last if now.reel.transition.shows_both else None
        self._last, self._offset = now, world.offset
        if self._dry_run:
            self._missing += self._glyphs.check_sounds(now, world.records(SOUNDS).values())
        while (due := self._due()) <= now.tick:
            between = last is not None and last.tick <= due < now.tick
            self._draw(last.towards(now, due) if last and between else now)
        return now

    def _due(self) -> float:
        """The stage's tick that the next frame shows."""
        film_tick = self.watch.moment(self._frames)
        if self._frames == self.watch.count or film_tick >= self._end:
            return math.inf
        return self._film.stage_tick(film_tick) - self._offset

    def _draw(self, moment: Moment) -> None:
        if self._dry_run:
            self._dry_run.check(moment)
        if self._dry_run or self._picture:
            self._missing += self._glyphs.check(moment)
        if self._poses:
            self._poses.write(moment)
        if self._encoder and self._picture:
            self._encoder.write(self._frame(self._picture, moment))
        self._frames += 1

    def _frame(self, picture: Picture, moment: Moment) -> Pixels:
        """The moment's picture, with what a transition still shows of the scene before."""
        pixels, transition, progress = picture.draw(moment), moment.reel.transition, moment.reel.arrival(moment.tick)
        if not transition.shows_both or progress == 1:
            return pixels
        if isinstance(self._outgoing, Moment):
            self._outgoing = picture.draw(self._outgoing)
        old = picture.blank(moment) if self._outgoing is None else self._outgoing
        return transitions.between(old, pixels, transition, progress)

    def _findings(self) -> list[Problem]:
        findings, self._missing = self._missing, []
        if self._dry_run:
            findings, self._dry_run.findings = findings + self._dry_run.findings, []
        return findings


def _encoder(order: Record, size: tuple[int, int], fps: float, folder: Path) -> Encoder:
    if order.kind == "sheet":
        return ContactSheet(folder / "sheet.png", order.columns, order.start, fps)
    if order.kind == "png":
        return PngEncoder(folder)
    return open_video(folder / f"video.{order.kind}", size, fps)


def frame_size(written: object, settings: Settings) -> tuple[int, int]:
    """The size that an op asked for, or else the scene's."""
    return settings.size if written is None else read_size(written, ("size",))


def _check(order: Record) -> None:
    if order.fps is not None and not 0 < order.fps <= MOST_FPS:
        raise InputError(f"must be a number above 0, and at most {MOST_FPS:,}", ("fps",))
    if not 0 <= order.start < math.inf:
        raise InputError("must be a number, 0 or more", ("start",))
    if order.end is not None and not order.end > order.start:
        raise InputError("must be later than the start", ("end",))
    for key, number in (("count", order.count), ("columns", order.columns)):
        if number is not None and number < 1:
            raise InputError("must be 1 or more", (key,))
