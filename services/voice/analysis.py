"""Measures the sound of a line: how loud it is, and for a recording roughly when each word and each phoneme comes."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from stickstage.formats.sound import audio
from stickstage.formats.speech.spelling import VOWELS, language_of, pronounce
from stickstage.formats.text import words
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.sound import Voiced, VoiceRequest
from stickstage.protocol.tables import Phoneme, Word

LOUD_PERCENTILE = 95  # the level that counts as full
SILENT_BELOW = 0.12  # of that level
SYLLABLE_DIP = 0.75  # the level falls below this share of a syllable's peak before the next begins
VOWEL_ABOVE = 0.6  # of its syllable's peak
STRESSED_ABOVE = 0.7  # of the full level
# Where a sound's energy lies, in Hz, and the phoneme that it is taken for up to there.
VOWELS_BY_PITCH = ((450.0, "u"), (650.0, "o"), (1000.0, "a"), (1400.0, "e"), (np.inf, "i"))
CONSONANTS_BY_PITCH = ((400.0, "m"), (700.0, "l"), (1600.0, "t"), (np.inf, "s"))
SILENT_LINE_S, SILENT_CHARACTER_S = 1.0, 0.06
SILENCE_RATE = 8000


def recorded(line: VoiceRequest, assets: Mapping[str, bytes]) -> Voiced:
    """Measures a line's own recording. Its words are spread over the ticks in which there is something to hear."""
    data = audio.sound_named(line.audio, assets)
    level, pitch = measure((piece.mean(axis=1) for piece in audio.pieces(data, line.audio)), audio.RATE)
    sounding, where = np.flatnonzero(level > SILENT_BELOW), words.spans(line.text)
    ticks = sounding if len(sounding) else np.arange(len(level))
    times = np.round(np.multiply(words.estimated_times(line.text, where, pauses=False), len(ticks) - 1)).astype(int)
    timed = (Word(*span, int(ticks[start]), int(ticks[end])) for span, (start, end) in zip(where, times, strict=True))
    phonemes = tuple(guessed_phonemes(level, pitch, line.text))
    return Voiced(ticks=len(level), words=tuple(timed), phonemes=phonemes, loudness=as_bytes(level))


def silence_for(text: str) -> Voiced:
    """Silence about as long as the text would take to say, so that a line with no sound still shows its caption."""
    seconds = SILENT_LINE_S + SILENT_CHARACTER_S * len(text)
    ticks, samples = round(seconds * TICK_RATE), np.zeros(round(seconds * SILENCE_RATE))
    return Voiced(ticks=ticks, words=(), loudness=bytes(ticks), wav=audio.as_wav(samples, SILENCE_RATE))


def measure(pieces: Iterable[NDArray[np.floating]], rate: int) -> tuple[Floats, Floats]:
    """Takes mono sound in pieces. Returns each tick's level, where 1 is loud for this sound, and its rough pitch."""
    level, pitch = np.array([_measured(tick, rate) for tick in _ticks(pieces, rate)]).T
    level = np.convolve(np.pad(level, 1), (0.25, 0.5, 0.25), mode="valid")
    return level / (np.percentile(level[level >= level.max() / 20], LOUD_PERCENTILE) + 1e-4), pitch


def as_bytes(level: Floats) -> bytes:
    """Levels as a Speech holds them."""
    return (np.minimum(level, 1) * 255).round().astype(np.uint8).tobytes()


def guessed_phonemes(level: Floats, pitch: Floats, text: str) -> Iterator[Phoneme]:
    """Each swell of the sound is a syllable: a vowel, with a consonant on either side.

    They are those of the syllable as far through the text. Where it has none, they are guessed from the pitch.
    """
    language, heard = language_of(text), list(_syllables(level))
    spelled = [own for first, after in words.spans(text) for own in pronounce(text[first:after], language).syllables]
    for number, (start, end) in enumerate(heard):
        peak = level[start:end].max()
        loud = start + np.flatnonzero(level[start:end] >= VOWEL_ABOVE * peak)
        opens, closes = int(loud[0]), int(loud[-1]) + 1
        onset, coda = (_by_pitch(CONSONANTS_BY_PITCH, pitch[tick]) for tick in (start, end - 1))
        vowel = _by_pitch(VOWELS_BY_PITCH, float(np.median(pitch[opens:closes])))
        if spelled:
            syllable = spelled[int((number + 0.5) / len(heard) * len(spelled))]
            vowel = next(sound for sound in syllable if sound in VOWELS)
            onset, coda = syllable[0], syllable[-1]
        parts = (
            Phoneme(onset, start, opens),
            Phoneme(vowel, opens, closes, float(peak > STRESSED_ABOVE)),
            Phoneme(coda, closes, end),
        )
        yield from (part for part in parts if part.end > part.start)


def _syllables(level: Floats) -> Iterator[tuple[int, int]]:
    """The first tick of each swell of the level, and the one after its last."""
    levels = [*level.tolist(), 0.0]
    start, peak, dip = None, 0.0, 0
    for tick, now in enumerate(levels):
        if now <= SILENT_BELOW:
            if start is not None:
                yield start, tick
            start = None
        elif start is None:
            start, peak, dip = tick, now, tick
        elif levels[dip] < SYLLABLE_DIP * min(peak, now):
            yield start, dip
            start, peak, dip = dip, now, tick
        elif now > peak or now < levels[dip]:
            peak, dip = max(peak, now), tick


def _by_pitch(phonemes: tuple[tuple[float, str], ...], pitch: float) -> str:
    return next(sound for highest, sound in phonemes if pitch <= highest)


def _ticks(pieces: Iterable[NDArray[np.floating]], rate: int) -> Iterator[Floats]:
    """The same samples, cut into a piece for each tick."""
    left, count = np.zeros(0), 0
    for piece in pieces:
        left = np.concatenate([left, piece])
        while len(left) >= (size := (count + 1) * rate // TICK_RATE - count * rate // TICK_RATE):
            yield left[:size]
            left, count = left[size:], count + 1
    if len(left) or not count:
        yield np.append(left, 0)


def _measured(samples: Floats, rate: int) -> tuple[float, float]:
    """The samples' level, and their rough pitch in Hz: that of the tone which would change as fast."""
    level = float(np.sqrt(np.mean(samples**2)))
    change = float(np.sqrt(np.mean(np.diff(samples, prepend=samples[0]) ** 2)))
    return level, change / (level + 1e-9) * rate / (2 * np.pi)
