"""Builds the one clip that a stunt's Fit describes, out of the library's moves."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

import numpy as np

from stickstage.formats.motion.clip_marks import START
from stickstage.kinematics import clip_editing as edit
from stickstage.kinematics.clips import BodyClip, Clip, FootKey, HandKey, KeyEase, Lag, Origin
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.records.stunts import Fit, Opening, Part

LAG = Lag(head=0.03)
SHORT_OF_A_TICK_S = 1e-4  # so that it has run out at its last tick, and not at the next
STRETCH_RANGE = (0.75, 2.2)  # of the time between two keys, when the marks have changed how far the hip goes in it
STRETCH_POWER = 0.7
SHORT_WAY = 0.15  # in legs: a change in a way that is much shorter than this hardly counts


def fitted_clip(fit: Fit, find: Callable[[str], Clip]) -> BodyClip:
    """It lasts for a whole number of ticks. `find` gives a move by its name."""
    moves = [find(part.clip) for part in fit.parts]
    placed = [_placed(move, part) for move, part in zip(moves, fit.parts, strict=True) if isinstance(move, BodyClip)]
    if fit.opening:
        placed[0] = _opened(placed[0], fit.opening)
    clip = reduce(edit.joined, placed)
    seconds = round(clip.duration * TICK_RATE) / TICK_RATE - SHORT_OF_A_TICK_S
    clip = edit.retimed(clip, (0.0, clip.duration), (0.0, seconds))

    def sunk(key: HandKey) -> HandKey:
        out, up, ahead = key.place
        return key._replace(place=(out, up - fit.grip_depth, ahead)) if key.origin is Origin.GROUND else key

    hands = list(map(sunk, clip.hands[0])), list(map(sunk, clip.hands[1]))
    paths = np.frombuffer(fit.paths, np.float32).reshape(-1, 3, 3).astype(float)
    return replace(clip, hands=hands, lag=LAG, travels=True, is_posture=bool(clip.loop), paths=paths)


def _placed(move: BodyClip, part: Part) -> BodyClip:
    """The move on the part's marks, and in its time."""
    clip = edit.shifted(move, move.marks, -1.0)
    if part.is_mirrored:
        clip = edit.mirrored(clip)
    if part.turn:
        clip = edit.turned(clip, part.turn)
    if part.slope:
        clip = edit.sloped(clip, part.slope)
    left, up, ahead = start = part.marks.get(START, (0.0, 0.0, 0.0))
    unasked = {name: (left + x, up + y + part.slope * z, ahead + z) for name, (x, y, z) in move.marks.items()}
    clip = edit.shifted(clip, unasked | {"": start, START: start} | part.marks)

    times = np.array(sorted({0.0, move.duration, *(key.time for key in move.numbers.get(edit.HIP[0], ()))}))
    keyed, real = _hip_travel(move, times), _hip_travel(clip, times)
    stretches = np.clip(((real + SHORT_WAY) / (keyed + SHORT_WAY)) ** STRETCH_POWER, *STRETCH_RANGE)
    new = np.append(0.0, np.cumsum(np.diff(times) * stretches)) / part.speed
    return edit.retimed(clip, times.tolist(), (new[-1] - new if part.is_reversed else new).tolist())


def _hip_travel(clip: BodyClip, times: Floats) -> Floats:
    """How far the hip goes from each of those times to the next."""
    squares = np.zeros(len(times) - 1)
    for keys in (clip.numbers[name] for name in edit.HIP if name in clip.numbers):
        squares += np.diff(np.interp(times, [key.time for key in keys], [key.value for key in keys])) ** 2
    return np.sqrt(squares)


def _opened(clip: BodyClip, opening: Opening) -> BodyClip:
    """The clip from where the body really is. A foot stays there for as long as its keys keep it in one place."""
    ease = KeyEase.LINEAR if opening.is_moving else KeyEase.SMOOTH
    numbers = dict(clip.numbers)
    for name, value in zip(edit.HIP, opening.hip, strict=True):
        numbers[name] = [numbers[name][0]._replace(value=value, ease=ease), *numbers[name][1:]]

    def from_there(keys: list[FootKey], real: Vector) -> list[FootKey]:
        first = keys[0]
        staying = next((index for index, key in enumerate(keys) if not np.allclose(key.place, first.place)), len(keys))
        place = first.place[0], first.place[1] if first.rolls else real[1], real[2]
        return [*(key._replace(place=place) for key in keys[:staying]), *keys[staying:]]

    feet = from_there(clip.feet[0], opening.feet[0]), from_there(clip.feet[1], opening.feet[1])
    return replace(clip, numbers=numbers, feet=feet)
