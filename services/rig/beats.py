"""A speaker's beats: the small clips of the head and hands whose strokes land on the stressed syllables of its line.

Python runs for an actor only in a tick in which one of its beats begins.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import msgspec

from stickstage.formats.speech.stress import Stress, stresses
from stickstage.kinematics.geometry.noise import noise
from stickstage.library import catalog
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import ClipSource
from stickstage.protocol.tables import CAST, REEL, SPEECH, Speech
from stickstage.protocol.world import World

# In ticks.
PREPARATION = 33  # a beat begins this long before its stroke, if the line has begun and the last has struck
LEAST_PREPARATION = 20  # that a hand needs, to come up from rest
LEAST_HOLD, MOST_HOLD = 10, 62  # after the stroke
LOWERING = 25  # that the hands take to come down

LIGHT_BELOW, HEAVY_FROM = 0.5, 0.8  # the weights of stresses
STRENGTHS = (0.9, 1.0, 1.25)  # of the clips for light ones, middling and heavy
HEAD_ALONE = 0.25  # the chance that a light stress has no hand, unless it is the line's first
OTHER_HAND = 0.3  # the chance that a speaker changes hands after a stress that ends a clause
_KIND, _HEAD_ALONE, _OTHER_HAND = range(3)  # what a random number is for


class BeatClip(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of library/speech/beats.toml, which explains the fields."""

    hands: int
    weights: tuple[float, float] = (0.0, 1.0)
    asks: bool = False


class Beat(NamedTuple):
    """The first three are ticks of the stage. `names` has the clip for one with no hands free, one and two."""

    begins: int
    stroke: int
    ends: int
    stress: Stress
    names: tuple[str, ...]
    is_left: bool

    def key(self, free_hands: int) -> int:
        """Its clip and strength as a key for Playing. These are negative, unlike the action runner's."""
        level = bisect((LIGHT_BELOW, HEAVY_FROM), self.stress.weight)
        return -1 - (list(_clips()).index(self.names[free_hands]) * len(STRENGTHS) + level)


def source_of(key: int) -> ClipSource:
    """The clip that a Beat's key stands for."""
    number, level = divmod(-1 - key, len(STRENGTHS))
    return ClipSource(name=list(_clips())[number], strength=STRENGTHS[level])


def hands_of(key: int) -> int:
    """How many the clip with that key takes."""
    return _clips()[source_of(key).name].hands


def beginning(world: World) -> dict[int, Beat]:
    """The beats that begin in this tick, by their speakers' rows."""
    return world.derived(_by_tick, SPEECH, CAST, REEL).get(world.tick, {})


@lru_cache(maxsize=1024)
def beats_of(line: Speech, seed: float, loop_ticks: int = 0) -> tuple[Beat, ...]:
    """In order. The hands are down by the line's end if there is time, and always by the seam of a film that loops."""
    beats, own, is_left = list[Beat](), stresses(line), False
    for stress in own:
        chances = noise(seed * 2**32, stress.tick, range(3))
        is_early, is_light = stress.tick - line.start < LEAST_PREPARATION, stress.weight < LIGHT_BELOW
        can_spare_hands = chances[_HEAD_ALONE] < HEAD_ALONE if beats else is_early and len(own) > 1
        has_hands = not (is_light and can_spare_hands)
        last = beats[-1].names if beats else ()
        names = tuple(_chosen(stress, hands * has_hands, last, chances[_KIND]) for hands in range(3))
        stroke = max(stress.tick, line.start + LEAST_PREPARATION * has_hands)
        ends = min(max(line.end - LOWERING, stroke + LEAST_HOLD), stroke + MOST_HOLD)
        if not loop_ticks or ends + LOWERING <= loop_ticks:
            begins = max(stroke - PREPARATION, beats[-1].stroke + 2 if beats else line.start + 1)
            beats.append(Beat(begins, stroke, ends, stress, names, is_left))
        is_left ^= bool(not stress.word[-1:].isalnum() and chances[_OTHER_HAND] < OTHER_HAND)
    return tuple(beats)


def _chosen(stress: Stress, most_hands: int, last: tuple[str, ...], chance: float) -> str:
    """One of the clips that suit, and not the last beat's if there is another."""
    suited = list(_suited(stress, most_hands))
    suited = [name for name in suited if _clips()[name].asks] or suited
    suited = [name for name in suited if name not in last] or suited
    return suited[int(chance * len(suited))]


def _suited(stress: Stress, most_hands: int) -> Iterator[str]:
    for name, clip in _clips().items():
        least, most = clip.weights
        has_the_hands = min(most_hands, 1) <= clip.hands <= most_hands
        if has_the_hands and least <= stress.weight <= most and (stress.asks or not clip.asks):
            yield name


def _by_tick(world: World) -> dict[int, dict[int, Beat]]:
    found = defaultdict[int, dict[int, Beat]](dict)
    for name, line in world.records(SPEECH).items():
        if (row := world.rows.get(name)) is not None:
            for beat in beats_of(line, float(world[c.SEED][row]), world.record(REEL).loop_ticks):
                found[beat.begins][row] = beat
    return found


@cache
def _clips() -> dict[str, BeatClip]:
    return msgspec.convert(catalog.table("speech", "beats"), dict[str, BeatClip])
