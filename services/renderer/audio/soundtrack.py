"""Gathers the sounds of a recording while it runs, and mixes them when it ends.

Each is placed by its tick, so none can drift from the picture. Slow motion slows it as a tape would be, but for music.
Their samples wait in files.
"""

import hashlib
import math
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from msgspec import structs

from stickstage.formats.sound import audio
from stickstage.formats.sound.audio import RATE, Samples
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.film_time import FilmClock
from stickstage.protocol.records.sound import NARRATION, SOUNDS, VOICED, Sound
from stickstage.protocol.tables import ASSETS, SETTINGS, Speech
from stickstage.protocol.world import World

SAMPLES_PER_TICK = RATE // TICK_RATE
BLOCK_SAMPLES = RATE
SAMPLE_BYTES = 8  # two channels of float32
CUT_OFF_S = 0.01  # a sound that is cut short fades this fast, so as not to click

# Music.
DUCKED_GAIN = 0.3
DUCK_BEFORE_S, RECOVER_AFTER_S = 0.2, 0.6
FADE_OUT_S = 1.0
KNEE = 0.85  # above this level the mix is rounded off, and not clipped


@dataclass(frozen=True)
class _Cue:
    """`start` and `end` are in the stage's ticks, from the first. Music repeats the samples that `loop` spans."""

    file: Path | None
    start: int
    end: int
    volume: float
    line: Speech | None
    loop: tuple[int, int] | None = None


class Soundtrack:
    """One recording's sounds, whose samples are kept in `folder`. Unless `with_sound`, it gathers only subtitles.

    What it gives is in the film's time, by the clock `film`.
    """

    def __init__(self, folder: Path, film: FilmClock, *, with_sound: bool) -> None:
        self._folder, self._film, self._with_sound = folder, film, with_sound
        self._cues: dict[tuple[str, int], _Cue] = {}
        self._music: _Cue | None = None
        self._seen: object = None
        self._offset: int | None = None
        self._loops = False

    @property
    def is_silent(self) -> bool:
        return not (self._music or any(cue.file for cue in self._cues.values()))

    def collect(self, world: World) -> None:
        """Notes the sounds that are playing in this tick's world."""
        if world.offset != self._offset:
            self._cut(world)
        if (sounds := world.derived(_sounds, SOUNDS)) is not self._seen:
            self._seen = sounds
            for key, sound in sounds.items():
                known = self._cues.get((key, start := sound.start + world.offset))
                file = known.file if known else self._decoded(world, sound.source)
                self._cues[key, start] = _Cue(file, start, sound.end + world.offset, sound.volume, sound.line)

    def subtitles(self, first_tick: float, seconds: float) -> list[tuple[float, float, str]]:
        """The start, end and text of each subtitle in so many `seconds`. Times are in seconds from `first_tick`."""
        from stickstage.formats.speech.subtitles import subtitles_of

        found = []
        for cue in (cue for cue in self._cues.values() if cue.line):
            assert cue.line
            line = structs.replace(cue.line, start=cue.start, end=cue.start + cue.line.end - cue.line.start)
            for start, end, text in subtitles_of(line):
                ticks = start * TICK_RATE, min(end * TICK_RATE, cue.end)
                start, end = ((self._film.film_tick(tick) - first_tick) / TICK_RATE for tick in ticks)
                found.append((max(start, 0), min(end, seconds), text))
        return sorted(subtitle for subtitle in found if subtitle[0] < subtitle[1])

    def mix(self, first_tick: float, seconds: float) -> Iterator[Samples]:
        """So many `seconds` of stereo sound from `first_tick` on, in blocks, with the music ducked under speech."""
        first = round(first_tick * SAMPLES_PER_TICK)
        last = first + round(seconds * RATE)
        cues, speaking = [cue for cue in self._cues.values() if cue.file], self._speaking()
        for start in range(first, last, BLOCK_SAMPLES):
            places = np.arange(start, min(start + BLOCK_SAMPLES, last))
            block = np.zeros((len(places), 2), np.float32)
            on_stage = np.round(self._film.stage_ticks(places / SAMPLES_PER_TICK) * SAMPLES_PER_TICK, 3)
            for cue in cues:
                if cue.start * SAMPLES_PER_TICK <= on_stage[-1] and cue.end * SAMPLES_PER_TICK > on_stage[0]:
                    level = cue.volume * np.clip((cue.end * SAMPLES_PER_TICK - on_stage) / (CUT_OFF_S * RATE), 0, 1)
                    block += _resample(cue, on_stage - cue.start * SAMPLES_PER_TICK) * level[:, None]
            if self._music:
                level = self._music.volume * (1 - (1 - DUCKED_GAIN) * _ducking(speaking, places / RATE))
                level *= 1 if self._loops else np.minimum((last - places) / (FADE_OUT_S * RATE), 1)
                block += _read(self._music, start, len(places)) * level[:, None]
            over = np.maximum(np.abs(block) - KNEE, 0)
            block -= np.sign(block) * (over - (1 - KNEE) * np.tanh(over / (1 - KNEE)))
            yield block

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _cut(self, world: World) -> None:
        """Starts a new scene. A line ends with the last one, but effects, music and a narrator's recording go on."""
        for key, cue in self._cues.items():
            if cue.line and key[0] != NARRATION:
                self._cues[key] = replace(cue, end=min(cue.end, world.offset))
        settings, self._offset = world.record(SETTINGS), world.offset
        if settings.music and not self._music and (file := self._decoded(world, settings.music.file)):
            data = audio.sound_named(settings.music.file, world.records(ASSETS))
            loop = audio.loop_span(data, np.memmap(file, np.float32, "r").reshape(-1, 2))
            self._music, self._loops = _Cue(file, 0, 0, settings.music.volume, None, loop), settings.loop

    def _decoded(self, world: World, source: str) -> Path | None:
        """The file that holds a sound's raw samples, or None if there is nothing to hear."""
        if not (source and self._with_sound):
            return None
        data = sound_file(world, source)
        if not (file := self._folder / hashlib.sha256(data).hexdigest()).exists():
            self._folder.mkdir(exist_ok=True)
            with file.open("wb") as samples:
                samples.writelines(piece.tobytes() for piece in audio.pieces(data, source))
        return file

    def _speaking(self) -> Floats:
        """When each word that can be heard starts and ends, in seconds."""
        spans = [
            (cue.start + start, min(cue.start + end, cue.end))
            for cue in self._cues.values()
            if cue.file and cue.line
            for start, end in [(word.start, word.end) for word in cue.line.words] or [(0, cue.end - cue.start)]
        ]
        ticks = [self._film.film_tick(tick) for start, end in spans if start < end for tick in (start, end)]
        return np.array([tick / TICK_RATE for tick in ticks]).reshape(-1, 2)


def sound_file(world: World, source: str) -> bytes:
    """The file that a sound's `source` names: a voiced line, an upload or a built-in effect."""
    voiced = world.records(VOICED).get(source)
    return voiced.wav if voiced else audio.sound_named(source, world.records(ASSETS))


def _sounds(world: World) -> dict[str, Sound]:
    return dict(world.records(SOUNDS))


def _ducking(speaking: Floats, times: Floats) -> Floats:
    """How far the music is ducked at each of `times`, from 0 to 1. It is found for each tick, and interpolated."""
    near = speaking[(speaking[:, 1] + 2 * RECOVER_AFTER_S > times[0]) & (speaking[:, 0] - DUCK_BEFORE_S < times[-1])]
    ticks = np.linspace(times[0], times[-1], TICK_RATE + 1)
    ahead, behind = (near[:, :1] - ticks) / DUCK_BEFORE_S, (ticks - near[:, 1:]) / RECOVER_AFTER_S - 0.5
    depth: Floats = np.interp(times, ticks, (1 - np.clip(np.maximum(ahead, behind), 0, 1)).max(axis=0, initial=0))
    return depth


def _resample(cue: _Cue, places: Floats) -> Floats:
    """The cue's sound at those places, which increase and may fall between its samples."""
    first, last = math.floor(places[0]), math.ceil(places[-1])
    whole, samples = np.arange(first, last + 1), _read(cue, first, last + 1 - first)
    return np.column_stack([np.interp(places, whole, channel) for channel in samples.T])


def _read(cue: _Cue, start: int, count: int) -> Samples:
    """`count` samples of the cue's sound from its sample `start` on, with silence where it has none."""
    assert cue.file
    first, after = cue.loop or (0, cue.file.stat().st_size // SAMPLE_BYTES)
    samples, done = np.zeros((count, 2), np.float32), max(-start, 0)
    while done < count and (at := first + (start + done) % (after - first) if cue.loop else start + done) < after:
        size = min(count - done, after - at)
        piece = np.fromfile(cue.file, np.float32, 2 * size, offset=at * SAMPLE_BYTES)
        samples[done : done + size] = piece.reshape(-1, 2)
        done += size
    return samples
