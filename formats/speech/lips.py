"""How a mouth moves to a line.

Each phoneme asks for a viseme. Its pull on the mouth fades away before and after it, and the mouth takes the weighted
mean of all that pull on it, so every shape is coloured by its neighbours, as in speech.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from stickstage.formats.speech.phonemes import phonemes_of
from stickstage.formats.speech.spelling import VOWELS
from stickstage.kinematics.geometry.curves import lerp
from stickstage.library import catalog
from stickstage.protocol.codec import Floats
from stickstage.protocol.tables import Phoneme, Speech

# In ticks.
LEAD = 1.0  # a shape is seen this long before its sound is heard
JAW_FADE, LIPS_FADE = 1.3, 2.2  # over which a pull falls to 1/e
REACH = 10  # beyond which it is nothing
SHORTEST_REST = 7.0  # the mouth does not close for a shorter silence
SHORTEST_CONTACT = 1.5  # with the ticks on either side, enough for a film of 24 frames a second to show each one
CONTACT_FADE = 2.2
EDGE_FADE = 3.0  # at a line's start and end

WEAK_OPENING = 0.78  # what an unstressed vowel keeps of its viseme's
QUIET_OPENING = 0.6  # and what any keeps where its sound is faintest


Amount = TypeVar("Amount", float, Floats)  # for one mouth, or for many


class Lips(NamedTuple, Generic[Amount]):
    """A shape of the mouth; library/speech/visemes.toml explains the fields. `speaking` is how far it overrides the
    mood's own mouth, from 0 to 1.
    """

    speaking: Amount
    opening: Amount
    width: Amount
    rounding: Amount
    upper_teeth: Amount
    lower_teeth: Amount
    tongue: Amount
    press: Amount


class Viseme(NamedTuple):
    """An entry of library/speech/visemes.toml."""

    shape: Lips[float]
    phonemes: str
    jaw: float = 1.0
    lips: float = 1.0
    contact: bool = False


REST = Lips(speaking=0.0, opening=0.0, width=1.0, rounding=0.0, upper_teeth=0.0, lower_teeth=0.0, tongue=0.0, press=0.0)
_OF_THE_LIPS = np.isin(Lips._fields, ("width", "rounding"))
_FADES = np.where(_OF_THE_LIPS, LIPS_FADE, JAW_FADE)
_OPENING = Lips._fields.index("opening")


def lips(line: Speech, tick: float) -> Lips[float]:
    """The shape of the speaker's mouth at a tick, which may be a fraction."""
    if line.thought or not line.start <= tick < line.end:
        return REST
    track, (whole, part) = _track(line), divmod(tick - line.start, 1)
    before, after = track[int(whole) : int(whole) + 2]
    return Lips(*(before + part * (after - before)).tolist())


@cache
def visemes() -> dict[str, Viseme]:
    """By name."""
    found = {}
    for name, entry in catalog.table("speech", "visemes").items():
        given = {field: float(entry.pop(field)) for field in Lips._fields if field in entry}
        shape = REST._replace(speaking=1.0)._replace(**given)
        found[name] = Viseme(shape, **entry)
    return found


@cache
def viseme_of(sound: str) -> Viseme:
    """Takes a phoneme in IPA, or an empty string for silence."""
    return next((viseme for viseme in visemes().values() if sound in viseme.phonemes), visemes()["ajar"])


@lru_cache(maxsize=1024)
def _track(line: Speech) -> Floats:
    """(tick, field of Lips), from the line's start to its end inclusive."""
    ticks = np.arange(line.end - line.start + 1, dtype=float)
    phonemes = [phoneme for phoneme in _with_rests(phonemes_of(line), len(ticks)) if phoneme.start < len(ticks)]
    pulled, pulls = np.zeros((2, len(ticks), len(Lips._fields)))
    for phoneme in phonemes:
        viseme, (near, away) = viseme_of(phoneme.sound), _around(ticks, phoneme.start, phoneme.end)
        pull = np.where(_OF_THE_LIPS, viseme.lips, viseme.jaw) * np.exp(-((away / _FADES) ** 2))
        pulled[near] += pull * _shape_of(phoneme, line.loudness)
        pulls[near] += pull
    track: Floats = pulled / np.maximum(pulls, np.finfo(float).tiny)

    for phoneme in phonemes:
        if (viseme := viseme_of(phoneme.sound)).contact:
            middle, half = (phoneme.start + phoneme.end) / 2, SHORTEST_CONTACT / 2
            near, away = _around(ticks, middle - half, middle + half)
            share = np.clip((CONTACT_FADE - away) / (CONTACT_FADE - 1), 0, 1)  # whole at the tick on either side
            track[near] += (viseme.shape - track[near]) * share * ~_OF_THE_LIPS
    within = np.minimum(np.minimum(ticks, ticks[::-1]) / EDGE_FADE, 1)[:, None]
    return lerp(np.array(REST), track, within)


def _with_rests(phonemes: tuple[Phoneme, ...], length: int) -> Iterator[Phoneme]:
    """The same with no gaps: a long one is a rest, and a short one goes to the phoneme after it."""
    clock = -float(SHORTEST_REST)
    for phoneme in phonemes:
        if phoneme.start - clock >= SHORTEST_REST:
            yield Phoneme("", clock, phoneme.start)
            clock = phoneme.start
        yield phoneme if viseme_of(phoneme.sound).contact else phoneme._replace(start=min(clock, phoneme.start))
        clock = phoneme.end
    yield Phoneme("", clock, max(length + LEAD, clock))


def _around(ticks: Floats, start: float, end: float) -> tuple[slice, Floats]:
    """The ticks that a sound may pull on, and a column of how far each is outside the time in which it is seen."""
    near = slice(max(math.floor(start) - REACH, 0), max(math.ceil(end) + REACH, 0))
    heard = ticks[near, None] + LEAD
    return near, np.maximum(np.maximum(start - heard, heard - end), 0)


def _shape_of(phoneme: Phoneme, loudness: bytes) -> Floats:
    """A vowel opens the less for being unstressed or quiet."""
    shape = np.array(viseme_of(phoneme.sound).shape)
    if phoneme.sound in VOWELS:
        level = max(loudness[max(int(phoneme.start), 0) : math.ceil(phoneme.end) + 1], default=255) / 255
        shape[_OPENING] *= WEAK_OPENING + (1 - WEAK_OPENING) * phoneme.stress
        shape[_OPENING] *= QUIET_OPENING + (1 - QUIET_OPENING) * level
    return shape
